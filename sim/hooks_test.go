package sim_test

import (
	"errors"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/riposte-sim/riposte/components"
	"github.com/riposte-sim/riposte/internal/simtest"
	"github.com/riposte-sim/riposte/sim"
)

const armoury = `
knight:
  stats: {power: 20, armour: 0}
  settable_stats: [power, move_speed, cooldown_speed]
  strike_tags: [trap]
  respawn: 1s
  resources: {ammo: {max: 10}}
  effects:
    haste: {duration: 1s, speed: 2, tags: [buff]}
    rage: {duration: forever, stacks: 3, add: {power: 5}, tags: [buff]}
    ward: {duration: 5s, shield: 15}
    safe: {duration: 1s, tags: [invulnerable]}
    venom: {duration: 1s, damage: self.stats.power, tags: [toxic]}
    medal: {duration: 1s, reactions: [{event: start, self: {score: self.stats.power}}, {event: end, self: {score: 1}}]}
  reactions:
    - {event: struck, if: 'hit.has("trap")', change: {damage: hit.damage * 2}}
    - {event: struck, if: 'hit.has("melee")', self: {drain: {ammo: 1}}}
    - {event: kill, self: {score: 10}}
  actions:
    slash:
      button: slash
      duration: 10f
      cooldown: 100f
      reactions: [{event: hit, self: {score: 1000}, if: 'hit.action == ""'}]
      hits:
        - {from: 1f, to: 5f, offset: [0, 1, 1], radius: 1, tags: [melee], damage: 10, chip: 2, stun: 6f,
           knockback: [0, 0, 3]}
    shoot: {button: shoot, range: 20, hits: [{shape: ray, offset: [0, 1, 0], damage: 10}]}
    brand: {button: brand, effects: [{name: mark, duration: 1s, shield: self.stats.power * 2}]}
    guard:
      button: block
      channel: {max: forever}
      reactions: [{event: struck, if: 'hit.angle < 60', outcome: blocked}]
lancer: {extends: knight, health: 200, stats: {power: 30}, effects: {haste: {speed: 3}}}
giant: {body: {radius: 2, height: 6}}
`

func armed(e sim.Extension) sim.Config {
	return sim.Config{Characters: simtest.Characters(armoury), Extensions: []sim.Extension{e}}
}

// duel has the lead face another knight, a metre and a half away.
func duel(t *testing.T, e sim.Extension) (s *simtest.Stage, foe simtest.Player) {
	s = simtest.NewStage(t, armed(e), sim.Actor{Character: "knight"})
	return s, s.Add(sim.Actor{Character: "knight", Position: mgl32.Vec3{0, 0, 1.5}, Facing: mgl32.Vec2{0, -1}})
}

func eventsOf(s *simtest.Stage, kind components.EventKind) (all []sim.Event) {
	for _, event := range s.Events {
		if event.Kind == kind {
			all = append(all, event)
		}
	}
	return all
}

func TestHookSetsTheDamageAndTheKillerGetsTheCredit(t *testing.T) {
	s, foe := duel(t, sim.Extension{Outcomes: []string{"critical"}, OnHit: func(hit *sim.PendingHit) {
		if hit.Action != "slash" || !hit.Has("melee") || hit.Has("trap") || hit.Stun != 6 || hit.Angle() != 0 {
			t.Errorf("the hook saw %+v", hit)
		}
		hit.Damage *= float32(simtest.Must(hit.World.Stat(hit.Attacker, "power")))
		expectError(t, hit.SetOutcome("critcal"), `did you mean "critical"`)
		simtest.Check(hit.SetOutcome("critical"))
	}})
	s.Tap("slash")
	s.Run(10)
	hits, deaths := eventsOf(s, sim.Hit), eventsOf(s, sim.Died)
	if len(hits) != 1 || hits[0].Value != 10*20 || s.Game().OutcomeName(hits[0].Outcome()) != "critical" {
		t.Errorf("the hits are %+v", hits)
	}
	if len(deaths) != 1 || deaths[0].Actor != foe.ID || deaths[0].Target != s.ID || s.Now().Score != 10 {
		t.Errorf("the deaths are %+v, and the score is %v", deaths, s.Now().Score)
	}
}

func TestWhatAHookMakesOfAHit(t *testing.T) {
	outcome := func(name string) func(*sim.PendingHit) {
		return func(hit *sim.PendingHit) { simtest.Check(hit.SetOutcome(name)) }
	}
	for name, c := range map[string]struct {
		hook          func(*sim.PendingHit)
		guards        bool
		health, speed float32
		stun, hitstop int
	}{
		"nothing":    {hook: func(*sim.PendingHit) {}, health: 90, speed: 3, stun: 6},
		"NaN":        {hook: func(h *sim.PendingHit) { h.Damage, h.Knockback[2] = nan, nan }, health: 90, speed: 3, stun: 6},
		"below zero": {hook: func(h *sim.PendingHit) { h.Damage, h.Stun = -5, -5 }, health: 100, speed: 3},
		"infinite": {
			hook: func(h *sim.PendingHit) { h.Knockback[2] = float32(math.Inf(1)) }, health: 90, speed: 5000, stun: 6,
		},
		"force": {
			hook:   func(h *sim.PendingHit) { h.Stun, h.Hitstop, h.Knockback = 20, 4, mgl32.Vec3{} },
			health: 90, stun: 20, hitstop: 4,
		},
		"blocked":      {hook: outcome("blocked"), health: 98, speed: 3},
		"parried":      {hook: outcome("parried"), health: 100},
		"guard broken": {hook: outcome(""), guards: true, health: 90, speed: 3, stun: 6},
		"chip scaled":  {hook: func(h *sim.PendingHit) { h.Damage *= 3 }, guards: true, health: 94, speed: 3},
	} {
		s, foe := duel(t, sim.Extension{OnHit: c.hook})
		if c.guards {
			foe.Hold("block")
		}
		s.Tap("slash")
		s.Run(2)
		got := foe.Now()
		if got.Health != c.health || got.Velocity[2] != c.speed || got.Stun != c.stun || got.Hitstop != c.hitstop {
			t.Errorf("%s: the target is %+v", name, got)
		}
	}
}

func TestCancelledHitLeavesNoTraceAndAShotFliesOn(t *testing.T) {
	var spared sim.ID
	asked := 0
	s, foe := duel(t, sim.Extension{OnHit: func(hit *sim.PendingHit) {
		if hit.Target == spared {
			asked++
			hit.Cancel()
		}
	}})
	spared = foe.ID
	behind := s.Add(sim.Actor{Position: mgl32.Vec3{0, 0, 6}})
	s.Tap("slash")
	s.Run(12)
	if now := foe.Now(); asked != 1 || now.Health != 100 || foe.Points("ammo") != 10 || len(eventsOf(s, sim.Hit)) > 0 {
		t.Errorf("asked %d times, the hook left %+v with %v ammo", asked, now, foe.Points("ammo"))
	}
	s.Tap("shoot")
	s.Run(1)
	s.Near("the health of the one behind", behind.Now().Health, 90, 0)
}

func TestHooksOnlyRead(t *testing.T) {
	tried := 0
	meddle := func(w *sim.World, id sim.ID) {
		tried++
		w.Reset(5)
		for i, err := range []error{
			w.Heal(id, 1), w.Remove(id), w.SetInput(id, sim.Input{}), w.Strike(id, sim.Strike{}), w.AddEffect(id, "ward", 0),
			errorOf(w.Spawn(sim.Actor{})), errorOf(w.StepFrom(nil)), w.SetRole(id, sim.Proxy), errorOf(w.Events()),
		} {
			if !errors.Is(err, sim.ErrStepping) {
				t.Errorf("call %d gave %v", i, err)
			}
		}
	}
	s, foe := duel(t, sim.Extension{
		OnHit:    func(hit *sim.PendingHit) { meddle(hit.World, hit.Target) },
		OnDamage: func(damage *sim.PendingDamage) { meddle(damage.World, damage.Target) },
	})
	simtest.Check(errors.Join(s.Strike(foe.ID, sim.Strike{Damage: 1}), s.Damage(foe.ID, 1)))
	s.Tap("slash")
	s.Run(3)
	if tried != 3 || foe.Now().Health != 88 {
		t.Errorf("after %d hooks the health is %v", tried, foe.Now().Health)
	}
}

func TestHookOnDamageThatIsNoHit(t *testing.T) {
	s, foe := duel(t, sim.Extension{OnDamage: func(d *sim.PendingDamage) {
		simtest.Must(d.World.State(d.Target))
		if d.Effect == "venom" && d.Has("toxic") {
			expectError(t, errorOf(d.World.State(d.Source)), "only its target")
			d.Damage *= 2
		} else {
			d.Damage = 0
		}
	}})
	simtest.Check(errors.Join(s.AddEffect(foe.ID, "venom", s.ID), s.Damage(foe.ID, 50)))
	simtest.Check(s.Strike(foe.ID, sim.Strike{Damage: 1}))
	s.Run(70)
	s.Near("health", foe.Now().Health, 100-1-2*20, 1e-4)
}

func TestStrikeGoesTheWayOfAHit(t *testing.T) {
	s, foe := duel(t, sim.Extension{})
	strike := func(strike sim.Strike, health float64) {
		t.Helper()
		simtest.Check(s.Strike(foe.ID, strike))
		s.Near("health", foe.Now().Health, health, 0)
	}
	strike(sim.Strike{Damage: 5, Tags: []string{"trap"}}, 90)
	simtest.Check(s.AddEffect(foe.ID, "ward", 0))
	strike(sim.Strike{Damage: 20}, 85)
	simtest.Check(s.AddEffect(foe.ID, "safe", 0))
	strike(sim.Strike{Damage: 20}, 85)
	simtest.Check(s.RemoveEffect(foe.ID, "safe"))
	foe.Hold("block")
	s.Run(1)
	strike(sim.Strike{Attacker: s.ID, Damage: 20, Chip: 3, Stun: 30, Blockstun: 4}, 82)
	if now := foe.Now(); now.Stun != 0 || now.Statuses[components.Blockstun] != 4 {
		t.Errorf("after a block the target is %+v", now)
	}
	strike(sim.Strike{Damage: 2, Direction: mgl32.Vec2{1, 0}, Stun: 30, Hitstop: 2, Knockback: mgl32.Vec3{0, 4, 5}}, 80)
	if now := foe.Now(); now.Stun != 30 || now.Hitstop != 2 || now.Velocity != (mgl32.Vec3{5, 4, 0}) {
		t.Errorf("after a hit from the side the target is %+v", now)
	}
	s.Tap("slash")
	s.Run(1)
	strike(sim.Strike{Attacker: s.ID, Damage: 500, Hitstop: 9}, 0)
	strike(sim.Strike{Attacker: s.ID, Damage: 500}, 0)
	if now := s.Now(); now.Score != 10 || now.Connected || now.Hitstop != 0 {
		t.Errorf("the strike counted for the attacker's action: %+v", now)
	}
	s.Run(1)
	if hits, blocks, deaths := eventsOf(s, sim.Hit), eventsOf(s, sim.Defended), eventsOf(s, sim.Died); len(hits) != 4 ||
		hits[0].Actor != 0 || len(blocks) != 1 || len(deaths) != 1 || deaths[0].Target != s.ID {
		t.Errorf("the events are %+v", s.Events)
	}
}

func TestStrikesOfAParallelSystemTradeAcrossShares(t *testing.T) {
	const count = 3000
	for _, after := range []string{"input", "products"} {
		var all []sim.ID
		index := map[sim.ID]int{}
		game := simtest.Must(sim.Compile(armed(sim.Extension{
			OnHit: func(hit *sim.PendingHit) { hit.Damage = simtest.Must(hit.World.State(hit.Attacker)).Health },
			Systems: []sim.System{{Name: "feud", After: after, Parallel: true, Run: func(w *sim.World) {
				for _, id := range w.IDs() {
					simtest.Check(w.Strike(all[count-1-index[id]], sim.Strike{Attacker: id}))
				}
			}}},
		})))
		var hashes []uint64
		for _, workers := range []int{1, 3} {
			w := game.NewWorld(1)
			w.SetWorkers(workers)
			for i := range count {
				index[simtest.Must(w.Spawn(sim.Actor{Character: "knight", Position: mgl32.Vec3{float32(i)}}))] = i
			}
			all = w.IDs()
			w.Step()
			for _, id := range all {
				if now := simtest.Must(w.State(id)); !now.Dead || now.Score != 10 {
					t.Fatalf("after %s, one of a pair is %+v", after, now)
				}
			}
			hashes = append(hashes, w.Hash())
		}
		if hashes[0] != hashes[1] {
			t.Error("the workers changed the result")
		}
	}
}

func TestNeitherWorkersNorTheOrderOfActorsShowThroughAHook(t *testing.T) {
	const count = 2400
	game := simtest.Must(sim.Compile(armed(sim.Extension{
		Components: []sim.ComponentType{bounty},
		OnHit: func(hit *sim.PendingHit) {
			w := hit.World
			at := simtest.Must(w.State(hit.Target))
			near := simtest.Must(w.ActorsInSphere(at.Position, 2, sim.Filter{}, nil))
			hit.Damage = simtest.Must(w.State(hit.Attacker)).Health/4 + float32(len(near))
			if *simtest.Must(bounty.Of(w, hit.Attacker)) == 0 {
				hit.Cancel()
			}
		},
		OnEvent: func(w *sim.World, event sim.Event) {
			if event.Kind == sim.Hit {
				simtest.Check(w.AddScore(event.Actor, 1))
			}
		},
	})))
	play := func(workers int, order []int) (outcome [count][2]float64) {
		w, ids := game.NewWorld(1), make([]sim.ID, count)
		w.SetWorkers(workers)
		for _, i := range order {
			own := rand.New(rand.NewPCG(uint64(i), 0))
			ids[i] = simtest.Must(w.Spawn(sim.Actor{
				Character: "knight", Position: mgl32.Vec3{own.Float32() * 60, 0, own.Float32() * 60}, Health: float32(1 + i%100),
			}))
			*simtest.Must(bounty.Of(w, ids[i])) = int32(i % 4)
			simtest.Check(w.SetInput(ids[i], sim.Input{Pressed: simtest.Must(game.Button("slash"))}))
		}
		for range 6 {
			w.Step()
		}
		for i, id := range ids {
			now := simtest.Must(w.State(id))
			outcome[i] = [2]float64{float64(now.Health), now.Score}
		}
		return outcome
	}
	random := rand.New(rand.NewPCG(1, 1))
	want := play(1, random.Perm(count))
	if play(3, random.Perm(count)) != want {
		t.Error("the results differ")
	}
	if !slices.ContainsFunc(want[:], func(o [2]float64) bool { return o[0] == 0 && o[1] > 10 }) {
		t.Error("no kills were traded")
	}
}
