package wire

import (
	"math/bits"
	"slices"

	"github.com/riposte-sim/riposte/internal/bit"
)

const (
	wordSize  = 4
	groupSize = 8 * wordSize
)

// Sparse reads or writes bytes that are mostly zero, and whose length both sides know. Each eight words of 32 bits
// become a byte with a bit for each that is not zero, and then those words.
func (c *Codec) Sparse(data []byte) {
	groups := (len(data) + groupSize - 1) / groupSize
	longest := groups * (1 + groupSize)
	if !c.Reading() {
		c.scratch = squeeze(slices.Grow(c.scratch[:0], longest)[:longest], data)
	}
	c.Bytes(&c.scratch, longest, "bytes in a run of rows")
	if c.Reading() && !spread(data, c.scratch) {
		c.Damaged("a run of rows is of the wrong length")
	}
	c.Spill()
}

func squeeze(out, data []byte) []byte {
	var last [groupSize]byte
	used := 0
	for ; len(data) > 0; data = data[min(groupSize, len(data)):] {
		group := &last
		if len(data) >= groupSize {
			group = (*[groupSize]byte)(data)
		} else {
			copy(last[:], data)
		}
		mask, room, end := 0, out[used:][:1+groupSize], 1
		if order.Uint64(group[:])|order.Uint64(group[8:])|order.Uint64(group[16:])|order.Uint64(group[24:]) != 0 {
			for i := range groupSize / wordSize {
				word := order.Uint32(group[i*wordSize:])
				order.PutUint32(room[end:], word)
				kept := bit.Of(word != 0) // no branch, since no predictor could guess it
				mask, end = mask|kept<<i, end+kept*wordSize
			}
		}
		room[0], used = byte(mask), used+end
	}
	return out[:used]
}

func spread(data, squeezed []byte) (ok bool) {
	for ; len(data) > 0; data = data[min(groupSize, len(data)):] {
		if len(squeezed) == 0 || len(squeezed) <= wordSize*bits.OnesCount8(squeezed[0]) {
			return false
		}
		var group [groupSize]byte
		mask := squeezed[0]
		for squeezed = squeezed[1:]; mask != 0; mask, squeezed = mask&(mask-1), squeezed[wordSize:] {
			order.PutUint32(group[wordSize*bits.TrailingZeros8(mask):], order.Uint32(squeezed))
		}
		copy(data, group[:])
	}
	return len(squeezed) == 0
}
