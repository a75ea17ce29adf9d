package report

import (
	"cmp"
	"math"
	"slices"

	"gonum.org/v1/plot/plotter"
)

// curves charts one actor over the ticks.
func (r *Recorder) curves(index int) (figures []figure) {
	t := r.actors.tracks[index]
	chart := func(caption string, always bool, value func(numbers) (float64, bool)) {
		var points plotter.XYs
		for i := range r.frames {
			if f := &r.frames[i]; index < len(f.Actors) && f.Actors[index] != nil {
				if y, ok := value(f.Actors[index]); ok {
					points = append(points, plotter.XY{X: float64(f.Tick), Y: y})
				}
			}
		}
		if len(points) == 0 || !always && slices.MinFunc(points, byHeight).Y == slices.MaxFunc(points, byHeight).Y {
			return
		}
		p := newPlot("tick", "")
		p.Add(&plotter.Line{XYs: envelope(points), LineStyle: seriesLine(0)})
		p.X.Min, p.X.Max = float64(r.first), float64(max(r.end-1, r.first+1))
		p.Y.Min = min(p.Y.Min, 0)
		p.Y.Max = max(p.Y.Max, p.Y.Min+1)
		figures = append(figures, newFigure(caption, p, 410, 150))
	}
	column := func(at int) func(numbers) (float64, bool) {
		return func(row numbers) (float64, bool) { return row[at], true }
	}
	chart("Height (m)", true, column(atPosition+1))
	speed := func(row numbers) (float64, bool) { return math.Hypot(row[atVelocity], row[atVelocity+2]), true }
	chart("Horizontal speed (m/s)", true, speed)
	chart("Health", false, column(atHealth))
	chart("Products carried", false, column(atCarrying))
	chart("Score", false, column(atScore))
	for i, name := range t.Resources {
		chart(name, false, func(row numbers) (float64, bool) { return row[atResources+i], row[atResources+i] != lacking })
	}
	chart("Gap between predicted and true position (m)", true, func(row numbers) (float64, bool) {
		p := row[atResources+len(t.Resources):]
		if len(p) == 0 {
			return 0, false
		}
		return math.Hypot(math.Hypot(p[0]-row[0], p[1]-row[1]), p[2]-row[2]), true
	})
	return figures
}

func byHeight(a, b plotter.XY) int { return cmp.Compare(a.Y, b.Y) }

// envelope thins a curve to about a point a pixel, and keeps its peaks.
func envelope(points plotter.XYs) (kept plotter.XYs) {
	const buckets = 160
	if len(points) <= 2*buckets {
		return points
	}
	for bucket := range slices.Chunk(points, (len(points)+buckets-1)/buckets) {
		a, b := slices.MinFunc(bucket, byHeight), slices.MaxFunc(bucket, byHeight)
		if a.X > b.X {
			a, b = b, a
		}
		kept = append(kept, a, b)
	}
	return slices.Compact(append(kept, points[len(points)-1]))
}
