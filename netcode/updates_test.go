package netcode

import (
	"fmt"
	"slices"
	"testing"

	"github.com/riposte-sim/riposte/internal/simtest"
	"github.com/riposte-sim/riposte/rules"
	"github.com/riposte-sim/riposte/sim"
)

func viewsOf(world *sim.World) map[sim.ID]sim.View {
	views := map[sim.ID]sim.View{}
	for id := range world.Places() {
		views[id] = make(sim.View, world.Game().ViewSize())
		simtest.Check(world.View(id, views[id]))
	}
	return views
}

// The server's cache, its versions and the bases on both sides must all be right for this to hold.
func TestEveryUpdateIsTheViewThatTheWorldGaveOnItsTick(t *testing.T) {
	game := simtest.Must(sim.Compile(simtest.MixedConfig("")))
	for seed := range uint64(6) {
		world := game.NewWorld(seed)
		// The radius has entities come and go, and the rate has some be looked at too seldom to stay watched.
		options := ServerOptions{Radius: 5 + 3*float32(seed), UpdatesPerSecond: []int{20, 60, 2}[seed%3]}
		server := simtest.Must(NewServer[int](world, options))
		var clients []*Client
		var up, down []*Link
		for i := range 3 {
			simtest.Check(server.Join(i, simtest.Must(world.Spawn(sim.Actor{}))))
			link := Conditions{Latency: rules.Seconds(0.2 * float64(i)), Jitter: rules.Seconds(0.02), Loss: 0.2}
			clients = append(clients, NewClient(game, ClientOptions{}))
			up, down = append(up, NewLink(link, 60, seed, fmt.Sprint("up", i))), append(down, NewLink(link, 60, seed, ""))
		}
		truth, compared := map[sim.Tick]map[sim.ID]sim.View{}, 0
		for range 600 {
			for i, client := range clients {
				for packet := range down[i].Advance() {
					client.Receive(packet)
					compared += compareUpdates(t, client, truth)
				}
				client.Update(sim.Input{})
				up[i].Send(client.Packet())
				for packet := range up[i].Advance() {
					server.Receive(i, packet)
				}
			}
			simtest.Mix(world)
			simtest.Must(server.Step())
			truth[world.Tick()] = viewsOf(world)
			for i, packet := range server.Packets() {
				down[i].Send(packet)
				checkInterest(t, server.peers[i])
			}
		}
		if compared < 500 {
			t.Errorf("seed %d: only %d updates came", seed, compared)
		}
	}
}

// checkInterest goes through all entities, for a peer whose packet has just looked at who is near.
func checkInterest(t *testing.T, p *peer) {
	t.Helper()
	if p.connection == nil || p.answered || !p.scansInterest() || p.sequence == p.epoch {
		return
	}
	staying := map[sim.ID]bool{}
	for _, entity := range p.tracked {
		staying[entity.id] = !entity.gone
		if !entity.gone && !p.scannedNear(entity.id) && !p.stillNear(entity.id) {
			t.Fatalf("on tick %d %v is far or gone, and still tracked", p.world.Tick(), entity.id)
		}
	}
	for id := range p.world.Places() {
		if at := p.cache.scannedPlace(id); at != nil && p.within(at.x, at.z, p.Radius) && id != p.actor && !staying[id] {
			t.Fatalf("on tick %d %v is near, and not tracked", p.world.Tick(), id)
		}
	}
}

// compareUpdates checks those of the packet that a client has just taken, and counts them.
func compareUpdates(t *testing.T, c *Client, truth map[sim.Tick]map[sim.ID]sim.View) (count int) {
	t.Helper()
	p, size := &c.inbox.parsed, c.game.ViewSize()
	if c.stats.Dropped.Garbage > 0 {
		t.Fatal("a packet could not be read")
	}
	for i, u := range p.updates {
		if got := p.views[i*size:][:size]; u.id.Generation() != 0 && !slices.Equal(got, truth[p.tick][u.id]) {
			t.Fatalf("on tick %d %v came as %v, want %v", p.tick, u.id, got, truth[p.tick][u.id])
		}
	}
	return len(p.updates)
}
