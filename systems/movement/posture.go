package movement

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/riposte-sim/riposte/components"
	"github.com/riposte-sim/riposte/exact"
	"github.com/riposte-sim/riposte/internal/compiled"
	"github.com/riposte-sim/riposte/internal/kernel"
	"github.com/riposte-sim/riposte/systems/actor"
	"github.com/riposte-sim/riposte/systems/state"
)

// KeepPostures looks at the rules that go by the stick or change on every tick, for all who have any.
func KeepPostures(c *state.Chunk) {
	for row := c.Lo; row < c.Hi; row++ {
		a := c.Actor(row)
		rules := a.Character().Posture
		if rules == nil || a.Is(components.Frozen|components.Lost) || a.Role() == components.Proxy {
			continue
		}
		if rules.Turns {
			turn(a, rules)
		}
		if skill := a.Action().Skill; skill != nil && skill.Path != nil {
			FollowPath(a, skill.Path)
		}
		if rules.Crouches {
			crouch(a, rules)
		}
		if len(rules.RunDrains) > 0 {
			sprint(a, rules)
		}
		if rules.Walls {
			touchWall(a)
		}
		if rules.Shaped {
			shapeJump(a, rules)
		}
	}
}

// postureOf is to write to. Only its fall has anything derived from it.
func postureOf(a state.Actor) *components.Posture { return a.Chunk.Actors.Postures.Edit(a.Row) }

// holdsDown reports whether a button is held or, if there is none, the stick down.
func holdsDown(a state.Actor, button components.Buttons) bool {
	if button != 0 {
		return a.Controls().Held&button != 0
	}
	return components.DirectionOf(*a.Move()) <= 3
}

// crouch lets a stun, a dash or an action that roots its actor keep the body as it is. Blockstun does not, so
// that a guard can change between high and low.
func crouch(a state.Actor, rules *compiled.Posture) {
	const headroom = -0.002 // m: a ceiling that the head only touches is no obstacle
	action := a.Action()
	rooted := action.SpeedScale == 0 && (action.Skill == nil || !action.Skill.Channel)
	if a.Grounded() && (rooted || a.Is(components.Stunned) || a.In(components.Dash)) {
		return
	}
	switch wants := a.In(components.Ground) && !a.Is(components.Dead) && holdsDown(a, rules.CrouchButton); {
	case wants == a.Is(components.Crouching):
		return
	case !wants:
		standing := a.Capsule()
		standing.Height = a.Character().Definition.Body.Height
		if _, cramped := a.Chunk.Level().Nearest(standing, headroom, nil); cramped {
			return
		}
	}
	a.SetIf(components.Crouching, !a.Is(components.Crouching))
	a.ForgetBounds()
}

func sprint(a state.Actor, rules *compiled.Posture) {
	run, stick := compiled.Hold{Button: a.Character().Run, Drains: rules.RunDrains}, a.Stick()
	runs := a.In(components.Ground) && holds(a, &run) && kernel.Points(stick[0], stick[1]) &&
		!a.Is(components.Crouching) && a.Action().SpeedScale > 0
	if runs && !sustain(a, &run) {
		runs = false
		a.MarkStale() // its button is spent
	}
	actor.SetSprinting(a, runs)
}

// touchWall finds the wall beside an actor in the air.
func touchWall(a state.Actor) {
	const (
		reach   = 0.1  // m
		upright = 0.35 // the most Y of a wall's normal: 20° off vertical
	)
	var away mgl32.Vec2
	if compiled.SituationOf(a.Mode()).Includes(components.Air) {
		planar := a.Character().Planar
		wall, _ := a.Chunk.Level().Nearest(a.Capsule(), reach, func(normal mgl32.Vec3, _ bool) bool {
			return mgl32.Abs(normal[1]) <= upright && (!planar || mgl32.Abs(normal[0]) > mgl32.Abs(normal[2]))
		})
		away = exact.PlainZeros(actor.Toward(a, mgl32.Vec2{wall.Normal[0], wall.Normal[2]}))
	}
	postureOf(a).Wall = away
	a.SetIf(components.OnWall, away != mgl32.Vec2{})
}

// shapeJump notes which part of a jump an actor is in. actor.Refresh gives it that part's gravity.
func shapeJump(a state.Actor, rules *compiled.Posture) {
	const pressing = 0.3 // of a full stick, into a wall
	m, rise, steers := &a.Character().Definition.Movement, a.Velocity()[1], actor.HasControl(a)
	falls, part := rise <= apexSlack, components.PlainFall
	switch {
	case !a.In(components.Air):
	case falls && steers && m.WallSlide != nil && exact.Dot2(*a.Stick(), a.Posture().Wall) < -pressing:
		part = components.WallSliding
	case falls && steers && m.FastFall != nil && holdsDown(a, rules.FastFallButton):
		part = components.FastFalling
	case m.Apex != nil && mgl32.Abs(rise) < m.Apex.Speed && a.Controls().Held&rules.ApexButton == rules.ApexButton:
		part = components.AtApex
	case falls:
		part = components.Descending
	}
	if part != a.Posture().Fall {
		postureOf(a).Fall = part
		a.MarkStale()
	}
}
