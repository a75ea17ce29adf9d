package feel

import (
	"fmt"
	"slices"
	"strings"
)

// Tables is a report's figures as text. A table has no rows if the character lacks its subject.
type Tables struct{ Steering, Jumps, Dashes, Glide, Cancels, Combos Table }

// Table has a row for each entry of the report, whose first column names it.
type Table struct {
	Heading []string
	Rows    [][]string
}

func (t *Table) add(cells ...string) { t.Rows = append(t.Rows, cells) }

// Name tells a jump from the other ways of making it.
func (j Jump) Name() string {
	switch more := len(j.AirJumps); {
	case j.Tapped:
		return j.Action + ", tapped"
	case more == 1:
		return j.Action + " + 1 air jump"
	case more > 1:
		return fmt.Sprintf("%s + %d air jumps", j.Action, more)
	}
	return j.Action
}

// Name lists the combo's actions.
func (c Combo) Name() string { return strings.Join(c.Actions, " > ") }

func metres(length float32) string   { return fmt.Sprintf("%.2f m", length) }
func speed(perSecond float32) string { return metres(perSecond) + "/s" }

func (r Reach) gap() string   { return spellReach(r.Gap, r.GapOrMore) }
func (r Reach) ledge() string { return spellReach(r.Ledge, r.LedgeOrMore) }

func spellReach(length float32, orMore bool) string {
	if orMore {
		return "at least " + metres(length)
	}
	return metres(length)
}

func spellTime(t *Time) string {
	if t == nil {
		return "-"
	}
	return fmt.Sprintf("%.2f s (%dt)", t.Seconds, t.Ticks)
}

func spellTicks(ranges []Range) string {
	parts := make([]string, len(ranges))
	for i, r := range ranges {
		parts[i] = fmt.Sprintf("%d-%d", r.From, r.To)
	}
	return strings.Join(parts, ", ")
}

// Tables spells out the figures.
func (r *Report) Tables() (t Tables) {
	for _, h := range r.Handling {
		t.Steering.add(h.Where, speed(h.Speed), spellTime(&h.Start), spellTime(&h.Stop),
			metres(h.StopDistance), spellTime(&h.Turn))
	}
	t.Steering.Heading = []string{"Steering", "top speed", "start", "stop", "stops in", "turn"}
	if r.Walk != nil {
		t.Jumps.add("(no jump)", "walk", "-", "-", "-", r.Walk.gap(), r.Walk.ledge())
	}
	for _, j := range r.Jumps {
		t.Jumps.add(j.Name(), j.Approach, metres(j.Height), spellTime(&j.AirTime), metres(j.Distance),
			j.gap(), j.ledge())
	}
	t.Jumps.Heading = []string{"Jumps", "from a", "height", "air time", "distance", "widest gap", "highest ledge"}
	for _, d := range r.Dashes {
		rate := fmt.Sprintf("%.2f a second", d.Rate)
		t.Dashes.add(d.Action, d.Where, metres(d.Distance), spellTime(&d.Time), spellTime(d.Again), rate)
	}
	t.Dashes.Heading = []string{"Dashes", "where", "distance", "takes", "again after", "kept up"}
	if g := r.Glide; g != nil {
		ratio := "-"
		if g.Sink > 0 {
			ratio = fmt.Sprintf("%.2f", g.Ratio)
		}
		t.Glide.add("glide", ratio, speed(g.Speed), speed(g.Sink), spellTime(g.Lasts))
	}
	t.Glide.Heading = []string{"Glide", "ratio", "speed", "sink", "runs dry after"}
	for _, c := range r.Cancels {
		t.Cancels.add(c.From+" > "+c.Into, c.Where, c.Input, spellTicks(c.Window),
			fmt.Sprint(c.Hitstop), spellTicks(c.Presses))
	}
	t.Cancels.Heading = []string{"Cancels, in ticks", "where", "input", "window", "hit-stop", "presses that work"}
	t.Combos = comboTable(r.Combos)
	return t
}

func comboTable(combos []Combo) (table Table) {
	shown, heading := []float64{0.02, 0.04, 0.06, 0.1, 0.15}, []string{"Combos landed, % (95% interval)"}
	for _, seconds := range shown {
		heading = append(heading, fmt.Sprintf("%.0f ms", 1000*seconds))
	}
	heading[1] = "error " + heading[1]
	for _, combo := range combos {
		row := []string{combo.Name()}
		for _, p := range combo.Curve {
			if slices.Contains(shown, p.TimingError) {
				row = append(row, fmt.Sprintf("%.1f (%.1f-%.1f)", 100*p.Rate, 100*p.Low, 100*p.High))
			}
		}
		table.add(row...)
	}
	table.Heading = heading
	return table
}
