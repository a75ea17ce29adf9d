package feel

import (
	"slices"
	"strings"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/riposte-sim/riposte/rules"
)

const (
	// mostAttacks is how many get frame data.
	mostAttacks = 100
	// longestHold is the most seconds for which an attack's channel is held.
	longestHold = 10
)

func (s *study) attacks(name string) bool {
	action := s.character.Actions[name]
	return len(action.Hits) > 0 && action.Target != "ally"
}

// An opener is an attack that has struck a dummy at some spot, and so may lead to another.
type opener struct {
	*duel
	spot mgl32.Vec3
	// onHit is how that ended.
	onHit bout
}

func (s *study) measureAttacks() {
	names := slices.DeleteFunc(slices.Clone(s.names), func(name string) bool { return !s.attacks(name) })
	if len(names) > mostAttacks {
		s.note("attacks", "only the first %d of %d have frame data", mostAttacks, len(names))
		names = names[:mostAttacks]
	}
	if len(names) > 0 && s.rolls() {
		s.note("attacks", "its rules use chance, so each figure is that of one roll, which the seed changes")
	}
	var openers []opener
	for _, name := range names {
		d, where := s.newDuel(name)
		if d == nil {
			continue
		}
		attack := Attack{Action: name, Where: where, Input: s.routes[name][len(s.routes[name])-1].label()}
		whiff, shown := d.frames(&attack)
		if !shown {
			continue
		}
		spot, found := d.findContact(whiff)
		if found {
			openers = append(openers, d.strike(&attack, spot, whiff))
		}
		if s.over() {
			return
		}
		s.Attacks = append(s.Attacks, attack)
	}
	s.measureLinks(openers)
}

// rolls reports whether chance has a say in any of the character's hits or reactions.
func (s *study) rolls() bool {
	var formulas []rules.Formula
	for _, action := range s.character.Actions {
		for _, hit := range action.Hits {
			formulas = append(append(append(formulas, hit.If), hit.Damage...), hit.Chip...)
		}
	}
	s.character.Visit(rules.Visitor{Reaction: func(_ string, r *rules.Reaction, _ rules.Holder) {
		formulas = append(formulas, r.If)
		if r.Change != nil {
			formulas = slices.Concat(formulas, r.Change.Damage, r.Change.Stun, r.Change.Hitstop)
		}
	}})
	return slices.ContainsFunc(formulas, func(f rules.Formula) bool {
		return strings.Contains(string(f), "chance(") || strings.Contains(string(f), "random(")
	})
}

// frames plays an attack at a dummy that evades it, and times it. It reports whether any hit came out.
func (d *duel) frames(attack *Attack) (whiff bout, shown bool) {
	action, metres := d.character.Actions[d.name], d.touching()
	if action.Target == "single" {
		metres = min(metres, action.Range.At(1))
	}
	if !d.begin(d.ghost, d.ahead(d.origin[1], metres), "") {
		d.note(d.name, "it does not start with a fresh dummy in front of it, so it has no frame data")
		return whiff, false
	}
	d.finish(nil)
	whiff = *d.bout
	switch {
	case d.over():
		return whiff, false
	case len(whiff.active) == 0:
		d.note(d.name, "no hit comes out before it ends or within %d s, so it has no frame data: "+
			"see its hits' windows, and the if of any that goes straight to a target", patience)
		return whiff, false
	}
	first, last := whiff.active[0], whiff.active[len(whiff.active)-1]
	attack.Startup, attack.Active, attack.ActiveTicks = first-1, last-first+1, ranges(whiff.active)
	switch {
	case whiff.died:
		d.note(d.name, "the attacker dies, so it has no recovery or advantage")
	case !whiff.free():
		d.note(d.name, "the attacker is not free within %d s, so it has no recovery or advantage", patience)
	default:
		attack.Recovery = new(max(whiff.busy-last, 0))
	}
	if action.Channel != nil && action.Length().Up(d.TickRate) > longestHold*d.TickRate {
		d.note(d.name, "its channel is let go after %d s, and its figures are for that long", longestHold)
	}
	return whiff, true
}
