package report

import (
	"bytes"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/riposte-sim/riposte/batch"
)

// summaryOf makes a sweep over some axes, whose cells have the metrics that a function gives.
func summaryOf(axes [][]string, metrics func(cell int) []batch.Metric) *batch.Summary {
	s, plan := &batch.Summary{Scenario: "study"}, &batch.Plan{}
	for i, values := range axes {
		s.Axes = append(s.Axes, batch.Axis{Path: "a." + string(rune('x'+i)), Values: values})
	}
	plan.Axes = s.Axes
	for cell := range plan.Cells() {
		dropped := map[string]int{"expired/cost": cell + 1}
		s.Cells = append(s.Cells, batch.Cell{Values: plan.Values(cell), Runs: 100, Metrics: metrics(cell), Dropped: dropped})
	}
	return s
}

func rateMetric(trues int) batch.Metric {
	distribution := &batch.Distribution{Estimate: batch.Rate(trues, 100)}
	return batch.Metric{Name: "won", Kind: batch.Truth, Count: 100, Distribution: distribution}
}

func numberMetric(name string, value float64) batch.Metric {
	only := batch.Example{Value: value, Rerun: batch.Rerun{Command: fmt.Sprint("gives ", value)}}
	return batch.Metric{Name: name, Kind: batch.Number, Count: 1, Distribution: &batch.Distribution{
		Estimate: batch.Estimate{Mean: value}, Lowest: only, Median: only, Highest: only,
		Histogram: []batch.Bin{{Low: value, High: value, Count: 1}},
	}}
}

func sweepPage(t *testing.T, summary *batch.Summary) string {
	t.Helper()
	var out bytes.Buffer
	if err := WriteSweep(&out, summary); err != nil {
		t.Fatal(err)
	}
	return out.String()
}

func TestSweepAnswers(t *testing.T) {
	for _, c := range []struct {
		values []string
		trues  []int
		want   string
	}{
		{[]string{"3s", "1s", "2s"}, []int{95, 10, 60}, "Rises past 90% between x = 2s (60.0%) and 3s (95.0%)"},
		{
			[]string{"1", "2", "3", "4"}, []int{80, 45, 55, 10},
			"Goes back and forth over 50% between x = 1 (80.0%) and 4 (10.0%)",
		},
		{[]string{"1", "2"}, []int{48, 52}, "may be chance"},
		{[]string{"1s", "2t"}, []int{20, 70}, "Highest, at x = 2t"},
		{[]string{"a", "b"}, []int{20, 20}, "The same wherever"},
	} {
		metrics := func(cell int) []batch.Metric { return []batch.Metric{rateMetric(c.trues[cell])} }
		text := sweepPage(t, summaryOf([][]string{c.values}, metrics))
		if !strings.Contains(text, c.want) || strings.Contains(text, " past ") != strings.Contains(c.want, " past ") {
			t.Errorf("%v at %v: want %q, and no other crossing", c.trues, c.values, c.want)
		}
	}
}

func TestSweepAveragesOverTheOtherAxes(t *testing.T) {
	metrics := func(cell int) []batch.Metric { return []batch.Metric{numberMetric("m", float64(cell))} }
	summary := summaryOf([][]string{{"0", "1"}, {"0", "1"}, {"0", "1"}}, metrics)
	s := sweep{summary, variables(summary)}
	// The middle axis is at its second value in cells 2, 3, 6 and 7.
	e := s.measures(0)[0].along(s.varied[1])[1]
	if math.Abs(e.Mean-4.5) > 1e-9 || *e.Interval != (batch.Interval{Low: 2, High: 7}) {
		t.Errorf("got %v in %v", e.Mean, *e.Interval)
	}
	if r := s.reruns(0); r[0].Command != "gives 0" || r[1].Command != "gives 3" || r[2].Command != "gives 7" {
		t.Errorf("got %v", r)
	}
}

func TestSweepDrawsAnyValuesAndKeepsNamesText(t *testing.T) {
	const markup = `<img src="x" style="y">勇者`
	random := rand.New(rand.NewPCG(1, 2))
	pools := [][]string{{"1", "1.0", "1e149", "-3"}, {markup, "", "1e999", "a\nb"}, {"2s", "2s", "2s"}}
	for range 150 {
		var axes [][]string
		for range random.IntN(4) {
			pool := pools[random.IntN(len(pools))]
			axes = append(axes, pool[:1+random.IntN(len(pool))])
		}
		base, kinds := []float64{0, 1e-300, -1e150, 1e17, 5}[random.IntN(5)], 1+random.IntN(4)
		text := sweepPage(t, summaryOf(axes, func(int) []batch.Metric {
			return [][]batch.Metric{
				{numberMetric(markup, base+float64(random.IntN(2)))},
				{{Name: markup, Kind: batch.Undecided, Undecided: 100}},
				{{Name: markup, Kind: batch.Text, Count: 100, Shares: []batch.Share{
					{Text: markup, Count: 100, Estimate: batch.Rate(100, 100)},
				}}},
				{rateMetric(random.IntN(101))},
			}[random.IntN(kinds)]
		}))
		for _, wrong := range []string{"<img", "NaN", "Inf", `style="`} {
			if strings.Contains(text, wrong) {
				t.Fatalf("%q around %v has %s", axes, base, wrong)
			}
		}
	}
}

func TestLargestSweepStaysUnder20MB(t *testing.T) {
	var values []string
	for i := range 100 {
		values = append(values, fmt.Sprint(i, strings.Repeat("&", 30)))
	}
	text := sweepPage(t, summaryOf([][]string{values, values}, func(cell int) []batch.Metric {
		return slices.Repeat([]batch.Metric{numberMetric("m", float64(cell))}, 12)
	}))
	ownsUp := strings.Contains(text, "of the 10000 settings, evenly spread")
	if len(text) > 20e6 || !ownsUp || !strings.Contains(text, "gives 9999") {
		t.Errorf("%d bytes, which must own up to a sample and keep the highest run", len(text))
	}
}
