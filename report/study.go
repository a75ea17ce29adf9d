package report

import (
	"fmt"
	"image/color"
	"math"
	"strings"

	"golang.org/x/text/width"
	"gonum.org/v1/plot"
	"gonum.org/v1/plot/plotter"
	"gonum.org/v1/plot/text"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"github.com/riposte-sim/riposte/batch"
)

// The widths of a figure that takes a whole row, a half, a third and a sixth of one, at laptop size.
const wholeRow, halfRow, thirdRow, sixthRow = 1100, 540, 360, 180

// studyParts returns the parts of a sweep's page or a feel page, which share a stylesheet and templates.
func studyParts(name string) parts {
	return parts{templates: []string{"study", name}, styles: []string{"study"}}
}

// tint is a series' colour, let through by a share. The half keeps its mark from being rounded away.
func tint(series int, opacity float64) color.Color {
	alpha := opacity * math.MaxUint16
	return color.RGBA64{B: uint16((float64(seriesColors[series].B) + 0.5) / 255 * alpha), A: uint16(alpha)}
}

// label fits a user's text to a chart. The library measures a letter that its font lacks as three
// quarters of a wide one, so a space makes up the rest; the browser draws the letters.
func label(name string) string {
	letters, room := shorten(strings.Join(strings.Fields(name), " "), 30), ""
	for _, letter := range letters {
		if kind := width.LookupRune(letter).Kind(); kind == width.EastAsianWide || kind == width.EastAsianFullwidth {
			room += " "
		}
	}
	return letters + room
}

// nameTicks puts names at 0, 1, 2 and so on.
func nameTicks(axis *plot.Axis, names []string) plot.ConstantTicks {
	ticks := make(plot.ConstantTicks, len(names))
	for i, name := range names {
		ticks[i] = plot.Tick{Value: float64(i), Label: label(name)}
	}
	axis.Tick.Marker, axis.Min, axis.Max = ticks, -0.5, float64(len(names))-0.5
	return ticks
}

// nameRows lists names down the left side, from the top.
func nameRows(p *plot.Plot, names []string) {
	ticks := nameTicks(&p.Y, names)
	for i := range ticks { // room for a browser's font that is wider than the library's
		ticks[i].Label += strings.Repeat(" ", 1+len([]rune(ticks[i].Label))/3)
	}
	p.Y.Scale = plot.InvertedScale{Normalizer: p.Y.Scale}
}

// roundTicks marks an axis at 1, 2 or 5 times a power of ten, with about so many marks and a unit.
func roundTicks(axis *plot.Axis, marks float64, unit string) {
	if size := max(math.Abs(axis.Min), math.Abs(axis.Max)); axis.Max-axis.Min <= max(size*1e-6, 1e-100) {
		axis.Min, axis.Max = axis.Min-max(size/10, 1), axis.Max+max(size/10, 1)
	}
	rough := (axis.Max - axis.Min) / marks
	step := math.Pow(10, math.Floor(math.Log10(rough)))
	for _, factor := range []float64{2, 2.5, 2} {
		if step*1.4 < rough {
			step *= factor
		}
	}
	var ticks plot.ConstantTicks
	for i := math.Ceil(axis.Min / step); i*step <= axis.Max+step/1e6; i++ {
		ticks = append(ticks, plot.Tick{Value: min(i*step, axis.Max), Label: fmt.Sprintf("%.8g%s", i*step+0, unit)})
	}
	axis.Tick.Marker = ticks
}

// A reading is an estimate at a place along an axis.
type reading struct{ at, value, low, high float64 }

func newReading(at float64, e batch.Estimate, scale float64) reading {
	if e.Interval == nil {
		e.Interval = &batch.Interval{Low: e.Mean, High: e.Mean}
	}
	return reading{at, e.Mean * scale, e.Interval.Low * scale, e.Interval.High * scale}
}

// addCurve joins readings, which are in order, over a band of their intervals.
func addCurve(p *plot.Plot, readings []reading) {
	const mostDots = 50
	line, band := make(plotter.XYs, len(readings)), make(plotter.XYs, 2*len(readings))
	for i, r := range readings {
		line[i] = plotter.XY{X: r.at, Y: r.value}
		band[i], band[len(band)-1-i] = plotter.XY{X: r.at, Y: r.low}, plotter.XY{X: r.at, Y: r.high}
	}
	p.Add(&plotter.Polygon{XYs: []plotter.XYs{band}, Color: tint(0, 0.25)})
	p.Add(&plotter.Line{XYs: line, LineStyle: seriesLine(0)})
	if len(line) <= mostDots {
		addDots(p, line)
	}
}

func addDots(p *plot.Plot, points plotter.XYs) {
	dot := draw.GlyphStyle{Color: seriesColors[0], Radius: 2.5, Shape: draw.CircleGlyph{}}
	p.Add(&plotter.Scatter{XYs: points, GlyphStyle: dot})
}

func addBox(p *plot.Plot, left, right, bottom, top float64, fill color.Color) {
	corners := plotter.XYs{{X: left, Y: bottom}, {X: right, Y: bottom}, {X: right, Y: top}, {X: left, Y: top}}
	p.Add(&plotter.Polygon{XYs: []plotter.XYs{corners}, Color: fill})
}

// addText writes at a point: centred with no offset, beside it with one in X, and over it with one in Y.
func addText(p *plot.Plot, at plotter.XY, words string, offset vg.Point) {
	style := p.X.Tick.Label
	style.XAlign, style.YAlign = text.XCenter, text.YCenter
	if offset.X > 0 {
		style.XAlign = text.XLeft
	}
	p.Add(&plotter.Labels{XYs: plotter.XYs{at}, Labels: []string{words}, TextStyle: []text.Style{style}, Offset: offset})
}

// evenly picks at most so many items, with the first and the last.
func evenly[T any](all []T, most int) []T {
	if len(all) <= most {
		return all
	}
	picked := make([]T, most)
	for i := range picked {
		picked[i] = all[i*(len(all)-1)/max(most-1, 1)]
	}
	return picked
}

func upTo(count int) []int {
	all := make([]int, count)
	for i := range all {
		all[i] = i
	}
	return all
}
