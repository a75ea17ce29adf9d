package cli

import (
	"cmp"
	"fmt"
	"io"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"
	"text/tabwriter"

	"github.com/riposte-sim/riposte/batch"
)

// totalOf adds up the cells' counts of runs.
func totalOf(summary *batch.Summary) (total batch.Cell) {
	for _, cell := range summary.Cells {
		total.Runs, total.Unmet, total.Errors = total.Runs+cell.Runs, total.Unmet+cell.Unmet, total.Errors+cell.Errors
	}
	return total
}

// printSweep gives the cells one by one, and then a table for each metric, which is what stays on the screen.
func printSweep(w io.Writer, summary *batch.Summary) {
	fmt.Fprintf(w, "%s: %s in %s, from seed %d\n", harmless(summary.Scenario),
		counted(totalOf(summary).Runs, "run"), counted(len(summary.Cells), "cell"), summary.Seed)
	unlisted := 0
	for i, cell := range summary.Cells {
		if i >= mostListed && len(cell.Failures) == 0 {
			unlisted++
			continue
		}
		for _, line := range describeCell(summary, cell) {
			fmt.Fprintln(w, harmless(line))
		}
	}
	if unlisted > 0 {
		fmt.Fprintf(w, "and %s, which --json lists\n", counted(unlisted, "more cell"))
	}
	for i := range summary.Cells[0].Metrics {
		printMetric(w, summary, i)
	}
}

func describeCell(summary *batch.Summary, cell batch.Cell) []string {
	var sets, drops []string
	for i, axis := range summary.Axes {
		sets = append(sets, axis.Path+"="+cell.Values[i])
	}
	title := cmp.Or(strings.Join(sets, " "), "as written") + ": " + counted(cell.Runs, "run")
	if summary.Precision > 0 && !cell.Precise {
		title += ", too few for the precision"
	}
	if cell.Unmet > 0 {
		title += fmt.Sprintf(", %d FAILED an expectation", cell.Unmet)
	}
	if cell.Errors > 0 {
		title += fmt.Sprintf(", %d did not reach the end", cell.Errors)
	}
	lines := []string{"", title}
	for _, failure := range cell.Failures {
		lines = append(lines, fmt.Sprintf("  seed %d: %s", failure.Seed, oneLine(cmp.Or(failure.Error, "an expectation failed"))), "    "+failure.Command)
	}
	for _, cause := range slices.Sorted(maps.Keys(cell.Dropped)) {
		drops = append(drops, fmt.Sprintf("%d %s", cell.Dropped[cause], cause))
	}
	if drops != nil {
		lines = append(lines, "  dropped presses: "+strings.Join(drops, ", "))
	}
	if i := slices.IndexFunc(cell.Metrics, func(m batch.Metric) bool { return m.Distribution != nil }); i >= 0 {
		m := cell.Metrics[i]
		lines = append(lines, "  lowest  "+m.Name+": "+m.Lowest.Command, "  median  "+m.Name+": "+m.Median.Command, "  highest "+m.Name+": "+m.Highest.Command)
	}
	return lines
}

var metricHeadings = map[batch.Kind][]string{
	batch.Number: {"mean", "95% interval", "from the first", "deviation", "quartiles", "seeds: low, median, high"},
	batch.Truth:  {"true", "95% interval", "from the first", "seeds: low, median, high"},
	batch.Text:   {"shares, with 95% intervals"},
}

func printMetric(w io.Writer, summary *batch.Summary, index int) {
	kind := batch.Undecided
	for _, cell := range summary.Cells {
		if m := cell.Metrics[index]; m.Count > 0 {
			kind = m.Kind
		}
	}
	fmt.Fprintf(w, "\n%s\n", harmless(summary.Cells[0].Metrics[index].Name))
	table := tabwriter.NewWriter(w, 0, 0, 2, ' ', 0)
	defer table.Flush()
	line := func(parts ...[]string) {
		fmt.Fprintln(table, "  "+strings.Join(quoteAll(slices.Concat(parts...), harmless), "\t"))
	}
	line(axisNames(summary.Axes), []string{"runs", "undecided"}, metricHeadings[kind])
	for _, cell := range summary.Cells {
		m := cell.Metrics[index]
		columns := describeMetric(m)
		columns = append(columns, slices.Repeat([]string{"-"}, max(len(metricHeadings[kind])-len(columns), 0))...)
		line(cell.Values, []string{strconv.Itoa(m.Count + m.Undecided), strconv.Itoa(m.Undecided)}, columns)
	}
}

// axisNames gives the last key of each path, or the whole path where that would not tell it apart.
func axisNames(axes []batch.Axis) (names []string) {
	for _, axis := range axes {
		name := axis.Path[strings.LastIndexByte(axis.Path, '.')+1:]
		if _, err := strconv.Atoi(name); err == nil || slices.ContainsFunc(axes, func(other batch.Axis) bool {
			return other.Path != axis.Path && strings.HasSuffix("."+other.Path, "."+name)
		}) {
			name = axis.Path
		}
		names = append(names, name)
	}
	return names
}

func describeMetric(m batch.Metric) []string {
	if m.Kind == batch.Text {
		var shares []string
		for _, share := range m.Shares[:min(len(m.Shares), mostListed)] {
			shares = append(shares, fmt.Sprintf("%q %s (%s)", share.Text, asPercent(share.Mean), describeInterval(share.Interval, asPercent)))
		}
		if len(m.Shares) > mostListed {
			shares = append(shares, "and more")
		}
		return []string{strings.Join(shares, ", ")}
	}
	if m.Distribution == nil {
		return nil
	}
	format, difference := asFigure, "-"
	if m.Kind == batch.Truth {
		format = asPercent
	}
	if d := m.Difference; d != nil {
		if difference = fmt.Sprintf("%s (%s)", format(d.Mean), describeInterval(d.Interval, format)); d.Mean > 0 {
			difference = "+" + difference
		}
	}
	columns := []string{format(m.Mean), describeInterval(m.Interval, format), difference}
	if q := m.Quartiles; m.Kind == batch.Number {
		columns = append(columns, format(m.Deviation), format(q[0])+" "+format(q[1])+" "+format(q[2]))
	}
	return append(columns, fmt.Sprint(m.Lowest.Seed, m.Median.Seed, m.Highest.Seed))
}

func describeInterval(interval *batch.Interval, format func(float64) string) string {
	if interval == nil {
		return "unknown"
	}
	return format(interval.Low) + " to " + format(interval.High)
}

func asPercent(rate float64) string { return strconv.FormatFloat(rate*100, 'f', 1, 64) + "%" }

// asFigure gives four significant digits, or all those before the point.
func asFigure(number float64) string {
	if size := math.Abs(number); size >= 1000 && size < 1e15 {
		return strconv.FormatFloat(number, 'f', 0, 64)
	}
	return strconv.FormatFloat(number, 'g', 4, 64)
}
