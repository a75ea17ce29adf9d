package bench

import (
	"cmp"
	"runtime"
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/riposte-sim/riposte/bench/workload"
	"github.com/riposte-sim/riposte/exact"
	"github.com/riposte-sim/riposte/internal/simtest"
	"github.com/riposte-sim/riposte/netcode"
	"github.com/riposte-sim/riposte/rules"
	"github.com/riposte-sim/riposte/sim"
)

// venue is a server with a crowd, one to 16 m², and real clients 50 ms away.
type venue struct {
	world    *sim.World
	server   *netcode.Server[int]
	source   sim.InputSource
	control  netcode.Controller
	players  []sim.ID
	clients  []*netcode.Client
	up, down []*netcode.Link
	// clientGame, if set, is what the clients play in place of the world's own game.
	clientGame *sim.Game
	// events is those of the last tick.
	events []sim.Event
	// The server's time goes to receiving, stepping and sending, and playing is that of the clients.
	receiving, stepping, sending, playing time.Duration
}

// crowdedVenue has a crowd under the prepared input.
func crowdedVenue(actors, clients int) *venue {
	c, place := flatCrowd(workload.Calm, actors), places(actors)
	for _, id := range c.World.IDs() {
		simtest.Check(c.World.Teleport(id, place()))
	}
	v := &venue{source: &walkers{c}, control: player}
	return v.open(c.World, clients, func() sim.Actor { return sim.Actor{Position: place()} })
}

// rowdyVenue has brawlers, among whom the players also swing.
func rowdyVenue(actors, clients int) *venue {
	fight, place := newBrawl("brawler", actors), places(actors)
	v := &venue{source: &brawlers{fight, actors}, control: func(w *sim.World, id sim.ID) sim.Input {
		input := player(w, id)
		if input.Pressed != 0 {
			input.Pressed = fight.attack
		}
		return input
	}}
	return v.open(fight.world, clients, func() sim.Actor { return sim.Actor{Character: "brawler", Position: place()} })
}

func places(actors int) func() mgl32.Vec3 {
	random, side := exact.NewStream(1, "venue").At(0, 0), exact.Sqrt(float32(squareMetresEach*actors))
	return func() mgl32.Vec3 { return mgl32.Vec3{random.Float(), 0, random.Float()}.Mul(side) }
}

func (v *venue) open(world *sim.World, clients int, nextPlayer func() sim.Actor) *venue {
	v.world, v.server = world, simtest.Must(netcode.NewServer[int](world, netcode.ServerOptions{}))
	link := netcode.Conditions{Latency: rules.Seconds(0.05)}
	for i := range clients {
		v.players = append(v.players, simtest.Must(world.Spawn(nextPlayer())))
		simtest.Check(v.server.Join(i, v.players[i]))
		v.clients = append(v.clients, netcode.NewClient(cmp.Or(v.clientGame, world.Game()), netcode.ClientOptions{}))
		v.up, v.down = append(v.up, netcode.NewLink(link, 60, 1, "")), append(v.down, netcode.NewLink(link, 60, 1, ""))
	}
	for range 120 {
		v.tick()
	}
	v.reset()
	return v
}

func (v *venue) reset() { v.receiving, v.stepping, v.sending, v.playing = 0, 0, 0, 0 }

func (v *venue) serving() time.Duration { return v.receiving + v.stepping + v.sending }

func player(w *sim.World, id sim.ID) (input sim.Input) {
	random := exact.NewStream(1, "player").At(uint64(id), int64(w.Tick()/30))
	input.Move = random.Direction()
	if w.Tick()%60 == 0 {
		input.Pressed = workload.Jump
	}
	return input
}

// walkers and brawlers give a crowd its input, and leave the players' actors, which come after it, alone.
type (
	walkers  struct{ crowd }
	brawlers struct {
		fight *brawl
		count int
	}
)

func (b *brawlers) Feed(batch *sim.Batch) {
	ids := batch.IDs
	batch.IDs = ids[:max(min(b.count-batch.First, len(ids)), 0)]
	b.fight.Feed(batch)
	batch.IDs = ids
}

func (w *walkers) Feed(batch *sim.Batch) {
	if frame := w.load.Frame(int(batch.Tick)); batch.First/workload.BlockSize < len(frame) {
		batch.ChangeMoves(frame[batch.First/workload.BlockSize].Sticks)
		batch.ChangeHeld(frame[batch.First/workload.BlockSize].Buttons)
	}
}

func (v *venue) tick() {
	v.play()
	v.serve()
}

// lap adds the time since a start to a total, and returns the next start.
func lap(total *time.Duration, start time.Time) time.Time {
	now := time.Now()
	*total += now.Sub(start)
	return now
}

func (v *venue) play() {
	defer lap(&v.playing, time.Now())
	for i, client := range v.clients {
		for packet := range v.down[i].Advance() {
			client.Receive(packet)
		}
		client.UpdateWith(v.control)
		v.up[i].Send(client.Packet())
	}
}

func (v *venue) serve() {
	start := time.Now()
	for i, up := range v.up {
		for packet := range up.Advance() {
			v.server.Receive(i, packet)
		}
	}
	start = lap(&v.receiving, start)
	v.events = simtest.Must(v.server.StepFrom(v.source))
	start = lap(&v.stepping, start)
	for i, packet := range v.server.Packets() {
		v.down[i].Send(packet)
	}
	lap(&v.sending, start)
}

// countedTick returns the server's allocations in a tick, and not the clients'.
func (v *venue) countedTick() uint64 {
	var before, after runtime.MemStats
	v.play()
	runtime.ReadMemStats(&before)
	v.serve()
	runtime.ReadMemStats(&after)
	return after.Mallocs - before.Mallocs
}

func (v *venue) sent() (bytes, updates int) {
	for i := range v.clients {
		stats, _ := v.server.Stats(i)
		bytes, updates = bytes+stats.BytesOut, updates+stats.Updates
	}
	return bytes, updates
}

// BenchmarkServer times the server's whole tick, its world's step included. The bytes of an update
// include its share of headers, of the client's own actor and of events.
func BenchmarkServer(b *testing.B) { crowdedVenue(10_000, 100).measure(b) }

// BenchmarkServerInBrawl is the same among fighters, whose hits are events for all who are near.
func BenchmarkServerInBrawl(b *testing.B) { rowdyVenue(2000, 64).measure(b) }

// measure gives the server's time and allocations as the operation's.
func (v *venue) measure(b *testing.B) {
	bytes, updates := v.sent()
	var allocations uint64
	for b.Loop() {
		allocations += v.countedTick()
	}
	moreBytes, moreUpdates := v.sent()
	b.ReportMetric(float64(v.serving().Nanoseconds())/float64(b.N), "ns/op")
	b.ReportMetric(v.serving().Seconds()*1000/float64(b.N), "ms/server-tick")
	b.ReportMetric(float64(allocations)/float64(b.N), "allocs/server-tick")
	reportShare(b, "receive", v.receiving, v.serving())
	reportShare(b, "send", v.sending, v.serving())
	b.ReportMetric(v.playing.Seconds()*1e6/float64(b.N*len(v.clients)), "µs/client-tick")
	b.ReportMetric(float64(moreBytes-bytes)/float64(moreUpdates-updates), "bytes/update")
	b.ReportMetric(float64(moreUpdates-updates)/float64(b.N*len(v.clients)), "updates/packet")
}

// BenchmarkRollback restores a world of 100 actors, and runs 8 ticks again.
func BenchmarkRollback(b *testing.B) {
	c := flatCrowd(workload.Calm, 100)
	var snapshot sim.Snapshot
	c.World.Save(&snapshot)
	b.ReportAllocs()
	for b.Loop() {
		simtest.Check(c.World.Restore(&snapshot))
		for range 8 {
			c.step()
		}
	}
}
