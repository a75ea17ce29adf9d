package actor

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/riposte-sim/riposte/components"
	"github.com/riposte-sim/riposte/exact"
	"github.com/riposte-sim/riposte/internal/collide"
	"github.com/riposte-sim/riposte/systems/state"
)

// Spot is a place where a body fits.
type Spot struct {
	Feet     mgl32.Vec3
	Grounded bool
	Platform uint16
}

// FindSpot moves a body clear of whatever it is inside at a position.
func FindSpot(c *state.Chunk, body *collide.Body, position mgl32.Vec3) (spot Spot, fits bool) {
	m := c.MoverFor(body)
	fits = m.Place(collide.Wide(&position))
	return Spot{Feet: exact.PlainZeros(m.Feet.Vec3()), Grounded: m.Grounded, Platform: m.Platform}, fits
}

// Occupy puts an actor's feet at a spot and changes nothing else, so a [Rebuild] must follow.
func Occupy(a state.Actor, spot Spot) {
	SetCarry(a, mgl32.Vec3{})
	*a.Position(), a.Footing().Platform = spot.Feet, spot.Platform
	a.Chunk.Actors.Modes[a.Row].Grounded = spot.Grounded
	a.Clear(components.Lost)
	a.SetIf(components.Riding, spot.Platform != 0)
}

// Teleport puts an actor at a spot, at rest. It ends a dash, and any hold on a wall.
func Teleport(a state.Actor, spot Spot) {
	knockLoose(a)
	TakeOff(a, a.Mode().Mode)
	*a.Velocity() = mgl32.Vec3{}
	if w := a.World(); w.Stepping && len(w.Origins) > 0 { // nothing is swept along a teleport
		*a.Origin() = spot.Feet
	}
	Occupy(a, spot)
	if spot.Grounded {
		Land(a)
	} else if !a.In(components.Fly) {
		SetMode(a, components.Air)
	}
	Rebuild(a)
}

// Launch sets an actor's velocity from outside. Control leaves it alone until it has moved the actor once.
func Launch(a state.Actor, velocity mgl32.Vec3) {
	if a.Is(components.Lost) {
		return
	}
	knockLoose(a)
	if a.Grounded() && velocity[1] > 0 {
		TakeOff(a, components.Air)
		if !a.Chunk.Actors.Floored[a.Row] { // they hold only for standing still, and hit-stop may keep it there
			a.ForgetBounds()
		}
	} else if a.Grounded() {
		velocity[1] = 0
	}
	*a.Velocity() = velocity
	KeepToPlane(a)
	a.Clear(components.Coyote | components.Rising | components.Hanging)
	a.Set(components.Pushed)
}

// endPushOnMove sees to it that an actor's next move ends its push. The movement system takes a list of those whose
// move is on this tick. No list outlives a step, so any other must go through the level.
func endPushOnMove(a state.Actor) {
	if c := a.Chunk; c.Index >= 0 && c.Coming == c.Tick() {
		c.Requests.Pushed = append(c.Requests.Pushed, a.Row)
	} else {
		a.ForgetBounds()
	}
}

// SetHome makes an actor come back where and facing as it is now, and so on any platform that is under it.
func SetHome(a state.Actor) {
	f, feet := a.EditFighter(), *a.Position()
	f.HomeOn, f.HomeFacing = PlatformUnder(a.Chunk.Level(), feet), *a.Facing()
	f.Home = Pin(a.Chunk, feet, f.HomeOn)
}

// FindHome finds the spot at which an actor that fights comes back.
func FindHome(a state.Actor) (spot Spot, fits bool) {
	return FindSpot(a.Chunk, &Born(a).Body, Pinned(a.Chunk, a.Fighter().Home, a.Fighter().HomeOn))
}
