package report

import (
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/riposte-sim/riposte/report/internal/waves"
	"github.com/riposte-sim/riposte/sim"
)

func TestEveryWaveIsShownWhileItIsInTheWorld(t *testing.T) {
	for name, cast := range map[string]string{
		"nobody": "[]", "a hero": "[{name: hero}]",
		"a full page": "[{name: a, count: 20}, {name: b, count: 20}, {name: c, count: 20}, {name: d, count: 20}]",
		"a crowd":     "[{name: crowd, count: 5000, area: {min: [-300, 0, 0], max: [-9, 0, 300]}}]",
	} {
		t.Run(name, func(t *testing.T) {
			html, data := play(t, "{duration: 300t, characters: {grunt: {}}, actors: "+cast+"}", waves.Extension)
			for _, f := range data.Frames {
				shown, want := 0, 0
				for i, row := range f.Actors {
					if row != nil && strings.HasPrefix(data.Actors[i].Name, "grunt[") {
						shown++
					}
				}
				if f.Tick%100 >= 30 && f.Tick%100 < 90 {
					want = []int{64 / 4, 48 / 4, 36 / 4}[f.Tick/100]
				}
				if shown != want {
					t.Fatalf("tick %d shows %d grunts, want %d", f.Tick, shown, want)
				}
			}
			wantBars(t, data, len(data.Actors)-1, "mode 230-289 ground")
			wantText(t, html, "grunt: 37 of 600 shown")
		})
	}
}

func TestAGroupThatSpawnsLaterHasNothingBeforeItsTick(t *testing.T) {
	html, data := play(t, `{duration: 60t, actors: [{name: hero}, {name: boss, spawn_at: 59t, position: [0, 0, 9]},
		{name: wave, count: 200, spawn_at: 20t, area: {min: [5, 0, 5], max: [40, 0, 40]}}]}`)
	wantText(t, html, "wave: 16 of 200 shown")
	wantBars(t, data, 1, "mode 20-59 ground")
	wantBars(t, data, 17, "mode 59-59 ground")
	if before, after := data.Frames[19].Actors, data.Frames[20].Actors; len(before) != 1 || len(after) != 17 {
		t.Errorf("the page has %d actors, and then %d", len(before), len(after))
	}
	if data.Actors[1].Name != "wave[0]" || data.Actors[17].Name != "boss" || strings.Contains(html, "NaN") {
		t.Errorf("they are %s and %s, or a curve is broken", data.Actors[1].Name, data.Actors[17].Name)
	}
}

// bareMatch is a world whose actors have no names.
type bareMatch struct{ world *sim.World }

func (m bareMatch) World() *sim.World { return m.world }
func (bareMatch) Name(sim.ID) string  { return "" }

// A removal gives its row to the last actor, so the world then has the same count and the same last actor as before.
func TestAnActorThatTakesAnothersRowIsShown(t *testing.T) {
	game, err := sim.Compile(sim.Config{})
	check(t, err)
	world := game.NewWorld(1)
	ids, err := world.SpawnAll([]sim.Actor{{}, {Position: mgl32.Vec3{3, 0, 0}}})
	check(t, err)
	recorder := Watch(bareMatch{world}, Setting{})
	recorder.Record(world.Step())
	late, err := world.Spawn(sim.Actor{Position: mgl32.Vec3{6, 0, 0}})
	check(t, err)
	check(t, world.Remove(ids[0]))
	recorder.Record(world.Step())
	_, data := written(t, recorder, Summary{})
	rows, name := data.Frames[1].Actors, "default["+late.String()+"]"
	if len(rows) != 3 || rows[0] != nil || rows[2][atPosition] != 6 || data.Actors[2].Name != name {
		t.Errorf("the second frame has %v", rows)
	}
}
