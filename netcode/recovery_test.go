package netcode_test

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/riposte-sim/riposte/exact"
	"github.com/riposte-sim/riposte/internal/simtest"
	"github.com/riposte-sim/riposte/netcode"
	"github.com/riposte-sim/riposte/rules"
	"github.com/riposte-sim/riposte/sim"
)

// seconds runs the match for a time.
func (m *match) seconds(count float64) { m.run(rules.Seconds(count).Up(m.world.Game().TickRate())) }

// rejoin gives a peer that has left a new actor.
func (m *match) rejoin(number int) {
	m.seats[number].actor = simtest.Must(m.world.Spawn(sim.Actor{Position: vec{float32(number), 0, 4}}))
	simtest.Check(m.Join(number, m.seats[number].actor))
}

// replaceServer moves the match to a new server and a new world.
func (m *match) replaceServer(game *sim.Game) {
	m.world = game.NewWorld(m.world.Seed() + 1)
	m.Server = simtest.Must(netcode.NewServer[int](m.world, netcode.ServerOptions{}))
	for number := range m.seats {
		m.rejoin(number)
	}
}

// reconnect gives a seat a new client, with the same Session as the first had.
func (m *match) reconnect(number int) {
	m.seats[number].Client = netcode.NewClient(m.world.Game(), netcode.ClientOptions{Session: uint32(100 + number)})
}

// expectPlaying checks that a client's one press starts one jump on the server, and that the two then agree.
func (m *match) expectPlaying(s *seat) {
	m.t.Helper()
	if s.Err() != nil || s.Actor() != s.actor || !s.World().Has(s.actor) {
		m.t.Fatalf("the client of %v has %v: %v, %+v", s.actor, s.Actor(), s.Err(), s.Stats())
	}
	s.control = idle
	m.seconds(2)
	m.events, s.events = nil, nil
	jump := simtest.Must(m.world.Game().Button("jump"))
	s.control = tapOn(s.World().Tick()+2, jump, false)
	m.seconds(4)
	s.control = idle
	jumps := slices.DeleteFunc(slices.Clone(m.events), func(e sim.Event) bool {
		return e.Kind != sim.ActionStarted || e.Actor != s.actor || e.Button != jump.First()
	})
	if len(jumps) != 1 || s.Err() != nil {
		m.t.Fatalf("one press started %d jumps: %v, %+v", len(jumps), s.Err(), s.Stats())
	}
	m.expectSoundEvents(s)
	m.expectAgreement(s, 45)
}

func TestClientPlaysAgainByItself(t *testing.T) {
	restore := func(m *match, tick sim.Tick, character string) {
		other := m.world.Game().NewWorld(m.world.Seed())
		simtest.Must(other.Spawn(sim.Actor{Character: character, Position: vec{3, 0, 3}}))
		simtest.Must(other.SpawnProduct(sim.Product{Position: vec{5, 0, 5}})) // under the bystander's id
		simtest.Check(other.Seek(tick))
		var saved sim.Snapshot
		other.Save(&saved)
		simtest.Check(m.world.Restore(&saved))
	}
	for name, c := range map[string]struct {
		trouble func(*match)
		rejoins int
	}{
		"leave and join": {func(m *match) { simtest.Check(m.Leave(0)); m.rejoin(0) }, 1},
		"leave, and join long after": {func(m *match) {
			simtest.Check(m.Leave(0))
			m.seconds(8)
			m.rejoin(0)
		}, 1},
		"a new server":             {func(m *match) { m.replaceServer(m.world.Game()) }, 1},
		"the same session":         {func(m *match) { m.reconnect(0) }, 0},
		"a much later tick":        {func(m *match) { restore(m, 1_000_000, "default") }, 0},
		"the next tick":            {func(m *match) { restore(m, m.world.Tick()+1, "default") }, 0},
		"another state, same tick": {func(m *match) { restore(m, m.world.Tick(), "brawler") }, 0},
	} {
		for _, rate := range []int{10, 60, 240} {
			t.Run(fmt.Sprint(name, " at ", rate), func(t *testing.T) {
				m := newMatch(t, sim.Config{TickRate: rate}, netcode.ServerOptions{})
				s := m.join(sim.Actor{}, rough, runner)
				simtest.Must(m.world.Spawn(sim.Actor{Position: vec{0, 0, 2}}))
				m.seconds(2)
				c.trouble(m)
				m.seconds(2)
				m.expectPlaying(s)
				if s.Stats().Rejoins != c.rejoins || m.stats(0).Session != 100 {
					t.Errorf("%+v and %+v", s.Stats(), m.stats(0))
				}
			})
		}
	}
}

func TestHellosOfOlderClientsDoNotDisturbTheOneThatPlays(t *testing.T) {
	m := newMatch(t, sim.Config{}, netcode.ServerOptions{})
	s := m.join(sim.Actor{}, oneWay(50), idle)
	otherGame := netcode.NewClient(simtest.Must(sim.Compile(sim.Config{TickRate: 30})), netcode.ClientOptions{})
	neverHeard := netcode.NewClient(m.world.Game(), netcode.ClientOptions{})
	late := [][]byte{otherGame.Packet(), neverHeard.Packet()}
	for range 9 {
		m.reconnect(0)
		for s.World() == nil {
			m.run(1)
			late = append(late, slices.Clone(s.Packet()))
		}
	}
	m.seconds(1)
	m.events, s.events, s.control = nil, nil, masher(0, m.world.Tick()+sim.Tick(len(late)))
	for _, hello := range late {
		m.Receive(0, hello)
		m.run(1)
	}
	m.seconds(3)
	m.expectSoundEvents(s)
	stats := s.Stats()
	if stats.Rejoins > 0 || stats.Corrections > 0 || len(m.starts(s.actor)) == 0 || m.stats(0).Refusal != nil {
		t.Errorf("%+v and %+v", stats, m.stats(0))
	}
}

func TestClientSaysWhyItCannotPlay(t *testing.T) {
	for want, c := range map[string]struct {
		cause          error
		trouble, amend func(*match)
		// after is the seconds until the timeout starts to run.
		after float64
	}{
		"has dropped this peer": {
			netcode.ErrTimeout, func(m *match) { simtest.Check(m.Leave(0)) }, func(m *match) { m.rejoin(0) }, 0,
		},
		"has not joined this peer": {
			netcode.ErrTimeout,
			func(m *match) { simtest.Check(m.Leave(0)); m.reconnect(0) }, func(m *match) { m.rejoin(0) }, 0,
		},
		"has gone silent": {
			netcode.ErrTimeout,
			func(m *match) { m.seats[0].down.Loss = 1 }, func(m *match) { m.seats[0].down.Loss = 0 }, 0,
		},
		"gets no input": {
			netcode.ErrTimeout,
			func(m *match) { m.seats[0].muted = true }, func(m *match) { m.seats[0].muted = false }, 2,
		},
		"was restored or reset": {
			netcode.ErrNoActor,
			func(m *match) { m.world.Reset(1); m.reconnect(0) },
			func(m *match) { simtest.Must(m.world.Spawn(sim.Actor{})) }, 0,
		},
		"lacks this client's actor": {
			netcode.ErrNoActor,
			func(m *match) { m.world.Reset(1) }, func(m *match) { simtest.Must(m.world.Spawn(sim.Actor{})) }, 0,
		},
	} {
		t.Run(want, func(t *testing.T) {
			m := newMatch(t, sim.Config{}, netcode.ServerOptions{})
			s := m.join(sim.Actor{}, oneWay(30), idle)
			m.seconds(1)
			c.trouble(m)
			m.seconds(c.after + 4.9)
			early := s.Err()
			m.seconds(0.6)
			if err := s.Err(); early != nil || !errors.Is(err, c.cause) || !strings.Contains(err.Error(), want) {
				t.Fatalf("got %v, and then %v", early, err)
			}
			c.amend(m)
			m.seconds(1)
			m.expectPlaying(s)
		})
	}
}

func TestTimeoutSparesAPauseASpectatorAndAClientThatWasHeldUp(t *testing.T) {
	m := newMatch(t, sim.Config{}, netcode.ServerOptions{})
	s := m.join(sim.Actor{}, oneWay(30), idle)
	s.Client = netcode.NewClient(m.world.Game(), netcode.ClientOptions{Timeout: rules.Seconds(1)})
	watch := func(what string) {
		for range 600 {
			m.run(1)
			if s.Err() != nil {
				t.Fatalf("%s: %v", what, s.Err())
			}
		}
	}
	m.paused = true
	watch("in a lobby")
	m.paused, s.stalled = false, true
	m.seconds(30)
	s.stalled = false
	watch("after it was held up")
	simtest.Check(m.world.Remove(s.actor))
	watch("with its actor removed")
	s.down.Loss = 1
	m.seconds(1.1)
	if !errors.Is(s.Err(), netcode.ErrTimeout) {
		t.Errorf("after its own timeout: %v", s.Err())
	}
}

func TestNewServerOfAnotherGameRefusesAClientThatWasPlaying(t *testing.T) {
	m := newMatch(t, sim.Config{}, netcode.ServerOptions{})
	s := m.join(sim.Actor{}, rough, idle)
	m.seconds(1)
	m.replaceServer(simtest.Must(sim.Compile(sim.Config{Level: yard()})))
	m.seconds(2)
	if refusal, refused := errors.AsType[*netcode.Refusal](s.Err()); !refused || !refusal.Level {
		t.Error(s.Err())
	}
}

func TestOfTwoLiveClientsTheNewerPlaysAndTheOlderIsTold(t *testing.T) {
	m := newMatch(t, sim.Config{}, netcode.ServerOptions{})
	s := m.join(sim.Actor{}, rough, idle)
	m.seconds(1)
	older := s.Client
	m.reconnect(0)
	s.tap = func(packet []byte) { older.Receive(packet) }
	for range 180 {
		older.UpdateWith(runner)
		s.up.Send(older.Packet())
		m.run(1)
	}
	if refusal, refused := errors.AsType[*netcode.Refusal](older.Err()); !refused || !refusal.Replaced {
		t.Error(older.Err())
	}
	m.expectPlaying(s)
}

func TestNilArgumentsAreErrors(t *testing.T) {
	_, noWorld := netcode.NewServer[int](nil, netcode.ServerOptions{})
	m := newMatch(t, sim.Config{}, netcode.ServerOptions{})
	noGame, noController := m.join(sim.Actor{}, rough, idle), m.join(sim.Actor{}, rough, nil)
	noGame.Client = netcode.NewClient(nil, netcode.ClientOptions{})
	noGame.Update(sim.Input{})
	noGame.Receive(noController.Packet())
	m.seconds(1)
	for want, err := range map[string]error{"world": noWorld, "game": noGame.Err(), "controller": noController.Err()} {
		if err == nil || !strings.Contains(err.Error(), want+" is nil") {
			t.Errorf("a nil %s gave %v", want, err)
		}
	}
}

// mishaps is all that hosts and links do to a match, in an order that comes from a seed.
type mishaps struct {
	*match
	random exact.Random
	// up and down are all the packets so far, to and from any server and client of the first peer.
	up, down [][]byte
	// saved is states of the present server's world in which both peers have their present actors.
	saved []*sim.Snapshot
}

// pass runs up to a few seconds, in which old packets turn up again.
func (x *mishaps) pass() {
	s := x.seats[0]
	for range x.random.Below(x.world.Game().TickRate()<<x.random.Below(4)) >> x.random.Below(4) {
		x.run(1)
		x.up = append(x.up, slices.Clone(s.Packet()))
		if x.random.Below(4) == 0 {
			x.Receive(0, x.up[x.random.Below(len(x.up))])
		}
		if len(x.down) > 0 && x.random.Below(4) == 0 {
			s.Receive(x.down[x.random.Below(len(x.down))])
		}
	}
}

func (x *mishaps) cause() {
	s := x.seats[0]
	switch x.random.Below(9) {
	case 0:
		simtest.Check(x.Leave(0))
		x.pass()
		x.rejoin(0)
		x.saved = nil
	case 1:
		x.replaceServer(x.world.Game())
		x.saved = nil
	case 2:
		x.reconnect(0)
	case 3: // a server with no memory, of the same world
		x.Server = simtest.Must(netcode.NewServer[int](x.world, netcode.ServerOptions{}))
		simtest.Check(errors.Join(x.Join(1, x.seats[1].actor), x.Join(0, s.actor)))
	case 4, 5: // an earlier or a later tick, or the same one with other entities
		var now sim.Snapshot
		x.world.Save(&now)
		x.saved = append(x.saved, &now)
		tick := x.world.Tick()
		simtest.Check(x.world.Restore(x.saved[x.random.Below(len(x.saved))]))
		ticks := []sim.Tick{x.world.Tick(), tick, tick + sim.Tick(x.random.Below(100_000))}
		simtest.Check(x.world.Seek(max(x.world.Tick(), ticks[x.random.Below(3)])))
		place := vec{float32(x.random.Below(9)), 0, -3}
		if x.random.Below(2) == 0 {
			simtest.Must(x.world.Spawn(sim.Actor{Position: place}))
		} else {
			simtest.Must(x.world.SpawnProduct(sim.Product{Position: place}))
		}
	case 6:
		link := []*netcode.Link{s.up, s.down}[x.random.Below(2)]
		link.Loss = 1
		x.pass()
		link.Conditions = rough
	case 7:
		s.stalled = true
		x.pass()
		s.stalled = false
	case 8:
		x.paused = !x.paused
	}
	x.pass()
}

func TestAfterAnyMishapsAClientPlaysOrSaysWhyNot(t *testing.T) {
	for seed := range uint64(150) {
		t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) {
			m := newMatch(t, sim.Config{TickRate: []int{60, 20, 120}[seed%3]}, netcode.ServerOptions{})
			x := &mishaps{match: m, random: exact.NewStream(seed, "mishaps").At(0, 0)}
			s, bystander := m.join(sim.Actor{}, rough, masher(0, sim.MaxTicks)), m.join(sim.Actor{}, rough, idle)
			s.tap = func(packet []byte) { x.down = append(x.down, slices.Clone(packet)) }
			for range 1 + x.random.Below(12) {
				x.cause()
			}
			m.paused, s.control = false, idle
			if seed%5 == 0 {
				simtest.Check(m.Leave(0))
				m.seconds(5.5)
				if !errors.Is(s.Err(), netcode.ErrTimeout) {
					t.Errorf("a client that was dropped says %v", s.Err())
				}
			} else {
				m.seconds(4)
				m.expectPlaying(s)
			}
			m.expectPlaying(bystander)
		})
	}
}

func TestAResetOnTheSameTickAndSeedAlsoTellsAClientThatItHasNoActor(t *testing.T) {
	m := newMatch(t, sim.Config{}, netcode.ServerOptions{})
	s := m.join(sim.Actor{}, oneWay(30), idle)
	m.world.Reset(m.world.Seed())
	m.seconds(6)
	if !errors.Is(s.Err(), netcode.ErrNoActor) {
		t.Error(s.Err())
	}
}
