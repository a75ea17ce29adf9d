package paths

import (
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/riposte-sim/riposte/exact"
	"github.com/riposte-sim/riposte/internal/bit"
	"github.com/riposte-sim/riposte/internal/simtest"
	"github.com/riposte-sim/riposte/level"
	"github.com/riposte-sim/riposte/sim"
)

func TestSharedSitesAndClearingsChangeNoEdge(t *testing.T) {
	characters := simtest.Characters("{slow: {movement: {ground_speed: 1.5}}, quick: {movement: {ground_speed: 9}}}")
	copied, cleared := 0, 0
	for seed := range uint64(6) {
		d := simtest.RandomLevel(seed, mgl32.Vec3{})
		d.Platforms = d.Platforms[:len(d.Platforms)*int(seed/5)] // since near one, neither shortcut is taken
		game := simtest.Must(sim.Compile(sim.Config{Characters: characters, Level: simtest.Must(level.Build(d))}))
		first, second := simtest.Must(For(game, "slow")), simtest.Must(For(game, "quick"))
		alone := newFinder(second.geometry, second.gait, new(site))
		for i := range int32(9) {
			key := tileKey{i%3 - 1, i/3 - 1}
			got, want := second.tile(key), alone.tile(key)
			if want == nil {
				continue
			}
			first.tile(key).join()
			got.join()
			want.join()
			if got.plot.walked.Load() == first.tile(key) {
				copied++
			}
			same := func(a, b joint) bool { a.careful = b.careful; return a == b }
			if !slices.Equal(got.nodes, want.nodes) || !slices.Equal(got.edges, want.edges) ||
				!slices.EqualFunc(got.joints, want.joints, same) {
				t.Errorf("seed %d: tile %v differs when its site is shared", seed, key)
			}
			cleared += checkClearings(t, want)
		}
	}
	if copied < 10 || cleared < 1000 {
		t.Errorf("only %d tiles were copied, and %d walks spared", copied, cleared)
	}
}

// checkClearings makes the walks that a survey spares itself, and counts them.
func checkClearings(t *testing.T, of *tile) (count int) {
	t.Helper()
	s := of.finder.survey(of)
	for i, from := range of.nodes {
		for _, to := range of.nodes[i+1:] {
			if apart(from.feet, to.feet) > 2*spacing {
				continue
			}
			spared := s.clearing.has(from.feet) && s.clearing.has(to.feet)
			if spared {
				count++
			}
			if s.joins(from.feet, to.feet, false) && spared &&
				(!s.walks(from.feet, to.feet, false) || !s.walks(to.feet, from.feet, true)) {
				t.Errorf("there is no walk between %v and %v, in %+v", from.feet, to.feet, s.clearing)
			}
		}
	}
	return count
}

func TestLanesChangeNoStraightLine(t *testing.T) {
	clearLines := 0
	for seed := range uint64(6) {
		built := simtest.Must(level.Build(simtest.RandomLevel(seed, mgl32.Vec3{})))
		game := simtest.Must(sim.Compile(sim.Config{Level: built}))
		view, quick := game.NewWorld(1).Level(), simtest.Must(For(game, ""))
		plain := newFinder(quick.geometry, quick.gait, new(site))
		for i := range int32(16) {
			if of := plain.tile(tileKey{i%4 - 2, i/4 - 2}); of != nil {
				of.join()
				clear(of.lanes[:])
			}
		}
		random := exact.NewStream(seed, "lines").At(0, 0)
		place := func() mgl32.Vec3 {
			return mgl32.Vec3{20*random.Float() - 10, 3 * random.Float(), 20*random.Float() - 10}
		}
		for range 2000 {
			from, to := place(), place()
			got := quick.Clear(view, from, to)
			if got != plain.Clear(view, from, to) {
				t.Fatalf("seed %d: from %v to %v, lanes gave %v", seed, from, to, got)
			}
			clearLines += bit.Of(got)
		}
	}
	if clearLines < 300 {
		t.Errorf("only %d lines were clear", clearLines)
	}
}
