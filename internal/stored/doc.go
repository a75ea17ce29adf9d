// Package stored is a world's state as files hold it: by name, so that it outlives the numbers and the Go types
// of the program that wrote it.
//
//   - What a game's numbers stand for: [Names], and a [Translation] from one game's to another's.
//   - What a component's bytes are: [Layout], and a [Mapping] from one layout to another.
//   - Events: [Events], [Translation.Event].
//   - A whole world: [Write], [Read]. Its own state, outside entities: [WorldLayout], [DiffGlobals].
//   - What can be seen of a world, in a few bytes that tell where two differ: [Checksum].
//
// docs/saves.md describes the format.
package stored
