package scenarios_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/riposte-sim/riposte/scenarios"
)

// On the last tick, 59, the runner has run for 1 s, and the three jumpers are back on the ground.
const stage = `
duration: 1s
characters:
  slow: {movement: {ground_speed: 5.4}, actions: {wave: {button: wave}}, resources: {mana: {max: 7}}}
actors:
  - {name: runner, character: slow, script: [{at: 0, move: [1, 0]}, {at: 5t, press: wave}, {at: 9t, press: wave}]}
  - {name: jumpers, count: 3, position: [3, 0, 4], script: [{at: 2t, press: jump}, {at: 3t, press: dash}]}
  - {name: player-2}
  - {name: हीरो, position: [0, 0, 0.1]}
  - {name: герой}
products: [{name: oat-milk}, {name: egg}]
`

func asMetric(source string) []string { return []string{fmt.Sprintf("metrics.m=%q", source)} }

func TestExpressionValues(t *testing.T) {
	for source, want := range map[string]string{
		`1 + 2 * 3 - 7 / 2 + 7 % 4`:             "6.5",
		`-0 * 1`:                                "0",
		`1 / 0`:                                 "null",
		`1e308 * 10`:                            "null",
		`sqrt(-1)`:                              "null",
		`1 / 0 > 0 || 1 / 0 == 0 || 1 / 0 != 0`: "false",
		`abs(-2) + floor(1.5) + ceil(1.5) + round(2.5)`: "8",
		`min(3, 1, 2) + max(3, 10)`:                     "11",
		`near(1.1, 1, 0.1) and not near(1, 1.002)`:      "true",
		`1 < 2 <= 2`:                                                          "true",
		`tick + time`:                                                         "60",
		`runner.velocity.x == 5.4`:                                            "true",
		`runner.velocity[0] <= 5.4`:                                           "true",
		`runner.velocity == [5.4, 0, 0]`:                                      "true",
		`runner.velocity != [5.4, 0, 1]`:                                      "true",
		`runner.velocity != [5.4, 0, 0]`:                                      "false",
		`runner.facing.x`:                                                     "1",
		`runner.mode`:                                                         `"ground"`,
		`runner.action == ""`:                                                 "true",
		`runner.mode not in ["air", "glide"]`:                                 "true",
		`runner.grounded ? "down" : "up"`:                                     `"down"`,
		`runner.mana + runner.resources["stamina"]`:                           "107",
		`actor("player-2").health`:                                            "100",
		`actor("हीरो").position.z`:                                            "0.1",
		`герой.dead`:                                                          "false",
		`product("oat-milk").state`:                                           `"display"`,
		`egg.owner == ""`:                                                     "true",
		`distance(jumpers[2].position, герой.position)`:                       "5",
		`actor("jumpers[1]").position.x`:                                      "3",
		`len(jumpers) + sum(jumpers, .position.z)`:                            "15",
		`mean(jumpers, .health) + min(jumpers, #.position.x)`:                 "103",
		`count(jumpers, .mode == runner.mode)`:                                "3",
		`all(jumpers, .grounded) && none(jumpers, .dead)`:                     "true",
		`any(jumpers, .dead)`:                                                 "false",
		`near(highest(max(jumpers, .position.y)), 1.62)`:                      "true",
		`lowest(59 - tick) + highest(tick > 9 ? 1 / 0 : tick)`:                "9",
		`count("action_start")`:                                               "5",
		`count("action_start", "jumpers") + count("*", "герой")`:              "3",
		`count("action_start", "jumpers[2]", "jump")`:                         "1",
		`count("action_end", "*", "jump", "finished")`:                        "3",
		`first("action_start", "runner") * last("action_start", "*", "wave")`: "45",
		`first("action_start", "runner", "jump")`:                             "null",
		`first("press_dropped", "jumpers", "dash", "context")`:                "13",
		`count("press_dropped", "jumpers", "dash", "replaced")`:               "0",
		`first("mode", "jumpers", "ground", "air")`:                           "45",
		`count("product", "egg", "display") + count("product")`:               "3",
	} {
		if got, _ := play(t, stage, asMetric(source)...).Metrics.Get("m"); got.String() != want {
			t.Errorf("%s is %s, want %s", source, got, want)
		}
	}
}

func TestExpressionMistakes(t *testing.T) {
	doubling := "1"
	for range 60 {
		doubling = "(0 < " + doubling + " < 2 ? 1 : 0)"
	}
	for source, want := range map[string]string{
		`runer.mode`:                                `"runner"?`,
		`runner.postion.x`:                          `"position"?`,
		`runner.position.w`:                         `unknown field "w"`,
		`runner.position`:                           "runner.position.x",
		`runner.health.x`:                           "no fields",
		`runner[0]`:                                 "takes no index",
		`jumpers[0].mana`:                           `unknown field "mana"`,
		`jumpers.mode`:                              "jumpers[0].mode",
		`jumpers[3].mode`:                           "from 0 to 2",
		`jumpers[-1].mode`:                          "from 0 to 2",
		`"glid" == runner.mode`:                     `"glide"?`,
		`runner.mode in ["air", "grond"]`:           `"ground"?`,
		`runner.mode == glide`:                      `"glide"`,
		`jumpers[0].action == "wave"`:               `unknown action "wave"`,
		`egg.state != "pad"`:                        `"paid"?`,
		`egg.owner == "runer"`:                      `"runner"?`,
		`runner.mode == 1`:                          "compares a name with a number",
		`runner.position == [1, 2]`:                 "a list of 3 with a list of 2",
		`runner.health && true`:                     "true or false is needed",
		`runner.mode = "air"`:                       "compare with ==",
		`runner.mode == “air”`:                      "straight quotes",
		`(1 +`:                                      "ends too soon",
		`1}) + ::all(0, {2`:                         "did not open",
		`player-2.health`:                           `actor("player-2")`,
		`हीरो.health`:                               `actor("हीरो")`,
		`now()`:                                     `unknown function "now"`,
		`2 ** 2`:                                    "operator **",
		`tick // 60`:                                "divide with /",
		`{a: 1}`:                                    "not something",
		`abs()`:                                     "abs(x)",
		`.mode`:                                     "inside a function over a group",
		`all(runner, .dead)`:                        "a group is needed",
		`all(jumpers, any(jumpers, .dead))`:         "inside another",
		`max(jumpers, highest(.speed))`:             "put it outside",
		`distance(runner.facing, [0, 0, 0])`:        "not a point",
		`count("action_stat")`:                      `"action_start"?`,
		`count("action_start", "runer")`:            `"runner"?`,
		`count("action_start", runner)`:             "in quotes",
		`count("action_start", "jumpers[3]")`:       "jumpers[0] to jumpers[2]",
		`count("action_start", "jumpers", "wave")`:  `unknown action "wave"`,
		`count("action_end", "*", "*", "expired")`:  `unknown reason "expired"`,
		`count("action_start", "*", "*", "landed")`: "nothing to compare",
		`count("press_dropped", "runner", "atack")`: `"attack"?`,
		`count("product", "eg")`:                    `"egg"?`,
		strings.Repeat("1+", 2048) + "1":            "limit is 4096",
		doubling:                                    "too many chains",
	} {
		t.Run(want, func(t *testing.T) {
			_, err := scenarios.Load(inMemory(stage), scenarios.Options{Set: asMetric(source)})
			wantProblems(t, err, want)
		})
	}
}

func TestAFailureHasItsPlaceItsFirstTickAndTheValuesSeen(t *testing.T) {
	result := play(t, stage+`expect:
  - {that: 'count("action_start", "runner", "wave") == 3'}
  - {always: 'all(jumpers, .mode == "ground")'}
  - {at: 1t, that: 'runner.speed > 6 || runner.speed < 1 && tick == 1'}
  - {at: 1t, that: 'true'}
`)
	var got []string
	for _, failure := range result.Failures {
		got = append(got, fmt.Sprintln(failure.Index, failure.Position, failure.When, failure.Tick, failure.Seen))
	}
	want := `2 s:15:20 at 1t 1 [{runner.speed 5.4} {tick 1}]
1 s:14:14 always 2 [{jumpers[0].mode "air"}]
0 s:13:12 at the end 59 [{count("action_start", "runner", "wave") 2}]
`
	if got := strings.Join(got, ""); got != want || result.Passed {
		t.Errorf("passed is %v, with\n%swant\n%s", result.Passed, got, want)
	}
}

func TestNotInIsAComparisonLikeAnyOther(t *testing.T) {
	for source, want := range map[string]string{
		`first("hit") not in [3]`:       "false",
		`first("hit") not in []`:        "false",
		`first("hit") in [3]`:           "false",
		`3 not in [4, first("hit")]`:    "false",
		`(1 / 0 + 1) not in [3]`:        "false",
		`runner.won not in [true]`:      "false",
		`3 not in [4, 3]`:               "false",
		`3 not in [4, 5]`:               "true",
		`3 not in []`:                   "true",
		`not (first("hit") in [3])`:     "true",
		`!(first("hit") in [3])`:        "true",
		`not (first("hit") not in [3])`: "true",
	} {
		if got := play(t, stage, asMetric(source)...).Metrics[0].Value.String(); got != want {
			t.Errorf("%s is %s, want %s", source, got, want)
		}
	}
}

func TestStatusesAreReadByName(t *testing.T) {
	// The hit lands on tick 0. Two ticks of hit-stop follow, and then three of the stun and of the hang.
	const juggle = `
duration: 6t
characters:
  juggler: {actions: {x: {button: x, when: air, hits: [{radius: 3, hitstop: 2t, stun: 9t, hang: 12t}]}}}
actors:
  - {name: a, character: juggler, position: [0, 9, 0], script: [{at: 0, press: x}]}
  - {name: b, position: [0, 9, 1]}
  - {name: far, position: [0, 9, 50]}
`
	for source, want := range map[string]string{
		`b.statuses.hang`:             "9",
		`highest(b.statuses.hang)`:    "12",
		`highest(far.statuses.hang)`:  "0",
		`b.statuses.stun`:             "6",
		`highest(b.statuses.hitstop)`: "2",
	} {
		if got, _ := play(t, juggle, asMetric(source)...).Metrics.Get("m"); got.String() != want {
			t.Errorf("%s is %s, want %s", source, got, want)
		}
	}
}
