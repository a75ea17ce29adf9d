package batch

import (
	"encoding/json"
	"fmt"
	"strconv"
	"strings"
)

// Range is Count runs of one cell, from the run First. Both cells and runs count from 0.
type Range struct {
	Cell  int `json:"cell"`
	First int `json:"first"`
	Count int `json:"count"`
}

// Row is what a run gave. It depends only on the plan and the build, and goes through JSON unchanged.
type Row struct {
	Cell int    `json:"cell"`
	Run  int    `json:"run"`
	Seed uint64 `json:"seed"`
	// Hash is the world's hash at the end, and Passed says that the expectations held.
	Hash   string `json:"hash"`
	Passed bool   `json:"passed"`
	// Metrics are in the order of [Plan.Metrics].
	Metrics []Value `json:"metrics,omitempty"`
	// Dropped counts the presses that came to nothing, by cause.
	Dropped map[string]int `json:"dropped,omitempty"`
	// Error is why the run did not reach its end. Such a row has only its cell, run and seed besides.
	Error string `json:"error,omitempty"`
}

// CheckRows reports rows that are not those of a range, or of its start.
func (p *Plan) CheckRows(r Range, rows []Row) error {
	if r.Cell < 0 || r.Cell >= p.Cells() || r.First < 0 || r.Count < 1 || r.Count > min(p.Grain, p.Runs-r.First) {
		return fmt.Errorf("the plan has no range %+v", r)
	}
	for i, row := range rows {
		if i >= r.Count || row.Cell != r.Cell || row.Run != r.First+i || row.Seed != p.SeedOf(row.Run) ||
			row.Error == "" && len(row.Metrics) != len(p.Metrics) {
			return fmt.Errorf("row %d does not belong to the range %+v", i, r)
		}
	}
	return nil
}

// Value is a metric as JSON has it: a number, true or false, a string, or null for undecided.
type Value string

// Kind is what sort of values a metric has.
type Kind string

// The kinds of a metric.
const (
	Undecided Kind = "undecided"
	Number    Kind = "number"
	Truth     Kind = "truth"
	Text      Kind = "text"
)

// Read gives the value's kind, and the number that it is: 1 for true, and otherwise 0.
func (v Value) Read() (Kind, float64) {
	switch {
	case v == "true":
		return Truth, 1
	case v == "false":
		return Truth, 0
	case strings.HasPrefix(string(v), `"`):
		return Text, 0
	}
	if number, err := strconv.ParseFloat(string(v), 64); err == nil {
		return Number, number
	}
	return Undecided, 0
}

// Text gives a string without its quotes, and any other value as it is.
func (v Value) Text() (text string) {
	if !strings.HasPrefix(string(v), `"`) || json.Unmarshal([]byte(v), &text) != nil {
		return string(v)
	}
	return text
}

// MarshalJSON writes the value as it is.
func (v Value) MarshalJSON() ([]byte, error) { return []byte(v), nil }

// UnmarshalJSON keeps the value as it is.
func (v *Value) UnmarshalJSON(data []byte) error {
	*v = Value(data)
	return nil
}
