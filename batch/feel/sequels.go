package feel

import (
	"slices"

	"github.com/riposte-sim/riposte/sim"
)

// Pairs of attacks grow with the square of their number, so they have their own share of a study's ticks.
const mostLinkSteps = 2_000_000

// measureLinks finds which attacks can follow which, before the dummy is free. Plain links, the most, come last.
func (s *study) measureLinks(openers []opener) {
	limit := s.steps + mostLinkSteps
	spent := func() bool { return s.steps > limit || s.over() }
	for _, o := range openers {
		if next := slices.IndexFunc(o.onHit.ran[1:], s.attacks); next >= 0 {
			s.Links = append(s.Links, o.followUp(o.onHit.ran[1+next]))
		}
		for _, l := range s.exits(o.name) {
			if l.follows() || !s.attacks(l.into) {
				continue
			}
			if found := o.try(l, spent); !spent() {
				s.Links = append(s.Links, found)
			}
		}
	}
	for _, o := range openers {
		for _, l := range s.starters() {
			if o.onHit.held <= o.onHit.busy || !s.attacks(l.into) {
				continue
			}
			found := o.try(l, spent)
			if !spent() && (found.Result == TrueCombo || found.Result == Misses && s.inTime(o, l.into)) {
				s.Links = append(s.Links, found)
			}
		}
	}
	if spent() && !s.over() {
		s.note("links", "only those found in 2,000,000 simulated ticks are listed, so a pair that is not may be a combo")
	}
}

// inTime reports whether an attack's start-up fits in an opener's advantage.
func (s *study) inTime(o opener, name string) bool {
	return slices.ContainsFunc(s.Attacks, func(a Attack) bool {
		return a.Action == name && a.Contact != nil && a.Startup < o.onHit.held-o.onHit.busy
	})
}

// followUp judges an attack that comes after the opener by itself.
func (o opener) followUp(name string) Link {
	found := Link{From: o.name, Into: name, By: "follow-up", Result: DoesNotStart}
	o.begin(o.victim, o.spot, name)
	o.judge(&found)
	return found
}

// try makes a cancel's or a binding's press on every tick on which it could matter.
func (o opener) try(l link, spent func() bool) Link {
	found := Link{From: o.name, Into: l.into, By: "cancel", Input: l.label(), Result: DoesNotStart}
	last := o.onHit.busy
	if l.from == "" {
		found.By, last = "link", o.onHit.held
	}
	if spent() || !o.begin(o.victim, o.spot, l.into) {
		return found
	}
	var ready sim.Snapshot
	var presses []int
	for tick := l.lead(); tick < min(last, o.patience) && !o.bout.second.started && !spent(); tick++ {
		o.world.Save(&ready)
		before := *o.bout
		_, taken := o.play(l, l.lead(), sim.Input{})
		if taken && (l.from != "" || !o.bout.cancelled) && o.judge(&found) {
			presses = append(presses, tick)
		}
		o.restore(&ready)
		*o.bout = before
		o.step(o.await(l))
	}
	found.Presses = ranges(presses)
	return found
}

// judge plays a second attack to its first hit, keeps the best result so far, and reports whether this is a combo.
func (o opener) judge(best *Link) bool {
	o.finish(func(b *bout) bool { return b.second.landed })
	second := o.bout.second
	switch {
	case !second.started || second.muddled || best.Slack != nil && (!second.landed || !second.stunned):
	case second.landed && second.stunned:
		if best.Slack == nil || second.slack > *best.Slack {
			best.Result, best.Slack = TrueCombo, &second.slack
			if second.slack < 0 {
				best.Result = TooLate
			}
		}
		return second.slack >= 0
	case o.onHit.held == 0:
		best.Result = NoStun
	case second.landed && best.Result == DoesNotStart: // before the opener has stunned
		best.Result = NoStun
	case !second.landed:
		best.Result = Misses
	}
	return false
}
