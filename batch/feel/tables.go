package feel

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
)

// Tables is a report's figures as text. A table has no rows if the character lacks its subject.
type Tables struct{ Steering, Jumps, Dashes, Glide, Attacks, Links, Cancels, Combos Table }

// Table has a row for each entry of the report, whose first column names it.
type Table struct {
	Heading []string
	Rows    [][]string
}

func (t *Table) add(cells ...string) { t.Rows = append(t.Rows, cells) }

// Name tells a jump from the other ways of making it.
func (j Jump) Name() string {
	if after := j.After; len(after) > 0 {
		j.After = nil
		return j.Name() + prelude{after: after}.String()
	}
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
	for _, j := range r.WallJumps {
		t.Jumps.add(j.Action, "wall", metres(j.Height), spellTime(&j.AirTime), metres(j.Distance), "-", "-")
	}
	t.Jumps.Heading = []string{"Jumps", "from a", "height", "air time", "distance", "widest gap", "highest ledge"}
	for _, d := range r.Dashes {
		rate := "-"
		if d.Rate != nil {
			rate = fmt.Sprintf("%.2f a second", *d.Rate)
		}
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
	t.Attacks, t.Links, t.Combos = attackTable(r.Attacks), linkTable(r.Links), comboTable(r.Combos)
	return t
}

// spellCount writes a number of ticks in some format, or a dash for none.
func spellCount(format string, ticks *int) string {
	if ticks == nil {
		return "-"
	}
	return fmt.Sprintf(format, *ticks)
}

// spellActive writes the active ticks with each gap in brackets or, if there are many, only their span.
func (a Attack) spellActive() string {
	const mostRuns = 4
	if len(a.ActiveTicks) > mostRuns {
		return fmt.Sprintf("%d in %d parts", a.Active, len(a.ActiveTicks))
	}
	var parts []string
	for i, r := range a.ActiveTicks {
		if i > 0 {
			parts = append(parts, fmt.Sprintf("(%d)", r.From-a.ActiveTicks[i-1].To-1))
		}
		parts = append(parts, fmt.Sprint(r.To-r.From+1))
	}
	return strings.Join(parts, " ")
}

func (c Contact) spellDamage() string {
	points := func(amount float32) string {
		return strings.TrimSuffix(strings.TrimRight(fmt.Sprintf("%.2f", amount), "0"), ".")
	}
	text := points(c.Damage)
	if c.Hits > 1 {
		text += fmt.Sprintf(" in %d hits", c.Hits)
	}
	if c.Chip > 0 {
		text += ", chip " + points(c.Chip)
	}
	return text
}

func attackTable(attacks []Attack) (table Table) {
	for _, a := range attacks {
		damage, reach, onHit, onBlock, distance := "-", "-", "-", "-", "-"
		if c := a.Contact; c != nil {
			damage, reach, distance = c.spellDamage(), spellReach(c.Reach, c.ReachOrMore), metres(c.Distance)
			onHit, onBlock = spellCount("%+d", c.OnHit), spellCount("%+d", c.OnBlock)
		}
		table.add(a.Action, a.Where, a.Input, fmt.Sprint(a.Startup), a.spellActive(), spellCount("%d", a.Recovery),
			damage, reach, onHit, onBlock, distance)
	}
	table.Heading = []string{
		"Frame data, in ticks", "where", "input", "start-up", "active", "recovery", "damage", "reach",
		"on hit", "on block", "dummy at",
	}
	return table
}

func linkTable(links []Link) (table Table) {
	for _, l := range links {
		table.add(l.From+" > "+l.Into, l.By, cmp.Or(l.Input, "-"), string(l.Result), spellCount("%d", l.Slack),
			cmp.Or(spellTicks(l.Presses), "-"))
	}
	table.Heading = []string{"Links, in ticks", "by", "input", "result", "slack", "presses that combo"}
	return table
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
