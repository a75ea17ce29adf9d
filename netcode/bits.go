package netcode

import (
	"encoding/binary"
	"math/bits"

	"github.com/riposte-sim/riposte/internal/bit"
)

// writer appends values of any width to bytes, from the lowest bit up. A copy of one is a mark to go back to.
type writer struct {
	out     []byte
	pending uint64
	count   uint // bits in pending, under 32
}

func (w *writer) put(value uint32, width uint) {
	w.pending |= uint64(value) << (w.count & 63)
	w.count += width
	if w.count >= 32 {
		w.out = binary.LittleEndian.AppendUint32(w.out, uint32(w.pending))
		w.pending, w.count = w.pending>>32, w.count-32
	}
}

func (w *writer) put64(value uint64) {
	w.put(uint32(value), 32)
	w.put(uint32(value>>32), 32)
}

// flag writes a condition and returns it, so that it can guard what follows.
func (w *writer) flag(set bool) bool {
	w.put(uint32(bit.Of(set)), 1)
	return set
}

// A number is two bits that choose one of these widths, and then its value.
var numberWidths = [4]uint8{4, 8, 14, 32}

const longestNumber = 2 + 32 // bits

// widthClass chooses the narrowest of numberWidths that holds a value. It has no branch, because a CPU cannot
// guess the sizes of changes: with plain ifs here and in changedWords, BenchmarkDelta takes nearly twice as long.
func widthClass(value uint32) int {
	length := bits.Len32(value)
	return bit.Of(length > 4) + bit.Of(length > 8) + bit.Of(length > 14)
}

func (w *writer) number(value uint32) {
	class := widthClass(value)
	if class == 3 {
		w.put(3, 2)
		w.put(value, 32)
		return
	}
	w.put(value<<2|uint32(class), 2+uint(numberWidths[class]))
}

func (w *writer) signed(value int32) { w.number(uint32(value<<1 ^ value>>31)) }

// size is the bytes written so far.
func (w *writer) size() int { return len(w.out) + int(w.count+7)/8 }

func (w *writer) finish() []byte {
	return binary.LittleEndian.AppendUint32(w.out, uint32(w.pending))[:w.size()]
}

// reader reads what a writer wrote. Past the end it gives zeros, and is broken.
type reader struct {
	in     []byte
	at     int // bits
	broken bool
}

func (r *reader) get(width uint) uint32 {
	if r.at+int(width) > 8*len(r.in) {
		r.broken = true
		return 0
	}
	var window [8]byte
	copy(window[:], r.in[r.at/8:])
	value := binary.LittleEndian.Uint64(window[:]) >> (r.at % 8) & (1<<width - 1)
	r.at += int(width)
	return uint32(value)
}

func (r *reader) get64() uint64  { return uint64(r.get(32)) | uint64(r.get(32))<<32 }
func (r *reader) flag() bool     { return r.get(1) == 1 }
func (r *reader) number() uint32 { return r.get(uint(numberWidths[r.get(2)])) }

func (r *reader) signed() int32 {
	folded := r.number()
	return int32(folded>>1) ^ -int32(folded&1)
}

// hotWords is how many words at the start of a record have a bit each to say that they changed.
const hotWords = 8

// changedWords has a bit for each of the first hotWords that differs from the base. It has no branch: see widthClass.
func changedWords(words, base []uint32) (changed uint32) {
	for i, word := range words[:hotWords] {
		changed |= uint32(bit.Of(word != base[i])) << i
	}
	return changed
}

// delta writes how a record of at least hotWords differs from a base that the reader has.
func (w *writer) delta(words, base []uint32) {
	base = base[:len(words)]
	changed := changedWords(words, base)
	w.put(changed, hotWords)
	for ; changed != 0; changed &= changed - 1 {
		i := bits.TrailingZeros32(changed)
		w.signed(int32(words[i] - base[i]))
	}
	for i, next := hotWords, hotWords; i < len(words); i++ {
		if words[i] != base[i] {
			w.put(1, 1)
			w.number(uint32(i - next))
			w.signed(int32(words[i] - base[i]))
			next = i + 1
		}
	}
	w.put(0, 1)
}

// longestDelta is the most bytes that the delta of so many words takes.
func longestDelta(words int) int { return (words*(1+6+longestNumber)+hotWords)/8 + 2 }

// delta turns a base into the record that was written against it.
func (r *reader) delta(words []uint32) {
	for changed := r.get(hotWords); changed != 0; changed &= changed - 1 {
		words[bits.TrailingZeros32(changed)] += uint32(r.signed())
	}
	for i := uint64(hotWords); r.flag(); i++ {
		i += uint64(r.number())
		if i >= uint64(len(words)) {
			r.broken = true
			return
		}
		words[i] += uint32(r.signed())
	}
}
