package netcode

import (
	"bytes"
	"math/bits"

	"github.com/riposte-sim/riposte/ecs"
	"github.com/riposte-sim/riposte/internal/bit"
	"github.com/riposte-sim/riposte/internal/replication"
	"github.com/riposte-sim/riposte/sim"
	"github.com/riposte-sim/riposte/systems/state"
)

// A view's head is its motion, its mode, its action and its health. The rest seldom changes, so a server copies and
// compares that for a client only when its version is not the one that the client has.
type viewHead [headWords]uint32

const headWords = 12

// cachedView is an entity's view, but for its rest. It fills one line of a CPU's cache.
type cachedView struct {
	id sim.ID
	// version changes whenever the view has, and restVersion whenever its rest has. Neither is 0.
	version, restVersion uint32
	head                 viewHead
}

// viewCache works out each view once a round, for all of a server's clients.
type viewCache struct {
	world    *state.World
	restSize int
	views    []cachedView // by slot
	rests    []uint32     // by slot
	// current has the slots whose views are of this round.
	current bitSet
	// watched has the slots of the actors that were asked for in this spell of watchRounds, and in the last.
	watched [2]bitSet
	rounds  int
	fresh   []uint32 // room for 64 views
}

const watchRounds = 8

func newViewCache(world *state.World) viewCache {
	size := replication.ViewSize(world.Game)
	return viewCache{world: world, restSize: size - headWords, fresh: make([]uint32, 64*size)}
}

// beginRound works out the views of the actors that are being watched. In the order of their slots the columns are read
// from end to end, which is several times quicker than a row here and a row there as clients ask.
func (c *viewCache) beginRound() {
	clear(c.current)
	c.rounds++
	if c.rounds%watchRounds == 0 {
		c.watched[0], c.watched[1] = c.watched[1], c.watched[0]
		clear(c.watched[0])
	}
	for word, now := range c.watched[0] {
		if slots := now | c.watched[1][word]; slots != 0 {
			c.refreshActors(uint32(64*word), slots)
		}
	}
}

// refreshActors takes a bit for each slot from the first on. It fills all their views before it reads any, since a CPU
// stalls on a wide read of what it has just written word by word.
func (c *viewCache) refreshActors(first uint32, slots uint64) {
	store, actors := c.world.Store, c.world.Actors.IDs
	var ids [64]sim.ID
	count := 0
	for ; slots != 0; slots &= slots - 1 {
		slot := first + uint32(bits.TrailingZeros64(slots))
		if int(slot) >= store.Slots() { // the world has been reset or restored
			break
		}
		if row := store.RowOf(slot); row < len(actors) && actors[row].Slot() == slot {
			replication.Fill(c.world, c.freshView(count), state.ActorTable, int32(row))
			ids[count] = actors[row]
			count++
		}
	}
	for i, id := range ids[:count] {
		c.keep(id, c.freshView(i))
	}
}

func (c *viewCache) freshView(index int) replication.View {
	size := headWords + c.restSize
	return c.fresh[index*size:][:size]
}

// get returns an entity's view, until the next call, or nil if the entity is gone.
func (c *viewCache) get(id sim.ID) *cachedView {
	slot := id.Slot()
	if !c.current.has(slot) || c.views[slot].id != id {
		table, lives := c.world.Store.TableOf(id)
		if !lives {
			return nil
		}
		c.reach(int(slot))
		replication.Fill(c.world, c.freshView(0), table, int32(c.world.Store.RowOf(slot)))
		c.keep(id, c.freshView(0))
	}
	view := &c.views[slot]
	c.watched[0][slot/64] |= uint64(bit.Of(replication.View(view.head[:]).IsActor())) << (slot % 64)
	return view
}

func (c *viewCache) reach(slot int) {
	c.views, c.rests = reaching(c.views, slot), reaching(c.rests, (slot+1)*c.restSize-1)
	c.current = reaching(c.current, slot/64)
	c.watched[0], c.watched[1] = reaching(c.watched[0], slot/64), reaching(c.watched[1], slot/64)
}

// keep takes a view as an entity's.
func (c *viewCache) keep(id sim.ID, fresh replication.View) {
	view, head, rest := &c.views[id.Slot()], (*viewHead)(fresh), c.restOf(id)
	c.current[id.Slot()/64] |= 1 << (id.Slot() % 64)
	if view.id != id || !bytes.Equal(ecs.Bytes(rest), ecs.Bytes(fresh[headWords:])) {
		view.restVersion++
		copy(rest, fresh[headWords:])
	} else if view.head[0] == head[0] && view.head == *head { // the first word tells for most that move
		return
	}
	view.id, view.version, view.head = id, view.version+1, *head
}

// restOf is the rest of a view that the cache has.
func (c *viewCache) restOf(id sim.ID) []uint32 {
	return c.rests[int(id.Slot())*c.restSize:][:c.restSize]
}
