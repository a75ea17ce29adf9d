package exact

import (
	"github.com/go-gl/mathgl/mgl32"
	"github.com/zeebo/xxh3"
)

// Stream is a named source of luck. It has no state: what it gives depends only on the seed, its
// name, a key and a tick, so one actor's rolls never shift another's and nothing needs saving.
type Stream struct{ salt uint64 }

// NewStream returns the stream of that name under a seed.
func NewStream(seed uint64, name string) Stream {
	return Stream{salt: xxh3.HashStringSeed(name, seed)}
}

// At returns the dice of one key, such as an actor's id, on one tick.
func (s Stream) At(key uint64, tick int64) Dice {
	return Dice{state: scramble(s.salt+key*goldenStep) + uint64(tick)*tickStep}
}

// Dice roll a repeatable sequence of values, by the SplitMix64 method.
type Dice struct{ state uint64 }

const (
	goldenStep = 0x9e3779b97f4a7c15 // 2^64 over the golden ratio
	tickStep   = 0xd1342543de82ef95 // odd and unrelated to goldenStep, so that ticks share no rolls
)

func scramble(x uint64) uint64 {
	x = (x ^ x>>30) * 0xbf58476d1ce4e5b9
	x = (x ^ x>>27) * 0x94d049bb133111eb
	return x ^ x>>31
}

// Uint64 rolls 64 random bits.
func (d *Dice) Uint64() uint64 {
	d.state += goldenStep
	return scramble(d.state)
}

// Float rolls a number from 0 up to, but not including, 1.
func (d *Dice) Float() float32 {
	return float32(float32(int32(d.Uint64()>>40)) * (1.0 / (1 << 24)))
}

// Below rolls a whole number from 0 to n-1, for n from 1 to 2^31.
func (d *Dice) Below(n int) int { return int((d.Uint64() >> 32) * uint64(n) >> 32) }

// Direction rolls a unit vector, evenly over 1,024 headings.
func (d *Dice) Direction() mgl32.Vec2 { return Heading(d.Uint64() >> 32) }

// Heading returns one of 1,024 evenly spaced unit vectors, chosen by the lowest ten bits.
func Heading(bits uint64) mgl32.Vec2 { return headings[bits%uint64(len(headings))] }

var headings = func() (table [1024]mgl32.Vec2) {
	for i := range table {
		sin, cos := SinCos(float64(float64(i) * (360.0 / 1024)))
		table[i] = mgl32.Vec2{float32(cos), float32(sin)}
	}
	return table
}()
