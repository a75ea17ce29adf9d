package report

import (
	"fmt"
	"html/template"
	"image/color"
	"regexp"
	"strconv"
	"strings"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/plotter"
	"gonum.org/v1/plot/text"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
	"gonum.org/v1/plot/vg/vgsvg"
)

// These stand for the stylesheet's colours, as black does for its ink. Any other is drawn as it is.
var (
	gridColor    = color.NRGBA{R: 1, A: 255}
	seriesColors = []color.NRGBA{
		{B: 1, A: 255}, {B: 2, A: 255}, {B: 3, A: 255}, {B: 4, A: 255}, {B: 5, A: 255}, {B: 6, A: 255},
	}
	themed = strings.NewReplacer("#000000", "currentColor", "#010000", "var(--line)",
		"#000001", "var(--c0)", "#000002", "var(--c1)", "#000003", "var(--c2)",
		"#000004", "var(--c3)", "#000005", "var(--c4)", "#000006", "var(--c5)")
)

// seriesLine is the style of a chart's nth line, which differs from the others in dashes as well as colour.
func seriesLine(n int) draw.LineStyle {
	dashes := [][]vg.Length{nil, {6, 3}, {2, 2}, {8, 2, 2, 2}, {12, 3}}
	return draw.LineStyle{Color: seriesColors[n%len(seriesColors)], Width: 1.5, Dashes: dashes[n%len(dashes)]}
}

// newPlot starts a chart with a grid and no background.
func newPlot(xLabel, yLabel string) *plot.Plot {
	p := plot.New()
	p.BackgroundColor, p.Legend.Top = nil, true
	p.X.Label.Text, p.Y.Label.Text = xLabel, yLabel
	styles := []*text.Style{&p.X.Label.TextStyle, &p.Y.Label.TextStyle, &p.X.Tick.Label, &p.Y.Tick.Label}
	for _, style := range append(styles, &p.Legend.TextStyle) {
		style.Font.Variant, style.Font.Size = "Sans", 11
	}
	p.X.Tick.Marker, p.Y.Tick.Marker = plot.TickerFunc(shortTicks), plot.TickerFunc(shortTicks)
	grid := plotter.NewGrid()
	grid.Vertical.Width, grid.Horizontal.Width = 1, 1
	grid.Vertical.Color, grid.Horizontal.Color = gridColor, gridColor
	p.Add(grid)
	return p
}

// shortTicks is the library's ticks with no trailing zeros.
func shortTicks(low, high float64) []plot.Tick {
	ticks := plot.DefaultTicks{}.Ticks(low, high)
	for i, tick := range ticks {
		if value, err := strconv.ParseFloat(tick.Label, 64); err == nil {
			ticks[i].Label = strconv.FormatFloat(value, 'f', -1, 64)
		}
	}
	return ticks
}

// figure is a chart for the template "figure".
type figure struct {
	Caption string
	SVG     template.HTML
	// Left and Right are where the X axis starts and ends, in the picture's units.
	Left, Right float64
}

// The library escapes quotes in text, so only a real attribute matches.
var styleAttribute = regexp.MustCompile(`style="[^"]*"`)

// newFigure draws a chart as inline SVG that takes the page's colours and font. The size is in CSS pixels.
func newFigure(caption string, p *plot.Plot, width, height vg.Length) figure {
	canvas, svg := vgsvg.New(width, height), new(strings.Builder)
	whole := draw.Crop(draw.New(canvas), 2, -6, 2, -4)
	p.Draw(whole)
	_, _ = canvas.WriteTo(svg) // a Builder cannot fail
	_, inside, _ := strings.Cut(svg.String(), "<g ")
	inside = styleAttribute.ReplaceAllStringFunc(inside, presentationAttributes)
	const openingFormat = `<svg role="img" aria-label="%s" viewBox="0 0 %g %g"><g `
	opening := fmt.Sprintf(openingFormat, template.HTMLEscapeString(caption), width, height)
	area := p.DataCanvas(whole)
	return figure{caption, template.HTML(opening + inside), area.Min.X.Points(), area.Max.X.Points()}
}

// presentationAttributes rewrites a style attribute, which the page's policy forbids.
func presentationAttributes(style string) string {
	var out strings.Builder
	for declaration := range strings.SplitSeq(style[len(`style="`):len(style)-1], ";") {
		name, value, ok := strings.Cut(declaration, ":")
		if ok && (!strings.HasPrefix(name, "font-") || name == "font-size") {
			fmt.Fprintf(&out, ` %s="%s"`, name, themed.Replace(value))
		}
	}
	return out.String()
}
