package report

import (
	"fmt"
	"math"
	"path/filepath"
	"strconv"

	"github.com/riposte-sim/riposte/scenarios"
)

// Summarize heads the page of a scenario's run.
func Summarize(scenario *scenarios.Scenario, result scenarios.Result) Summary {
	s := Summary{Title: clip(result.Scenario), Verdict: "Passed", Failed: !result.Passed}
	const about = "%d ticks at %d Hz · seed %d · hash %s"
	s.About = fmt.Sprintf(about, result.Ticks, scenario.TickRate, result.Seed, result.Hash)
	if all := len(scenario.Expectations()); all > 0 {
		s.About = fmt.Sprintf("%d of %d expectations held · %s", all-len(result.Failures), all, s.About)
	} else {
		s.Verdict = "Ran, with no expectations"
	}
	if s.Failed {
		s.Verdict = "Failed"
	}
	for _, metric := range result.Metrics {
		text := metric.Value.String()
		if number, err := strconv.ParseFloat(text, 64); err == nil && math.Abs(number) >= 0.1 {
			text = strconv.FormatFloat(thousandths(number), 'f', -1, 64)
		} else if name, err := strconv.Unquote(text); err == nil && name != "" {
			text = name
		}
		s.Metrics = append(s.Metrics, Metric{clip(metric.Name), clip(text)})
	}
	var folder string
	if len(scenario.Inputs) > 0 { // of which the scenario's own file is the first
		folder = filepath.Dir(scenario.Inputs[0])
	}
	const mostFindings = 100
	for _, failure := range result.Failures[:min(len(result.Failures), mostFindings)] {
		finding := Finding{Tick: failure.Tick, Text: failure.When + ": " + failure.That}
		for _, seen := range failure.Seen {
			finding.Details = append(finding.Details, fmt.Sprintf("%s was %s", seen.Name, seen.Value))
		}
		finding.Details = append(finding.Details, withoutFolder(failure.Position, folder))
		s.Findings = append(s.Findings, finding)
	}
	if more := len(result.Failures) - mostFindings; more > 0 {
		s.Findings = append(s.Findings, Finding{Tick: -1, Text: fmt.Sprintf("and %d more", more)})
	}
	return s
}

func thousandths(number float64) float64 { return math.Round(number*1000) / 1000 }
