package systems_test

import (
	"math"
	"testing"

	"github.com/riposte-sim/riposte/internal/simtest"
	"github.com/riposte-sim/riposte/level"
	"github.com/riposte-sim/riposte/sim"
)

func expectMode(s *simtest.Stage, want string) {
	s.T.Helper()
	if state := s.Now(); state.Mode != want {
		s.T.Errorf("before tick %d, want the mode %s: %+v after %q", s.Tick(), want, state, s.Log())
	}
}

// wall is 3 m high, under a ceiling that leaves some headroom on top of it.
func wall(headroom float32) []level.Box {
	boxes := []level.Box{block(vec{0.5, 0, -9}, vec{9, 3, 9}), block(vec{0.5, 3 + headroom, -9}, vec{9, 9, 9})}
	boxes[0].Climbable = true
	return boxes
}

func climber(t *testing.T, d level.Definition) *simtest.Stage {
	s := simtest.Scenery(t, d, 60, "{}", vec{0.1, 0, 0})
	s.Hold("climb")
	s.Steer(1, 0)
	return s
}

func TestClimbMovesAlongTheWallAndMantles(t *testing.T) {
	asBoxesAndMesh(t, wall(3), func(t *testing.T, d level.Definition) {
		s := climber(t, d)
		s.Run(30)
		s.Steer(0, 1)
		s.Run(30)
		s.Near("the distance from [0.1 1 1]", s.Now().Position.Sub(vec{0.1, 1, 1}).Len(), 0, 0.001)
		s.Near("stamina", s.Points("stamina"), 90, 1e-4)
		s.Steer(1, 0)
		simtest.Survey(t, s.World, simtest.NewSurveyor(d), 90, func(*sim.World) {})
		expectMode(s, "ground")
		s.Near("y", s.Now().Position[1], 3, 1e-6)
	})
}

func TestMantleNeedsRoomAndLettingGoAlwaysWorks(t *testing.T) {
	asBoxesAndMesh(t, wall(1), testCrampedMantle)
}

func testCrampedMantle(t *testing.T, d level.Definition) {
	if len(d.Meshes) > 0 { // only the lower block can be climbed
		upper := d.Meshes[0]
		upper.Climbable = false
		upper.Shape = &level.Shape{Vertices: upper.Shape.Vertices, Triangles: upper.Shape.Triangles[12:]}
		d.Meshes[0].Shape.Triangles = d.Meshes[0].Shape.Triangles[:12]
		d.Meshes = append(d.Meshes, upper)
	}
	s := climber(t, d)
	simtest.Survey(t, s.World, simtest.NewSurveyor(d), 240, func(*sim.World) {})
	if state := s.Now(); state.Mode != "climb" || state.Position[1] >= 3 {
		t.Errorf("under 1 m of headroom: %+v", state)
	}
	s.Release("climb")
	s.Run(90)
	s.Near("y", s.Now().Position[1], 0, 0)
}

func TestClimbEndsWithAJumpAtTheFloorOrWhenDry(t *testing.T) {
	d := level.Definition{Floor: new(float32), Boxes: wall(3)}
	s := climber(t, d)
	s.TapOn(20, "jump")
	s.Steer(0, 0)
	s.Run(1)
	s.Near("vx", s.Now().Velocity[0], -4+18.0/60, 1e-5)
	s.Near("vy", s.Now().Velocity[1], 9-25.0/60, 1e-5)

	s = climber(t, d)
	s.Run(30)
	s.Steer(-1, 0)
	s.Run(60)
	s.Expect("mode", "0 mode ground climb", "59 mode climb ground")

	s = climber(t, d)
	s.Run(30)
	s.Steer(0, 0)
	s.RunTo(700)
	s.Expect("climb", "0 mode ground climb", "600 mode climb air")
}

const pool = `
floor: -6
water: [{min: [-20, -6, -20], max: [20, 0, 20]}]
ramps: [{min: [5, -6, -20], max: [20, 1, 20]}]
boxes: [{min: [-20, -6, -20], max: [-3, 0.2, 20]}]`

const floatingLine = -0.7 * 1.8

func TestSwimmerFloatsToASteadyLineAndDives(t *testing.T) {
	atRates(t, []int{10, 60, 240}, func(t *testing.T, rate int) {
		s := simtest.Scenery(t, simtest.Level(pool), rate, "{}", vec{0, -3, -15})
		s.Steer(0, 1)
		s.Run(2 * rate)
		for range 3 * rate {
			s.Run(1)
			s.Near("y", s.Now().Position[1], floatingLine, 0.01)
		}
		s.Near("speed", s.Now().Velocity.Len(), 3, 0.001)
		s.Steer(0, 0)
		s.Hold("dive")
		s.Run(3 * rate)
		s.Near("y", s.Now().Position[1], -6, 0.001)
		s.Expect("mode", "0 mode air swim")
	})
}

func TestSwimmerLeavesByABankOrAJump(t *testing.T) {
	s := in(t, pool, vec{0, 5, 0})
	s.Run(180)
	s.Steer(1, 0)
	s.Run(340)
	expectMode(s, "ground")
	if len(s.Log("swim")) != 2 {
		t.Errorf("the mode flickered: %q", s.Log())
	}

	s = in(t, pool, vec{-2, -4, 0})
	s.Steer(-1, 0)
	s.Tap("jump") // too deep
	s.TapOn(180, "jump")
	s.Run(60)
	s.Expect("start", "180 start jump")
	s.Near("y", s.Now().Position[1], 0.2, 1e-6)
}

func TestFlyMovesInThreeDimensionsWithNoGravity(t *testing.T) {
	s := simtest.Hero(t, "{movement: {fly: {speed: 8}}, actions: {jump: null}}")
	s.Hold("jump")
	s.Steer(1, 0)
	s.Run(60)
	s.Release("jump")
	s.Steer(0, 0)
	s.Run(60)
	s.Near("the distance from the goal", s.Now().Position.Sub(vec{1, 1, 0}.Mul(8/math.Sqrt2)).Len(), 0, 0.001)
	s.Hold("dive")
	s.Run(60)
	s.Near("y", s.Now().Position[1], 0, 0)
	s.Expect("mode")
}

func TestPlatformCarriesItsRiderAndPushesOthersAside(t *testing.T) {
	const text = `
floor: 0
platforms: [{min: [-1, 0, -1], max: [1, 1, 1], path: [[6, 0, 0], [6, 3, 4]], speed: 2, pause: 1s}]`
	s := in(t, text, vec{0.5, 1, 0})
	bystander := s.Add(sim.Actor{Position: vec{3, 0, 0}})
	for _, leg := range []struct {
		ticks  int
		offset vec
	}{{60, vec{}}, {90, vec{3, 0, 0}}, {150, vec{6, 0, 0}}, {150, vec{6, 3, 4}}, {60 + 150 + 60 + 180, vec{}}} {
		s.Run(leg.ticks)
		s.Near("the slip", s.Now().Position.Sub(leg.offset.Add(vec{0.5, 1, 0})).Len(), 0, 0.001)
	}
	s.Expect("mode")
	s.Near("the bystander's x", bystander.Now().Position[0], 7.4, 0.001)
}

func TestPlatformNeverPushesAnActorThroughTheLevel(t *testing.T) {
	d := simtest.Level(`
floor: 0
boxes: [{min: [2, 0, -9], max: [2.03, 9, 9]}]
platforms: [{min: [-3, 0, -9], max: [-1, 3, 9], path: [[3, 0, 0]], speed: 3},
    {min: [-9, 4, -9], max: [9, 5, 9], path: [[0, -4, 0]], speed: 1}]`)
	s := simtest.Scenery(t, d, 60, "{}", vec{})
	surveyor := simtest.NewSurveyor(d)
	for range 600 {
		from := s.Now().Position
		s.Run(1)
		simtest.Check(surveyor.Fault(from, level.Capsule{Feet: s.Now().Position, Radius: 0.4, Height: 1.8}, false))
	}
	if x := s.Now().Position[0]; x > 1.601 {
		t.Errorf("pushed to x = %v", x)
	}
}

func TestPushMovesAnActorBeforeControlErasesIt(t *testing.T) {
	s := plain(t)
	s.Run(5)
	simtest.Check(s.Push(s.ID, vec{12, 0, 0}))
	s.Run(5)
	s.Near("x", s.Now().Position[0], 12.0/60, 1e-6)

	simtest.Check(s.Launch(s.ID, vec{0, 10, 0}))
	s.Run(24)
	s.Near("y", s.Now().Position[1], 2, 1e-4)
	simtest.Check(s.Teleport(s.ID, vec{7, -1, 7}))
	if state := s.Now(); state.Position != (vec{7, 0, 7}) || state.Mode != "ground" || state.Velocity != (vec{}) {
		t.Errorf("after a teleport: %+v", state)
	}
}

func TestSolidActorsPushEachOtherApartButNotIntoWalls(t *testing.T) {
	d := simtest.Level("{floor: 0, boxes: [{min: [2, 0, -9], max: [2.03, 3, 9]}]}")
	s := simtest.Scenery(t, d, 60, "{body: {solid: true}}", vec{})
	other, ghost := s.Add(sim.Actor{Character: "hero", Position: vec{0.2, 0, 0}}), s.Add(sim.Actor{})
	s.Run(2)
	s.Near("x", s.Now().Position[0], -0.3, 1e-6)
	s.Near("the other's x", other.Now().Position[0], 0.5, 1e-6)
	s.Near("the ghost's x", ghost.Now().Position[0], 0, 0)
	s.Steer(1, 0)
	s.Run(120)
	s.Near("the other's x", other.Now().Position[0], 1.6, 0.001)

	for range 20 {
		s.Add(sim.Actor{Character: "hero", Position: vec{-20, 0, 0}})
	}
	s.Run(120)
	for i, a := range s.Positions()[3:] {
		for _, b := range s.Positions()[3 : 3+i] {
			if gap := a.Sub(b.Vec3).Len(); gap < 0.79 {
				t.Fatalf("two of a pile are %v m apart", gap)
			}
		}
	}
}

func TestExtensionsModeIsEnteredDrivenAndLeftOnce(t *testing.T) {
	exits := 0
	hover := sim.Mode{
		Name:  "hover",
		Enter: func(m *sim.Motion) bool { return !m.Grounded && m.Velocity[1] < 0 && m.Stick[0] > 0 },
		Drive: func(m *sim.Motion) bool { m.Velocity = vec{3, 0, 0}; return m.Stick[0] > 0 },
		Exit:  func(*sim.Motion) { exits++ },
	}
	s := simtest.NewStage(t, sim.Config{
		Extensions: []sim.Extension{{Name: "hover", Modes: []sim.Mode{hover}}},
		Characters: simtest.Characters("default: {actions: {jump: {when: [ground, hover]}}}"),
	}, sim.Actor{Position: vec{0, 50, 0}})
	s.Steer(1, 0)
	s.TapOn(61, "jump")
	s.Near("y", s.Now().Position[1], 50-25.0/2/3600, 1e-4)
	s.RunTo(100)
	s.Steer(0, 0)
	s.Run(1)
	s.Expect("mode", "1 mode air hover", "61 mode hover air", "83 mode air hover", "100 mode hover air")
	if exits != 2 {
		t.Errorf("%d exits, want 2", exits)
	}
}

func TestStunEndsTheModesThatTakeEffortAndALaunchThoseThatHoldOn(t *testing.T) {
	holding := func(button, changes string) *simtest.Stage {
		s := simtest.Scenery(t, simtest.Level("floor: 0"), 60, changes, vec{0, 50, 0})
		s.Hold(button)
		return s
	}
	for _, c := range []struct {
		mode, stunned, launched string
		stage                   func() *simtest.Stage
	}{
		{"glide", "air", "glide", func() *simtest.Stage { return holding("glide", "{}") }},
		{"climb", "air", "air", func() *simtest.Stage { return climber(t, level.Definition{Boxes: wall(3)}) }},
		{"swim", "swim", "swim", func() *simtest.Stage { return in(t, pool, vec{0, -3, 0}) }},
		{"fly", "air", "fly", func() *simtest.Stage { return holding("fly", "{movement: {fly: {speed: 8, button: fly}}}") }},
		{"fly", "fly", "fly", func() *simtest.Stage { return holding("glide", "{movement: {fly: {speed: 8}}}") }},
		{"hover", "air", "air", func() *simtest.Stage { return hoverer(t) }},
	} {
		stunned, launched := c.stage(), c.stage()
		for _, s := range []*simtest.Stage{stunned, launched} {
			s.Run(10)
			expectMode(s, c.mode)
		}
		simtest.Check(stunned.Stun(stunned.ID, 5))
		expectMode(stunned, c.stunned)
		simtest.Check(launched.Launch(launched.ID, vec{-1, 0, 0}))
		expectMode(launched, c.launched)
	}
}

// hoverer is high in the air, in a game with a mode that takes whoever it can.
func hoverer(t *testing.T) *simtest.Stage {
	always := func(*sim.Motion) bool { return true }
	e := sim.Extension{Modes: []sim.Mode{{Name: "hover", Enter: always, Drive: always}}}
	return simtest.NewStage(t, sim.Config{Extensions: []sim.Extension{e}}, sim.Actor{Position: vec{0, 50, 0}})
}

func TestExtensionsModeWaitsForAStunToEnd(t *testing.T) {
	s := hoverer(t)
	simtest.Check(s.Stun(s.ID, 5))
	s.Run(10)
	s.Expect("mode", "5 mode air hover")
}
