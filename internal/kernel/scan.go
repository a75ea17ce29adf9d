package kernel

import (
	"encoding/binary"
	"math"
	"math/bits"

	"github.com/riposte-sim/riposte/ecs"
)

// The portable scans test two rows at a time, as the halves of one integer.

// tops is the top bit of each half.
const tops = 1<<63 | 1<<31

// scanBlocks lists first+i for the values above a limit or, with flip all ones, for the others. It does whole blocks
// until one has a value whose top bit is set, and returns how many rows it did and how many it listed.
func scanBlocks[T ~int32 | ~uint32](values []T, limit int32, flip uint64, first int32, out []int32) (done, found int) {
	lift := uint64(math.MaxInt32-limit) * (1<<32 | 1) // takes a half that is above the limit into its top bit
	for left := ecs.Bytes(values); len(left) >= 4*blockRows; left = left[4*blockRows:] {
		above, ok := lifted((*[4 * blockRows]byte)(left), lift)
		if !ok {
			break
		}
		for rows := above ^ flip; rows != 0; rows &= rows - 1 {
			out[found] = first + int32(done+bits.TrailingZeros64(rows))
			found++
		}
		done += blockRows
	}
	return done, found
}

// lifted has a bit for each row of a block whose top bit a sum sets. It fails if any was set before.
func lifted(block *[4 * blockRows]byte, lift uint64) (rows uint64, ok bool) {
	var all, low, high uint64
	for at := 0; at <= len(block)/2-32; at += 32 {
		pair := func(i int) uint64 {
			word := binary.LittleEndian.Uint64(block[at+i:])
			all |= word
			return (word + lift) & tops
		}
		low = low>>8 | pair(0)>>6 | pair(8)>>4 | pair(16)>>2 | pair(24)
		high = high>>8 | pair(128)>>6 | pair(136)>>4 | pair(144)>>2 | pair(152)
	}
	weave := func(x uint64) uint64 { return uint64(uint32(x)>>1 | uint32(x>>32)) }
	return weave(low) | weave(high)<<32, all&tops == 0
}
