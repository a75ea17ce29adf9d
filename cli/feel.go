package cli

import (
	"context"
	"errors"
	"fmt"
	"reflect"

	"github.com/spf13/cobra"

	"github.com/riposte-sim/riposte/batch/feel"
	"github.com/riposte-sim/riposte/cli/internal/output"
	"github.com/riposte-sim/riposte/report"
	"github.com/riposte-sim/riposte/rules"
	"github.com/riposte-sim/riposte/scenarios"
)

func (a *app) newFeel() *cobra.Command {
	options := scenarios.Options{Libraries: true}
	var character, pagePath string
	var asJSON bool
	command := &cobra.Command{
		Use:   "feel [SCENARIO]",
		Short: "Measure how a character handles",
		Long: `Measure how a character handles, by playing it: steering, jumps, gaps, ledges, dashes,
glide, frame data, true combos, cancel windows, and how often its combos land under errors
of timing.
A scenario, or a file of only characters, gives the characters and the tick rate.
Without one, they are the built-in characters at 60 Hz.`,
		Example: `  headless feel --character brawler --report brawler.html
  headless feel heroes.yaml --character hero --json
  headless feel --set characters.default.input.buffer=0.08s`,
		Args: cobra.MaximumNArgs(1),
		Run: a.action(func(ctx context.Context, args []string) error {
			options.Played = []string{character}
			scenario, err := loadForFeel(args, options)
			if err != nil {
				return err
			}
			if character == "" {
				character = ownCharacter(scenario)
			}
			if _, err := scenario.Game.Character(character); err != nil {
				return badInput{err}
			}
			files := output.NewSet(a.stdout, a.stderr, scenario.Inputs)
			defer files.Discard()
			page, err := openPage(files, pagePath, asJSON)
			if err != nil {
				return err
			}
			figures, err := feel.Measure(ctx, scenario.Game, character, scenario.Seed)
			if ctx.Err() != nil {
				return errInterrupted
			}
			if err == nil && page != nil {
				err = report.WriteFeel(page, figures, append([]string{scenario.Name}, options.Set...))
			}
			if err == nil {
				err = files.Commit()
			}
			switch {
			case err != nil:
				return err
			case asJSON:
				return printJSON(a.out, figures)
			case page != nil && page.Stdout:
				printFeel(a.stderr, figures)
			default:
				printFeel(a.out, figures)
			}
			return nil
		}),
	}
	const characterUsage = "measure the character of this `NAME` (default: the only one added or changed, or else default)"
	command.Flags().StringVar(&character, "character", "", characterUsage)
	command.Flags().BoolVar(&asJSON, "json", false, "print a line of JSON, with the arcs and curves as points")
	command.Flags().StringVar(&pagePath, "report", "", "write a page of charts to an HTML `FILE`")
	a.addLoadFlags(command, &options)
	return command
}

// ownCharacter names the only character that a scenario adds or changes, or else the default one.
func ownCharacter(scenario *scenarios.Scenario) string {
	var own []string
	builtIn := rules.BuiltIn()
	for name, character := range scenario.Config.Characters {
		if original, ok := builtIn[name]; !ok || !reflect.DeepEqual(character, original) {
			own = append(own, name)
		}
	}
	if len(own) != 1 {
		return rules.DefaultName
	}
	return own[0]
}

func loadForFeel(args []string, options scenarios.Options) (scenario *scenarios.Scenario, err error) {
	sources := []scenarios.Source{{Name: "built-in characters", Data: []byte("characters: {}")}}
	if len(args) > 0 {
		sources, err = scenarios.Find(args[0])
		if err == nil && len(sources) != 1 {
			return nil, badInput{fmt.Errorf("%s holds %s: name one", args[0], counted(len(sources), "scenario"))}
		}
	}
	if err == nil {
		scenario, err = scenarios.Load(sources[0], options)
	}
	if errors.As(err, &scenarios.Problems{}) {
		return nil, badInput{err}
	}
	return scenario, err
}
