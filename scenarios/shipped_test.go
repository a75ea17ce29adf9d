package scenarios_test

import (
	"strings"
	"testing"

	"github.com/riposte-sim/riposte/scenarios"
)

func TestShippedScenariosPassWithNoWarning(t *testing.T) {
	for _, source := range append(scenarios.Shipped(), scenarios.Source{Name: "starter", Data: scenarios.Starter()}) {
		t.Run(source.Name, func(t *testing.T) {
			t.Parallel()
			var options scenarios.Options
			if source.Name == "battle" {
				options.Set = []string{"actors.red_brawlers.count=500", "actors.blue_brawlers.count=500", "duration=10s"}
			}
			if source.Name == "crowd" {
				options.Set = []string{"actors.crowd.count=3000"} // still several batches
			}
			scenario, err := scenarios.Load(source, options)
			if err != nil {
				t.Fatal(err)
			}
			if warnings := scenario.Warnings(); len(warnings) > 0 {
				t.Error(warnings)
			}
			if len(scenario.Expectations()) == 0 {
				t.Error("it expects nothing")
			}
			mustPass(t, finish(t, scenario, scenarios.RunOptions{}))
		})
	}
}

func TestShippedScenariosAreListedWithADescription(t *testing.T) {
	var names []string
	for _, source := range scenarios.Shipped() {
		names = append(names, source.Name)
		if !strings.HasSuffix(source.Description, ".") || strings.HasPrefix(source.Description, "#") {
			t.Errorf("%s is described as %q", source.Name, source.Description)
		}
	}
	if got, want := strings.Join(names, " "), "air-combo battle buffer burst champion charger climb combo-buffer "+
		"contested course crowd dash double-jump duel even-duel fly footsies gates glide jump knight laggy launcher mage "+
		"platformer platforms product rifleman shop slopes solid stairs swim"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

// The smallest change to the rule that a scenario is about breaks one of its expectations.
func TestAShippedScenarioNoticesChangedRules(t *testing.T) {
	for name, set := range map[string]string{
		"dash":        "characters.default.actions.dash.cooldown=61t",
		"jump":        "characters.default.movement.gravity=-25.1",
		"glide":       "characters.default.movement.glide.drain.stamina=10.1",
		"stairs":      "characters.default.body.step=0.46",
		"slopes":      "characters.default.body.max_slope=51",
		"double-jump": "characters.default.actions.jump.coyote=7t",
		"climb":       "characters.default.movement.climb.speed=2.1",
		"swim":        "characters.default.movement.swim.depth=0.72",
		"fly":         "characters.bird.movement.fly.speed=8.1",
		"platforms":   "level.platforms.0.speed=2.1",
		"solid":       "characters.default.body.radius=0.41",
		"course":      "level.boxes.2.climbable=false",
		"buffer":      "characters.default.input.buffer=10t",
		"launcher":    "characters.brawler.actions.launcher.cancel.0.from=12f",
		"burst":       "characters.brawler.actions.burst.cost.meter=2499",
		"charger":     "characters.charger.actions.q_recover.duration=31t",
		"mage":        "characters.mage.actions.e.channel.pulse=61t",
		"product":     "characters.cart.actions.grab.grab.reel=25t",
		"contested":   "characters.cart.actions.grab.grab.range=2.95",
		"laggy":       "network.loss=1",
		"air-combo":   "characters.default.actions.air1.cancel.0.from=15t",
		"champion":    "characters.champion.stats.armour=51",
		"footsies":    "characters.footsies.actions.jab.hits.0.blockstun=11f",
		"gates":       "level.boxes.crate.health=13",
		"knight":      "characters.knight.resources.stamina.regen_delay=58f",
		"platformer":  "characters.platformer.movement.wall_slide.speed=2.1",
		"rifleman":    "characters.rifleman.resources.magazine.max=7",
	} {
		sources, err := scenarios.Find(name)
		if err != nil {
			t.Fatal(err)
		}
		scenario, err := scenarios.Load(sources[0], scenarios.Options{Set: []string{set}})
		if err != nil {
			t.Fatal(err)
		}
		if finish(t, scenario, scenarios.RunOptions{}).Passed {
			t.Errorf("%s passes with %s", name, set)
		}
	}
}
