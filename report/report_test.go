package report

import (
	"encoding/json"
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/riposte-sim/riposte/level"
	"github.com/riposte-sim/riposte/scenarios"
	"github.com/riposte-sim/riposte/sim"
)

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// play returns a scenario's page, and the data in it.
func play(t *testing.T, text string, extensions ...sim.Extension) (html string, data runData) {
	t.Helper()
	return playSource(t, scenarios.Source{Name: "test", Data: []byte(text)}, extensions...)
}

func playSource(t *testing.T, source scenarios.Source, extensions ...sim.Extension) (html string, data runData) {
	t.Helper()
	scenario, err := scenarios.Load(source, scenarios.Options{Extensions: extensions})
	check(t, err)
	run, err := scenario.Start(scenarios.RunOptions{})
	check(t, err)
	recorder := Watch(run, Setting{Level: scenario.Level, Teams: scenario.Teams, Client: run.Client})
	for !run.Done() {
		events, err := run.Step()
		check(t, err)
		recorder.Record(events)
	}
	return written(t, recorder, Summarize(scenario, run.Result()))
}

func written(t *testing.T, recorder *Recorder, summary Summary) (html string, data runData) {
	t.Helper()
	var out strings.Builder
	check(t, recorder.Write(&out, summary))
	_, embedded, _ := strings.Cut(out.String(), `type="application/json">`)
	embedded, _, _ = strings.Cut(embedded, "</script>")
	check(t, json.Unmarshal([]byte(embedded), &data))
	return out.String(), data
}

func wantText(t *testing.T, html string, want ...string) {
	t.Helper()
	for _, text := range want {
		if !strings.Contains(html, text) {
			t.Errorf("the page does not say %q", text)
		}
	}
}

func wantBars(t *testing.T, data runData, actor int, want ...string) {
	t.Helper()
	var bars []string
	for _, l := range data.Actors[actor].Lanes {
		for _, bar := range l.Bars {
			text := fmt.Sprintf("%s %s %d-%d %s %s", l.Kind, l.Name, bar[0], bar[1], data.Words[bar[2]], data.Words[bar[3]])
			bars = append(bars, strings.Join(strings.Fields(text), " "))
		}
	}
	for _, bar := range want {
		if !slices.Contains(bars, bar) {
			t.Errorf("no %q among\n%s", bar, strings.Join(bars, "\n"))
		}
	}
}

// A jump lands after 43 ticks, and an air attack cancels 14 to 21 ticks in.
// The buffer is 9 ticks, and a dash of 15 cools for 60.
func TestTimelineFollowsTheRules(t *testing.T) {
	_, data := play(t, `{duration: 3s, actors: [{name: p, script: [
		{at: 0t, press: jump}, {at: 2t, press: attack}, {at: 12t, press: attack},
		{at: 60t, press: dash}, {at: 90t, press: dash}, {at: 135t, press: dash}, {at: 179t, press: dash}]}]}`)
	wantBars(t, data, 0,
		"mode 0-42 air", "press jump 0-0 jump started", "action 2-15 air1 cancelled", "press attack 12-16 air2 started",
		"cancel 16-23 → air2 the rest of a window that was used", "cancel 30-37 → air3", "action 16-41 air2 finished",
		"cooldown dash 60-134", "press dash 90-100 expired: on cooldown dropped", "press dash 135-135 dash started",
		"press dash 179-179 still waiting waiting")
}

func TestHitStopComesBeforeStun(t *testing.T) {
	_, data := play(t, `{duration: 1s, characters: {default: {actions: {poke: {button: poke, duration: 20t,
		hits: [{from: 5t, to: 7t, offset: [0, 1, 1], radius: 1, damage: 10, stun: 12t, hitstop: 4t}]}}}},
		actors: [{name: a, team: red, script: [{at: 0t, press: poke}]}, {name: b, position: [0, 0, 1.5]}]}`)
	wantBars(t, data, 0, "dealt 5-5 10 poke", "status Hit-stop 6-9", "active 5-11", "action 0-23 poke finished")
	wantBars(t, data, 1, "taken 5-5 10 poke", "status Hit-stop 6-9", "status Stun 10-21")
	if len(data.Frames[4].Hits) != 0 || len(data.Frames[5].Hits) != 1 || data.Actors[0].Team != "red" {
		t.Errorf("hits %v then %v, team %q", data.Frames[4].Hits, data.Frames[5].Hits, data.Actors[0].Team)
	}
}

func TestPredictionsAreOfTheSameTick(t *testing.T) {
	_, data := play(t, `{duration: 2s, network: {latency: 100ms}, actors: [{name: p, script: [{at: 0t, move: [1, 0]}]}]}`)
	row := data.Frames[100].Actors[0]
	if predicted := row[atResources+1:]; row[0] < 6 || !slices.Equal(predicted, row[:3]) {
		t.Errorf("alone on a steady link, it is at %v and predicted at %v", row[:3], predicted)
	}
}

func TestNamesStayText(t *testing.T) {
	html, data := play(t, `{name: &n '</script><img style="a">', duration: 5t,
		metrics: {'<img>': '1'}, expect: [{that: '"<img>" == ""'}], actors: [{name: *n, team: *n}],
		characters: {default: {resources: {'<img style="a">': {max: 9, start: 0, regen: 5}}}}}`)
	hasMarkup := strings.Contains(html, "<img") || strings.Contains(html, `style="`)
	if hasMarkup || data.Actors[0].Name != `</script><img style="a">` {
		t.Errorf("markup got through, or the name became %q", data.Actors[0].Name)
	}
}

func TestLargeRunIsSampledAndThinned(t *testing.T) {
	html, data := play(t, `{duration: 80s, products: [{name: tins, count: 3000, position: [0, 1, 0], step: [0.5, 0, 0]}],
		actors: [{name: crowd, count: 200, bot: wander, area: {min: [0, 0, 0], max: [50, 0, 50]}}, {name: hero}]}`)
	wantText(t, html, "crowd: 16 of 200 shown", "1000 of 3000 products", "one tick in 2")
	if last := data.Frames[len(data.Frames)-1].Tick; len(html) > 20e6 || data.Actors[0].Name != "hero" || last != 80*60-1 {
		t.Errorf("%d bytes, first %q, last tick %d", len(html), data.Actors[0].Name, last)
	}
}

func TestPiecesAreWhereTheEngineHasThem(t *testing.T) {
	volume := level.Volume{Min: mgl32.Vec3{1, 2, 3}, Max: mgl32.Vec3{5, 4, 9}}
	box := level.Box{Volume: volume, Rotation: mgl32.Vec3{20, 35, 50}}
	shape := &level.Shape{Vertices: []mgl32.Vec3{{0, 0, 0}, {1, 0, 0}, {0, 1, 2}}, Triangles: [][3]uint32{{0, 1, 2}}}
	for corners, d := range map[int]level.Definition{
		8: {Boxes: []level.Box{box}},
		6: {Ramps: []level.Ramp{{Box: box, Rises: "-z"}}},
		3: {Meshes: []level.Mesh{{Shape: shape, Scale: new(float32(3)), Rotation: box.Rotation, Position: box.Min}}},
	} {
		built, err := level.Build(d)
		check(t, err)
		piece := newScenery(&d, built).Shapes["solid"][0]
		if len(piece) != 3*corners {
			t.Errorf("%d coordinates for %d corners", len(piece), corners)
		}
		for c := range slices.Chunk(piece, 3) {
			ball := level.Capsule{Feet: mgl32.Vec3{float32(c[0]), float32(c[1]) - 0.05, float32(c[2])}, Radius: 0.05}
			if hit, ok := built.At(0, 60).Nearest(ball, 1, nil); !ok || math.Abs(float64(hit.Distance)+0.05) > 0.005 {
				t.Errorf("the corner %v of %d is off the surface: %+v", c, corners, hit)
			}
		}
	}
}

const hugeSide = 200 // m

func hugeMesh() *level.Shape {
	const side = hugeSide
	shape := new(level.Shape)
	for i := range uint32(side * side) {
		shape.Vertices = append(shape.Vertices, mgl32.Vec3{float32(i % side), 0, float32(i / side)})
		if i%side > 0 && i > side {
			shape.Triangles = append(shape.Triangles, [3]uint32{i, i - 1, i - side}, [3]uint32{i - 1, i - side - 1, i - side})
		}
	}
	return shape
}

func TestHugeMeshIsSimplified(t *testing.T) {
	const side = hugeSide
	s := newScenery(&level.Definition{Meshes: []level.Mesh{{Shape: hugeMesh()}}}, level.Flat())
	notes := s.notes
	area := 0.0
	for _, c := range s.Shapes["solid"] {
		area += math.Abs((c[3]-c[0])*(c[8]-c[2])-(c[6]-c[0])*(c[5]-c[2])) / 2
	}
	if count := len(s.Shapes["solid"]); count > mostTriangles || len(notes) != 1 || math.Abs(area/(side*side)-1) > 0.05 {
		t.Errorf("%d triangles cover %.0f m², with the notes %q", count, area, notes)
	}
}
