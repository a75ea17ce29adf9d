package cli

import (
	"fmt"
	"io"
	"slices"
	"strings"
	"text/tabwriter"

	"github.com/riposte-sim/riposte/batch/feel"
)

// A feelTable is printed under its heading, unless it has no rows.
type feelTable [][]string

func (t *feelTable) add(cells ...string) { *t = append(*t, quoteAll(cells, harmless)) }

func (t feelTable) print(w io.Writer, heading ...string) {
	if len(t) == 0 {
		return
	}
	aligned := tabwriter.NewWriter(w, 0, 0, 2, ' ', 0)
	fmt.Fprintf(aligned, "\n%s\n", strings.Join(heading, "\t"))
	for _, row := range t {
		fmt.Fprintf(aligned, "  %s\n", strings.Join(row, "\t"))
	}
	aligned.Flush()
}

func feelMetres(length float32) string { return fmt.Sprintf("%.2f m", length) }
func feelSpeed(speed float32) string   { return feelMetres(speed) + "/s" }

func feelTime(t *feel.Time) string {
	if t == nil {
		return "-"
	}
	return fmt.Sprintf("%.2f s (%dt)", t.Seconds, t.Ticks)
}

func feelTicks(ranges []feel.Range) string {
	parts := make([]string, len(ranges))
	for i, r := range ranges {
		parts[i] = fmt.Sprintf("%d-%d", r.From, r.To)
	}
	return strings.Join(parts, ", ")
}

func printFeel(w io.Writer, r *feel.Report) {
	fmt.Fprintf(w, "%s at %d Hz\n", harmless(r.Character), r.TickRate)
	var handling, jumps, dashes, glide, cancels feelTable
	for _, h := range r.Handling {
		handling.add(h.Where, feelSpeed(h.Speed), feelTime(&h.Start), feelTime(&h.Stop), feelMetres(h.StopDistance), feelTime(&h.Turn))
	}
	handling.print(w, "Steering", "top speed", "start", "stop", "stops in", "turn")
	if r.Walk != nil {
		jumps.add("(no jump)", "walk", "-", "-", "-", feelMetres(r.Walk.Gap), feelMetres(r.Walk.Ledge))
	}
	for _, j := range r.Jumps {
		name := j.Action
		if j.Tapped {
			name += ", tapped"
		} else if len(j.AirJumps) > 0 {
			name += " + " + counted(len(j.AirJumps), "air jump")
		}
		jumps.add(name, j.Approach, feelMetres(j.Height), feelTime(&j.AirTime), feelMetres(j.Distance), feelMetres(j.Gap), feelMetres(j.Ledge))
	}
	jumps.print(w, "Jumps", "from a", "height", "air time", "distance", "widest gap", "highest ledge")
	for _, d := range r.Dashes {
		dashes.add(d.Action, d.Where, feelMetres(d.Distance), feelTime(&d.Time), feelTime(d.Again), fmt.Sprintf("%.2f a second", d.Rate))
	}
	dashes.print(w, "Dashes", "where", "distance", "takes", "again after", "kept up")
	if g := r.Glide; g != nil {
		ratio := "-"
		if g.Sink > 0 {
			ratio = fmt.Sprintf("%.2f", g.Ratio)
		}
		glide.add("glide", ratio, feelSpeed(g.Speed), feelSpeed(g.Sink), feelTime(g.Lasts))
	}
	glide.print(w, "Glide", "ratio", "speed", "sink", "runs dry after")
	for _, c := range r.Cancels {
		cancels.add(c.From+" > "+c.Into, c.Where, c.Input, feelTicks(c.Window), fmt.Sprint(c.Hitstop), feelTicks(c.Presses))
	}
	cancels.print(w, "Cancels, in ticks", "where", "input", "window", "hit-stop", "presses that work")
	printCombos(w, r.Combos)
	printFeelNotes(w, "Unusual", r.Unusual)
	printFeelNotes(w, "Not measured in full", r.Notes)
}

func printCombos(w io.Writer, combos []feel.Combo) {
	shown, heading := []float64{0.02, 0.04, 0.06, 0.1, 0.15}, []string{"Combos landed, % (95% interval)"}
	for _, seconds := range shown {
		heading = append(heading, fmt.Sprintf("%.0f ms", 1000*seconds))
	}
	heading[1] = "error " + heading[1]
	var table feelTable
	for _, combo := range combos {
		row := []string{strings.Join(combo.Actions, " > ")}
		for _, p := range combo.Curve {
			if slices.Contains(shown, p.TimingError) {
				row = append(row, fmt.Sprintf("%.1f (%.1f-%.1f)", 100*p.Rate, 100*p.Low, 100*p.High))
			}
		}
		table.add(row...)
	}
	table.print(w, heading...)
}

func printFeelNotes(w io.Writer, heading string, notes []feel.Note) {
	var table feelTable
	for _, note := range notes {
		table.add(note.Subject + ": " + note.Text)
	}
	table.print(w, heading)
}
