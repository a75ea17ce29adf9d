package peers

import (
	"github.com/riposte-sim/riposte/bench/workload"
	"github.com/riposte-sim/riposte/components"
)

// This file has what the two peers on an ECS share: an actor's state as a component, and the rules that change it.

type mode uint8

const (
	onGround mode = iota
	dashing
	inAir
	gliding
)

type state struct {
	mode      mode
	action    action
	ends      int32 // the tick on which the action is over
	dashReady int32
}

// finish ends an action whose time is up.
func (s *state) finish(now int32) {
	if s.ends != now {
		return
	}
	if s.action == dash {
		s.mode, s.dashReady = onGround, now+dashCooldown
	}
	s.action = idle
}

func (s *state) land() { s.mode, s.action = onGround, idle }

// consume starts the action of the oldest press that can fire, and returns it.
func (s *state) consume(c *controls, v *velocity, move *stick, now int32) action {
	c.expire(now)
	for slot := range c.waiting {
		var started action
		switch button := components.Buttons(c.buttons[slot]); {
		case s.mode == onGround && button == workload.Jump:
			v.run(move)
			started, s.mode, v.y = jump, inAir, jumpSpeed
		case s.mode == onGround && button == workload.Dash && now >= s.dashReady:
			v.dash(move)
			started, s.mode, s.action, s.ends = dash, dashing, dash, now+dashTicks
		case s.mode >= inAir && button == workload.Attack && (s.action == idle || s.action.cancels(now-s.ends+attackTicks)):
			started = max(air1, s.action+1)
			s.mode, s.action, s.ends = inAir, started, now+attackTicks
		default:
			continue
		}
		c.take(slot)
		return started
	}
	return idle
}
