package report

import (
	"cmp"
	"fmt"
	"html/template"
	"io"
	"slices"
	"strings"

	"github.com/riposte-sim/riposte/batch"
	"github.com/riposte-sim/riposte/components"
)

// Limits that keep a sweep's page under 20 MB.
const (
	mostMetrics    = 40
	mostChartBytes = 6 << 20 // after which no further metric is shown
	mostTableBytes = 6 << 20
	mostFailures   = 20
	longestCommand = 4096
)

// sweep is a summary on its way to a page.
type sweep struct {
	*batch.Summary
	// varied has the axes with more than one value.
	varied []variable
}

// sweepBody is what pages/sweep.html reads.
type sweepBody struct {
	Answers    []answer
	Axes       []variable
	Failures   []rerun
	Metrics    []metricSection
	Unshown    int // metrics
	Drops      table
	DropCharts []figure
}

type metricSection struct {
	Name                  string
	Charts, Distributions []figure
	Reruns                []rerun
	Table                 table
}

// rerun is a command, and what is special about its run.
type rerun struct{ Title, Detail, Command string }

type table struct {
	Heading []string
	Rows    [][]string
	// Of is how many rows there were to choose from.
	Of int
}

// WriteSweep writes the page of a sweep.
func WriteSweep(out io.Writer, summary *batch.Summary) error {
	s := sweep{summary, variables(summary)}
	body := sweepBody{Axes: s.varied, Failures: s.failures(), Unshown: len(s.Cells[0].Metrics)}
	metrics := min(body.Unshown, mostMetrics)
	for i, spent := 0, 0; i < metrics && spent < mostChartBytes; i++ {
		section := metricSection{
			Name:          clip(s.Cells[0].Metrics[i].Name),
			Distributions: s.distributions(i),
			Reruns:        s.reruns(i),
			Table:         s.table(i, mostTableBytes/metrics),
		}
		for _, m := range s.measures(i) {
			body.Answers, section.Charts = append(body.Answers, s.answer(m)), append(section.Charts, s.charts(m)...)
		}
		for _, f := range slices.Concat(section.Charts, section.Distributions) {
			spent += len(f.SVG)
		}
		body.Metrics, body.Unshown = append(body.Metrics, section), body.Unshown-1
	}
	body.Drops, body.DropCharts = s.drops()
	return writePage(out, studyParts("sweep"), s.head(), body)
}

func (s sweep) head() Summary {
	total := s.Total()
	head := Summary{Title: clip(s.Scenario), Verdict: "No run broke an expectation"}
	head.About = fmt.Sprintf("A sweep from seed %d", s.Seed)
	head.Metrics = []Metric{{"Settings tried", fmt.Sprint(len(s.Cells))}, {"Runs in all", fmt.Sprint(total.Runs)}}
	if failed := total.Unmet + total.Errors; failed > 0 {
		head.Verdict = fmt.Sprintf("%d of %d runs broke an expectation or did not finish", failed, total.Runs)
		head.Failed = true
	}
	sets := slices.Clone(s.Set)
	for _, axis := range s.Axes {
		if len(axis.Values) == 1 {
			sets = append(sets, axis.Path+"="+axis.Values[0])
		}
	}
	for _, set := range sets {
		head.About += " · " + clip(withoutFolder(set, s.Folder))
	}
	if s.Precision > 0 {
		short := len(slices.DeleteFunc(slices.Clone(s.Cells), func(c batch.Cell) bool { return c.Precise }))
		const imprecise = " · %d of %d settings had too few runs for a precision of %g"
		head.About += fmt.Sprintf(imprecise, short, len(s.Cells), s.Precision)
	}
	return head
}

// setting names a cell by the values that vary.
func (s sweep) setting(cell int) string { return s.settingBy(cell, ", ") }

func (s sweep) settingBy(cell int, between string) string {
	var parts []string
	for _, v := range s.varied {
		parts = append(parts, v.Name+" = "+v.values[v.indexIn(cell)])
	}
	return cmp.Or(strings.Join(parts, between), "as written")
}

func (s sweep) commandOf(r batch.Rerun) string {
	if len(r.Command) > longestCommand {
		return "# too long for this page: sweep --json has it"
	}
	return withoutFolder(r.Command, s.Folder)
}

func (s sweep) failures() (failures []rerun) {
	for i, cell := range s.Cells {
		for _, f := range cell.Failures[:min(len(cell.Failures), mostFailures-len(failures))] {
			title := cmp.Or(withoutFolder(f.Error, s.Folder), "An expectation failed")
			failures = append(failures, rerun{clip(title), s.setting(i), s.commandOf(f.Rerun)})
		}
	}
	return failures
}

// reruns gives the lowest and highest run of the sweep, and the median run of its median cell.
func (s sweep) reruns(metric int) []rerun {
	of := func(cell int) *batch.Distribution { return s.Cells[cell].Metrics[metric].Distribution }
	cells := slices.DeleteFunc(upTo(len(s.Cells)), func(cell int) bool { return of(cell) == nil })
	if len(cells) == 0 {
		return nil
	}
	pick := func(title string, rank int, example func(*batch.Distribution) batch.Example) rerun {
		slices.SortStableFunc(cells, func(a, b int) int {
			return cmp.Or(cmp.Compare(example(of(a)).Value, example(of(b)).Value), cmp.Compare(of(a).Mean, of(b).Mean))
		})
		cell := cells[rank]
		e := example(of(cell))
		value := batch.Number.Format(e.Value)
		if s.Cells[cell].Metrics[metric].Kind == batch.Truth {
			value = fmt.Sprint(e.Value == 1)
		}
		return rerun{title + ": " + value, s.setting(cell), s.commandOf(e.Rerun)}
	}
	return []rerun{
		pick("Lowest", 0, func(d *batch.Distribution) batch.Example { return d.Lowest }),
		pick("Median", (len(cells)-1)/2, func(d *batch.Distribution) batch.Example { return d.Median }),
		pick("Highest", len(cells)-1, func(d *batch.Distribution) batch.Example { return d.Highest }),
	}
}

// table has a row for each cell, or for as many as fit in so many bytes.
func (s sweep) table(metric, budget int) table {
	t, kind, longest := table{Of: len(s.Cells)}, s.KindOf(metric), 0
	for _, v := range s.varied {
		t.Heading = append(t.Heading, v.Name)
	}
	t.Heading = slices.Concat(t.Heading, []string{"runs", "broken", "undecided"}, kind.Headings())
	for i, cell := range s.Cells {
		var row []string
		for _, v := range s.varied {
			row = append(row, v.values[v.indexIn(i)])
		}
		m := cell.Metrics[metric]
		row = append(row, fmt.Sprint(cell.Runs), fmt.Sprint(cell.Unmet+cell.Errors), fmt.Sprint(m.Undecided))
		if m.Kind == kind {
			for _, column := range m.Columns(mostTexts) {
				row = append(row, shorten(column, 400))
			}
		}
		row = append(row, slices.Repeat([]string{"-"}, len(t.Heading)-len(row))...)
		t.Rows = append(t.Rows, row)
		longest = max(longest, escapedSize(strings.Join(row, ""))+len("<td></td>")*(len(row)+1))
	}
	t.Rows = evenly(t.Rows, max(budget/longest, 1))
	return t
}

// escapedSize counts a text's bytes in a template, which also escapes a plus.
func escapedSize(text string) int {
	return len(template.HTMLEscapeString(text)) + 4*strings.Count(text, "+")
}

var dropReasons = map[string]string{
	"expired":  "Waited too long",
	"replaced": "Replaced by a later press",
	"cleared":  "Cleared from the buffer",
}

// explainDrop spells out a cause such as expired/busy.
func explainDrop(cause string) string {
	reason, why, _ := strings.Cut(cause, "/")
	text := cmp.Or(dropReasons[reason], reason)
	for obstacle := range components.WhyNoTarget + 1 {
		if why != "" && obstacle.String() == why {
			text += ": " + obstacles[obstacle]
		}
	}
	return text
}

// drops lists the causes of dropped presses, the commonest first, and charts the first few.
func (s sweep) drops() (t table, charts []figure) {
	const mostCharted = 4
	totals, all, ceiling := map[string]int{}, 0, 0.0
	for _, cell := range s.Cells {
		for cause, count := range cell.Dropped {
			totals[cause], all = totals[cause]+count, all+count
			ceiling = max(ceiling, float64(count)/float64(cell.Runs-cell.Errors))
		}
	}
	total := s.Total()
	t.Heading = []string{"cause", "name in --events", "presses", "share", "per run"}
	for i, cause := range commonestFirst(totals) {
		count := float64(totals[cause])
		share, perRun := batch.Truth.Format(count/float64(all)), batch.Number.Format(count/float64(total.Runs-total.Errors))
		t.Rows = append(t.Rows, []string{explainDrop(cause), cause, fmt.Sprint(totals[cause]), share, perRun})
		if i < mostCharted {
			m := s.newMeasure(explainDrop(cause), "presses per run", batch.Number, func(cell batch.Cell) *batch.Estimate {
				if cell.Runs == cell.Errors {
					return nil
				}
				return &batch.Estimate{Mean: float64(cell.Dropped[cause]) / float64(cell.Runs-cell.Errors)}
			})
			m.ceiling = ceiling
			charts = append(charts, s.charts(m)...)
		}
	}
	return t, charts
}
