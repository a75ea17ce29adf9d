package report

import (
	"fmt"
	"image/color"
	"math"
	"slices"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/plotter"
	"gonum.org/v1/plot/vg"

	"github.com/riposte-sim/riposte/batch"
)

// The most values that a chart can name, down its side and along its foot.
const mostRows, mostColumns = 40, 18

// charts shows a measure against what was varied.
func (s sweep) charts(m measure) (figures []figure) {
	if len(m.known) == 0 {
		return nil
	}
	if len(s.varied) == 2 {
		return []figure{heatMap(m, s.varied[0], s.varied[1])}
	}
	for _, v := range s.varied {
		caption := m.name + ", by " + v.Name
		if len(s.varied) > 1 {
			caption += ". Averaged over the other values; shaded from the lowest setting to the highest"
		} else if slices.ContainsFunc(m.known, func(cell int) bool { return m.cells[cell].Interval != nil }) {
			caption += ". Shaded: the 95% interval"
		}
		if v.places != nil {
			figures = append(figures, curve(caption, m, v))
		} else {
			figures = append(figures, dotPlot(caption, m, v))
		}
	}
	return figures
}

// along gives a measure for each value of a variable, or nil. Over several cells, the interval is their range.
func (m measure) along(v variable) []*batch.Estimate {
	if len(m.cells) == len(v.values) {
		return m.cells
	}
	estimates, counts := make([]*batch.Estimate, len(v.values)), make([]float64, len(v.values))
	for _, cell := range m.known {
		i, mean := v.indexIn(cell), m.cells[cell].Mean
		counts[i]++
		if estimates[i] == nil {
			estimates[i] = &batch.Estimate{Interval: &batch.Interval{Low: mean, High: mean}}
		}
		e := estimates[i]
		e.Mean += (mean - e.Mean) / counts[i]
		e.Interval.Low, e.Interval.High = min(e.Interval.Low, mean), max(e.Interval.High, mean)
	}
	return estimates
}

// scale turns a rate into percent.
func (m measure) scale() float64 {
	if m.kind == batch.Number {
		return 1
	}
	return 100
}

func (m measure) mark(axis *plot.Axis) {
	unit := ""
	if m.kind != batch.Number {
		axis.Min, axis.Max, unit = 0, 100, "%"
	} else if m.ceiling > 0 {
		axis.Min, axis.Max = 0, m.ceiling
	}
	roundTicks(axis, 5, unit)
}

func curve(caption string, m measure, v variable) figure {
	const mostSpelled, mostPoints = 11, 2000
	p, estimates := newPlot(label(v.Name), m.meaning), m.along(v)
	var stretch []reading
	for _, i := range append(slices.Clone(evenly(v.order, mostPoints)), -1) {
		if i >= 0 && estimates[i] != nil {
			stretch = append(stretch, newReading(v.places[i], *estimates[i], m.scale()))
		} else if stretch != nil { // a gap where there is no value
			addCurve(p, stretch)
			stretch = nil
		}
	}
	for i, e := range estimates {
		if e != nil && len(estimates) <= mostSpelled {
			addText(p, plotter.XY{X: v.places[i], Y: e.Mean * m.scale()}, m.kind.Format(e.Mean), vg.Point{Y: 15})
		}
	}
	p.X.Min, p.X.Max = slices.Min(v.places), slices.Max(v.places)
	if p.Y.Min > p.Y.Max {
		p.Y.Min, p.Y.Max = 0, 1
	}
	roundTicks(&p.X, 7, v.unit)
	m.mark(&p.Y)
	return newFigure(caption+sampled(v, mostPoints), p, halfRow, 270)
}

// sampled returns a caption's note on the values that a chart leaves out.
func sampled(v variable, most int) string {
	if len(v.values) <= most {
		return ""
	}
	return fmt.Sprintf(". Shows %d of the %d values of %s, evenly spread", most, len(v.values), v.Name)
}

func (v variable) names(indices []int) (names []string) {
	for _, i := range indices {
		names = append(names, v.values[i])
	}
	return names
}

// dotPlot has a row for each value that is not a number, since nothing lies between two of them.
func dotPlot(caption string, m measure, v variable) figure {
	p, estimates, rows := newPlot(m.meaning, ""), m.along(v), evenly(v.order, mostRows)
	for row, i := range rows {
		if estimates[i] != nil {
			r := newReading(float64(row), *estimates[i], m.scale())
			addBox(p, r.low, r.high, r.at-0.32, r.at+0.32, tint(0, 0.25))
			addDots(p, plotter.XYs{{X: r.value, Y: r.at}})
			addText(p, plotter.XY{X: r.value, Y: r.at}, m.kind.Format(estimates[i].Mean), vg.Point{X: 6})
		}
	}
	nameRows(p, v.names(rows))
	if p.X.Min > p.X.Max {
		p.X.Min, p.X.Max = 0, 1
	}
	m.mark(&p.X)
	return newFigure(caption+sampled(v, mostRows), p, halfRow, vg.Length(60+24*len(rows)))
}

// shades is a palette that leaves the page's ink readable, in light and in dark.
type shades struct{}

func (shades) Colors() (colors []color.Color) {
	for step := range 32 {
		colors = append(colors, tint(0, 0.04+0.016*float64(step)))
	}
	return colors
}

// grid is a plotter.GridXYZ, by row and then column.
type grid [][]float64

func (g grid) Dims() (columns, rows int) { return len(g[0]), len(g) }
func (g grid) Z(column, row int) float64 { return g[row][column] }
func (g grid) X(column int) float64      { return float64(column) }
func (g grid) Y(row int) float64         { return float64(row) }

func heatMap(m measure, down, across variable) figure {
	if len(across.values) > max(mostColumns, len(down.values)) || across.places == nil && down.places != nil {
		down, across = across, down
	}
	fitting := mostColumns
	for _, value := range across.values {
		fitting = min(fitting, max((wholeRow-200)/(6*len([]rune(label(value)))+8), 2))
	}
	rows, columns := evenly(down.order, mostRows), evenly(across.order, fitting)
	p, means := newBarePlot(label(across.Name), label(down.Name)), make(grid, len(rows))
	lowest, highest := m.extremes()
	low, high := m.cells[lowest].Mean, m.cells[highest].Mean
	if m.ceiling > 0 {
		low, high = 0, m.ceiling
	}
	at := func(row, column int) *batch.Estimate {
		return m.cells[rows[row]*down.stride+columns[column]*across.stride]
	}
	for row := range rows {
		means[row] = slices.Repeat([]float64{math.NaN()}, len(columns))
	}
	p.Add(&plotter.HeatMap{GridXYZ: means, Palette: shades{}, Min: 0, Max: 1})
	for row := range rows {
		for column := range columns {
			words := "no value"
			if e := at(row, column); e != nil {
				means[row][column], words = (e.Mean-low)/max(high-low, math.SmallestNonzeroFloat64), m.kind.Format(e.Mean)
			}
			addText(p, plotter.XY{X: float64(column), Y: float64(row)}, words, vg.Point{})
		}
	}
	nameRows(p, down.names(rows))
	nameTicks(&p.X, across.names(columns))
	width := vg.Length(halfRow)
	if 2*len(columns) > fitting {
		width = wholeRow
	}
	caption := fmt.Sprintf("%s (%s), by %s and %s. Bluer is higher", m.name, m.meaning, down.Name, across.Name)
	reach := 0.0
	for _, cell := range m.known {
		r := newReading(0, *m.cells[cell], 1)
		reach = max(reach, r.high-r.value, r.value-r.low)
	}
	if reach > 0 {
		caption += ". Every 95% interval is within ±" + m.kind.Format(reach)
	}
	height := vg.Length(60 + min(50*len(rows), 200+16*len(rows)))
	return newFigure(caption+sampled(down, mostRows)+sampled(across, fitting), p, width, height)
}

// distributions draws how a metric's values fall in each of some cells, over one range.
func (s sweep) distributions(metric int) (figures []figure) {
	const mostShown = 9
	of := func(cell int) batch.Metric { return s.Cells[cell].Metrics[metric] }
	cells := evenly(slices.DeleteFunc(upTo(len(s.Cells)), func(cell int) bool { return of(cell).Count == 0 }), mostShown)
	low, high := math.Inf(1), math.Inf(-1)
	for _, cell := range cells {
		if m := of(cell); m.Kind == batch.Number {
			low, high = min(low, m.Lowest.Value), max(high, m.Highest.Value)
		}
	}
	for _, cell := range cells {
		if m := of(cell); m.Kind == batch.Number {
			figures = append(figures, newFigure(s.settingBy(cell, "\n"), histogram(m, low, high), sixthRow, 130))
		} else {
			p, rows := outcomes(m)
			figures = append(figures, newFigure(s.settingBy(cell, "\n"), p, sixthRow, vg.Length(10+20*rows)))
		}
	}
	return figures
}

func histogram(m batch.Metric, low, high float64) *plot.Plot {
	p := newPlot("", "runs")
	p.X.Min, p.X.Max = low, high
	roundTicks(&p.X, 4, "")
	thinnest := (p.X.Max - p.X.Min) / 80
	for _, bin := range m.Histogram {
		if bin.Low == bin.High {
			bin.Low, bin.High = bin.Low-thinnest, bin.High+thinnest
		}
		addBox(p, bin.Low, bin.High, 0, float64(bin.Count), seriesColors[0])
	}
	roundTicks(&p.Y, min(p.Y.Max, 3), "")
	return p
}

// outcomes has a bar for true and false, or for the commonest texts, and one for the undecided runs.
func outcomes(m batch.Metric) (p *plot.Plot, rows int) {
	p = newBarePlot("", "")
	var names []string
	add := func(name string, count int) {
		row := float64(len(names))
		addBox(p, 0, float64(count), row-0.35, row+0.35, seriesColors[0])
		addText(p, plotter.XY{X: float64(count), Y: row}, fmt.Sprint(count), vg.Point{X: 4})
		names = append(names, shorten(name, 14))
	}
	rest := m.Count
	for _, share := range m.Shares[:min(len(m.Shares), mostTexts)] {
		add("“"+share.Text+"”", share.Count)
		rest -= share.Count
	}
	if m.Kind == batch.Truth {
		trues := int(math.Round(m.Mean * float64(m.Count)))
		add("true", trues)
		add("false", m.Count-trues)
	} else if rest > 0 {
		add("others", rest)
	}
	if m.Undecided > 0 {
		add("undecided", m.Undecided)
	}
	nameRows(p, names)
	p.X.Max = 1.3 * float64(m.Count+m.Undecided) // with room for the count
	p.HideX()
	return p, len(names)
}

// newBarePlot starts a chart with no grid, whose lines would run through its numbers.
func newBarePlot(xLabel, yLabel string) *plot.Plot {
	p, styled := plot.New(), newPlot(xLabel, yLabel)
	p.BackgroundColor, p.X, p.Y = nil, styled.X, styled.Y
	return p
}
