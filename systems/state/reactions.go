package state

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/riposte-sim/riposte/components"
	"github.com/riposte-sim/riposte/ecs"
	"github.com/riposte-sim/riposte/internal/compiled"
)

// A reaction is triggered, then judged, and then it fires. Judging only reads, and firing happens in an order
// of its own, so that the order of the actors decides nothing. All are done with before a step or a call returns.

// Reactions is a chunk's that are under way.
type Reactions struct {
	// Triggered have another party, and so are judged once no worker runs.
	Triggered []Triggered
	// Kills wait for that too, since the killer may be another chunk's.
	Kills   []Triggered
	Firings []Firing
	// Values is the memory for what formulas came to.
	Values []float64
}

// Pending reports whether any waits.
func (r *Reactions) Pending() bool { return len(r.Triggered)+len(r.Kills)+len(r.Firings) > 0 }

// Forget drops them all.
func (r *Reactions) Forget() {
	r.Triggered, r.Kills, r.Firings, r.Values = r.Triggered[:0], r.Kills[:0], r.Firings[:0], r.Values[:0]
}

// Triggered is a reaction whose event has happened.
type Triggered struct {
	Reaction *compiled.Reaction
	// Source is that of the effect which holds the reaction, if one does.
	Self, Other, Source ecs.ID
	Blow                Blow
	// Action is the one that its damage and effects count for.
	Action components.ActionID
	Level  components.SkillLevel
}

// Firing is a reaction whose condition held.
type Firing struct {
	Reaction            *compiled.Reaction
	Self, Other, Source ecs.ID
	// Values is those of the reaction's sheet.
	Values []float64
	// Key sums up what can be seen of both parties, and orders the firings of one reaction.
	Key uint64
	// Away points from the other party, or from the wall, along X and Z.
	Away   mgl32.Vec2
	Action components.ActionID
	Level  components.SkillLevel
	// OtherRow is where the other party of a level's reaction was, which spares a search if it still is.
	OtherRow int32
}

// Blow is a hit on one target as formulas and reactions know it, or else other damage.
type Blow struct {
	// Hitbox is nil for damage that is no hit. Values is those of its sheet.
	Hitbox *compiled.Hitbox
	Values []float64
	compiled.Force
	Damage float32
	// Ahead and Aside lead to where the hit comes from, along the target's facing and across it.
	Ahead, Aside float32
	// Height is the metres above the target's feet at which it strikes.
	Height float32
	// Effect is the kind that deals damage over time, or 0.
	Effect  uint16
	Action  components.ActionID
	Level   components.SkillLevel
	Outcome uint8
	// Index is the hitbox's in its action.
	Index uint8
}

// Party is an actor that a formula reads. Of one that has left the world, at most its character is known.
type Party struct {
	Actor Actor
	// Character is, for the owner of a projectile, the one that it was when it fired.
	Character *compiled.Character
	Present   bool
}

// Party returns an actor as one.
func (a Actor) Party() Party { return Party{a, a.Character(), true} }

// Party finds one by its id.
func (c *Chunk) Party(id ecs.ID) Party {
	if a, found := c.Find(id); found {
		return a.Party()
	}
	return Party{}
}

// ID is 0 for a party that is not there.
func (p Party) ID() ecs.ID {
	if !p.Present {
		return 0
	}
	return p.Actor.ID()
}

// Scene is all that a formula is about. Each chunk has one, which it reuses.
type Scene struct {
	Chunk       *Chunk
	Self, Other Party
	// Blow is nil where there is no hit.
	Blow *Blow
	// Action is the one that is about to start, in its condition.
	Action *compiled.Action
	// Pressed is the stick of the press that would start it, or nil.
	Pressed *mgl32.Vec2
	// Unsteady says that time alone may change what such a condition has answered.
	Unsteady bool
	Level    components.SkillLevel
}
