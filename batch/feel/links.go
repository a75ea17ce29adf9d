package feel

import (
	"cmp"
	"slices"
	"strings"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/riposte-sim/riposte/components"
	"github.com/riposte-sim/riposte/rules"
	"github.com/riposte-sim/riposte/sim"
)

// A link is a way into an action: from none by its own binding, by a cancel, or as a follow-up.
type link struct {
	from, into string
	// press is empty for a follow-up.
	press, held, motion rules.Names
	runs                bool
}

// A route is links that lead from no action to one.
type route []link

func (l link) follows() bool { return len(l.press) == 0 }

// input spells the link's controls.
func (l link) input() string {
	text := strings.Join(append(slices.Clone(l.motion), l.press.Key()), " ")
	if len(l.held) > 0 {
		text += " holding " + l.held.Key()
	}
	return text
}

// lead is the ticks that the link's controls take, up to and with the press.
func (l link) lead() int { return max(len(l.motion), 1) }

func (s *study) link(from string, by rules.Cancel) link {
	into := s.character.Actions[by.Into]
	l := link{from: from, into: by.Into, press: by.Button, held: rules.Names{by.Held}}
	l.runs = slices.Contains(into.When, "run") && !slices.Contains(into.When, "ground")
	if len(l.press) == 0 || l.press.Key() == into.Button.Key() {
		l.press, l.held = into.Button, append(l.held, into.Held)
		if into.Motion != nil {
			l.motion = into.Motion.Stick
		}
	}
	l.held = slices.DeleteFunc(slices.Compact(l.held), func(name string) bool { return name == "" })
	return l
}

// starters lists the links from no action.
func (s *study) starters() (links []link) {
	for _, name := range s.names {
		if len(s.character.Actions[name].Button) > 0 {
			links = append(links, s.link("", rules.Cancel{Into: name}))
		}
	}
	return links
}

// exits lists the links from an action. Cancels that differ only in their windows are one.
func (s *study) exits(name string) (links []link) {
	action := s.character.Actions[name]
	for _, cancel := range action.Cancel {
		l := s.link(name, cancel)
		if !slices.ContainsFunc(links, func(other link) bool { return other.into == l.into && other.input() == l.input() }) {
			links = append(links, l)
		}
	}
	if action.Then != "" {
		links = append(links, link{from: name, into: action.Then})
	}
	return links
}

// routes finds a shortest route to each action that has one.
func (s *study) routes() map[string]route {
	routes := map[string]route{}
	var queue []route
	for _, l := range s.starters() {
		queue = append(queue, route{l})
	}
	for ; len(queue) > 0; queue = queue[1:] {
		if way, name := queue[0], queue[0][len(queue[0])-1].into; routes[name] == nil {
			routes[name] = way
			for _, l := range s.exits(name) {
				queue = append(queue, append(slices.Clone(way), l))
			}
		}
	}
	return routes
}

// stick points along a direction of a motion, such as down_left.
func stick(direction string) (v mgl32.Vec2) {
	for part := range strings.SplitSeq(direction, "_") {
		v = v.Add(map[string]mgl32.Vec2{"up": {0, 1}, "down": {0, -1}, "right": {1, 0}, "left": {-1, 0}}[part])
	}
	return v
}

// sustain is the input that lets the running action go on: a channel's button stays down.
func (r *rig) sustain() sim.Input {
	if r.character.Actions[r.state.Action].Channel == nil {
		return sim.Input{}
	}
	last, _ := r.world.Input(r.hero) // an actor that runs an action is there
	return sim.Input{Held: last.Held}
}

// play makes a link's press on the wait-th tick from now, on top of some input, and steps until its fate
// is known. If the link is taken, it returns the ticks that the last action had run.
func (r *rig) play(l link, wait int, base sim.Input) (elapsed int, taken bool) {
	press, held := r.buttons(l.press...), r.buttons(l.held...)
	if l.runs {
		held |= r.runButton()
	}
	for early := wait - 1; early > -r.patience; early-- {
		input := r.sustain()
		input.Move, input.Held = base.Move, input.Held|base.Held
		if early <= 0 {
			input.Held |= press | held
			if l.runs || slices.Contains(l.held, rules.HeldMove) {
				input.Move = forward
			}
		}
		if early == 0 {
			input.Pressed = press
		}
		if early >= 0 && early < len(l.motion) {
			input.Move = stick(l.motion[len(l.motion)-1-early])
		}
		elapsed = r.state.ActionTicks
		r.step(input)
		started := r.event(sim.ActionStarted, l.into) != nil
		if end := r.event(sim.ActionEnded, l.from); end != nil {
			return elapsed, started && end.Reason == components.Cancelled
		}
		if started || early <= 0 && r.state.Buffered|r.state.Chording == 0 || r.state.Action == "" && l.from != "" {
			return elapsed, started
		}
	}
	return 0, false
}

// follow plays an action to its full length, and reports whether its follow-up then starts.
func (r *rig) follow(l link) bool {
	length := r.character.Actions[l.from].Length().Up(r.TickRate)
	for range r.patience {
		if r.event(sim.ActionStarted, l.into) != nil && l.from != l.into {
			return true
		}
		input := r.sustain()
		if r.state.ActionTicks >= length {
			input.Held = 0
		}
		r.step(input)
	}
	return false
}

// take tries a link of any kind.
func (r *rig) take(l link, wait int) bool {
	if l.follows() {
		return r.follow(l)
	}
	_, taken := r.play(l, wait, sim.Input{})
	return taken
}

// walk takes a route, each cancel in the middle of the presses that get it. It returns those ticks, with
// 0 for the other links, as far as it came.
func (r *rig) walk(way route) (aims []int) {
	for _, l := range way {
		aim := 0
		if l.from != "" && !l.follows() {
			presses := r.scan(l).Presses
			if len(presses) == 0 {
				break
			}
			widest := slices.MaxFunc(presses, func(a, b Range) int { return (a.To - a.From) - (b.To - b.From) })
			aim = (widest.From + widest.To) / 2
		}
		if !r.take(l, cmp.Or(aim, l.lead())) {
			break
		}
		aims = append(aims, aim)
	}
	return aims
}

// stage finds a setting in which a whole route can be taken, and returns a rig that is about to, with
// what walk gave. If there is none, it notes why under a subject, and the rig is nil.
func (s *study) stage(subject string, way route, dummy bool) (r *rig, where string, aims []int) {
	var held rules.Names
	for _, l := range way {
		held = append(held, l.held...)
	}
	furthest := 0
	heldEarly := []rules.Names{nil}
	if len(held) > 0 {
		// A button to be held may start an action of its own, and must then be down from long before.
		heldEarly = append(heldEarly, held)
	}
	for _, early := range heldEarly {
		for _, in := range s.settings() {
			if len(way) == 0 || s.over() {
				break
			}
			r = s.enter(in)
			if r == nil {
				continue
			}
			r.holdEarly(early)
			if dummy {
				r.addDummy()
			}
			var start sim.Snapshot
			r.world.Save(&start)
			aims = r.walk(way)
			if len(aims) == len(way) && !s.over() {
				r.restore(&start)
				return r, in.name, aims
			}
			furthest = max(furthest, len(aims))
		}
	}
	const causes = "see its when, its cost, and what else its buttons start"
	switch {
	case s.over():
	case len(way) == 0:
		s.note(subject, "no button, cancel or follow-up leads to it")
	case furthest == 0:
		s.note(subject, "%s starts in no setting that was tried: %s", way[0].into, causes)
	default:
		s.note(subject, "%s never leads to %s within %d s: %s", way[furthest].from, way[furthest].into, patience, causes)
	}
	return nil, "", nil
}

func (r *rig) holdEarly(names rules.Names) {
	r.keep |= r.buttons(names...)
	for i := 0; len(names) > 0 && i < r.patience; i++ {
		r.step(sim.Input{})
		if r.state.Action == "" && r.state.Buffered|r.state.Chording == 0 {
			return
		}
	}
}
