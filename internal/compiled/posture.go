package compiled

import (
	"sort"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/riposte-sim/riposte/components"
	"github.com/riposte-sim/riposte/exact"
	"github.com/riposte-sim/riposte/internal/collide"
	"github.com/riposte-sim/riposte/rules"
)

// Face is what an actor turns to.
type Face uint8

// The choices of [rules.Movement.Face].
const (
	FaceStick Face = iota
	FaceAim
	FaceTarget
)

// Posture is the parts of a character's movement that are looked at on every tick.
type Posture struct {
	// Planar keeps to the plane of X and Y.
	Planar bool
	// Turns says that the facing follows a rule, and is not simply the stick.
	Turns     bool
	Face      Face
	Turn      Turn
	LockRange float32
	// Shaped says that some part of a jump has a gravity of its own, and Walls that walls matter in the air.
	Shaped, Walls bool
	// Paths says that some action has root motion.
	Paths    bool
	Crouches bool
	// An empty button is none for the apex, and the stick held down for the others.
	ApexButton, FastFallButton, CrouchButton components.Buttons
	// RunDrains is the slots of the resources that running takes from.
	RunDrains []int
}

// Turn is the most that something turns in a tick. The zero Turn is no limit.
type Turn struct {
	sin, cos float32
	Limited  bool
}

// Toward turns one unit vector toward another.
func (t Turn) Toward(from, to mgl32.Vec3) mgl32.Vec3 {
	if !t.Limited {
		return to
	}
	return exact.Turn(from, to, t.sin, t.cos)
}

func (c *compiler) turn(degreesPerSecond float32) Turn {
	angle := float64(degreesPerSecond) / float64(c.set.TickRate)
	sin, cos := exact.SinCos(angle)
	return Turn{float32(sin), float32(cos), angle > 0 && angle < 180}
}

// posture leaves a character that needs none without.
func (c *compiler) posture(k *Character) {
	const lockRange = 20 // m
	m, body := k.Definition.Movement, k.Definition.Body
	apex, fastFall, crouch := m.PostureButtons()
	p := &Posture{
		Planar: m.Plane != "", Face: map[string]Face{"aim": FaceAim, "target": FaceTarget}[m.Face],
		Turn: c.turn(m.TurnSpeed), LockRange: valueOr(m.LockRange, lockRange), Walls: m.WallSlide != nil,
		Shaped:     m.FallGravityScale != nil || m.Apex != nil || m.FastFall != nil || m.WallSlide != nil,
		ApexButton: c.buttons(apex), FastFallButton: c.buttons(fastFall), CrouchButton: c.buttons(crouch),
	}
	p.Turns = p.Face != FaceStick || m.TurnSpeed > 0
	for _, action := range k.Definition.Actions {
		p.Turns, p.Paths = p.Turns || action.TurnSpeed > 0, p.Paths || len(action.Path) > 0
		p.Walls = p.Walls || c.situation(action.When)&AtWall != 0 || action.Launch != nil && action.Launch.Away != 0
	}
	k.Crouched = k.Body
	if m.Crouch != nil {
		p.Crouches, k.Crouched = true, collide.NewBody(body.Radius, m.Crouch.Height, body.Step, body.MaxSlope)
	}
	k.Body.Planar, k.Crouched.Planar = p.Planar, p.Planar
	for slot := range k.Resources {
		if pool := &k.Resources[slot]; m.RunDrain[pool.Name] > 0 {
			pool.running, p.RunDrains = -int32(thousandths(m.RunDrain[pool.Name])), append(p.RunDrains, slot)
		}
	}
	k.Holding |= p.ApexButton | p.FastFallButton | p.CrouchButton
	if p.Planar || p.Turns || p.Shaped || p.Walls || p.Paths || p.Crouches || len(p.RunDrains) > 0 {
		k.Posture, k.Planar, k.Turns, c.set.Postures = p, p.Planar, p.Turns, true
	}
}

// Path is an action's root motion.
type Path struct {
	// ticks is when each offset is reached, unrounded, from the start at zero.
	ticks   []float64
	offsets []collide.Vec
	// Vertical says that the path has heights, and so takes the place of gravity.
	Vertical bool
}

func (c *compiler) path(a rules.Action, length components.LocalTick) *Path {
	if len(a.Path) == 0 {
		return nil
	}
	p := &Path{ticks: []float64{0}, offsets: []collide.Vec{{}}}
	for _, key := range a.Path {
		if at := min(a.Timed(key.At).InTicks(c.set.TickRate), float64(length)); at > p.ticks[len(p.ticks)-1] {
			p.ticks, p.offsets = append(p.ticks, at), append(p.offsets, collide.Wide(&key.Offset))
		}
		p.Vertical = p.Vertical || key.Offset[1] != 0
	}
	return p
}

// Step is how the offset changes between two times, in ticks: left, up and forward.
func (p *Path) Step(from, to float64) collide.Vec {
	if from >= p.ticks[len(p.ticks)-1] {
		return collide.Vec{}
	}
	next := 1 + sort.SearchFloat64s(p.ticks[1:], to)
	if next < len(p.ticks) && from >= p.ticks[next-1] { // as most are, within one leg
		return p.offsets[next].Sub(p.offsets[next-1]).Scale((to - from) / (p.ticks[next] - p.ticks[next-1]))
	}
	return p.at(to).Sub(p.at(from))
}

func (p *Path) at(ticks float64) collide.Vec {
	next := 1 + sort.SearchFloat64s(p.ticks[1:], ticks)
	if next == len(p.ticks) {
		return p.offsets[next-1]
	}
	share := (ticks - p.ticks[next-1]) / (p.ticks[next] - p.ticks[next-1])
	return p.offsets[next-1].Along(p.offsets[next].Sub(p.offsets[next-1]), share)
}
