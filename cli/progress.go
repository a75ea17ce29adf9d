package cli

import (
	"errors"
	"fmt"
	"io"
	"os"
	"time"

	"github.com/schollz/progressbar/v3"
	"golang.org/x/term"

	"github.com/riposte-sim/riposte/scenarios"
	"github.com/riposte-sim/riposte/sim"
)

const (
	// quietTime is how long a run goes before it earns a bar.
	quietTime = time.Second
	// actorTicksPerLook is enough work that a look at the clock costs nothing beside it.
	actorTicksPerLook = 20_000
)

// progress draws a bar during a long run. A nil one draws nothing.
type progress struct {
	terminal            io.Writer
	label               string
	done, total, stride int
	began               time.Time
	bar                 *progressbar.ProgressBar
}

func newProgress(stderr io.Writer, label string, scenario *scenarios.Scenario, wanted bool) *progress {
	if file, ok := stderr.(*os.File); !wanted || !ok || !term.IsTerminal(int(file.Fd())) {
		return nil
	}
	stride := 1 + actorTicksPerLook/(1+scenario.Entities())
	return &progress{terminal: stderr, label: label, total: scenario.Ticks, stride: stride, began: time.Now()}
}

func (p *progress) step() {
	if p == nil {
		return
	}
	p.done++
	if p.done%p.stride != 0 || time.Since(p.began) < quietTime {
		return
	}
	if p.bar == nil {
		p.bar = progressbar.NewOptions(p.total,
			progressbar.OptionSetWriter(p.terminal), progressbar.OptionSetDescription(harmless(p.label)),
			progressbar.OptionSetWidth(20), progressbar.OptionThrottle(100*time.Millisecond), progressbar.OptionClearOnFinish())
	}
	_ = p.bar.Set(p.done) // a bar that cannot be drawn is no reason to stop
}

func (p *progress) clear() {
	if p != nil && p.bar != nil {
		_ = p.bar.Clear()
		p.bar = nil
	}
}

// timing is what --stats reports.
type timing struct {
	// loading includes spawning, and stepping includes bots and expectations.
	loading, stepping, writing time.Duration
	actorTicks                 int64
}

// record passes a tick to the recorders, and counts the time as writing.
func (t *timing) record(recorders []recorder, tick sim.Tick, events []sim.Event) (err error) {
	if len(recorders) > 0 {
		from := time.Now()
		for _, recorder := range recorders {
			err = errors.Join(err, recorder.record(tick, events))
		}
		t.writing += time.Since(from)
	}
	return err
}

func (t timing) print(w io.Writer, label string, world *sim.World, workers int) {
	stepping := max(t.stepping, 1)
	fmt.Fprintf(w, "%s: %.2f ns/actor-tick, %.0f ticks/s, load %v, run %v, output %v, kernels %s, workers %d\n",
		harmless(label), float64(stepping)/float64(max(t.actorTicks, 1)), float64(world.Tick())/stepping.Seconds(),
		t.loading.Round(time.Microsecond), t.stepping.Round(time.Microsecond), t.writing.Round(time.Microsecond),
		world.Game().Kernels(), workers)
}
