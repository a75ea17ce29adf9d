package exact_test

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"github.com/riposte-sim/riposte/exact"
)

func TestAtan2AgreesWithPackageMath(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for i := range 20_000 {
		number := func() float64 { return math.Ldexp(random.NormFloat64(), i%2*(random.IntN(200)-100)) }
		y, x := number(), number()
		if got, want := exact.Atan2(y, x), math.Atan2(y, x)*180/math.Pi; !(math.Abs(got-want) <= 1e-12) {
			t.Fatalf("Atan2(%v, %v) = %v, want %v", y, x, got, want)
		}
	}
}

func TestAtan2IsExactAlongTheAxes(t *testing.T) {
	for point, want := range map[[2]float64]float64{
		{0, 0}: 0, {3, 0}: 0, {0, 1e-300}: 90, {-1e300, 0}: 180, {0, -3}: -90,
	} {
		if got := exact.Atan2(point[1], point[0]); got != want {
			t.Errorf("the angle of %v is %v, want %v", point, got, want)
		}
	}
}

func radiansBetween(a, b mgl32.Vec3) float64 {
	wide := func(v mgl32.Vec3) mgl64.Vec3 { return mgl64.Vec3{float64(v[0]), float64(v[1]), float64(v[2])} }
	return math.Atan2(wide(a).Cross(wide(b)).Len(), wide(a).Dot(wide(b)))
}

func TestTurnGoesTheShortWayByAtMostItsAngle(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	direction := func() mgl32.Vec3 {
		return mgl32.Vec3{random.Float32() - 0.5, random.Float32() - 0.5, random.Float32() - 0.5}.Normalize()
	}
	for i := range 20_000 {
		from, to, limit := direction(), direction(), 0.01+3*random.Float64()
		switch i % 8 {
		case 0:
			to = from.Mul(-1)
		case 1:
			from, to = mgl32.Vec3{0, 1, 0}, mgl32.Vec3{0, -1, 0}
		}
		got := exact.Turn(from, to, float32(math.Sin(limit)), float32(math.Cos(limit)))
		apart := radiansBetween(from, to)
		turned, left := radiansBetween(from, got), radiansBetween(got, to)
		if want := min(limit, apart); !(math.Abs(turned-want)+math.Abs(left-(apart-want)) < 1e-3) ||
			mgl32.Abs(got.Len()-1) > 1e-6 {
			t.Fatalf("from %v to %v by %v is %v: %v turned and %v left of %v", from, to, limit, got, turned, left, apart)
		}
	}
}

func TestTurnFromTheVeryOppositeGoesLeft(t *testing.T) {
	if got := exact.Turn(mgl32.Vec3{0, 0, 1}, mgl32.Vec3{0, 0, -1}, 1, 0); got != (mgl32.Vec3{1, 0, 0}) {
		t.Errorf("a quarter turn from +Z gives %v", got)
	}
}

func TestASlowTurnIsNoFasterThanItsAngle(t *testing.T) {
	// 1° a second at 240 Hz.
	sin, cos := math.Sincos(math.Pi / 180 / 240)
	from := mgl32.Vec3{0, 0, 1}
	at := from
	for range 240 {
		at = exact.Turn(at, mgl32.Vec3{1, 0, 0}, float32(sin), float32(cos))
	}
	if degrees := radiansBetween(from, at) * 180 / math.Pi; math.Abs(degrees-1) > 1e-3 {
		t.Errorf("it has turned %v°", degrees)
	}
}
