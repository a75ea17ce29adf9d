package netcode

import (
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/riposte-sim/riposte/exact"
	"github.com/riposte-sim/riposte/internal/replication"
	"github.com/riposte-sim/riposte/sim"
)

// gallery shows the entities that a client does not play, a little in the past, moving smoothly
// between the server's updates.
type gallery struct {
	viewSize int
	delay    sim.Tick
	// shown is the server's tick that the proxies are at.
	shown   sim.Tick
	bySlot  map[uint32]*remote
	stirred []*remote // those that have updates to show or somewhere to go
	spare   []*remote
	// outgoing counts those that are still shown, though the server has given their slots to others.
	outgoing int

	// furthest is the most that updates have been ahead of shown, in the last watched ticks.
	furthest sim.Tick
	watched  int
	// short is the ticks still to be left out, to get the delay back.
	short sim.Tick
}

func (g *gallery) start(tick sim.Tick) {
	*g = gallery{viewSize: g.viewSize, delay: g.delay, shown: tick - g.delay, bySlot: map[uint32]*remote{}, spare: g.spare}
}

type remote struct {
	id sim.ID
	// samples is the last updates, oldest first. Those from next on have not been shown.
	samples []sample
	next    int
	// arrives is the tick from which its slot is free, and leaves that from which the server has taken it away.
	arrives, leaves sim.Tick
	stirred         bool
}

type sample struct {
	sequence uint32
	tick     sim.Tick
	view     replication.View
}

// base finds the update of a slot that a packet carried.
func (g *gallery) base(slot, sequence uint32) (*remote, *sample) {
	if r := g.bySlot[slot]; r != nil {
		for i := len(r.samples) - 1; i >= 0; i-- {
			if r.samples[i].sequence == sequence {
				return r, &r.samples[i]
			}
		}
	}
	return nil, nil
}

// receive copies an update. An id of generation 0 takes away whatever has its slot.
func (g *gallery) receive(world *sim.World, id sim.ID, s sample) {
	r := g.bySlot[id.Slot()]
	switch {
	case id.Generation() == 0 && r == nil:
		return
	case id.Generation() == 0:
		r.leaves = min(r.leaves, s.tick)
	default:
		if r == nil || r.id != id {
			r = g.admit(world, id, s.tick)
		}
		r.leaves = math.MaxInt32
		r.push(s)
	}
	g.stir(r)
}

func (g *gallery) stir(r *remote) {
	if !r.stirred {
		r.stirred, g.stirred = true, append(g.stirred, r)
	}
}

// mostOutgoing bounds the memory of a client that goes on receiving, but is not updated.
const mostOutgoing = 1 << 14

// admit gives a slot to an entity that the server had on a tick. The slot's last holder stays until that is shown.
func (g *gallery) admit(world *sim.World, id sim.ID, tick sim.Tick) *remote {
	r, arrives := g.bySlot[id.Slot()], sim.Tick(math.MinInt32)
	switch {
	case r == nil:
		r = g.newRemote()
	case g.outgoing < mostOutgoing:
		r.leaves = min(r.leaves, tick)
		g.stir(r) // before its heir, so that it goes first
		g.outgoing++
		r, arrives = g.newRemote(), r.leaves
	default:
		hide(world, r.id)
		arrives = r.arrives
	}
	r.id, r.samples, r.next, r.arrives = id, r.samples[:0], 0, arrives
	g.bySlot[id.Slot()] = r
	return r
}

func (g *gallery) newRemote() *remote {
	if last := len(g.spare) - 1; last >= 0 {
		r := g.spare[last]
		g.spare = g.spare[:last]
		return r
	}
	samples, views := make([]sample, sampleWindow), make(replication.View, sampleWindow*g.viewSize)
	for i := range samples {
		samples[i].view = views[i*g.viewSize:][:0:g.viewSize]
	}
	return &remote{samples: samples[:0]}
}

func hide(world *sim.World, id sim.ID) {
	if world.Has(id) {
		if role, _ := world.Role(id); role == sim.Proxy {
			_ = world.Remove(id) // it is there
		}
	}
}

// push adds a copy of a sample, in the memory of one that has left the window.
func (r *remote) push(s sample) {
	if len(r.samples) == sampleWindow {
		oldest := r.samples[0]
		r.samples, r.next = append(slices.Delete(r.samples, 0, 1), oldest), max(r.next-1, 0)
	} else {
		r.samples = r.samples[:len(r.samples)+1]
	}
	last := &r.samples[len(r.samples)-1]
	*last = sample{s.sequence, s.tick, append(last.view[:0], s.view...)}
}

// advance moves the proxies on by a tick, keeping the delay behind the server's newest.
func (g *gallery) advance(world *sim.World, newest sim.Tick) {
	g.shown, g.furthest = min(max(g.shown+1, newest-g.delay), newest), max(g.furthest, newest-g.shown)
	g.watched++
	if g.watched >= world.Game().TickRate()/2 {
		g.short, g.watched, g.furthest = g.delay-g.furthest, 0, 0
	}
	if g.short > 0 && g.watched%4 == 0 { // the link has become slower, or the server has paused
		g.shown, g.short = g.shown-1, g.short-1
	}
	g.stirred = slices.DeleteFunc(g.stirred, func(r *remote) bool {
		r.stirred = g.shown < r.arrives || g.show(world, r)
		if g.shown >= r.leaves {
			g.dismiss(world, r)
		}
		return !r.stirred
	})
}

func (g *gallery) dismiss(world *sim.World, r *remote) {
	hide(world, r.id)
	if g.bySlot[r.id.Slot()] == r {
		delete(g.bySlot, r.id.Slot())
	} else {
		g.outgoing--
	}
	r.id, r.stirred, g.spare = 0, false, append(g.spare, r)
}

// turn is the tick from which a sample's state holds. A product's says itself when it began.
func (s *sample) turn() sim.Tick {
	if s.view.IsProduct() {
		return min(s.view.ProductState().Since+1, s.tick)
	}
	return s.tick
}

// dropped reports whether a sample has a product fall anew.
func dropped(world *sim.World, id sim.ID, s *sample) bool {
	if !s.view.IsProduct() || !world.Has(id) {
		return false
	}
	state, _ := world.ProductState(id)
	return state.Drops != s.view.ProductState().Drops
}

// show brings one proxy to the shown tick, and reports whether there is more to do for it.
func (g *gallery) show(world *sim.World, r *remote) (stirred bool) {
	for ; r.next < len(r.samples) && r.samples[r.next].turn() <= g.shown; r.next++ {
		s := &r.samples[r.next]
		appears := dropped(world, r.id, s) || !world.Has(r.id)
		if world.Show(r.id, s.view) != nil { // its slot is not free yet, as when the client's own actor had it
			hide(world, r.id)
			return true
		}
		if appears { // it is seen in its first place for a tick
			r.next++
			return true
		}
	}
	if !world.Has(r.id) || len(r.samples) == 0 {
		return r.next < len(r.samples) || r.leaves != math.MaxInt32
	}
	goal := &r.samples[len(r.samples)-1]
	for i := len(r.samples) - 2; i >= 0 && r.samples[i].tick >= g.shown; i-- {
		goal = &r.samples[i]
	}
	arrived := dropped(world, r.id, goal) || g.approach(world, r.id, goal)
	return !arrived || r.next < len(r.samples) || goal != &r.samples[len(r.samples)-1] || r.leaves != math.MaxInt32
}

// approach moves a proxy by its share of the way to where it will be. While updates keep coming that
// is plain interpolation; after a gap it catches up without a jump.
func (g *gallery) approach(world *sim.World, id sim.ID, goal *sample) (arrived bool) {
	// spareSpeed, in m/s, is how much faster than the server says an entity may have gone since the last update.
	const spareSpeed = 30
	from, _ := world.Place(id)
	to, ticks := goal.view.Position(), float32(max(goal.tick-g.shown, 0)+1)
	way, rate := to.Sub(from), float32(world.Game().TickRate())
	plausible := (exact.Len(goal.view.Velocity()) + spareSpeed) / rate
	switch length := exact.Len(way); {
	case goal.view.IsProduct() && goal.view.Phase().Grabbable() && length/ticks > plausible/2:
		to = exact.AddScaled(from, way, plausible/2/length)
	case ticks > 1 && length/ticks > exact.Mul(plausible, 2):
		return false // a teleport, which waits for its tick
	case ticks > 1:
		to = exact.AddScaled(from, way, 1/ticks)
	}
	return world.Slide(id, to) != nil || to == goal.view.Position() || way == mgl32.Vec3{}
}
