package paths

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/riposte-sim/riposte/internal/collide"
)

// A clearing is level ground on which the body is known to meet nothing: its free bounds after some walk.
type clearing struct {
	low, high mgl32.Vec3
	known     bool
}

func (c *clearing) has(feet mgl32.Vec3) bool {
	return c.known && feet[1] == c.low[1] &&
		feet[0] > c.low[0] && feet[0] < c.high[0] && feet[2] > c.low[2] && feet[2] < c.high[2]
}

// joins is [survey.walks] between two nodes. It tries no walk within a clearing.
func (s *survey) joins(from, to mgl32.Vec3, tricky bool) bool {
	if s.clearing.has(from) && s.clearing.has(to) && (!s.planar || from[2] == to[2]) {
		return true
	}
	if !s.walks(from, to, tricky) {
		return false
	}
	if c, m := &s.clearing, s.mover; len(s.pieces) == 0 && from[1] == to[1] && !c.has(from) && m.MayBeFree() {
		c.known = m.FreeBounds(&c.low, &c.high, 2*collide.Edge) // water is no bar to a path
	}
	return true
}
