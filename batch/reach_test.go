package batch_test

import (
	"strings"
	"testing"

	"github.com/riposte-sim/riposte/batch"
	"github.com/riposte-sim/riposte/scenarios"
	"github.com/riposte-sim/riposte/sim"
)

func TestAVariedCharacterMustReachAPlayer(t *testing.T) {
	source := scenarios.Source{Name: "s", Data: []byte(`
duration: 1t
characters: {hero.2: {extends: brawler}, spare: {}}
actors: [{name: p, character: hero.2}]`)}
	plan := func(vary string, extensions ...sim.Extension) error {
		request := batch.Request{Source: source, Options: scenarios.Options{Extensions: extensions}}
		for _, axis := range strings.Fields(vary) {
			path, values, _ := strings.Cut(axis, "=")
			request.Axes = append(request.Axes, batch.Axis{Path: path, Values: strings.Split(values, ",")})
		}
		_, err := batch.NewPlan(t.Context(), request)
		return err
	}
	for vary, want := range map[string]string{
		"characters.hero.2.health=1,2":                                     "",
		"characters.brawler.health=1":                                      "",
		"characters.default.movement.gravity=-20,-30":                      "",
		"characters.mage.health=1,2 actors.p.character=spare,mage":         "",
		"actors.p.character=spare,mage characters.mage.health=1,2":         "",
		"characters.spare.health=1,2 characters.hero.2.extends=mage,spare": "",
		"characters.spare.health=1,2":                                      "nobody plays spare",
		"characters.mage.health=1":                                         "the actors play hero.2",
		"characters.mage.health=1,2 actors.p.character=spare,cart":         "the actors play cart, spare",
		"characters.default.input.buffer=0s,0.2s":                          "(hero.2) is the same for every value",
	} {
		if err := plan(vary); (err == nil) != (want == "") || err != nil && !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", vary, err, want)
		}
	}
	spawner := sim.Extension{Name: "waves", Systems: []sim.System{{Name: "waves", Run: func(*sim.World) {}}}}
	if err := plan("characters.spare.health=1,2", spawner); err != nil {
		t.Errorf("a system may spawn any character: %v", err)
	}
}
