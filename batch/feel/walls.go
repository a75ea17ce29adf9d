package feel

import "github.com/riposte-sim/riposte/sim"

func (s *study) measureWallJumps() {
	for _, l := range s.starters() {
		if s.launches(l.into) && s.needs(l.into, "wall", "air") {
			s.measureWallJump(l)
		}
	}
}

func (s *study) measureWallJump(l link) {
	var r *rig
	for _, first := range s.preludes(route{l}) {
		if tried := s.enter(s.atWall(), first); tried != nil && tried.take(l, l.lead()) {
			r = tried
			break
		}
	}
	if r == nil {
		s.note(l.into, "it does not start beside a wall: %s", s.causes(l))
		return
	}
	path, jump := trace(r.before), WallJump{Action: l.into}
	for range s.patience {
		path.add(r)
		if s.over() {
			return
		}
		if r.atEdge {
			s.note(l.into, pastEdge)
			return
		}
		jump.Height = max(jump.Height, path.last().Height)
		if path.last().Height <= 0 {
			jump.AirTime, jump.Distance, jump.Arc = s.time(len(path.points)-2), path.last().Distance, path.arc()
			s.WallJumps = append(s.WallJumps, jump)
			return
		}
		r.step(sim.Input{Move: s.forward.stick(), Held: r.jumpHeld(r.buttons(l.press...))})
	}
	s.note(l.into, "it does not come down within %d s", patience)
}
