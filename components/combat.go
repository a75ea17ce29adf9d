package components

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/riposte-sim/riposte/ecs"
)

// Aim is where a player points: metres from the actor along X and Z.
type Aim struct{ mgl32.Vec2 }

// Fighter is the state of combat. A world has it only once some actor needs it.
type Fighter struct {
	// Target is that of the running action.
	Target ecs.ID
	// InputTarget is the one that the input names.
	InputTarget ecs.ID `save:"Wish"`
	// Tilted is the buttons whose last press was made with the stick off its centre. See [Modifiers].
	Tilted Buttons
	// Pitch is the degrees above level at which the player aims.
	Pitch float32

	// HitstopTicks is all the ticks that hit-stop has taken from the actor's clock.
	HitstopTicks LocalTick `save:"Lag"`
	Ends         StatusEnds
	// Followed is the tick after the last on which a follow-up started.
	Followed ecs.Tick
	// Pace is the action_speed of a [Paced] actor's running action, and otherwise 0.
	Pace float32

	// Next is a follow-up that starts when the timers next run.
	Next ActionID
	// Charge is the ticks for which the channel before the running action was held.
	Charge uint16
	// Button started the running action, at that skill Level.
	Button Button
	Level  SkillLevel
	// Connected says that the running action has hit, and Arrived that it has homed in.
	Connected, Arrived bool

	// The rest is seldom read, and so comes after the first cache line.

	// HitsTaken counts the hits since the actor's stun began.
	HitsTaken uint16
	// Cue is the action that a [Cued] actor is to start.
	Cue ActionID
	// Trail is where the stick has been since the last step. Only an actor with motions keeps it.
	Trail Trail

	// Attacker is the last to have hit the actor. It is the killer in a fall that begins before tick Blamed.
	Attacker ecs.ID
	Blamed   ecs.Tick
	// Goal is the point that the running action is cast at, or homes in on. With GoalOn, a platform's
	// number, it moves with that platform and is where it would be at the platform's start.
	Goal   mgl32.Vec3
	GoalOn uint16
	// Home is where the actor was spawned, and so respawns. It is zero for a character that does not fight.
	// HomeOn is as GoalOn.
	HomeOn     uint16
	Home       mgl32.Vec3
	HomeFacing mgl32.Vec2
	// Respawn is the tick on which a dead actor comes back, or 0.
	Respawn ecs.Tick
	// Born is the character that an actor which has become another was spawned as, from 1.
	Born uint16 `names:"form"`
	// Blocked says that a hit of the running action was blocked.
	Blocked bool
	spare   uint8 //nolint:unused // a component may have no padding
}

// ClockAt is the time on the actor's own clock at a tick of the world's, from the last hit on.
func (f *Fighter) ClockAt(tick ecs.Tick) LocalTick {
	return max(LocalTick(tick), f.Ends[Hitstop]-1) - f.HitstopTicks
}

// SkillLevel runs from 0, not learned, to [MaxSkillLevel].
type SkillLevel uint8

// MaxSkillLevel is the highest level of a skill.
const MaxSkillLevel = 5

// MaxEffects is the most timed effects that are on one actor at once. One more replaces that which ends first.
const MaxEffects = 8

// MaxEquipment is the same for effects that last for ever. One more replaces the oldest.
const MaxEquipment = 32

// Effect is a timed effect on an actor. A free slot is zero.
type Effect struct {
	Source ecs.ID
	// Until is the first tick without it, and Pulsed the first for which it has not yet hurt or healed.
	Until, Pulsed ecs.Tick
	// Shield is the damage that it can still absorb.
	Shield float64
	// Since is its first tick. Of two that are as strong, the older acts.
	Since ecs.Tick
	// Kind numbers the effect within a game, from 1.
	Kind   uint16 `names:"effect"`
	Action ActionID
	// Heal and Damage are points a second that formulas gave it, besides those that its rules fix.
	Heal, Damage float32
	// Unstacked is the ticks since Pulsed for which its later stacks were not there yet, summed over them.
	Unstacked uint32
	// MoreStacks counts those after the first.
	MoreStacks uint16
	// Level is that of the skill that gave it.
	Level SkillLevel
	spare uint8 //nolint:unused // a component may have no padding
}

// ReactionReady is the first tick on which a reaction that has a cooldown reacts again.
type ReactionReady struct{ Ready ecs.Tick }

// Summons is the state of a [Summoned] actor.
type Summons struct {
	// Side is its Summoner or, if that was a summon too, the first of that line.
	Summoner, Side ecs.ID
	// Leaves is its last tick, or 0 for one that stays.
	Leaves ecs.Tick
	spare  uint32 //nolint:unused // a component may have no padding
}

// Modifiers is the buttons that were down at the last press of one button.
type Modifiers struct{ Held Buttons }

// PressStick is the stick at that press, as a formula reads it. Only a character with conditions keeps it.
type PressStick struct{ mgl32.Vec2 }

// Chording is the presses that wait for the rest of a chord, oldest first.
type Chording = InputBuffer

// MotionLength is how many changes of direction an actor remembers.
const MotionLength = 16

// StickSample is a direction that the stick took, and the low 16 bits of the actor's clock then.
// A free slot is zero.
type StickSample struct {
	At        uint16
	Direction Direction
}

// HitList is where, in its world's list, a live attack keeps whom it has hit.
type HitList struct{ From, To int32 }

// Projectile is a hit on its way.
type Projectile struct {
	Owner    ecs.ID
	Velocity mgl32.Vec3
	// Direction is the frame of its knockback, along X and Z.
	Direction mgl32.Vec2
	Damage    float32
	// Until is the first tick on which it is gone.
	Until ecs.Tick
	// Action and Entry name its hit.
	Action ActionID
	Entry  uint8
	Level  SkillLevel
	Team   Team
	// Character is its owner's.
	Character uint16 `names:"character"`
	// Fired is the tick on which it left.
	Fired ecs.Tick
	// Side is that of its owner's [Summons], or else its owner. Target is whom it homes in on.
	Side, Target ecs.ID
}
