package plane

import (
	"math/rand/v2"
	"testing"

	"github.com/riposte-sim/riposte/exact"
)

func TestVectorsGiveWhatExactDoes(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	number := func() float32 { return (random.Float32() - 0.5) * []float32{0, 1e-30, 1, 1e4}[random.IntN(4)] }
	for range 10_000 {
		a, b, s := Vec{number(), number()}, Vec{number(), number()}, number()
		v, w := a.Vec2(), b.Vec2()
		if a.Unit().Vec2() != exact.Unit2(v) || a.Len() != exact.Len2(v) || a.Dot(b) != exact.Dot2(v, w) ||
			a.Add(b).Vec2() != v.Add(w) || a.Sub(b).Scale(s).Vec2() != exact.Scale2(v.Sub(w), s) {
			t.Fatalf("they differ for %v, %v and %v", a, b, s)
		}
	}
}
