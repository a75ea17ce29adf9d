package shop

import (
	"cmp"
	"math"
	"slices"

	"github.com/riposte-sim/riposte/components"
	"github.com/riposte-sim/riposte/ecs"
	"github.com/riposte-sim/riposte/exact"
	"github.com/riposte-sim/riposte/internal/collide"
	"github.com/riposte-sim/riposte/rules"
	"github.com/riposte-sim/riposte/systems/actor"
	"github.com/riposte-sim/riposte/systems/state"
)

// StartGrab sends out the hand of an action that has just started.
func StartGrab(a state.Actor, grab *rules.Grab) {
	if requests := &a.Chunk.Requests; a.World().Running&state.HasProducts != 0 {
		requests.Grabs = append(requests.Grabs, state.Grab{Rules: grab, Direction: a.Combo().Direction, Row: a.Row})
	}
}

// hand is a grab that contends for a product.
type hand struct {
	grab state.Grab
	// choice is the row of the product that it wants, and yields how often it has lost one to a nearer hand.
	choice, yields int32
	// lot settles a tie with another hand, and twinLot one with a hand on the same spot that points the same way.
	lot, twinLot uint64
}

// mostYields is how often on one tick a hand gives way to a nearer one. It then takes its next choice at
// once, so that a scrum does not cost the square of its hands.
const mostYields = 16

// grab gives each hand the nearest product that no nearer hand wants. A tie goes by lot.
func (s *Shop) grab(w *state.World) {
	s.hands = s.hands[:0]
	for _, c := range w.Chunks {
		for _, grab := range c.Requests.Grabs {
			s.hands = append(s.hands, newHand(c.Actor(grab.Row), grab))
		}
		c.Requests.Grabs = c.Requests.Grabs[:0]
	}
	slices.SortFunc(s.hands, func(a, b hand) int {
		return cmp.Or(cmp.Compare(a.lot, b.lot), cmp.Compare(a.twinLot, b.twinLot))
	})
	for i := range s.hands {
		cart := w.Serial.Actor(s.hands[i].grab.Row)
		if !cart.Is(components.Dead) && !actor.BasketFull(cart) && cart.Role() == components.Authority {
			s.claim(w, uint32(i))
		}
	}
	for len(s.claims) > 0 {
		index := uint32(s.claims.Pop())
		if h := &s.hands[index]; w.Products.States[h.choice].Phase.Grabbable() {
			take(w, h)
		} else {
			h.yields++
			s.claim(w, index)
		}
	}
}

// newHand draws lots from where a hand is and where it points, so that its place in a list does not matter.
func newHand(cart state.Actor, grab state.Grab) hand {
	random, feet := exact.NewStream(cart.World().Match.Seed, "grab"), cart.Position()
	draw := func(key uint64) uint64 { return new(random.At(key, int64(cart.Tick()))).Uint64() }
	h := hand{grab: grab, twinLot: draw(uint64(cart.ID()))}
	for _, number := range [...]float32{feet[0], feet[1], feet[2], grab.Direction[0], grab.Direction[1]} {
		h.lot = draw(h.lot + uint64(math.Float32bits(number)))
	}
	return h
}

// claim puts a hand in the queue for the nearest product in its way, if there is one.
func (s *Shop) claim(w *state.World, index uint32) {
	h := &s.hands[index]
	cart := w.Serial.Actor(h.grab.Row)
	product, found := s.reachOut(cart, &h.grab)
	if !found {
		return
	}
	h.choice = rowOf(w, product)
	if h.yields == mostYields {
		take(w, h)
		return
	}
	// Whole millimetres, so that rounding does not settle what should be a tie.
	distance := collide.Wide(cart.Position()).Sub(collide.Wide(new(product.Position()))).Flat().Len()
	s.claims.Push(uint64(math.Round(distance*1000))<<32 | uint64(index))
}

func take(w *state.World, h *hand) {
	all, row, now := &w.Products, h.choice, w.Match.Tick
	ChangeProduct(w, row, components.ProductGrabbed, w.Actors.IDs[h.grab.Row])
	all.Goods[row].Reel, all.Due[row] = now+ecs.Tick(h.grab.Rules.Reel.Up(w.Game.Rules.TickRate)), state.AtOnce
	if all.Goods[row].Reel == now {
		reelIn(w, row)
	}
}

// reelIn draws a grabbed product to its cart, to arrive when its time is up.
func reelIn(w *state.World, row int32) {
	all := &w.Products
	cart, found := w.Serial.Find(all.States[row].Owner)
	if !found || cart.Is(components.Dead) {
		ChangeProduct(w, row, components.ProductFalling, 0)
		return
	}
	position, left := &all.Positions[row].Vec3, max(all.Goods[row].Reel-w.Match.Tick, 0)
	*position = exact.AddScaled(*position, holdOf(cart).Sub(*position), 1/float32(left+1))
	if left == 0 {
		ChangeProduct(w, row, components.ProductLoaded, 0)
	}
}
