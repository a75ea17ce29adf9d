package bots

import (
	"cmp"
	"slices"

	"github.com/riposte-sim/riposte/components"
	"github.com/riposte-sim/riposte/exact"
	"github.com/riposte-sim/riposte/internal/compiled"
	"github.com/riposte-sim/riposte/sim"
)

// A moveset is one character as the fighter understands it.
type moveset struct {
	character *compiled.Character
	profiles  []profile // of the whole game, by id
	// options is what can be started with no action running, and then during each of the character's.
	options [][]option
	// spacing is the distance at which all its free attacks reach, in metres.
	spacing float32
	// closest is the distance within which the shortest of them passes its target by.
	closest float32
	juggles bool
	// cuts is the buttons that shorten a jump when they are let go.
	cuts sim.Buttons
}

// An option is a way into an action, and the controls that ask for it.
type option struct {
	*profile
	link        compiled.Link
	press, hold sim.Buttons
	// still wants the stick at rest, since the button would otherwise start another action.
	still bool
	// crouches says that the action starts on the ground only from a crouch.
	crouches bool
	motion   []components.Direction
	// worth is the damage of the action and, discounted, of the best combo from it.
	worth float32
	// opens is the attack that an action with no hits of its own, such as a stance, cancels into.
	opens *profile
}

func newMoveset(ruleSet *compiled.RuleSet, character *compiled.Character, profiles []profile) *moveset {
	m := &moveset{character: character, profiles: profiles}
	m.options = append(m.options, m.optionsDuring(&ruleSet.Actions[components.NoAction]))
	for i := range character.Actions {
		m.options = append(m.options, m.optionsDuring(&character.Actions[i]))
		m.cuts |= character.Actions[i].CutButton
	}
	m.appraise()
	for _, o := range m.options[0] {
		o.profile = cmp.Or(o.opens, o.profile)
		if o.damage == 0 {
			continue
		}
		m.juggles = m.juggles || o.EndOnLand
		reach := exact.Mul(o.reach(1), 0.8)
		if reach < o.near { // a lob, which lands in a narrow band
			reach = (o.near + o.reach(1)) / 2
		}
		grounded := o.crouches || o.link.When&compiled.InMode(components.Ground) != 0
		if grounded && len(o.Costs) == 0 && (m.spacing == 0 || reach < m.spacing) {
			m.spacing, m.closest = reach, o.near
		}
	}
	m.spacing = max(m.spacing, 2*character.Definition.Body.Radius)
	return m
}

// placeOf finds an action of the character in options.
func (m *moveset) placeOf(action components.ActionID) int {
	if action == components.NoAction {
		return 0
	}
	return int(action-m.character.Actions[0].ID) + 1
}

func (m *moveset) optionsDuring(running *compiled.Action) (options []option) {
	for _, button := range m.character.PressOrder {
		links := m.character.Links(running, button)
		for _, link := range links {
			o := option{profile: &m.profiles[link.Into], link: link, press: button.Set(), hold: sim.Buttons(link.Needs)}
			for _, chord := range m.character.Chords {
				if chord.Button == button {
					o.press = chord.Parts
				}
			}
			for _, motion := range m.character.Motions {
				if link.Needs&motion.Bit != 0 {
					o.motion = motion.Paths[0]
				}
			}
			if !m.canMake(o.motion) {
				continue
			}
			if posture := m.character.Posture; posture != nil && posture.Crouches {
				o.crouches = link.When&(compiled.Crouching|compiled.InMode(components.Ground)) == compiled.Crouching
			}
			if link.When&compiled.Running != 0 && link.When&compiled.InMode(components.Ground) == 0 {
				o.hold |= m.character.Run
				o.link.Needs |= compiled.NeedsMove
			}
			if o.CutButton != 0 || o.Skill != nil && o.Skill.Channel {
				o.hold |= o.press
			}
			o.still = o.link.Needs&compiled.NeedsMove == 0 &&
				slices.ContainsFunc(links, func(l compiled.Link) bool {
					return l.Needs&compiled.NeedsMove != 0 && l.When&link.When != 0
				})
			options = append(options, o)
		}
	}
	return options
}

// canMake is false for a motion that ends backward, if the stick would turn the character round.
func (m *moveset) canMake(motion []components.Direction) bool {
	if len(motion) == 0 || m.character.Turns {
		return true
	}
	last := motion[len(motion)-1]
	return last < components.Relative || (last - components.Relative).Stick()[0] >= 0
}

// appraise looks some cancels ahead.
func (m *moveset) appraise() {
	const depth, discount = 4, 0.7
	combos := make([]float32, len(m.options)) // the best that can follow each action
	for range depth {
		for place, options := range m.options {
			for i := range options {
				o := &options[i]
				for _, next := range m.options[m.placeOf(o.ID)] {
					if o.opens == nil && o.damage == 0 && next.damage > 0 && len(next.Costs) == 0 && !o.evades && !o.jumps {
						o.opens = next.profile
					}
				}
				o.worth = o.damage + exact.Mul(discount, combos[m.placeOf(o.ID)])
				if len(o.Costs) == 0 {
					combos[place] = max(combos[place], o.worth)
				}
			}
		}
	}
}
