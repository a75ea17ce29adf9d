package sim_test

import (
	"errors"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/riposte-sim/riposte/internal/simtest"
	"github.com/riposte-sim/riposte/level"
	"github.com/riposte-sim/riposte/rules"
	"github.com/riposte-sim/riposte/sim"
)

func expectStat(s *simtest.Stage, id sim.ID, name string, want float64) {
	s.T.Helper()
	if got := simtest.Must(s.Stat(id, name)); got != want {
		s.T.Errorf("before tick %d, %s = %v, want %v", s.Tick(), name, got, want)
	}
}

func TestEffectsFromGoStackEndAndGoByName(t *testing.T) {
	s, foe := duel(t, sim.Extension{})
	lancer, plain := s.Add(sim.Actor{Character: "lancer"}), s.Add(sim.Actor{})
	for range 5 {
		simtest.Check(s.AddEffect(s.ID, "rage", 0))
	}
	expectStat(s, s.ID, "power", 20+3*5)
	for id, speed := range map[sim.ID]float64{s.ID: 2, lancer.ID: 3, plain.ID: 2} {
		simtest.Check(s.AddEffect(id, "haste", 0))
		expectStat(s, id, "move_speed", speed)
	}
	simtest.Check(s.AddEffect(foe.ID, "mark", lancer.ID)) // an action's
	s.Near("the shield", simtest.Must(s.Effects(foe.ID, nil))[0].Shield, 2*30, 0)
	simtest.Check(errors.Join(s.RemoveEffect(s.ID, "buff"), s.AddEffect(s.ID, "medal", 0), s.RemoveEffect(s.ID, "medal")))
	if left := simtest.Must(s.Effects(s.ID, nil)); len(left) != 0 || s.Now().Score != 20+1 {
		t.Errorf("the effects are %v, and the score is %v", left, s.Now().Score)
	}
	s.Run(59)
	expectStat(s, plain.ID, "move_speed", 2)
	s.Run(1)
	expectStat(s, plain.ID, "move_speed", 1)
}

func TestEffectFromGoKillsForItsSourceInAWorldWithNoFighter(t *testing.T) {
	s := simtest.NewStage(t, armed(sim.Extension{}), sim.Actor{Health: 1})
	source := s.Add(sim.Actor{})
	simtest.Check(errors.Join(s.AddEffect(source.ID, "rage", 0), s.AddEffect(s.ID, "venom", source.ID)))
	s.Run(60)
	if deaths := eventsOf(s, sim.Died); len(deaths) != 1 || deaths[0].Target != source.ID {
		t.Errorf("the deaths are %+v", deaths)
	}
}

func TestOwnStatActsAndLasts(t *testing.T) {
	s, foe := duel(t, sim.Extension{})
	s.Tap("slash")
	s.Run(30)
	before := simtest.Must(s.Skill(s.ID, "slash")).Cooldown
	simtest.Check(errors.Join(s.SetStat(s.ID, "power", 0), s.SetStat(s.ID, "move_speed", 0.5)))
	simtest.Check(errors.Join(s.SetStat(s.ID, "cooldown_speed", 2), s.AddEffect(s.ID, "rage", 0)))
	expectStat(s, s.ID, "power", 5)
	expectStat(s, foe.ID, "power", 20)
	if after := simtest.Must(s.Skill(s.ID, "slash")).Cooldown; after != before/2 {
		t.Errorf("a cooldown of %d ticks became %d", before, after)
	}
	s.Steer(1, 0)
	foe.Steer(1, 0)
	s.Run(60)
	s.Near("speed", s.Now().Velocity[0], float64(foe.Now().Velocity[0])/2, 1e-6)

	var snapshot sim.Snapshot
	s.Save(&snapshot)
	simtest.Check(s.ResetStat(s.ID, "power"))
	expectStat(s, s.ID, "power", 25)
	simtest.Check(errors.Join(s.Restore(&snapshot), s.Kill(s.ID), s.SetCharacter(s.ID, "lancer")))
	s.Run(62)
	expectStat(s, s.ID, "power", 0)
	if now := s.Now(); now.Character != "lancer" || now.Health != 200 {
		t.Errorf("it came back as %+v", now)
	}

	viewer, view := s.Game().NewReplica(), make(sim.View, s.Game().ViewSize())
	simtest.Check(errors.Join(s.View(s.ID, view), viewer.Show(s.ID, view)))
	reordered := simtest.Characters(strings.Replace(armoury, "[power, move_speed,", "[move_speed, power,", 1))
	loaded, _, err := load(simtest.Must(sim.Compile(sim.Config{Characters: reordered})), saveOf(s.World))
	simtest.Check(err)
	for _, s.World = range []*sim.World{viewer, loaded} {
		expectStat(s, s.ID, "power", 0)
		expectStat(s, s.ID, "move_speed", 0.5)
		expectStat(s, s.ID, "armour", 0)
	}
}

func TestSetCharacterKeepsWhatBothHave(t *testing.T) {
	config := armed(sim.Extension{})
	config.Level = simtest.Must(level.Build(simtest.Level("{floor: 0, boxes: [{min: [-50, 2, -50], max: [50, 50, 50]}]}")))
	s := simtest.NewStage(t, config, sim.Actor{Character: "knight", Health: 25})
	s.Tap("slash")
	s.Run(1)
	simtest.Check(errors.Join(s.SetResource(s.ID, "ammo", 4), s.AddScore(s.ID, -2.5), s.SetCharacter(s.ID, "lancer")))
	expectError(t, s.SetCharacter(s.ID, "giant"), "no room")
	if now := s.Now(); now.Character != "lancer" || now.Health != 50 || now.Action != "" || now.Score != -2.5 ||
		s.Points("ammo") != 4 {
		t.Errorf("it is %+v", now)
	}
}

// everyChange makes each of the calls that a game's own rules use.
func everyChange(w *sim.World, id sim.ID) []error {
	return []error{
		w.Strike(id, sim.Strike{Damage: 1}), w.AddEffect(id, "haste", 0), w.AddScore(id, 3), w.SetCharacter(id, "lancer"),
		w.SetStat(id, "power", 7), w.ResetStat(id, "move_speed"), w.RemoveEffect(id, "rage"),
	}
}

func TestChangesWorkInAnySystemOfAGameThatAsksForCombat(t *testing.T) {
	for _, parallel := range []bool{false, true} {
		for _, combat := range []bool{false, true} {
			var errs []error
			system := sim.System{Name: "change", Parallel: parallel, Run: func(w *sim.World) {
				errs = everyChange(w, w.IDs()[0])
			}}
			s := simtest.NewStage(t, armed(sim.Extension{Combat: combat, Systems: []sim.System{system}}), sim.Actor{})
			s.Run(1)
			if !combat {
				for _, err := range errs[:4] {
					expectError(t, err, "Extension.Combat")
				}
				continue
			}
			simtest.Check(errors.Join(errs...))
			expectStat(s, s.ID, "power", 7)
			expectStat(s, s.ID, "move_speed", 2)
			if now := s.Now(); now.Health >= 200 || now.Score != 3 || now.Character != "lancer" {
				t.Errorf("it is %+v", now)
			}
		}
	}
}

func TestBadChangesAreRefusedAndChangeNothing(t *testing.T) {
	s, foe := duel(t, sim.Extension{})
	simtest.Check(s.SetRole(foe.ID, sim.Proxy))
	before := s.Hash()
	for id, want := range map[sim.ID]error{foe.ID: sim.ErrNotAuthority, 0: sim.ErrNoEntity, 99: sim.ErrNoEntity} {
		for i, err := range everyChange(s.World, id) {
			if !errors.Is(err, want) {
				t.Errorf("call %d on %v gave %v", i, id, err)
			}
		}
	}
	for cause, err := range map[string]error{
		"not NaN":                 s.Strike(s.ID, sim.Strike{Damage: nan}),
		"not -1":                  s.Strike(s.ID, sim.Strike{Chip: -1}),
		"hit-stop 0 to 60":        s.Strike(s.ID, sim.Strike{Hitstop: 3601}),
		"the knockback":           s.Strike(s.ID, sim.Strike{Knockback: mgl32.Vec3{nan}}),
		"the direction":           s.Strike(s.ID, sim.Strike{Direction: mgl32.Vec2{nan}}),
		"strike_tags":             s.Strike(s.ID, sim.Strike{Tags: []string{"fire"}}),
		"9 tags":                  s.Strike(s.ID, sim.Strike{Tags: make([]string, 9)}),
		"the attacker":            s.Strike(s.ID, sim.Strike{Attacker: 99}),
		`did you mean "haste"`:    s.AddEffect(s.ID, "hast", 0),
		"the source":              s.AddEffect(s.ID, "haste", 99),
		`did you mean "buff"`:     s.RemoveEffect(s.ID, "buf"),
		"settable_stats":          s.SetStat(s.ID, "armour", 1),
		"must be 0 to":            s.SetStat(s.ID, "move_speed", -1),
		`"power" is NaN`:          s.SetStat(s.ID, "power", float64(nan)),
		`did you mean "lancer"`:   s.SetCharacter(s.ID, "lancr"),
		"the score to add is NaN": s.AddScore(s.ID, float64(nan)),
	} {
		expectError(t, err, cause)
	}
	if s.Hash() != before {
		t.Error("a refused call changed the world")
	}
	for text, cause := range map[string]string{
		"a: {settable_stats: [gravty]}":                       `settable_stats.0`,
		"a: {effects: {b: {duration: 1s, name: c}}}":          "effects.b.name",
		"a: {effects: {b: {duration: 1s, add: {luck: 1}}}}":   "effects.b.add.luck",
		"a: {effects: {b: {duration: 1s, heal: hit.damage}}}": "effects.b.heal",
		"a: {effects: {b: {speed: 2}}}":                       "effects.b.duration",
	} {
		characters, err := rules.ParseCharacters("test.yaml", []byte(text))
		if err == nil {
			_, err = sim.Compile(sim.Config{Characters: characters})
		}
		expectError(t, err, cause)
	}
}

func TestRulesInGoAllocateNothingOnceWarm(t *testing.T) {
	mark := sim.NewComponent[int32]("mark")
	var found []sim.Sighting
	s, _ := duel(t, sim.Extension{
		Components: []sim.ComponentType{mark},
		OnHit:      func(hit *sim.PendingHit) { hit.Damage /= 2 },
		OnDamage:   func(damage *sim.PendingDamage) { damage.Damage /= 2 },
		OnEvent:    func(w *sim.World, event sim.Event) { _ = w.Heal(event.Target, 100) },
		Systems: []sim.System{{Name: "busy", Run: func(w *sim.World) {
			id, least := w.IDs()[0], float32(w.Tick()%2)
			simtest.Check(w.Strike(id, sim.Strike{Attacker: w.IDs()[1], Damage: 1, Tags: []string{"trap"}}))
			simtest.Check(errors.Join(w.AddEffect(id, "venom", 0), w.SetStat(id, "power", 2), w.AddScore(id, 1)))
			next := [...]string{"knight", "lancer"}[w.Tick()%2]
			simtest.Check(errors.Join(w.RemoveEffect(id, "buff"), w.SetCharacter(id, next)))
			filter := sim.Filter{EnemiesOf: id, Walls: true, Accept: func(seen sim.Sighting) bool { return seen.Health > least }}
			found = simtest.Must(w.ActorsInSphere(mgl32.Vec3{}, 5, filter, found[:0]))
			simtest.Must(w.ActorOnRay(mgl32.Vec3{0, 1, 0}, mgl32.Vec3{0, 1, 9}, filter))
			child := simtest.Must(w.Spawn(sim.Actor{}))
			*simtest.Must(mark.Of(w, child)) = 1
			simtest.Check(w.Remove(child))
		}}},
	})
	s.Run(40)
	if allocations := testing.AllocsPerRun(50, func() { s.Step() }); allocations > 0 || len(found) != 1 {
		t.Errorf("a tick allocates %v times, and finds %v", allocations, found)
	}
}

func TestReloadReportsAnOwnStatThatIsGone(t *testing.T) {
	s, _ := duel(t, sim.Extension{})
	simtest.Check(errors.Join(s.SetStat(s.ID, "power", 1), s.SetStat(s.ID, "move_speed", 3)))
	fewer := strings.Replace(armoury, "[power, move_speed, cooldown_speed]", "[move_speed]", 1)
	reload(s, sim.Config{Characters: simtest.Characters(fewer)}, "stat power")
	expectStat(s, s.ID, "power", 20)
	expectStat(s, s.ID, "move_speed", 3)
}
