package actor

import (
	"cmp"
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/riposte-sim/riposte/components"
	"github.com/riposte-sim/riposte/exact"
	"github.com/riposte-sim/riposte/internal/compiled"
	"github.com/riposte-sim/riposte/internal/kernel"
	"github.com/riposte-sim/riposte/rules"
	"github.com/riposte-sim/riposte/systems/state"
)

// HoldStick stores a stick that is at most 1 long. In a plane only its first axis steers, and a diagonal does so
// at full speed.
func HoldStick(a state.Actor, stick mgl32.Vec2) {
	*a.Stick(), *a.Move() = stick, stick
	if a.Character().Planar {
		x, longer := stick[0], max(mgl32.Abs(stick[0]), mgl32.Abs(stick[1]))
		if stick[1] != 0 {
			x = exact.Mul(x/longer, min(exact.Len2(stick), 1))
		}
		*a.Stick() = mgl32.Vec2{x + 0, 0}
	}
}

// FaceStick turns an actor the way that its stick points, if it points any, unless it turns by a rule of its own.
func FaceStick(a state.Actor) {
	if stick := a.Stick(); kernel.Points(stick[0], stick[1]) && !a.Character().Turns {
		*a.Facing() = *stick
	}
}

// Toward is the unit vector of a direction along X and Z that an actor can take, or zero if there is none.
func Toward(a state.Actor, direction mgl32.Vec2) mgl32.Vec2 {
	x, z := float64(direction[0]), float64(direction[1])
	if a.Character().Planar {
		z = 0
	}
	length := math.Sqrt(exact.Mul(x, x) + exact.Mul(z, z))
	if length == 0 {
		return mgl32.Vec2{}
	}
	return mgl32.Vec2{float32(x / length), float32(z / length)}
}

// KeepToPlane leaves an actor in a plane facing along it, with no velocity across it.
func KeepToPlane(a state.Actor) {
	if a.Chunk.Rules.Postures {
		flatten(a)
	}
}

func flatten(a state.Actor) {
	if !a.Character().Planar {
		return
	}
	a.Velocity()[2] = 0
	if facing := a.Facing(); facing[1] != 0 {
		*facing = cmp.Or(Toward(a, *facing), mgl32.Vec2{1, 0})
	}
	if direction := a.Combo().Direction; direction[1] != 0 {
		a.EditCombo().Direction = cmp.Or(Toward(a, direction), Toward(a, *a.Facing()))
	}
}

// chosenDirection is zero for along the facing, which is also where an actor that takes time to turn must start.
func chosenDirection(a state.Actor, action *compiled.Action, posture *compiled.Posture) mgl32.Vec2 {
	switch {
	case action.ByStick():
		return Toward(a, *a.Stick())
	case !posture.Planar && (posture.Turn.Limited || action.Skill != nil && action.Skill.Tracks):
		return mgl32.Vec2{}
	}
	return Toward(a, *a.Aim())
}

// Pitched is the unit vector some degrees above a direction along X and Z.
func Pitched(direction mgl32.Vec2, degrees float32) mgl32.Vec3 {
	if degrees == 0 {
		return mgl32.Vec3{direction[0], 0, direction[1]}
	}
	sin, cos := exact.SinCos(float64(degrees))
	level := exact.Scale2(direction, float32(cos))
	return exact.PlainZeros(mgl32.Vec3{level[0], float32(sin), level[1]})
}

// Muzzle is where a shot leaves an actor: left, up and forward. One that crouches shoots from no higher than its head.
// With no shot, it is the actor's middle.
func Muzzle(a state.Actor, shot *compiled.Hitbox) mgl32.Vec3 {
	if shot == nil {
		return a.Middle().Sub(*a.Position())
	}
	offset := shot.Offset
	if a.Is(components.Crouching) {
		offset[1] = min(offset[1], float32(a.Body().Height))
	}
	if a.Character().Planar {
		offset[0] = 0
	}
	return offset
}

// Travel returns the unit vector along which the running action dashes or blinks, and the share of some metres that
// takes it to the aimed point, or else 1.
func Travel(a state.Actor, heading *rules.Heading, metres float32) (way mgl32.Vec3, share float32) {
	move, planar := *a.Move(), a.Character().Planar
	steered := heading.ByStick() && kernel.Points(move[0], move[1])
	if steered && heading.EightWay {
		move = components.DirectionOf(exact.Unit2(move)).Stick()
		a.EditCombo().Direction = cmp.Or(Toward(a, move), a.Combo().Direction)
	}
	way = Pitched(a.Combo().Direction, 0)
	switch {
	case !heading.Vertical:
	case !planar || !heading.ByStick():
		way = Pitched(a.Combo().Direction, a.Fighter().Pitch)
	case steered:
		way = exact.Unit(move.Vec3(0))
	}
	reach := exact.Mul(exact.Hypot(way[0], way[2]), metres) // along the ground
	if aimed := mgl32.Abs(exact.Dot2(*a.Aim(), a.Combo().Direction)); heading.Along == "point" && aimed < reach {
		if a.Is(components.Aiming) {
			return way, aimed / reach
		}
	}
	return way, 1
}
