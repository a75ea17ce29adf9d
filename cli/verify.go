package cli

import (
	"context"
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/riposte-sim/riposte/ecs"
	"github.com/riposte-sim/riposte/scenarios"
	"github.com/riposte-sim/riposte/scenarios/verify"
)

type verifyCommand struct {
	*app
	options scenarios.Options
	workers int
	asJSON  bool
}

// verifyResult is a line of verify --json.
type verifyResult struct {
	Scenario string           `json:"scenario"`
	Ticks    int              `json:"ticks"`
	Hash     string           `json:"hash"`
	Passed   bool             `json:"passed"`
	Trials   []string         `json:"trials"`
	Mismatch *verify.Mismatch `json:"mismatch,omitempty"`
}

func (a *app) newVerify() *cobra.Command {
	v := &verifyCommand{app: a}
	command := &cobra.Command{
		Use:   "verify SCENARIO...",
		Short: "Check that rollback, workers and shortcuts change no result",
		Long: `Repeat every tick of a scenario: after a rollback, in another world, with workers, and without each of
the engine's shortcuts. Names the first tick, entity and field that differ. Expectations are not judged.`,
		Example: `  headless verify duel
  headless verify my-scenarios/ --seed 7 --json`,
		Args: needScenarios,
		Run:  a.action(v.verifyAll),
	}
	a.addLoadFlags(command, &v.options)
	addJSONFlag(command, &v.asJSON)
	const workersUsage = "compare one goroutine with this `NUMBER` of them"
	command.Flags().IntVar(&v.workers, "workers", verify.DefaultWorkers, workersUsage)
	return command
}

func (v *verifyCommand) verifyAll(ctx context.Context, args []string) error {
	if v.workers < 1 || v.workers > ecs.MaxWorkers {
		return badInput{fmt.Errorf("--workers must be from 1 to %d, not %d", ecs.MaxWorkers, v.workers)}
	}
	all, err := load(ctx, args, v.options)
	if err != nil {
		return err
	}
	for i, label := range labels(all) {
		if all[i].scenario == nil {
			v.report(statusBadInput, all[i].problems)
		} else if err := v.verify(ctx, all[i].scenario, label); err != nil {
			return err
		}
	}
	return nil
}

func (v *verifyCommand) verify(ctx context.Context, scenario *scenarios.Scenario, label string) error {
	progress := newProgress(v.stderr, label, scenario, true)
	report, err := verify.Scenario(ctx, scenario, verify.Options{Workers: v.workers, Progress: progress.step})
	progress.clear()
	mismatch, failed := errors.AsType[*verify.Mismatch](err)
	ticks, hash := counted(report.Ticks, "tick"), fmt.Sprintf("%016x", report.Hash)
	result := verifyResult{label, report.Ticks, hash, !failed, report.Trials, mismatch}
	text := fmt.Sprintf("verified, %s each repeated in %d ways (hash %s)", ticks, len(report.Trials), hash)
	switch {
	case failed:
		v.status, text = max(v.status, statusFailed), "FAILED on "+mismatch.Error()
	case ctx.Err() != nil:
		return errInterrupted
	case errors.Is(err, verify.ErrTooLarge):
		return badInput{fmt.Errorf("%s: %w", label, err)}
	case err != nil:
		return fmt.Errorf("%s: %w", label, err)
	}
	if !v.asJSON {
		fmt.Fprintln(v.out, harmless(label+": "+text))
	} else if err := printJSON(v.out, result); err != nil {
		return err
	}
	return v.out.Flush()
}
