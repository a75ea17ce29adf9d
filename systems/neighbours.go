package systems

import (
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/riposte-sim/riposte/components"
	"github.com/riposte-sim/riposte/internal/collide"
	"github.com/riposte-sim/riposte/internal/kernel"
	"github.com/riposte-sim/riposte/systems/movement"
	"github.com/riposte-sim/riposte/systems/pieces"
	"github.com/riposte-sim/riposte/systems/shop"
	"github.com/riposte-sim/riposte/systems/state"
)

// neighbours finds the actors and products that switched pieces may concern, with the memory that it reuses.
type neighbours struct {
	// switched is by number, and is left false.
	switched      []bool
	rest          collide.State
	solids, zones regions

	kernels kernel.Set
	box     kernel.Box
	rows    []int32
}

// regions is a few boxes that hold all that was added. The last grows, so the work for each actor is bounded.
type regions struct {
	count     int
	low, high [16]mgl32.Vec3
}

func (r *regions) add(low, high, margin mgl32.Vec3) {
	low, high = low.Sub(margin), high.Add(margin)
	if r.count < len(r.low) {
		r.low[r.count], r.high[r.count] = low, high
		r.count++
		return
	}
	last := r.count - 1
	for axis := range low {
		r.low[last][axis], r.high[last][axis] = min(r.low[last][axis], low[axis]), max(r.high[last][axis], high[axis])
	}
}

// eachMeeting visits the rows whose boxes meet any of some regions: a row that meets several, once for each.
func eachMeeting[V ~struct{ mgl32.Vec3 }](n *neighbours, r *regions, low, high []V, visit func(row int32)) {
	for i := range r.count {
		n.box.Set(r.low[i], r.high[i])
		for first := 0; first < len(low); first += state.ChunkRows {
			end := min(first+state.ChunkRows, len(low))
			n.rows = slices.Grow(n.rows[:0], end-first)
			for _, row := range kernel.Meeting(n.kernels, low[first:end], high[first:end], &n.box, int32(first), n.rows) {
				visit(row)
			}
		}
	}
}

// notify has all that is near the pieces which have been switched react, while no worker runs.
// The annex holds the newborns, and may be nil.
func (n *neighbours) notify(w, annex *state.World) {
	numbers := w.Level.Switched
	n.survey(w, numbers)
	rest := w.Game.Level.In(&n.rest, int32(w.Serial.Coming), w.Game.Rules.TickRate)
	n.notifyActors(w, rest)
	if annex != nil {
		n.notifyActors(annex, rest)
	}
	centres := w.Products.Positions
	eachMeeting(n, &n.solids, centres, centres, func(row int32) { shop.NoticeSwitches(w, row, n.switched, rest) })
	for _, number := range numbers {
		n.switched[number] = false
	}
	w.Level.Switched = numbers[:0]
}

func (n *neighbours) notifyActors(w *state.World, rest collide.View) {
	actors, actor := &w.Actors, w.Serial.Actor
	// One that is outside its zone bounds is looked at anyway.
	eachMeeting(n, &n.zones, w.Level.Low, w.Level.High, func(row int32) { actor(row).ForgetZoneBounds() })
	eachMeeting(n, &n.solids, actors.Low, actors.High, func(row int32) {
		if actors.Roles[row] != components.Proxy {
			actor(row).ForgetBounds()
		}
	})
	eachMeeting(n, &n.solids, actors.Positions, actors.Positions, func(row int32) {
		if actors.Roles[row] != components.Proxy {
			movement.NoticeSwitches(actor(row), n.switched, rest)
		}
	})
}

// survey marks the pieces, and notes where they are.
func (n *neighbours) survey(w *state.World, numbers []int) {
	if n.switched == nil {
		n.switched = make([]bool, len(w.Level.Pieces)+1)
	}
	n.solids.count, n.zones.count, n.kernels = 0, 0, w.Game.Kernels
	n.rest.Switches, n.rest.Clocks = append(n.rest.Switches[:0], w.Level.Switches...), w.Level.Clocks
	for _, number := range numbers {
		named := w.Game.Level.Named(number)
		n.switched[number] = true
		if named.Solid {
			low, high := named.SolidBounds()
			n.solids.add(low, high, w.Game.Reach)
		}
		if named.Zone {
			low, high := named.ZoneBounds()
			n.zones.add(low, high, mgl32.Vec3{})
			w.Serial.ZonesStale = true
		}
		if pieces.Enabled(w, number) {
			n.rest.Switches[number-1] = collide.SwitchedOff
		}
	}
}
