package scenarios_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/riposte-sim/riposte/scenarios"
)

const knights = `duration: 2s
characters:
  knight:
    stats: {power: 20}
    tags: [steel]
    movement: {crouch: {button: duck, height: 1, speed: 2}}
    actions:
      slash: {button: q, duration: 10t,
        hits: [{from: 2t, radius: 3, damage: 10, chip: 2, stun: 5t, blockstun: 4t}],
        reactions: [{event: strike, if: other.crouching, outcome: low},
          {event: hit, self: {effects: [{name: rage, duration: forever, stacks: 3, add: {power: 5}, tags: angry}]}}]}
      guard: {button: block, channel: {max: 9s},
        reactions: [{event: struck, to: 3t, outcome: parried}, {event: struck, outcome: blocked}]}
      roar: {button: roar, requires: angry}
      shift: {button: shift, reactions: [{event: start, self: {become: bear}}]}
  bear: {health: 200, resources: {fur: {max: 5}}, actions: {maul: {button: q, cooldown: 1s}}}
actors:
  - {name: p1, character: knight, script: [{at: 0t, press: q}, {at: 20t, press: q},
      {at: 50t, press: q}, {at: 70t, press: q}, {at: 100t, press: shift}]}
  - {name: p2, character: knight, position: [0, 0, 1.5],
      script: [{at: 0t, hold: block}, {at: 30t, release: block}, {at: 35t, press: roar}, {at: 60t, hold: duck}]}
  - {name: crowd, count: 3, character: knight, position: [30, 0, 0],
      bot: {rules: [
        {if: '!self.has("steel") || self.stats.power + self.stacks.rage > 20 || self.ready.maul', press: jump}]}}
`

func TestExpressionsReadTheRulesOfReactions(t *testing.T) {
	mustPass(t, play(t, knights+`expect:
  - {at: 22t, that: 'p1.blocked && p2.statuses.blockstun == 4 && p2.health == 98'}
  - {at: 52t, that: 'p2.hits_taken == 1 && p1.stacks.rage == 1 && p1.has("angry") && !p2.has("angry")'}
  - {at: 90t, that: 'p1.stats.power == 30 && p2.crouching && p1.pitch == 0 && p1.character == "knight"'}
  - {at: 90t, that: '!(p1.fur >= 0) && !p1.ready.maul && !(p1.cooldowns.maul >= 0)'}
  - {that: 'p1.character == "bear" && p1.max_health == 200 && p1.fur == 5 && p1.ready.maul && !p1.ready.slash'}
  - {that: 'count("defended", "p2", "parried") == 1 && count("defended", "p2", "blocked", "p1") == 1'}
  - {that: 'count("defended", "p2", "slash") == 2 && count("hit", "p1", "low") == 1 && count("hit", "p1") == 2'}
  - {that: 'count("press_dropped", "p2", "roar", "forbidden") == 1 && count("action_start", "crowd") == 0'}
  - {that: 'p1.damage_dealt == 22 && p2.damage_taken == 22 && p1.longest_combo == 1'}
  - {that: 'count(crowd, .has("steel")) == 3 && sum(crowd, .stats.power) == 60 && all(crowd, .stacks.rage == 0)'}
`))
}

func TestMisspeltNamesOfTheRulesGetSuggestions(t *testing.T) {
	for condition, want := range map[string]string{
		`p1.stats.powr > 0`: `"power"`, `p1.has("stel")`: `"steel"`, `p1.stacks.rag > 0`: `"rage"`,
		`any(crowd, .has("angy"))`: `"angry"`, `p1.character == "baer"`: `"bear"`,
		`count("defended", "p2", "paried") > 0`: `"parried"`, `count("hit", "p1", "blocked") > 0`: "action or outcome",
	} {
		_, err := scenarios.Load(inMemory(knights+"expect: [{that: '"+condition+"'}]"), scenarios.Options{})
		wantProblems(t, err, want)
	}
}

func TestACharactersMistakeCausesNoneInExpressions(t *testing.T) {
	const expect = `expect: [{that: 'p1.has("steel") && p1.stats.power > count("hit", "p1", "low") &&
    p1.character != "bear"'}]`
	_, err := scenarios.Load(inMemory(knights+expect), scenarios.Options{Set: []string{"characters.knight.health=-1"}})
	wantProblems(t, err, "health")
}

func TestTheFieldsOfTheRulesAllocateNothing(t *testing.T) {
	step := warmRun(t, knights+`expect: [{always: 'all(crowd, .has("steel") && .stats.power > .stacks.rage) &&
    !p1.ready.slash != (p1.cooldowns.slash < -1) || !(p2.fur > p1.damage_dealt)'}]
metrics: {a: 'highest(p1.cooldowns.slash)', b: 'highest(p2.fur)'}`)
	if allocations := testing.AllocsPerRun(50, step); allocations != 0 {
		t.Errorf("%v allocations a tick", allocations)
	}
}

// The turret is gone long before its shot lands.
const turret = `duration: 2s
characters:
  maker: {reactions: [{event: spawn, self: {spawn: {character: turret, duration: 10t}}}]}
  turret:
    reactions: [{event: spawn, self: {start: shoot}}]
    actions: {shoot: {range: 20, hits: [{offset: [0, 1, 0], radius: 0.2, damage: 7, projectile: {speed: 10}}]}}
actors: [{name: p1, character: maker}, {name: p2, position: [0, 0, 10]}]
expect: [{that: 'p1.damage_dealt == 7 && count("summon", "p1") == 1 && count("hit", "*", "shoot", "p2") == 1'}]
`

func TestASummonKeepsItsNameAndItsSummoner(t *testing.T) {
	scenario := load(t, turret)
	run, other := start(t, scenario, scenarios.RunOptions{}), start(t, scenario, scenarios.RunOptions{})
	for range 5 {
		_, _ = run.Step()
	}
	id := run.World().IDs()[2]
	want := fmt.Sprintf("p1/turret[%v]", id)
	if _, listed := run.Result().Summons.Get(want); !listed {
		t.Errorf("no %s in %v", want, run.Result().Summons)
	}
	for range 25 {
		_, _ = run.Step()
	}
	var saved scenarios.Snapshot
	run.Save(&saved)
	if err := other.Restore(&saved); err != nil || other.World().Has(id) || other.Name(id) != want {
		t.Errorf("restored, it is %s: %v", other.Name(id), err)
	}
	result, _ := other.Finish()
	mustPass(t, result)
}

func TestACombosLengthIsItsHitsTakenAndItsKill(t *testing.T) {
	mustPass(t, play(t, `duration: 2s
characters:
  default:
    actions:
      jab: {button: q, hits: [{radius: 3, damage: 25, stun: 12t}]}
      mend: {button: w, target: ally, range: 5, hits: [{heal: 1}]}
actors:
  - {name: a, script: [{at: 0t, press: q}, {at: 20t, press: q}, {at: 30t, press: q}, {at: 40t, press: q}]}
  - {name: b, team: red, position: [0, 0, 2]}
  - {name: c, team: red, position: [0, 0, 5], script: [{at: 25t, press: w}]}
expect:
  - {at: 35t, that: 'b.hits_taken == 2 && a.longest_combo == 2'}
  - {that: 'count("hit", "c") == 1 && c.longest_combo == 0 && a.longest_combo == 3 && b.dead'}
`, "actors.b.health=90"))
}

func TestReactionsScoreDecidesAWinner(t *testing.T) {
	const match = `{duration: 1s, actors: [{name: a, character: c}, {name: b}], expect: [{that: '%s'}],
		characters: {c: {%s reactions: [{event: spawn, self: {%s}}]}}}`
	mustPass(t, play(t, fmt.Sprintf(match, `winner == "a" && a.won`, "", "score: 1")))
	mustPass(t, play(t, fmt.Sprintf(match, `winner == "b" && leader == "b"`, "", "score: -1")))
	mustPass(t, play(t, fmt.Sprintf(match, `winner == ""`, "", "score: self.score")))
	mustPass(t, play(t, fmt.Sprintf(match, `winner == "b"`, "", "score: 1, damage: 100")))
	mustPass(t, play(t, fmt.Sprintf(match, `winner == "a"`, "respawn: 9s,", "score: 1, damage: 100")))
}

// Each character can kill only by the rule that it is named for.
func TestTheFighterPlaysByEveryRule(t *testing.T) {
	const (
		punch = "duration: 15t, hits: [{from: 5t, offset: [0, 1, 1], radius: 1, damage: 40}]"
		plain = "{button: q, " + punch + "}"
		low   = "actions: {a: {button: q, when: crouch, " + punch + "}}"
		bomb  = "bomb: {reactions: [{event: spawn, self: {start: a}}], actions: {a: {hits: [{radius: 30, damage: 40}]}}}"
		other = "other: {actions: {a: {button: z, " + punch + "}}}"
	)
	for name, character := range map[string]string{
		"become": "actions: {shift: {button: q, reactions: [{event: start, self: {become: other}}]}}",
		"plane":  "movement: {plane: xy}, actions: {a: {button: q, " + punch + "}}",
		"forward": "movement: {plane: xy}, " +
			"actions: {a: {button: q, motion: {stick: [down, down_forward, forward]}, " + punch + "}}",
		"back": "movement: {plane: xy, face: target}, " +
			"actions: {a: {button: q, motion: {stick: [down, back]}, " + punch + "}}",
		"crouch": "movement: {crouch: {button: c, height: 1, speed: 2}}, " + low,
		"down":   "movement: {plane: xy, crouch: {height: 1, speed: 2}}, " + low,
		"requires": "actions: {draw: {button: w, effects: [{duration: forever, tags: armed, shield: 99, heal: 1}]}, " +
			"a: {button: q, requires: armed, " + punch + "}}",
		"if": "actions: {a: " + plain + ", " +
			"b: {button: w, duration: 9t, hits: [{radius: 9, damage: 999, if: other.dead}]}}",
		"slow": "stats: {action_speed: 0.3}, actions: {a: {button: q, " + punch + "}}",
		"ray":  "actions: {a: {button: q, range: 30, duration: 9t, hits: [{shape: ray, offset: [0, 4, 0], damage: 40}]}}",
		"lob": "actions: {a: {button: q, duration: 30t, hits: [{offset: [0, 1, 0], radius: 0.1, damage: 40, " +
			"projectile: {speed: 12, loft: 45, gravity: -20, lifetime: 9s, blast: 2}}]}}",
		"ally": "actions: {a: " + plain + ", " +
			"b: {button: w, target: ally, range: 30, duration: 9t, hits: [{heal: 99}]}}",
		"summon": "actions: {call: {button: q, reactions: [{event: start, self: {spawn: bomb}}]}}",
	} {
		t.Run(name, func(t *testing.T) {
			mustPass(t, play(t, strings.Join([]string{
				"duration: 20s", "until: over", "characters: {hero: {" + character + "}, " + other + ", " + bomb + "}",
				"actors: [{name: p, character: hero, bot: fighter}, {name: dummy, position: [-15, 0, 0]}]",
				"expect: [{that: dummy.dead}]",
			}, "\n")))
		})
	}
}

func TestBotsInAPlaneKeepTheStickLevelAndTheFighterJumpsAWall(t *testing.T) {
	mustPass(t, play(t, `duration: 8s
level: {floor: 0, boxes: [{min: [4, 0, -1], max: [5, 1, 1]}]}
characters:
  default:
    movement: {plane: xy, crouch: {height: 1, speed: 2}}
    actions: {a: {button: q, duration: 15t, hits: [{offset: [0, 1, 1], radius: 1, damage: 1}]}}
actors:
  - {name: p, bot: fighter}
  - {name: circler, position: [12, 0, 0], bot: {rules: [{move: around_target}]}}
expect: [{always: '!p.crouching && !circler.crouching'}, {that: p.damage_dealt > 0}]
`))
}
