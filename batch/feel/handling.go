package feel

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/riposte-sim/riposte/sim"
)

func (s *study) measureHandling() {
	for _, in := range s.settings() {
		switch in.name {
		case "ground":
			s.handle(in, false)
			if s.character.Movement.RunSpeed > 0 {
				in.name = "run"
				s.handle(in, true)
			}
		case "air", "fly", "swim":
			s.handle(in, false)
		}
	}
}

func (s *study) handle(in setting, run bool) {
	r := s.enter(in)
	if r == nil {
		return
	}
	for i := 0; in.mode == "swim" && i < s.patience && mgl32.Abs(r.state.Velocity[1]) > 0.001; i++ {
		r.step(sim.Input{}) // floating up takes a share of the acceleration
	}
	if run {
		r.keep |= r.runButton()
	}
	start, started := r.settle(sim.Input{Move: forward})
	top := r.state
	if top.Velocity[2] == 0 && !r.atEdge {
		s.note(in.name, "the stick does not move it")
		return
	}
	var atSpeed sim.Snapshot
	r.world.Save(&atSpeed)
	stop, stopped := r.settle(sim.Input{})
	distance := r.state.Position[2] - top.Position[2]
	r.restore(&atSpeed)
	turn, turned := r.settle(sim.Input{Move: mgl32.Vec2{0, -1}})
	if r.atEdge {
		s.note(in.name, pastEdge)
		return
	}
	if !started || !stopped || !turned || r.state.Mode != in.mode {
		s.note(in.name, "its speed does not settle within %d s in that mode", patience)
		return
	}
	s.Handling = append(s.Handling, Handling{
		in.name, top.Velocity[2], s.time(start), s.time(stop), s.time(turn), distance,
	})
}

// settle holds an input, and counts the ticks on which it changes the speed forward.
func (r *rig) settle(input sim.Input) (ticks int, settled bool) {
	const rounding = 1e-3 // of the first change: what float32 leaves over for one more tick
	var least float32
	for ticks = range r.patience {
		before := r.state.Velocity[2]
		r.step(input)
		change := mgl32.Abs(r.state.Velocity[2] - before)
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
	input := sim.Input{Move: forward, Held: r.buttons(s.character.Movement.Glide.Button)}
	var glide Glide
	ticks := 0
	for range s.patience {
		r.step(input)
		if r.state.Mode == "glide" {
			ticks, glide.Speed, glide.Sink = ticks+1, r.state.Velocity[2], 0-r.state.Velocity[1]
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
