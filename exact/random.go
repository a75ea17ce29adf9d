package exact

import (
	"github.com/go-gl/mathgl/mgl32"
	"github.com/zeebo/xxh3"
)

// Stream is a named source of random values. It has no state: what it gives depends only on the seed, its
// name, a key and a tick, so one actor's draws never shift another's and nothing needs saving.
type Stream struct{ salt uint64 }

// NewStream returns the stream of that name under a seed.
func NewStream(seed uint64, name string) Stream {
	return Stream{salt: xxh3.HashStringSeed(name, seed)}
}

// At returns the random sequence of one key, such as an actor's id, on one tick.
func (s Stream) At(key uint64, tick int64) Random {
	return Random{state: scramble(s.salt+key*goldenStep) + uint64(tick)*tickStep}
}

// Random is a repeatable sequence of values, made by the SplitMix64 method.
type Random struct{ state uint64 }

const (
	goldenStep = 0x9e3779b97f4a7c15 // 2^64 over the golden ratio
	tickStep   = 0xd1342543de82ef95 // odd and unrelated to goldenStep, so that ticks share no draws
)

func scramble(x uint64) uint64 {
	x = (x ^ x>>30) * 0xbf58476d1ce4e5b9
	x = (x ^ x>>27) * 0x94d049bb133111eb
	return x ^ x>>31
}

// Uint64 draws 64 random bits.
func (r *Random) Uint64() uint64 {
	r.state += goldenStep
	return scramble(r.state)
}

// Float draws a number from 0 up to, but not including, 1.
func (r *Random) Float() float32 {
	return float32(float32(int32(r.Uint64()>>40)) * (1.0 / (1 << 24)))
}

// Below draws a whole number from 0 to n-1, for n from 1 to 2^31.
func (r *Random) Below(n int) int { return int((r.Uint64() >> 32) * uint64(n) >> 32) }

// Direction draws a unit vector, evenly over 1,024 headings.
func (r *Random) Direction() mgl32.Vec2 { return Heading(r.Uint64() >> 32) }

// Heading returns one of 1,024 evenly spaced unit vectors, chosen by the lowest ten bits.
func Heading(bits uint64) mgl32.Vec2 { return headings[bits%uint64(len(headings))] }

var headings = func() (table [1024]mgl32.Vec2) {
	for i := range table {
		sin, cos := SinCos(float64(float64(i) * (360.0 / 1024)))
		table[i] = mgl32.Vec2{float32(cos), float32(sin)}
	}
	return table
}()
