package sim_test

import (
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/riposte-sim/riposte/exact"
	"github.com/riposte-sim/riposte/internal/simtest"
	"github.com/riposte-sim/riposte/sim"
)

// acrobat uses what the default character leaves out.
const acrobat = `
acrobat:
  resources: {stamina: {max: 9, regen: 7.3}, focus: {max: 3, start: 0, regen: 2, regen_when: [glide, dash]}}
  input: {buffer: 0.4s, slots: 2}
  movement: {ground_acceleration: 33, gravity: -13.7, glide: {button: jump, drain: {stamina: 21}}}
  actions:
    dash: {when: [ground, air], cooldown: 0.3s, cost: {stamina: 4},
        cancel: [{into: jump, from: 30%, to: 70%}, {into: dash}]}
    dive: {button: attack, when: glide, priority: 2, launch: {up: -6, forward: 8}, cost: {focus: 0.5}}
    lunge: {button: attack, when: ground, buffered: false, duration: 7t, launch: {forward: 11},
        cooldown: 1s, cooldown_from: start}
    air2: {on_land: continue}
`

// meddler changes sleeping actors in the middle of a tick, at every point of it.
func meddler() sim.Extension {
	e := sim.Extension{Name: "meddler"}
	for i, after := range simtest.Must(sim.Compile(sim.Config{})).SystemNames() {
		run := func(w *sim.World) {
			for _, id := range w.IDs() {
				if (int(id.Slot())*7+int(w.Tick())+i*31)%211 == 0 {
					meddle(w, id, exact.NewStream(w.Seed(), after).At(uint64(id), int64(w.Tick())))
				}
			}
		}
		e.Systems = append(e.Systems, sim.System{Name: "after " + after, After: after, Parallel: i%2 == 0, Run: run})
	}
	return e
}

func meddle(w *sim.World, id sim.ID, random exact.Random) {
	switch random.Below(20) {
	case 0:
		simtest.Check(w.Damage(id, 45))
	case 1, 2, 3, 4:
		simtest.Check(w.SetInput(id, sim.Input{Move: random.Direction(), Held: sim.Buttons(random.Uint64())}))
	default:
		simtest.Check(w.SetResource(id, "stamina", float64(random.Below(3)*3)))
	}
}

// churn keeps about that many actors in a world while they come and go.
func churn(w *sim.World, count int) {
	random := exact.NewStream(w.Seed(), "churn").At(0, int64(w.Tick()))
	for len(w.IDs()) < count {
		simtest.Must(w.Spawn(sim.Actor{
			Character: []string{"default", "acrobat"}[random.Below(2)],
			Position:  mgl32.Vec3{exact.Mul(random.Float(), 90), float32(random.Below(3) * 4), exact.Mul(random.Float(), 90)},
		}))
	}
	pick := func() sim.ID { return w.IDs()[random.Below(len(w.IDs()))] }
	if w.Tick() > 100 && random.Below(4) == 0 {
		simtest.Check(w.Remove(pick()))
	}
	meddle(w, pick(), random)
}

func TestLongRandomRunHasOneHash(t *testing.T) {
	simtest.Scene{
		Config: sim.Config{Characters: simtest.Characters(acrobat), Extensions: []sim.Extension{meddler()}},
		Ticks:  600,
		Direct: func(w *sim.World) { churn(w, 3*sim.BatchSize+77); simtest.Mash(w) },
	}.CheckDeterminism(t, 0xe3bb9287bc40520d)
}

func TestEveryPressHasOneFateAndEveryStartOneEnd(t *testing.T) {
	for seed, rate := range []int{10, 30, 60, 144, 240} {
		game := simtest.Must(sim.Compile(sim.Config{TickRate: rate, Characters: simtest.Characters(acrobat)}))
		w, ledger := game.NewWorld(uint64(seed)), simtest.NewLedger(t)
		for range 1000 {
			churn(w, 30)
			simtest.Mash(w)
			ledger.Step(w)
		}
	}
}

func TestRestoreUndoesSpawnsAndRemovals(t *testing.T) {
	game := simtest.Must(sim.Compile(sim.Config{Characters: simtest.Characters(acrobat)}))
	steady, disturbed := game.NewWorld(3), game.NewWorld(3)
	for tick := range 200 {
		for _, w := range []*sim.World{steady, disturbed} {
			churn(w, 10)
			simtest.Mash(w)
		}
		var snapshot sim.Snapshot
		disturbed.Save(&snapshot)
		simtest.Must(disturbed.SpawnAll(make([]sim.Actor, 5)))
		simtest.Check(disturbed.Remove(disturbed.IDs()[0]))
		simtest.Check(disturbed.Remove(disturbed.IDs()[3]))
		disturbed.Step()
		simtest.Check(disturbed.Restore(&snapshot))
		if a, b := len(steady.Step()), len(disturbed.Step()); a != b || steady.Hash() != disturbed.Hash() {
			t.Fatalf("the worlds part on tick %d", tick)
		}
	}
}
