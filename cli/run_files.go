package cli

import (
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"runtime/pprof"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/riposte-sim/riposte/cli/internal/output"
	"github.com/riposte-sim/riposte/internal/document"
	"github.com/riposte-sim/riposte/report"
	"github.com/riposte-sim/riposte/scenarios"
	"github.com/riposte-sim/riposte/sim"
)

// runFiles is the outputs of run.
type runFiles struct {
	trace, events, junit, profile, record, report outputFlag

	set *output.Set
	// onStdout is the flag whose output is standard output, if any.
	onStdout string
	// several says that lines must name their scenario.
	several bool
	suites  junitSuites
	watcher *report.Recorder // nil without --report
}

// outputFlag is a flag that names an output.
type outputFlag struct {
	name, path string
	file       *output.File // nil unless it is to be written
}

func (f *outputFlag) add(command *cobra.Command, name, usage string) {
	f.name = "--" + name
	command.Flags().StringVar(&f.path, name, "", usage)
}

// addTickFlags adds the outputs that any match has.
func (f *runFiles) addTickFlags(command *cobra.Command) {
	f.trace.add(command, "trace", "write each actor's state on each tick to a `FILE`: JSON Lines, or CSV for .csv")
	f.events.add(command, "events", "write every event to a `FILE` as JSON Lines")
	f.report.add(command, "report", "write a page of HTML to a `FILE`, with a player, timelines and curves")
}

func (f *runFiles) addFlags(command *cobra.Command) {
	f.addTickFlags(command)
	f.record.add(command, "record", "write a recording to a `FILE`, for the replay command")
	f.junit.add(command, "junit", "write the expectations' results to a `FILE` as JUnit XML")
	f.profile.add(command, "cpuprofile", "write a CPU profile to a `FILE`, for go tool pprof")
}

// open starts the outputs. If no scenario runs, only the JUnit report has anything to say.
func (f *runFiles) open(a *app, all []loaded, anyRuns bool) error {
	f.set, f.several = output.NewSet(a.stdout, a.stderr, inputsOf(all)), len(all) > 1
	for _, flag := range []*outputFlag{&f.trace, &f.events, &f.junit, &f.profile, &f.record, &f.report} {
		if flag.path == "" || !anyRuns && flag != &f.junit {
			continue
		}
		file, err := f.set.Open(flag.name, flag.path)
		if err != nil {
			return badPath(err)
		}
		if err := checkOutputName(flag.path); err != nil {
			return badInput{fmt.Errorf("%s %s: %w", flag.name, flag.path, err)}
		}
		if flag.file = file; file.Stdout {
			f.onStdout = flag.name
		}
	}
	if f.trace.file != nil && f.traceIsCSV() {
		if _, err := io.WriteString(f.trace.file, csvHeader(f.several)); err != nil {
			return err
		}
	}
	if f.profile.file != nil {
		return pprof.StartCPUProfile(f.profile.file)
	}
	return nil
}

// checkOutputName catches a flag whose value was forgotten, so that it took the next argument. It also
// protects the files that a scenario includes when that scenario is too broken to say which they are.
func checkOutputName(path string) error {
	if strings.HasPrefix(path, "--") {
		return errors.New("a file's name must come first")
	}
	if info, err := os.Stat(path); err == nil && info.Mode().IsRegular() && isScenarioFile(path) {
		return errors.New("that would replace a scenario file")
	}
	return nil
}

func isScenarioFile(path string) bool {
	if hasExtension(path, ".yaml") || hasExtension(path, ".yml") {
		return true
	}
	root, _ := document.ReadFile(path) // what cannot be read has no keys
	return slices.ContainsFunc(document.Keys[scenarios.File](), func(key string) bool { return root.Get(key) != nil }) &&
		root.Get("scenario") == nil // as in the output of run --json, which shares some keys
}

func hasExtension(path, extension string) bool {
	return strings.EqualFold(filepath.Ext(path), extension)
}

func (f *runFiles) traceIsCSV() bool { return hasExtension(f.trace.path, ".csv") }

// A match is a run or a replay.
type match interface {
	World() *sim.World
	Name(sim.ID) string
}

// A recorder writes something of each tick.
type recorder interface {
	record(tick sim.Tick, events []sim.Event) error
}

func (f *runFiles) recorders(run match, label string) (recorders []recorder) {
	if !f.several {
		label = ""
	}
	if f.trace.file != nil {
		recorders = append(recorders, newTracer(f.trace.file, run, label, f.traceIsCSV()))
	}
	if f.events.file != nil {
		recorders = append(recorders, newEventLog(f.events.file, run, label))
	}
	return recorders
}

// flush ends a scenario's lines before its summary is printed.
func (f *runFiles) flush() error {
	for _, file := range []*output.File{f.trace.file, f.events.file} {
		if file != nil {
			if err := file.Flush(); err != nil {
				return err
			}
		}
	}
	return nil
}

func (f *runFiles) commit() error {
	f.stopProfile()
	if f.junit.file != nil {
		if err := f.suites.write(f.junit.file); err != nil {
			return err
		}
	}
	return f.set.Commit()
}

func (f *runFiles) discard() {
	f.stopProfile()
	f.set.Discard()
}

func (f *runFiles) stopProfile() {
	if f.profile.file != nil {
		pprof.StopCPUProfile()
	}
}
