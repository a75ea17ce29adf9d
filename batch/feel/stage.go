package feel

import (
	"maps"
	"slices"
	"strings"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/riposte-sim/riposte/rules"
	"github.com/riposte-sim/riposte/sim"
)

// mostPreludes is how many other actions are tried as the one that makes an action's conditions hold.
const mostPreludes = 8

// A setting is a situation that an action may need.
type setting struct {
	name    string
	scenery scenery
	at      mgl32.Vec3
	// hold is the button that keeps up the mode, which is empty for a setting that needs none.
	hold, mode string
}

// settings lists the settings that the character can be in, the plainest first.
func (s *study) settings() []setting {
	m, high := s.character.Movement, mgl32.Vec3{0, sky, 0}
	all := []setting{
		{name: "ground", mode: "ground"},
		{name: "air", at: high, mode: "air"},
		{name: "landing", at: mgl32.Vec3{0, 0.5, 0}, mode: "air"},
	}
	if slices.ContainsFunc(s.names, func(name string) bool { return s.needs(name, "wall", "air") }) {
		all = append(all, s.atWall())
	}
	if m.Fly != nil {
		all = append(all, setting{name: "fly", at: high, hold: m.Fly.Button, mode: "fly"})
	}
	if m.Swim != nil {
		all = append(all, setting{name: "swim", scenery: scenery{water: true}, at: mgl32.Vec3{0, 498, 0}, mode: "swim"})
	}
	if m.Glide != nil {
		all = append(all, setting{name: "glide", at: high, hold: m.Glide.Button, mode: "glide"})
	}
	if m.Climb != nil {
		at := s.forward.at(100, -s.character.Body.Radius)
		all = append(all, setting{name: "climb", scenery: scenery{wall: sky}, at: at, hold: m.Climb.Button, mode: "climb"})
	}
	return append(all, setting{name: "stunned"})
}

// atWall has the wall behind the actor, so that the way forward is free.
func (s *study) atWall() setting {
	const height = 1000 // m: float32 still tells a tenth of a millimetre there
	at := s.forward.at(height, s.character.Body.Radius+onTop)
	return setting{name: "wall", scenery: scenery{backed: true}, at: at, mode: "air"}
}

// needs reports whether an action starts in some situation, and not in the wider one that includes it.
func (s *study) needs(action, situation, wider string) bool {
	when := s.character.Actions[action].When
	return slices.Contains(when, situation) && !slices.Contains(when, wider)
}

// A prelude is what is done before a route is tried.
type prelude struct {
	// after is actions to play to their ends, in order.
	after []string
	// full fills the resources that nothing spends too.
	full bool
	// held is buttons that go down long before, since each may start an action of its own.
	held rules.Names
	// lent is tags that it is simply given, since nothing that it can do alone gives them.
	lent []string
	// lean names where the stick is at each press, which an if may ask for.
	lean string
}

func (p prelude) String() string {
	switch {
	case len(p.after) > 0:
		return ", after " + strings.Join(p.after, " and ")
	case len(p.lent) > 0:
		return ", with " + strings.Join(p.lent, " and ")
	case p.lean != "":
		return ", stick " + p.lean
	case p.full:
		return ", all resources full"
	}
	return ""
}

// preludes lists those that may help a route, the plainest first.
func (s *study) preludes(way route) []prelude {
	all, conditional := []prelude{{}}, false
	var held rules.Names
	for _, l := range way {
		held = append(held, l.held...)
		gated := func(c rules.Cancel) bool { return c.Into == l.into && c.If != "" }
		conditional = conditional || s.character.Actions[l.into].If != "" ||
			len(s.character.Actions[l.into].Requires) > 0 || slices.ContainsFunc(s.character.Actions[l.from].Cancel, gated)
	}
	if len(held) > 0 {
		all = append(all, prelude{held: held})
	}
	if !conditional {
		return all
	}
	if givers := s.givers(way, map[string]bool{}); len(givers) > 0 {
		all = append(all, prelude{after: givers})
	}
	all = append(all, prelude{full: true})
	for _, lean := range slices.Sorted(maps.Keys(s.leans())) {
		all = append(all, prelude{lean: lean})
	}
	changers := slices.DeleteFunc(slices.Clone(s.names), func(name string) bool {
		action := s.character.Actions[name]
		return s.routes[name] == nil || len(action.Effects)+len(action.Reactions) == 0
	})
	for _, name := range changers[:min(len(changers), mostPreludes)] {
		all = append(all, prelude{after: []string{name}})
	}
	lent := slices.DeleteFunc(slices.Clone(s.lendable), func(tag string) bool {
		requires := func(l link) bool { return slices.Contains(s.character.Actions[l.into].Requires, tag) }
		return !slices.ContainsFunc(way, requires) || s.bornWith(tag)
	})
	if len(lent) > 0 {
		all = append(all, prelude{lent: lent})
	}
	return all
}

// leans has the directions of the stick that a formula can tell apart.
func (s *study) leans() map[string]mgl32.Vec2 {
	forward := s.forward.stick()
	leans := map[string]mgl32.Vec2{"forward": forward, "back": mgl32.Vec2{}.Sub(forward)}
	if s.character.Movement.Plane != "" {
		leans["up"], leans["down"] = mgl32.Vec2{0, 1}, mgl32.Vec2{0, -1}
	}
	return leans
}

// givers lists actions that give the tags which a route requires, each after those that it needs itself.
func (s *study) givers(way route, seen map[string]bool) (names []string) {
	for _, l := range way {
		for _, tag := range s.character.Actions[l.into].Requires {
			i := slices.IndexFunc(s.names, func(name string) bool { return s.routes[name] != nil && s.gives(name, tag) })
			if seen[tag] || i < 0 || s.bornWith(tag) {
				continue
			}
			seen[tag] = true
			names = append(append(names, s.givers(s.routes[s.names[i]], seen)...), s.names[i])
		}
	}
	return names
}

func (s *study) gives(action, tag string) bool {
	return gives(rules.Character{Actions: map[string]rules.Action{action: s.character.Actions[action]}}.Visit, tag)
}

// gives reports whether any effect in a character's or a level's rules has a tag.
func gives(visit func(rules.Visitor), tag string) (found bool) {
	visit(rules.Visitor{Effect: func(_ string, e *rules.Effect) { found = found || slices.Contains(e.Tags, tag) }})
	return found
}

func (s *study) bornWith(tag string) bool {
	r := s.newRig(scenery{}, mgl32.Vec3{})
	has, err := r.world.HasTag(r.hero, tag)
	return has && err == nil
}

// enter returns a rig in a setting, or nil if the prelude fails or the character does not stay in the setting.
func (s *study) enter(in setting, first prelude) *rig {
	r := s.newRig(in.scenery, in.at)
	if first.full {
		r.fill(func(string) bool { return true })
	}
	if len(first.after) > 0 && !r.perform(first.after, in.at) {
		return nil
	}
	for _, tag := range first.lent {
		r.lend(tag)
	}
	r.keep, r.lean = r.buttons(in.hold), s.leans()[first.lean]
	for range s.TickRate / 2 { // a glide waits for the top of a jump that the same button starts
		r.step(sim.Input{})
		if in.mode == "" && r.world.Stun(r.hero, s.TickRate) == nil || r.state.Mode == in.mode {
			r.holdEarly(first.held)
			return r
		}
	}
	return nil
}

// perform plays some actions on the floor, and then puts the hero somewhere. It reports whether all started.
func (r *rig) perform(actions []string, at mgl32.Vec3) bool {
	defer r.look()
	floor := r.forward.at(0, r.forward.of(at))
	if r.world.Teleport(r.hero, floor) != nil {
		return false
	}
	r.step(sim.Input{})
	r.addPuppet()
	for _, name := range actions {
		if len(r.walk(r.routes[name])) < len(r.routes[name]) {
			return false
		}
		r.rest()
	}
	puppet := r.target
	r.target = 0
	r.fill(r.spends)
	return r.world.Remove(puppet) == nil && r.world.Teleport(r.hero, at) == nil
}

// stage finds a setting in which a whole route can be taken, and returns a rig that is about to, with
// what walk gave. If there is none, it notes why under a subject, and the rig is nil.
func (s *study) stage(subject string, way route, puppet bool) (r *rig, where string, aims []int) {
	furthest := 0
	for _, first := range s.preludes(way) {
		for _, in := range s.settings() {
			if len(way) == 0 || s.over() {
				break
			}
			r = s.enter(in, first)
			if r == nil {
				continue
			}
			if puppet {
				r.addPuppet()
			}
			var start sim.Snapshot
			r.world.Save(&start)
			aims = r.walk(way)
			if len(aims) == len(way) && !s.over() {
				r.restore(&start)
				return r, in.name + first.String(), aims
			}
			furthest = max(furthest, len(aims))
		}
	}
	switch {
	case s.over():
	case len(way) == 0:
		s.note(subject, "no button, cancel, follow-up or reaction leads to it")
	case furthest == 0:
		s.note(subject, "%s starts in no setting that was tried: %s", way[0].into, s.causes(way[0]))
	default:
		l := way[furthest]
		s.note(subject, "%s never leads to %s within %d s: %s", l.from, l.into, patience, s.causes(l))
	}
	return nil, "", nil
}

// causes says where to look for what keeps a link from being taken.
func (s *study) causes(l link) string {
	action, text := s.character.Actions[l.into], "see its when, its cost, and what else its buttons start"
	gated := func(c rules.Cancel) bool { return c.Into == l.into && c.If != "" }
	if action.If != "" || slices.ContainsFunc(s.character.Actions[l.from].Cancel, gated) {
		text = "its if may never hold here; or " + text
	}
	if len(action.Requires) > 0 {
		text = "it requires " + strings.Join(action.Requires, " and ") + "; or " + text
	}
	if len(l.motion) > 0 && strings.Contains(l.motion[len(l.motion)-1], "back") && s.character.Movement.Face == "" {
		text = "it faces the stick, and so turns round in a motion that ends back; or " + text
	}
	return text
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
