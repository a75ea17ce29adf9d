package systems_test

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/riposte-sim/riposte/exact"
	"github.com/riposte-sim/riposte/internal/simtest"
	"github.com/riposte-sim/riposte/level"
	"github.com/riposte-sim/riposte/sim"
)

var casts = flag.Int("casts", 12, "how many casts of random characters to try")

// inventor writes random characters that load.
type inventor struct{ *rand.Rand }

func (r inventor) pick(choices ...string) string { return choices[r.IntN(len(choices))] }

func (r inventor) sometimes(parts ...string) (text string) {
	for _, part := range parts {
		if r.IntN(4) == 0 {
			text += ", " + part
		}
	}
	return text
}

// hit writes a hit whose damage names its entry.
func (r inventor) hit(entry int, window string) string {
	return fmt.Sprintf("{damage: %d, %s%s%s}", entry+1, r.pick("radius: 2", "size: [2, 2, 5]", "radius: 4, angle: 80",
		"radius: 0.5, offset: [0, 1, 0], projectile: {speed: 9, lifetime: 0.3s, pierce: "+r.pick("true", "false")+"}"),
		window,
		r.sometimes("stun: 9t", "hitstop: 4t", "hang: 7t", "knockback: [1, 4, 3]", "radial: true", "gain: {stamina: 3}",
			"effects: [{duration: 0.4s, damage: 9, speed: 0.5}]"))
}

func (r inventor) action(number, count int) string {
	other := func() string { return fmt.Sprint("a", r.IntN(count)) }
	text := fmt.Sprintf("priority: %d, button: %s", number+2, r.pick("a", "b", "c", "[a, b]", "[a, b, c]")) +
		r.sometimes("held: "+r.pick("move", "run"), "motion: {stick: [neutral], within: 5t}",
			"when: "+r.pick("air", "run", "[ground, stunned]"),
			"buffered: false", "cooldown: 0.3s, charges: "+r.pick("1", "3"), "cost: {stamina: 30}",
			"launch: {up: 5, forward: 2}", "per_air: 1",
			"steer: {speed: 0}", "gravity_scale: 0.2", "effects: [{duration: 0.5s, shield: 3, heal: 2}]")
	aimed := r.sometimes("range: 6, target: " + r.pick("point", "single"))
	lasting := r.sometimes("armor: {to: 50%}", "invulnerable: {from: 50%}",
		"cancel: [{into: "+other()+", from: 30%"+r.sometimes("on_hit: true")+"}]")
	if number < count-1 {
		lasting += r.sometimes(fmt.Sprint("then: a", number+1))
	}
	switch r.IntN(5) {
	case 0:
		return text + aimed + ", hits: [" + r.hit(0, "") + "]"
	case 1:
		return text + aimed + lasting + ", channel: {max: 0.5s, pulse: 0.2s}, hits: [" + r.hit(pulsing, "") + "]"
	case 2:
		aimed = ", range: 9, target: single, homing: {speed: 12}"
	default:
		aimed += r.sometimes("dash: {distance: 2}", "per_charge: {duration: 0.5}")
	}
	return text + aimed + lasting + ", duration: 0.3s, hits: [" +
		r.hit(0, ", to: 70%") + ", " + r.hit(1, ", from: 40%") + "]"
}

const pulsing = 2 // the entry of a channel's hit, which lands afresh

func (r inventor) cast(count int) string {
	var text strings.Builder
	for i := range count {
		fmt.Fprintf(&text, `c%d:
  respawn: 0.5s
  health: 40
  input: {slots: %d}
  movement: {run_speed: 8}
  actions:
`, i, 1+r.IntN(4))
		for number := range 6 {
			fmt.Fprintf(&text, "    a%d: {%s}\n", number, r.action(number, 6))
		}
	}
	return text.String()
}

func muster(w *sim.World, count int, side float32) {
	random, characters := exact.NewStream(w.Seed(), "muster").At(0, int64(w.Tick())), w.Game().CharacterNames()
	for len(w.IDs()) < count {
		_, _ = w.Spawn(sim.Actor{ // refused where there is no room
			Character: characters[random.Below(len(characters))], Team: sim.Team(random.Below(3)),
			Position: exact.Scale(vec{random.Float(), 0, random.Float()}, side),
		})
	}
	simtest.Mash(w)
	id := w.IDs()[random.Below(len(w.IDs()))]
	input := simtest.Must(w.Input(id))
	input.Aim = exact.Scale2(random.Direction(), float32(random.Below(3)))
	input.Target = w.IDs()[random.Below(len(w.IDs()))]
	simtest.Check(w.SetInput(id, input))
	if from := simtest.Must(w.State(id)).Position; max(from[0], from[2], side-from[0], side-from[2]) > side+1 {
		_ = w.Teleport(id, exact.Scale(vec{random.Float(), 0, random.Float()}, side)) // keeps the fight together
	}
}

func TestRandomFightsAccountForEveryHit(t *testing.T) {
	landed := 0
	for seed := range uint64(*casts) {
		cast := inventor{rand.New(rand.NewPCG(seed, 4))}.cast(3)
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			config := sim.Config{TickRate: []int{60, 20, 144}[seed%3], Characters: simtest.Characters(cast)}
			w, ledger := simtest.Must(sim.Compile(config)).NewWorld(seed), simtest.NewLedger(t)
			config.Shortcuts.NoSleep = true
			awake := simtest.Must(sim.Compile(config)).NewWorld(seed)
			hits := hitLedger{t: t, uses: map[sim.ID]int{}, landed: map[hitKey]bool{}}
			for range 600 {
				muster(w, 14, 6)
				muster(awake, 14, 6)
				hits.follow(w, ledger.Step(w))
				awake.Step()
				if d, differs := sim.Diff(w, awake); differs {
					state, _ := w.State(d.Entity)
					t.Fatalf("waking everyone changed tick %d: %v, in %+v", w.Tick()-1, d, state)
				}
			}
			landed += len(hits.landed)
			expectNothingLeft(t, w, ledger)
		})
	}
	if landed < 20**casts {
		t.Errorf("only %d hits landed", landed)
	}
}

type hitKey struct {
	attacker, target sim.ID
	use              int
	entry            float32
}

type hitLedger struct {
	t      *testing.T
	uses   map[sim.ID]int
	landed map[hitKey]bool
}

func (b *hitLedger) follow(w *sim.World, events []sim.Event) {
	for _, e := range events {
		if e.Kind == sim.ActionStarted {
			b.uses[e.Actor]++
		}
		name := w.Game().ActionName(e.Action)
		if e.Kind != sim.Hit || name[0] != 'a' || len(name) != 2 || e.Value > pulsing {
			continue
		}
		action := simtest.Must(w.Game().Character(simtest.Must(w.State(e.Actor)).Character)).Actions[name]
		key := hitKey{e.Actor, e.Target, b.uses[e.Actor], e.Value}
		if action.Hits[int(e.Value)-1].Projectile == nil { // one in flight may be of an earlier use
			if b.landed[key] {
				b.t.Fatalf("a hit landed twice: %+v", e)
			}
			b.landed[key] = true
		}
	}
	for _, id := range w.IDs() {
		if simtest.Must(w.Resource(id, "stamina")) < 0 || simtest.Must(w.State(id)).Health < 0 {
			b.t.Fatalf("%v has less than nothing", id)
		}
	}
}

func expectNothingLeft(t *testing.T, w *sim.World, ledger *simtest.Ledger) {
	for _, id := range w.IDs() {
		simtest.Check(w.SetInput(id, sim.Input{Move: mgl32.Vec2{1, 0}}))
	}
	for range 12 * w.Game().TickRate() {
		ledger.Step(w)
	}
	for _, id := range w.IDs() {
		got := simtest.Must(w.State(id))
		want := sim.State{
			Character: got.Character, Team: got.Team, Position: got.Position, Health: got.Health, Dead: got.Dead,
			Facing: mgl32.Vec2{1, 0}, Mode: "ground", Grounded: true, MaxHealth: got.MaxHealth,
		}
		if got.Dead {
			want.Facing = got.Facing
		} else {
			want.Velocity[0] = simtest.Must(w.Game().Character(got.Character)).Movement.GroundSpeed
		}
		if got != want || len(simtest.Must(w.Effects(id, nil))) > 0 || len(w.Projectiles(nil)) > 0 {
			t.Errorf("left alone: %+v", got)
		}
	}
}

func TestBattleHasOneHash(t *testing.T) {
	d := simtest.Level(`{floor: 0, boxes: [{min: [20, 0, 0], max: [21, 3, 60], climbable: true}],
		water: [{min: [0, 0, 0], max: [9, 2, 9]}]}`)
	simtest.Scene{
		Config: sim.Config{Level: simtest.Must(level.Build(d)), Characters: simtest.
			Characters(inventor{rand.New(rand.NewPCG(1, 1))}.cast(2))},
		Ticks: 200,
		Direct: func(w *sim.World) {
			muster(w, 2*sim.BatchSize+9, 90)
			if w.Tick()%7 == 6 {
				simtest.Check(w.Remove(w.IDs()[w.Tick()]))
			}
		},
	}.CheckDeterminism(t, 0x1a8555b39bc96085)
}
