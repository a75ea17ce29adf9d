package netcode

import (
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/riposte-sim/riposte/exact"
	"github.com/riposte-sim/riposte/internal/access"
	"github.com/riposte-sim/riposte/internal/bit"
	"github.com/riposte-sim/riposte/internal/replication"
	"github.com/riposte-sim/riposte/sim"
)

// interpolator shows the entities that a client does not play, a little in the past, moving smoothly
// between the server's updates.
type interpolator struct {
	extrapolator
	viewSize int
	delay    sim.Tick
	// shownTick is the server's tick that the proxies are at.
	shownTick sim.Tick
	// firstTick is that of the first update. What that holds is shown at once, so that the client never predicts a
	// lock-on in an empty world.
	firstTick sim.Tick
	bySlot    []*proxy
	active    []*proxy // those that have updates to show or somewhere to go
	pool      proxyPool
	// outgoing counts the proxies that are still shown, though the server has given their slots to others.
	outgoing int

	// furthest is the most that updates have been ahead of shownTick, in the last watched ticks.
	furthest sim.Tick
	watched  int
	// ticksToSkip is the ticks still to be left out, to get the delay back.
	ticksToSkip sim.Tick

	// warmed keeps the compiler from dropping loads that only fill the cache, and none stands in for a view.
	warmed uint32
	none   [1]uint32
}

func (ip *interpolator) start(tick sim.Tick) {
	*ip = interpolator{extrapolator: ip.extrapolator, viewSize: ip.viewSize, delay: ip.delay}
	ip.shownTick, ip.firstTick = tick-ip.delay, tick
}

// holder returns the proxy that has a slot, or nil.
func (ip *interpolator) holder(slot uint32) *proxy {
	if uint64(slot) >= uint64(len(ip.bySlot)) {
		return nil
	}
	return ip.bySlot[slot]
}

// receive copies an update. An id of generation 0 takes away whatever has its slot.
func (ip *interpolator) receive(world *sim.World, id sim.ID, sequence uint32, tick sim.Tick, view replication.View) {
	p := ip.holder(id.Slot())
	switch {
	case id.Generation() == 0 && p == nil:
		return
	case id.Generation() == 0:
		p.leaves = min(p.leaves, tick)
	default:
		if p == nil || p.id != id {
			p = ip.assignSlot(world, id, tick)
		}
		p.leaves = math.MaxInt32
		p.push(sequence, tick, view)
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
	ip.bySlot = reaching(ip.bySlot, int(id.Slot()))
	p, arrives := ip.bySlot[id.Slot()], sim.Tick(math.MinInt32)
	switch {
	case p == nil:
		p = ip.pool.take(ip.viewSize)
	case ip.outgoing < mostOutgoing:
		p.leaves = min(p.leaves, tick)
		ip.activate(p) // before the slot's new holder, so that the old one goes first
		ip.outgoing++
		p, arrives = ip.pool.take(ip.viewSize), p.leaves
	default:
		hide(world, p.id)
		arrives = p.arrives
	}
	p.id, p.next, p.end, p.arrives = id, 0, 0, arrives
	ip.bySlot[id.Slot()] = p
	return p
}

func hide(world *sim.World, id sim.ID) {
	if world.Has(id) {
		if role, _ := world.Role(id); role == sim.Proxy {
			_ = world.Remove(id) // it is there
		}
	}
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
	kept := ip.active[:0]
	for batch := range slices.Chunk(ip.active, warmBatch) {
		ip.warm(world, batch)
		for _, p := range batch {
			p.active = ip.shownTick < p.arrives || ip.show(world, p)
			if ip.shownTick >= p.leaves {
				ip.release(world, p)
			}
			if p.active {
				kept = append(kept, p)
			}
		}
	}
	ip.active = kept
}

const warmBatch = 64

// warm reads what showing some proxies will. With no branch between them the loads overlap, where each proxy would
// otherwise wait for its own. That pays when a process has many clients, or a game has drawn a frame since the last.
func (ip *interpolator) warm(world *sim.World, batch []*proxy) {
	sum, store := ip.warmed, access.State(world).Store
	for _, p := range batch {
		sum += p.sample(p.next).sequence + p.sample(p.end-1).sequence
	}
	for _, p := range batch {
		if slot := p.id.Slot(); int(slot) < store.Slots() {
			due := bit.Of(p.sample(p.next).validFrom <= ip.shownTick) & bit.Of(p.next < p.end)
			view := [2][]uint32{ip.none[:], p.view(p.next)}[due&1]
			sum += uint32(store.RowOf(slot)) + view[0] + view[len(view)-1]
		}
	}
	ip.warmed = sum
}

func (ip *interpolator) release(world *sim.World, p *proxy) {
	hide(world, p.id)
	if ip.bySlot[p.id.Slot()] == p {
		ip.bySlot[p.id.Slot()] = nil
	} else {
		ip.outgoing--
	}
	p.id, p.active, ip.pool.spare = 0, false, append(ip.pool.spare, p)
}

// show brings one proxy to the shown tick, and reports whether there is more to do for it.
func (ip *interpolator) show(world *sim.World, p *proxy) (active bool) {
	for ; p.next < p.end && p.sample(p.next).validFrom <= max(ip.shownTick, ip.firstTick); p.next++ {
		appears := p.dropped(world, p.next) || !world.Has(p.id)
		if world.Show(p.id, p.view(p.next)) != nil { // its slot is not free yet, as when the client's own actor had it
			hide(world, p.id)
			return true
		}
		if appears { // it is seen in its first place for a tick
			p.next++
			return true
		}
	}
	waiting := p.next < p.end || p.leaves != math.MaxInt32
	if !world.Has(p.id) || p.end == 0 {
		return waiting
	}
	goal := p.end - 1
	for goal > p.first() && p.sample(goal-1).tick >= ip.shownTick {
		goal--
	}
	arrived := p.dropped(world, goal) || ip.approach(world, p, goal)
	return !arrived || waiting || goal != p.end-1
}

// approach moves a proxy by its share of the way to where it will be. While updates keep coming that
// is plain interpolation; after a gap it catches up without a jump.
func (ip *interpolator) approach(world *sim.World, p *proxy, number int) (arrived bool) {
	// spareSpeed, in m/s, is how much faster than the server says an entity may have gone since the last update.
	const spareSpeed = 30
	goal := p.sample(number)
	from, _ := world.Place(p.id)
	to, ticks := goal.position, float32(max(goal.tick-ip.shownTick, 0)+1)
	way, rate := to.Sub(from), float32(world.Game().TickRate())
	plausible := (goal.speed + spareSpeed) / rate
	switch length := exact.Len(way); {
	case goal.isProduct && p.view(number).Phase().Grabbable() && length/ticks > plausible/2:
		to = exact.AddScaled(from, way, plausible/2/length)
	case ticks > 1 && length/ticks > exact.Mul(plausible, 2):
		return false // a teleport, which waits for its tick
	case ticks > 1:
		to = exact.AddScaled(from, way, 1/ticks)
	}
	return world.Slide(p.id, to) != nil || to == goal.position || way == mgl32.Vec3{}
}
