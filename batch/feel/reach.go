package feel

import "github.com/go-gl/mathgl/mgl32"

const (
	// resolution is how closely a gap or a ledge is found, and largest the most that is tried, in metres.
	resolution, largest = 1.0 / 256, 2048
	// onTop is how far under a platform's top the feet still count as on it.
	onTop = 0.01
)

// reach finds what a leap gets over. The flight is that leap on level ground.
func (s *study) reach(way leap, level flight) (reach Reach) {
	margin := s.character.Body.Radius + onTop
	way.top = level.top
	// A ledge is tried from against it, and with the top of the arc at its edge.
	starts := []float32{margin}
	if way.jump.into != "" {
		starts = append(starts, min(margin+level.topAt, far))
	}
	for _, back := range starts {
		s.search(&reach.Ledge, &reach.LedgeOrMore, func(height float32) outcome {
			return s.cross(way, scenery{wall: height}, back)
		})
	}
	r := s.newRig(scenery{}, mgl32.Vec3{})
	r.takeOff(leap{jump: link{crouches: way.jump.crouches}, approach: way.approach, runUp: way.runUp})
	back := min(max(s.forward.of(r.state.Position), 0)+margin, far)
	if way.approach == "stand" {
		back = 0
	}
	way.late = true
	for _, way.runUp = range s.lastMoments(way, back) {
		s.search(&reach.Gap, &reach.GapOrMore, func(width float32) outcome {
			return s.cross(way, scenery{gap: width}, back)
		})
	}
	return reach
}

// lastMoments lists the run-ups that jump on the last tick before an edge, and on the last of coyote time.
func (s *study) lastMoments(way leap, back float32) []int {
	if way.jump.into == "" || way.approach == "stand" {
		return []int{way.runUp}
	}
	brink := func() *rig { return s.newRig(scenery{gap: far - 1}, s.forward.at(0, -back)) }
	r, edge := brink(), 0
	for ; r.state.Grounded && edge < s.patience; edge++ {
		r.step(r.approach(way))
	}
	var moments []int
	for _, latest := range []int{edge, edge + s.character.Actions[way.jump.into].Coyote.Down(s.TickRate)} {
		for way.runUp = latest; way.runUp >= 0 && !s.over(); way.runUp-- {
			if brink().takeOff(way) {
				moments = append(moments, way.runUp)
				break
			}
		}
	}
	return moments
}

// An outcome is how a try at an obstacle ended.
type outcome uint8

const (
	failed outcome = iota
	crossed
	// unknown is a try that a limit of the study cut short.
	unknown
)

// cross tries whether a leap that starts some way back ends standing beyond a gap, or on a wall.
func (s *study) cross(way leap, obstacle scenery, back float32) (result outcome) {
	if max(obstacle.gap, obstacle.wall) > largest {
		return unknown
	}
	r, still := s.newRig(obstacle, s.forward.at(0, -back)), 0
	delete(s.games, obstacle) // it is seldom met again
	r.leap(way, func(f *flight) bool {
		at := r.state.Position
		if mgl32.Abs(at[1]-r.before[1])+mgl32.Abs(s.forward.of(at.Sub(r.before))) > 1e-5 {
			still = 0
		} else {
			still++
		}
		depth := s.character.Body.Height
		if len(f.airJumps) < way.airJumps { // beside a wall, its button may go to a wall jump
			depth += way.top
		}
		fell := at[1] < -depth && r.state.Velocity[1] < 0
		switch {
		case r.state.Grounded && s.forward.of(at) >= obstacle.gap && at[1] >= obstacle.wall-onTop:
			result = crossed
		case fell || still > s.TickRate/2 || r.state.Dead:
			result = failed
		default:
			result = unknown
		}
		return result != unknown
	})
	return result
}

// search raises a size that is known to work to the largest that does. It sets orMore if the next could not be judged.
func (s *study) search(known *float32, orMore *bool, try func(size float32) outcome) {
	start, step := *known, float32(resolution)
	var beyond outcome // of the smallest size that did not work
	works := func() bool {
		result := try(*known + step)
		if result == crossed {
			*known += step
		} else {
			beyond = result
		}
		return result == crossed
	}
	for !s.over() && works() {
		step += step
	}
	for step /= 2; step >= resolution && !s.over(); step /= 2 {
		works()
	}
	*orMore = beyond == unknown || *orMore && *known == start
}
