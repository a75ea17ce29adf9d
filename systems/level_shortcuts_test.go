package systems_test

import (
	"fmt"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/riposte-sim/riposte/components"
	"github.com/riposte-sim/riposte/exact"
	"github.com/riposte-sim/riposte/internal/simtest"
	"github.com/riposte-sim/riposte/level"
	"github.com/riposte-sim/riposte/sim"
)

// oddBodies are near the limits of what a body can be, and climb for ever.
const oddBodies = `
climber: {movement: {climb: {drain: null}}}
needle: {body: {radius: 0.05, height: 2, step: 0.5, max_slope: 85}, movement: {climb: {drain: null}}}
strider: {body: {radius: 0.2, height: 0.4, step: 0.35, max_slope: 10}, movement: {climb: {drain: null}}}
barrel: {body: {radius: 1, height: 2.1, step: 1}, movement: {climb: {drain: null, speed: 7}}}
`

// playground is a random level with decks over it, walls to climb, and more pools than are tried one by one.
func playground(seed uint64, centre mgl32.Vec3) level.Definition {
	d, random := simtest.RandomLevel(seed, centre), exact.NewStream(seed, "playground").At(0, 0)
	volume := func(height float32, size mgl32.Vec3) level.Volume {
		at := exact.Scale(mgl32.Vec3{random.Float() - 0.6, 0, random.Float() - 0.6}, simtest.RandomLevelSide-4)
		at[1] = height
		return level.Volume{Min: centre.Add(at), Max: centre.Add(at).Add(size)}
	}
	for i := range d.Boxes {
		d.Boxes[i].Climbable = true
	}
	for i := range 3 {
		d.Platforms = append(d.Platforms, level.Platform{
			Volume: volume(float32(2+3*i), mgl32.Vec3{7, 0.3, 7}), Turn: []float32{0, 40, -300}[random.Below(3)],
			Path:  []mgl32.Vec3{{random.Float(), float32(random.Below(3) - 1), 2}},
			Speed: []float32{0.5, 3, 30}[random.Below(3)],
		})
	}
	for range seed % 2 * 400 { // storeys of ledges and zones, which put the grids in layers
		ledge := volume(exact.Mul(random.Float(), 30), mgl32.Vec3{2, 0.1, 2})
		zone := level.Zone{Piece: level.Piece{Name: fmt.Sprint("z", len(d.Zones))}, Volume: ledge}
		zone.Max[1]++
		d.Boxes, d.Zones = append(d.Boxes, level.Box{Volume: ledge}), append(d.Zones, zone)
	}
	for range random.Below(16) {
		d.Water = append(d.Water, volume(float32(random.Below(2)*2), mgl32.Vec3{4, 2, 4}))
	}
	return d
}

func TestNoShortcutChangesAMoveInRandomLevels(t *testing.T) {
	const actors, ticks = 40, 300
	var climbing, swimming, riding int
	for seed := range uint64(*randomLevels) {
		centre := []mgl32.Vec3{{}, {100, 3, -70}, {8000, -7000, -8000}}[seed%3]
		built := simtest.Must(level.Build(playground(seed, centre)))
		play := func(shortcuts sim.Shortcuts) (hashes []uint64) {
			w := simtest.Must(sim.Compile(sim.Config{
				TickRate: []int{60, 20, 60, 240}[seed%4], Level: built, Shortcuts: shortcuts,
				Characters: simtest.Characters(oddBodies),
			})).NewWorld(seed)
			random := exact.NewStream(seed, "places").At(0, 0)
			for len(w.IDs()) < actors {
				at := mgl32.Vec3{random.Float() - 0.5, random.Float() / 2, random.Float() - 0.5}
				at = exact.Scale(at, simtest.RandomLevelSide)
				character := []string{"climber", "needle", "climber", "strider", "barrel"}[len(w.IDs())%5]
				_, _ = w.Spawn(sim.Actor{Character: character, Position: centre.Add(at)}) // refused where there is no room
			}
			for range ticks {
				simtest.Mash(w)
				w.Step()
				hashes = append(hashes, w.Hash())
				for _, mode := range w.Modes() {
					switch {
					case mode.Mode == components.Climb:
						climbing++
					case mode.Mode == components.Swim:
						swimming++
					case mode.Is(components.Riding):
						riding++
					}
				}
			}
			return hashes
		}
		want := play(sim.Shortcuts{NoFreeBounds: true, NoSleep: true})
		for _, shortcuts := range []sim.Shortcuts{{}, {NoVectors: true}} {
			for tick, hash := range play(shortcuts) {
				if hash != want[tick] {
					t.Fatalf("level %d with %+v parts from the plain run on tick %d", seed, shortcuts, tick)
				}
			}
		}
	}
	if least := *randomLevels * ticks; min(climbing, swimming, riding) < least {
		t.Errorf("too little was tried: %d ticks of climbing, %d of swimming and %d of riding", climbing, swimming, riding)
	}
}
