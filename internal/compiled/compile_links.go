package compiled

import (
	"cmp"
	"fmt"
	"math"
	"math/bits"
	"slices"

	"github.com/riposte-sim/riposte/components"
	"github.com/riposte-sim/riposte/internal/bit"
	"github.com/riposte-sim/riposte/rules"
)

var (
	always = Window{From: 0, To: math.MaxInt32}
	never  = Window{From: math.MinInt32, To: math.MinInt32}
)

// linker works out what each button of one character starts.
type linker struct {
	site
	motions map[*Action]Needs
	starts  [components.MaxButtons][]*Action // directly or through a cancel
}

func (s site) links(byName map[string]*Action) {
	k := s.owner
	l, actions := linker{site: s, motions: map[*Action]Needs{}}, k.Definition.Actions
	k.links = make([][]Link, (len(k.Actions)+1)*components.MaxButtons)
	for i := range k.Actions {
		l.addMotion(&k.Actions[i], actions[k.Actions[i].Name].Motion)
	}
	for i := range k.Actions {
		own, action := &k.Actions[i], actions[k.Actions[i].Name]
		if len(action.Button) > 0 {
			l.add(0, action.Button, own, Link{Window: always, Needs: l.held(action.Held) | l.motions[own]})
		}
		for i, cancel := range action.Cancel {
			into, button, needs := byName[cancel.Into], cancel.Button, l.held(cancel.Held)
			if target := actions[cancel.Into]; len(button) == 0 || button.Key() == target.Button.Key() {
				button, needs = target.Button, needs|l.held(target.Held)|l.motions[into]
			}
			if cancel.OnHit {
				needs |= NeedsHit
			}
			guard := s.at(fmt.Sprint(own.Name, ".cancel.", i)).guard(cancel.If)
			l.add(own.place, button, into, Link{Window: s.window(cancel.From, cancel.To, action), Needs: needs, If: guard})
		}
	}
	l.finishChords()
	orderLinks(k.links)
	l.sortButtons()
}

func (l *linker) held(name string) Needs {
	if name == rules.HeldMove {
		return NeedsMove
	}
	return Needs(l.buttons(name))
}

func (l *linker) addMotion(into *Action, motion *rules.Motion) {
	if motion == nil {
		return
	}
	g := Motion{Bit: firstMotion << len(l.owner.Motions), Paths: make([][]components.Direction, 2)}
	g.Within = components.LocalTick(max(cmp.Or(motion.Within, rules.Seconds(0.3)).Down(l.set.TickRate), 1))
	into.Motion = true
	for _, name := range motion.Stick {
		key := components.DirectionNamed(name)
		g.Paths[0], g.Paths[1] = append(g.Paths[0], key), append(g.Paths[1], key.Mirrored())
	}
	if !motion.Mirror {
		g.Paths = g.Paths[:1]
	}
	l.owner.Motions, l.motions[into] = append(l.owner.Motions, g), g.Bit
}

func (l *linker) add(from int, names rules.Names, into *Action, link Link) {
	k, button := l.owner, l.button(names.Key())
	link.guarded = link.If != nil || into.If != nil || len(into.Requires) > 0
	link.priority, k.Guarded = k.Definition.Actions[into.Name].Priority, k.Guarded || link.guarded
	link.Into, link.When, link.Coyote, link.Buffered = into.ID, into.When, into.Coyote, into.Buffered
	if link.When&Stunned != 0 {
		k.Breakers |= button.Set()
		if link.Buffered {
			k.LateBreakers |= button.Set()
		}
	}
	if into.Skill != nil && into.Skill.Channel {
		link.Channel, k.Channels = true, k.Channels|button.Set()
	}
	links := &k.links[bindingOf(from, button)]
	*links, l.starts[button] = append(*links, link), append(l.starts[button], into)
	k.HasModifiers = k.HasModifiers || link.Needs != 0 || into.When&Running != 0 || link.If != nil || into.If != nil
	if len(names) > 1 && !slices.ContainsFunc(k.Chords, func(c Chord) bool { return c.Button == button }) {
		chord := Chord{Button: button}
		for _, name := range names {
			chord.Parts |= l.buttons(name)
		}
		k.Chords, k.Chorded = append(k.Chords, chord), k.Chorded|chord.Parts
	}
}

// finishChords puts the largest chords first, and lets a motion on one of a chord's buttons beat it.
func (l *linker) finishChords() {
	k := l.owner
	size := func(chord Chord) int { return bits.OnesCount32(uint32(chord.Parts)) }
	slices.SortStableFunc(k.Chords, func(a, b Chord) int { return size(b) - size(a) })
	for _, chord := range k.Chords {
		for at, links := range k.links {
			button := at % components.MaxButtons
			for _, link := range links {
				if chord.Parts>>button&1 == 1 && link.Needs >= firstMotion {
					k.links[at-button+int(chord.Button)] = append(k.links[at-button+int(chord.Button)], link)
				}
			}
		}
	}
}

// precedence is higher for the more particular of two bindings: a motion, then a modifier, then a run,
// a crouch or a wall.
func (l Link) precedence() (rank int) {
	if l.Needs >= firstMotion {
		rank += 4
	}
	if l.Needs&(NeedsHit-1) != 0 {
		rank += 2
	}
	if l.When&(Running|Crouching) != 0 && l.When&onGround == 0 || l.When&(AtWall|inAir) == AtWall {
		rank++
	}
	return rank
}

// orderLinks puts each list's best link last. Of equal priorities, one with a condition is the more particular.
func orderLinks(all [][]Link) {
	for _, links := range all {
		slices.SortStableFunc(links, func(a, b Link) int {
			return cmp.Or(a.precedence()-b.precedence(), a.priority-b.priority, bit.Of(a.guarded)-bit.Of(b.guarded),
				cmp.Compare(b.Into, a.Into))
		})
	}
}

// sortButtons notes, from what each button starts, how its presses are buffered.
func (l *linker) sortButtons() {
	k := l.owner
	var best [components.MaxButtons]components.ActionID
	for i, starts := range l.starts {
		button := components.Button(i)
		if len(starts) == 0 && k.Chorded&button.Set() == 0 {
			continue
		}
		if !slices.ContainsFunc(k.Chords, func(c Chord) bool { return c.Button == button }) {
			k.Buffered |= button.Set()
		}
		if !slices.ContainsFunc(starts, func(m *Action) bool { return m.Buffered }) {
			k.Instant |= button.Set()
		}
		if k.HasModifiers {
			k.Modifiable |= button.Set()
		}
		k.PressOrder, best[i] = append(k.PressOrder, button), math.MaxUint16
		for _, into := range starts {
			best[i] = min(best[i], into.ID)
		}
	}
	slices.SortStableFunc(k.PressOrder, func(a, b components.Button) int { return cmp.Compare(best[b], best[a]) })
}
