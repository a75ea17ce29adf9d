package systems_test

import (
	"fmt"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/riposte-sim/riposte/exact"
	"github.com/riposte-sim/riposte/internal/simtest"
	"github.com/riposte-sim/riposte/level"
	"github.com/riposte-sim/riposte/sim"
)

// changingLevel is a random level whose boxes and ramps all switch, but for its walls. It also has platforms that turn.
func changingLevel(seed uint64, centre mgl32.Vec3) level.Definition {
	d, random := simtest.RandomLevel(seed, centre), exact.NewStream(seed, "turning").At(0, 0)
	between := func(low, high float32) float32 { return low + exact.Mul(random.Float(), high-low) }
	for i := range len(d.Boxes) - 4 {
		d.Boxes[i].Name = fmt.Sprint("piece", i)
	}
	for i := range d.Ramps {
		d.Ramps[i].Name = fmt.Sprint("piece", i) // with the box of that name
	}
	for i := range 1 + random.Below(2) {
		low := centre.Add(mgl32.Vec3{between(-5, 2), between(0.5, 2.5), between(-5, 2)})
		d.Platforms = append(d.Platforms, level.Platform{
			Piece:  level.Piece{Name: fmt.Sprint("table", i)},
			Volume: level.Volume{Min: low, Max: low.Add(mgl32.Vec3{between(0.3, 4), 0.3, between(2, 4)})},
			Turn:   between(-200, 200), Path: []mgl32.Vec3{{between(-1, 1), between(0, 1), 0}}, Speed: 1,
		})
	}
	return d
}

// meddle switches a piece now and then, and starts or stops a platform.
func meddle(w *sim.World, oneIn int) {
	random, names := exact.NewStream(w.Seed(), "switches").At(0, int64(w.Tick())), w.Level().Pieces()
	name := names[random.Below(len(names))]
	switch random.Below(oneIn) {
	case 0:
		simtest.Check(w.SetEnabled(name, !simtest.Must(w.Piece(name)).Enabled))
	case 1:
		_ = []func(string) error{w.StartPlatform, w.StopPlatform}[random.Below(2)](name) // refused for any other piece
	}
}

// standing returns a level's fixed parts that are there, and its platforms as boxes, less their give.
func standing(w *sim.World, d level.Definition) (fixed, moving level.Definition) {
	const give = 0.025 // m: a little more than a platform may press into a body
	absent := func(p level.Piece) bool { return p.Name != "" && !simtest.Must(w.Piece(p.Name)).Enabled }
	d.Boxes = slices.DeleteFunc(slices.Clone(d.Boxes), func(b level.Box) bool { return absent(b.Piece) })
	d.Ramps = slices.DeleteFunc(slices.Clone(d.Ramps), func(r level.Ramp) bool { return absent(r.Piece) })
	for i, p := range d.Platforms {
		offset, less := w.Level().PlatformOffset(i+1), mgl32.Vec3{give, give, give}
		if !absent(p.Piece) {
			moving.Boxes = append(moving.Boxes, level.Box{
				Volume:   level.Volume{Min: p.Min.Add(offset).Add(less), Max: p.Max.Add(offset).Sub(less)},
				Rotation: mgl32.Vec3{0, w.Level().PlatformTurn(i + 1), 0},
			})
		}
	}
	return d, moving
}

func TestNobodyEndsInsideOrOnNothingInRandomLevelsThatChange(t *testing.T) {
	for seed := range uint64(*randomLevels) {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			centre := []mgl32.Vec3{{}, {}, {1000, -500, -1000}}[seed%3]
			d := changingLevel(seed, centre)
			config := sim.Config{
				TickRate: []int{60, 10, 20, 240}[seed%4], Level: simtest.Must(level.Build(d)),
				Characters: simtest.Characters(roamers),
			}
			w := simtest.Must(sim.Compile(config)).NewWorld(seed)
			populate(w, centre, 12)
			for range 200 {
				simtest.Mash(w)
				surveyChange(t, w, d, func() { meddle(w, 4) })
				surveyChange(t, w, d, func() { w.Step() })
			}
		})
	}
}

// surveyChange checks where a change leaves the living. One that it has not moved may be held by the level no more.
func surveyChange(t *testing.T, w *sim.World, d level.Definition, change func()) {
	t.Helper()
	before := slices.Clone(w.Positions())
	change()
	fixed, moving := standing(w, d)
	ground, platforms := simtest.NewSurveyor(fixed), simtest.NewSurveyor(moving)
	for i, id := range w.IDs() {
		now := simtest.Must(w.State(id))
		if now.Dead {
			continue
		}
		body := simtest.Must(w.Game().Character(now.Character)).Body
		capsule := level.Capsule{Feet: now.Position, Radius: body.Radius, Height: body.Height}
		from, gap := before[i].Vec3, platforms.Gap(capsule)
		if ground.Gap(level.Capsule{Feet: from, Radius: body.Radius, Height: body.Height}) < -0.001 {
			from = now.Position // it has been moved out of a piece that appeared
		}
		if err := ground.Fault(from, capsule, now.Grounded && gap >= 0.05); err != nil || gap < 0 {
			t.Fatalf("before tick %d, actor %d (%+v) is %v m from a platform: %v", w.Tick(), i, now, gap, err)
		}
	}
}

func TestRunInALevelThatChangesHasOneHash(t *testing.T) {
	d := changingLevel(3, mgl32.Vec3{})
	d.Boxes = d.Boxes[:len(d.Boxes)-4] // no walls, so that most get out onto the floor
	more := simtest.Level(`
boxes:
  - {name: deck, min: [-30, 0, -30], max: [-9, 0.3, 30]}
  - {name: gate, min: [12, 0, -30], max: [13, 3, 30], enabled: false}
  - {name: crate, min: [15, 0, 0], max: [25, 1, 9], health: 200, reactions: [{event: broken, disable: crate, for: 10f}]}
zones:
  - {name: plate, min: [9, 0, 9], max: [10, 1, 10],
     reactions: [{event: occupied, enable: gate}, {event: vacated, disable: gate}]}
  - {name: lava, min: [-20, 0, 0], max: [0, 1, 20],
     reactions: [{event: inside, every: 7f, other: {damage: 'random(5, 20)'}}]}
  - {name: pad, min: [0, 0, -20], max: [9, 1, -9], reactions: [{event: enter, other: {launch: {up: 9, away: 3}}}]}
  - {name: kit, min: [-9, 0, 9], max: [9, 2, 12], reactions: [{event: enter, other: {heal: 9}, disable: kit, for: 5f}]}
  - {min: [20, 0, 20], max: [30, 1, 30],
     reactions: [{event: enter, cooldown: 3f, other: {teleport: [-10, 1, 10]}, start: table0}]}
`)
	d.Boxes, d.Zones = append(d.Boxes, more.Boxes...), more.Zones
	simtest.Scene{
		Config: sim.Config{Level: simtest.Must(level.Build(d)), Characters: simtest.Characters(roamers)},
		Ticks:  120,
		Direct: func(w *sim.World) {
			random := exact.NewStream(w.Seed(), "meddling").At(0, int64(w.Tick()))
			characters := []string{"default", "brawler", "giant", "ball", "mage", "bullet", "ball", "bird"}
			for len(w.IDs()) < 2*sim.BatchSize+9 {
				at := exact.Scale(mgl32.Vec3{random.Float() - 0.5, random.Float() / 20, random.Float() - 0.5}, 90)
				_, _ = w.Spawn(sim.Actor{Character: characters[random.Below(len(characters))], Position: at})
			}
			simtest.Mash(w)
			meddle(w, 2)
			simtest.Check(w.Remove(w.IDs()[random.Below(len(w.IDs()))]))
		},
	}.CheckDeterminism(t, 0x87f5d39b6f2c7fbb)
}
