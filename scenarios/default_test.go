package scenarios_test

import (
	"reflect"
	"testing"

	"github.com/riposte-sim/riposte/rules"
	"github.com/riposte-sim/riposte/scenarios"
)

func TestDefaultReachesTheBuiltInCharacters(t *testing.T) {
	const change = "characters: {default: {movement: {ground_speed: 3}}}\n"
	const run = `
duration: 1s
actors: [{name: p, character: brawler, script: [{at: 0t, move: [1, 0]}]}]
expect: [{that: 'p.speed == 3'}]`
	mustPass(t, play(t, change+run))
	mustPass(t, play(t, run, "characters.default.movement.ground_speed=3"))

	all := load(t, change+"duration: 1t").Config.Characters
	for name, want := range map[string]float32{"mage": 3, "charger": 3, "cart": 7} { // a cart sets its own
		if got := all[name].Movement.GroundSpeed; got != want {
			t.Errorf("%s runs at %v, want %v", name, got, want)
		}
	}
}

func TestDefaultsBufferDecidesAMagesEarlyPress(t *testing.T) {
	const early = `
duration: 1s
actors: [{name: p, character: mage, script: [{at: 0t, press: w}, {at: 0.1s, press: r}]}]
metrics: {bolts: 'count("action_start", "p", "r")'}`
	for buffer, want := range map[string]string{"0s": "0", "0.2s": "1"} { // w lasts 0.15 s
		got := play(t, early, "characters.default.input.buffer="+buffer).Metrics[0].Value.String()
		if got != want {
			t.Errorf("a buffer of %s gives %s bolts, want %s", buffer, got, want)
		}
	}
}

func TestWhatDefaultRemovesIsGoneFromTheBuiltIns(t *testing.T) {
	all := load(t, `
duration: 1t
characters:
  default: {actions: {air1: null, air2: null, air3: null}}
  hero: {extends: brawler, actions: {air1: null}}
actors: [{name: a, character: hero}, {name: b, character: cart}, {name: c, character: mage}]`).Config.Characters
	want := len(rules.BuiltIn()["brawler"].Actions) - 3
	for _, name := range []string{"brawler", "hero"} {
		if got := len(all[name].Actions); got != want {
			t.Errorf("%s has %d actions, want %d", name, got, want)
		}
	}
}

func TestOnlyBuiltInsInPlayMustSuitDefault(t *testing.T) {
	for _, change := range []string{
		"{actions: {jump: null}}",                            // which the launcher cancels into
		"{actions: {punch: {button: attack, when: ground}}}", // as the jab has
		"{actions: {air1: {duration: 3t, cancel: []}}}",      // too short for its hit, but not at 10 Hz
	} {
		text := "duration: 1t\nactors: [{name: p}]\ncharacters:\n  default: " + change + "\n"
		for _, more := range []string{"", "  brawler: {health: 100}", "  spare: {extends: brawler}"} {
			got := load(t, text+more).Config.Characters["brawler"]
			if !reflect.DeepEqual(got, rules.BuiltIn()["brawler"]) {
				t.Errorf("with %s and %q, the brawler is not as shipped", change, more)
			}
		}
		for _, options := range []scenarios.Options{
			{Set: []string{"actors.p.character=brawler"}}, {Set: []string{"actors.p.character=hero"}},
			{Played: []string{"brawler"}},
		} {
			if _, err := scenarios.Load(inMemory(text+"  hero: {extends: brawler}"), options); err == nil {
				t.Errorf("with %s, %+v plays a brawler that default does not reach", change, options)
			}
		}
	}

	const clash = `
duration: 1t
characters: {default: {actions: {punch: {button: attack, when: ground}}}}
actors: [{name: p, character: brawler}]`
	_, err := scenarios.Load(inMemory(clash), scenarios.Options{})
	wantProblems(t, err, `s:3:…characters.brawler…"jab" and "punch"…changes to default reach brawler too`)
	load(t, clash, "characters.brawler.actions.punch=null")
}

func TestDefaultCanExtendABuiltIn(t *testing.T) {
	all := load(t, `
duration: 1t
characters: {default: {extends: brawler, health: 7}}
actors: [{name: a, character: brawler}, {name: b}]`).Config.Characters
	if _, jabs := all["default"].Actions["jab"]; !jabs || all["default"].Health != 7 || all["brawler"].Health != 100 {
		t.Errorf("default is %+v", all["default"])
	}
}
