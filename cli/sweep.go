package cli

import (
	"context"
	"errors"
	"fmt"
	"runtime"
	"strconv"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/riposte-sim/riposte/batch"
	"github.com/riposte-sim/riposte/scenarios"
)

// sweepCommand is the flags of sweep.
type sweepCommand struct {
	*app
	request       batch.Request
	workers       int
	asJSON, stats bool
	files         sweepFiles
	backend       backendChooser
}

func (a *app) newSweep() *cobra.Command {
	s := &sweepCommand{app: a}
	command := &cobra.Command{
		Use:   "sweep SCENARIO",
		Short: "Run a scenario many times over varied values, and sum up",
		Long: `Run a scenario with the same seeds for every combination of the varied values,
and sum up each metric with a 95% interval. The flags replace the file's sweep key.

With --out, an interrupted sweep goes on where it stopped when it is given again.`,
		Example: `  headless sweep combo-buffer --report buffer.html
  headless sweep combo-buffer --vary characters.default.input.buffer=0.08s..0.2s:0.02s
  headless sweep even-duel --runs 2000 --precision 0.03 --out duels.csv`,
		Args: cobra.MatchAll(needScenarios, cobra.MaximumNArgs(1)),
		Run:  a.action(s.run),
	}
	a.addLoadFlags(command, &s.request.Options)
	s.backend = a.addBackendFlags(command)
	flags := command.Flags()
	flags.Lookup("seed").Usage = "give each cell's first run this `NUMBER`, and count up from it"
	flags.Func("vary", "give a path several values, as `PATH=a,b,c` or PATH=lo..hi:step; can be repeated", s.addAxis)
	flags.Func("runs", "play this `NUMBER` of runs in each cell (default 100)", func(text string) (err error) {
		s.request.Runs, err = strconv.Atoi(text)
		if err != nil || s.request.Runs < 1 {
			return errors.New("runs are a whole number from 1 to the limit of 10,000,000")
		}
		return nil
	})
	const precisionUsage = "stop a cell once each metric is known to within this `NUMBER` either way"
	flags.Func("precision", precisionUsage, func(text string) error {
		precision, err := strconv.ParseFloat(text, 64)
		s.request.Precision = &precision
		if err != nil {
			return errors.New("a precision is a number, such as 0.02")
		}
		return nil
	})
	flags.StringVar(&s.files.path, "out", "", "write a row for each run to a "+rowsUsage)
	flags.StringVar(&s.files.pagePath, "report", "", "write a page of charts to an HTML `FILE`")
	flags.IntVar(&s.workers, "workers", 0, "play this `NUMBER` of runs at once (default: all cores)")
	flags.BoolVar(&s.asJSON, "json", false, "print the summary as a line of JSON")
	flags.BoolVar(&s.stats, "stats", false, "print timings to standard error")
	return command
}

func (s *sweepCommand) addAxis(text string) error {
	path, list, found := strings.Cut(text, "=")
	path = strings.TrimSpace(path)
	if !found || path == "" {
		return errors.New("write PATH=a,b,c or PATH=lo..hi:step")
	}
	values, err := scenarios.ParseValues(list)
	s.request.Axes = append(s.request.Axes, batch.Axis{Path: path, Values: values})
	return err
}

func (s *sweepCommand) plan(ctx context.Context, argument string) (*batch.Plan, error) {
	if err := checkWorkers(s.workers); err != nil {
		return nil, err
	}
	sources, err := scenarios.Find(argument)
	if err != nil {
		return nil, badInput{err}
	}
	if len(sources) > 1 {
		return nil, badInput{fmt.Errorf("a sweep is of one scenario, and %s holds %d", argument, len(sources))}
	}
	s.request.Source = sources[0]
	plan, err := batch.NewPlan(ctx, s.request)
	if errors.As(err, &scenarios.Problems{}) {
		err = badInput{err}
	} else if ctx.Err() != nil {
		err = errInterrupted
	}
	return plan, err
}

func (s *sweepCommand) run(ctx context.Context, args []string) error {
	began := time.Now()
	plan, err := s.plan(ctx, args[0])
	if err != nil {
		return err
	}
	options := batch.Options{}
	options.Backend, err = s.backend(batch.Local{Workers: s.workers, Extensions: s.extensions})
	if err != nil {
		return err
	}
	defer s.files.discard()
	if err := s.files.open(s.app, plan, s.asJSON, &options); err != nil {
		return err
	}
	progress := newSweepProgress(s.stderr, plan.Name, !s.files.onStdout())
	options.Progress = progress.show
	planning := time.Since(began)
	summary, err := batch.Sweep(ctx, plan, options)
	progress.clear()
	if err == nil {
		err = s.files.commit(summary)
	} else if ctx.Err() != nil {
		err = errInterrupted
	}
	if err != nil {
		return s.files.explain(err)
	}
	if s.stats {
		s.printTiming(summary, planning, time.Since(began)-planning)
	}
	return s.print(summary)
}

func (s *sweepCommand) print(summary *batch.Summary) error {
	switch {
	case s.asJSON:
		if err := printJSON(s.out, summary); err != nil {
			return err
		}
	case s.files.onStdout():
		printSweep(s.stderr, summary)
	default:
		printSweep(s.out, summary)
	}
	total := summary.Total()
	if total.Unmet > 0 {
		s.status = max(s.status, statusFailed)
	}
	if total.Errors > 0 {
		const message = "%s of %d did not reach the end: the summary has the seeds"
		return fmt.Errorf(message, counted(total.Errors, "run"), total.Runs)
	}
	return nil
}

func (s *sweepCommand) printTiming(summary *batch.Summary, planning, playing time.Duration) {
	played, resumed := summary.Total().Runs, 0
	if journal := s.files.journal; journal != nil {
		resumed = min(journal.Resumed, played)
	}
	var memory runtime.MemStats
	runtime.ReadMemStats(&memory)
	rate, decimals := float64(played-resumed)/max(playing, 1).Seconds(), 0
	if rate < 10 {
		decimals = 2
	}
	fmt.Fprintf(s.stderr, "%s: %.*f runs/s, %d played, %d resumed, load %v, run %v, memory %d MiB\n",
		harmless(summary.Scenario), decimals, rate, played-resumed, resumed,
		planning.Round(time.Microsecond), playing.Round(time.Microsecond), memory.Sys>>20)
}
