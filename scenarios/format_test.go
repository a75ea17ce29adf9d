package scenarios_test

import (
	"testing"

	"github.com/riposte-sim/riposte/scenarios"
)

func TestAScenarioOfFormatOneStillPasses(t *testing.T) {
	scenario, err := scenarios.Load(scenarios.Source{Path: "testdata/format1/every-key.yaml"}, scenarios.Options{})
	if err != nil {
		t.Fatal(err)
	}
	mustPass(t, finish(t, scenario, scenarios.RunOptions{}))
}

func TestOneAxisOfAVectorThatIsLeftOutCanBeSet(t *testing.T) {
	const text = `
duration: 1t
actors: [{name: p}, {name: q, position: [1, 0, 2]}]
expect: [{that: 'p.position.x == 3 && p.position.z == 4 && p.facing.z > 0 && p.facing.x == p.facing.z &&
    q.position.x == 5 && q.position.z == 2'}]`
	mustPass(t, play(t, text, "actors.p.position.0=3", "actors.0.position.2=4",
		"actors.p.facing.0=1", "actors.q.position.0=5"))
	sets := []string{"actors.p.position.3=1", "actors.2.position.0=1"}
	_, err := scenarios.Load(inMemory(text), scenarios.Options{Set: sets})
	wantProblems(t, err, `no item "3" in a list of 3`, `no item "2" in a list of 2`)
}

func TestClientsTimesEntitiesAreLimited(t *testing.T) {
	const text = `duration: 1t
network: {}
actors: [{name: players, count: 50, bot: wander}, {name: crowd, count: 999950}]`
	load(t, text)
	_, err := scenarios.Load(inMemory(text), scenarios.Options{Set: []string{"actors.crowd.count=999951"}})
	wantProblems(t, err, "50 clients…1000001 entities…limit of 50,000,000")
}
