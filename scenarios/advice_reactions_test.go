package scenarios_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/riposte-sim/riposte/scenarios"
)

func TestWarningsKnowReactionsAndConditions(t *testing.T) {
	const (
		past   = "past the limit of 8 waves"
		thorns = "reactions: [{event: hurt, other: {damage: 1}"
		heat   = "resources: {heat: {max: 10, start: 5, regen: -1}}, reactions: "
		cools  = "{event: full, resource: heat, self: {drain: {heat: 10}}}"
		echo   = "reactions: [{event: hurt, self: {effects: [{name: echo, duration: 1s, reactions: "
		loop   = "actions: {a: {button: q, duration: 20t, hits: [{from: 4t, radius: 2, stun: 12t}], " +
			"cancel: [{into: a, from: 12t"
		b = ", b: {button: q}}"
	)
	for character, wants := range map[string][]string{
		thorns + "}]":                                      {past + ": hero.reactions.0 (hurt) > and round again"},
		thorns + ", cooldown: 1t}]":                        nil,
		thorns + ", if: self.grounded}]":                   {"unless an if stops them"},
		thorns + `, if: 'hit.has("x")'}], tags: [x]`:       nil,
		"reactions: [{event: struck, other: {damage: 1}}]": nil,

		heat + "[{event: empty, resource: heat, self: {gain: {heat: 10}}}, " + cools + "]": {past + "…(full)"},
		heat + "[{event: empty, resource: heat, self: {gain: {heat: 9}}}, " + cools + "]":  nil,

		echo + "[{event: start, self: {remove: echo}}, {event: end, self: {damage: 1}}]}]}}]": {past + "…(end)"},
		echo + "[{event: start, self: {damage: 1}}]}]}}]":                                     nil,

		heat + "[" + cools + "]": {`"full" can never happen: nothing raises heat`},
		"resources: {heat: {max: 9, regen: 1}}, reactions: [{event: full, resource: heat, self: {heal: 1}}]": {
			"heat starts full, and nothing lowers it",
		},
		"resources: {heat: {max: 9}}, reactions: [{event: empty, resource: heat, self: {heal: 1}}]": {"nothing lowers heat"},
		"reactions: [{event: empty, resource: stamina, self: {heal: 1}}]":                           nil, // a glide drains it

		"actions: {a: {duration: 1s}}, reactions: [{event: land, self: {start: a}}]": nil,
		"actions: {a: {duration: 1s}}, reactions: [{event: hit, other: {start: a}}]": nil,
		"actions: {a: {duration: 1s, reactions: [{event: end, self: {start: a}}]}}":  {`"a" can never start`},

		"actions: {a: {button: q, priority: 1, if: self.grounded}" + b:                              nil,
		"actions: {a: {button: q, tags: x, requires: x}" + b:                                        nil,
		"tags: x, actions: {a: {button: q, requires: x}" + b:                                        {`"b" can never start`},
		"actions: {a: {button: q, priority: 1, tags: x, effects: [{duration: 1s, forbids: x}]}" + b: nil,
		"actions: {a: {button: q, when: wall}" + b:                                                  nil,
		"actions: {a: {button: q, held: move}, b: {button: q, held: move, when: stunned}}":          nil,
		"actions: {a: {button: q, priority: 1, when: wall}, b: {button: q, when: wall}}":            {`"b" can never start`},

		loop + ", to: 20t}]}}":                    {"stuns for ever"},
		loop + ", if: 'self.combo < 3'}]}}":       nil,
		loop + "}]}}, stats: {action_speed: 0.5}": nil,
		loop + "}]}}, reactions: [{event: struck, change: {stun: 'hit.stun / (1 + self.hits_taken)'}}]": nil,

		"actions: {a: {button: q, duration: 1s, reactions: [{event: start, from: 3t, self: {heal: 1}}]}}": {"never opens"},
		"actions: {a: {button: q, duration: 1s, reactions: [{event: struck, from: 0.22s, to: 0.24s, outcome: evaded}]}}": {
			"the reaction window shrinks to one tick",
		},
		"stats: {move_sped: 2, luck: 1}": {`no rule reads the stat "move_sped"; did you mean "move_speed"?`},
		"stats: {pow1: 1, pow2: 1}":      nil,
		"tags: [super_armour, undead]":   {`did you mean "super_armor"?`},
		"tags: [fire, fir], reactions: [{event: land, if: 'self.has(\"fire\")', self: {heal: 1}}]": {`the tag "fir"`},

		"actions: {a: {button: q, hits: [{radius: 1, stun: 20}]}}":                     {"hits.0.stun…write 20f or 20s"},
		"actions: {a: {button: q, hits: [{radius: 1, stun: 20s}]}}, stats: {stun: 20}": nil,
		"reactions: [{event: death, self: {heal: 1, score: 1}}]":                       {"does nothing: heal"},
		"reactions: [{event: kill, self: {heal: 1}, other: {score: -1}}]":              nil,
		"actions: {a: {button: q, self: {become: mage}, hits: [{radius: 1}]}}":         {"ends the action before its hits"},

		"actions: {a: {button: q, cost: {stamina: [1, 500]}}}":      {"can never start at level 2: it costs 500"},
		"actions: {a: {button: q, cost: {stamina: '500 * level'}}}": nil,
	} {
		t.Run(character, func(t *testing.T) {
			s := load(t, "duration: 1s\nactors: [{name: a, character: hero}]\ncharacters: {hero: {"+character+"}}")
			wantProblems(t, s.Warnings(), wants...)
		})
	}
}

func TestACharacterThatAReactionBringsIsUsed(t *testing.T) {
	wantProblems(t, load(t, `{duration: 1s, actors: [{name: a}],
		characters: {pet: {}, bear: {}, default: {reactions: [{event: land, self: {spawn: pet, become: bear}}]}}
	}`).Warnings())
}

// Each reaction of the chain scores a point, so the warning must come exactly when one is dropped.
func TestAPlainChainIsWarnedOfExactlyWhenItIsCutShort(t *testing.T) {
	for length := 7; length <= 10; length++ {
		resources, reactions := []string{}, []string{"{event: spawn, self: {score: 1, drain: {r1: 1}}}"}
		for i := 1; i <= length; i++ {
			resources = append(resources, fmt.Sprintf("r%d: {max: 1}", i))
			if i < length {
				const link = "{event: empty, resource: r%d, self: {score: 1, drain: {r%d: 1}}}"
				reactions = append(reactions, fmt.Sprintf(link, i, i+1))
			}
		}
		text := fmt.Sprintf(`{duration: 5t, actors: [{name: a, character: c}], expect: [{that: a.score == %d}],
			characters: {c: {resources: {%s}, reactions: [%s]}}}`,
			length, strings.Join(resources, ", "), strings.Join(reactions, ", "))
		warned, whole := len(load(t, text).Warnings()) > 0, play(t, text).Passed
		if warned == whole || whole != (length <= 8) {
			t.Errorf("a chain of %d: warned is %v, and whole is %v", length, warned, whole)
		}
	}
}

func TestOneMistakeInACharacterGivesOneMessage(t *testing.T) {
	_, err := scenarios.Load(inMemory(`{duration: 1s, actors: [{name: a, character: heir}], characters: {
		pet: {reactions: {last: {event: die, self: {score: 1}}}},
		witch: {reactions: [{event: land, self: {spawn: pet}}]},
		heir: {extends: witch},
		ghoul: {reactions: [{event: land, self: {become: heir}}]}}}`), scenarios.Options{})
	wantProblems(t, err, `pet.reactions.last.event…"death"`)
}

func TestSettingAStatThatNobodyHasIsRefused(t *testing.T) {
	const text = "{duration: 1s, actors: [{name: a}], characters: {mage: {stats: {power: 1}}}}"
	load(t, text, "characters.default.stats.power=2", "characters.default.stats.gravity=2")
	_, err := scenarios.Load(inMemory(text), scenarios.Options{Set: []string{"characters.mage.stats.powr=2"}})
	wantProblems(t, err, `no character has the stat "powr"; did you mean "power"?`)
}
