package compiled

import (
	"cmp"
	"math"
	"math/bits"
	"slices"

	"github.com/riposte-sim/riposte/components"
	"github.com/riposte-sim/riposte/rules"
)

var (
	always = Window{From: 0, To: math.MaxInt32}
	never  = Window{From: math.MinInt32, To: math.MinInt32}
)

// linker works out what each button of one kind starts.
type linker struct {
	*compiler
	owner    *Character
	motions map[*Action]Needs
	starts  [components.MaxButtons][]*Action // directly or through a cancel
}

func (c *compiler) links(k *Character, byName map[string]*Action) {
	l, actions := linker{compiler: c, owner: k, motions: map[*Action]Needs{}}, k.Definition.Actions
	k.links = make([][]Link, (len(k.Actions)+1)*components.MaxButtons)
	for i := range k.Actions {
		l.addMotion(&k.Actions[i], actions[k.Actions[i].Name].Motion)
	}
	for i := range k.Actions {
		move, action := &k.Actions[i], actions[k.Actions[i].Name]
		if len(action.Button) > 0 {
			l.add(0, action.Button, always, move, l.held(action.Held)|l.motions[move])
		}
		for _, cancel := range action.Cancel {
			into, button, needs := byName[cancel.Into], cancel.Button, l.held(cancel.Held)
			if target := actions[cancel.Into]; len(button) == 0 || button.Key() == target.Button.Key() {
				button, needs = target.Button, needs|l.held(target.Held)|l.motions[into]
			}
			if cancel.OnHit {
				needs |= NeedsHit
			}
			l.add(move.place, button, c.window(cancel.From, cancel.To, action), into, needs)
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

func (l *linker) addMotion(move *Action, motion *rules.Motion) {
	if motion == nil {
		return
	}
	keypad := []string{"", "down_left", "down", "down_right", "left", "neutral", "right", "up_left", "up", "up_right"}
	g := Motion{Bit: firstMotion << len(l.owner.Motions), Paths: make([][]components.Direction, 2)}
	g.Within = components.LocalTick(max(cmp.Or(motion.Within, rules.Seconds(0.3)).Down(l.set.TickRate), 1))
	move.Motion = true
	for _, name := range motion.Stick {
		key := components.Direction(slices.Index(keypad, name))
		g.Paths[0], g.Paths[1] = append(g.Paths[0], key), append(g.Paths[1], key+2-2*((key-1)%3))
	}
	if !motion.Mirror {
		g.Paths = g.Paths[:1]
	}
	l.owner.Motions, l.motions[move] = append(l.owner.Motions, g), g.Bit
}

func (l *linker) add(from int, names rules.Names, window Window, into *Action, needs Needs) {
	k, button := l.owner, l.button(names.Key())
	link := Link{Window: window, When: into.When, Needs: needs, Into: into.ID, Buffered: into.Buffered}
	if into.Skill != nil && into.Skill.Channel {
		link.Channel, k.Channels = true, k.Channels|button.Set()
	}
	links := &k.links[from*components.MaxButtons+int(button)]
	*links, l.starts[button] = append(*links, link), append(l.starts[button], into)
	k.HasModifiers = k.HasModifiers || needs != 0 || into.When&Running != 0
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
	slices.SortStableFunc(k.Chords, func(a, b Chord) int { return bits.OnesCount32(uint32(b.Parts)) - bits.OnesCount32(uint32(a.Parts)) })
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

// precedence is higher for the more particular of two bindings: a motion, then held, then run.
func (l Link) precedence() int {
	return 4*min(int(l.Needs/firstMotion), 1) + 2*int(min(l.Needs%NeedsHit, 1)) + int(min(l.When&Running, 1)&^min(l.When&onGround, 1))
}

// orderLinks puts each list's best link last. An empty list gets one that leads nowhere: open for an
// idle actor, whose press is then out of context, and shut for a busy one.
func orderLinks(all [][]Link) {
	idle, busy := []Link{{Window: always}}, []Link{{Window: never}}
	for i, links := range all {
		switch {
		case len(links) > 0:
			slices.SortStableFunc(links, func(a, b Link) int { return cmp.Or(a.precedence()-b.precedence(), cmp.Compare(b.Into, a.Into)) })
		case i < components.MaxButtons:
			all[i] = idle
		default:
			all[i] = busy
		}
	}
}

// sortButtons notes, from what each button starts, how its presses are buffered.
func (l *linker) sortButtons() {
	k := l.owner
	var best [components.MaxButtons]components.ActionID
	for i, moves := range l.starts {
		button := components.Button(i)
		if len(moves) == 0 && k.Chorded&button.Set() == 0 {
			continue
		}
		if !slices.ContainsFunc(k.Chords, func(c Chord) bool { return c.Button == button }) {
			k.Buffered |= button.Set()
		}
		if !slices.ContainsFunc(moves, func(m *Action) bool { return m.Buffered }) {
			k.Instant |= button.Set()
		}
		if k.HasModifiers {
			k.Modifiable |= button.Set()
		}
		k.PressOrder, best[i] = append(k.PressOrder, button), math.MaxUint16
		for _, move := range moves {
			best[i] = min(best[i], move.ID)
		}
	}
	slices.SortStableFunc(k.PressOrder, func(a, b components.Button) int { return cmp.Compare(best[b], best[a]) })
}
