package cli

import (
	"context"
	"errors"
	"strconv"
	"time"

	"github.com/spf13/cobra"

	"github.com/riposte-sim/riposte/scenarios"
)

// addLoadFlags gives a command the flags that change scenarios as they load.
func (a *app) addLoadFlags(command *cobra.Command, options *scenarios.Options) {
	options.Extensions = a.extensions
	flags := command.Flags()
	flags.StringArrayVar(&options.Set, "set", nil, "change a value after merging, as `PATH=VALUE`; can be repeated")
	flags.Func("seed", "use this `NUMBER` in place of the scenario's seed", func(text string) error {
		seed, err := strconv.ParseUint(text, 10, 64) // in base 10, so that 010 is what it is in a file
		if err != nil {
			return errors.New("a seed is a whole number from 0 to 2^64-1")
		}
		options.Seed = &seed
		return nil
	})
}

func addJSONFlag(command *cobra.Command, asJSON *bool) {
	command.Flags().BoolVar(asJSON, "json", false, "print a line of JSON for each scenario")
}

func needScenarios(_ *cobra.Command, args []string) error {
	if len(args) == 0 {
		return errors.New("name a scenario: a file, a folder, or one that the list command shows")
	}
	return nil
}

// loaded is a scenario, or the mistakes that kept it from loading.
type loaded struct {
	source   scenarios.Source
	scenario *scenarios.Scenario
	problems scenarios.Problems
	took     time.Duration
}

// load reads every scenario that the arguments stand for. Bad input in one does not stop the others.
func load(ctx context.Context, args []string, options scenarios.Options) (all []loaded, err error) {
	for _, argument := range args {
		sources, err := scenarios.Find(argument)
		if missing := (loaded{source: scenarios.Source{Name: argument}}); errors.As(err, &missing.problems) {
			all = append(all, missing)
		} else if err != nil {
			return nil, err
		}
		for _, source := range sources {
			l, began := loaded{source: source}, time.Now()
			l.scenario, err = loadOne(ctx, source, options)
			if err != nil && !errors.As(err, &l.problems) {
				return nil, err
			}
			l.took = time.Since(began)
			all = append(all, l)
		}
	}
	return all, nil
}

// loadOne gives up at once when interrupted, since a large model takes seconds. Loading writes nothing.
func loadOne(ctx context.Context, source scenarios.Source, options scenarios.Options) (*scenarios.Scenario, error) {
	if ctx.Err() != nil {
		return nil, errInterrupted
	}
	var scenario *scenarios.Scenario
	done := make(chan error, 1)
	go func() {
		var err error
		defer func() {
			if cause := recover(); cause != nil {
				err = panicError(cause)
			}
			done <- err
		}()
		scenario, err = scenarios.Load(source, options)
	}()
	select {
	case <-ctx.Done():
		return nil, errInterrupted
	case err := <-done:
		return scenario, err
	}
}

// inputsOf lists the files that were read.
func inputsOf(all []loaded) (paths []string) {
	for _, l := range all {
		paths = append(paths, l.source.Path)
		if l.scenario != nil {
			paths = append(paths, l.scenario.Inputs...)
		}
	}
	return paths
}

// labels names each scenario for output: by its name or, where that would not tell it apart, its path.
func labels(all []loaded) []string {
	names, uses := make([]string, len(all)), map[string]int{}
	for i, l := range all {
		names[i] = l.source.String()
		if l.scenario != nil {
			names[i] = l.scenario.Name
		}
		uses[names[i]]++
	}
	for i, l := range all {
		if uses[names[i]] > 1 {
			names[i] = l.source.String()
		}
	}
	return names
}
