package report

import (
	"fmt"
	"io"
	"math"
	"slices"

	"gonum.org/v1/plot/plotter"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"github.com/riposte-sim/riposte/batch/feel"
)

// mostArcs is how many jumps, dashes, attacks or cancels are drawn. The tables have all.
const mostArcs = 60

// mostParts is how many runs of active ticks are drawn for one attack: all that 10 s at 60 Hz can hold.
const mostParts = 300

// feelBody is what pages/feel.html reads.
type feelBody struct {
	*feel.Report
	Tables                                                                feel.Tables
	JumpArcs, DashArcs, GlideArcs, FrameCharts, CancelCharts, ComboCurves []figure
}

// WriteFeel writes the page of how a character handles. The origins say where it came from, and what was changed.
func WriteFeel(out io.Writer, r *feel.Report, origins []string) error {
	body := feelBody{Report: r, Tables: r.Tables()}
	var jumps, dashes []arc
	addJump := func(name string, height, distance float32, time feel.Time, points []feel.Point) {
		size := fmt.Sprintf("%.2f m high, %.2f m far, in %.2f s", height, distance, time.Seconds)
		jumps = append(jumps, arc{clip(name) + ": " + size, points})
	}
	for _, j := range r.Jumps {
		addJump(j.Name(), j.Height, j.Distance, j.AirTime, j.Arc)
	}
	for _, j := range r.WallJumps {
		addJump(j.Action, j.Height, j.Distance, j.AirTime, j.Arc)
	}
	for _, d := range r.Dashes {
		dashes = append(dashes, arc{fmt.Sprintf("%s: %.2f m in %.2f s", clip(d.Action), d.Distance, d.Time.Seconds), d.Arc})
	}
	body.JumpArcs, body.DashArcs = drawArcs(jumps, 0.1), drawArcs(dashes, 0.05)
	if g := r.Glide; g != nil && len(g.Arc) > 0 {
		end := g.Arc[len(g.Arc)-1]
		caption := fmt.Sprintf("%.2f m forward and %.2f m down, in %.2f s", end.Distance, 0-end.Height, end.Seconds)
		body.GlideArcs = drawArcs([]arc{{caption, g.Arc}}, 0.5)
	}
	if len(r.Attacks) > 0 {
		body.FrameCharts = []figure{frameChart(r.Attacks[:min(len(r.Attacks), mostArcs)])}
	}
	if len(r.Cancels) > 0 {
		body.CancelCharts = []figure{cancelChart(r.Cancels[:min(len(r.Cancels), mostArcs)])}
	}
	for _, combo := range r.Combos {
		body.ComboCurves = append(body.ComboCurves, comboCurve(combo))
	}
	return writePage(out, studyParts("feel"), feelHead(r, origins), body)
}

func feelHead(r *feel.Report, origins []string) Summary {
	head := Summary{
		Title: "How " + clip(r.Character) + " handles",
		About: fmt.Sprintf("Measured by playing at %d Hz · seed %d", r.TickRate, r.Seed),
	}
	for _, origin := range origins {
		head.About += " · " + clip(origin)
	}
	if len(r.Unusual) == 0 {
		head.Verdict = "Nothing unusual"
	}
	add := func(name string, value float32, unit string) {
		head.Metrics = append(head.Metrics, Metric{name, fmt.Sprintf("%.2f %s", value, unit)})
	}
	if len(r.Handling) > 0 {
		add("Speed, "+r.Handling[0].Where, r.Handling[0].Speed, "m/s")
	}
	if len(r.Jumps) > 0 {
		var best feel.Jump
		for _, j := range r.Jumps {
			best.Height, best.Gap, best.Ledge = max(best.Height, j.Height), max(best.Gap, j.Gap), max(best.Ledge, j.Ledge)
		}
		add("Highest jump", best.Height, "m")
		add("Widest gap", best.Gap, "m")
		add("Highest ledge", best.Ledge, "m")
	}
	return head
}

type arc struct {
	caption string
	points  []feel.Point
}

// drawArcs gives each arc a figure, all to one scale and with a metre as long across as up.
// Heights count from the lowest point of any, and a dot marks each so many seconds.
func drawArcs(arcs []arc, dotEvery float64) (figures []figure) {
	const widest, tallest, lowest = thirdRow - 60, 200, 40 // of the plotted area
	arcs = arcs[:min(len(arcs), mostArcs)]
	far, bottom, top := 1.0, 0.0, 0.0
	for _, a := range arcs {
		for _, p := range a.points {
			far, bottom, top = max(far, float64(p.Distance)), min(bottom, float64(p.Height)), max(top, float64(p.Height))
		}
	}
	metre := min(widest/far, tallest/(top-bottom)) / 1.05
	height := vg.Length(max(1.05*(top-bottom)*metre, lowest) + 50)
	for _, a := range arcs {
		var line, dots plotter.XYs
		for _, p := range a.points {
			line = append(line, plotter.XY{X: float64(p.Distance), Y: float64(p.Height) - bottom})
			if p.Seconds+1e-9 >= dotEvery*float64(len(dots)) {
				dots = append(dots, line[len(line)-1])
			}
		}
		p := newPlot("metres forward", "up")
		p.Add(&plotter.Line{XYs: line, LineStyle: seriesLine(0)})
		addDots(p, dots)
		p.X.Min, p.X.Max, p.Y.Min, p.Y.Max = 0, widest/metre, 0, float64(height-50)/metre
		for range 3 { // the area depends on the marks' labels, and they on the area
			roundTicks(&p.X, 6, "")
			roundTicks(&p.Y, 6*(p.Y.Max-p.Y.Min)/p.X.Max, "")
			area := p.DataCanvas(draw.Crop(draw.NewCanvas(nil, thirdRow, height), 2, -6, 2, -4)).Size()
			p.X.Max, p.Y.Max = area.X.Points()/metre, area.Y.Points()/metre
		}
		figures = append(figures, newFigure(a.caption, p, thirdRow, height))
	}
	return figures
}

// frameChart has a bar for each attack, from its start until it has recovered, with its active ticks in another colour.
func frameChart(attacks []feel.Attack) figure {
	p := newPlot("ticks from the start of the attack", "")
	var names []string
	for i, a := range attacks {
		names = append(names, shorten(a.Action, 30))
		row, end := float64(i), a.Startup+a.Active
		if a.Recovery != nil {
			end += *a.Recovery
		}
		addBox(p, 0, float64(end), row-0.3, row+0.3, tint(0, 0.25))
		for _, r := range a.ActiveTicks[:min(len(a.ActiveTicks), mostParts)] {
			addBox(p, float64(r.From-1), float64(r.To), row-0.3, row+0.3, tint(1, 0.9))
		}
	}
	nameRows(p, names)
	p.X.Min, p.X.Max = 0, max(p.X.Max, 1)
	roundTicks(&p.X, math.Min(p.X.Max, 14), "")
	return newFigure("Start-up, active ticks (solid) and recovery", p, wholeRow, vg.Length(50+22*len(attacks)))
}

// cancelChart has two bars for each cancel, each over the whole of its ticks.
func cancelChart(cancels []feel.Cancel) figure {
	p := newPlot("ticks from the start of the first action", "")
	var names []string
	for i, c := range cancels {
		names = append(names, shorten(c.From, 14)+" > "+shorten(c.Into, 13))
		add := func(ranges []feel.Range, row, opacity float64, series int, what string) {
			for _, r := range ranges {
				addBox(p, float64(r.From)-0.5, float64(r.To)+0.5, row-0.18, row+0.18, tint(series, opacity))
			}
			if len(ranges) > 0 {
				widest := slices.MaxFunc(ranges, func(a, b feel.Range) int { return (a.To - a.From) - (b.To - b.From) })
				middle := plotter.XY{X: float64(widest.From+widest.To) / 2, Y: row}
				addText(p, middle, fmt.Sprintf("%s %d–%d", what, widest.From, widest.To), vg.Point{})
			}
		}
		add(c.Presses, float64(i)-0.19, 0.3, 0, "a press works on")
		add(c.Window, float64(i)+0.19, 0.4, 1, "window")
	}
	nameRows(p, names)
	p.X.Min, p.X.Max = 0, max(p.X.Max, 1)
	roundTicks(&p.X, math.Min(p.X.Max, 14), "")
	return newFigure("When each cancel can be made", p, wholeRow, vg.Length(50+40*len(cancels)))
}

func comboCurve(combo feel.Combo) figure {
	p, reliable := newPlot("timing error of each press", "tries that land"), "Under 9 in 10 land, even with no error"
	var readings []reading
	for i, s := range combo.Curve {
		readings = append(readings, reading{1000 * s.TimingError, 100 * s.Rate, 100 * s.Low, 100 * s.High})
		if !slices.ContainsFunc(combo.Curve[:i+1], func(s feel.Success) bool { return s.Rate < 0.9 }) {
			reliable = fmt.Sprintf("9 in 10 land with an error of up to %.0f ms", 1000*s.TimingError)
		}
	}
	p.Add(&plotter.Line{XYs: plotter.XYs{{Y: 90}, {X: readings[len(readings)-1].at, Y: 90}}, LineStyle: seriesLine(1)})
	addCurve(p, readings)
	p.Y.Min, p.Y.Max = 0, 100
	roundTicks(&p.X, 4, " ms")
	roundTicks(&p.Y, 5, "%")
	return newFigure(clip(combo.Name())+"\n"+reliable, p, thirdRow, 190)
}
