package systems

import (
	"github.com/riposte-sim/riposte/components"
	"github.com/riposte-sim/riposte/internal/bit"
	"github.com/riposte-sim/riposte/internal/compiled"
)

// choose returns the best action that fits a press of some age, what keeps it from starting, and the
// ticks until time alone could change either. If none fits, the move is that of no action.
func (c *Chunk) choose(row int32, kind *compiled.Character, button components.Button, age components.LocalTick) (
	move *compiled.Action, why components.Why, wait int64,
) {
	w := c.World
	combo, mode := &w.Combos[row], w.Modes[row]
	elapsed, links := w.Clock(row)-combo.Start, kind.Links(&w.Actions[combo.Action], button)
	s := setting{situation: compiled.SituationOf(mode), shut: components.WhyBusy, open: components.WhyContext}
	if kind.Fights || mode.Is(components.Stunned|components.Frozen) {
		s = c.settingOf(row, kind, c.gripOf(row, kind, button), age)
	}
	anyOpen, best, fresh, timely := 0, 0, bit.Of(age == 0), bit.Of(age <= kind.Buffer)
	wait = forever
	for i := range links { // from the worst
		link := &links[i]
		open := bit.Of(link.Holds(elapsed))
		fits := open & bit.Of(link.When&s.situation != 0) & bit.Of(link.Needs&^s.has == 0) & (fresh | bit.Of(link.Buffered))
		fits &= timely | bit.Of(link.Channel)
		anyOpen |= open
		best += fits * (int(link.Into) - best)
		wait = soonest(soonest(wait, int64(link.From)-int64(elapsed)), int64(link.To)+1-int64(elapsed))
	}
	// A follow-up shuts out presses for one tick.
	if s.situation == 0 && !mode.Is(components.Frozen) {
		wait = 1
	}
	if mode.Is(components.Coyote) && s.situation == compiled.SituationOf(mode) && timely == 1 {
		best, wait = c.chooseLate(row, links, elapsed, age, s.has, best), 1
	}
	move = &w.Actions[best]
	why, until := c.afford(row, kind, move)
	why |= components.Why(bit.Of(best == 0)) * (s.shut + components.Why(anyOpen)*(s.open-s.shut))
	return move, why, soonest(wait, until)
}

// setting is what links are matched against.
type setting struct {
	situation compiled.Situation
	has       compiled.Needs
	// shut and open are why a press fails when no link fits: with no window open, and with one.
	shut, open components.Why
}

func (c *Chunk) settingOf(row int32, kind *compiled.Character, grip compiled.Needs, age components.LocalTick) setting {
	mode, f := c.Modes[row], &c.Fighters[row]
	s := setting{situation: compiled.SituationOf(mode), has: grip, shut: components.WhyBusy, open: components.WhyContext}
	if grip&compiled.NeedsMove != 0 && s.situation&compiled.InMode(components.Ground) != 0 && components.Buttons(grip)&kind.Run != 0 {
		s.situation |= compiled.Running
	}
	if f.Connected {
		s.has |= compiled.NeedsHit
	}
	if len(kind.Motions) > 0 {
		s.has |= c.gestures(row, kind, c.Clock(row)-age)
	}
	if mode.Is(components.Frozen) || f.Followed == c.Tick+1 {
		s.situation, s.open = 0, components.WhyBusy
	}
	if mode.Is(components.Stunned) {
		s.situation, s.shut, s.open = min(s.situation, 1)*compiled.Stunned, components.WhyStunned, components.WhyStunned
	}
	return s
}

// chooseLate returns the best ground move that coyote time still allows, ahead of the best air move.
func (c *Chunk) chooseLate(row int32, links []compiled.Link, elapsed, age components.LocalTick, has compiled.Needs, best int) int {
	for _, link := range links {
		if link.Holds(elapsed) && link.Needs&^has == 0 && (age == 0 || link.Buffered) && c.inCoyoteTime(row, &c.Actions[link.Into]) {
			best = int(link.Into)
		}
	}
	return best
}

// soonest shortens a wait to another, unless that one is already over.
func soonest(wait, other int64) int64 { return int64(min(uint64(wait-1), uint64(other-1))) + 1 }
