// Package rules defines characters and their actions, and compiles them to tables of ticks.
//
//   - Define one in Go: [Default], [BuiltIn], [Character], [Action], [Span].
//   - Read them from YAML: [ParseCharacters].
//   - Give an extension a part of the character file: [NewSection].
//   - Check one: [Character.Validate], [Problems].
//   - What the systems read: [Compile], [Book], [Kind], [Move].
package rules
