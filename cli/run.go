package cli

import (
	"context"
	"fmt"
	"io"
	"runtime"
	"slices"
	"time"

	"github.com/spf13/cobra"

	"github.com/riposte-sim/riposte/ecs"
	"github.com/riposte-sim/riposte/report"
	"github.com/riposte-sim/riposte/scenarios"
	"github.com/riposte-sim/riposte/scenarios/replay"
)

// runCommand is the flags of run, and what its scenarios share.
type runCommand struct {
	*app
	options       scenarios.Options
	workers       int
	asJSON, stats bool
	files         runFiles
}

func (a *app) newRun() *cobra.Command {
	r := &runCommand{app: a}
	command := &cobra.Command{
		Use:   "run SCENARIO...",
		Short: "Run scenarios and check their expectations",
		Long: `Run scenarios: files, folders, or the names that the list command shows.
Prints a summary of each, and every failed expectation with the values seen.

An output file is written whole or not at all. The name - is standard output.`,
		Example: `  headless run air-combo
  headless run crowd --stats --workers 1
  headless run jump --set characters.default.movement.gravity=-30 --json
  headless run mine.yaml --trace mine.csv --events -
  headless run my-scenarios/ --junit results.xml`,
		Args: needScenarios,
		Run:  a.action(r.runAll),
	}
	a.addLoadFlags(command, &r.options)
	addJSONFlag(command, &r.asJSON)
	r.files.addFlags(command)
	r.addSpeedFlags(command)
	return command
}

func (r *runCommand) addSpeedFlags(command *cobra.Command) {
	const workersUsage = "share each tick between this `NUMBER` of goroutines (default: all cores)"
	command.Flags().IntVar(&r.workers, "workers", 0, workersUsage)
	command.Flags().BoolVar(&r.stats, "stats", false, "print timings to standard error")
}

// checkWorkers checks a --workers flag for which 0 means all cores.
func checkWorkers(workers int) error {
	if workers < 0 || workers > ecs.MaxWorkers {
		return badInput{fmt.Errorf("--workers must be from 1 to %d, or 0 for all cores, not %d", ecs.MaxWorkers, workers)}
	}
	return nil
}

func (r *runCommand) settleWorkers() error {
	if err := checkWorkers(r.workers); err != nil {
		return err
	}
	if r.workers == 0 {
		r.workers = runtime.GOMAXPROCS(0)
	}
	return nil
}

func (r *runCommand) openFiles(all []loaded, anyRuns bool) error {
	if err := r.files.open(r.app, all, anyRuns); err != nil {
		return err
	}
	if r.files.onStdout != "" && r.asJSON {
		return badInput{fmt.Errorf("--json and %s both write to standard output: give %[1]s a file", r.files.onStdout)}
	}
	for _, flag := range []outputFlag{r.files.record, r.files.report} {
		if flag.path != "" && len(all) > 1 {
			return badInput{fmt.Errorf("%s takes one scenario, not %d", flag.name, len(all))}
		}
	}
	return nil
}

func (r *runCommand) runAll(ctx context.Context, args []string) error {
	if err := r.settleWorkers(); err != nil {
		return err
	}
	all, err := load(ctx, args, r.options)
	if err != nil {
		return err
	}
	anyRuns := slices.ContainsFunc(all, func(l loaded) bool { return l.scenario != nil })
	defer r.files.discard()
	if err := r.openFiles(all, anyRuns); err != nil {
		return err
	}
	var tally tally
	for i, label := range labels(all) {
		l := all[i]
		if l.scenario == nil {
			r.report(statusBadInput, l.problems)
			r.files.suites.addUnread(label, l.problems)
			tally.unread++
			continue
		}
		result, err := r.play(ctx, l, label)
		if err == nil {
			err = r.printResult(l.scenario, result)
		}
		if err != nil {
			return err
		}
		r.files.suites.add(l.scenario, result)
		tally.ran++
		if !result.Passed {
			tally.failed++
			r.status = max(r.status, statusFailed)
		}
	}
	if len(all) > 1 && !r.asJSON {
		fmt.Fprintln(r.summaries(), tally)
	}
	if ctx.Err() != nil {
		return errInterrupted
	}
	return r.files.commit()
}

// start sets up a run. The recorder is nil without --record.
func (r *runCommand) start(scenario *scenarios.Scenario) (*scenarios.Run, *replay.Recorder, error) {
	options := scenarios.RunOptions{Workers: r.workers}
	if r.files.record.file != nil {
		return replay.RecordRun(r.files.record.file, scenario, options)
	}
	run, err := scenario.Start(options)
	return run, nil, err
}

// play runs one scenario to its end.
func (r *runCommand) play(ctx context.Context, l loaded, label string) (scenarios.Result, error) {
	began := time.Now()
	run, recording, err := r.start(l.scenario)
	if err != nil {
		return scenarios.Result{}, fmt.Errorf("%s: %w", label, err)
	}
	timing := timing{loading: l.took + time.Since(began)}
	setting := report.Setting{Level: l.scenario.Level, Teams: l.scenario.Teams, Client: run.Client}
	recorders := r.files.watch(r.files.recorders(run, label), run, setting)
	progress := newProgress(r.stderr, label, l.scenario, r.files.onStdout == "")
	defer progress.clear()

	began = time.Now()
	for world := run.World(); !run.Done(); {
		if ctx.Err() != nil {
			return scenarios.Result{}, errInterrupted
		}
		tick := world.Tick()
		timing.actorTicks += int64(len(world.IDs()))
		events, err := run.Step()
		if err == nil {
			err = timing.record(recorders, tick, events)
		}
		if err == nil && recording != nil {
			err = recording.Err()
		}
		if err != nil {
			return scenarios.Result{}, fmt.Errorf("%s, tick %d: %w", label, tick, err)
		}
		progress.step()
	}
	timing.stepping = time.Since(began) - timing.writing
	progress.clear()
	if recording != nil {
		if err := recording.Close(); err != nil {
			return scenarios.Result{}, fmt.Errorf("%s: %w", label, err)
		}
	}
	if r.stats {
		timing.print(r.stderr, label, run.World(), r.workers)
	}
	result := run.Result()
	result.Scenario = label
	if err := r.files.writeReport(func() report.Summary { return report.Summarize(l.scenario, result) }); err != nil {
		return result, err
	}
	return result, r.files.flush()
}

func (r *runCommand) printResult(scenario *scenarios.Scenario, result scenarios.Result) error {
	if !r.asJSON {
		printSummary(r.summaries(), scenario, result)
	} else if err := printJSON(r.out, result); err != nil {
		return err
	}
	return r.out.Flush()
}

// summaries is where text for people goes: out of the way of any output that has standard output.
func (r *runCommand) summaries() io.Writer {
	if r.files.onStdout != "" {
		return r.stderr
	}
	return r.out
}
