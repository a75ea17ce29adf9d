// Package verify finds what would make two machines, or a rollback, disagree about a match.
//
//   - In a game's own tests: [Game], with a function that plays a match.
//   - A scenario: [Scenario].
//
// The match is played once. Other worlds repeat each of its ticks in other ways, and must reach the
// same state with the same events. The first that does not is a [*Mismatch].
package verify

import (
	"context"
	"errors"
	"fmt"

	"github.com/riposte-sim/riposte/scenarios"
	"github.com/riposte-sim/riposte/sim"
)

// DefaultWorkers is how many goroutines share the steps of the world that varies them.
const DefaultWorkers = 4

// Options say how a match is verified.
type Options struct {
	// Seed is the world's seed. A [Scenario] has its own.
	Seed uint64
	// Workers replaces [DefaultWorkers].
	Workers int
	// Name names entities in a mismatch. Without it they go by their ids.
	Name func(sim.ID) string
	// Progress is called after each tick.
	Progress func()
}

// Report is what was verified.
type Report struct {
	Ticks int
	// Hash is the match's hash after its last step.
	Hash uint64
	// Trials names the ways in which each tick was repeated.
	Trials []string
}

// Mismatch is the first thing that came out differently.
type Mismatch struct {
	Trial string   `json:"trial"`
	Tick  sim.Tick `json:"tick"`
	// Entity is a name. It is empty, and ID is 0, for state that belongs to none.
	Entity string `json:"entity"`
	ID     sim.ID `json:"-"`
	Field  string `json:"field"`
	// Want is the value in the match itself, and Got the one in the trial.
	Want string `json:"want"`
	Got  string `json:"got"`
}

func (m *Mismatch) Error() string {
	field := m.Field
	if m.Entity != "" {
		field = m.Entity + ": " + field
	}
	return fmt.Sprintf("tick %d, %s: %s is %s, but was %s", m.Tick, m.Trial, field, m.Got, m.Want)
}

// Game verifies the match that a function plays in a new world. The function is called once. It spawns,
// gives input and steps as the game's server does, and need not be deterministic itself.
func Game(config sim.Config, options Options, play func(*sim.World) error) (Report, error) {
	game, err := sim.Compile(config)
	if err != nil {
		return Report{}, err
	}
	world := game.NewWorld(options.Seed)
	c, err := attach(world, options)
	if err != nil {
		return Report{}, err
	}
	err = errors.Join(play(world), c.err)
	if err == nil && c.report.Ticks == 0 {
		err = errors.New("nothing was verified: the world took no step")
	}
	return c.report, err
}

// largest is the [scenarios.Scenario.Size] that can be verified, since that takes nine worlds and two snapshots.
const largest = 0.1

// ErrTooLarge is a scenario that is over the limit of verification.
var ErrTooLarge = errors.New(
	"it is over verification's limit of 200,000 entities, or 50,000 actors if any fights or carries")

// Scenario verifies a run of a scenario. One more trial runs its bots too, with workers and no shortcuts.
func Scenario(ctx context.Context, scenario *scenarios.Scenario, options Options) (Report, error) {
	if scenario.Size() > largest {
		return Report{}, ErrTooLarge
	}
	var c *checker
	var refused error
	prepare := func(world *sim.World) { c, refused = attach(world, options) }
	run, err := scenario.Start(scenarios.RunOptions{Prepare: prepare})
	err = errors.Join(err, refused)
	if err != nil {
		return Report{}, err
	}
	noShortcuts := sim.Shortcuts{NoVectors: true, NoSleep: true, NoFreeBounds: true}
	second, err := scenario.Start(scenarios.RunOptions{Workers: c.workers, Shortcuts: noShortcuts})
	if err != nil {
		return Report{}, err
	}
	const trial = "in a second run with workers and no shortcuts"
	c.name, c.report.Trials = run.Name, append(c.report.Trials, trial)
	for !run.Done() && c.err == nil {
		if err := ctx.Err(); err != nil {
			return c.report, err
		}
		_, err := run.Step()
		events, again := second.Step()
		err = errors.Join(err, again)
		if err != nil {
			return c.report, err
		}
		c.compare(trial, second.World(), events)
	}
	return c.report, c.err
}
