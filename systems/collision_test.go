package systems_test

import (
	"fmt"
	"math"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/riposte-sim/riposte/internal/simtest"
	"github.com/riposte-sim/riposte/level"
	"github.com/riposte-sim/riposte/sim"
)

type vec = mgl32.Vec3

func in(t *testing.T, scenery string, feet vec) *simtest.Stage {
	return simtest.Scenery(t, simtest.Level(scenery), 60, "{}", feet)
}

func block(low, high vec) level.Box { return level.Box{Volume: level.Volume{Min: low, Max: high}} }

func sinCos(degrees float64) (sin, cos float32) {
	s, c := math.Sincos(degrees * math.Pi / 180)
	return float32(s), float32(c)
}

// asBoxesAndMesh runs a test on some boxes over a floor, and on the same as loose triangles.
func asBoxesAndMesh(t *testing.T, boxes []level.Box, test func(t *testing.T, d level.Definition)) {
	t.Run("boxes", func(t *testing.T) { test(t, level.Definition{Floor: new(float32), Boxes: boxes}) })
	shape := &level.Shape{}
	for _, box := range boxes {
		first := uint32(len(shape.Vertices))
		for i := range 8 {
			ends := [2]vec{box.Min, box.Max}
			shape.Vertices = append(shape.Vertices, vec{ends[i&1][0], ends[i>>1&1][1], ends[i>>2][2]})
		}
		for _, f := range [][4]uint32{{0, 2, 6, 4}, {1, 3, 7, 5}, {0, 1, 5, 4}, {2, 3, 7, 6}, {0, 1, 3, 2}, {4, 5, 7, 6}} {
			shape.Triangles = append(shape.Triangles,
				[3]uint32{first + f[0], first + f[1], first + f[2]}, [3]uint32{first + f[0], first + f[2], first + f[3]})
		}
	}
	t.Run("mesh", func(t *testing.T) {
		test(t, level.Definition{Floor: new(float32), Meshes: []level.Mesh{{Shape: shape, Climbable: boxes[0].Climbable}}})
	})
}

func TestDashNeverPassesAThinWall(t *testing.T) {
	asBoxesAndMesh(t, []level.Box{block(vec{4, 0, -9}, vec{4.03, 3, 9})}, func(t *testing.T, d level.Definition) {
		atRates(t, []int{20, 30, 60}, func(t *testing.T, rate int) {
			for _, distance := range []int{6, 75} {
				for offset := range 25 {
					hero := fmt.Sprintf("{actions: {dash: {dash: {distance: %d}}}}", distance)
					s := simtest.Scenery(t, d, rate, hero, vec{float32(offset) * 0.137})
					s.Steer(1, 0)
					s.Tap("dash")
					s.Run(rate)
					s.Near("x", s.Now().Position[0], 4-0.4, 0.001)
					if len(s.Log("end dash blocked")) != 1 {
						t.Fatalf("from offset %d: %q", offset, s.Log())
					}
				}
			}
		})
	})
}

func TestDashIsBlockedWithin45DegreesAndSlidesOtherwise(t *testing.T) {
	for degrees, want := range map[float64]string{44: "blocked", 46: "finished"} {
		s := in(t, "{floor: 0, boxes: [{min: [1, 0, -9], max: [2, 3, 9]}]}", vec{})
		sin, cos := sinCos(degrees)
		s.Steer(cos, sin)
		s.Tap("dash")
		s.Run(1)
		s.Steer(0, 0)
		s.Run(20)
		if len(s.Log("end dash "+want)) != 1 {
			t.Errorf("at %v°: %q", degrees, s.Log())
		}
		if want == "finished" {
			s.Near("z", s.Now().Position[2], 6*float64(sin), 0.001)
		}
	}
}

func TestJoinsInAWallAndAFloorCannotBeFelt(t *testing.T) {
	var pieces []level.Box
	for i := float32(0); i < 20; i++ {
		pieces = append(pieces, block(vec{1.3 * i, 1, 1}, vec{1.3 * (i + 1), 4, 2}),
			block(vec{1.3 * i, 0, -2}, vec{1.3 * (i + 1), 1, 2}))
	}
	whole := level.Definition{Boxes: []level.Box{block(vec{0, 1, 1}, vec{26, 4, 2}), block(vec{0, 0, -2}, vec{26, 1, 2})}}
	asBoxesAndMesh(t, pieces, func(t *testing.T, d level.Definition) {
		joined, smooth := simtest.Scenery(t, d, 60, "{}", vec{0.5, 1, 0}), simtest.Scenery(t, whole, 60, "{}", vec{0.5, 1, 0})
		sin, cos := sinCos(30)
		for tick := range 260 {
			for _, s := range []*simtest.Stage{joined, smooth} {
				s.Steer(cos, sin)
				if tick == 150 {
					s.Tap("jump")
				}
				s.Run(1)
			}
			joined.Near("the gap between the paths", joined.Now().Position.Sub(smooth.Now().Position).Len(), 0, 0.001)
			if tick == 119 {
				joined.Near("x", joined.Now().Position[0], 0.5+12*float64(cos), 0.001)
			}
		}
	})
}

func TestPushingIntoACornerComesToRest(t *testing.T) {
	for _, degrees := range []float64{30, 90, 120, 170} {
		sin, cos := sinCos(degrees / 2)
		left, right, up := vec{-20 * cos, 0, 20 * sin}, vec{-20 * cos, 0, -20 * sin}, vec{0, 5, 0}
		d := level.Definition{Floor: new(float32), Meshes: []level.Mesh{{Shape: &level.Shape{
			Vertices:  []vec{{}, up, left, left.Add(up), right, right.Add(up)},
			Triangles: [][3]uint32{{0, 1, 2}, {1, 2, 3}, {0, 1, 4}, {1, 4, 5}},
		}}}}
		s := simtest.Scenery(t, d, 60, "{}", vec{-5, 0, 0.3})
		s.Steer(1, 0.01)
		s.Run(300)
		for range 30 {
			before := s.Now().Position
			s.Run(1)
			s.Near(fmt.Sprint("the move at ", degrees), s.Now().Position.Sub(before).Len(), 0, 0.0001)
		}
		s.Near("x", s.Now().Position[0], -0.4/float64(sin), 0.001)
	}
}

func TestStairsAreClimbedAndDescendedOnFoot(t *testing.T) {
	var stairs []level.Box
	for i := float32(0); i < 10; i++ {
		stairs = append(stairs, block(vec{1 + 0.3*i, 0, -3}, vec{20, 0.2 * (i + 1), 3}))
	}
	asBoxesAndMesh(t, stairs, func(t *testing.T, d level.Definition) {
		atRates(t, []int{30, 60, 240}, func(t *testing.T, rate int) {
			for _, speed := range []float32{0.5, 6} {
				s := simtest.Scenery(t, d, rate, "{}", vec{})
				for _, way := range []float32{1, -1} {
					s.Steer(way*speed/6, 0)
					s.Run(int(6 / speed * float32(rate)))
					s.Near("x", s.Now().Position[0], float64(3+3*way), 0.01)
					s.Near("y", s.Now().Position[1], float64(1+way), 1e-6)
				}
				s.Expect("mode")
			}
		})
	})
}

func TestLedgeIsClimbedUpToTheStepHeight(t *testing.T) {
	for height, top := range map[float32]float64{0.1: 0.1, 0.4: 0.4, 0.41: 0, 0.45: 0} {
		asBoxesAndMesh(t, []level.Box{block(vec{1, 0, -30}, vec{50, height, 30})}, func(t *testing.T, d level.Definition) {
			atRates(t, []int{30, 60, 240}, func(t *testing.T, rate int) {
				for _, stick := range []mgl32.Vec2{{0.08, 0}, {1, 0}, {0.5, 0.8}} {
					s := simtest.Scenery(t, d, rate, "{}", vec{})
					s.Steer(stick.Elem())
					s.Run(3 * rate)
					s.Tap("dash")
					s.Run(rate / 2)
					s.Near(fmt.Sprint("y at a ledge of ", height), s.Now().Position[1], top, 1e-6)
				}
			})
		})
	}
}

func TestStepLowerThanTheRadiusStillLimitsLedges(t *testing.T) {
	for height, top := range map[float32]float64{0.2: 0.2, 0.22: 0, 0.45: 0} {
		asBoxesAndMesh(t, []level.Box{block(vec{1, 0, -30}, vec{50, height, 30})}, func(t *testing.T, d level.Definition) {
			for _, stick := range []float32{0.0001, 0.02, 1} {
				s := simtest.Scenery(t, d, 60, "{body: {radius: 0.5, step: 0.2}}", vec{0.5, 0, 0})
				s.Steer(stick, 0)
				s.Run(300)
				s.Steer(1, 0)
				s.Run(60)
				s.Near(fmt.Sprint("y at a ledge of ", height), s.Now().Position[1], top, 1e-6)
			}
		})
	}
}

func slope(degrees float64) string {
	return fmt.Sprintf(`{floor: 0, ramps: [{min: [0, 0, -9], max: [10, %v, 9]}],
		boxes: [{min: [10, 0, -9], max: [30, %[1]v, 9]}]}`,
		10*math.Tan(degrees*math.Pi/180))
}

func TestStandsOnAGentleSlopeAndSlidesOffASteepOne(t *testing.T) {
	s := in(t, slope(30), vec{5, 5 * 0.57735, 0})
	s.Run(600)
	s.Near("drift", s.Now().Position.Sub(vec{5, 5*0.57735 + 0.4*(1/0.866025-1), 0}).Len(), 0, 0.001)
	s.Expect("mode")

	s = in(t, slope(50), vec{5, 6.2, 0})
	s.Steer(1, 0)
	s.Run(600)
	s.Near("y", s.Now().Position[1], 0, 0)
}

func TestRunningAndDashingKeepToSlopesAtFullSpeed(t *testing.T) {
	for _, degrees := range []float64{10, 30, 45} {
		s := in(t, slope(degrees), vec{-2, 0, 0})
		for _, way := range []float32{1, -1} {
			s.Steer(way, 0)
			s.Run(60)
			s.Tap("dash")
			s.Run(75)
			s.Near(fmt.Sprint("x at ", degrees), s.Now().Position[0], float64(7+9*way), 0.001)
		}
		s.Expect("air")
	}
}

func TestCeilingStopsAJump(t *testing.T) {
	s := in(t, "{floor: 0, boxes: [{min: [-5, 2.5, -5], max: [5, 2.53, 5]}]}", vec{})
	s.Tap("jump")
	peak := float32(0)
	for range 30 {
		s.Run(1)
		peak = max(peak, s.Now().Position[1])
	}
	s.Near("peak", peak, 2.5-1.8, 0.001)
	s.Near("y", s.Now().Position[1], 0, 0)
}

func TestSpawnInsideIsMovedClearOrRefused(t *testing.T) {
	for _, thickness := range []float32{0.03, 5} {
		high, low := block(vec{-9, 2, -9}, vec{9, 2 + thickness, 9}), block(vec{20, 1.5, -9}, vec{40, 1.5 + thickness, 9})
		asBoxesAndMesh(t, []level.Box{high, low},
			func(t *testing.T, d level.Definition) {
				s := simtest.Scenery(t, d, 60, "{}", vec{0, 0.5, 0})
				s.Near("y", s.Now().Position[1], 0.2, 0.001)
				if _, err := s.Spawn(sim.Actor{Position: vec{30, 0, 0}}); err == nil || !strings.Contains(err.Error(), "no room") {
					t.Errorf("a spawn in a 1.5 m room gave %v", err)
				}
			})
	}
	for _, scenery := range []string{
		"{floor: 3}", "{floor: 0, boxes: [{min: [-9, 0, -9], max: [9, 3, 9]}]}",
		"{floor: 0, boxes: [{min: [-9, 0, -9], max: [9, 3, 9], rotation: [0, 30, 0]}]}",
		"{floor: 0, boxes: [{min: [-9, 0, -9], max: [0.1, 3, 9]}, {min: [0.1, 0, -9], max: [9, 3, 9]}]}",
	} {
		if state := in(t, scenery, vec{}).Now(); state.Position != (vec{0, 3, 0}) || state.Mode != "ground" {
			t.Errorf("buried in %s: %+v", scenery, state)
		}
	}
}

const cliff = "{boxes: [{min: [-9, -50, -9], max: [1, 0, 9]}]}"

// walkOff returns the tick on which an actor that runs along X leaves the ground.
func walkOff(s *simtest.Stage) int {
	for s.Steer(1, 0); s.Now().Grounded; {
		s.Run(1)
	}
	return int(s.Tick()) - 1
}

func TestCoyoteTimeComesBeforeAnAirJump(t *testing.T) {
	const double = "{actions: {hop: {button: jump, when: air, per_air: 1, launch: {up: 7}}}}"
	for late, want := range map[int][]string{
		6: {"start jump", "start hop"},
		7: {"start hop", "drop jump expired context"},
	} {
		s := simtest.Scenery(t, simtest.Level(cliff), 60, double, vec{})
		first := walkOff(s) + late
		s.TapOn(first, "jump")
		s.TapOn(first+5, "jump")
		s.Run(15)
		s.Expect("start|drop", fmt.Sprint(first, " ", want[0]), fmt.Sprint(first+5+10*(late-6), " ", want[1]))
	}
}

func TestAirUsesReturnOnLandingAndAJumpLeavesNoCoyoteTime(t *testing.T) {
	s := simtest.Hero(t, "{input: {buffer: 0}, actions: {hop: {button: jump, when: air, per_air: 1, launch: {up: 7}}}}")
	for _, tick := range []int{0, 2, 4, 100, 102} {
		s.TapOn(tick, "jump")
	}
	s.Run(1)
	s.Expect("start", "0 start jump", "2 start hop", "100 start jump", "102 start hop")
}

func TestLettingGoCutsAJump(t *testing.T) {
	s := simtest.Hero(t, "{actions: {jump: {release_cut: 0.5}}}")
	s.Hold("jump")
	s.Run(6)
	s.Release("jump")
	s.Run(2)
	s.Near("vy", s.Now().Velocity[1], (9-25*0.1)*0.5-25*2.0/60, 1e-5)
}

func TestDashCarriesOnLevelOffALedge(t *testing.T) {
	s := in(t, cliff, vec{})
	s.Steer(1, 0)
	s.Tap("dash")
	s.Run(15)
	s.Near("x", s.Now().Position[0], 6, 1e-4)
	s.Near("y", s.Now().Position[1], 0, 0)
	s.Run(1)
	s.Expect("mode", "0 mode ground dash", "15 mode dash air")
}

func TestWorldHasWallsAndFallingOutOfItKills(t *testing.T) {
	s := in(t, "{floor: 0}", vec{8190, 0, 0})
	s.Steer(1, 0)
	s.Tap("dash")
	s.Run(60)
	s.Near("x", s.Now().Position[0], 8192-0.4, 0.005)
	s.Expect("end", "4 end dash blocked")

	s = in(t, cliff, vec{})
	walkOff(s)
	s.Run(600)
	if state := s.Now(); !state.Dead || len(s.Log("death")) != 1 || state.Position[1] > -150 || state.Position[1] < -151 {
		t.Errorf("after a long fall: %+v", state)
	}
}

func TestStartInTheWorldsLidEndsUnderIt(t *testing.T) {
	const height, radius = 1.8, 0.4
	s := in(t, "{floor: 0}", vec{8192, 8192, 0})
	s.Near("x", s.Now().Position[0], 8192-radius, 0.005)
	s.Near("y", s.Now().Position[1], 8192-height, 0.005)
}

func TestGullyOfSteepFacesCanBeJumpedOutOf(t *testing.T) {
	const gully = "{ramps: [{min: [0, 0, -9], max: [0.6, 1.2, 9]}, {min: [-0.6, 0, -9], max: [0, 1.2, 9], rises: -x}]}"
	s := in(t, gully, vec{0.05, 2, 0})
	s.Run(120)
	s.Steer(0, 0.5)
	s.Run(60)
	s.Near("z", s.Now().Position[2], 3, 0.01)
	s.Tap("jump")
	s.Run(1)
	if got := s.Log("mode"); len(got) != 2 || len(s.Log("start jump")) != 1 {
		t.Errorf("events: %q", s.Log())
	}
}

func TestSpawnBuriedNearATurnedPillarsUndersideComesOutAtItsSide(t *testing.T) {
	s := in(t, "{floor: 0, boxes: [{min: [-2, 5, -2], max: [2, 30, 2], rotation: [0, 30, 0]}]}", vec{0, 5, 0})
	feet := s.Now().Position
	s.Near("y", feet[1], 5, 0.001)
	s.Near("the distance from its axis", vec{feet[0], 0, feet[2]}.Len(), 2+0.4, 0.001)
}
