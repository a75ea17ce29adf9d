package cli

import (
	"errors"
	"runtime/pprof"

	"github.com/spf13/cobra"

	"github.com/riposte-sim/riposte/cli/internal/output"
	"github.com/riposte-sim/riposte/report"
	"github.com/riposte-sim/riposte/sim"
)

// runFiles is the outputs of run.
type runFiles struct {
	trace, events, junit, profile, record, report outputFlag

	set                  *output.Set
	traceRows, eventRows *rowFile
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
	offered    []*format
	file       *output.File // nil unless it is to be written
	format     *format
}

func (f *outputFlag) add(command *cobra.Command, name, usage string, offered ...*format) {
	f.name, f.offered = "--"+name, offered
	command.Flags().StringVar(&f.path, name, "", usage)
}

// addTickFlags adds the outputs that any match has.
func (f *runFiles) addTickFlags(command *cobra.Command) {
	f.trace.add(command, "trace", "write each actor's state on each tick to a "+rowsUsage, rowFormats...)
	f.events.add(command, "events", "write every event to a "+rowsUsage, rowFormats...)
	f.report.add(command, "report", "write a page of HTML to a `FILE`, with a player, timelines and curves", htmlPage)
}

// rowsUsage ends the help of a flag that writes rows.
const rowsUsage = "`FILE`: .jsonl, .json, .csv or .tsv"

func (f *runFiles) addFlags(command *cobra.Command) {
	f.addTickFlags(command)
	f.record.add(command, "record", "write a recording to a `FILE`, for the replay command", recordingFile)
	f.junit.add(command, "junit", "write the expectations' results to a `FILE` as JUnit XML", junitXML)
	f.profile.add(command, "cpuprofile", "write a CPU profile to a `FILE`, for go tool pprof", cpuProfile)
}

// open starts the outputs. If no scenario runs, only the JUnit report has anything to say.
func (f *runFiles) open(a *app, all []loaded, anyRuns bool) (err error) {
	f.set, f.several = output.NewSet(a.stdout, a.stderr, inputsOf(all)), len(all) > 1
	for _, flag := range []*outputFlag{&f.trace, &f.events, &f.junit, &f.profile, &f.record, &f.report} {
		if flag.path == "" || !anyRuns && flag != &f.junit {
			continue
		}
		flag.file, flag.format, err = openOutput(f.set, flag.name, flag.path, flag.offered...)
		if err != nil {
			return err
		}
		if flag.file.Stdout {
			f.onStdout = flag.name
		}
	}
	f.traceRows, err = f.beginRows(f.trace, traceColumns)
	if err != nil {
		return err
	}
	f.eventRows, err = f.beginRows(f.events, eventColumns)
	if err != nil {
		return err
	}
	if f.profile.file != nil {
		return pprof.StartCPUProfile(f.profile.file)
	}
	return nil
}

// beginRows gives nil for an output that is not to be written.
func (f *runFiles) beginRows(flag outputFlag, columns []string) (rows *rowFile, err error) {
	if flag.file == nil {
		return nil, nil
	}
	if f.several {
		columns = append([]string{"scenario"}, columns...)
	}
	rows = &rowFile{format: flag.format, out: flag.file}
	return rows, rows.begin(columns)
}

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
		recorders = append(recorders, newTracer(f.traceRows, run, label))
	}
	if f.events.file != nil {
		recorders = append(recorders, newEventLog(f.eventRows, run, label))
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
	if err := errors.Join(f.traceRows.end(), f.eventRows.end()); err != nil {
		return err
	}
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
