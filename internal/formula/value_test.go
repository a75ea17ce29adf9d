package formula

import (
	"math"
	"math/rand/v2"
	"strconv"
	"testing"
)

func TestStateWidensToTheNumberThatItPrintsAs(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	states := []float32{0, 5.4, -0.1, 1e-4, 999999.94, 1e6, math.MaxFloat32, math.SmallestNonzeroFloat32}
	for exponent := -20; exponent <= 24; exponent++ {
		states = append(states, float32(math.Ldexp(1, exponent)))
		for range 2000 {
			states = append(states, float32(math.Ldexp(random.Float64()*2-1, exponent)), float32(random.IntN(1e5))/1000)
		}
	}
	for _, state := range states {
		want, err := strconv.ParseFloat(strconv.FormatFloat(float64(state), 'g', -1, 32), 64)
		if got := Decimal(state); err != nil || got != want {
			t.Fatalf("%v became %v, want %v (%v)", state, got, want, err)
		}
	}
}
