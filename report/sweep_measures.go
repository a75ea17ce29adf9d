package report

import (
	"cmp"
	"fmt"
	"maps"
	"math"
	"regexp"
	"slices"
	"strconv"

	"github.com/riposte-sim/riposte/batch"
)

// mostTexts is how many of a metric's texts are followed, from the commonest.
const mostTexts = 4

// A variable is an axis of a sweep that has several values.
type variable struct {
	Name, Path string
	values     []string
	// stride is the cells from one of its values to the next.
	stride int
	// places has the values as numbers, and is nil unless they all are, in one unit.
	places []float64
	unit   string
	// order lists the values from the least, or as given if they are not numbers.
	order []int
}

func (v variable) indexIn(cell int) int { return cell / v.stride % len(v.values) }

// Span says what the variable went through.
func (v variable) Span() string {
	return fmt.Sprintf("%d values, from %s to %s", len(v.values), v.values[v.order[0]], v.values[v.order[len(v.order)-1]])
}

var quantity = regexp.MustCompile(`^([-+]?[\d.]+(?:[eE][-+]?\d+)?)(ms|s|t)?$`)

func variables(summary *batch.Summary) (varied []variable) {
	stride, names := len(summary.Cells), summary.AxisNames()
	for i, axis := range summary.Axes {
		stride /= len(axis.Values)
		if len(axis.Values) == 1 {
			continue
		}
		v := variable{Name: clip(names[i]), Path: clip(axis.Path), stride: stride, order: upTo(len(axis.Values))}
		for _, value := range axis.Values {
			v.values = append(v.values, clip(value))
			if parts := quantity.FindStringSubmatch(value); parts != nil && (v.places == nil || parts[2] == v.unit) {
				if place, err := strconv.ParseFloat(parts[1], 64); err == nil && math.Abs(place) < 1e150 {
					v.places, v.unit = append(v.places, place), parts[2]
				}
			}
		}
		if len(v.places) < len(v.values) {
			v.places = nil
		} else {
			slices.SortStableFunc(v.order, func(a, b int) int { return cmp.Compare(v.places[a], v.places[b]) })
		}
		varied = append(varied, v)
	}
	return varied
}

// A measure is one number for each cell: a mean, the rate of true, or the share of one text.
type measure struct {
	name, meaning string
	kind          batch.Kind
	// cells has nil where no run gave a value, and known lists the others.
	cells []*batch.Estimate
	known []int
	// ceiling, if above 0, fixes a chart's scale from 0, so that several can be compared.
	ceiling float64
}

func (s sweep) newMeasure(name, meaning string, kind batch.Kind, read func(batch.Cell) *batch.Estimate) measure {
	m := measure{name: name, meaning: meaning, kind: kind}
	for i, cell := range s.Cells {
		m.cells = append(m.cells, read(cell))
		if m.cells[i] != nil {
			m.known = append(m.known, i)
		}
	}
	return m
}

func (s sweep) measures(metric int) (measures []measure) {
	name, kind := clip(s.Cells[0].Metrics[metric].Name), s.KindOf(metric)
	if kind != batch.Text {
		meaning := map[batch.Kind]string{batch.Number: "mean", batch.Truth: "share of runs"}[kind]
		return []measure{s.newMeasure(name, meaning, kind, func(cell batch.Cell) *batch.Estimate {
			if m := cell.Metrics[metric]; m.Kind == kind && m.Distribution != nil {
				return &m.Estimate
			}
			return nil
		})}
	}
	totals := map[string]int{}
	for _, cell := range s.Cells {
		for _, share := range cell.Metrics[metric].Shares {
			totals[share.Text] += share.Count
		}
	}
	texts := commonestFirst(totals)
	for _, text := range texts[:min(len(texts), mostTexts)] {
		shareOfText := func(cell batch.Cell) *batch.Estimate {
			m := cell.Metrics[metric]
			if i := slices.IndexFunc(m.Shares, func(share batch.Share) bool { return share.Text == text }); i >= 0 {
				return &m.Shares[i].Estimate
			}
			if m.Kind != kind || m.Others > 0 { // it may be among those that were not counted
				return nil
			}
			return new(batch.Rate(0, m.Count))
		}
		measures = append(measures, s.newMeasure(name+" is “"+clip(text)+"”", "share of runs", kind, shareOfText))
	}
	return measures
}

// commonestFirst lists the keys by their counts, and in alphabetical order where those are equal.
func commonestFirst(counts map[string]int) []string {
	byCount := func(a, b string) int { return cmp.Or(counts[b]-counts[a], cmp.Compare(a, b)) }
	return slices.SortedFunc(maps.Keys(counts), byCount)
}

// extremes gives the first cells with the lowest and the highest value. Some cell must have one.
func (m measure) extremes() (lowest, highest int) {
	byMean := func(a, b int) int { return cmp.Compare(m.cells[a].Mean, m.cells[b].Mean) }
	return slices.MinFunc(m.known, byMean), slices.MaxFunc(m.known, byMean)
}

// An answer is what a sweep found of one measure, in words.
type answer struct {
	Name, Meaning string
	Figures       []headline
	Remarks       []string
}

type headline struct{ Title, Value, Interval string }

func (s sweep) answer(m measure) answer {
	a := answer{Name: m.name, Meaning: m.meaning}
	if len(m.known) == 0 {
		a.Remarks = []string{"No run gave it a value."}
		return a
	}
	add := func(title string, cell int) {
		e := m.cells[cell]
		a.Figures = append(a.Figures, headline{title, m.kind.Format(e.Mean), m.kind.FormatInterval(e.Interval)})
	}
	lowest, highest := m.extremes()
	switch low, high := m.cells[lowest].Interval, m.cells[highest].Interval; {
	case len(m.known) == 1:
		add(s.setting(lowest), lowest)
		return a
	case lowest == highest:
		add("The same wherever it has a value", lowest)
		return a
	case low == nil || high == nil || low.High >= high.Low:
		a.Remarks = []string{"The intervals do not set these apart: the difference may be chance."}
	case m.kind != batch.Number && len(s.varied) == 1 && s.varied[0].places != nil:
		a.Remarks = crossings(m, s.varied[0])
	}
	add("Lowest, at "+s.setting(lowest), lowest)
	add("Highest, at "+s.setting(highest), highest)
	return a
}

// crossings says where a rate passes one in two and nine in ten.
func crossings(m measure, v variable) (remarks []string) {
	cells := slices.DeleteFunc(slices.Clone(v.order), func(cell int) bool { return m.cells[cell] == nil })
	for _, level := range []float64{0.5, 0.9} {
		var steps []int
		for i := 1; i < len(cells); i++ {
			if (m.cells[cells[i-1]].Mean < level) != (m.cells[cells[i]].Mean < level) {
				steps = append(steps, i)
			}
		}
		if steps == nil {
			continue
		}
		how, from, to := "Rises past", cells[steps[0]-1], cells[steps[len(steps)-1]]
		if len(steps) > 1 {
			how = "Goes back and forth over"
		} else if m.cells[to].Mean < level {
			how = "Falls past"
		}
		at := func(cell int) string { return v.values[cell] + " (" + m.kind.Format(m.cells[cell].Mean) + ")" }
		remarks = append(remarks, fmt.Sprintf("%s %g%% between %s = %s and %s.", how, 100*level, v.Name, at(from), at(to)))
	}
	return remarks
}
