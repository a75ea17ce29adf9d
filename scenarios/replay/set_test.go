package replay

import (
	"bytes"
	"strings"
	"testing"

	"github.com/riposte-sim/riposte/rules"
	"github.com/riposte-sim/riposte/scenarios"
	"github.com/riposte-sim/riposte/sim"
)

var family = scenarios.Source{Name: "family", Data: []byte(`
duration: 6s
shop: {bounce: 0}
characters:
  default: {movement: {ground_speed: 4}}
  child: {health: 100, body: {step: 0}, actions: {jump: {launch: {up: 5}}}}
  grandchild: {extends: child, movement: {gravity: -9}}
actors:
  - {name: p1, script: &play [{at: 0t, move: [1, 0]}, {at: 30t, press: jump}, {at: 200t, press: glide}]}
  - {name: p2, character: child, position: [0, 0, 2], script: *play}
  - {name: p3, character: grandchild, position: [0, 0, 4], script: *play}
  - {name: p4, character: brawler, position: [0, 0, 6], script: *play}
products: [{name: can, position: [0, 5, 9]}]
`)}

func TestASetIsTheSameAsARunWithIt(t *testing.T) {
	const first = "characters.child.movement.air_speed=2"
	file := recordScenario(family, first)
	for set, want := range map[string]string{
		"characters.default.movement.ground_speed=9":                  "0 p1 velocity",
		"characters.default.health=50":                                "0 p1 health",
		"characters.default.actions.jump.launch.up=12":                "30 p1 velocity",
		"characters.child.actions.jump.launch.up=7":                   "30 p2 velocity",
		"characters.child.movement.air_speed=null":                    "30 p2 velocity",
		"characters.default.movement.ground_speed=null":               "0 p1 velocity",
		"characters.grandchild.movement.gravity=null":                 "30 p3 velocity",
		"characters.grandchild.extends=default":                       "30 p3 velocity",
		"characters.default.actions.aa={button: glide, duration: 1s}": "200 p1 action",
		"characters.default.actions.aa={button: aa, duration: 1s}":    "",
		"characters.brawler.resources.meter.regen=1":                  "0 p4 meter",
		"characters.mage.health=1":                                    "",
		"shop.bounce=null":                                            "38 can position",
		"level.boxes=[{min: [3, 0, -1], max: [4, 9, 1]}]":             "37 p1 velocity",
		"level.floor=null":                                            "0 p1 mode",
		"level=null":                                                  "",
	} {
		before := must(Open(bytes.NewReader(file), Options{}))
		after := must(Open(bytes.NewReader(file), Options{Set: []string{set}}))
		run := must(must(scenarios.Load(family, scenarios.Options{Set: []string{first, set}})).Start(scenarios.RunOptions{}))
		comparison := Compare(before, after)
		for !before.Done() {
			must(before.Step())
			must(after.Step())
			must(run.Step())
			comparison.Look()
			if d, differs := sim.Diff(run.World(), after.World()); differs {
				t.Fatalf("%s, tick %d: %v", set, run.World().Tick(), d)
			}
		}
		got := ""
		if c := comparison.First(); c != nil {
			got = strings.Join([]string{text(c.Tick), c.Entity, c.Field}, " ")
		}
		if got != want || after.Guessed() || before.Err() != nil {
			t.Errorf("%s first changes %q, and not %q; %v", set, got, want, before.Err())
		}
	}
}

func TestASetReachesCharactersFromGoThatShareItsValue(t *testing.T) {
	heir, own := rules.Default(), rules.Default()
	heir.Body.Step, heir.Movement.Glide, own.Health = 0, nil, 7
	var file bytes.Buffer
	w := must(sim.Compile(sim.Config{Characters: map[string]rules.Character{"heir": heir, "own": own}})).NewWorld(1)
	must(0, must(Record(&file, w, About{})).Close())
	p := must(Open(&file, Options{Set: []string{"characters.default.health=50"}}))
	heir, own = must(p.World().Game().Character("heir")), must(p.World().Game().Character("own"))
	if heir.Health != 50 || heir.Body.Step != 0 || heir.Movement.Glide != nil || own.Health != 7 || !p.Guessed() {
		t.Errorf("%+v and %+v", heir, own)
	}
}

func TestASetThatBreaksAPlayedBuiltInIsRefusedAsInARun(t *testing.T) {
	sets := []string{"characters.default.actions.jump=null"}
	duel := scenarios.Source{Name: "s", Data: []byte("{duration: 1t, actors: [{name: p, character: brawler}]}")}
	_, inRun := scenarios.Load(duel, scenarios.Options{Set: sets})
	_, inReplay := Open(bytes.NewReader(recordScenario(duel)), Options{Set: sets})
	for _, err := range []error{inRun, inReplay} {
		if err == nil || !strings.Contains(err.Error(), `unknown action "jump"`) {
			t.Error(err)
		}
	}
}

func TestAReplayNamesSummonsAndStacks(t *testing.T) {
	file := recordScenario(scenarios.Source{Name: "s", Data: []byte(`duration: 6s
characters:
  pet: {}
  hero:
    reactions:
      - {event: tick, cooldown: 10t, self: {effects: [{name: rage, duration: forever, stacks: 3}]}}
      - {event: spawn, self: {spawn: pet}}
actors: [{name: p, character: hero}]`)})
	before := must(Open(bytes.NewReader(file), Options{}))
	const set = "characters.hero.reactions.0.self.effects.0.stacks=2"
	after := must(Open(bytes.NewReader(file), Options{Set: []string{set}}))
	comparison := Compare(before, after)
	for !before.Done() {
		must(before.Step())
		must(after.Step())
		comparison.Look()
	}
	if got, want := comparison.First(), (Change{20, "p", "stacks.rage", "3", "2"}); got == nil || *got != want {
		t.Errorf("the first change is %v, and not %v", got, want)
	}
	for _, from := range []int{1, 330} { // the second is past a saved world
		p := must(Open(bytes.NewReader(file), Options{From: rules.Ticks(from)}))
		if pet := p.World().IDs()[1]; p.Name(pet) != "p/pet["+pet.String()+"]" {
			t.Errorf("from tick %d, the summon is %s", from, p.Name(pet))
		}
	}
}
