// Package wire is the container of saves and recordings: a stream of values in blocks with checksums.
//
// A [Codec] writes values or reads them, whichever it was made for, so that each layout is given once.
// After its first error it writes nothing and reads zeros: ask [Codec.Err] when it suits.
package wire
