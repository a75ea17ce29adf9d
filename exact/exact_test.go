package exact_test

import (
	"math"
	"math/big"
	"math/rand/v2"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/riposte-sim/riposte/exact"
)

// rounded does one operation in arbitrary precision and rounds it as a float32 would.
func rounded(op func(z, x, y *big.Float) *big.Float, a, b float32) float32 {
	result, _ := op(new(big.Float).SetPrec(24), big.NewFloat(float64(a)), big.NewFloat(float64(b))).Float32()
	return result
}

func product(a, b float32) float32 { return rounded((*big.Float).Mul, a, b) }
func sum(a, b float32) float32     { return rounded((*big.Float).Add, a, b) }

func TestEveryProductIsRoundedBeforeItIsAdded(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	vector := func() mgl32.Vec3 { return mgl32.Vec3{random.Float32() - 2, random.Float32() + 3, random.Float32()} }
	for range 2000 {
		a, b := vector(), vector()
		flat := sum(product(a[0], b[0]), product(a[1], b[1]))
		for name, pair := range map[string][2]float32{
			"Mul":       {exact.Mul(a[0], b[0]) + a[1], sum(product(a[0], b[0]), a[1])},
			"Scale":     {exact.Scale(a, b[0])[2] + b[1], sum(product(a[2], b[0]), b[1])},
			"Scale2":    {exact.Scale2(a.Vec2(), b[0])[1] + b[1], sum(product(a[1], b[0]), b[1])},
			"AddScaled": {exact.AddScaled(a, b, a[2])[1], sum(a[1], product(b[1], a[2]))},
			"Dot2":      {exact.Dot2(a.Vec2(), b.Vec2()), flat},
			"Dot":       {exact.Dot(a, b), sum(flat, product(a[2], b[2]))},
		} {
			if pair[0] != pair[1] {
				t.Fatalf("%s of %v and %v = %v, want %v", name, a, b, pair[0], pair[1])
			}
		}
	}
}

func TestUnitSurvivesAnyLength(t *testing.T) {
	for _, scale := range []float32{0x1p-140, 1, 0x1p120} {
		if got := exact.Unit2(mgl32.Vec2{3 * scale, -4 * scale}); got != (mgl32.Vec2{0.6, -0.8}) {
			t.Errorf("Unit2 at scale %v = %v", scale, got)
		}
		if got := exact.Unit(mgl32.Vec3{0, 3 * scale, 4 * scale}); got != (mgl32.Vec3{0, 0.6, 0.8}) {
			t.Errorf("Unit at scale %v = %v", scale, got)
		}
	}
	if got := exact.Unit(mgl32.Vec3{}); got != (mgl32.Vec3{}) {
		t.Errorf("Unit of zero = %v", got)
	}
}

func TestFinite(t *testing.T) {
	if !exact.Finite(0, -math.MaxFloat32) || exact.Finite(1, float32(math.NaN())) || exact.Finite(float32(math.Inf(-1))) {
		t.Error("Finite must refuse exactly the NaNs and infinities")
	}
}

func TestSinCosAgreesWithTheLibrary(t *testing.T) {
	for step := -2000; step <= 2000; step++ {
		degrees := float64(step) * 0.37
		sin, cos := exact.SinCos(degrees)
		wantSin, wantCos := math.Sincos(degrees * math.Pi / 180)
		if math.Abs(sin-wantSin) > 1e-14 || math.Abs(cos-wantCos) > 1e-14 {
			t.Fatalf("SinCos(%v) = %v, %v, want %v, %v", degrees, sin, cos, wantSin, wantCos)
		}
	}
	if sin, cos := exact.SinCos(-270); sin != 1 || cos != 0 {
		t.Errorf("SinCos(-270) = %v, %v", sin, cos)
	}
}

func TestRandomValuesAreEvenAcrossKeysTicksAndNames(t *testing.T) {
	const sides, rolls = 16, 32000
	for name, roll := range map[string]func(i int) exact.Random{
		"keys":  func(i int) exact.Random { return exact.NewStream(7, "luck").At(uint64(i), 0) },
		"ticks": func(i int) exact.Random { return exact.NewStream(7, "luck").At(3, int64(i)) },
		"seeds": func(i int) exact.Random { return exact.NewStream(uint64(i), "luck").At(3, 0) },
	} {
		var counts [sides]float64
		for i := range rolls {
			random := roll(i)
			counts[random.Below(sides)]++
		}
		chiSquare := 0.0
		for _, count := range counts {
			chiSquare += (count - rolls/sides) * (count - rolls/sides) / (rolls / sides)
		}
		if chiSquare > 37.7 { // the 99.9th percentile at 15 degrees of freedom
			t.Errorf("over %s, chi-square = %.1f", name, chiSquare)
		}
	}
	a, b := exact.NewStream(7, "a").At(1, 1), exact.NewStream(7, "b").At(1, 1)
	if a.Uint64() == b.Uint64() {
		t.Error("streams of two names rolled the same")
	}
}
