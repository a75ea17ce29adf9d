package scenarios_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/riposte-sim/riposte/scenarios"
)

const yard = `duration: 1s
level:
  floor: 0
  boxes: [{name: gate, min: [5, 0, -2], max: [6, 3, 2]}, {name: crate, min: [8, 0, 0], max: [9, 1, 1], health: 9}]
  platforms: [{name: lift, min: [-9, 0, 0], max: [-8, 1, 1], path: [[0, 2, 0]], speed: 1}]
  zones: [{name: plate, min: [-1, 0, -1], max: [1, 1, 1]}]
actors: [{name: p}]
`

func TestMistakesInALevelThatChangesAreNamedOnce(t *testing.T) {
	const zone, hero = "level.zones.0.reactions=", "characters.default.reactions="
	for set, want := range map[string]string{
		zone + "[{event: enter, disable: gaet}]":                    `reactions.0.disable…"gate"`,
		zone + "[{event: enter, start: gate}]":                      "is not a platform",
		zone + "[{event: land, disable: gate}]":                     "cannot happen here…occupied",
		zone + "[{event: exit, enable: gate}]":                      `did you mean "leave"`,
		zone + "[{event: enter}]":                                   "does nothing",
		zone + "[{event: enter, self: {heal: 1}}]":                  "the actor is other",
		zone + "[{event: enter, if: self.grounded, enable: gate}]":  "no self in a level",
		zone + "[{event: enter, every: 1s, enable: gate}]":          "only with a zone's event inside",
		zone + "[{event: enter, for: 1s, other: {heal: 1}}]":        "goes only with enable",
		zone + "[{event: enter, enable: gate, disable: gate}]":      "enabled by the same reaction",
		zone + "[{event: enter, other: {gain: {stamna: 1}}}]":       `"stamina"`,
		hero + "[{event: enter, self: {heal: 1}}]":                  "belongs under level.zones",
		hero + "[{event: land, start: jump}]":                       "self: {start: jump}",
		hero + "[{event: land, enable: crat}]":                      `"crate"`,
		"level.boxes.0.reactions=[{event: broken, disable: crate}]": "only a piece with health",
		"level.boxes.1.reactions=[{event: enter, disable: gate}]":   "cannot happen here…broken",
		"level.zones.0.health=3":                                    "takes no hits",
		"level.zones.0.max=[-2, 1, 1]":                              "less than min",
		"level.platforms.0.speed=0":                                 "must be above 0",

		"level.platforms=[{min: [0, 5, 0], max: [1, 6, 1], turn: 9, wait: true}]":                  "needs a name",
		"level.boxes=[{name: a, max: [1, 1, 1], health: 1}, {name: a, max: [1, 1, 1], health: 2}]": "are one piece",

		`expect=[{that: 'piece("gaet").enabled'}]`:                `"gate"`,
		`expect=[{that: 'zone("gate").count > 0'}]`:               "is not a zone",
		`expect=[{that: 'count("zone_enter", "p", "plat") > 0'}]`: `"plate"`,
		"actors.0.spawn_at=2s":                                    "past the last tick",
		"actors.0.spawn_when=p.helth > 0":                         `"health"`,
	} {
		t.Run(set, func(t *testing.T) {
			sets := []string{`metrics.m='zone("plate").count + count("piece_hit", "p", "crate")'`, set}
			if strings.HasPrefix(set, "level.boxes=") {
				sets = sets[1:]
			}
			_, err := scenarios.Load(inMemory(yard), scenarios.Options{Set: sets})
			wantProblems(t, err, want)
		})
	}
}

func TestALevelThatCannotWorkGetsAWarning(t *testing.T) {
	for set, want := range map[string]string{
		"level.zones.0.min=[-1, 0.25, -1]":                   "0.25 m above the ground",
		"level.zones=[{min: [-1, -3, -1], max: [1, -2, 1]}]": "under the floor",
		"level.zones=[{max: [1, 1, 1], reactions: [{event: enter, other: {teleport: [-1, 0, -1]}}]}, " +
			"{min: [-2, 0, -2], max: [-1, 1, -1], reactions: [{event: enter, other: {teleport: [1, 0, 1]}}]}]": "to and fro",

		"level.platforms.0.trip=round":                                `start: "lift"`,
		"level.zones.0.reactions=[{event: enter, other: {stun: 30}}]": "30f",
	} {
		wantProblems(t, load(t, yard, set).Warnings(), want)
	}
}

func TestCharactersAndZonesShareTheirNames(t *testing.T) {
	mustPass(t, play(t, yard+`
characters:
  default: {actions: {jump: {requires: blessed, if: '!piece("gate").enabled'}}}
  ghost: {health: 5}
expect: [{that: 'first("action_start", "p", "jump") == 31 && p.stacks.luck == 1 && count("summon", "p") == 1'}]`,
		"actors.0.script=[{at: 25t, press: jump}]",
		`level.zones.0.reactions=[{event: inside, every: 30t, disable: gate},
			{event: enter, other: {spawn: {character: ghost, offset: [0, 0, 3]},
				effects: [{name: luck, duration: 9s, tags: blessed}]}}]`))
}

func TestTooManyOverlappingZonesAreRefused(t *testing.T) {
	zones := ""
	for i := range 33 {
		zones += fmt.Sprintf("{min: [%d, 0, 0], max: [99, 1, 1]}, ", i)
	}
	_, err := scenarios.Load(inMemory(yard), scenarios.Options{Set: []string{"level.zones=[" + zones + "]"}})
	wantProblems(t, err, "at most 32")
}

func TestAPiecesNameStandsForItsIndex(t *testing.T) {
	scenario := load(t, yard, "level.boxes.crate.health=4")
	if health, path := scenario.Level.Boxes[1].Health, scenario.PlainPath("level.zones.plate.min.0"); health != 4 ||
		path != "level.zones.0.min.0" {
		t.Errorf("the crate has %v health, and the path is %s", health, path)
	}
}
