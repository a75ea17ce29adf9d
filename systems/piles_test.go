package systems_test

import (
	"cmp"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/riposte-sim/riposte/components"
	"github.com/riposte-sim/riposte/exact"
	"github.com/riposte-sim/riposte/internal/bit"
	"github.com/riposte-sim/riposte/internal/simtest"
	"github.com/riposte-sim/riposte/sim"
)

func TestNearestEnemyGoesByDistanceThenPlaceThenHealth(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 1))
	w := simtest.Must(sim.Compile(sim.Config{})).NewWorld(1)
	cast := make([]sim.Actor, 600)
	for i := range cast {
		place := vec{float32(r.IntN(3)), 0, float32(r.IntN(2) * r.IntN(2) * 900)}
		cast[i] = sim.Actor{Character: "brawler", Position: place, Team: sim.Team(r.IntN(3))}
		cast[i].Health = float32(90 + r.IntN(10))
	}
	ids := simtest.Must(w.SpawnAll(cast))
	for round := range 40 {
		var found sim.Sighting
		for _, id := range ids[:100] {
			reach := []float32{0, 1, 2000}[r.IntN(3)]
			found = simtest.Must(w.NearestEnemy(id, reach))
			if want := nearestOfAll(w, id, reach); found != want {
				t.Fatalf("round %d, within %v of %v: got %+v, want %+v", round, reach, id, found, want)
			}
		}
		// What the searches have sorted must not outlive a change.
		switch round % 3 {
		case 0:
			simtest.Check(w.Damage(cmp.Or(found.ID, ids[0]), 1000))
		case 1:
			simtest.Check(w.Damage(ids[r.IntN(len(ids))], float32(20+round)))
		default:
			w.Step()
		}
	}
}

func nearestOfAll(w *sim.World, id sim.ID, reach float32) (nearest sim.Sighting) {
	self := simtest.Must(w.Look(id))
	far := func(s sim.Sighting) float32 { return exact.Len(s.Position.Sub(self.Position)) }
	for _, other := range w.IDs() {
		s := simtest.Must(w.Look(other))
		if other == id || s.Team == self.Team && s.Team != 0 || s.Mode.Is(components.Dead) || far(s) > reach {
			continue
		}
		order := cmp.Or(cmp.Compare(far(s), far(nearest)), slices.Compare(s.Position[:], nearest.Position[:]),
			cmp.Compare(s.Health, nearest.Health), cmp.Compare(s.ID, nearest.ID))
		if nearest.ID == 0 || order < 0 {
			nearest = s
		}
	}
	return nearest
}

// Carts on a lattice tie in every distance, and the tighter one has far more than 16 touching each.
func TestCrowdOfCartsDoesNotDependOnTheOrderOfTheList(t *testing.T) {
	const side = 12
	game := simtest.Must(sim.Compile(sim.Config{}))
	grab := simtest.Must(game.Button("grab"))
	type outcome struct {
		position, velocity vec
		carrying           int
		enemy              vec
	}
	play := func(spacing float32, order []int) (outcomes [side * side]outcome) {
		w, ids := game.NewWorld(1), make([]sim.ID, len(order))
		for _, i := range order {
			place := exact.Scale(vec{float32(i%side) - 5.5, 0, float32(i/side) - 5.5}, spacing)
			ids[i] = simtest.Must(w.Spawn(sim.Actor{Character: "cart", Position: place}))
			inward := mgl32.Vec2{-place[0], -place[2]}
			simtest.Check(w.SetInput(ids[i], sim.Input{Move: inward, Aim: inward, Pressed: grab}))
		}
		for range 30 {
			simtest.Must(w.SpawnProduct(sim.Product{Position: vec{0, floorHeight, 0}}))
		}
		for range 60 {
			w.Step()
		}
		for i, id := range ids {
			s := simtest.Must(w.State(id))
			outcomes[i] = outcome{s.Position, s.Velocity, s.Carrying, simtest.Must(w.NearestEnemy(id, 50)).Position}
		}
		return outcomes
	}
	r := rand.New(rand.NewPCG(2, 2))
	for _, spacing := range []float32{0.125, 0.75, 1} {
		first, second := play(spacing, r.Perm(side*side)), play(spacing, r.Perm(side*side))
		for i := range first {
			if first[i] != second[i] {
				t.Fatalf("%v m apart, cart %d: %+v in one order, and %+v in another", spacing, i, first[i], second[i])
			}
		}
		if !slices.ContainsFunc(first[:], func(o outcome) bool { return o.carrying > 0 }) {
			t.Errorf("%v m apart, no cart took anything", spacing)
		}
	}
}

func TestEveryHandInAScrumTakesOneOfTheNearestProducts(t *testing.T) {
	const hands, products = 200, 1000
	game := simtest.Must(sim.Compile(sim.Config{Characters: simtest.Characters("cart: {body: {solid: false}}")}))
	for _, step := range []float32{0, 0.002} {
		w := game.NewWorld(1)
		for range hands {
			cart := simtest.Must(w.Spawn(sim.Actor{Character: "cart"}))
			simtest.Check(w.SetInput(cart, sim.Input{Pressed: simtest.Must(game.Button("grab"))}))
		}
		var ids []sim.ID
		for i := range products {
			product := sim.Product{Position: vec{0, floorHeight, 1 + step*float32(i)}, Price: float32(products/2 - i)}
			ids = append(ids, simtest.Must(w.SpawnProduct(product)))
		}
		w.Step()
		owners := map[sim.ID]bool{}
		for i, id := range ids {
			owner := simtest.Must(w.Product(id)).Owner
			if (owner != 0) != (i < hands) || owner != 0 && owners[owner] {
				t.Fatalf("%v m apart, product %d went to %v", step, i, owner)
			}
			owners[owner] = true
		}
	}
}

func TestHandPassesOverPilesThatItCannotReach(t *testing.T) {
	s := shop(t, "{floor: 0, boxes: [{min: [0.2, 0, 0.9], max: [2, 3, 1]}]}")
	for range 2000 {
		stock(s, vec{0, floorHeight, -1})   // behind
		stock(s, vec{-0.7, floorHeight, 1}) // beside
	}
	for range 100 {
		stock(s, vec{0.45, floorHeight, 1.3}) // past the wall
	}
	prize := stock(s, vec{0, floorHeight, 3})
	s.Tap("grab")
	s.Run(1)
	if owner := simtest.Must(s.Product(prize)).Owner; owner != s.ID {
		t.Errorf("the only product in reach went to %v", owner)
	}
}

// This pile is within the looks that a tick has for hitboxes, but not if those that are not out yet were counted.
func TestSleepDoesNotChangeWhoIsHitInAHugePile(t *testing.T) {
	const actors, targets, ticks = 2400, 20, 30
	play := func(shortcuts sim.Shortcuts) (hash uint64, hits int) {
		game := simtest.Must(sim.Compile(sim.Config{
			Shortcuts: shortcuts, Characters: simtest.Characters("tough: {extends: brawler, health: 1e9}"),
		}))
		w, attack, r := game.NewWorld(1), simtest.Must(game.Button("attack")), rand.New(rand.NewPCG(3, 3))
		cast := make([]sim.Actor, actors)
		for i := range cast {
			cast[i] = sim.Actor{Character: "tough", Position: vec{r.Float32(), 0, r.Float32()}, Team: 1}
			if i < targets {
				cast[i].Team = 2
			}
		}
		ids := simtest.Must(w.SpawnAll(cast))
		for tick := range ticks {
			for i := targets + tick; i < actors; i += ticks {
				simtest.Check(w.SetInput(ids[i], sim.Input{Pressed: attack}))
			}
			for _, event := range w.Step() {
				hits += bit.Of(event.Kind == components.Hit)
			}
		}
		return w.Hash(), hits
	}
	usual, hits := play(sim.Shortcuts{})
	if awake, others := play(sim.Shortcuts{NoSleep: true}); awake != usual || hits == 0 {
		t.Errorf("%d hits, but %d and another hash with everyone awake", hits, others)
	}
}
