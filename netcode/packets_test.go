package netcode

import (
	"errors"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/riposte-sim/riposte/internal/bit"
	"github.com/riposte-sim/riposte/internal/simtest"
	"github.com/riposte-sim/riposte/sim"
)

const testSession = 9

var testGame = simtest.Must(sim.Compile(sim.Config{}))

// pair is a server and a client, joined directly, in a world with one of everything.
type pair struct {
	server *Server[int]
	client *Client
	// up and down are the bodies of the last packets each way.
	up, down []byte
}

func newPair(ticks int) *pair {
	world := testGame.NewWorld(1)
	p := &pair{server: simtest.Must(NewServer[int](world, ServerOptions{})), client: NewClient(testGame, ClientOptions{Session: testSession})}
	for _, character := range []string{"brawler", "mage", "cart"} {
		simtest.Must(world.Spawn(sim.Actor{Character: character}))
	}
	simtest.Must(world.SpawnProduct(sim.Product{Position: mgl32.Vec3{0, 1, 2}}))
	simtest.Check(p.server.Join(0, world.IDs()[0]))
	for range ticks {
		p.tick()
	}
	return p
}

func (p *pair) tick() {
	p.client.Update(sim.Input{Move: mgl32.Vec2{1, 0}, Pressed: 1})
	packet := p.client.Packet()
	p.up = slices.Clone(packet[:max(len(packet)-checksumSize, 0)])
	p.server.Receive(0, packet)
	simtest.Mash(p.server.world)
	simtest.Must(p.server.Step())
	for _, packet := range p.server.Packets() {
		p.down = slices.Clone(packet[:len(packet)-checksumSize])
		p.client.Receive(packet)
	}
}

// sealed gives a body the right checksum, so that it gets as far as the reader.
func sealed(body []byte) []byte {
	salt := uint32(testSession)
	if len(body) > 0 && body[0] == helloPacket {
		salt = 0
	}
	return seal(&writer{out: slices.Clone(body)}, salt)
}

func FuzzServerReceive(f *testing.F) {
	for _, ticks := range []int{1, 2, 13} {
		f.Add(newPair(ticks).up)
	}
	f.Fuzz(func(t *testing.T, body []byte) {
		p := newPair(12)
		others := simtest.Must(p.server.world.AppendRow(nil, p.server.world.IDs()[1]))
		p.server.Receive(0, sealed(body))
		if !slices.Equal(others, simtest.Must(p.server.world.AppendRow(nil, p.server.world.IDs()[1]))) {
			t.Error("a packet changed another's actor")
		}
		for range 8 {
			p.tick()
		}
	})
}

func FuzzClientReceive(f *testing.F) {
	for _, ticks := range []int{0, 12} {
		f.Add(newPair(ticks+1).down, ticks == 0)
	}
	f.Fuzz(func(_ *testing.T, body []byte, first bool) {
		p := newPair(12 * bit.Of(!first))
		p.client.Receive(sealed(body))
		for range 12 {
			p.client.Update(sim.Input{Pressed: 0xffff})
			p.client.Packet()
		}
		if w := p.client.World(); w != nil {
			for _, id := range w.IDs() {
				simtest.Must(w.State(id))
			}
			w.Projectiles(nil)
		}
	})
}

func TestFarFutureInputIsDropped(t *testing.T) {
	p := newPair(12)
	w := begin(nil, inputPacket)
	w.put(0, 32)
	w.put64(0)
	w.put(uint32(p.server.world.Tick())+leadSeconds*60, 32)
	w.number(0)
	w.put(1, 8)
	w.flag(false)
	before := p.server.peers[0].inputs.have
	p.server.Receive(0, seal(&w, testSession))
	if stats, _ := p.server.Stats(0); stats.Dropped.FarFuture != 1 || p.server.peers[0].inputs.have != before {
		t.Errorf("%+v", stats)
	}
}

func TestAnotherProtocolIsRefusedByName(t *testing.T) {
	p := newPair(0)
	w := begin(nil, helloPacket)
	(&hello{protocol: Protocol + 1, session: testSession}).write(&w)
	p.server.Receive(0, seal(&w, 0))
	for _, packet := range p.server.Packets() {
		p.client.Receive(packet)
	}
	stats, _ := p.server.Stats(0)
	if _, refused := errors.AsType[*Refusal](p.client.Err()); !refused || stats.Refusal.Error() != "the server speaks protocol 1, and the client protocol 2" {
		t.Errorf("got %v and %+v", p.client.Err(), stats)
	}
}

func TestDeltasComeBackAsWrittenAndWithinTheirBound(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for range 2000 {
		base := make([]uint32, hotWords+random.IntN(150))
		words, share := slices.Clone(base), 1+random.IntN(20)
		for i := range base {
			base[i] = random.Uint32()
			if words[i] = base[i]; random.IntN(share) == 0 {
				words[i] += uint32(int32(random.Uint32()) >> (random.IntN(32) * (share % 2) * bit.Of(share > 1)))
			}
		}
		var w writer
		w.delta(words, base)
		r := reader{in: w.finish()}
		if r.delta(base); r.broken || !slices.Equal(base, words) || len(r.in) > longestDelta(len(words)) {
			t.Fatalf("%d words took %d bytes, or came back wrong", len(words), len(r.in))
		}
	}
}
