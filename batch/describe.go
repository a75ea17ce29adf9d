package batch

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
)

// Total adds up the cells' counts of runs.
func (s *Summary) Total() (total Cell) {
	for _, cell := range s.Cells {
		total.Runs, total.Unmet, total.Errors = total.Runs+cell.Runs, total.Unmet+cell.Unmet, total.Errors+cell.Errors
	}
	return total
}

// KindOf is the kind of a metric in the last cell that gave it a value.
func (s *Summary) KindOf(metric int) Kind {
	for _, cell := range slices.Backward(s.Cells) {
		if m := cell.Metrics[metric]; m.Count > 0 {
			return m.Kind
		}
	}
	return Undecided
}

// AxisNames gives the last key of each path, or the whole path where that would not tell it apart.
func (s *Summary) AxisNames() (names []string) {
	for _, axis := range s.Axes {
		name := axis.Path[strings.LastIndexByte(axis.Path, '.')+1:]
		if _, err := strconv.Atoi(name); err == nil || slices.ContainsFunc(s.Axes, func(other Axis) bool {
			return other.Path != axis.Path && strings.HasSuffix("."+other.Path, "."+name)
		}) {
			name = axis.Path
		}
		names = append(names, name)
	}
	return names
}

// Format spells a rate or a share in percent, and a number to four digits, or all those before the point.
func (k Kind) Format(value float64) string {
	switch size := math.Abs(value); {
	case k != Number:
		return strconv.FormatFloat(value*100, 'f', 1, 64) + "%"
	case size >= 1000 && size < 1e15:
		return strconv.FormatFloat(value, 'f', 0, 64)
	}
	return strconv.FormatFloat(value, 'g', 4, 64)
}

// FormatInterval spells an interval, which may be nil.
func (k Kind) FormatInterval(interval *Interval) string {
	if interval == nil {
		return "unknown"
	}
	return k.Format(interval.Low) + " to " + k.Format(interval.High)
}

// formatDifference spells a difference, which may be nil, with its sign and interval.
func (k Kind) formatDifference(d *Difference) string {
	if d == nil {
		return "-"
	}
	text := k.Format(d.Mean) + " (" + k.FormatInterval(d.Interval) + ")"
	if d.Mean > 0 {
		return "+" + text
	}
	return text
}

// Headings names the columns of a metric of this kind.
func (k Kind) Headings() []string {
	return map[Kind][]string{
		Number: {"mean", "95% interval", "from the first", "deviation", "quartiles", "seeds: low, median, high"},
		Truth:  {"true", "95% interval", "from the first", "seeds: low, median, high"},
		Text:   {"shares, with 95% intervals"},
	}[k]
}

// Columns spells a metric under [Kind.Headings], with at most so many texts.
func (m Metric) Columns(texts int) []string {
	if m.Kind == Text {
		var shares []string
		for _, share := range m.Shares[:min(len(m.Shares), texts)] {
			mean := m.Kind.Format(share.Mean)
			interval := m.Kind.FormatInterval(share.Interval)
			shares = append(shares, fmt.Sprintf("%q %s (%s)", share.Text, mean, interval))
		}
		if len(m.Shares) > texts {
			shares = append(shares, "and more")
		}
		return []string{strings.Join(shares, ", ")}
	}
	if m.Distribution == nil {
		return nil
	}
	format := m.Kind.Format
	columns := []string{format(m.Mean), m.Kind.FormatInterval(m.Interval), m.Kind.formatDifference(m.Difference)}
	if q := m.Quartiles; m.Kind == Number {
		columns = append(columns, format(m.Deviation), format(q[0])+" "+format(q[1])+" "+format(q[2]))
	}
	return append(columns, fmt.Sprint(m.Lowest.Seed, m.Median.Seed, m.Highest.Seed))
}
