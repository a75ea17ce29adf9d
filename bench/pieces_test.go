package bench

import (
	"fmt"
	"math/rand/v2"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/riposte-sim/riposte/bench/workload"
	"github.com/riposte-sim/riposte/internal/simtest"
	"github.com/riposte-sim/riposte/level"
	"github.com/riposte-sim/riposte/sim"
)

// A town is a crowd that is spread over a square, among boxes and zones.
type town struct {
	crowd
	// switched is the pieces and zones, which are switched in turn, one a tick.
	switched []string
}

const townSide = 300 // m

// A plan is what a town has. Zones that heal do so to whoever enters, and the others only give events.
type plan struct {
	boxes, zones              int
	named, switching, healing bool
}

// newTown scatters boxes of 1 m to 3 m, and zones of 2 m to 6 m.
func newTown(actors int, p plan) town {
	random, d := rand.New(rand.NewPCG(1, 16)), level.Definition{Floor: new(float32)}
	place := func() mgl32.Vec3 { return mgl32.Vec3{townSide * random.Float32(), 0, townSide * random.Float32()} }
	volume := func(least float32) level.Volume {
		low, side := place(), least*(1+2*random.Float32())
		return level.Volume{Min: low, Max: low.Add(mgl32.Vec3{side, 2, side})}
	}
	spawns := make([]sim.Actor, actors)
	for i := range spawns {
		spawns[i].Position = place().Add(mgl32.Vec3{0, 2, 0})
	}
	for i := range p.boxes {
		d.Boxes = append(d.Boxes, level.Box{Volume: volume(1)})
		if p.named {
			d.Boxes[i].Name = fmt.Sprint("box", i)
		}
	}
	var zone level.Piece
	if p.healing {
		zone = simtest.Level("zones: [{reactions: [{event: enter, other: {heal: 1}}]}]").Zones[0].Piece
	}
	for range p.zones {
		d.Zones = append(d.Zones, level.Zone{Piece: zone, Volume: volume(2)})
	}
	game := simtest.Must(sim.Compile(sim.Config{Level: simtest.Must(level.Build(d))}))
	t := town{crowd: crowd{Crowd: simtest.Must(workload.NewCrowd(game, 0)), load: workload.New(workload.Calm, actors)}}
	simtest.Must(t.World.SpawnAll(spawns))
	if p.switching {
		t.switched = game.Level().Pieces()
		random.Shuffle(len(t.switched), func(i, j int) { t.switched[i], t.switched[j] = t.switched[j], t.switched[i] })
	}
	for range 4 * warmTicks {
		t.step()
	}
	return t
}

// step switches one off, and on the next tick on again, so that the level stays as full as a fixed one.
func (t town) step() {
	if tick := int(t.World.Tick()); len(t.switched) > 0 {
		simtest.Check(t.World.SetEnabled(t.switched[tick/2%len(t.switched)], tick%2 == 1))
	}
	t.crowd.step()
}

func BenchmarkChangingLevel(b *testing.B) {
	for _, c := range []struct {
		name string
		plan
	}{
		{"floor", plan{}},
		{"floor+zones", plan{zones: 1000}},
		{"fixed", plan{boxes: 1000}},
		{"named", plan{boxes: 1000, named: true}},
		{"named+zones", plan{boxes: 1000, zones: 1000, named: true}},
		{"switching", plan{boxes: 1000, zones: 1000, named: true, switching: true}},
		{"healing", plan{boxes: 1000, zones: 1000, named: true, switching: true, healing: true}},
	} {
		b.Run(c.name, func(b *testing.B) { measureTicks(b, 10_000, newTown(10_000, c.plan).step) })
	}
}

func TestALevelThatChangesAllocatesNothingOnceWarm(t *testing.T) {
	busy := newTown(2000, plan{boxes: 300, zones: 300, named: true, switching: true, healing: true})
	if allocations := testing.AllocsPerRun(200, busy.step); allocations > 0 {
		t.Errorf("%v allocations a tick", allocations)
	}
}

func TestAThousandWorldsShareOneLevelsGeometry(t *testing.T) {
	const worlds, pieces = 1000, 2000
	game, before := newTown(2, plan{boxes: pieces / 2, zones: pieces / 2, named: true}).World.Game(), heapBytes()
	all := make([]*sim.World, worlds)
	for i := range all {
		all[i] = game.NewWorld(1)
		simtest.Check(all[i].SetEnabled("box0", i%2 == 0))
	}
	// A piece's state is 17 bytes, and its geometry 96 before any index.
	if each := (heapBytes() - before) / worlds; each > 20_000+20*pieces {
		t.Errorf("a world takes %d bytes", each)
	}
	if simtest.Must(all[0].Piece("box0")) == simtest.Must(all[worlds-1].Piece("box0")) {
		t.Error("two worlds share a switch")
	}
}
