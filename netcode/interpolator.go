package netcode

import (
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/riposte-sim/riposte/exact"
	"github.com/riposte-sim/riposte/internal/replication"
	"github.com/riposte-sim/riposte/sim"
)

// interpolator shows the entities that a client does not play, a little in the past, moving smoothly
// between the server's updates.
type interpolator struct {
	viewSize int
	delay    sim.Tick
	// shownTick is the server's tick that the proxies are at.
	shownTick sim.Tick
	// firstTick is that of the first update. What that holds is shown at once, so that the client never predicts a
	// lock-on in an empty world.
	firstTick sim.Tick
	bySlot    map[uint32]*proxy
	active    []*proxy // those that have updates to show or somewhere to go
	spare     []*proxy
	// outgoing counts the proxies that are still shown, though the server has given their slots to others.
	outgoing int

	// furthest is the most that updates have been ahead of shownTick, in the last watched ticks.
	furthest sim.Tick
	watched  int
	// ticksToSkip is the ticks still to be left out, to get the delay back.
	ticksToSkip sim.Tick
}

func (ip *interpolator) start(tick sim.Tick) {
	*ip = interpolator{viewSize: ip.viewSize, delay: ip.delay, spare: ip.spare}
	ip.shownTick, ip.firstTick, ip.bySlot = tick-ip.delay, tick, map[uint32]*proxy{}
}

// proxy is an entity that the client shows, but does not play.
type proxy struct {
	id sim.ID
	// samples is the last updates, oldest first. Those from next on have not been shown.
	samples []sample
	next    int
	// arrives is the tick from which its slot is free, and leaves that from which the server has taken it away.
	arrives, leaves sim.Tick
	active          bool
}

// sample is one update of a proxy, with the packet that carried it.
type sample struct {
	sequence uint32
	tick     sim.Tick
	view     replication.View
}

// base finds the update of a slot that a packet carried.
func (ip *interpolator) base(slot, sequence uint32) (*proxy, *sample) {
	if p := ip.bySlot[slot]; p != nil {
		for i := len(p.samples) - 1; i >= 0; i-- {
			if p.samples[i].sequence == sequence {
				return p, &p.samples[i]
			}
		}
	}
	return nil, nil
}

// receive copies an update. An id of generation 0 takes away whatever has its slot.
func (ip *interpolator) receive(world *sim.World, id sim.ID, s sample) {
	p := ip.bySlot[id.Slot()]
	switch {
	case id.Generation() == 0 && p == nil:
		return
	case id.Generation() == 0:
		p.leaves = min(p.leaves, s.tick)
	default:
		if p == nil || p.id != id {
			p = ip.assignSlot(world, id, s.tick)
		}
		p.leaves = math.MaxInt32
		p.push(s)
	}
	ip.activate(p)
}

func (ip *interpolator) activate(p *proxy) {
	if !p.active {
		p.active, ip.active = true, append(ip.active, p)
	}
}

// mostOutgoing bounds the memory of a client that goes on receiving, but is not updated.
const mostOutgoing = 1 << 14

// assignSlot gives a slot to an entity that the server had on a tick. The slot's last holder stays until that is shown.
func (ip *interpolator) assignSlot(world *sim.World, id sim.ID, tick sim.Tick) *proxy {
	p, arrives := ip.bySlot[id.Slot()], sim.Tick(math.MinInt32)
	switch {
	case p == nil:
		p = ip.newProxy()
	case ip.outgoing < mostOutgoing:
		p.leaves = min(p.leaves, tick)
		ip.activate(p) // before the slot's new holder, so that the old one goes first
		ip.outgoing++
		p, arrives = ip.newProxy(), p.leaves
	default:
		hide(world, p.id)
		arrives = p.arrives
	}
	p.id, p.samples, p.next, p.arrives = id, p.samples[:0], 0, arrives
	ip.bySlot[id.Slot()] = p
	return p
}

func (ip *interpolator) newProxy() *proxy {
	if last := len(ip.spare) - 1; last >= 0 {
		p := ip.spare[last]
		ip.spare = ip.spare[:last]
		return p
	}
	samples, views := make([]sample, sampleWindow), make(replication.View, sampleWindow*ip.viewSize)
	for i := range samples {
		samples[i].view = views[i*ip.viewSize:][:0:ip.viewSize]
	}
	return &proxy{samples: samples[:0]}
}

func hide(world *sim.World, id sim.ID) {
	if world.Has(id) {
		if role, _ := world.Role(id); role == sim.Proxy {
			_ = world.Remove(id) // it is there
		}
	}
}

// push adds a copy of a sample, in the memory of one that has left the window.
func (p *proxy) push(s sample) {
	if len(p.samples) == sampleWindow {
		oldest := p.samples[0]
		p.samples, p.next = append(slices.Delete(p.samples, 0, 1), oldest), max(p.next-1, 0)
	} else {
		p.samples = p.samples[:len(p.samples)+1]
	}
	last := &p.samples[len(p.samples)-1]
	*last = sample{s.sequence, s.tick, append(last.view[:0], s.view...)}
}

// advance moves the proxies on by a tick, keeping the delay behind the server's newest.
func (ip *interpolator) advance(world *sim.World, newest sim.Tick) {
	ip.shownTick, ip.furthest = min(max(ip.shownTick+1, newest-ip.delay), newest), max(ip.furthest, newest-ip.shownTick)
	ip.watched++
	if ip.watched >= world.Game().TickRate()/2 {
		ip.ticksToSkip, ip.watched, ip.furthest = ip.delay-ip.furthest, 0, 0
	}
	if ip.ticksToSkip > 0 && ip.watched%4 == 0 { // the link has become slower, or the server has paused
		ip.shownTick, ip.ticksToSkip = ip.shownTick-1, ip.ticksToSkip-1
	}
	ip.active = slices.DeleteFunc(ip.active, func(p *proxy) bool {
		p.active = ip.shownTick < p.arrives || ip.show(world, p)
		if ip.shownTick >= p.leaves {
			ip.release(world, p)
		}
		return !p.active
	})
}

func (ip *interpolator) release(world *sim.World, p *proxy) {
	hide(world, p.id)
	if ip.bySlot[p.id.Slot()] == p {
		delete(ip.bySlot, p.id.Slot())
	} else {
		ip.outgoing--
	}
	p.id, p.active, ip.spare = 0, false, append(ip.spare, p)
}

// validFrom is the tick from which a sample's state holds. A product's state says itself when it began.
func (s *sample) validFrom() sim.Tick {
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
func (ip *interpolator) show(world *sim.World, p *proxy) (active bool) {
	for ; p.next < len(p.samples) && p.samples[p.next].validFrom() <= max(ip.shownTick, ip.firstTick); p.next++ {
		s := &p.samples[p.next]
		appears := dropped(world, p.id, s) || !world.Has(p.id)
		if world.Show(p.id, s.view) != nil { // its slot is not free yet, as when the client's own actor had it
			hide(world, p.id)
			return true
		}
		if appears { // it is seen in its first place for a tick
			p.next++
			return true
		}
	}
	if !world.Has(p.id) || len(p.samples) == 0 {
		return p.next < len(p.samples) || p.leaves != math.MaxInt32
	}
	goal := &p.samples[len(p.samples)-1]
	for i := len(p.samples) - 2; i >= 0 && p.samples[i].tick >= ip.shownTick; i-- {
		goal = &p.samples[i]
	}
	arrived := dropped(world, p.id, goal) || ip.approach(world, p.id, goal)
	return !arrived || p.next < len(p.samples) || goal != &p.samples[len(p.samples)-1] || p.leaves != math.MaxInt32
}

// approach moves a proxy by its share of the way to where it will be. While updates keep coming that
// is plain interpolation; after a gap it catches up without a jump.
func (ip *interpolator) approach(world *sim.World, id sim.ID, goal *sample) (arrived bool) {
	// spareSpeed, in m/s, is how much faster than the server says an entity may have gone since the last update.
	const spareSpeed = 30
	from, _ := world.Place(id)
	to, ticks := goal.view.Position(), float32(max(goal.tick-ip.shownTick, 0)+1)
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
