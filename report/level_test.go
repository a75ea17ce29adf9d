package report

import (
	"fmt"
	"math"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/riposte-sim/riposte/level"
	"github.com/riposte-sim/riposte/scenarios"
	"github.com/riposte-sim/riposte/sim"
)

func pieceNamed(t *testing.T, data runData, name string) *piece {
	t.Helper()
	at := slices.IndexFunc(data.Level.Pieces, func(p *piece) bool { return p.Name == name })
	if at < 0 {
		t.Fatalf("the page has no piece %q", name)
	}
	return data.Level.Pieces[at]
}

// stateAt reads the flags, the count and the health that a page has for a piece on a tick.
func stateAt(p *piece, tick int) (state [3]float64) {
	for _, row := range p.Changes {
		if int(row[0]) <= tick {
			state = [3]float64{}
			copy(state[:], row[1:])
		}
	}
	return state
}

// The hero's feet reach the plate on tick 9 and pass it on tick 29. Each smash lands 2 ticks in, and the lift
// goes 3 m at 3 m/s. The browser check plays the same file.
func TestThePageHasEachChangeOfTheLevel(t *testing.T) {
	_, data := playSource(t, scenarios.Source{Path: "testdata/level.yaml"})
	hero, hit, switched, broken := float64(slices.Index(data.Words, "hero")+1), 1.0, 2.0, 3.0
	for name, want := range map[string][]numbers{
		"gate":    {{-1, 1}, {9, 0, 0, 0, switched, hero}, {89, 1, 0, 0, switched}},
		"plate":   {{-1, 1}, {9, 1, 1}, {29, 1}},
		"crate":   {{-1, 1, 0, 25}, {102, 1, 0, 15, hit, hero}, {122, 1, 0, 5, hit, hero}, {142, 0, 0, 0, broken, hero}},
		"lift":    {{-1, 1}, {142, 3}, {202, 1}},
		"ramps.0": {{-1}},
	} {
		if got := pieceNamed(t, data, name).Changes; !reflect.DeepEqual(got, want) {
			t.Errorf("%s has the changes %v, want %v", name, got, want)
		}
	}
	wantBars(t, data, 0, "zone 9-28 plate", "switch 9-9 disabled gate, disabled hatch", "piece 102-102 10 to crate smash",
		"switch 142-142 broke crate", "zone 176-235 lava", "zone (2) 206-206 medkit in and out within the tick")
	// The model's other node is a fixed wall of two triangles, beside a fixed box.
	if hatch, fixed := pieceNamed(t, data, "hatch").Shapes["solid"], data.Level.Shapes["solid"]; len(hatch) != 2 ||
		hatch[0][1] != 2 || len(fixed) != 3 {
		t.Errorf("the hatch is %v, and the rest %v", hatch, fixed)
	}
	lift, turner := data.Level.Platforms[0].Moves, data.Level.Platforms[1].Moves[0]
	if len(lift) != 2 || lift[1][0] != 143 || len(lift[1]) != 1+4*60 || lift[1][len(lift[1])-3] != 3 {
		t.Errorf("the lift moves by %v", lift)
	}
	if degrees := turner[4*120]; degrees != 60 {
		t.Errorf("in 2 s at 30 degrees a second, a platform has turned by %v", degrees)
	}
}

func TestALevelWithNoNamedPiecePaysNothingForThem(t *testing.T) {
	html, _ := play(t, `{duration: 5t, actors: [{name: p}], level: {floor: 0, boxes: [{min: [2, 0, 2], max: [3, 1, 3]}]}}`)
	for _, part := range []string{`"pieces"`, "level-timeline", "LevelTimeline", "function pieceLook", "@param {Pen}"} {
		if strings.Contains(html, part) {
			t.Errorf("the page has %s", part)
		}
	}
}

// watchLevel starts to record a world with no actors.
func watchLevel(t *testing.T, d level.Definition) (*sim.World, *Recorder) {
	t.Helper()
	built, err := level.Build(d)
	check(t, err)
	game, err := sim.Compile(sim.Config{Level: built})
	check(t, err)
	world := game.NewWorld(1)
	return world, Watch(bareMatch{world}, Setting{Level: &d})
}

func cube(index int, z float32) level.Volume {
	low := mgl32.Vec3{float32(index % 50 * 3), 0, z + float32(index/50*6)}
	return level.Volume{Min: low, Max: low.Add(mgl32.Vec3{2, 2, 2})}
}

// manyPieces has boxes b0, b1... with health, and as many zones z0, z1...
func manyPieces(count int) (d level.Definition) {
	for i := range count {
		d.Boxes = append(d.Boxes, level.Box{Piece: level.Piece{Name: fmt.Sprint("b", i), Health: 50}, Volume: cube(i, 0)})
		d.Zones = append(d.Zones, level.Zone{Piece: level.Piece{Name: fmt.Sprint("z", i)}, Volume: cube(i, 3)})
	}
	return d
}

// No event of these has an actor, and a restore has no event at all.
func TestThePageAgreesWithTheWorldWhateverChangesIt(t *testing.T) {
	for seed := range uint64(5) {
		d := manyPieces(3)
		lift := level.Platform{Piece: level.Piece{Name: "lift"}, Volume: cube(9, 0), Turn: -170, Wait: true}
		lift.Path, lift.Speed = []mgl32.Vec3{{0, 2, 0}}, 5
		d.Platforms = append(d.Platforms, lift)
		world, recorder := watchLevel(t, d)
		random, names, start := rand.New(rand.NewPCG(seed, 0)), world.Game().Level().Pieces(), new(sim.Snapshot)
		world.Save(start)
		var states [][]sim.Piece
		var poses []numbers
		for range 300 {
			switch random.IntN(20) {
			case 0, 1, 2:
				check(t, world.SetEnabledFor(names[random.IntN(len(names))], random.IntN(2) == 0, random.IntN(9)))
			case 3, 4:
				check(t, world.DamagePiece(names[random.IntN(3)], 20, 0))
			case 5:
				check(t, world.StartPlatform("lift"))
			case 6:
				check(t, world.StopPlatform("lift"))
			case 7:
				check(t, world.Restore(start))
			}
			recorder.Record(world.Step())
			now := make([]sim.Piece, len(names))
			for i, name := range names {
				now[i], _ = world.Piece(name)
			}
			offset := world.Level().PlatformOffset(1)
			states, poses = append(states, now), append(poses, numbers{}.with(offset[:]...).with(world.Level().PlatformTurn(1)))
		}
		_, data := written(t, recorder, Summary{})
		for tick, now := range states {
			for i, want := range now {
				got := stateAt(data.Level.Pieces[i], tick)
				enabled, moving := int(got[0])&1 != 0, int(got[0])&2 != 0
				if enabled != want.Enabled || moving != want.Moving || got[2] != float64(want.Health) {
					t.Fatalf("seed %d, tick %d: the page has %v for %s, which is %+v", seed, tick, got, names[i], want)
				}
			}
			if got := poseAt(data.Level.Platforms[0], tick); !slices.Equal(got, poses[tick]) {
				t.Fatalf("seed %d, tick %d: the page has the lift at %v, and not %v", seed, tick, got, poses[tick])
			}
		}
	}
}

func poseAt(p *platform, frame int) (pose numbers) {
	for _, move := range p.Moves {
		if into := frame - int(move[0]); into >= 0 {
			pose = move[min(1+4*into, len(move)-4):][:4]
		}
	}
	return pose
}

func TestPlatformsKeepUpWithThinnedFrames(t *testing.T) {
	var d level.Definition
	for i := range mostPlatforms + 1 {
		d.Platforms = append(d.Platforms, level.Platform{Volume: cube(i, 0), Turn: 6})
	}
	world, recorder := watchLevel(t, d)
	for range 2002 {
		recorder.Record(world.Step())
	}
	html, data := written(t, recorder, Summary{})
	wantText(t, html, "one tick in 4", "200 of 201 moving platforms")
	for index, f := range data.Frames {
		if got, want := poseAt(data.Level.Platforms[0], index)[3], float64(f.Tick+1)/10; math.Abs(got-want) > 0.001 {
			t.Fatalf("on tick %d it has turned by %v, want %v", f.Tick, got, want)
		}
	}
}

func TestAQuietLevelCostsTheSameHoweverLongTheRun(t *testing.T) {
	world, recorder := watchLevel(t, manyPieces(1000))
	for range 1000 {
		recorder.Record(world.Step())
	}
	html, data := written(t, recorder, Summary{})
	if len(data.Level.Pieces) != 2000 || recorder.changes != 2000 || len(html) > 400_000 {
		t.Errorf("%d pieces have %d changes, in %d bytes", len(data.Level.Pieces), recorder.changes, len(html))
	}
}

func TestOnlyTheBusiestPiecesAreThinned(t *testing.T) {
	const ticks = 401
	world, recorder := watchLevel(t, manyPieces(mostPieces/2+1))
	for tick := range ticks {
		for i := 1; i <= 1000; i++ {
			check(t, world.SetEnabled(fmt.Sprint("b", i), tick%2 == 1))
		}
		check(t, world.SetEnabled("b0", tick != 7))
		check(t, world.SetEnabled("z2000", tick%2 == 0)) // past the limit
		recorder.Record(world.Step())
	}
	html, data := written(t, recorder, Summary{})
	wantText(t, html, "The first 4000 of 4002 named pieces", "Past 200000 changes")
	changes := 0
	for _, p := range data.Level.Pieces {
		changes += len(p.Changes)
	}
	quiet, busy := pieceNamed(t, data, "b0"), pieceNamed(t, data, "b1")
	if len(quiet.Changes) != 3 || quiet.Changes[1][0] != 7 || quiet.Changes[2][0] != 8 || quiet.Stride != 0 {
		t.Errorf("the quiet piece has %v", quiet.Changes)
	}
	if busy.Stride < 2 || stateAt(busy, ticks-1)[0] != 0 || stateAt(busy, -1)[0] != 1 {
		t.Errorf("the busy piece has %v, one in %d ticks", busy.Changes, busy.Stride)
	}
	if changes > mostChanges || len(html) > 5e6 {
		t.Errorf("%d changes, in %d bytes", changes, len(html))
	}
}

func TestZonesShareTheRowsOfATimeline(t *testing.T) {
	var zones strings.Builder
	for i := range 40 {
		fmt.Fprintf(&zones, "{name: step%d, min: [%d.05, 0, -1], max: [%d.55, 1, 1]},", i, i, i)
	}
	for i := range mostZoneLanes + 2 {
		fmt.Fprintf(&zones, "{name: all%d, min: [44.95, 0, -1], max: [99, 1, 1]},", i)
	}
	_, data := play(t, `{duration: 500t, level: {floor: 0, zones: [`+zones.String()+`]},
		characters: {default: {movement: {ground_speed: 6, ground_acceleration: 10000}}},
		actors: [{name: p, script: [{at: 0t, move: [1, 0]}]}]}`)
	wantBars(t, data, 0, "zone 0-4 step0", "zone 390-394 step39", "zone 449-499 all0",
		"zone (6) 449-499 all5", "zone (6) 449-499 all7")
	if lanes := len(data.Actors[0].Lanes); lanes != mostZoneLanes+1 {
		t.Errorf("there are %d rows, with that of the mode", lanes)
	}
}

func TestAPieceThatSimplifyingLosesKeepsItsBox(t *testing.T) {
	speck := &level.Shape{Vertices: []mgl32.Vec3{{0, 0, 0}, {0.1, 0, 0}, {0, 0.1, 0}}, Triangles: [][3]uint32{{0, 1, 2}}}
	d := level.Definition{Meshes: []level.Mesh{{Shape: hugeMesh()}, {Piece: level.Piece{Name: "speck"}, Shape: speck}}}
	d.Meshes = append(d.Meshes, level.Mesh{Piece: level.Piece{Name: "nothing"}, Shape: new(level.Shape)})
	_, recorder := watchLevel(t, d)
	html, data := written(t, recorder, Summary{})
	wantText(t, html, "drawn as their bounding boxes: 1.")
	if got := pieceNamed(t, data, "speck").Shapes["solid"]; len(got) != 1 || slices.Max(got[0]) != 0.1 {
		t.Errorf("the speck is %v", got)
	}
}
