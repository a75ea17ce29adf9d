package cli

import (
	"fmt"
	"path/filepath"

	"github.com/riposte-sim/riposte/report"
	"github.com/riposte-sim/riposte/sim"
)

// reportRecorder keeps each tick for the page of --report.
type reportRecorder struct{ *report.Recorder }

func (r reportRecorder) record(_ sim.Tick, events []sim.Event) error {
	r.Record(events)
	return nil
}

// watch adds the recorder of --report, if that is asked for.
func (f *runFiles) watch(recorders []recorder, run match, setting report.Setting) []recorder {
	if f.report.file == nil {
		return recorders
	}
	f.watcher = report.Watch(run, setting)
	return append(recorders, reportRecorder{f.watcher})
}

func (f *runFiles) writeReport(summarize func() report.Summary) error {
	if f.watcher == nil {
		return nil
	}
	return f.watcher.Write(f.report.file, summarize())
}

// summary heads the page of a replay.
func (r *replayResult) summary() report.Summary {
	s := report.Summary{
		Title: "Replay of " + filepath.Base(r.Recording), Verdict: r.verdict(), Failed: !r.Passed,
		About: fmt.Sprintf("%s · %s · seed %d · hash %s", r.Scenario, r.span(), r.Seed, r.Hash),
	}
	for _, mismatch := range r.Mismatches[:min(len(r.Mismatches), mostListed)] {
		s.Findings = append(s.Findings, report.Finding{Tick: int(mismatch.Tick), Text: mismatch.Error()})
	}
	if r.damage != nil {
		s.Findings = append(s.Findings, report.Finding{Tick: -1, Text: r.damage.Error()})
	}
	for _, note := range r.Notes {
		s.Findings = append(s.Findings, report.Finding{Tick: -1, Text: note})
	}
	if r.Set != nil && r.Set.First != nil {
		lines := r.Set.describe(nil)
		s.Findings = append(s.Findings, report.Finding{Tick: int(r.Set.First.Tick), Text: lines[0], Details: lines[1:]})
	}
	return s
}
