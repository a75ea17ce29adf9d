package netcode

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/riposte-sim/riposte/exact"
	"github.com/riposte-sim/riposte/internal/replication"
	"github.com/riposte-sim/riposte/sim"
)

// proxy is an entity that the client shows, but does not play.
type proxy struct {
	id sim.ID
	// Its updates are numbered from 0, and it keeps the last sampleWindow before end. Those from next on have not
	// been shown.
	next, end int
	// arrives is the tick from which its slot is free, and leaves that from which the server has taken it away.
	arrives, leaves sim.Tick
	active          bool
	views           []uint32 // side by side, in the order of samples
	samples         [sampleWindow]sample
}

// sample is what is read on every tick of one update of a proxy.
type sample struct {
	// sequence is the packet that carried it.
	sequence uint32
	// validFrom is the tick from which its state holds. A product's state says itself when it began.
	tick, validFrom sim.Tick
	position        mgl32.Vec3
	speed           float32 // m/s
	isProduct       bool
}

func (p *proxy) first() int { return max(p.end-sampleWindow, 0) }

func (p *proxy) sample(number int) *sample { return &p.samples[uint(number)%sampleWindow] }

func (p *proxy) view(number int) replication.View {
	size := uint(len(p.views)) / sampleWindow
	return p.views[uint(number)%sampleWindow*size:][:size]
}

// carriedBy finds the update that a packet carried.
func (p *proxy) carriedBy(sequence uint32) (number int, found bool) {
	for number := p.end - 1; number >= p.first(); number-- {
		if p.sample(number).sequence == sequence {
			return number, true
		}
	}
	return 0, false
}

// push adds a copy of an update, in the place of one that has left the window.
func (p *proxy) push(sequence uint32, tick sim.Tick, view replication.View) {
	s := p.sample(p.end)
	*s = sample{sequence, tick, tick, view.Position(), exact.Len(view.Velocity()), view.IsProduct()}
	if s.isProduct {
		s.validFrom = min(view.ProductState().Since+1, tick)
	}
	copy(p.view(p.end), view)
	p.end++
	p.next = max(p.next, p.first())
}

// dropped reports whether an update has a product fall anew.
func (p *proxy) dropped(world *sim.World, number int) bool {
	if !p.sample(number).isProduct || !world.Has(p.id) {
		return false
	}
	state, _ := world.ProductState(p.id)
	return state.Drops != p.view(number).ProductState().Drops
}

// proxyPool makes proxies in ever larger batches, and takes them back.
type proxyPool struct {
	spare []*proxy
	// unused and its views are what is left of the last batch.
	unused []proxy
	views  []uint32
	made   int
}

func (pool *proxyPool) take(viewSize int) (p *proxy) {
	if last := len(pool.spare) - 1; last >= 0 {
		p, pool.spare = pool.spare[last], pool.spare[:last]
		return p
	}
	size := sampleWindow * viewSize
	if len(pool.unused) == 0 {
		count := max(pool.made, 8)
		pool.unused, pool.views, pool.made = make([]proxy, count), make([]uint32, count*size), pool.made+count
		pool.spare = make([]*proxy, 0, pool.made)
	}
	p = &pool.unused[0]
	p.views, pool.views, pool.unused = pool.views[:size], pool.views[size:], pool.unused[1:]
	return p
}
