package cli

import (
	"encoding/xml"
	"io"
	"strings"

	"github.com/riposte-sim/riposte/scenarios"
)

// junitSuites is a report with a suite for each scenario and a case for each expectation.
// It has no times, so that it depends only on the input.
type junitSuites struct {
	XMLName xml.Name `xml:"testsuites"`
	junitCounts
	Suites []junitSuite `xml:"testsuite"`
}

type junitCounts struct {
	Tests    int `xml:"tests,attr"`
	Failures int `xml:"failures,attr"`
	Errors   int `xml:"errors,attr"`
}

type junitSuite struct {
	Name string `xml:"name,attr"`
	junitCounts
	Cases []junitCase `xml:"testcase"`
}

type junitCase struct {
	Name    string        `xml:"name,attr"`
	Class   string        `xml:"classname,attr"`
	Failure *junitProblem `xml:"failure"`
	Error   *junitProblem `xml:"error"`
}

type junitProblem struct {
	Message string `xml:"message,attr"`
	Text    string `xml:",chardata"`
}

func newJUnitProblem(lines []string) *junitProblem {
	lines = quoteAll(lines, harmless)
	return &junitProblem{lines[0], strings.Join(lines, "\n")}
}

func (s *junitSuites) add(scenario *scenarios.Scenario, result scenarios.Result) {
	var cases []junitCase
	for _, expectation := range scenario.Expectations() {
		cases = append(cases, junitCase{Name: harmless(describeExpectation(expectation))})
	}
	for _, failure := range result.Failures {
		cases[failure.Index].Failure = newJUnitProblem(describeFailure(failure))
	}
	if len(cases) == 0 {
		cases = []junitCase{{Name: "runs"}}
	}
	s.addSuite(result.Scenario, cases, junitCounts{Tests: len(cases), Failures: len(result.Failures)})
}

func (s *junitSuites) addUnread(label string, problems scenarios.Problems) {
	failed := junitCase{Name: "loads", Error: newJUnitProblem(strings.Split(problems.Error(), "\n"))}
	s.addSuite(label, []junitCase{failed}, junitCounts{Tests: 1, Errors: 1})
}

func (s *junitSuites) addSuite(label string, cases []junitCase, counts junitCounts) {
	label = harmless(label)
	for i := range cases {
		cases[i].Class = label
	}
	s.Suites = append(s.Suites, junitSuite{label, counts, cases})
	s.Tests += counts.Tests
	s.Failures += counts.Failures
	s.Errors += counts.Errors
}

func (s *junitSuites) write(w io.Writer) error {
	text, err := xml.MarshalIndent(s, "", "  ")
	if err == nil {
		_, err = io.WriteString(w, xml.Header+string(text)+"\n")
	}
	return err
}
