package netcode

import (
	"bytes"
	"encoding/binary"

	"github.com/riposte-sim/riposte/ecs"
	"github.com/riposte-sim/riposte/internal/access"
	"github.com/riposte-sim/riposte/sim"
)

// The world's own state, such as its components and its level's switches, is sent as the words that have changed,
// each with its whole value. A client takes packets only in order, so it may lose any and take any word twice.
// A game that has no such state has no bit for it in its packets.

const wordSize = 4 // bytes

// worldWords is the part of a world's own state that all players are sent, or a copy of it.
type worldWords []byte

// wordsOf returns the world's own memory.
func wordsOf(world *sim.World) worldWords { return access.State(world).Store.Region(ecs.Shared) }

func (w worldWords) count() int { return len(w) / wordSize }

func (w worldWords) at(word int32) uint32 { return binary.LittleEndian.Uint32(w[word*wordSize:]) }

func (w worldWords) set(word int32, value uint32) {
	binary.LittleEndian.PutUint32(w[word*wordSize:], value)
}

// zeroed returns as many zeros as another has words, in this one's memory if that has room.
func (w worldWords) zeroed(like worldWords) worldWords {
	return append(w[:0], make([]byte, len(like))...)
}

// follow makes a copy the same as the original, and tells of each word that it changes. It passes over the rest
// at the speed of memory.
func (w worldWords) follow(original worldWords, changed func(word int32)) {
	const blockSize = 512 // bytes
	for start := 0; start < len(w); start += blockSize {
		end := min(start+blockSize, len(w))
		if bytes.Equal(w[start:end], original[start:end]) {
			continue
		}
		for word := int32(start / wordSize); word < int32(end/wordSize); word++ {
			if value := original.at(word); w.at(word) != value {
				w.set(word, value)
				changed(word)
			}
		}
	}
}

// wordQueue is a queue that holds each word at most once. One that is pushed again keeps its place, so none starves.
type wordQueue struct {
	queue[int32]
	held bitSet
}

func (q *wordQueue) reset(words int) {
	q.clear()
	q.held = reaching(q.held, words/64)
	clear(q.held)
}

func (q *wordQueue) push(word int32) {
	if !q.held.has(uint32(word)) {
		q.held.add(uint32(word))
		q.queue.push(word)
	}
}

func (q *wordQueue) pop() int32 {
	word := q.queue.pop()
	q.held.remove(uint32(word))
	return word
}
