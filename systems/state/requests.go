package state

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/riposte-sim/riposte/components"
	"github.com/riposte-sim/riposte/ecs"
	"github.com/riposte-sim/riposte/internal/compiled"
	"github.com/riposte-sim/riposte/rules"
)

// Requests is what a chunk's systems leave for later ones of the same tick. None of it outlives the step.
type Requests struct {
	// Attacks is those that are over before the hits system runs: with no duration, or cut short by their move.
	Attacks   []Attack
	Grabs     []Grab
	PieceHits []PieceHit
	// Pushed is rows whose push this tick's move ends.
	Pushed []int32
	// Taps is sorted by row.
	Taps []Tap
	// Shots, Removals and Summons take effect when all systems have run.
	Shots     []Shot
	Removals  []ecs.ID
	Summons   []Summon
	Reactions Reactions
	// Strikes land when no worker runs, and LateStrikes when the tick's spawns are in the world.
	Strikes, LateStrikes []Strike
}

// Attack is one use of an action that has hitboxes.
type Attack struct {
	Action    *compiled.Action
	Target    ecs.ID
	Goal      mgl32.Vec3
	GoalOn    uint16
	Direction mgl32.Vec2
	Row       int32
	Elapsed   components.LocalTick
	Pace      compiled.Pace
	Charge    uint16
	Level     components.SkillLevel
	// Instant says that the action has no duration.
	Instant bool
	// Parting says that the action has ended during this tick's move, having hit those in HitList.
	Parting bool
	HitList components.HitList
}

// Grab is a hand that went out on this tick.
type Grab struct {
	Rules     *rules.Grab
	Direction mgl32.Vec2
	Row       int32
}

// PieceHit is a hit on a piece of the level that has been found, and is still to land.
type PieceHit struct {
	Piece    int
	Attacker ecs.ID
	// Key sums up what can be seen of the attacker.
	Key    uint64
	Damage float32
	Action components.ActionID
}

// Tap is an actor's presses of extensions' buttons.
type Tap struct {
	Row     int32
	Pressed components.Buttons
}

// Shot is a projectile to be spawned.
type Shot struct {
	Position   components.Position
	Projectile components.Projectile
}

// Summon is an actor that a reaction has asked for.
type Summon struct {
	Rules          *compiled.Summon
	Summoner, Side ecs.ID
	Position       mgl32.Vec3
	Facing         mgl32.Vec2
	Team           components.Team
}

// RemoveLater asks for an entity to be removed at the end of the running tick.
func (c *Chunk) RemoveLater(id ecs.ID) { c.Requests.Removals = append(c.Requests.Removals, id) }
