package feel

import (
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/riposte-sim/riposte/components"
	"github.com/riposte-sim/riposte/rules"
	"github.com/riposte-sim/riposte/sim"
)

// mostAirJumps is where a character that never runs out of them is stopped.
const mostAirJumps = 8

// A leap is a way over an obstacle. With no jump, it is a walk.
type leap struct {
	jump     link
	approach string
	tapped   bool
	airJumps int
	// late saves each air jump until the actor is about to fall below its start, which goes furthest.
	late bool
	// runUp is the ticks before the jump's controls.
	runUp int
	// top is the height that it reaches on level ground.
	top float32
}

// A flight is what a leap did.
type flight struct {
	*tracer
	airJumps []string
	// top is the highest point, and topAt how far forward it is.
	top    float32
	topAt  float32
	landed bool
}

func (s *study) launches(name string) bool {
	launch := s.character.Actions[name].Launch
	return launch != nil && launch.Up > 0
}

// jumps lists the bindings that launch upward, but for those that only a wall allows.
func (s *study) jumps() []link {
	return slices.DeleteFunc(s.starters(), func(l link) bool {
		return !s.launches(l.into) || slices.Equal(s.character.Actions[l.into].When, []string{"wall"})
	})
}

func (s *study) measureJumps() {
	if s.enter(s.settings()[0], prelude{}) == nil {
		s.note("jumps, gaps and ledges", "it does not stay on the ground")
		return
	}
	if s.character.Movement.GroundSpeed > 0 {
		s.Walk = new(s.reach(s.runUp(leap{approach: "walk"}), flight{}))
	}
	used := s.measureEachJump()
	for _, l := range s.jumps() {
		if !used[l.into] && !s.needs(l.into, "wall", "air") {
			used[l.into] = s.measureEquipped(l)
		}
	}
	for _, l := range s.jumps() {
		if !used[l.into] && !s.over() && !s.needs(l.into, "wall", "air") {
			s.note(l.into, "it starts neither from the ground nor after a jump from there: %s", s.causes(l))
		}
	}
	for _, name := range s.names {
		if s.launches(name) && len(s.character.Actions[name].Button) == 0 && !s.attacks(name) {
			s.note(name, "it has no button of its own, so it is not measured as a jump")
		}
	}
}

// measureEachJump adds the rows of every jump from the ground, and returns the actions that they have used.
func (s *study) measureEachJump() map[string]bool {
	used := map[string]bool{}
	for _, l := range s.jumps() {
		for _, approach := range []string{"run", "walk", "stand"} {
			if approach == "run" && (s.character.Movement.RunSpeed <= 0 || l.crouches) {
				continue
			}
			if s.measureJump(s.runUp(leap{jump: l, approach: approach}), used) {
				break
			}
		}
	}
	return used
}

// measureEquipped adds the rows that use a jump once other actions have given the tags that it requires.
// It reports whether the jump starts.
func (s *study) measureEquipped(l link) bool {
	givers, plain := s.givers(route{l}, map[string]bool{}), s.Jumps
	if len(givers) == 0 {
		return false
	}
	s.worn, s.Jumps = givers, nil
	used := s.measureEachJump()
	others := func(j Jump) bool { return j.Action != l.into && !slices.Contains(j.AirJumps, l.into) }
	s.worn, s.Jumps = nil, append(plain, slices.DeleteFunc(s.Jumps, others)...)
	return used[l.into]
}

// measureJump adds a row for each way of making a jump, and reports whether it starts at all.
func (s *study) measureJump(held leap, used map[string]bool) (starts bool) {
	name, ways := held.jump.into, []leap{held}
	if s.character.Actions[name].ReleaseCut != nil {
		ways = append(ways, held)
		ways[1].tapped = true
	}
	for held.airJumps <= mostAirJumps {
		held.airJumps++
		ways = append(ways, held)
	}
	for _, way := range ways {
		r := s.newRig(scenery{}, mgl32.Vec3{})
		f := r.leap(way, nil)
		if f.tracer == nil || len(f.airJumps) < way.airJumps {
			break
		}
		starts, used[name] = true, true
		for _, name := range f.airJumps {
			used[name] = true
		}
		if way.airJumps > mostAirJumps {
			s.note(name, "it has more than the %d air jumps that are shown", mostAirJumps)
			break
		}
		if r.atEdge {
			s.note(name, "with %d air jumps, %s", way.airJumps, pastEdge)
			break
		}
		if !f.landed {
			s.note(name, "with %d air jumps, it does not come down within %d s", way.airJumps, patience)
			break
		}
		jump := Jump{
			Action: name, Tapped: way.tapped, AirJumps: f.airJumps, Approach: way.approach, After: s.worn,
			Height: f.top, AirTime: s.time(len(f.points) - 2), Distance: f.last().Distance,
			Reach: s.reach(way, f), Arc: f.arc(),
		}
		if !s.over() {
			s.Jumps = append(s.Jumps, jump)
		}
	}
	return starts
}

// runUp gives a leap the time that it takes to reach top speed.
func (s *study) runUp(way leap) leap {
	r := s.newRig(scenery{}, mgl32.Vec3{})
	way.runUp, _ = r.settle(r.approach(way))
	return way
}

func (r *rig) approach(way leap) (input sim.Input) {
	if way.approach != "stand" {
		input.Move = r.forward.stick()
	}
	if way.approach == "run" {
		input.Held = r.runButton()
	}
	if way.jump.crouches && r.state.Grounded {
		return r.crouch(input)
	}
	return input
}

// takeOff runs up and jumps, and reports whether the jump started.
func (r *rig) takeOff(way leap) bool {
	for range way.runUp {
		r.step(r.approach(way))
	}
	if way.jump.into == "" {
		return true
	}
	_, jumped := r.play(way.jump, way.jump.lead(), r.approach(way))
	return jumped
}

// leap takes off and steers forward until done says so or, with none, until the actor lands.
// If the jump does not start, the flight is zero.
func (r *rig) leap(way leap, done func(f *flight) bool) (f flight) {
	if !r.takeOff(way) {
		return f
	}
	f.tracer = trace(r.before)
	button, airJumps := r.buttons(way.jump.press...), r.jumps()
	for range r.patience {
		f.add(r)
		if height := f.last().Height; height > f.top {
			f.top, f.topAt = height, r.forward.of(r.state.Position)
		}
		f.landed = r.state.Grounded
		if done == nil && f.landed || done != nil && done(&f) {
			break
		}
		input, rise := r.approach(way), r.state.Velocity[1]
		input.Move = r.forward.stick()
		if !way.tapped {
			input.Held |= r.jumpHeld(button)
		}
		due := rise <= 0 && (!way.late || r.state.Position[1]+rise/float32(r.TickRate) <= 0)
		if due && !f.landed && len(f.airJumps) < way.airJumps {
			if l, jumped := r.airJump(airJumps, input); jumped {
				f.airJumps, button = append(f.airJumps, l.into), r.buttons(l.press...)
				continue
			}
		}
		r.step(input)
	}
	return f
}

// jumpHeld is the buttons that a full jump has down: its own to the top, and that of the apex, unless it also holds
// a mode, such as a glide, or starts something else.
func (r *rig) jumpHeld(jump sim.Buttons) (held sim.Buttons) {
	if r.state.Velocity[1] > 0 {
		held = jump
	}
	name, _, _ := r.character.Movement.PostureButtons()
	apex := r.buttons(name)
	holdsMode := func(mode rules.HeldMode) bool { return mode.Button == name }
	starts := func(action string) bool { return slices.Contains(r.character.Actions[action].Button, name) }
	if apex == 0 || slices.ContainsFunc(r.character.Movement.HeldModes(), holdsMode) ||
		apex&jump == 0 && slices.ContainsFunc(r.names, starts) {
		return held
	}
	return held | apex
}

// airJump makes the first jump that starts now. If none does, the rig is as it was.
func (r *rig) airJump(jumps []link, input sim.Input) (link, bool) {
	var before sim.Snapshot
	for _, l := range jumps {
		if why, err := r.world.CanStart(r.hero, l.into); err != nil || why != components.CanStart {
			continue
		}
		r.world.Save(&before)
		if _, jumped := r.play(l, l.lead(), input); jumped && !r.state.Grounded && r.before[1] != 0 {
			return l, true
		}
		r.restore(&before)
	}
	return link{}, false
}
