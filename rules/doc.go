// Package rules defines characters and their actions.
//
//   - Define one in Go: [Default], [BuiltIn], [Character], [Action], [Span].
//   - Read them from YAML: [ParseCharacters].
//   - Give an extension a part of the character file: [NewSection].
//   - Check one: [Character.Validate], [Problems].
package rules
