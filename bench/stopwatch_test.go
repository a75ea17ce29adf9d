package bench

import (
	"cmp"
	"testing"
	"time"

	"github.com/riposte-sim/riposte/internal/access"
	"github.com/riposte-sim/riposte/sim"
	"github.com/riposte-sim/riposte/systems"
	"github.com/riposte-sim/riposte/systems/state"
)

// stopwatch has the time that a game's worlds, on one goroutine, have spent in each system.
type stopwatch struct {
	names []string
	spent []time.Duration
}

// timeSystems wraps the game's systems and adds none, so its ticks keep their stages.
func timeSystems(game *sim.Game) *stopwatch {
	schedule := access.Systems(game)
	watch := &stopwatch{spent: make([]time.Duration, len(schedule))}
	unnamed := map[state.Features]string{0: "feed", state.HasPostures: "postures", state.HasPieces: "zones"}
	for i, system := range schedule {
		watch.names = append(watch.names, cmp.Or(system.Name, unnamed[system.Needs]))
		schedule[i].Chunk = timed[*state.Chunk](system.Chunk, &watch.spent[i])
		schedule[i].Whole = timed[*systems.Runner](system.Whole, &watch.spent[i])
	}
	return watch
}

func timed[T *state.Chunk | *systems.Runner](run func(T), spent *time.Duration) func(T) {
	if run == nil {
		return nil
	}
	epoch := time.Now()
	return func(on T) {
		start := time.Since(epoch)
		run(on)
		*spent += time.Since(epoch) - start
	}
}

func (s *stopwatch) reset() { clear(s.spent) }

// report gives the shares of a whole that the systems have taken, and as "rest" what else the steps have.
func (s *stopwatch) report(b *testing.B, steps, whole time.Duration) {
	for i, spent := range s.spent {
		if spent > 0 {
			reportShare(b, s.names[i], spent, whole)
		}
		steps -= spent
	}
	reportShare(b, "rest", steps, whole)
}

func reportShare(b *testing.B, name string, part, whole time.Duration) {
	b.ReportMetric(100*part.Seconds()/whole.Seconds(), "%"+name)
}
