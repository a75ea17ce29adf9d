package sim

import (
	"errors"

	"github.com/riposte-sim/riposte/components"
	"github.com/riposte-sim/riposte/ecs"
)

// The plain data that the API passes. See packages ecs and components.
type (
	// ID names an entity for its whole life. The zero ID names nothing. An id does not say which world gave it
	// out: worlds that spawn alike give out the same ones, which rollback, replication and recordings rely on.
	ID = ecs.ID
	// Tick counts a world's steps, from 0.
	Tick = ecs.Tick
	// Input is the state of a player's controls.
	Input = components.Input
	// CustomInput is the part of an [Input] that is the game's own.
	CustomInput = components.CustomInput
	// Buttons is a set of buttons.
	Buttons = components.Buttons
	// MoveChange points the stick of one actor of a [Batch].
	MoveChange = components.MoveChange
	// HeldChange sets the buttons that one actor of a [Batch] holds.
	HeldChange = components.HeldChange
	// Event is something that happened on a tick.
	Event = components.Event
	// Team is a side in a match. An actor of team 0 is on its own.
	Team = components.Team
	// Role is what one world may do with an entity.
	Role = components.Role
)

// The kinds of event. See [components.EventKind] for the fields of each.
const (
	ActionStarted  = components.ActionStarted
	ActionEnded    = components.ActionEnded
	PressDropped   = components.PressDropped
	ModeChanged    = components.ModeChanged
	Hit            = components.Hit
	Damaged        = components.Damaged
	Defended       = components.Defended
	SummonArrived  = components.SummonArrived
	Respawned      = components.Respawned
	Died           = components.Died
	ProductChanged = components.ProductChanged
)

// The roles. See [components.Role].
const (
	Authority = components.Authority
	Predicted = components.Predicted
	Proxy     = components.Proxy
)

const (
	// MaxEntities is the most actors and products that a world holds at once.
	MaxEntities = ecs.MaxEntities
	// MaxTicks is the most steps that a world takes: 385 days at 60 Hz.
	MaxTicks Tick = 2_000_000_000
	// Never is a deadline that no world reaches.
	Never = ecs.Never
)

// Causes that errors wrap, for [errors.Is].
var (
	// ErrNoEntity is an id that names nothing in this world, or the wrong kind of entity. An id from another
	// world is not detected: it names whichever entity has that id here.
	ErrNoEntity = errors.New("no such entity")
	// ErrNotAuthority is a change that this world's role for the entity does not allow.
	ErrNotAuthority = errors.New("this world is not the authority")
	// ErrStepping is a call that a system may not make.
	ErrStepping = errors.New("not allowed inside a system")
	// ErrOutOfTicks is a step past [MaxTicks].
	ErrOutOfTicks = errors.New("the world has run all its ticks")
)
