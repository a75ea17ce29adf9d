package bench

import (
	"fmt"
	"math"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/riposte-sim/riposte/internal/simtest"
	"github.com/riposte-sim/riposte/scenarios"
)

// awkward is layouts that a plain grid serves badly. In each, COUNT is a number of entities, and FIELD an area
// with 16 m² for each. EAST is such an area 2 km away.
var awkward = []struct{ name, text string }{
	{"no enemy", "actors: [{name: a, team: a, count: COUNT, character: brawler, bot: fighter, area: FIELD}]"},
	{"friends on one spot", "actors: [{name: a, team: a, count: COUNT, character: brawler, bot: fighter}]"},
	{"far enemies", `actors: [{name: a, team: a, count: COUNT, character: brawler, bot: fighter, area: FIELD},
  {name: b, team: b, count: COUNT, character: brawler, bot: fighter, area: EAST}]`},
	{"far piles", `actors: [{name: a, team: a, count: COUNT, character: mage, bot: fighter},
  {name: b, team: b, count: COUNT, character: mage, bot: fighter, position: [100, 0, 100]}]`},
	{"solids on one spot", "actors: [{name: a, count: COUNT, character: cart}]"},
	{"one shelf", `actors: [{name: a, count: COUNT, character: cart, bot: shopper, area: FIELD}]
products: [{name: m, count: COUNT, position: [0, 1, 0]}]`},
	{"scrum at a heap", `actors: [{name: a, count: COUNT, character: cart, bot: shopper}]
products: [{name: m, count: COUNT, area: {min: [-1, 0.15, 1], max: [1, 0.15, 3]}}]`},
}

// startAwkward returns a run of half a second, and a function that plays it from tick 0.
func startAwkward(t testing.TB, text string, count int) (run *scenarios.Run, play func()) {
	half := int(2 * math.Sqrt(float64(count)))
	area := func(x int) string {
		return fmt.Sprintf("{min: [%d, 0, %d], max: [%d, 0, %d]}", x-half, -half, x+half, half)
	}
	text = strings.NewReplacer("COUNT", fmt.Sprint(count), "FIELD", area(0), "EAST", area(2000)).Replace(text)
	path := filepath.Join(t.TempDir(), "awkward.yaml")
	simtest.Check(os.WriteFile(path, []byte("duration: 0.5s\n"+text), 0o600))
	scenario := simtest.Must(scenarios.Load(simtest.Must(scenarios.Find(path))[0], scenarios.Options{}))
	run = simtest.Must(scenario.Start(scenarios.RunOptions{}))
	var start scenarios.Snapshot
	run.Save(&start)
	return run, func() {
		simtest.Check(run.Restore(&start))
		for !run.Done() {
			simtest.Must(run.Step())
		}
	}
}

// BenchmarkGrowth should give about the same figure at each count.
func BenchmarkGrowth(b *testing.B) {
	for _, layout := range awkward {
		for _, count := range []int{2000, 20_000} {
			b.Run(fmt.Sprint(layout.name, "/", count), func(b *testing.B) {
				run, play := startAwkward(b, layout.text, count)
				play()
				measure(b, len(run.World().IDs())*int(run.World().Tick()), "ns/actor-tick", play)
			})
		}
	}
}

func TestAwkwardLayoutsAllocateNothingAndHaveOneHash(t *testing.T) {
	for _, layout := range awkward {
		run, play := startAwkward(t, layout.text, 1500)
		play()
		alone := run.World().Hash()
		if allocations := testing.AllocsPerRun(1, play); allocations > 0 {
			t.Errorf("%s: %v allocations", layout.name, allocations)
		}
		run.World().SetWorkers(3)
		play()
		if shared := run.World().Hash(); shared != alone {
			t.Errorf("%s: the hash is %x alone, and %x on three workers", layout.name, alone, shared)
		}
	}
}
