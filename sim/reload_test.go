package sim_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/riposte-sim/riposte/components"
	"github.com/riposte-sim/riposte/internal/simtest"
	"github.com/riposte-sim/riposte/level"
	"github.com/riposte-sim/riposte/rules"
	"github.com/riposte-sim/riposte/sim"
)

// reload takes a stage to another game, and expects these losses.
func reload(s *simtest.Stage, config sim.Config, want ...string) {
	s.T.Helper()
	w, losses, err := s.Reload(simtest.Must(sim.Compile(config)))
	simtest.Check(err)
	s.World, s.Events = w, nil
	var got []string
	for _, loss := range losses {
		got = append(got, strings.TrimSpace(loss.What+" "+loss.Name+" "+loss.RenamedTo))
	}
	if !slices.Equal(got, want) {
		s.T.Errorf("the losses are %q, and not %q: %v", got, want, losses)
	}
}

func hero(changes string) sim.Config {
	return sim.Config{Characters: simtest.Characters("hero: " + changes)}
}

func TestAddedNamesDoNoHarm(t *testing.T) {
	// All sort first, and so shift the numbers of everything else.
	const added = `
aaron: {actions: {a: {button: [aa, ab], target: none, effects: [{name: a, duration: 1s}]}}}
mage: {resources: {aa: {max: 1}}, actions: {aa: {button: aa, target: none, priority: 9, per_air: 1, cooldown: 1s}}}
`
	config := simtest.MixedConfig(added)
	idle := func(*sim.Motion) bool { return false }
	first := sim.Extension{
		Components: []sim.ComponentType{sim.NewComponent[int16]("aa")}, Events: []*sim.EventType{sim.NewEvent("aa")},
		Modes: []sim.Mode{{Name: "aa", Enter: idle, Drive: idle}},
	}
	config.Extensions = append([]sim.Extension{first}, config.Extensions...)
	game, larger := simtest.Must(sim.Compile(mixed.Config)), simtest.Must(sim.Compile(config))
	for seed := range uint64(30) {
		w := mixedAt(game, seed, 10*int(seed))
		moved, losses, err := w.Reload(larger)
		if err != nil || len(losses) > 0 {
			t.Fatal(seed, err, losses)
		}
		for range 90 {
			w.Step()
			moved.Step()
		}
		back, _, err := moved.Reload(game)
		if d, differs := sim.Diff(w, simtest.Must(back, err)); differs {
			t.Fatalf("seed %d: %v", seed, d)
		}
	}
}

func TestTunedNumbersApply(t *testing.T) {
	s := simtest.Hero(t, `{resources: {stamina: {regen: 0}, mana: {max: 10, regen: 5}}, actions: {dash: {cooldown: 9s},
		buff: {button: q, effects: [{name: ward, duration: 9s, shield: 50}]}}}`)
	s.Steer(1, 0)
	s.Tap("q")
	s.TapOn(1, "dash")
	s.RunTo(120)
	reload(s, hero(`{health: 60, movement: {ground_speed: 2},
		resources: {stamina: {max: 40, regen: 0}, mana: {max: 90, regen: 6}, rage: {max: 8, start: 3}},
		actions: {dash: {cooldown: 1s}, fresh: {button: w, target: none},
			buff: {button: q, effects: [{name: ward, duration: 2s, shield: 5}]}}}`))
	s.Run(30)
	s.Near("speed", s.Now().Velocity[0], 2, 0)
	s.Near("health", s.Now().Health, 60, 0)
	s.Near("stamina", s.Points("stamina"), 40, 0)
	s.Near("mana, which was full at 10", s.Points("mana"), 10+6*0.5, 0)
	s.Near("rage", s.Points("rage"), 3, 0)
	dash := simtest.Must(s.Skill(s.ID, "dash"))
	fresh := simtest.Must(s.Skill(s.ID, "fresh"))
	ward := simtest.Must(s.Effects(s.ID, nil))
	if dash.Cooldown != 30 || fresh.Level != 1 || len(ward) != 1 || ward[0].Ticks != 90 || ward[0].Shield != 5 {
		t.Errorf("%+v, %+v, %+v", dash, fresh, ward)
	}
}

func TestWhatIsGoneIsEndedAndReported(t *testing.T) {
	const bolt = "{offset: [0, 1, 0], radius: 0.1, projectile: {speed: 1, lifetime: 9s}}"
	s := simtest.Hero(t, `{resources: {mana: {max: 5}}, input: {buffer: 9s}, actions: {
		shoot: {button: shoot, hits: [`+bolt+`]},
		throw: {button: e, hits: [`+bolt+`], effects: [{name: haste, duration: 9s, speed: 2}]},
		rush: {button: q, duration: 9s, dash: {speed: 20}}}}`)
	s.Tap("shoot")
	s.TapOn(1, "e")
	s.TapOn(2, "q")
	s.TapOn(3, "shoot")
	s.RunTo(5)
	reload(s, hero("{input: {buffer: 9s}, actions: {throw: {button: e, hits: [{radius: 1}]}}}"),
		"action hero.rush", "action hero.shoot", "button shoot", "effect haste", "projectile throw", "resource hero.mana")
	s.Steer(0, 1)
	s.Run(1)
	s.Expect("end|mode", "5 end  interrupted", "5 mode dash ground")
	if now := s.Now(); now.Action != "" || now.Buffered != 0 || now.Velocity[2] != 6 || len(s.Projectiles(nil)) > 0 {
		t.Errorf("%+v", now)
	}
}

func TestACharacterThatIsGoneDropsItsProductsAndLeaves(t *testing.T) {
	s := simtest.Hero(t, "{extends: cart}")
	other, product := s.Add(sim.Actor{}), simtest.Must(s.SpawnProduct(sim.Product{}))
	simtest.Check(s.SetProductState(product, components.ProductGrabbed, s.ID))
	s.Run(1)
	reload(s, sim.Config{}, "character hero")
	state := simtest.Must(s.ProductState(product))
	if !slices.Equal(s.IDs(), []sim.ID{other.ID}) || state.Phase != components.ProductFalling {
		t.Errorf("%v are left, and the product is %v", s.IDs(), state.Phase)
	}
}

func TestModesThatAreGoneEnd(t *testing.T) {
	high := sim.Actor{Character: "hero", Position: mgl32.Vec3{0, 5, 0}}
	s := simtest.NewStage(t, hero("{movement: {fly: {speed: 5}}}"), high)
	reload(s, hero("{}"), "mode fly")
	s.Run(60)
	s.Near("height", s.Now().Position[1], 0, 0)

	s = simtest.NewStage(t, sim.Config{Extensions: []sim.Extension{simtest.Boiler()}}, sim.Actor{})
	s.RunTo(95)
	reload(s, sim.Config{}, "field heat.Now", "field heat.Peak", "mode steam")
	s.Run(60)
	s.Near("height", s.Now().Position[1], 0, 0)
}

func TestAChangedLevelHoldsAtOnce(t *testing.T) {
	in := func(text string) sim.Config { return sim.Config{Level: simtest.Must(level.Build(simtest.Level(text)))} }
	onTop := sim.Actor{Position: mgl32.Vec3{0, 2, 0}}
	s := simtest.NewStage(t, in("{floor: 0, boxes: [{min: [-1, 0, -1], max: [1, 2, 1]}]}"), onTop)
	buried, untouched := s.Add(sim.Actor{Position: mgl32.Vec3{9, 0, 0}}), s.Add(sim.Actor{Position: mgl32.Vec3{0, 0, 9}})
	product := simtest.Must(s.SpawnProduct(sim.Product{Position: mgl32.Vec3{0, 3, 0}}))
	s.Run(120)
	reload(s, in("{floor: 0, boxes: [{min: [5, 0, -5], max: [15, 0.3, 5]}]}"))
	s.Run(120)
	s.Near("the height of one whose box is gone", s.Now().Position[1], 0, 0)
	s.Near("the height of one under a new box", buried.Now().Position[1], 0.3, 0.001)
	height := simtest.Must(s.Product(product)).Position[1]
	s.Near("the height of the product", height, float64(rules.DefaultShop().Radius), 0.001)
	untouched.Expect("mode")
}

func TestAChangedTickRateKeepsTimesInSeconds(t *testing.T) {
	config := hero(`{actions: {cast: {button: q, duration: 2s, cooldown: 4s,
		cooldown_from: start, cost: {stamina: 100}}}}`)
	s := simtest.NewStage(t, config, sim.Actor{Character: "hero"})
	s.Tap("q")
	s.RunTo(60)
	config.TickRate = 20
	reload(s, config)
	s.Near("stamina after a second", s.Points("stamina"), 25, 0)
	s.RunTo(41)
	s.Expect("end", "40 end cast finished")
	if left := simtest.Must(s.Skill(s.ID, "cast")).Cooldown; left != 80-41 {
		t.Errorf("%d ticks of cooldown are left", left)
	}
}

// withComponent is a game with one component.
func withComponent[T comparable]() (sim.Config, *sim.Component[T]) {
	component := sim.NewComponent[T]("gun")
	return sim.Config{Extensions: []sim.Extension{{Components: []sim.ComponentType{component}}}}, component
}

func expectGun[T comparable](t *testing.T, want string, losses ...string) {
	t.Helper()
	type gun struct {
		Heat  float32
		Ammo  int16
		Marks [2]uint8
	}
	before, old := withComponent[gun]()
	s := simtest.NewStage(t, before, sim.Actor{})
	old.All(s.World)[0] = gun{1.5, -300, [2]uint8{7, 8}}
	after, component := withComponent[T]()
	reload(s, after, losses...)
	if got := fmt.Sprintf("%+v", component.All(s.World)[0]); got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestComponentsGoByTheNamesOfTheirFields(t *testing.T) {
	expectGun[struct {
		Ammo  int64
		Heat  float64
		Marks [2]uint32
		New   int64
	}](t, "{Ammo:-300 Heat:1.5 Marks:[7 8] New:0}")
	expectGun[struct {
		Warmth float32
		Ammo   int16
		Marks  [2]uint8
	}](t, "{Warmth:1.5 Ammo:-300 Marks:[7 8]}", "field gun.Heat gun.Warmth")
	expectGun[struct {
		Warmth float64 `save:"Heat"`
		Rounds int32   `save:"Ammo"`
		Marks  [4]uint8
	}](t, "{Warmth:1.5 Rounds:-300 Marks:[7 8 0 0]}")
	expectGun[struct {
		Heat  int8
		Ammo  int8
		Marks [1]uint8
		Other uint8
	}](t, "{Heat:0 Ammo:0 Marks:[7] Other:0}", "field gun.Ammo", "field gun.Heat", "field gun.Marks[1]")
}

func TestAnyMixedMatchGoesOnInAnyOtherGame(t *testing.T) {
	bare := simtest.MixedConfig(tuned)
	bare.TickRate, bare.Level, bare.Extensions = 144, nil, nil
	delete(bare.Characters, "monk")
	game := simtest.Must(sim.Compile(mixed.Config))
	for _, config := range []sim.Config{simtest.MixedConfig(tuned), bare, {}} {
		other := simtest.Must(sim.Compile(config))
		config.Shortcuts = sim.Shortcuts{NoSleep: true, NoFreeBounds: true}
		wakeful := simtest.Must(sim.Compile(config))
		for seed := range uint64(12) {
			w := mixedAt(game, seed, 100+25*int(seed))
			a, _, err := w.Reload(other)
			b, _, again := w.Reload(wakeful)
			if err != nil || again != nil {
				t.Fatal(seed, err, again)
			}
			// What is cached must fit the new rules, or the shortcuts would change a result.
			for range 120 {
				simtest.Mash(a)
				simtest.Mash(b)
				if !slices.Equal(a.Step(), b.Step()) || a.Hash() != b.Hash() {
					d, _ := sim.Diff(a, b)
					t.Fatalf("seed %d, tick %d: %v", seed, a.Tick(), d)
				}
			}
		}
	}
}

func TestAChangedCooldownKeepsTheChargesThatAreReady(t *testing.T) {
	game := func(numbers string) sim.Config {
		return hero("{actions: {zap: {button: zap, target: none, duration: 10t, " + numbers + "}}}")
	}
	for _, c := range []struct {
		before, after  string
		uses, wait     int
		charges, ticks int
	}{
		{"charges: 3, cooldown: 600t", "charges: 3, cooldown: 60t", 1, 20, 2, 60},
		{"charges: 3, cooldown: 60t", "charges: 3, cooldown: 600t", 3, 20, 0, 60 - 2*12 - 20},
		{"charges: 3, cooldown: 120t", "charges: 1, cooldown: 120t", 3, 20, 0, 120 - 2*12 - 20},
		{"charges: 3, cooldown: 120t", "charges: 2, cooldown: 120t", 1, 20, 2, 0},
		{"charges: 1, cooldown: 120t", "charges: 3, cooldown: 120t", 1, 20, 2, 100},
		{"cooldown: 120t, cooldown_from: end", "cooldown: 120t, cooldown_from: start", 1, 5, 0, 120},
	} {
		from := ", cooldown_from: start"
		if strings.Contains(c.before, "from") {
			from = ""
		}
		s := simtest.NewStage(t, game(c.before+from), sim.Actor{Character: "hero"})
		for tick := range 12*(c.uses-1) + c.wait {
			if tick%12 == 0 && tick/12 < c.uses {
				s.Tap("zap")
			}
			s.Step()
		}
		reload(s, game(c.after+from))
		if got := simtest.Must(s.Skill(s.ID, "zap")); got.Charges != c.charges || int(got.Cooldown) != c.ticks {
			t.Errorf("from %s to %s: %+v, and not %d charges and %d ticks", c.before, c.after, got, c.charges, c.ticks)
		}
	}
}

func TestAReloadThatMovesAnActorEndsItsExtensionsMode(t *testing.T) {
	exits, always := 0, func(*sim.Motion) bool { return true }
	hover := sim.Mode{
		Name: "hover", Enter: always, Drive: always, Exit: func(m *sim.Motion) { exits += len(m.World.IDs()) },
	}
	config := sim.Config{Extensions: []sim.Extension{{Name: "hover", Modes: []sim.Mode{hover}}}}
	s := simtest.NewStage(t, config, sim.Actor{})
	s.Step()
	config.Level = simtest.Must(level.Build(level.Definition{Floor: new(float32(2))}))
	reload(s, config)
	if y := s.Now().Position[1]; exits != 1 || y != 2 {
		t.Errorf("the mode ended %d times, and the actor is at a height of %v", exits, y)
	}
}

func TestATimeBetweenTwoTicksOfAnotherRateIsRoundedUp(t *testing.T) {
	config := hero("{actions: {cast: {button: q, duration: 2s}}}")
	s := simtest.NewStage(t, config, sim.Actor{Character: "hero"})
	s.TapOn(1, "q")
	s.RunTo(60)
	config.TickRate = 20
	reload(s, config)
	s.RunTo(50)
	s.Expect("end", "41 end cast finished") // 121/60 s is 40⅓ ticks
}

func TestAChangedRespawnTimeCutsAWaitButNeverLengthensIt(t *testing.T) {
	for respawn, want := range map[string]string{"0.5s": "60 respawn", "9s": "120 respawn"} {
		s := simtest.Hero(t, "{respawn: 2s}")
		simtest.Check(s.Kill(s.ID))
		s.RunTo(30)
		reload(s, hero("{respawn: "+respawn+"}"))
		s.RunTo(130)
		s.Expect("respawn", want)
	}
}
