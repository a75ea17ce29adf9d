package sim

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/riposte-sim/riposte/components"
	"github.com/riposte-sim/riposte/internal/compiled"
	"github.com/riposte-sim/riposte/internal/plane"
	"github.com/riposte-sim/riposte/systems/actor"
	"github.com/riposte-sim/riposte/systems/input"
	"github.com/riposte-sim/riposte/systems/state"
)

// State is one actor, as a renderer or a HUD wants it.
//
// A field's tag is all that the engine's tools know of it: see package internal/visible. Two worlds are compared
// in this order, so a cause comes before its effect.
type State struct {
	Character string `visible:"character"`
	// Action is empty when none runs.
	Action    string  `visible:"action"`
	Mode      string  `visible:"mode"`
	Health    float32 `visible:"health"`
	MaxHealth float32 `visible:"max_health"`
	// Velocity is relative to PlatformVelocity: that of the platform that the actor rides or, in the air, has left.
	Velocity         mgl32.Vec3 `visible:"velocity"`
	PlatformVelocity mgl32.Vec3
	Position         mgl32.Vec3 `visible:"position"`
	// Facing is a unit vector along X and Z.
	Facing mgl32.Vec2 `visible:"facing"`
	// Pitch is the degrees above level at which it aims.
	Pitch float32 `visible:"pitch"`
	// Hitstop and Stun are the ticks left of each. Stun runs once hit-stop is over.
	Hitstop int `visible:"hitstop"`
	Stun    int `visible:"stun"`
	// Statuses is the ticks left of every status, those two included, by [components.Status].
	Statuses [components.Statuses]int
	// HitsTaken counts the hits of the combo that it is suffering.
	HitsTaken int `visible:"hits_taken"`
	// Score is the prices that it has paid and what reactions have added. Carrying counts its products,
	// reserved ones included.
	Score     float64 `visible:"score,unqueried"`
	Carrying  int     `visible:"carrying"`
	Team      Team    `visible:"team,unqueried"`
	Grounded  bool    `visible:"grounded"`
	Crouching bool    `visible:"crouching"`
	Dead      bool    `visible:"dead"`
	// ActionTicks is how many ticks of the action have run.
	ActionTicks int `visible:"action_ticks"`
	// ComboStep is the action's place in its chain of cancels, from 1.
	ComboStep int `visible:"combo"`
	// Connected says that the running action has hit, and Target is the running skill's.
	Connected bool `visible:"connected,private"`
	Target    ID
	// Blocked says that a hit of the running action was blocked.
	Blocked bool `visible:"blocked,private"`
	// Lock is the enemy that it faces, and Summoner the actor that a summon, or its own summoner, came from.
	Lock, Summoner ID
	// Buffered is the buttons whose presses wait, and Chording those that wait for the rest of a chord.
	Buffered, Chording Buttons
}

// State reads one actor.
func (w *World) State(id ID) (s State, err error) {
	a, err := w.locate(id)
	if err != nil {
		return s, err
	}
	// Filled in place, which is quicker than a copy.
	mode, character, f, basket, facing := a.Mode(), a.Character(), a.Fighter(), a.Basket(), a.Facing()
	s.Character, s.Team, s.Position, s.Velocity = character.Name, a.Identity().Team, *a.Position(), *a.Velocity()
	plane.Vec{X: facing[0], Z: facing[1]}.Unit().Store(&s.Facing)
	s.Mode, s.Grounded, s.Dead = a.Rules().ModeNames[mode.Mode], mode.Grounded, mode.Is(components.Dead)
	s.Action, s.ActionTicks, s.ComboStep = a.Action().Name, actor.ActionTicks(a), int(a.Combo().Step)
	s.Target, s.Connected, s.Blocked, s.Pitch = f.Target, f.Connected, f.Blocked, f.Pitch
	s.Buffered, s.Carrying, s.Score = a.Buffer().Buttons(), int(basket.Count), basket.Score
	s.Health, s.MaxHealth = float32(a.Chunk.Actors.Healths[a.Row]), character.Definition.Health
	s.Lock, s.Summoner = a.Posture().Lock, a.Chunk.Actors.Summonses.Get(a.Row).Side
	if mode.Conditions != 0 {
		s.PlatformVelocity, s.Chording = actor.FrameVelocity(a), a.Chunk.Actors.Chordings.Get(a.Row).Buttons()
		for status := range components.Statuses {
			s.Statuses[status] = actor.TicksLeft(a, status)
		}
		s.HitsTaken, s.Crouching = actor.HitsTaken(a), mode.Is(components.Crouching)
		s.Hitstop, s.Stun = s.Statuses[components.Hitstop], s.Statuses[components.Stun]
	}
	return s, nil
}

// IDs lists the actors: in the order of spawning, until one is removed. This and the other bulk
// readers share that order. They are the world's own memory, so do not write to them, and call them
// again after a spawn, a removal or a restore. To remove actors in a loop, loop over a copy.
func (w *World) IDs() []ID { return share(w, w.core.Actors.IDs) }

// Positions lists the actors' feet. See [World.IDs].
func (w *World) Positions() []components.Position { return share(w, w.core.Actors.Positions) }

// Velocities lists the actors' velocities. See [World.IDs].
func (w *World) Velocities() []components.Velocity { return share(w, w.core.Actors.Velocities) }

// Modes lists the actors' modes. See [World.IDs].
func (w *World) Modes() []components.MovementMode { return share(w, w.core.Actors.Modes) }

// Combos lists the actors' actions. See [World.IDs].
func (w *World) Combos() []components.ComboState { return share(w, w.core.Actors.Combos) }

// Healths lists the actors' health. See [World.IDs].
func (w *World) Healths() []components.Health { return share(w, w.core.Actors.Healths) }

func share[T any](w *World, column []T) []T {
	lo, hi := w.span()
	return column[lo:hi:hi]
}

// Resource returns the points that an actor has of a resource.
func (w *World) Resource(id ID, name string) (float64, error) {
	a, err := w.locate(id)
	if err != nil {
		return 0, err
	}
	slot, err := resourceSlot(a.Character(), name)
	if err != nil {
		return 0, err
	}
	return a.Rules().Points(actor.Amount(a, slot)), nil
}

func resourceSlot(character *compiled.Character, name string) (int, error) {
	if slot := character.ResourceSlot(name); slot >= 0 {
		return slot, nil
	}
	var names []string
	for i := range character.Resources {
		names = append(names, character.Resources[i].Name)
	}
	return 0, unknown(character.Name+" resource", name, names)
}

// CanStart returns what would keep a press from starting an action as the actor stands, or
// [components.CanStart] if nothing would.
func (w *World) CanStart(id ID, name string) (components.Why, error) {
	a, action, err := w.findAction(id, name)
	if err != nil {
		return 0, err
	}
	return input.CanStart(a, action), nil
}

func (w *World) findAction(id ID, name string) (state.Actor, *compiled.Action, error) {
	a, err := w.locate(id)
	if err != nil {
		return a, nil, err
	}
	actions := a.Character().Actions
	for i := range actions {
		if actions[i].Name == name {
			return a, &actions[i], nil
		}
	}
	var names []string
	for i := range actions {
		names = append(names, actions[i].Name)
	}
	return a, nil, unknown(a.Character().Name+" action", name, names)
}
