package rules

import (
	"cmp"
	"math"
	"slices"

	"github.com/riposte-sim/riposte/components"
	"github.com/riposte-sim/riposte/ecs"
)

func (c *compiler) actions(k *Kind) {
	actions := k.Definition.Actions
	names := sortedKeys(actions)
	slices.SortStableFunc(names, func(a, b string) int { return cmp.Compare(actions[b].Priority, actions[a].Priority) })
	k.Moves = c.book.Moves[c.moves+1:][:len(names)]
	byName := make(map[string]*Move, len(names))
	for i, name := range names {
		c.moves++
		k.Moves[i] = c.move(k, name, actions[name])
		k.Moves[i].place = i + 1
		byName[name] = &k.Moves[i]
	}

	k.links = make([][]Link, (len(names)+1)*components.MaxButtons)
	starts := [components.MaxButtons][]*Move{}
	link := func(from int, name string, window Window, into *Move) {
		button := c.button(name)
		links := &k.links[from*components.MaxButtons+int(button)]
		*links = append(*links, Link{Window: window, When: into.When, Into: into.ID, Buffered: into.Buffered})
		starts[button] = append(starts[button], into)
	}
	for i, name := range names {
		action := actions[name]
		if action.Button != "" {
			link(0, action.Button, always, &k.Moves[i])
		}
		for _, cancel := range action.Cancel {
			window := c.window(cancel.From, cancel.To, action.Duration)
			link(i+1, cmp.Or(cancel.Button, actions[cancel.Into].Button), window, byName[cancel.Into])
		}
	}
	orderLinks(k.links)
	sortButtons(k, starts[:])
}

var (
	always = Window{From: 0, To: math.MaxInt32}
	never  = Window{From: math.MinInt32, To: math.MinInt32}
)

// orderLinks puts each list's best link last. An empty list gets one that leads nowhere: open for an
// idle actor, whose press is then out of context, and shut for a busy one.
func orderLinks(all [][]Link) {
	idle, busy := []Link{{Window: always}}, []Link{{Window: never}}
	for i, links := range all {
		switch {
		case len(links) > 0:
			slices.SortStableFunc(links, func(a, b Link) int { return cmp.Compare(b.Into, a.Into) })
		case i < components.MaxButtons:
			all[i] = idle
		default:
			all[i] = busy
		}
	}
}

func byRank(a, b *Move) int { return cmp.Compare(a.ID, b.ID) }

// sortButtons notes, from what each button starts, how its presses are buffered.
func sortButtons(k *Kind, starts [][]*Move) {
	for i, moves := range starts {
		if len(moves) == 0 {
			continue
		}
		button := components.Button(i)
		k.Buffered |= button.Set()
		k.PressOrder = append(k.PressOrder, button)
		if !slices.ContainsFunc(moves, func(m *Move) bool { return m.Buffered }) {
			k.Instant |= button.Set()
		}
	}
	slices.SortStableFunc(k.PressOrder, func(a, b components.Button) int {
		return byRank(slices.MinFunc(starts[b], byRank), slices.MinFunc(starts[a], byRank))
	})
}

func (c *compiler) move(k *Kind, name string, a Action) Move {
	rate := c.book.TickRate
	m := Move{
		ID:                components.ActionID(c.moves),
		Name:              name,
		Buffered:          valueOr(a.Buffered, true),
		When:              c.situation("actions."+name+".when", a.When),
		Ticks:             components.LocalTick(a.Duration.Up(rate)),
		SpeedScale:        valueOr(a.Steer.Speed, 1),
		ChangeScale:       valueOr(a.Steer.Acceleration, 1),
		Launch:            a.Launch,
		Cooldown:          ecs.Tick(a.Cooldown.Up(rate)),
		CooldownFromStart: a.CooldownFrom == "start",
	}
	m.EndOnLand = m.When&airborne != 0 && m.When&onGround == 0 && a.OnLand != "continue"
	if m.When&onGround != 0 {
		m.Coyote = components.LocalTick(a.Coyote.Down(rate))
		if a.Launch != nil && a.Launch.Up > 0 && m.Ticks == 0 { // a jump
			m.When |= InMode(components.Climb) | afloat
		}
	}
	if a.ReleaseCut != nil {
		m.CutButton, m.ReleaseCut = c.buttons(a.Button), *a.ReleaseCut
		k.Holding |= m.CutButton
	}
	if a.PerAir > 0 {
		m.PerAir, m.AirSlot = components.AirUses(a.PerAir), k.airSlots
		k.airSlots++
	}
	if a.Dash != nil {
		m.Ticks = max(m.Ticks, 1)
		m.DashSpeed = float32(float64(a.Dash.Distance) * float64(rate) / float64(m.Ticks))
	}
	if m.Cooldown > 0 {
		m.CooldownSlot = k.Cooldowns
		k.Cooldowns++
	}
	for slot, pool := range k.Pools {
		if units := c.book.Units(a.Cost[pool.Name]); units > 0 {
			m.Costs = append(m.Costs, Cost{Slot: slot, Units: units})
		}
	}
	return m
}

// window rounds a window's ends. It always holds its opening tick, and stops with its action.
func (c *compiler) window(from Span, to *Span, duration Span) Window {
	rate := c.book.TickRate
	last := max(duration.Up(rate)-1, 0)
	opens, closes := from.Of(duration).Up(rate), last
	if to != nil {
		closes = min(to.Of(duration).Down(rate), last)
	}
	return Window{From: components.LocalTick(opens), To: components.LocalTick(max(closes, opens))}
}
