package cli

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"math"
	"os"
	"time"

	"github.com/spf13/cobra"

	"github.com/riposte-sim/riposte/report"
	"github.com/riposte-sim/riposte/rules"
	"github.com/riposte-sim/riposte/scenarios"
	"github.com/riposte-sim/riposte/scenarios/replay"
)

// replayCommand is run's flags and outputs, for a recording.
type replayCommand struct {
	runCommand
	sets []string
	from rules.Span
}

func (a *app) newReplay() *cobra.Command {
	r := &replayCommand{runCommand: runCommand{app: a}}
	command := &cobra.Command{
		Use:   "replay FILE",
		Short: "Play a recording and check its results, or try a change on it",
		Long: `Play a recording to its end, and check that today's results are the recorded ones. Where they differ, name the
tick, the entity and the field, and go on from the recording's next saved world.

With --set, play the same inputs under other rules or in another level, and show what that changes.

Exit status: 0 as recorded, 1 today's results differ, 2 the file is damaged or cannot be played.`,
		Example: `  headless run duel --record duel.rec
  headless replay duel.rec --events -
  headless replay duel.rec --from 10s --report duel.html
  headless replay duel.rec --set characters.brawler.health=50`,
		Args: cobra.ExactArgs(1),
		Run:  a.action(r.replay),
	}
	const setUsage = "change characters, shop, level or seed, as `PATH=VALUE`; can be repeated"
	command.Flags().StringArrayVar(&r.sets, "set", nil, setUsage)
	command.Flags().Func("from", "start at this `TIME` of the match, such as 30s or 1800t", func(text string) error {
		return r.from.UnmarshalText([]byte(text))
	})
	command.Flags().BoolVar(&r.asJSON, "json", false, "print the result as a line of JSON")
	r.files.addTickFlags(command)
	r.addSpeedFlags(command)
	return command
}

func (r *replayCommand) replay(ctx context.Context, args []string) error {
	path, began := args[0], time.Now()
	if err := r.settleWorkers(); err != nil {
		return err
	}
	file, err := os.Open(path)
	if err != nil {
		return badInput{err}
	}
	defer file.Close()
	players, err := r.open(file)
	if err != nil {
		return badInput{fmt.Errorf("%s: %w", path, err)}
	}
	defer r.files.discard()
	if err := r.openFiles([]loaded{{source: scenarios.Source{Path: path}}}, true); err != nil {
		return err
	}
	timing, start := timing{loading: time.Since(began)}, players[0].World().Tick()
	comparison, err := r.playAll(ctx, players, &timing)
	if err != nil {
		return err
	}
	result := newReplayResult(path, players, comparison, start)
	result.listActors(players[len(players)-1], r.asJSON)
	if r.stats {
		timing.print(r.stderr, path, players[len(players)-1].World(), r.workers)
	}
	if err := r.files.writeReport(result.summary); err != nil {
		return err
	}
	if err := r.files.commit(); err != nil {
		return err
	}
	if !r.asJSON {
		result.print(r.summaries())
	} else if err := printJSON(r.out, result); err != nil {
		return err
	}
	if result.Mismatch != nil {
		r.status = statusFailed
	}
	if result.damage != nil {
		return badInput{fmt.Errorf("%s: %w", path, result.damage)}
	}
	return nil
}

// open returns a player of the recording as it is and, with --set, one of the changed match.
func (r *replayCommand) open(file *os.File) ([]*replay.Player, error) {
	options := replay.Options{Extensions: r.extensions, Workers: r.workers, From: r.from}
	before, err := replay.Open(bufio.NewReader(file), options)
	if err != nil || len(r.sets) == 0 {
		return []*replay.Player{before}, err
	}
	if info, err := file.Stat(); err != nil || !info.Mode().IsRegular() {
		return nil, errors.New("--set reads the recording twice, so it must be a file and not a pipe")
	}
	options.Set = r.sets
	after, err := replay.Open(bufio.NewReader(io.NewSectionReader(file, 0, math.MaxInt64)), options)
	return []*replay.Player{before, after}, err
}

// playAll steps the players together. The outputs are of the last.
func (r *replayCommand) playAll(ctx context.Context, players []*replay.Player, t *timing) (*replay.Comparison, error) {
	var comparison *replay.Comparison
	first, shown := players[0], players[len(players)-1]
	if first != shown {
		comparison = replay.Compare(first, shown)
	}
	recorders := r.files.watch(r.files.recorders(shown, ""), shown, report.Setting{Level: shown.Level})
	began := time.Now()
	for !shown.Done() && !first.Done() {
		if ctx.Err() != nil {
			return nil, errInterrupted
		}
		tick := shown.World().Tick()
		t.actorTicks += int64(len(shown.World().IDs()))
		events, err := shown.Step()
		if err == nil && comparison != nil {
			_, err = first.Step()
			comparison.Look()
		}
		err = errors.Join(err, t.record(recorders, tick, events))
		if err != nil {
			return nil, fmt.Errorf("tick %d: %w", tick, err)
		}
	}
	first.Done() // so that both read their ends
	shown.Done()
	t.stepping = time.Since(began) - t.writing
	return comparison, nil
}
