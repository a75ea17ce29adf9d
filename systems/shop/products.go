package shop

import (
	"cmp"
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/riposte-sim/riposte/components"
	"github.com/riposte-sim/riposte/ecs"
	"github.com/riposte-sim/riposte/internal/heap"
	"github.com/riposte-sim/riposte/internal/spatial"
	"github.com/riposte-sim/riposte/systems/actor"
	"github.com/riposte-sim/riposte/systems/state"
)

// Shop is the products system, with the memory that it reuses.
type Shop struct {
	due      []int32
	hands    []hand
	claims   heap.Heap // of each hand's distance to its choice, over its index
	tried    []spatial.Neighbour
	restocks []Stock
}

// Run moves products, and then pays, spills and grabs: in that order, so that what a cart has
// carried into a checkout is safe.
func (s *Shop) Run(w *state.World) {
	Index(w)
	w.Serial.Coming = w.Match.Tick + 1 // also with no actor to have moved
	s.tendProducts(w)
	tendBaskets(w)
	s.grab(w)
}

// tendProducts runs the products that are due. One at rest never is.
func (s *Shop) tendProducts(w *state.World) {
	all, now := &w.Products, w.Match.Tick
	if cap(s.due) < len(all.Due) {
		s.due = make([]int32, 0, len(all.Due)+len(all.Due)/8)
	}
	for _, row := range w.Game.Kernels.Due(all.Due, now, 0, s.due) {
		if all.Due[row] > now || all.Roles[row] != components.Authority {
			continue
		}
		switch all.States[row].Phase {
		case components.ProductNone:
			ChangeProduct(w, row, components.ProductDisplay, 0)
		case components.ProductGrabbed:
			reelIn(w, row)
		case components.ProductPaid:
			s.retire(w, row)
		default:
			tumble(w, row)
		}
	}
}

// ChangeProduct is the one way that the authority changes a product's state. The table must list the
// change. The owner is the actor that grabs; the later phases keep it.
func ChangeProduct(w *state.World, row int32, to components.ProductPhase, owner ecs.ID) {
	all, now := &w.Products, w.Match.Tick
	next, goods := all.States[row], &all.Goods[row]
	next.Previous, next.Phase, next.Since, next.Changes = next.Phase, to, now, next.Changes+1
	goods.Velocity, goods.Platform, goods.Moving, all.Due[row] = mgl32.Vec3{}, 0, to.Traits().Physics, ecs.Never
	switch to {
	case components.ProductDisplay:
		all.Due[row] = state.AtOnce
	case components.ProductGrabbed:
		next.Owner = owner
		load(w, row, owner)
	case components.ProductFalling:
		next.Drop = millimetres(clearOfLevel(w, w.Serial.Level(), Place(w, row)))
		next.Owner, next.Drops, all.Due[row], goods.Placed = 0, next.Drops+1, now+1, true
		goods.Platform = actor.PlatformUnder(w.Serial.Level(), next.DropPlace())
		unload(w, row)
	case components.ProductPaid:
		all.Positions[row].Vec3 = Place(w, row)
		all.Due[row] = now + ecs.Tick(w.Game.Shop.Linger.Up(w.Game.Rules.TickRate))
		unload(w, row)
		sell(w, row)
	}
	ApplyState(w, row, next)
}

// ApplyState gives a product a state and all that follows from it, on server and client alike.
// A product that has been dropped is at the state's place, to the millimetre.
func ApplyState(w *state.World, row int32, next components.ProductState) {
	all := &w.Products
	last := &all.States[row]
	if next.Previous != next.Phase && next.Changes != last.Changes {
		event := w.Serial.Emit(components.ProductChanged, cmp.Or(next.Owner, last.Owner))
		event.Target, event.From, event.To = all.IDs[row], components.Mode(next.Previous), components.Mode(next.Phase)
	}
	if next.Drops != last.Drops {
		all.Positions[row].Vec3 = next.DropPlace()
	}
	*last = next
	Reindex(w, row)
}

func millimetres(position mgl32.Vec3) (rounded [3]int32) {
	for axis, metres := range position {
		rounded[axis] = int32(math.Round(float64(metres) * 1000))
	}
	return rounded
}

// Place is where a product is. A loaded one has no place of its own, and is in its cart.
func Place(w *state.World, row int32) mgl32.Vec3 {
	if product := &w.Products.States[row]; product.Phase == components.ProductLoaded {
		if cart, found := w.Serial.Find(product.Owner); found {
			return holdOf(cart)
		}
	}
	return w.Products.Positions[row].Vec3
}

// holdOf is where an actor keeps products: the centre of its upper end.
func holdOf(cart state.Actor) mgl32.Vec3 {
	place, body := *cart.Position(), &cart.Character().Definition.Body
	place[1] += body.Height - body.Radius
	return place
}
