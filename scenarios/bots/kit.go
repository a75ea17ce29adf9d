package bots

import (
	"cmp"
	"slices"

	"github.com/riposte-sim/riposte/components"
	"github.com/riposte-sim/riposte/exact"
	"github.com/riposte-sim/riposte/internal/compiled"
	"github.com/riposte-sim/riposte/sim"
)

// A kit is one character as the fighter understands it.
type kit struct {
	kind     *compiled.Character
	profiles []profile // of the whole game, by id
	// options is what can be started with no action running, and then during each of the kind's.
	options [][]option
	// spacing is the distance at which all its free attacks reach, in metres.
	spacing float32
	// closest is the distance within which the shortest of them passes its target by.
	closest float32
	juggles bool
	// cuts is the buttons that shorten a jump when they are let go.
	cuts sim.Buttons
}

// An option is a way into a move, and the controls that ask for it.
type option struct {
	*profile
	link        compiled.Link
	press, hold sim.Buttons
	// still wants the stick at rest, since the button would otherwise start another move.
	still  bool
	motion []components.Direction
	// worth is the damage of the move and, discounted, of the best combo from it.
	worth float32
	// opens is the attack that a move with no hits of its own, such as a stance, cancels into.
	opens *profile
}

func newKit(book *compiled.RuleSet, kind *compiled.Character, profiles []profile) *kit {
	k := &kit{kind: kind, profiles: profiles}
	k.options = append(k.options, k.optionsDuring(&book.Actions[components.NoAction]))
	for i := range kind.Actions {
		k.options = append(k.options, k.optionsDuring(&kind.Actions[i]))
		k.cuts |= kind.Actions[i].CutButton
	}
	k.appraise()
	for _, o := range k.options[0] {
		o.profile = cmp.Or(o.opens, o.profile)
		if o.damage == 0 {
			continue
		}
		k.juggles = k.juggles || o.EndOnLand
		reach := exact.Mul(o.reach(1), 0.8)
		if o.link.When&compiled.InMode(components.Ground) != 0 && len(o.Costs) == 0 && (k.spacing == 0 || reach < k.spacing) {
			k.spacing, k.closest = reach, o.near
		}
	}
	k.spacing = max(k.spacing, 2*kind.Definition.Body.Radius)
	return k
}

// place finds a move of the kind's in options.
func (k *kit) place(action components.ActionID) int {
	if action == components.NoAction {
		return 0
	}
	return int(action-k.kind.Actions[0].ID) + 1
}

func (k *kit) optionsDuring(running *compiled.Action) (options []option) {
	for _, button := range k.kind.PressOrder {
		links := k.kind.Links(running, button)
		for _, link := range links {
			if link.Into == components.NoAction {
				continue
			}
			o := option{profile: &k.profiles[link.Into], link: link, press: button.Set(), hold: sim.Buttons(link.Needs)}
			for _, chord := range k.kind.Chords {
				if chord.Button == button {
					o.press = chord.Parts
				}
			}
			for _, gesture := range k.kind.Motions {
				if link.Needs&gesture.Bit != 0 {
					o.motion = gesture.Paths[0]
				}
			}
			if link.When&compiled.Running != 0 && link.When&compiled.InMode(components.Ground) == 0 {
				o.hold |= k.kind.Run
				o.link.Needs |= compiled.NeedsMove
			}
			if o.CutButton != 0 || o.Skill != nil && o.Skill.Channel {
				o.hold |= o.press
			}
			o.still = o.link.Needs&compiled.NeedsMove == 0 &&
				slices.ContainsFunc(links, func(l compiled.Link) bool { return l.Needs&compiled.NeedsMove != 0 && l.When&link.When != 0 })
			options = append(options, o)
		}
	}
	return options
}

// appraise looks some cancels ahead.
func (k *kit) appraise() {
	const depth, discount = 4, 0.7
	combos := make([]float32, len(k.options)) // the best that can follow each move
	for range depth {
		for place, options := range k.options {
			for i := range options {
				o := &options[i]
				for _, next := range k.options[k.place(o.ID)] {
					if o.opens == nil && o.damage == 0 && next.damage > 0 && len(next.Costs) == 0 && !o.evades && !o.jumps {
						o.opens = next.profile
					}
				}
				o.worth = o.damage + exact.Mul(discount, combos[k.place(o.ID)])
				if len(o.Costs) == 0 {
					combos[place] = max(combos[place], o.worth)
				}
			}
		}
	}
}
