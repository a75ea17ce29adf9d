package batch

import (
	"cmp"
	"maps"
	"math"
	"slices"
)

const (
	mostTexts    = 256
	mostFailures = 3
	// largest is the size past which squares would overflow. A number beyond it counts as undecided.
	largest = 1e150

	// A cell is tried against the precision after each runsPerLook runs, and a mean needs fewestValues.
	runsPerLook  = 100
	fewestValues = 30
	// A metric that never differed is believed after steadyRuns: anything else then has a chance under 1%.
	steadyRuns = 300
)

// A tally sums up the rows of one cell, as they come in order.
type tally struct {
	plan    *Plan
	index   int
	cell    Cell
	metrics []metricTally
}

type metricTally struct {
	kind                    Kind
	count, undecided, trues int
	values, differences     moments
	gained, lost            int // pairs in which this cell had more, and less
	sketch                  sketch
	texts                   map[string]int
}

func newTally(plan *Plan, cell int) *tally {
	empty := Cell{Values: plan.Values(cell), Dropped: map[string]int{}}
	return &tally{plan, cell, empty, make([]metricTally, len(plan.Metrics))}
}

// numbersOf gives a row's metrics as numbers, with NaN for each that is none.
func numbersOf(row *Row, into []float64) {
	for i := range into {
		into[i] = math.NaN()
		if row.Error == "" {
			if kind, number := row.Metrics[i].Read(); kind == Truth || kind == Number && math.Abs(number) <= largest {
				into[i] = number
			}
		}
	}
}

// add takes a row, its numbers, and those of the same seed in the first cell.
func (t *tally) add(row *Row, numbers, firsts []float64) {
	t.cell.Runs++
	if row.Error != "" {
		t.fail(row, &t.cell.Errors)
		return
	}
	if !row.Passed {
		t.fail(row, &t.cell.Unmet)
	}
	for cause, count := range row.Dropped {
		t.cell.Dropped[cause] += count
	}
	for i, value := range row.Metrics {
		t.metrics[i].add(value, row.Run, numbers[i], firsts[i])
	}
}

func (t *tally) fail(row *Row, count *int) {
	*count++
	if *count <= mostFailures {
		t.cell.Failures = append(t.cell.Failures, Failure{t.plan.Rerun(t.index, row.Run), row.Error})
	}
}

func (m *metricTally) add(value Value, run int, number, first float64) {
	kind, _ := value.Read()
	if kind != Text && math.IsNaN(number) || kind != cmp.Or(m.kind, kind) {
		m.undecided++
		return
	}
	m.kind, m.count = kind, m.count+1
	if kind == Text {
		if m.texts == nil {
			m.texts = map[string]int{}
		}
		if text := value.Text(); len(m.texts) < mostTexts || m.texts[text] > 0 {
			m.texts[text]++
		}
		return
	}
	if value == "true" {
		m.trues++
	}
	m.values.add(number)
	m.sketch.add(number, run)
	if !math.IsNaN(first) {
		m.differences.add(number - first)
	}
	if number > first {
		m.gained++
	} else if number < first {
		m.lost++
	}
}

// done reports whether the cell needs no more runs. It depends only on the rows so far.
func (t *tally) done() bool {
	last := t.cell.Runs == t.plan.Runs
	if t.plan.Precision > 0 && (last || t.cell.Runs%runsPerLook == 0) {
		t.cell.Precise = !slices.ContainsFunc(t.metrics, func(m metricTally) bool { return !m.precise(t.plan.Precision) })
	}
	return last || t.cell.Precise
}

func (m *metricTally) precise(precision float64) bool {
	switch {
	case m.count == 0:
		return m.undecided >= steadyRuns
	case m.kind == Text:
		return !slices.ContainsFunc(m.shares(), func(s Share) bool { return !s.Interval.reaches(precision) })
	case m.kind == Number && m.values.squares == 0:
		return m.count >= steadyRuns
	default:
		return m.count >= fewestValues && m.estimate().Interval.reaches(precision)
	}
}

func (m *metricTally) estimate() Estimate {
	if m.kind == Truth {
		return Rate(m.trues, m.count)
	}
	return m.values.estimate()
}

func (m *metricTally) shares() (shares []Share) {
	for _, text := range slices.Sorted(maps.Keys(m.texts)) {
		shares = append(shares, Share{text, m.texts[text], Rate(m.texts[text], m.count)})
	}
	slices.SortStableFunc(shares, func(a, b Share) int { return b.Count - a.Count })
	return shares
}

func (t *tally) sumUp() Cell {
	t.cell.Metrics = make([]Metric, len(t.metrics))
	for i, m := range t.metrics {
		metric := Metric{Name: t.plan.Metrics[i], Kind: cmp.Or(m.kind, Undecided), Count: m.count, Undecided: m.undecided}
		if m.kind == Text {
			metric.Shares, metric.Others = m.shares(), m.count
			for _, share := range metric.Shares {
				metric.Others -= share.Count
			}
		} else if m.count > 0 {
			metric.Distribution = t.describe(&m)
		}
		t.cell.Metrics[i] = metric
	}
	return t.cell
}

func (t *tally) describe(m *metricTally) *Distribution {
	example := func(s sample) Example { return Example{s.value, t.plan.Rerun(t.index, s.run)} }
	ranking := m.sketch.ranking()
	d := &Distribution{
		Estimate: m.estimate(), Deviation: m.values.deviation(), Histogram: ranking.histogram(),
		Lowest:  example(ranking[0].low),
		Median:  example(ranking.at((m.count - 1) / 2).low),
		Highest: example(ranking.at(m.count).high),
	}
	d.Quartiles, d.QuartileError = ranking.quartiles(m.count)
	if pairs := m.differences.count; pairs > 0 && m.kind == Truth {
		d.Difference = &Difference{rateDifference(m.gained, m.lost, pairs), pairs}
	} else if pairs > 0 {
		d.Difference = &Difference{m.differences.estimate(), pairs}
	}
	return d
}
