package systems

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/riposte-sim/riposte/components"
	"github.com/riposte-sim/riposte/internal/bit"
	"github.com/riposte-sim/riposte/internal/collide"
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

// meet reports whether any of them meets a box.
func (r *regions) meet(low, high *mgl32.Vec3) bool {
	for i := range r.count {
		l, h := &r.low[i], &r.high[i]
		// No branch until the end, since each test alone is a toss-up.
		if bit.Of(low[0] <= h[0])&bit.Of(high[0] >= l[0])&bit.Of(low[2] <= h[2])&bit.Of(high[2] >= l[2]) != 0 &&
			low[1] <= h[1] && high[1] >= l[1] {
			return true
		}
	}
	return false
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
	for row := range int32(len(w.Products.IDs)) {
		if centre := &w.Products.Positions[row].Vec3; n.solids.meet(centre, centre) {
			shop.NoticeSwitches(w, row, n.switched, rest)
		}
	}
	for _, number := range numbers {
		n.switched[number] = false
	}
	w.Level.Switched = numbers[:0]
}

func (n *neighbours) notifyActors(w *state.World, rest collide.View) {
	actors := &w.Actors
	for row := range int32(len(actors.IDs)) {
		feet := &actors.Positions[row].Vec3
		if n.zones.count > 0 && n.zones.meet(&w.Level.Low[row].Vec3, &w.Level.High[row].Vec3) { // any outside them is due
			w.Serial.Actor(row).ForgetZoneBounds()
		}
		near := n.solids.meet(&actors.Low[row].Vec3, &actors.High[row].Vec3) || n.solids.meet(feet, feet)
		if near && actors.Roles[row] != components.Proxy {
			movement.NoticeSwitches(w.Serial.Actor(row), n.switched, rest)
		}
	}
}

// survey marks the pieces, and notes where they are.
func (n *neighbours) survey(w *state.World, numbers []int) {
	if n.switched == nil {
		n.switched = make([]bool, len(w.Level.Pieces)+1)
	}
	n.solids.count, n.zones.count = 0, 0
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
