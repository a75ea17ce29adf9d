package batch

import (
	"encoding/json"
	"fmt"
	"io"
	"regexp"
	"strconv"
	"strings"
)

// summaryVersion is the version that this package writes. It reads every version up to that.
const summaryVersion = 1

// Summary is what a sweep found. It encodes as the JSON that the command prints. Every interval is of 95%.
type Summary struct {
	Version  int    `json:"version"`
	Scenario string `json:"scenario"`
	// Folder holds the scenario's file, if that was named by an absolute path. A page leaves it out.
	Folder string   `json:"folder,omitempty"`
	Set    []string `json:"set,omitempty"`
	Axes   []Axis   `json:"axes,omitempty"`
	// Runs is the most runs that a cell gets, and Seed the seed of its first run.
	Runs      int     `json:"runs"`
	Seed      uint64  `json:"seed"`
	Precision float64 `json:"precision,omitempty"`
	// Cells are in the plan's order: the last axis changes fastest.
	Cells []Cell `json:"cells"`
}

// Cell sums up the runs of one combination of values.
type Cell struct {
	// Values has the cell's value on each axis.
	Values []string `json:"values"`
	// Runs is how many were played. Of those, Unmet broke an expectation, and Errors did not reach their end.
	Runs   int `json:"runs"`
	Unmet  int `json:"unmet"`
	Errors int `json:"errors"`
	// Failures are the first few runs of each of those two kinds.
	Failures []Failure `json:"failures,omitempty"`
	// Precise says that the sweep had a precision, and that the cell reached it.
	Precise bool `json:"precise,omitempty"`
	// Dropped counts the presses that came to nothing in all its runs, by cause.
	Dropped map[string]int `json:"dropped,omitempty"`
	Metrics []Metric       `json:"metrics"`
}

// Rerun is one run, and the command for a POSIX shell that plays it again.
type Rerun struct {
	Seed    uint64 `json:"seed"`
	Command string `json:"command"`
}

// Failure is a run that broke an expectation or, if it has an Error, did not reach its end.
type Failure struct {
	Rerun
	Error string `json:"error,omitempty"`
}

// Metric sums up one metric in one cell.
type Metric struct {
	Name string `json:"name"`
	// Kind is Undecided if no run gave it a value.
	Kind Kind `json:"kind"`
	// Count is the runs that gave it a value. The Undecided ones, such as draws, are in no other figure.
	Count     int `json:"count"`
	Undecided int `json:"undecided"`
	// Distribution is there for numbers, and for true and false as 1 and 0.
	*Distribution
	// Shares are there for text, the commonest first. Others counts the runs past the first 256 texts.
	Shares []Share `json:"shares,omitempty"`
	Others int     `json:"others,omitempty"`
}

// Estimate is a mean, or the rate of true.
type Estimate struct {
	Mean float64 `json:"mean"`
	// Interval is nil for the mean of one number.
	Interval *Interval `json:"interval"`
}

// Interval is where the true value lies, 19 times in 20.
type Interval struct {
	Low  float64 `json:"low"`
	High float64 `json:"high"`
}

// Distribution describes the values of a metric.
type Distribution struct {
	Estimate
	// Deviation is the sample's standard deviation.
	Deviation float64 `json:"deviation"`
	// Quartiles are each within QuartileError of the exact ones. It is 0 up to 4,096 distinct values.
	Quartiles     [3]float64 `json:"quartiles"`
	QuartileError float64    `json:"quartile_error"`
	// Lowest and Highest are the worst and the best run, or the reverse where less is better.
	Lowest  Example `json:"lowest"`
	Median  Example `json:"median"`
	Highest Example `json:"highest"`
	// Histogram has a bin for each value if there are at most 32, and otherwise 32 of equal width.
	Histogram []Bin `json:"histogram"`
	// Difference is nil in the first cell, and where no seed gave a value in both.
	Difference *Difference `json:"difference,omitempty"`
}

// Example is the earliest run that gave a value.
type Example struct {
	Value float64 `json:"value"`
	Rerun
}

// Bin counts the values from Low up to High. Only the last, or one of a single value, includes High.
type Bin struct {
	Low   float64 `json:"low"`
	High  float64 `json:"high"`
	Count int     `json:"count"`
}

// Difference is a cell less the first cell, seed by seed.
type Difference struct {
	Estimate
	// Pairs counts the seeds that gave a value in both.
	Pairs int `json:"pairs"`
}

// Share is how often a metric was one text.
type Share struct {
	Text  string `json:"text"`
	Count int    `json:"count"`
	Estimate
}

// ReadSummary reads what sweep --json printed.
func ReadSummary(r io.Reader) (*Summary, error) {
	var s Summary
	err := json.NewDecoder(r).Decode(&s)
	switch {
	case s.Version > summaryVersion:
		return nil, fmt.Errorf("the summary is of version %d, and this program reads up to %d", s.Version, summaryVersion)
	case err != nil:
		return nil, fmt.Errorf("not the summary of a sweep: %w", err)
	case s.Version < 1 || len(s.Cells) != (&Plan{Axes: s.Axes}).Cells():
		return nil, fmt.Errorf("not the summary of a sweep: it has version %d and %d cells", s.Version, len(s.Cells))
	}
	return &s, nil
}

// Rerun gives the command that plays one run of a cell again.
func (p *Plan) Rerun(cell, run int) Rerun {
	scenario := p.Source.String()
	if strings.HasPrefix(scenario, "-") {
		scenario = "./" + scenario
	}
	command := "headless run " + shellWord(scenario)
	for _, set := range p.Sets(cell) {
		command += " --set " + shellWord(set)
	}
	return Rerun{p.SeedOf(run), command + " --seed " + strconv.FormatUint(p.SeedOf(run), 10)}
}

var plainWord = regexp.MustCompile(`^[\w./][\w./=+:,%-]*$`)

func shellWord(text string) string {
	if plainWord.MatchString(text) {
		return text
	}
	return "'" + strings.ReplaceAll(text, "'", `'\''`) + "'"
}
