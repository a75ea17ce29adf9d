package systems

import (
	"cmp"
	"math"

	"github.com/riposte-sim/riposte/components"
	"github.com/riposte-sim/riposte/ecs"
)

// ChangeProduct is the one way that a product's state changes. The table must list the change.
// A product that falls does so from where it is, to the millimetre.
func (w *World) ChangeProduct(row int32, to components.ProductPhase, owner ecs.ID) {
	state := &w.Products.States[row]
	w.whole.events = append(w.whole.events, components.Event{
		Kind: components.ProductChanged, Tick: w.Tick, Actor: cmp.Or(owner, state.Owner), Target: w.Products.IDs[row],
		From: components.Mode(state.Phase), To: components.Mode(to),
	})

	state.Owner, state.Previous, state.Phase, state.Since = owner, state.Phase, to, w.Tick
	state.Changes++
	if to == components.ProductFalling {
		state.Drops++
		position := &w.Products.Positions[row].Vec3
		for axis, metres := range position {
			state.Drop[axis] = int32(math.Round(float64(metres) * 1000))
			position[axis] = float32(state.Drop[axis]) / 1000
		}
	}
}
