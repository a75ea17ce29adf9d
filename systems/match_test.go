package systems_test

import (
	"math"
	"testing"

	"github.com/riposte-sim/riposte/components"
	"github.com/riposte-sim/riposte/exact"
	"github.com/riposte-sim/riposte/internal/simtest"
	"github.com/riposte-sim/riposte/level"
	"github.com/riposte-sim/riposte/rules"
	"github.com/riposte-sim/riposte/sim"
)

// market is a shop with an open edge, in which carts come and go, and are sometimes flung at each other.
type market struct {
	carts, products int
	side            float32
}

func (m market) config() sim.Config {
	d := level.Definition{
		Boxes: []level.Box{
			block(vec{-2, -1, -2}, vec{m.side + 2, 0, m.side + 2}), block(vec{3, 0, 3}, vec{4, 1, m.side / 2}),
		},
		Checkouts:  []level.Volume{{Min: vec{m.side * 0.7, 0, 0}, Max: vec{m.side, 2, m.side / 2}}},
		KillHeight: new(float32(-3)),
	}
	cart := simtest.Characters("cart: {capacity: 4, respawn: 0.5s}")
	return sim.Config{Level: simtest.Must(level.Build(d)), Characters: cart}
}

// direct returns the score of a cart that leaves.
func (m market) direct(w *sim.World) (gone float64) {
	random := exact.NewStream(w.Seed(), "market").At(0, int64(w.Tick()))
	place := func() vec { return exact.Scale(vec{random.Float(), 0, random.Float()}, m.side) }
	for w.Tally().Stocked < int64(m.products) {
		simtest.Must(w.SpawnProduct(sim.Product{
			Position: place(), Price: float32(1 + random.Below(9)), Restock: rules.Ticks(random.Below(3) * 100),
		}))
	}
	for len(w.IDs()) < m.carts {
		simtest.Must(w.Spawn(sim.Actor{Character: "cart", Position: place()}))
	}
	simtest.Mash(w)
	switch id := w.IDs()[random.Below(len(w.IDs()))]; random.Below(60) {
	case 0:
		gone = simtest.Must(w.State(id)).Score
		simtest.Check(w.Remove(id))
	case 1:
		simtest.Check(w.Remove(w.ProductIDs()[random.Below(len(w.ProductIDs()))]))
	case 2, 3, 4, 5:
		simtest.Check(w.Launch(id, place().Sub(place())))
	}
	return gone
}

func TestRandomMatchesAccountForEveryProduct(t *testing.T) {
	m := market{carts: 8, products: 80, side: 14}
	game := simtest.Must(sim.Compile(m.config()))
	var changes [components.ProductPhases]int
	for seed := range uint64(12) {
		w, scores, paid := game.NewWorld(seed), 0.0, map[sim.ID]float64{}
		for range 900 {
			scores += m.direct(w)
			for _, event := range w.Step() {
				if from, to := event.Phases(); event.Kind == sim.ProductChanged {
					if _, twice := paid[event.Target]; twice || !from.GoesTo(to) {
						t.Fatalf("seed %d: %+v", seed, event)
					}
					changes[to]++
					if to == components.ProductPaid {
						paid[event.Target] = float64(simtest.Must(w.Product(event.Target)).Price)
					}
				}
			}
			audit(t, w, scores, paid)
		}
	}
	if min(changes[components.ProductPaid], changes[components.ProductFalling]) < 100 {
		t.Errorf("too little happened: %v", changes)
	}
}

func audit(t *testing.T, w *sim.World, scores float64, paid map[sim.ID]float64) {
	carried, takings, tally := map[sim.ID]int{}, 0.0, w.Tally()
	for entry := range w.Ledger() {
		held := entry.Phase == components.ProductGrabbed || entry.Phase == components.ProductLoaded
		if entry.Phase.Traits().Owned != (entry.Owner != 0) || held && !w.Has(entry.Owner) {
			t.Fatalf("tick %d: %+v", w.Tick(), entry)
		}
		if held {
			carried[entry.Owner]++
		}
	}
	for _, id := range w.IDs() {
		state := simtest.Must(w.State(id))
		scores += state.Score
		if state.Carrying != carried[id] || state.Carrying > 4 {
			t.Fatalf("tick %d: the ledger has %d products in %+v", w.Tick(), carried[id], state)
		}
	}
	for _, price := range paid {
		takings += price
	}
	accounted := int(tally.Stocked - tally.Sold - tally.Withdrawn)
	if accounted != len(w.ProductIDs()) || math.Abs(scores-takings)+math.Abs(tally.Takings-takings) > 0 {
		t.Fatalf("tick %d: %d products and %v in scores for %v paid, but %+v",
			w.Tick(), len(w.ProductIDs()), scores, takings, tally)
	}
}

func TestMatchHasOneHash(t *testing.T) {
	m := market{carts: 2*sim.BatchSize + 9, products: 3000, side: 120}
	scene := simtest.Scene{Config: m.config(), Ticks: 220, Direct: func(w *sim.World) { m.direct(w) }}
	scene.CheckDeterminism(t, 0x8d78c46d94c24686)
}
