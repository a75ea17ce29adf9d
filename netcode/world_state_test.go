package netcode_test

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/riposte-sim/riposte/internal/simtest"
	"github.com/riposte-sim/riposte/netcode"
	"github.com/riposte-sim/riposte/rules"
	"github.com/riposte-sim/riposte/sim"
)

// board is 32 KB of a world's state.
type board [8192]uint32

type gate struct {
	// Clock counts ticks, and Opened is the first on which somebody stood on the plate.
	Clock, Opened sim.Tick
	// Score matters to nobody's movement, and Wind blows everybody along Z.
	Score int32
	Wind  float32
}

var (
	boards = sim.NewWorldComponent[board]("board")
	gates  = sim.NewWorldComponent[gate]("gate")
)

func extendedMatch(t testing.TB, extension sim.Extension) *match {
	return newMatch(t, sim.Config{Extensions: []sim.Extension{extension}}, netcode.ServerOptions{})
}

// gateMatch has a plate from X = 5 on, and a board.
func gateMatch(t testing.TB) *match {
	run := func(w *sim.World) {
		g := simtest.Must(gates.Of(w))
		g.Clock++
		for i, id := range w.IDs() {
			if g.Opened == 0 && w.Positions()[i].X() > 5 {
				g.Opened = w.Tick()
			}
			if g.Wind != 0 {
				_ = w.Push(id, vec{0, 0, g.Wind}) // a client may not push the others
			}
		}
	}
	return extendedMatch(t, sim.Extension{
		Components: []sim.ComponentType{boards, gates}, Systems: []sim.System{{Name: "gate", Run: run}},
	})
}

func TestWhatTheOwnActorDoesToTheWorldIsPredictedWithNoReplay(t *testing.T) {
	m := gateMatch(t)
	s := m.join(sim.Actor{}, oneWay(100), func(w *sim.World, _ sim.ID) (input sim.Input) {
		if w.Tick() > 120 {
			input.Move = mgl32.Vec2{1, 0}
		}
		return input
	})
	m.seconds(1)
	s.down.Loss = 0.3
	before, early := s.Stats(), false
	for range 240 {
		m.run(1)
		got := gates.Get(s.World())
		if got.Clock != s.World().Tick() {
			t.Fatalf("on its tick %d the client's clock is at %d", s.World().Tick(), got.Clock)
		}
		early = early || got.Opened > 0 && gates.Get(m.world).Opened == 0
	}
	got, want := gates.Get(s.World()).Opened, gates.Get(m.world).Opened
	if after := s.Stats(); !early || got != want || after.Replayed != before.Replayed || after.Corrections > 0 {
		t.Errorf("the gate opened on tick %d against %d, early %v: %+v", got, want, early, after)
	}
}

func TestAChangeOfTheWorldIsACorrectionOnlyIfItReachesTheActor(t *testing.T) {
	m := gateMatch(t)
	s := m.join(sim.Actor{}, oneWay(100), idle)
	m.seconds(1)
	before, g := s.Stats(), simtest.Must(gates.Of(m.world))
	g.Score = 3
	m.seconds(1)
	if after := s.Stats(); gates.Get(s.World()).Score != 3 || after.Replayed == before.Replayed || after.Corrections > 0 {
		t.Fatalf("the client has %+v: %+v", gates.Get(s.World()), after)
	}
	// The wind starts after a step, so that the packet which brings it has the actor as it was predicted.
	m.afterStep = func() { g.Wind = 2 }
	m.seconds(1)
	if after := s.Stats(); after.Corrections != 1 || after.Correction == 0 {
		t.Errorf("%+v", after)
	}
}

func TestAWrongGuessAtTheWorldIsTakenBackThoughTheServerSendsNothing(t *testing.T) {
	guess := func(w *sim.World) {
		if w.IsReplica() && w.Tick() == 100 {
			simtest.Must(gates.Of(w)).Score++
		}
	}
	m := extendedMatch(t, sim.Extension{
		Components: []sim.ComponentType{gates}, Systems: []sim.System{{Name: "guess", Run: guess}},
	})
	s := m.join(sim.Actor{}, oneWay(100), idle)
	m.run(100)
	guessed := gates.Get(s.World()).Score
	m.run(10)
	if guessed != 1 || gates.Get(s.World()).Score != 0 {
		t.Errorf("the client guessed %d, and now has %d", guessed, gates.Get(s.World()).Score)
	}
}

// The host writes the tick into word 0, so that a client's board says which of the server's it must be.
func TestAClientThatIsNotBehindHasTheWholeBoardOfOneTick(t *testing.T) {
	for seed := range uint64(6) {
		m, random := gateMatch(t), rand.New(rand.NewPCG(seed, 1))
		link := rough
		link.Loss, link.Latency = 0.1*float32(seed%3), rules.Seconds(0.05+0.6*float64(seed/5))
		truth, history, compared := simtest.Must(boards.Of(m.world)), map[uint32]board{}, 0
		var start sim.Snapshot
		for tick := range 1500 {
			switch tick {
			case 0, 500:
				m.join(sim.Actor{}, link, masher(0, 900)).tap = func(packet []byte) {
					if len(packet) > netcode.DefaultPacketSize {
						t.Fatalf("a packet has %d bytes", len(packet))
					}
				}
			case 600:
				m.world.Save(&start)
			case 700:
				simtest.Check(m.world.Restore(&start))
			}
			m.seats[0].muted, m.seats[0].down.Loss = tick > 100 && tick < 200, link.Loss
			if tick > 250 && tick < 450 { // for longer than the window of packets
				m.seats[0].down.Loss = 1
			}
			changes := []int{0, 0, 1, 3, 20}[random.IntN(5)]
			if random.IntN(100) == 0 {
				changes = 1500
			}
			for ; changes > 0 && tick < 1000; changes-- {
				truth[random.IntN(len(truth))] = random.Uint32() >> random.IntN(40)
			}
			truth[0] = uint32(tick + 1)
			history[truth[0]] = *truth
			m.run(1)
			for _, s := range m.seats {
				if s.World() == nil || s.Stats().WorldBehind {
					continue
				}
				compared++
				if got := boards.Get(s.World()); got != history[got[0]] {
					t.Fatalf("seed %d, tick %d: a client's board of tick %d is not the server's", seed, tick, got[0])
				}
			}
		}
		behind := func(s *seat) bool { return s.Stats().WorldBehind || s.Stats().Dropped.Garbage > 0 }
		if compared < 500 || slices.ContainsFunc(m.seats, behind) {
			t.Errorf("seed %d: %d boards were whole: %+v", seed, compared, m.seats[0].Stats())
		}
	}
}

func TestNoWordStarvesWhenMoreChangesThanALinkCarries(t *testing.T) {
	m := gateMatch(t)
	s, truth := m.join(sim.Actor{}, oneWay(50), idle), simtest.Must(boards.Of(m.world))
	for tick := range uint32(200) {
		for i := range truth {
			truth[i] = tick
		}
		m.run(1)
	}
	// A word takes at most 17 bits here, so a packet has over 500 and the board takes under 17 packets.
	got := boards.Get(s.World())
	if oldest := slices.Min(got[:]); oldest < 199-17-4 || !s.Stats().WorldBehind {
		t.Errorf("the client's oldest word is of tick %d: %+v", oldest, s.Stats())
	}
}

func TestOnlyChangesToTheWorldAreSent(t *testing.T) {
	const ticks = 120
	// bytesDown counts those of joining, and those of as many ticks after that.
	bytesDown := func(fill uint32, types ...sim.ComponentType) (joining, later int) {
		m := extendedMatch(t, sim.Extension{Components: types})
		if truth, err := boards.Of(m.world); err == nil {
			copy(truth[:], slices.Repeat([]uint32{fill}, len(truth)))
		}
		m.join(sim.Actor{}, oneWay(50), idle)
		m.run(ticks)
		joining = m.stats(0).BytesOut
		m.run(ticks)
		return joining, m.stats(0).BytesOut - joining
	}
	bareJoining, bare := bytesDown(0)
	emptyJoining, _ := bytesDown(0, boards)
	fullJoining, full := bytesDown(1<<30, boards)
	// With nothing to say a packet has 4 bits more. A full word takes 41 bits.
	if emptyJoining > bareJoining+ticks || full > bare+ticks || fullJoining > bareJoining+len(board{})*6 {
		t.Errorf("joining took %d, %d and %d bytes, and then %d and %d", bareJoining, emptyJoining, fullJoining, bare, full)
	}
}

// BenchmarkWorldState is a tick of a server and 16 clients, with 4 changes to 32 KB.
func BenchmarkWorldState(b *testing.B) {
	m, random := gateMatch(b), rand.New(rand.NewPCG(1, 1))
	for i := range 16 {
		m.join(sim.Actor{Position: vec{0, 0, float32(200 * i)}}, oneWay(50), idle)
	}
	truth := simtest.Must(boards.Of(m.world))
	for b.Loop() {
		for range 4 {
			truth[random.IntN(len(truth))]++
		}
		m.run(1)
	}
}
