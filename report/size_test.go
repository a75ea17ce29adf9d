package report

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/riposte-sim/riposte/sim"
)

// Everything is at its limit at once, far from the origin so that numbers are long.
func TestFullestPageIsUnder20MB(t *testing.T) {
	const side, ticks = 87, 3000 // just under mostTriangles, and long enough to thin the frames three times
	var mesh, boxes, zones, script, actors strings.Builder
	for i := range side * side {
		fmt.Fprintf(&mesh, "v %.3f -1200.123 %.3f\n", -4000+1.137*float64(i%side), -4000+1.137*float64(i/side))
		if i%side > 0 && i > side {
			fmt.Fprintf(&mesh, "f %d %d %d\nf %d %d %d\n", i+1, i-side+1, i, i, i-side+1, i-side)
		}
	}
	path := filepath.Join(t.TempDir(), "ground.obj")
	check(t, os.WriteFile(path, []byte(mesh.String()), 0o600))
	for i := range mostSolids + 1 {
		fmt.Fprintf(&boxes, "{min: [%d, -1100, -5002], max: [%d, -1099, -5000], rotation: [10, 20, 30]},", -6002+i, -6000+i)
	}
	for tick := 9; tick < ticks; tick += 3 {
		button := "shoot"
		if tick%60 == 0 {
			button = "jump"
		}
		fmt.Fprintf(&script, "{at: %dt, press: %s, move: [%.2f, 0.1]},", tick, button, float64(tick%7-3)/4)
	}
	for i := range mostActors + 1 + mostLatecomers {
		name, x, z := fmt.Sprint("a", i, strings.Repeat("x", 80)), -7000+i%8*2, -7000+i/8*2
		const actor = "{name: %s, team: t%d, position: [%d, -1234.567, %d], spawn_at: %dt, script: *script},"
		fmt.Fprintf(&actors, actor, name, i%2, x, z, i/(mostActors+1)*9)
	}
	for i := range mostPieces + 1 {
		const zone = "{name: z%d%s, min: [%d.123, -1100.123, -5002.123], max: [%[3]d.1, -1099.123, -5000.123]},"
		fmt.Fprintf(&zones, zone, i, strings.Repeat("x", 80), -6002+i)
	}
	flicker := sim.Extension{Name: "flicker", Systems: []sim.System{{Name: "flicker", Run: func(w *sim.World) {
		for number := 1; number <= 130; number++ {
			check(t, w.SetEnabled(w.Game().PieceName(number), w.Tick()%2 == 0))
		}
	}}}}
	html, data := play(t, fmt.Sprintf(`{duration: %dt, level: {floor: -1234.567, meshes: [{file: %q}], boxes: [%s],
		zones: [%s]},
		characters: {default: {health: 90000,
			resources: {a: &pool {max: 99999, start: 50000, regen: 3001.37}, b: *pool, c: *pool, d: *pool},
			actions: {shoot: {button: shoot, duration: 3t, cost: {a: 233.3, b: 233.3, c: 233.3, d: 233.3},
				hits: [{from: 1t, to: 2t, offset: [0, 1, 1], radius: 1.5, damage: 1.37, projectile: {speed: 30, lifetime: 1s}}]}}}},
		products: [{name: tins, count: 3000, position: [-7000.123, -1233.123, -7000.123], step: [0.511, 0, 0]}],
		actors: [{name: crowd, count: 50, position: [0, -1234.567, 0]}, %s]}`,
		ticks, path, boxes.String(), zones.String(),
		strings.Replace(actors.String(), "*script", "&script ["+script.String()+"]", 1)), flicker)
	wantText(t, html, "128 of 129 shown", "1000 of 3000 products", "one tick in", "projectiles are shown at once",
		"timelines end early", "The largest 5000", "The first 4000", "Past 200000 changes")
	t.Logf("%d bytes, %d frames", len(html), len(data.Frames))
	if len(html) > 20e6 {
		t.Error("the page is over 20 MB")
	}
}
