package simtest

import (
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/riposte-sim/riposte/exact"
	"github.com/riposte-sim/riposte/internal/document"
	"github.com/riposte-sim/riposte/level"
	"github.com/riposte-sim/riposte/sim"
)

// Level reads a level's definition from YAML.
func Level(text string) (d level.Definition) {
	root, problems := document.Parse("level.yaml", []byte(text))
	Check(append(problems, document.Decode(root, &d)...).Err())
	return d
}

// Scenery is a stage in a level, for the default character with changes. A tick rate of 0 is 60.
func Scenery(t testing.TB, d level.Definition, tickRate int, changes string, feet mgl32.Vec3) *Stage {
	config := sim.Config{TickRate: tickRate, Level: Must(level.Build(d)), Characters: Characters("hero: " + changes)}
	return NewStage(t, config, sim.Actor{Character: "hero", Position: feet})
}

// RandomLevelSide is the width of a [RandomLevel] in metres.
const RandomLevelSide = 14

// RandomLevel is a walled yard about a centre, with rough ground, and boxes, ramps and loose triangles thrown in.
func RandomLevel(seed uint64, centre mgl32.Vec3) level.Definition {
	const half = RandomLevelSide / 2
	random := exact.NewStream(seed, "jumble").At(0, 0) // golden hashes depend on the stream's name
	between := func(low, high float32) float32 { return low + exact.Mul(random.Float(), high-low) }
	within := func(side, low, high float32) mgl32.Vec3 {
		return mgl32.Vec3{between(-side, side), between(low, high), between(-side, side)}
	}
	block := func() level.Box {
		at, size := centre.Add(within(half, -0.5, 1.5)), mgl32.Vec3{between(0.03, 4), between(0.03, 2.5), between(0.03, 4)}
		box := level.Box{Volume: level.Volume{Min: at, Max: at.Add(size)}, Climbable: random.Below(2) == 0}
		box.Rotation = []mgl32.Vec3{{}, {0, between(0, 360), 0}, within(180, 0, 360)}[random.Below(3)]
		return box
	}
	d := level.Definition{Floor: new(centre[1])}
	for range 2 + random.Below(14) {
		d.Boxes = append(d.Boxes, block())
	}
	for range random.Below(6) {
		d.Ramps = append(d.Ramps, level.Ramp{Box: block(), Rises: []string{"+x", "-x", "+z", "-z"}[random.Below(4)]})
	}
	for side := range 4 {
		wall := level.Volume{
			Min: centre.Add(mgl32.Vec3{-half - 1, -1, -half - 1}),
			Max: centre.Add(mgl32.Vec3{half + 1, 60, half + 1}),
		}
		if axis := side &^ 1; side&1 == 0 {
			wall.Min[axis] = wall.Max[axis] - 1
		} else {
			wall.Max[axis] = wall.Min[axis] + 1
		}
		d.Boxes = append(d.Boxes, level.Box{Volume: wall})
	}

	const cells = 8
	shape, roughness := &level.Shape{}, between(0, 2.5)
	for i := range uint32((cells + 1) * (cells + 1)) {
		x, z := i%(cells+1), i/(cells+1)
		along := func(cell uint32) float32 { return float32(cell)*RandomLevelSide/cells - half }
		shape.Vertices = append(shape.Vertices, mgl32.Vec3{along(x), between(-0.5, roughness), along(z)})
		if x > 0 && z > 0 {
			back := i - cells - 1
			shape.Triangles = append(shape.Triangles, [3]uint32{i, i - 1, back}, [3]uint32{i - 1, back, back - 1})
		}
	}
	for range random.Below(10) {
		at, first := within(half, 0, 3), uint32(len(shape.Vertices))
		shape.Vertices = append(shape.Vertices, at, at.Add(within(2, -2, 2)), at.Add(within(2, -2, 2)))
		shape.Triangles = append(shape.Triangles, [3]uint32{first, first + 1, first + 2})
	}
	d.Meshes = []level.Mesh{{Shape: shape, Position: centre, Climbable: random.Below(2) == 0}}
	return d
}

// Survey steps a world after a call that gives its input, and fails a test at the first move that
// ends inside or through the level.
func Survey(t testing.TB, w *sim.World, s *Surveyor, ticks int, direct func(*sim.World)) {
	t.Helper()
	bodies := make([]level.Capsule, len(w.IDs()))
	for i, id := range w.IDs() {
		body := Must(w.Game().Character(Must(w.State(id)).Character)).Body
		bodies[i] = level.Capsule{Feet: w.Positions()[i].Vec3, Radius: body.Radius, Height: body.Height}
	}
	for range ticks {
		direct(w)
		w.Step()
		for i := range bodies {
			from, mode := bodies[i].Feet, w.Modes()[i]
			bodies[i].Feet = w.Positions()[i].Vec3
			if bodies[i].Feet == from {
				continue
			}
			if err := s.Fault(from, bodies[i], mode.Grounded); err != nil {
				t.Fatalf("on tick %d, actor %d (%+v) %v", w.Tick()-1, i, Must(w.State(w.IDs()[i])), err)
			}
		}
	}
}

// Stuck reports whether an actor that is left alone neither stands nor goes anywhere, or whether no
// stick with or without a jump gets it 5 cm from where it stands. It leaves the world as it was.
func Stuck(w *sim.World, id sim.ID) bool {
	var now sim.Snapshot
	w.Save(&now)
	defer func() { Check(w.Restore(&now)) }()
	from := Must(w.State(id))
	for try := range 16 {
		Check(w.Restore(&now))
		Check(w.SetInput(id, sim.Input{Move: exact.Heading(uint64(try) * 128)}))
		for tick := range w.Game().TickRate() {
			if try >= 8 && tick == w.Game().TickRate()/2 {
				Check(w.SetInput(id, sim.Input{Pressed: Must(w.Game().Button("jump"))}))
			}
			w.Step()
			if from.Dead || Must(w.State(id)).Position.Sub(from.Position).Len() > 0.05 {
				return false
			}
		}
	}
	return true
}
