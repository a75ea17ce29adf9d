package level_test

import (
	"math"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/riposte-sim/riposte/exact"
	"github.com/riposte-sim/riposte/internal/bit"
	"github.com/riposte-sim/riposte/internal/simtest"
	"github.com/riposte-sim/riposte/level"
)

type vec = mgl32.Vec3

func view(text string) level.View { return simtest.Must(level.Build(simtest.Level(text))).At(0, 60) }

func TestQueriesAgreeWithPlainMeasurement(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	point := func() vec {
		return vec{random.Float32() - 0.5, random.Float32() / 3, random.Float32() - 0.5}.Mul(simtest.RandomLevelSide)
	}
	hits := 0
	for seed := range uint64(10) {
		d := simtest.RandomLevel(seed, vec{})
		v, surveyor := simtest.Must(level.Build(d)).At(0, 60), simtest.NewSurveyor(d)
		for range 150 {
			capsule, move := level.Capsule{Feet: point(), Radius: 0.3, Height: 0.6 + random.Float32()}, point().Sub(point())
			if v.Overlaps(capsule) {
				continue
			}
			_, blocked := v.Ray(capsule.Feet, capsule.Feet.Add(move))
			if blocked != surveyor.Crosses(capsule.Feet, capsule.Feet.Add(move)) {
				t.Fatalf("seed %d: the ray from %v by %v gave %v", seed, capsule.Feet, move, blocked)
			}
			hit, ok := v.Sweep(capsule, move)
			if ok {
				move = move.Normalize().Mul(hit.Distance)
				hits++
			}
			for range 10 {
				capsule.Feet = capsule.Feet.Add(move.Mul(0.1))
				gap := surveyor.Gap(capsule)
				near, found := v.Nearest(capsule, 0.04, nil)
				if gap < -0.001 || found != (gap <= 0.04) || found && math.Abs(float64(near.Distance)-gap) > 1e-4 {
					t.Fatalf("seed %d: at %+v the gap is %v, and Nearest gave %+v", seed, capsule, gap, near)
				}
			}
			if gap := surveyor.Gap(capsule); ok && gap > 1e-4 {
				t.Fatalf("seed %d: a sweep stopped %v m short at %+v", seed, gap, capsule)
			}
		}
	}
	if hits < 100 {
		t.Errorf("only %d sweeps hit anything", hits)
	}
}

func TestTheNearestOfBoxesInManyStoreysIsFound(t *testing.T) {
	const reach, radius, height = 0.2, 0.4, 1.8
	random := exact.NewStream(1, "storeys").At(0, 0)
	point := func() vec { return vec{6 * random.Float(), 400 * random.Float(), 6 * random.Float()} }
	var d level.Definition
	for range 1500 {
		at := point()
		d.Boxes = append(d.Boxes, level.Box{Volume: level.Volume{Min: at, Max: at.Add(vec{0.5, 0.1, 0.5})}})
	}
	v, found := simtest.Must(level.Build(d)).At(0, 60), 0
	for range 3000 {
		feet, want := point(), float32(math.Inf(1))
		for _, box := range d.Boxes {
			var gap vec
			for axis, spine := range (vec{1: height - 2*radius}) {
				from := feet[axis] + (vec{1: radius})[axis]
				gap[axis] = max(box.Min[axis]-from-spine, from-box.Max[axis], 0)
			}
			want = min(want, gap.Len()-radius)
		}
		hit, ok := v.Nearest(level.Capsule{Feet: feet, Radius: radius, Height: height}, reach, nil)
		if want == -radius || mgl32.Abs(want-reach) < 1e-3 {
			continue // its spine is inside, or rounding decides
		}
		if ok != (want < reach) || ok && mgl32.Abs(hit.Distance-want) > 1e-3 {
			t.Fatalf("from %v the nearest is %v away, and not %v (%v)", feet, want, hit.Distance, ok)
		}
		found += bit.Of(ok)
	}
	if found < 300 {
		t.Errorf("only %d capsules were near a box", found)
	}
}

func TestRayGivesThePointAndTheNormal(t *testing.T) {
	ramp := view("{ramps: [{min: [0, 0, 0], max: [4, 3, 4], rises: -z, climbable: true}]}")
	hit, ok := ramp.Ray(vec{1, 9, 2}, vec{1, -9, 2})
	near := func(a, b vec) bool { return a.Sub(b).Len() < 1e-5 }
	if !ok || !near(hit.Point, vec{1, 1.5, 2}) || !near(hit.Normal, vec{0, 0.8, 0.6}) ||
		!near(vec{hit.Distance}, vec{7.5}) || !hit.Climbable {
		t.Errorf("got %+v", hit)
	}
	if _, ok := view("{floor: 0}").Ray(vec{0, 1, 0}, vec{0, float32(math.NaN()), 0}); ok {
		t.Error("a ray with a NaN hit something")
	}
}

func TestVolumesAreFoundAndBlockNothing(t *testing.T) {
	v := view(`
water: [{min: [0, 0, 0], max: [4, 2, 4]}, {min: [0, 2, 0], max: [4, 5, 4]}]
checkouts: [{min: [9, 0, 9], max: [10, 2, 10]}, {min: [0, 0, 0], max: [2, 2, 2]}]`)
	surface, wet := v.Water(vec{1, 1, 1})
	index, paying := v.Checkout(vec{1, 1, 1})
	_, blocked := v.Ray(vec{-1, 1, 1}, vec{1, 1, 1})
	if _, dry := v.Water(vec{5, 1, 1}); surface != 5 || !wet || dry || index != 1 || !paying || blocked {
		t.Errorf("surface %v, checkout %v, blocked %v", surface, index, blocked)
	}
}

func TestTheSurfaceOfStackedWaterIsItsTopAmongAnyNumberOfVolumes(t *testing.T) {
	for layers := 1; layers < 40; layers += 3 {
		var d level.Definition
		for i := range layers {
			d.Water = append(d.Water, level.Volume{Min: vec{0, float32(-i - 1), 0}, Max: vec{4, float32(-i), 4}})
		}
		v := simtest.Must(level.Build(d)).At(0, 60)
		surface, wet := v.Water(vec{1, 0.5 - float32(layers), 1})
		if _, above := v.Water(vec{1, 0, 1}); surface != 0 || !wet || above {
			t.Errorf("%d layers: surface %v, wet %v, wet at the surface %v", layers, surface, wet, above)
		}
	}
}

func TestEveryMistakeInADefinitionIsNamed(t *testing.T) {
	d := simtest.Level(`{boxes: [{min: [0, 2, 0], max: [1, 1, 1]}],
		platforms: [{max: [1, 1, 1], speed: 1}], meshes: [{}]}`)
	_, err := level.Build(d)
	for _, want := range []string{"boxes.0.max", "platforms.0.path", "meshes.0"} {
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%v does not name %s", err, want)
		}
	}
	for want, shape := range map[string]*level.Shape{
		"only 1":       {Vertices: []vec{{}}, Triangles: [][3]uint32{{0, 0, 1}}},
		"scale right?": {Vertices: []vec{{1e6}}, Triangles: [][3]uint32{{}}},
	} {
		_, err := level.Build(level.Definition{Meshes: []level.Mesh{{Shape: shape}}})
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%v does not say %q", err, want)
		}
	}
}
