package scenarios_test

import (
	"fmt"
	"math/rand/v2"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/riposte-sim/riposte/internal/simtest"
	"github.com/riposte-sim/riposte/level"
	"github.com/riposte-sim/riposte/scenarios"
)

// hill is the plane y = x / 2, over a square 20 m wide.
const hill = "v -10 -5 -10\nv 10 5 -10\nv 10 5 10\nv -10 -5 10\nf 1 2 3 4\n"

func TestModelsAreRelativeToTheFileThatNamesThem(t *testing.T) {
	inFolder(t, map[string]string{
		"game/s.yaml": `{duration: 2s, include: art/arena.yaml, actors: [{name: a, position: [0, 9, 0]}],
			expect: [{that: 'a.grounded && near(a.position.y, 3, 0.1)'}]}`,
		"game/art/arena.yaml": `level: {meshes: [{file: hill.obj}, {file: .\hill.obj, position: [0, 3, 0]}]}`,
		"game/art/hill.obj":   hill,
		"game/other.obj":      hill,
	})
	for _, sets := range [][]string{nil, {"level.meshes.1.file=other.obj"}} {
		s, err := scenarios.Load(scenarios.Source{Path: "game/s.yaml"}, scenarios.Options{Set: sets})
		if err != nil {
			t.Fatal(err)
		}
		mustPass(t, finish(t, s, scenarios.RunOptions{}))
		if len(s.Inputs) != 3+len(sets) || !slices.Contains(s.Inputs, filepath.FromSlash("game/art/hill.obj")) {
			t.Errorf("the inputs are %q", s.Inputs)
		}
	}
}

func TestMistakesInLevelsAndPlaces(t *testing.T) {
	inFolder(t, map[string]string{"hill.obj": hill, "bad.obj": "v 0 0 0\nf 1 1 2"})
	const lowRoom = "level: {floor: 0, boxes: [{min: [-50, 1.5, -50], max: [50, 9, 50]}]}\n"
	for text, wants := range map[string][]string{
		"level:\n  meshes:\n  - file: hil.obj\n  - file: bad.obj\n  - {}": {
			`s:4:11:…mean "hill.obj"`, "s:5:11:…line 2…out of range", "s:6:…needs a file",
		},
		"level: {meshes: [{file: hill.obj, scale: 1000}]}":                                {"s:2:…scale"},
		lowRoom + "actors: [{name: a, position: [0, 0, 0]}]":                              {"s:3:20:…no room"},
		lowRoom + "actors: [{name: a, count: 2, area: {min: [0, 0, 0], max: [1, 0, 1]}}]": {`s:3:30:…"a[0]" found no place`},
	} {
		_, err := scenarios.Load(inMemory("duration: 1s\n"+text), scenarios.Options{})
		wantProblems(t, err, wants...)
	}
	beside := load(t, `duration: 1s
level: {meshes: [{file: hill.obj}]}
actors: [{name: a}, {name: b, position: [11, 9, 0]}]`)
	wantProblems(t, beside.Warnings(), "actors.1.position…nothing under")
}

func TestGroupsStartWhereTheyCanStand(t *testing.T) {
	inFolder(t, map[string]string{"hill.obj": hill})
	for level, onGround := range map[string]string{
		"{meshes: [{file: hill.obj}]}":                                 "near(.position.y, .position.x / 2, 0.1)",
		"{boxes: [{min: [-30, -0.1, -30], max: [30, 6, 30]}]}":         "near(.position.y, 6)",
		"{boxes: [{min: [-30, 5, -30], max: [30, 6, 30]}]}":            "near(.position.y, 6)",
		"{floor: 0, boxes: [{min: [0, 1.5, -50], max: [50, 20, 50]}]}": ".position.y == 0 && .position.x < 0",
	} {
		mustPass(t, play(t, "duration: 2s\nlevel: "+level+
			"\nactors: [{name: g, count: 200, area: {min: [-15, 0, -15], max: [15, 0, 15]}}]"+
			"\nexpect: [{that: 'all(g, .grounded && "+onGround+")'}]"))
	}
}

func TestLoadsWithOneCacheShareTheLevelsThatAreTheSame(t *testing.T) {
	inFolder(t, map[string]string{"hill.obj": hill, "flat.obj": strings.ReplaceAll(hill, "5", "0")})
	source := inMemory(`duration: 1s
level:
  meshes: [{file: hill.obj, scale: 1}]
  zones: [{name: lava, min: [0, 0, 0], max: [4, 4, 4], reactions: [{event: enter, other: {damage: 5}}]}]
actors: [{name: a, position: [0, 9, 0]}]`)
	levels := []string{
		"level.meshes.0.scale=2", "level.meshes.0.scale=3", "level.meshes.0.file=flat.obj", "level.meshes.0.raw=true",
		"level.zones.0.reactions.0.other.damage=6", "level.zones.0.name=pit", "level.floor=-1",
	}
	random, cache, built := rand.New(rand.NewPCG(1, 1)), new(scenarios.Cache), map[string]*level.Level{}
	for i := range 30 {
		set := levels[random.IntN(len(levels))]
		sets := []string{set, fmt.Sprint("actors.a.health=", 1+i)}
		plain := simtest.Must(scenarios.Load(source, scenarios.Options{Set: sets}))
		shared := simtest.Must(scenarios.Load(source, scenarios.Options{Set: sets, Cache: cache}))
		if plain.Game.Digest() != shared.Game.Digest() || !slices.Equal(plain.Inputs, shared.Inputs) {
			t.Fatalf("with %s the cache gave another game, or the inputs %q", set, shared.Inputs)
		}
		if built[set] != nil && built[set] != shared.Config.Level {
			t.Fatalf("with %s the level was built again", set)
		}
		built[set] = shared.Config.Level
	}
}
