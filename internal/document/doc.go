// Package document reads the YAML and JSON that people write, and says where it is wrong.
//
//   - Bytes to an immutable tree: [Parse], [ReadFile], [Node].
//   - Change a tree: [Merge], [Set], [NewMapping].
//   - A tree to a Go value: [Decode], [Unmarshaler]. Copy such a value: [Clone].
//   - A Go value to a tree: [Encode].
//   - Check a Go value by its struct tags: [Check].
//   - Report: [Problems], [Locate], [Problems.Locate], [Suggest], [Hint], [Speller], [Quote].
//
// A path is keys and list indexes joined by dots, as in actors.0.position. Functions return
// [Problems] so that a caller can gather every mistake; [Problems.Err] makes an error of them.
package document
