package systems_test

import (
	"flag"
	"math"
	"math/rand/v2"
	"runtime"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/riposte-sim/riposte/components"
	"github.com/riposte-sim/riposte/internal/simtest"
	"github.com/riposte-sim/riposte/level"
	"github.com/riposte-sim/riposte/rules"
	"github.com/riposte-sim/riposte/sim"
)

var soakTicks = flag.Int("soak", 20_000, "how many ticks the soak test runs")

// fairground has a little of everything.
func fairground(shortcuts sim.Shortcuts) *sim.Game {
	d := simtest.Level(`
boxes: [{min: [-14, -1, -14], max: [14, 0, 14]}, {min: [3, 0, -3], max: [4, 3, 3], climbable: true},
    {min: [-6, 1.9, 2], max: [-2, 2, 6]}]
ramps: [{min: [4, 0, -3], max: [9, 3, 3], rises: -x}]
water: [{min: [-14, 0, -14], max: [-8, 2, -8]}]
checkouts: [{min: [-3, 0, -9], max: [3, 2, -4]}]
platforms: [{min: [5, 0, 6], max: [8, 0.3, 9], path: [[0, 2, 0], [-9, 2, 0]], speed: 2}]
kill_height: -5`)
	cast := inventor{rand.New(rand.NewPCG(9, 9))}.cast(2) + roamers + "brawler: {respawn: 1s}\ncart: {respawn: 1s}\n"
	return simtest.Must(sim.Compile(sim.Config{
		Level: simtest.Must(level.Build(d)), Characters: simtest.Characters(cast), Shortcuts: shortcuts,
	}))
}

// caller makes the API calls that some bytes stand for, with arguments both sound and absurd.
type caller struct {
	*sim.World
	script   []byte
	seen     []sim.ID
	snapshot sim.Snapshot
	row      []byte
}

func (c *caller) next(n int) int {
	if len(c.script) == 0 {
		return 0
	}
	value := int(c.script[0])
	c.script = c.script[1:]
	return value % n
}

func (c *caller) number() float32 {
	if kind := c.next(64); kind < 8 {
		return []float32{0, 0, 0, 8192, -9999, 1e-40, float32(math.NaN()), math.MaxFloat32}[kind]
	}
	return float32(c.next(256)-128) / 10
}

func (c *caller) vector() vec { return vec{c.number(), c.number(), c.number()} }

// id returns any id that the world has had lately: of any kind, and perhaps stale.
func (c *caller) id() sim.ID {
	if c.next(4) > 0 && len(c.IDs()) > 0 {
		return c.IDs()[c.next(len(c.IDs()))]
	}
	if len(c.seen) == 0 {
		return 0
	}
	return c.seen[c.next(len(c.seen))]
}

func (c *caller) keep(id sim.ID, _ error) { c.seen = append(c.seen[max(len(c.seen)-60, 0):], id) }

func (c *caller) input() sim.Input {
	buttons := func() sim.Buttons { return 1<<c.next(20) | 1<<c.next(40) }
	return sim.Input{
		Move: c.vector().Vec2(), Held: buttons(), Pressed: buttons(), Aim: c.vector().Vec2().Mul(float32(c.next(2))),
		Target: c.id(),
	}
}

// call makes one API call. Most are refused or harmless, and the errors do not matter.
func (c *caller) call() {
	characters, actions := c.Game().CharacterNames(), c.Game().ActionNames()
	calls := []func(){
		func() { _ = c.Remove(c.id()) },
		func() { _ = c.Launch(c.id(), c.vector()) },
		func() { _ = c.Push(c.id(), c.vector()) },
		func() { _ = c.Teleport(c.id(), c.vector()) },
		func() { _ = c.Respawn(c.id(), c.vector()) },
		func() { _ = c.Damage(c.id(), 10*c.number()) },
		func() { _ = c.Heal(c.id(), c.number()) },
		func() { _ = c.Stun(c.id(), c.next(40)-2) },
		func() { _ = c.Kill(c.id()) },
		func() { _ = c.SetResource(c.id(), []string{"stamina", "meter"}[c.next(2)], float64(300*c.number())) },
		func() { _ = c.SetSkillLevel(c.id(), actions[c.next(len(actions))], c.next(7)) },
		func() { _ = c.SetProductState(c.id(), components.ProductPhase(c.next(7)), c.id()) },
		func() { _, _ = c.CanStart(c.id(), actions[c.next(len(actions))]) },
		func() { _, _ = c.Skill(c.id(), actions[c.next(len(actions))]) },
		func() { _, _ = c.LiveHits(c.id(), nil) },
		func() { _, _ = c.NearestEnemy(c.id(), c.number()) },
		func() { _, _ = c.NearestProduct(c.vector(), c.number()) },
		func() {
			c.Level().Sweep(level.Capsule{Feet: c.vector(), Radius: c.number(), Height: c.number()}, c.vector())
		},
		func() { c.Save(&c.snapshot) },
		func() { _ = c.Restore(&c.snapshot) },
	}
	switch choice := c.next(3 * len(calls)); {
	case choice < len(calls):
		calls[choice]()
	case choice < len(calls)+3 && len(c.IDs()) < 24:
		character := characters[c.next(len(characters))]
		c.keep(c.Spawn(sim.Actor{Character: character, Position: c.vector(), Team: sim.Team(c.next(3))}))
	case choice < len(calls)+5 && len(c.ProductIDs()) < 40:
		c.keep(c.SpawnProduct(sim.Product{
			Position: c.vector(), Price: 1, Restock: rules.Ticks(c.next(3)), Hidden: c.next(9) == 0,
		}))
	default:
		_ = c.SetInput(c.id(), c.input())
	}
}

// replicate makes the calls that bring state in from elsewhere, which may leave a world's counts unbalanced.
func (c *caller) replicate() {
	switch c.next(24) {
	case 0:
		c.row, _ = c.AppendRow(c.row[:0], c.id())
	case 1:
		_ = c.WriteRow(c.id(), c.row)
	case 2:
		_ = c.SpawnRow(c.id()+1, sim.Role(c.next(4)), c.row)
	case 3:
		_ = c.SetRole(c.id(), sim.Role(c.next(4)))
	case 4:
		if len(c.row) > 0 {
			c.row[(c.next(256)*256+c.next(256))%len(c.row)] = byte(c.next(256))
		}
	case 5:
		_ = c.Seek(sim.Tick(c.next(256)))
	}
}

func expectNumbers(t *testing.T, w *sim.World) {
	for id, place := range w.Places() {
		state, _ := w.State(id)
		outside := max(place[0], -place[0], place[1], place[2], -place[2]) > level.Edge
		if outside || math.IsNaN(float64(place.Len()+state.Velocity.Len()+state.Health+state.Facing.Len())) {
			t.Fatalf("before tick %d, %v is at %v: %+v", w.Tick(), id, place, state)
		}
	}
}

func FuzzCalls(f *testing.F) {
	for seed := range uint64(60) {
		script, random := make([]byte, 6000), rand.NewChaCha8([32]byte{byte(seed), byte(seed >> 8)})
		_, _ = random.Read(script)
		f.Add(script, seed%2 == 0)
	}
	quick := fairground(sim.Shortcuts{})
	plain := fairground(sim.Shortcuts{NoVectors: true, NoSleep: true, NoFreeBounds: true})
	f.Fuzz(func(t *testing.T, script []byte, replicates bool) {
		both := []*caller{
			{World: quick.NewWorld(1), script: script},
			{World: plain.NewWorld(1), script: slices.Clone(script)},
		}
		for len(both[0].script) > 0 {
			for _, c := range both {
				c.call()
				if replicates {
					c.replicate()
				}
				for range c.next(3) {
					c.Step()
				}
			}
			expectNumbers(t, both[0].World)
			if d, differs := sim.Diff(both[0].World, both[1].World); differs && !replicates {
				t.Fatalf("before tick %d, shortcuts have changed a result: %v", both[0].Tick(), d)
			}
		}
	})
}

// TestSoak plays a mixed match with joins, leaves and rollbacks. Run it long with -soak 10000000.
func TestSoak(t *testing.T) {
	game, random := fairground(sim.Shortcuts{}), rand.NewChaCha8([32]byte{})
	c, script := &caller{World: game.NewWorld(1)}, make([]byte, 64)
	var before sim.Snapshot
	var heaps []uint64
	for tick := 1; tick <= *soakTicks; tick++ {
		_, _ = random.Read(script)
		c.script, c.snapshot = script, sim.Snapshot{} // so that it does not itself go back
		c.call()
		simtest.Mash(c.World)
		if tick%16 == 0 {
			c.Save(&before)
		}
		c.Step()
		if tick%16 == 0 {
			hash := c.Hash()
			simtest.Check(c.Restore(&before))
			c.Step()
			if c.Hash() != hash {
				t.Fatalf("tick %d differs after a rollback", tick)
			}
			expectNumbers(t, c.World)
			expectBalance(t, c.World)
		}
		if tick%(*soakTicks/4) == 0 {
			var stats runtime.MemStats
			runtime.GC()
			runtime.ReadMemStats(&stats)
			heaps = append(heaps, stats.HeapAlloc)
		}
	}
	t.Log("heap at each quarter:", heaps)
	if heaps[3] > heaps[1]+1<<20 || c.Tally().Sold == 0 {
		t.Errorf("memory grew, or nothing was sold: %+v", c.Tally())
	}
}

func expectBalance(t *testing.T, w *sim.World) {
	tally, carried := w.Tally(), 0
	for entry := range w.Ledger() {
		if entry.Phase == components.ProductGrabbed || entry.Phase == components.ProductLoaded {
			carried++
		}
	}
	for _, id := range w.IDs() {
		state := simtest.Must(w.State(id))
		carried -= state.Carrying
		if state.Health < 0 || state.Dead != (state.Health == 0) || state.Facing == (mgl32.Vec2{}) {
			t.Fatalf("before tick %d: %+v", w.Tick(), state)
		}
	}
	if carried != 0 || int(tally.Stocked-tally.Sold-tally.Withdrawn) != len(w.ProductIDs()) {
		t.Fatalf("before tick %d, %d products are in no cart, with %+v", w.Tick(), carried, tally)
	}
}
