package cli

import (
	"cmp"
	"fmt"
	"io"
	"maps"
	"slices"
	"strconv"
	"strings"
	"text/tabwriter"

	"github.com/riposte-sim/riposte/batch"
)

// printSweep gives the cells one by one, and then a table for each metric, which is what stays on the screen.
func printSweep(w io.Writer, summary *batch.Summary) {
	fmt.Fprintf(w, "%s: %s in %s, from seed %d\n", harmless(summary.Scenario),
		counted(summary.Total().Runs, "run"), counted(len(summary.Cells), "cell"), summary.Seed)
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
		cause := oneLine(cmp.Or(failure.Error, "an expectation failed"))
		lines = append(lines, fmt.Sprintf("  seed %d: %s", failure.Seed, cause), "    "+failure.Command)
	}
	for _, cause := range slices.Sorted(maps.Keys(cell.Dropped)) {
		drops = append(drops, fmt.Sprintf("%d %s", cell.Dropped[cause], cause))
	}
	if drops != nil {
		lines = append(lines, "  dropped presses: "+strings.Join(drops, ", "))
	}
	if i := slices.IndexFunc(cell.Metrics, func(m batch.Metric) bool { return m.Distribution != nil }); i >= 0 {
		m := cell.Metrics[i]
		lines = append(lines,
			"  lowest  "+m.Name+": "+m.Lowest.Command,
			"  median  "+m.Name+": "+m.Median.Command,
			"  highest "+m.Name+": "+m.Highest.Command,
		)
	}
	return lines
}

func printMetric(w io.Writer, summary *batch.Summary, index int) {
	kind := summary.KindOf(index)
	fmt.Fprintf(w, "\n%s\n", harmless(summary.Cells[0].Metrics[index].Name))
	table := tabwriter.NewWriter(w, 0, 0, 2, ' ', 0)
	defer table.Flush()
	line := func(parts ...[]string) {
		fmt.Fprintln(table, "  "+strings.Join(quoteAll(slices.Concat(parts...), harmless), "\t"))
	}
	line(summary.AxisNames(), []string{"runs", "undecided"}, kind.Headings())
	for _, cell := range summary.Cells {
		m := cell.Metrics[index]
		columns := m.Columns(mostListed)
		columns = append(columns, slices.Repeat([]string{"-"}, max(len(kind.Headings())-len(columns), 0))...)
		line(cell.Values, []string{strconv.Itoa(m.Count + m.Undecided), strconv.Itoa(m.Undecided)}, columns)
	}
}
