package bots

import (
	"github.com/riposte-sim/riposte/internal/document"
	"github.com/riposte-sim/riposte/rules"
	"github.com/riposte-sim/riposte/sim"
)

// Clock turns a scenario's spans into ticks.
type Clock struct {
	TickRate int
	// Ticks is the length of the run, or 0 if that is not known.
	Ticks int
}

// Span rounds a span up to ticks.
func (c Clock) Span(path string, span rules.Span, problems *document.Problems) sim.Tick {
	if span.IsPercent() {
		problems.Add(path, "%v is a share of nothing here: write 0.15s, 150ms, 9f or 9t", span)
		return 0
	}
	return sim.Tick(span.Up(c.TickRate))
}

// At returns the tick of a moment, which must be within the run.
func (c Clock) At(path string, moment rules.Span, problems *document.Problems) sim.Tick {
	tick := c.Span(path, moment, problems)
	if c.Ticks > 0 && int(tick) >= c.Ticks {
		problems.Add(path, "%v is tick %d, past the last tick, which is %dt: make it earlier, or the duration longer",
			moment, tick, c.Ticks-1)
	}
	return tick
}
