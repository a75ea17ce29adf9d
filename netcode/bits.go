package netcode

import (
	"encoding/binary"
	"math/bits"
	"slices"

	"github.com/riposte-sim/riposte/internal/bit"
)

// writer appends values of any width to bytes, from the lowest bit up. A copy of one is a mark to go back to.
type writer struct {
	out []byte
	tail
}

// tail is the bits after the whole bytes.
type tail struct {
	pending uint64
	count   uint // at most 8
}

const widestPut = 55 // bits

// put adds some bits, and stores them at the start of out. It returns how many bytes are now whole. Storing
// every time spares a branch that no CPU could guess.
func (t tail) put(out []byte, value uint64, width uint) (rest tail, whole int) {
	pending, count := t.pending|value<<(t.count&15), t.count+width
	binary.LittleEndian.PutUint64(out, pending)
	return tail{pending >> (count & 56), count & 7}, int(count >> 3)
}

// room returns the memory after the whole bytes, with space for some more and for the store that follows those.
func (w *writer) room(bytes int) []byte {
	if cap(w.out)-len(w.out) < bytes+8 {
		w.out = append(make([]byte, 0, 2*cap(w.out)+bytes+8), w.out...)
	}
	return w.out[len(w.out):cap(w.out)]
}

func (w *writer) putWide(value uint64, width uint) {
	rest, whole := w.tail.put(w.room(0), value, width)
	w.tail, w.out = rest, w.out[:len(w.out)+whole]
}

func (w *writer) put(value uint32, width uint) { w.putWide(uint64(value), width) }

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

// coded returns the bits of a number, and how many they are. It has no branch, because a CPU cannot guess the sizes of
// changes: with plain ifs here and in hotDelta, BenchmarkDelta takes nearly twice as long.
func coded(value uint32) (code uint64, width uint) { return numberClasses.code(value) }

// classes has, for one more than a value's length in bits, the two bits that choose the narrowest of numberWidths that
// holds it, and the whole number's width.
type classes struct{ choices, widths [64]uint }

func (c *classes) code(value uint32) (code uint64, width uint) {
	code = uint64(value) << 2
	index := (bits.Len64(code|2) - 1) & 63
	return code | uint64(c.choices[index]), c.widths[index]
}

// numberClasses is for any number, and changeClasses for one that is left out if it is 0.
var numberClasses, changeClasses = func() (numbers, changes classes) {
	for length := range 33 {
		choice := slices.IndexFunc(numberWidths[:], func(width uint8) bool { return length <= int(width) })
		numbers.choices[length+1], numbers.widths[length+1] = uint(choice), 2+uint(numberWidths[choice])
	}
	changes = numbers
	changes.widths[1] = 0
	return numbers, changes
}()

// folded gives small values of either sign small numbers.
func folded(value int32) uint32 { return uint32(value<<1 ^ value>>31) }

func (w *writer) number(value uint32) { w.putWide(coded(value)) }
func (w *writer) signed(value int32)  { w.number(folded(value)) }

// entry starts one more of a list's entries, with two numbers.
func (w *writer) entry(first, second uint32) {
	code, width := coded(first)
	code, width = code<<1|1, width+1
	more, moreWidth := coded(second)
	if width+moreWidth > widestPut {
		w.putWide(code, width)
		code, width = 0, 0
	}
	rest, whole := w.tail.put(w.room(0), code|more<<(width&63), width+moreWidth)
	w.tail, w.out = rest, w.out[:len(w.out)+whole]
}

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
	value := r.peek() & (1<<(width&63) - 1)
	r.at += int(width)
	return uint32(value)
}

// peek returns at least the next 56 bits.
func (r *reader) peek() uint64 {
	rest := r.in[r.at>>3:]
	if len(rest) < 8 {
		var padded [8]byte
		copy(padded[:], rest)
		rest = padded[:]
	}
	return binary.LittleEndian.Uint64(rest) >> (r.at & 7)
}

func (r *reader) number() uint32 {
	code := r.peek()
	width := numberWidths[code&3]
	end := r.at + 2 + int(width)
	if end > 8*len(r.in) {
		r.broken = true
		return 0
	}
	r.at = end
	return uint32(code >> 2 & (1<<(width&63) - 1))
}

func (r *reader) get64() uint64 { return uint64(r.get(32)) | uint64(r.get(32))<<32 }
func (r *reader) flag() bool    { return r.get(1) == 1 }

func (r *reader) signed() int32 {
	folded := r.number()
	return int32(folded>>1) ^ -int32(folded&1)
}

// hotWords is how many words at the start of a record have a bit each to say that they changed.
const hotWords = 8

// delta writes how a record of at least hotWords differs from a base that the reader has.
func (w *writer) delta(words, base []uint32) {
	w.hotDelta((*[hotWords]uint32)(words), (*[hotWords]uint32)(base))
	w.coldDelta(words[hotWords:], base[hotWords:], 0)
	w.endDelta()
}

// hotDelta is the first part of a delta. It joins its numbers into two runs of bits with no branch, unless they are
// too long for that: see coded.
func (w *writer) hotDelta(words, base *[hotWords]uint32) {
	differs := func(i int) uint64 { return uint64(bit.Of(words[i] != base[i])) << i }
	change := func(i int) (code uint64, width uint) { return changeClasses.code(folded(int32(words[i] - base[i]))) }
	changed := differs(0) | differs(1) | differs(2) | differs(3) | differs(4) | differs(5) | differs(6) | differs(7)
	first := run{changed, hotWords}.then(change(0)).then(change(1)).then(change(2))
	second := run{}.then(change(3)).then(change(4)).then(change(5)).then(change(6)).then(change(7))
	if max(first.width, second.width) <= widestPut {
		out := w.room(8)
		rest, at := w.tail.put(out, first.bits, first.width)
		rest, more := rest.put(out[at:], second.bits, second.width)
		w.tail, w.out = rest, w.out[:len(w.out)+at+more]
		return
	}
	w.putWide(changed, hotWords)
	for ; changed != 0; changed &= changed - 1 {
		w.putWide(change(bits.TrailingZeros64(changed)))
	}
}

// A run is bits that are put at once. They mean nothing if it is wider than widestPut.
type run struct {
	bits  uint64
	width uint
}

func (r run) then(code uint64, width uint) run {
	return run{r.bits | code<<(r.width&63), r.width + width}
}

// coldDelta writes the changes in a run of the later words. It takes and returns the count of those that have been
// passed over since the last change.
func (w *writer) coldDelta(words, base []uint32, passed uint32) uint32 {
	base = base[:len(words)]
	for i, word := range words {
		if word == base[i] {
			passed++
			continue
		}
		w.entry(passed, folded(int32(word-base[i])))
		passed = 0
	}
	return passed
}

// endDelta writes a 0, which the next put stores.
func (w *writer) endDelta() { w.count++ }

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
