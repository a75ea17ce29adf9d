package netcode

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/riposte-sim/riposte/ecs"
	"github.com/riposte-sim/riposte/internal/simtest"
	"github.com/riposte-sim/riposte/sim"
)

// testTag is the id of a pair's client.
const testTag = 9

var (
	testGame = simtest.Must(sim.Compile(sim.Config{}))

	testFlags = sim.NewWorldComponent[[1000]bool]("flags")
	// extendedGame has custom input, a component of each scope, and more state of the world's than fits in a packet.
	extendedGame = simtest.Must(sim.Compile(sim.Config{Extensions: []sim.Extension{{
		CustomInput: 3,
		Components: []sim.ComponentType{
			testFlags, sim.NewComponent[bool]("server").WithScope(sim.ScopeServer),
			sim.NewComponent[bool]("owner").WithScope(sim.ScopeOwner), sim.NewComponent[bool]("all"),
		},
	}}}))
)

func gameOf(extended bool) *sim.Game {
	if extended {
		return extendedGame
	}
	return testGame
}

// pair is a server and a client, joined directly, in a world with one of everything.
type pair struct {
	server *Server[int]
	client *Client
	// up and down are the bodies of the last packets each way.
	up, down []byte
}

func newPair(ticks int) *pair { return newPairIn(testGame, ticks) }

func newPairIn(game *sim.Game, ticks int) *pair {
	world := game.NewWorld(1)
	p := &pair{server: simtest.Must(NewServer[int](world, ServerOptions{}))}
	p.client = NewClient(game, ClientOptions{})
	p.client.link.id = testTag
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
	input := sim.Input{Move: mgl32.Vec2{1, 0}, Pressed: 1}
	if flags, err := testFlags.Of(p.server.world); err == nil {
		tick := int(p.server.world.Tick())
		input.Custom[2] = byte(tick)
		for i := 0; i < len(flags); i += 1 + tick*tick {
			flags[i] = !flags[i]
		}
	}
	p.client.Update(input)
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
func (p *pair) sealed(body []byte) []byte {
	var salt uint32
	if len(body) > 0 {
		salt = saltOf(body[0], testTag, p.client.inbox.key)
	}
	return seal(&writer{out: slices.Clone(body)}, salt)
}

func FuzzServerReceive(f *testing.F) {
	for _, ticks := range []int{1, 2, 13} {
		f.Add(newPair(ticks).up, false)
		f.Add(newPairIn(extendedGame, ticks).up, true)
	}
	f.Fuzz(func(t *testing.T, body []byte, extended bool) {
		p := newPairIn(gameOf(extended), 12)
		others := simtest.Must(p.server.world.AppendRow(nil, p.server.world.IDs()[1]))
		p.server.Receive(0, p.sealed(body))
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
		f.Add(newPair(ticks+1).down, ticks == 0, false)
		f.Add(newPairIn(extendedGame, ticks+1).down, ticks == 0, true)
	}
	f.Fuzz(func(t *testing.T, body []byte, first, extended bool) {
		ticks := 12
		if first {
			ticks = 0
		}
		p := newPairIn(gameOf(extended), ticks)
		p.client.Receive(p.sealed(body))
		for range 12 {
			p.client.Update(sim.Input{Pressed: 0xffff})
			p.client.Packet()
		}
		if w := p.client.World(); w != nil {
			for _, id := range w.IDs() {
				simtest.Must(w.State(id))
			}
			w.Projectiles(nil)
			if flags := testFlags.Get(w); slices.Max(ecs.Bytes(flags[:])) > 1 {
				t.Error("a boolean is neither true nor false")
			}
		}
	})
}

func TestCustomInputThatTheGameLacksIsGarbage(t *testing.T) {
	p := newPairIn(extendedGame, 12)
	p.client.Update(sim.Input{})
	p.client.prediction.at(p.client.world.Tick() - 1).input.Custom[3] = 1
	p.server.Receive(0, p.client.Packet())
	if stats, _ := p.server.Stats(0); stats.Dropped.Garbage != 1 {
		t.Errorf("%+v", stats)
	}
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
	p.server.Receive(0, seal(&w, p.client.inbox.key))
	if stats, _ := p.server.Stats(0); stats.Dropped.FarFuture != 1 || p.server.peers[0].inputs.have != before {
		t.Errorf("%+v", stats)
	}
}

// firstHello is a hello as protocol 1 wrote it, but for the protocol's number.
func firstHello(protocol uint32, digest sim.Digest) (body []byte) {
	order := binary.LittleEndian
	body = order.AppendUint32(order.AppendUint32([]byte{1}, protocol), testTag)
	for _, sum := range []uint64{digest.Rules, digest.Level, digest.Components} {
		body = order.AppendUint64(body, sum)
	}
	return order.AppendUint32(body, 0)
}

// firstRefusal is a refusal for a different level as protocol 1 wrote it, but for the protocol's number.
func firstRefusal(protocol uint32) (body []byte) {
	return append(binary.LittleEndian.AppendUint32([]byte{2}, protocol), 0b010)
}

func TestHellosAndRefusalsAreReadAcrossProtocols(t *testing.T) {
	digest := testGame.Digest()
	if own := newPair(0).client.Packet(); !bytes.HasPrefix(own, firstHello(protocolVersion, digest)) {
		t.Errorf("another protocol cannot read the hello %x", own)
	}
	digest.Level++
	for _, other := range []uint32{1, protocolVersion + 1} {
		p := newPair(0)
		p.server.Receive(0, p.sealed(firstHello(other, digest)))
		var answer []byte
		for _, packet := range p.server.Packets() {
			answer = packet
		}
		stats, _ := p.server.Stats(0)
		want := fmt.Sprintf("the server speaks protocol %d, and the client protocol %d", protocolVersion, other)
		if !bytes.Equal(answer, p.sealed(firstRefusal(protocolVersion))) || stats.Refusal.Error() != want {
			t.Errorf("protocol %d was answered with %x, for %v", other, answer, stats.Refusal)
		}

		p.client.Receive(p.sealed(firstRefusal(other)))
		refusal, refused := errors.AsType[*Refusal](p.client.Err())
		if !refused || *refusal != (Refusal{ServerProtocol: int(other), ClientProtocol: protocolVersion, Level: true}) {
			t.Errorf("the refusal of protocol %d was read as %#v", other, p.client.Err())
		}
	}
}

func TestDeltasComeBackAsWrittenAndWithinTheirBound(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for range 2000 {
		base := make([]uint32, hotWords+random.IntN(150))
		words, share := slices.Clone(base), 1+random.IntN(20)
		for i := range base {
			base[i] = random.Uint32()
			words[i] = base[i]
			if random.IntN(share) == 0 {
				change, shift := int32(random.Uint32()), random.IntN(32)
				if share > 1 && share%2 == 1 { // the other records have only large changes
					change >>= shift
				}
				words[i] += uint32(change)
			}
		}
		var w writer
		w.delta(words, base)
		r := reader{in: w.finish()}
		r.delta(base)
		if r.broken || !slices.Equal(base, words) || len(r.in) > longestDelta(len(words)) {
			t.Fatalf("%d words took %d bytes, or came back wrong", len(words), len(r.in))
		}
	}
}

// BenchmarkDelta writes records in which most hot words and a few others have changed, by amounts of mixed sizes.
func BenchmarkDelta(b *testing.B) {
	random, base := rand.New(rand.NewPCG(1, 1)), make([]uint32, 20)
	records := make([][]uint32, 1<<14)
	for n := range records {
		records[n] = slices.Clone(base)
		for i := range base {
			if i < hotWords && random.IntN(3) > 0 || random.IntN(20) == 0 {
				records[n][i] = random.Uint32N(1 << random.IntN(12))
			}
		}
	}
	out := make([]byte, 0, longestDelta(len(base)))
	for n := 0; b.Loop(); n++ {
		w := writer{out: out}
		w.delta(records[n%len(records)], base)
	}
}
