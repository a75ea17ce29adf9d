package rules

import (
	"fmt"
	"slices"

	"github.com/riposte-sim/riposte/components"
	"github.com/riposte-sim/riposte/internal/document"
	"github.com/riposte-sim/riposte/internal/span"
)

func (v *validator) movement() {
	m := v.Movement
	for _, held := range m.HeldModes() {
		path := "movement." + components.ModeNames()[held.Mode]
		document.CheckName(&v.problems, path+".button", held.Button)
		v.drain(path+".drain", held.Drain)
	}
	if swim := m.Swim; swim != nil {
		v.optionalButton("movement.swim.dive", swim.Dive)
	}
	if fly := m.Fly; fly != nil {
		v.optionalButton("movement.fly.up", fly.Up)
		v.optionalButton("movement.fly.down", fly.Down)
	}
	v.drain("movement.run_drain", m.RunDrain)
	if len(m.RunDrain) > 0 && m.RunSpeed == 0 {
		v.problems.Add("movement.run_drain", "needs the character to have a movement.run_speed")
	}
	if m.LockRange != nil && m.Face != "target" {
		v.problems.Add("movement.lock_range", "goes only with face: target")
	}
	v.posture()
}

func (v *validator) posture() {
	m := v.Movement
	if m.Apex != nil {
		v.optionalButton("movement.apex.button", m.Apex.Button)
	}
	if m.FastFall != nil {
		v.buttonOrDown("movement.fast_fall.button", m.FastFall.Button)
	}
	if crouch := m.Crouch; crouch != nil {
		v.buttonOrDown("movement.crouch.button", crouch.Button)
		if crouch.Height < 2*v.Body.Radius || crouch.Height > v.Body.Height {
			v.problems.Add("movement.crouch.height", "must be from twice the radius, %v, to the body's height, %v, not %v",
				2*v.Body.Radius, v.Body.Height, crouch.Height)
		}
	}
}

func (v *validator) buttonOrDown(path, button string) {
	v.optionalButton(path, button)
	if button == "" && v.Movement.Plane == "" {
		v.problems.Add(path, "needs a button, since only in a movement.plane can the stick be held down")
	}
}

// drain checks that points are taken from resources that exist.
func (v *validator) drain(path string, points map[string]float64) {
	for _, name := range sortedKeys(points) {
		v.resource(path+"."+name, name)
	}
}

// travel checks the ways in which an action moves its actor.
func (v *validator) travel(path string, a Action) {
	if dash := a.Dash; dash != nil && (dash.Distance > 0) == (dash.Speed > 0) {
		v.problems.Add(path+".dash.distance", "a dash needs a distance above 0, or else a speed")
	}
	if slices.Contains(a.When, "crouch") && v.Movement.Crouch == nil && v.modes != nil && !v.isMode("crouch") {
		v.problems.Add(path+".when", "crouch needs the character to have a movement.crouch")
	}
	switch {
	case len(a.Path) == 0:
	case len(a.Path) > maxKeyframes:
		v.problems.Add(path+".path", "has %d keyframes, and a path has at most %d", len(a.Path), maxKeyframes)
	case a.Dash != nil || a.Homing != nil || a.Launch != nil:
		v.problems.Add(path+".path", "takes the place of a dash, a homing and a launch")
	case a.Length().IsZero():
		v.problems.Add(path+".path", "needs the action to have a duration")
	default:
		v.keyframes(path+".path", a)
	}
}

func (v *validator) keyframes(path string, a Action) {
	var last Span
	for i, key := range a.Path {
		path, at := fmt.Sprint(path, ".", i), a.Timed(key.At)
		switch {
		case i == 0 && at.IsZero() && key.Offset != [3]float32{}:
			v.problems.Add(path+".offset", "is from where the action starts, so at time 0 it is [0, 0, 0]")
		case i > 0 && v.leastLead(last, at) >= 0:
			v.problems.Add(path+".at", "%v must be later than the keyframe before", key.At)
		case v.leastLead(at, a.Length()) > span.Slack:
			v.problems.Add(path+".at", "%v is past the action's end, at %v", key.At, a.Length())
		}
		last = at
	}
}

// isMode reports whether an extension has a mode of some name, which then goes before a situation of that name.
func (v *validator) isMode(name string) bool { return slices.Contains(v.modes, name) }
