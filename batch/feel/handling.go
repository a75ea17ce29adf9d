package feel

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/riposte-sim/riposte/sim"
)

func (s *study) measureHandling() {
	for _, in := range s.settings() {
		switch in.name {
		case "ground":
			s.handle(in)
			if s.character.Movement.RunSpeed > 0 {
				in.name = "run"
				s.handle(in)
			}
			if crouch := s.character.Movement.Crouch; crouch != nil && crouch.Speed > 0 {
				in.name = "crouch"
				s.handle(in)
			}
		case "air", "fly", "swim":
			s.handle(in)
		}
	}
}

func (s *study) handle(in setting) {
	r := s.enter(in, prelude{})
	if r == nil {
		return
	}
	for i := 0; in.mode == "swim" && i < s.patience && mgl32.Abs(r.state.Velocity[1]) > 0.001; i++ {
		r.step(sim.Input{}) // floating up takes a share of the acceleration
	}
	switch in.name {
	case "run":
		r.keep |= r.runButton()
	case "crouch":
		r.ducks = true
		r.step(sim.Input{})
	}
	start, started := r.settle(sim.Input{Move: s.forward.stick()})
	top := r.state
	if s.forward.of(top.Velocity) == 0 && !r.atEdge {
		s.note(in.name, "the stick does not move it")
		return
	}
	var atSpeed sim.Snapshot
	r.world.Save(&atSpeed)
	stop, stopped := r.settle(sim.Input{})
	distance := s.forward.of(r.state.Position.Sub(top.Position))
	r.restore(&atSpeed)
	turn, turned := r.settle(sim.Input{Move: s.forward.back().stick()})
	if r.atEdge {
		s.note(in.name, pastEdge)
		return
	}
	if !started || !stopped || !turned || r.state.Mode != in.mode {
		s.note(in.name, "its speed does not settle within %d s in that mode", patience)
		return
	}
	const slower = 0.01 // m/s
	if in.name == "run" && len(s.character.Movement.RunDrain) > 0 && -r.speed() < s.forward.of(top.Velocity)-slower {
		s.note(in.name, "a resource runs dry before it has turned round at full speed")
		return
	}
	s.Handling = append(s.Handling, Handling{
		in.name, s.forward.of(top.Velocity), s.time(start), s.time(stop), s.time(turn), distance,
	})
}

// settle holds an input, and counts the ticks on which it changes the speed forward.
func (r *rig) settle(input sim.Input) (ticks int, settled bool) {
	const rounding = 1e-3 // of the first change: what float32 leaves over for one more tick
	var least float32
	for ticks = range r.patience {
		before := r.speed()
		r.step(input)
		change := mgl32.Abs(r.speed() - before)
		if change <= least {
			return ticks, true
		}
		least = max(least, change*rounding)
	}
	return r.patience, false
}

func (s *study) measureGlide() {
	const drop = 10 // metres
	if s.character.Movement.Glide == nil {
		return
	}
	r := s.newRig(scenery{}, mgl32.Vec3{0, sky, 0})
	input := sim.Input{Move: s.forward.stick(), Held: r.buttons(s.character.Movement.Glide.Button)}
	var glide Glide
	ticks := 0
	for range s.patience {
		r.step(input)
		if r.state.Mode == "glide" {
			ticks, glide.Speed, glide.Sink = ticks+1, r.speed(), 0-r.state.Velocity[1]
		} else if ticks > 0 {
			if !r.state.Grounded {
				glide.Lasts = new(s.time(ticks))
			}
			break
		}
	}
	if ticks > 0 && glide.Lasts == nil && len(s.character.Movement.Glide.Drain) > 0 {
		s.note("glide", "no resource runs dry in the %.0f s that it is followed", s.time(ticks).Seconds)
	}
	switch {
	case r.atEdge:
		s.note("glide", pastEdge)
		return
	case ticks == 0:
		s.note("glide", "holding its button in the air does not start it")
		return
	case glide.Sink > 0:
		glide.Ratio = glide.Speed / glide.Sink
	default:
		s.note("glide", "it does not sink, so it has no ratio")
	}
	r = s.newRig(scenery{}, mgl32.Vec3{0, drop, 0})
	path := trace(r.state.Position)
	for i := 0; i < s.patience && !r.state.Grounded; i++ {
		r.step(input)
		path.add(r)
	}
	glide.Arc = path.arc()
	s.Glide = &glide
}
