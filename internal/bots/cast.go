package bots

import (
	"sync"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/riposte-sim/riposte/ecs"
	"github.com/riposte-sim/riposte/exact"
	"github.com/riposte-sim/riposte/internal/roster"
	"github.com/riposte-sim/riposte/sim"
)

// Cast is what the players of one run share.
type Cast struct {
	// IDs is the actors, by their numbers in the file.
	IDs *roster.IDs
	// seats is scratch memory, by batch so that workers share none. Few worlds need more than the first.
	first seat
	seats []*seat
	mutex sync.Mutex
	// loads is what each actor carried after the last step, which a worker cannot ask the world.
	loads  []int32
	client *sim.World
}

// NewCast has room for some actors.
func NewCast(actors int) *Cast {
	c := &Cast{seats: make([]*seat, 0, actors/sim.BatchSize)}
	c.first.cast = c
	return c
}

// Reset readies the cast for tick 0.
func (c *Cast) Reset(ids *roster.IDs) {
	c.IDs = ids
	clear(c.loads)
}

// FollowLoads makes [Cast.Observe] keep what each actor carries. It returns that memory, as [Player.Memory] does.
func (c *Cast) FollowLoads(actors int) []byte {
	c.loads = make([]int32, actors)
	return ecs.Bytes(c.loads)
}

// Observe takes in one step.
func (c *Cast) Observe(world *sim.World, events []sim.Event) {
	for i := 0; i < len(events) && c.loads != nil; i++ {
		if number, ours := c.IDs.Number(events[i].Actor); ours && events[i].Kind == sim.ProductChanged {
			state, _ := world.State(events[i].Actor) // one that was removed carries nothing
			c.loads[number] = int32(state.Carrying)
		}
	}
}

// Through makes the players see others as a client's world does or, with nil, as the server's world does.
func (c *Cast) Through(client *sim.World) { c.client = client }

// seat returns a batch's. The world may have more batches than the cast has actors for, so they grow under a lock.
func (c *Cast) seat(batch *sim.Batch) *seat {
	number := batch.First / sim.BatchSize
	if number == 0 {
		return &c.first
	}
	c.mutex.Lock()
	defer c.mutex.Unlock()
	for len(c.seats) < number {
		c.seats = append(c.seats, &seat{cast: c})
	}
	return c.seats[number-1]
}

// carrying counts an actor's products. With no cast, the world is a whole one, which can be asked.
func (c *Cast) carrying(world *sim.World, id sim.ID) int {
	if c == nil || c.client != nil {
		if c != nil {
			world = c.client
		}
		state, _ := world.State(id)
		return state.Carrying
	}
	if number, ours := c.IDs.Number(id); ours {
		return int(c.loads[number])
	}
	return 0
}

// sleepers are members that each have a mind of plain data, and sleep until a deadline.
type sleepers[Mind comparable] struct {
	cast   *Cast
	name   string
	stream exact.Stream
	minds  []Mind
	wakes  []sim.Tick
	due    []int32 // scratch, by member so that batches do not share any
}

func newSleepers[Mind comparable](cast *Cast, name string, members int) sleepers[Mind] {
	return sleepers[Mind]{
		cast: cast, name: name,
		minds: make([]Mind, members), wakes: make([]sim.Tick, members), due: make([]int32, members),
	}
}

// Reset has every member wake on tick 0 with nothing in mind.
func (s *sleepers[Mind]) Reset(seed uint64) {
	s.stream = exact.NewStream(seed, s.name)
	clear(s.minds)
	clear(s.wakes)
}

// Memory is the minds and the deadlines.
func (s *sleepers[Mind]) Memory() [][]byte { return [][]byte{ecs.Bytes(s.minds), ecs.Bytes(s.wakes)} }

// asleep is a quick test for a lone seat, whose deadline has seldom come.
func (s *sleepers[Mind]) asleep(batch *sim.Batch, seats Seats) bool {
	return seats.Count == 1 && s.wakes[seats.Member] > batch.Tick
}

// awake lists the seats whose deadline has come.
func (s *sleepers[Mind]) awake(batch *sim.Batch, seats Seats) []int32 {
	if s.asleep(batch, seats) {
		return nil
	}
	first, end := seats.Member, seats.Member+seats.Count
	return sim.Due(s.wakes[first:end], batch.Tick, s.due[first:end:end])
}

func flat(v mgl32.Vec3) mgl32.Vec2 { return mgl32.Vec2{v[0], v[2]} }

func level(v mgl32.Vec2) mgl32.Vec3 { return mgl32.Vec3{v[0], 0, v[1]} }
