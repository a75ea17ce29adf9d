package scenarios_test

import (
	"errors"
	"strings"
	"testing"

	"github.com/riposte-sim/riposte/scenarios"
)

func TestWhatIsOfTheWholeWorldReadsAlikeInsideAGroupFunction(t *testing.T) {
	mustPass(t, play(t, `
duration: 3t
characters: {default: {actions: {x: {button: x, hits: [{radius: 1, damage: 100}]}}}}
actors: [{name: a, count: 5, team: red}, {name: b, team: blue, script: [{at: 1t, press: x}]}]
expect:
  - {always: 'sum(a, alive()) == 5 * alive() && count(a, over) == (over ? 5 : 0)'}
  - {that: 'sum(a, alive()) == 5 && all(a, winner == "blue")'}`))
}

func TestABotWaitsAtTheNearestPlaceUntilItsEnemyCanBeReached(t *testing.T) {
	mustPass(t, play(t, `
duration: 14s
level: {floor: 0, boxes: [{min: [-1, 0, 9], max: [1, 9, 11]}]}
actors:
  - {name: b, character: brawler, bot: fighter}
  - {name: a, position: [0, 9, 10], script: [{at: 6s, move: [0, 1]}, {at: 7s, move: [0, 0]}]}
expect:
  - {at: 5.9s, that: 'near(b.position.z, 10, 2.5) && a.health == 100'}
  - {that: 'a.health < 100'}`))
}

func TestACommentOfAnotherLanguageIsNoPartOfATeam(t *testing.T) {
	_, err := scenarios.Load(inMemory("duration: 1t\nactors:\n  - name: a\n    team: red // ours\n"), scenarios.Options{})
	wantProblems(t, err, "// is no comment in YAML")
}

func TestClientsThatWouldSeeTooMuchAreRefusedByName(t *testing.T) {
	const crowd = `{duration: 1t, network: {},
		actors: [{name: p, count: 50, bot: wander}, {name: a, count: 5000, position: [60, 0, 0]}]}`
	mustPass(t, play(t, crowd))
	_, err := load(t, crowd, "network.radius=61").Start(scenarios.RunOptions{})
	if !errors.Is(err, scenarios.ErrTooManyShown) || !strings.Contains(err.Error(), "see 252500 entities") {
		t.Error(err)
	}
}
