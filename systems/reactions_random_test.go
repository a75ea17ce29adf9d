package systems_test

import (
	"bytes"
	"errors"
	"flag"
	"fmt"
	"maps"
	"math"
	"math/rand/v2"
	"runtime/debug"
	"slices"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/riposte-sim/riposte/components"
	"github.com/riposte-sim/riposte/exact"
	"github.com/riposte-sim/riposte/internal/simtest"
	"github.com/riposte-sim/riposte/level"
	"github.com/riposte-sim/riposte/rules"
	"github.com/riposte-sim/riposte/sim"
)

var troupes = flag.Int("troupes", 6, "how many casts with random reactions to try")

const (
	// brawlYard is a pen with a low roof, a thin wall, a ramp, a pool and a lift.
	brawlYard = `
floor: 0
boxes:
  - {min: [-5, 0, -5], max: [5, 9, -4], climbable: true}
  - {min: [-5, 0, 4], max: [5, 9, 5]}
  - {min: [-5, 0, -4], max: [-4, 9, 4]}
  - {min: [4, 0, -4], max: [5, 9, 4]}
  - {min: [-4, 1.2, -4], max: [-2.5, 1.4, -2]}
  - {min: [0, 0, -4], max: [0.2, 3, -2], rotation: [0, 30, 0]}
ramps: [{min: [2, 0, 2], max: [4, 1, 4]}]
water: [{min: [-4, 0, 2.5], max: [-2.5, 2, 4]}]
platforms: [{min: [2.5, 0, -4], max: [4, 0.3, -2.5], path: [[0, 1, 1]], speed: 2}]`
	brawlers   = 8
	brawlTicks = 200
)

func troupeConfig(seed uint64) sim.Config {
	return sim.Config{
		TickRate: []int{60, 20, 30, 144}[seed%4], Characters: simtest.Characters(newDesigner(seed).troupe()),
		Level: simtest.Must(level.Build(simtest.Level(brawlYard))),
	}
}

// A brawl is a world that is played by the seed and the tick alone, whatever the order of its actors.
type brawl struct {
	*sim.World
	ids [brawlers]sim.ID
	// revived, if given, sees each dead actor that a call has just respawned.
	revived func(sim.ID)
}

func brawlerOf(number int, random *rand.Rand) sim.Actor {
	name := fmt.Sprint("c", number%inventedCharacters)
	if number == brawlers-1 {
		name = "witness"
	}
	return sim.Actor{Character: name, Team: sim.Team(random.IntN(3)), Position: brawlPlace(random)}
}

func brawlPlace(random *rand.Rand) vec {
	return vec{3*random.Float32() - 1.5, 0, 3*random.Float32() - 1}
}

func newBrawl(game *sim.Game, seed uint64, shuffled bool) *brawl {
	b, order := &brawl{World: game.NewWorld(seed)}, []int{0, 1, 2, 3, 4, 5, 6, 7}
	if shuffled {
		order = rand.New(rand.NewPCG(seed, 1)).Perm(brawlers)
	}
	for _, i := range order {
		b.ids[i] = simtest.Must(b.Spawn(brawlerOf(i, rand.New(rand.NewPCG(seed, uint64(100+i))))))
	}
	return b
}

// direct makes a call, and gives input.
func (b *brawl) direct() {
	random := rand.New(rand.NewPCG(b.Seed(), uint64(1000+b.Tick())))
	b.call(random)
	for _, id := range b.ids {
		state, err := b.State(id)
		if random.IntN(4) > 0 || err != nil {
			continue
		}
		starting, holding, _ := b.Game().ButtonsOf(state.Character)
		centred := func() float32 { return 2*random.Float32() - 1 }
		simtest.Check(b.SetInput(id, sim.Input{
			Move:  mgl32.Vec2{centred(), centred()}.Mul(float32(random.IntN(3))),
			Aim:   mgl32.Vec2{centred(), centred()}.Mul(float32(3 * random.IntN(2))),
			Pitch: float32(random.IntN(3)) * 50 * centred(), Target: b.ids[random.IntN(brawlers)] * sim.ID(random.IntN(2)),
			Held: (starting | holding) & sim.Buttons(random.Uint32()&random.Uint32()),
		}))
	}
}

// call makes one that may be refused: for want of room, or of the name.
func (b *brawl) call(random *rand.Rand) {
	number := random.IntN(brawlers)
	id := b.ids[number]
	switch state, _ := b.State(id); random.IntN(40) {
	case 0, 1:
		_ = b.Damage(id, 9)
	case 2:
		_ = b.Heal(id, 9)
	case 3:
		_ = b.Stun(id, 4)
	case 4:
		_ = b.Kill(id)
	case 5, 6, 7:
		_ = b.Launch(id, brawlPlace(random).Mul(12).Add(vec{0, 4, 0}))
	case 8, 9:
		_ = b.SetResource(id, "poise", float64(10*random.IntN(2)))
	case 10, 11:
		_ = b.SetSkillLevel(id, fmt.Sprint("a", random.IntN(inventedActions)), 1+random.IntN(3))
	case 12, 13:
		_ = b.Teleport(id, brawlPlace(random))
	case 14, 15, 16, 17:
		err := b.Respawn(id, brawlPlace(random))
		if state.Dead && err == nil && b.revived != nil {
			b.revived(id)
		}
	case 18:
		_ = b.Remove(id)
		b.ids[number], _ = b.Spawn(brawlerOf(number, random))
	}
}

func (b *brawl) step() []sim.Event {
	b.direct()
	return b.Step()
}

func eachTroupe(t *testing.T, test func(t *testing.T, seed uint64, game *sim.Game)) {
	for seed := range uint64(*troupes) {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			defer func() {
				if cause := recover(); cause != nil {
					t.Errorf("panic: %v\n%s", cause, debug.Stack())
				}
			}()
			test(t, seed, simtest.Must(sim.Compile(troupeConfig(seed))))
		})
	}
}

func TestTheDesignerPairsEveryEventWithEveryResponse(t *testing.T) {
	d := newDesigner(0)
	for range 60 {
		d.troupe()
	}
	if want := len(reactionEvents) * len(responseKeys); len(d.paired) != want {
		t.Errorf("it wrote %d pairs of %d", len(d.paired), want)
	}
}

func TestRandomReactionsLeaveEveryActorSound(t *testing.T) {
	seen, played := map[string]bool{}, 0
	eachTroupe(t, func(t *testing.T, seed uint64, game *sim.Game) {
		b, ledger, planar := newBrawl(game, seed, false), simtest.NewLedger(t), map[string]bool{}
		for _, name := range game.CharacterNames() {
			planar[name] = simtest.Must(game.Character(name)).Movement.Plane != ""
		}
		b.revived = func(id sim.ID) {
			seen["revived"] = true
			expectAsNew(t, b, id)
		}
		for range 2 * brawlTicks {
			b.direct()
			before := map[sim.ID]sim.State{}
			for _, id := range b.IDs() {
				before[id] = simtest.Must(b.State(id))
			}
			events := ledger.Step(b.World)
			expectSound(t, b.World, events)
			noteWhatHappened(b, events, seen)
			for id, was := range before {
				now, err := b.State(id)
				stays := err == nil && planar[was.Character] && now.Character == was.Character && !was.Dead
				if stays && now.Position[2] != was.Position[2] {
					t.Fatalf("tick %d took %v out of its plane:\n%+v\n%+v", b.Tick()-1, id, was, now)
				}
			}
		}
		played++
	})
	for _, want := range slices.Concat(reactionEvents, strings.Fields(`blocked parried evaded counter summon damage
		respawn become stacks forever score crouch lock blockstun projectile forbidden revived`)) {
		if played >= 6 && !seen[want] {
			t.Errorf("no match had a %s", want)
		}
	}
}

func noteWhatHappened(b *brawl, events []sim.Event, seen map[string]bool) {
	note := func(what string, happened bool) { seen[what] = seen[what] || happened }
	for _, e := range events {
		note(b.Game().OutcomeName(e.Outcome()), e.Kind == sim.Hit || e.Kind == sim.Defended)
		note(b.Game().EventName(e.Kind), e.Kind != sim.Hit && e.Kind != sim.Died)
		note("forbidden", e.Why == components.WhyForbidden)
	}
	for number, id := range b.ids {
		state, err := b.State(id)
		if err != nil {
			continue
		}
		note("become", state.Character[1] != byte('0'+number%inventedCharacters) && number < brawlers-1)
		note("score", state.Score != 0 && number < brawlers-1)
		note("death", state.Score != 0 && state.Dead && state.Character == "witness")
		note("crouch", state.Crouching)
		note("lock", state.Lock != 0)
		note("blockstun", state.Statuses[components.Blockstun] > 0)
		for _, effect := range simtest.Must(b.Effects(id, nil)) {
			note("stacks", effect.Stacks > 1)
			note("forever", effect.Ticks == sim.Never)
		}
	}
	for _, event := range reactionEvents {
		points, _ := b.Resource(b.ids[brawlers-1], "saw_"+event) // the witness may have become another
		note(event, points > 0)
	}
	note("projectile", len(b.Projectiles(nil)) > 0)
}

func expectSound(t *testing.T, w *sim.World, events []sim.Event) {
	t.Helper()
	for _, e := range events {
		if !exact.Finite(e.Value) || e.Value < 0 {
			t.Fatalf("an event has no sound value: %+v", e)
		}
	}
	for _, p := range w.Projectiles(nil) {
		if !exact.Finite(p.Position.Len(), p.Velocity.Len()) {
			t.Fatalf("before tick %d: %+v", w.Tick(), p)
		}
	}
	summons := map[sim.ID]int{}
	for _, id := range w.IDs() {
		s, effects := simtest.Must(w.State(id)), simtest.Must(w.Effects(id, nil))
		sum := float64(s.Position.Len()+s.Velocity.Len()+s.Pitch) + s.Score
		for _, effect := range effects {
			sum += float64(effect.Shield)
		}
		for _, stat := range inventedStats {
			sum += 0 * simtest.Must(w.Stat(id, stat))
		}
		poise, _ := w.Resource(id, "poise")
		if !s.Dead { // one that has died leaves on its next tick
			summons[s.Summoner]++
		}
		s.Statuses[components.Hitstop] = 0 // a killing blow has its hit-stop too
		switch {
		case math.IsNaN(0 * sum), !(mgl32.Abs(s.Facing.Len()-1) < 1e-3):
			t.Fatalf("before tick %d, %v has a number that is not finite: %+v %+v", w.Tick(), id, s, effects)
		case !(s.Health >= 0 && s.Health <= s.MaxHealth), s.Dead != (s.Health == 0), poise < 0, poise > 10:
			t.Fatalf("before tick %d, %v has points out of range: %v of poise, %+v", w.Tick(), id, poise, s)
		case s.Dead && (len(effects) > 0 || s.Action != "" || s.Statuses != [components.Statuses]int{} || s.Buffered != 0):
			t.Fatalf("before tick %d, %v has kept something in death: %+v %+v", w.Tick(), id, s, effects)
		case s.Summoner != 0 && summons[s.Summoner] > rules.MaxSummons:
			t.Fatalf("before tick %d, %v has too many summons: %+v", w.Tick(), s.Summoner, s)
		}
	}
}

// expectAsNew compares an actor that has just respawned with one that is spawned there.
func expectAsNew(t *testing.T, b *brawl, revived sim.ID) {
	t.Helper()
	steered := simtest.Must(b.Input(revived)).Move != mgl32.Vec2{}
	describe := func(w *sim.World, id sim.ID) string {
		s := simtest.Must(w.State(id))
		if steered {
			s.Facing = mgl32.Vec2{}
		}
		s.Score, s.Pitch, s.Position = 0, 0, vec{} // these are the player's, and the caller's
		text := fmt.Sprintf("%+v %v %v", s, simtest.Must(w.Effects(id, nil)), simtest.Must(w.Resource(id, "poise")))
		for _, stat := range inventedStats {
			text += fmt.Sprint(" ", simtest.Must(w.Stat(id, stat)))
		}
		for _, tag := range inventedTags {
			text += fmt.Sprint(" ", simtest.Must(w.HasTag(id, tag)))
		}
		return text
	}
	now, fresh := simtest.Must(b.State(revived)), b.Game().NewWorld(0)
	born := brawlerOf(slices.Index(b.ids[:], revived), rand.New(rand.NewPCG(0, 0)))
	born.Team, born.Position = now.Team, now.Position
	if got, want := describe(b.World, revived), describe(fresh, simtest.Must(fresh.Spawn(born))); got != want {
		t.Fatalf("before tick %d, %v has respawned as\n%s, and not as\n%s", b.Tick(), revived, got, want)
	}
}

// visible describes a tick by the numbers of the first actors. Summons have none.
func (b *brawl) visible(events []sim.Event) (seen []string) {
	number := func(id sim.ID) sim.ID { return sim.ID(slices.Index(b.ids[:], id) + 1) }
	for _, e := range events {
		e.Actor, e.Target = number(e.Actor), number(e.Target)
		seen = append(seen, fmt.Sprintf("%s %+v", b.Game().EventName(e.Kind), e))
	}
	for _, id := range b.IDs() {
		s, effects := simtest.Must(b.State(id)), simtest.Must(b.Effects(id, nil))
		for i := range effects {
			effects[i].Source = number(effects[i].Source)
		}
		s.Target, s.Lock, s.Summoner = number(s.Target), number(s.Lock), number(s.Summoner)
		poise, _ := b.Resource(id, "poise")
		seen = append(seen, fmt.Sprintf("%v %+v %v %v", number(id), s, effects, poise))
	}
	for _, p := range b.Projectiles(nil) {
		seen = append(seen, fmt.Sprint(number(p.Owner), p.Action, p.Position, p.Velocity))
	}
	slices.Sort(seen)
	return seen
}

func TestRandomReactionsDoNotDependOnTheOrderOfActors(t *testing.T) {
	eachTroupe(t, func(t *testing.T, seed uint64, game *sim.Game) {
		a, b := newBrawl(game, seed, false), newBrawl(game, seed, true)
		for range brawlTicks {
			one, other := a.visible(a.step()), b.visible(b.step())
			if !slices.Equal(one, other) {
				t.Fatalf("tick %d differs (-in order +shuffled):\n%s", a.Tick()-1, differingLines(one, other))
			}
			if hasSolidTwins(a.World) {
				t.Skip("solid twins on one spot part by their ids")
			}
		}
	})
}

func hasSolidTwins(w *sim.World) bool {
	spots := map[vec]string{}
	for _, id := range w.IDs() {
		s := simtest.Must(w.State(id))
		if spots[s.Position] == s.Character && simtest.Must(w.Game().Character(s.Character)).Body.Solid {
			return true
		}
		spots[s.Position] = s.Character
	}
	return false
}

func differingLines(one, other []string) (text string) {
	counts := map[string]int{}
	for _, line := range one {
		counts[line]--
	}
	for _, line := range other {
		counts[line]++
	}
	for _, line := range slices.Sorted(maps.Keys(counts)) {
		if counts[line] != 0 {
			text += fmt.Sprintf("%+d %s\n", counts[line], line)
		}
	}
	return text
}

func TestRandomReactionsHaveOneHash(t *testing.T) {
	eachTroupe(t, func(t *testing.T, seed uint64, game *sim.Game) {
		config := game.Config()
		config.Shortcuts = sim.Shortcuts{NoSleep: true, NoFreeBounds: true, NoVectors: true}
		plain := simtest.Must(sim.Compile(config))
		var snapshot sim.Snapshot
		var file bytes.Buffer
		// Each comes between the calls and the step.
		detours := []struct {
			name string
			game *sim.Game
			take func(b *brawl) error
		}{
			{"with no shortcuts", plain, func(*brawl) error { return nil }},
			{"rolled back", game, func(b *brawl) error {
				ids := b.ids
				b.Save(&snapshot)
				b.Step()
				b.direct()
				b.ids = ids
				return b.Restore(&snapshot)
			}},
			{"saved and loaded", game, func(b *brawl) error {
				if (uint64(b.Tick())+seed)%3 > 0 {
					return nil
				}
				simtest.Check(b.WriteSave(&file))
				loaded, losses, err := game.LoadSave(&file)
				if len(losses) > 0 {
					return fmt.Errorf("it lost %v", losses)
				}
				b.World = loaded
				return err
			}},
			{"with its rows rewritten", game, func(b *brawl) (err error) {
				for id := range b.Places() {
					err = errors.Join(err, b.WriteRow(id, simtest.Must(b.AppendRow(nil, id))))
				}
				return err
			}},
		}
		straight, others := newBrawl(game, seed, false), make([]*brawl, len(detours))
		for i := range detours {
			others[i] = newBrawl(detours[i].game, seed, false)
		}
		for tick := range brawlTicks {
			want := straight.step()
			for i, b := range others {
				b.direct()
				err := detours[i].take(b)
				if err != nil {
					t.Fatalf("%s, before tick %d: %v", detours[i].name, tick, err)
				}
				got := b.Step()
				if !slices.Equal(got, want) || b.Hash() != straight.Hash() {
					d, _ := sim.Diff(straight.World, b.World)
					t.Fatalf("%s, tick %d differs: %v\n%s", detours[i].name, tick, d,
						differingLines(straight.visible(want), b.visible(got)))
				}
			}
		}
	})
}

func TestRandomReactionsReloadIntoAnyOtherCast(t *testing.T) {
	eachTroupe(t, func(t *testing.T, seed uint64, game *sim.Game) {
		b, games := newBrawl(game, seed, false), []*sim.Game{simtest.Must(sim.Compile(troupeConfig(seed + 1001))), game}
		for tick := range brawlTicks {
			expectSound(t, b.World, b.step())
			if tick%20 < 19 {
				continue
			}
			next, _, err := b.Reload(games[tick/20%2])
			if err != nil {
				t.Fatalf("after tick %d: %v", tick, err)
			}
			b.World = next
			expectSound(t, b.World, nil)
			for id := range b.Places() {
				err := b.WriteRow(id, simtest.Must(b.AppendRow(nil, id)))
				if err != nil {
					t.Fatalf("the reload after tick %d left an unsound row: %v", tick, err)
				}
			}
		}
	})
}

func TestRandomReactionsHaveOneHashWithTwoWorkers(t *testing.T) {
	for seed := range uint64(1 + *troupes/20) {
		config := troupeConfig(seed)
		config.Level = nil
		game := simtest.Must(sim.Compile(config))
		one, two := game.NewWorld(seed), game.NewWorld(seed)
		two.SetWorkers(2)
		hits := 0
		for tick := range 30 {
			muster(one, 2*sim.BatchSize+9, 90)
			muster(two, 2*sim.BatchSize+9, 90)
			want, got := one.Step(), two.Step()
			if !slices.Equal(want, got) || one.Hash() != two.Hash() {
				d, _ := sim.Diff(one, two)
				t.Fatalf("seed %d, tick %d differs: %v", seed, tick, d)
			}
			hits += len(slices.DeleteFunc(slices.Clone(got), func(e sim.Event) bool { return e.Kind != sim.Hit }))
		}
		if hits == 0 {
			t.Errorf("seed %d: no hit landed", seed)
		}
	}
}
