package feel

import (
	"cmp"
	"slices"
	"strings"

	"github.com/riposte-sim/riposte/components"
	"github.com/riposte-sim/riposte/rules"
	"github.com/riposte-sim/riposte/sim"
)

// A link is a way into an action: from none by its own binding or by a reaction, by a cancel, or as a follow-up.
type link struct {
	from, into string
	// press is empty for a follow-up and a cue.
	press, held, motion rules.Names
	runs, crouches      bool
	// cue is the number of the reaction that starts it, or 0.
	cue int
}

// A route is links that lead from no action to one.
type route []link

func (l link) follows() bool { return len(l.press) == 0 && l.cue == 0 }

// input spells the link's controls.
func (l link) input() string {
	text := strings.Join(append(slices.Clone(l.motion), l.press.Key()), " ")
	if len(l.held) > 0 {
		text += " holding " + l.held.Key()
	}
	return text
}

// label says how the link is taken, for a table that does not show the action's situation.
func (l link) label() string {
	switch {
	case l.cue > 0:
		return "(reaction)"
	case l.follows():
		return "(follow-up)"
	case l.crouches:
		return l.input() + ", crouching"
	case l.runs:
		return l.input() + ", running"
	}
	return l.input()
}

// sticks lists the directions of the link's motion, one for each tick. The stick must leave one to take it again.
func (l link) sticks() (directions []components.Direction) {
	for i, name := range l.motion {
		if i > 0 && name == l.motion[i-1] {
			directions = append(directions, components.DirectionNamed("neutral"))
		}
		directions = append(directions, components.DirectionNamed(name))
	}
	return directions
}

// lead is the ticks that the link's controls take, up to and with the press.
func (l link) lead() int {
	if l.crouches && l.from == "" {
		return max(len(l.sticks()), 2) // it must be down before the press
	}
	return max(len(l.sticks()), 1)
}

func (s *study) link(from string, by rules.Cancel) link {
	into := s.character.Actions[by.Into]
	l := link{from: from, into: by.Into, press: by.Button, held: rules.Names{by.Held}}
	l.runs = s.needs(by.Into, "run", "ground")
	l.crouches = s.needs(by.Into, "crouch", "ground") && !l.runs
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

// findRoutes finds a shortest route to each action that has one. It takes a reaction only where no press leads.
func (s *study) findRoutes() map[string]route {
	routes := map[string]route{}
	var cues []link
	for i, name := range s.cued {
		cues = append(cues, link{into: name, cue: i + 1, crouches: s.needs(name, "crouch", "ground")})
	}
	for _, firsts := range [][]link{s.starters(), cues} {
		var queue []route
		for _, l := range firsts {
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
	}
	return routes
}

// hold keeps the buttons of a running channel down. In a bout, it lets go once that is charged.
func (r *rig) hold() sim.Input {
	if r.character.Actions[r.state.Action].Channel == nil || r.bout != nil && r.charged(longestHold*r.TickRate) {
		return sim.Input{}
	}
	last, _ := r.world.Input(r.hero) // an actor that runs an action is there
	return sim.Input{Held: last.Held}
}

// charged reports whether the running action has had its full length, or some ticks.
func (r *rig) charged(most int) bool {
	return r.state.ActionTicks >= min(r.character.Actions[r.state.Action].Length().Up(r.TickRate), most)
}

// sustain is the input that lets the running action go on: a channel's button stays down, and so does a crouch.
func (r *rig) sustain() sim.Input {
	if r.needs(r.state.Action, "crouch", "ground") {
		return r.crouch(r.hold())
	}
	return r.hold()
}

// charge is sustain until the running action is charged.
func (r *rig) charge(most int) sim.Input {
	if r.charged(most) {
		return sim.Input{}
	}
	return r.sustain()
}

// await is the input until a link's controls begin: the hero is already crouched for it, or else ready to stand.
func (r *rig) await(l link) sim.Input {
	switch {
	case l.crouches:
		return r.crouch(r.hold())
	case l.from == "":
		return r.hold()
	}
	return r.sustain()
}

// play makes a link's press on the wait-th tick from now, on top of some input, and steps until its fate
// is known. If the link is taken, it returns the ticks that the last action had run.
func (r *rig) play(l link, wait int, base sim.Input) (elapsed int, taken bool) {
	press, held, sticks := r.buttons(l.press...), r.buttons(l.held...), l.sticks()
	if l.runs {
		held |= r.runButton()
	}
	for early := wait - 1; early > -r.patience; early-- {
		input := r.await(l)
		input.Move, input.Held = input.Move.Add(base.Move), input.Held|base.Held
		if early <= 0 {
			input.Held |= press | held
			if l.runs || slices.Contains(l.held, rules.HeldMove) {
				input.Move = r.forward.stick()
				if l.crouches {
					input = r.crouch(input)
				}
			}
		}
		if early == 0 {
			input.Pressed = press
		}
		if early >= 0 && early < len(sticks) {
			input.Move = sticks[len(sticks)-1-early].Facing(r.forward.stick()).Stick()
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
	for range r.patience {
		if r.event(sim.ActionStarted, l.into) != nil && l.from != l.into {
			return true
		}
		r.step(r.charge(r.patience))
	}
	return false
}

// prompt has a reaction start an action, which takes until the next tick, and reports whether it did.
func (r *rig) prompt(l link) bool {
	if r.world.SetResource(r.hero, r.cue, float64(l.cue)) != nil {
		return false
	}
	for range 2 {
		r.step(r.await(l))
		if r.event(sim.ActionStarted, l.into) != nil {
			return true
		}
	}
	return false
}

// take tries a link of any kind.
func (r *rig) take(l link, wait int) bool {
	if l.follows() {
		return r.follow(l)
	}
	if l.cue > 0 {
		return r.prompt(l)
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
