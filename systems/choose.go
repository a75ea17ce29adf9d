package systems

import (
	"github.com/riposte-sim/riposte/components"
	"github.com/riposte-sim/riposte/ecs"
	"github.com/riposte-sim/riposte/rules"
)

// choose returns the best action that fits a press of some age, what keeps it from starting, and the
// ticks until time alone could change either. If none fits, the move is that of no action.
func (c *Chunk) choose(row int32, kind *rules.Kind, button components.Button, age components.LocalTick) (
	move *rules.Move, why components.Why, wait int64,
) {
	w := c.World
	combo, mode := &w.Combos[row], w.Modes[row]
	elapsed, links := w.Clock(row)-combo.Start, kind.Links(&w.Moves[combo.Action], button)
	s := setting{situation: rules.SituationOf(mode), shut: components.WhyBusy, open: components.WhyContext}
	if kind.Fights || mode.Is(components.Stunned|components.Frozen) {
		s = c.settingOf(row, kind, age)
	}
	anyOpen, best, fresh := 0, 0, one(age == 0)
	wait = forever
	for i := range links { // from the worst
		link := &links[i]
		open := one(link.Holds(elapsed))
		fits := open & one(link.When&s.situation != 0) & one(link.Needs&^s.has == 0) & (fresh | one(link.Buffered))
		anyOpen |= open
		best += fits * (int(link.Into) - best)
		wait = soonest(soonest(wait, int64(link.From)-int64(elapsed)), int64(link.To)+1-int64(elapsed))
	}
	// A follow-up shuts out presses for one tick, and the stick and held buttons wake nobody.
	if s.situation == 0 && !mode.Is(components.Frozen) || kind.Particular && anyOpen == 1 && turnsOnControls(links, elapsed, s.situation) {
		wait = 1
	}
	if mode.Is(components.Coyote) && s.situation == rules.SituationOf(mode) {
		best, wait = c.chooseLate(row, links, elapsed, age, s.has, best), 1
	}
	move = &w.Moves[best]
	why, until := c.afford(row, kind, move)
	why |= components.Why(one(best == 0)) * (s.shut + components.Why(anyOpen)*(s.open-s.shut))
	return move, why, soonest(wait, until)
}

// turnsOnControls reports whether the stick or a held button could change which link fits a waiting press.
func turnsOnControls(links []rules.Link, elapsed components.LocalTick, situation rules.Situation) bool {
	if situation&rules.InMode(components.Ground) != 0 {
		situation |= rules.Running
	}
	for i := range links {
		link := &links[i]
		if link.Buffered && link.Holds(elapsed) && link.When&situation != 0 && (link.Needs%rules.NeedsHit != 0 || link.When&rules.Running != 0) {
			return true
		}
	}
	return false
}

// setting is what links are matched against.
type setting struct {
	situation rules.Situation
	has       rules.Needs
	// shut and open are why a press fails when no link fits: with no window open, and with one.
	shut, open components.Why
}

func (c *Chunk) settingOf(row int32, kind *rules.Kind, age components.LocalTick) setting {
	mode, f, held := c.Modes[row], &c.Fighters[row], c.Controls[row].Held
	s := setting{situation: rules.SituationOf(mode), has: rules.Needs(held), shut: components.WhyBusy, open: components.WhyContext}
	if stick := &c.Sticks[row].Vec2; stick[0] != 0 || stick[1] != 0 {
		s.has |= rules.NeedsMove
		if s.situation&rules.InMode(components.Ground) != 0 && held&kind.Run != 0 {
			s.situation |= rules.Running
		}
	}
	if f.Connected {
		s.has |= rules.NeedsHit
	}
	if len(kind.Gestures) > 0 {
		s.has |= c.gestures(row, kind, c.Clock(row)-age)
	}
	if mode.Is(components.Frozen) || f.Followed == c.Tick+1 {
		s.situation, s.open = 0, components.WhyBusy
	}
	if mode.Is(components.Stunned) {
		s.situation, s.shut, s.open = min(s.situation, 1)*rules.Stunned, components.WhyStunned, components.WhyStunned
	}
	return s
}

// chooseLate returns the best ground move that coyote time still allows, ahead of the best air move.
func (c *Chunk) chooseLate(row int32, links []rules.Link, elapsed, age components.LocalTick, has rules.Needs, best int) int {
	for _, link := range links {
		if link.Holds(elapsed) && link.Needs&^has == 0 && (age == 0 || link.Buffered) && c.inCoyoteTime(row, &c.Moves[link.Into]) {
			best = int(link.Into)
		}
	}
	return best
}

// soonest shortens a wait to another, unless that one is already over.
func soonest(wait, other int64) int64 { return int64(min(uint64(wait-1), uint64(other-1))) + 1 }

// afford checks all that a move needs beyond its binding, and returns the ticks until the answer could change.
func (c *Chunk) afford(row int32, kind *rules.Kind, move *rules.Move) (why components.Why, wait int64) {
	if move.Gated {
		return c.affordGated(row, kind, move)
	}
	wait = int64(c.unready(row, move, move.Cooldown))
	return components.WhyCooldown * components.Why(one(wait > 0)), wait
}

// unready is the ticks until all of a move's charges are back. One that is in use, and cools only from
// its end, counts as if it ended now.
func (w *World) unready(row int32, move *rules.Move, cooldown ecs.Tick) ecs.Tick {
	inUse := one(w.Combos[row].Action == move.ID) & one(!move.CooldownFromStart)
	left := max(w.CooldownsOf(row)[move.CooldownSlot].Ready-w.Tick, 0)
	return ecs.Tick(one(cooldown > 0))*left + ecs.Tick(inUse)*cooldown
}

func (c *Chunk) affordGated(row int32, kind *rules.Kind, move *rules.Move) (why components.Why, wait int64) {
	if move.PerAir > 0 && c.AirUsesOf(row)[move.AirSlot] >= move.PerAir || c.LevelOf(row, move) == 0 {
		return components.WhyContext, forever
	}
	if charges, left, _ := c.Recharge(row, move); charges == 0 {
		return components.WhyCooldown, int64(left)
	}
	for _, cost := range move.Costs {
		if c.Amount(row, kind, cost.Slot) < cost.Units {
			return components.WhyCost, 1
		}
	}
	if move.Grab != nil && c.Full(row) {
		return components.WhyCost, 1
	}
	if skill := move.Skill; skill != nil && skill.Targeting == rules.SingleTarget {
		if _, found := c.pickTarget(row, skill.Range.At(c.LevelOf(row, move))); !found {
			return components.WhyNoTarget, 1
		}
	}
	return components.CanStart, 1
}

// Recharge returns how many uses of a move are ready, the ticks until the next comes back, and the
// ticks that one takes.
func (w *World) Recharge(row int32, move *rules.Move) (charges int, left, full ecs.Tick) {
	full, most := w.cooldownOf(row, move), ecs.Tick(1)
	if move.Skill != nil {
		most = move.Skill.Charges
	}
	all := w.unready(row, move, full)
	if all == 0 || full == 0 {
		return int(most), 0, full
	}
	missing := min((all+full-1)/full, most)
	return int(most - missing), all - (missing-1)*full, full
}

func (w *World) cooldownOf(row int32, move *rules.Move) ecs.Tick {
	if move.Skill == nil {
		return move.Cooldown
	}
	return move.Skill.Cooldowns[w.LevelOf(row, move)]
}

// CooldownsOf returns an actor's cooldowns, by slot.
func (w *World) CooldownsOf(row int32) []components.Cooldown {
	return w.Cooldowns[int(row)*w.cooldownSlots:][:w.cooldownSlots]
}

// Obstacle returns what would keep a fresh press, with any stick and buttons, from starting a move.
// An action that has filled its ticks is no obstacle, since it ends before the buffer is next tried.
func (c *Chunk) Obstacle(row int32, move *rules.Move) components.Why {
	kind, mode, running := c.Kind(row), c.Modes[row], c.Move(row)
	now, why := c.NextClock(row), components.WhyBusy
	elapsed := now - c.Combos[row].Start
	if running.ID == components.NoAction || elapsed >= c.Length(row) {
		running, why = &c.Moves[components.NoAction], components.WhyContext
		if mode.Mode == components.Dash {
			mode.Mode = bySupport(mode)
		}
	}
	situation, missing := rules.SituationOf(mode), rules.NeedsHit
	if situation&rules.InMode(components.Ground) != 0 {
		situation |= rules.Running
	}
	if len(c.Fighters) > 0 {
		f := &c.Fighters[row]
		if mode.Is(components.Stunned) && now < f.StunEnd {
			situation, why = rules.Stunned, components.WhyStunned
		}
		if c.coming < f.Thaw || f.Next != components.NoAction {
			return min(why, components.WhyBusy)
		}
		missing *= rules.Needs(one(!f.Connected))
	}
	for _, button := range kind.PressOrder {
		for _, link := range kind.Links(running, button) {
			if link.Into != move.ID || !link.Holds(elapsed) || link.Needs&missing != 0 {
				continue
			}
			if !mode.Is(components.Dead) && (link.When&situation != 0 || why != components.WhyStunned && c.inCoyoteTime(row, move)) {
				why, _ = c.afford(row, kind, move)
			} else if why != components.WhyStunned {
				why = components.WhyContext
			}
			return why
		}
	}
	return why
}
