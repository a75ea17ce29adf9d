package sim

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/riposte-sim/riposte/components"
	"github.com/riposte-sim/riposte/exact"
	"github.com/riposte-sim/riposte/internal/compiled"
)

// State is one actor, as a renderer or a HUD wants it.
type State struct {
	Character string
	Team      Team
	Position  mgl32.Vec3
	// Velocity is relative to PlatformVelocity: that of the platform that the actor rides or, in the air, has left.
	Velocity, PlatformVelocity mgl32.Vec3
	// Facing is a unit vector along X and Z.
	Facing   mgl32.Vec2
	Mode     string
	Grounded bool
	// Action is empty when none runs.
	Action string
	// ActionTicks is how many ticks of the action have run.
	ActionTicks int
	// ComboStep is the action's place in its chain of cancels, from 1.
	ComboStep int
	// Buffered is the buttons whose presses wait.
	Buffered Buttons
	// Chording is the buttons whose presses wait for the rest of a chord.
	Chording Buttons
	// Target is the running skill's, and Connected says that the running action has hit.
	Target    ID
	Connected bool
	// Hitstop and Stun are the ticks left of each. Stun runs once hit-stop is over.
	Hitstop, Stun int
	// Carrying counts its products, reserved ones included, and Score is the prices that it has paid.
	Carrying int
	Score    float64
	Health   float32
	Dead     bool
}

// State reads one actor.
func (w *World) State(id ID) (State, error) {
	row, err := w.locate(id)
	if err != nil {
		return State{}, err
	}
	core := w.core
	mode, combo, buffer := core.Modes[row], &core.Combos[row], &core.Buffers[row]
	state := State{
		Character: core.Kind(row).Name,
		Team:      core.Identities[row].Team,
		Position:  core.Positions[row].Vec3,
		Velocity:  core.Velocities[row].Vec3,
		Facing:    exact.Unit2(core.Facings[row].Vec2),
		Mode:      core.ModeNames[mode.Mode],
		Grounded:  mode.Grounded,
		Action:    core.Move(row).Name,
		ComboStep: int(combo.Step),
		Health:    float32(core.Healths[row]),
		Dead:      mode.Is(components.Dead),
	}
	state.PlatformVelocity = core.FrameVelocity(row)
	if combo.Action != components.NoAction {
		state.ActionTicks = int(w.chunk().NextClock(row) - combo.Start)
	}
	if state.Buffered = buffer.Buttons(); mode.Is(components.Chorded) {
		state.Chording = core.Chordings[row].Buttons()
	}
	if len(core.Fighters) > 0 {
		f := &core.Fighters[row]
		state.Carrying, state.Score = int(core.Baskets[row].Count), core.Baskets[row].Score
		state.Target, state.Hitstop, state.Connected = f.Target, int(max(f.HitstopEnd-core.Tick, 0)), f.Connected
		if mode.Is(components.Stunned) {
			state.Stun = int(max(f.StunEnd-w.chunk().NextClock(row), 0))
		}
	}
	return state, nil
}

// IDs lists the actors: in the order of spawning, until one is removed. This and the other bulk
// readers share that order. They are the world's own memory, so do not write to them, and call them
// again after a spawn, a removal or a restore. To remove actors in a loop, loop over a copy.
func (w *World) IDs() []ID { return share(w, w.core.IDs) }

// Positions lists the actors' feet. See [World.IDs].
func (w *World) Positions() []components.Position { return share(w, w.core.Positions) }

// Velocities lists the actors' velocities. See [World.IDs].
func (w *World) Velocities() []components.Velocity { return share(w, w.core.Velocities) }

// Modes lists the actors' modes. See [World.IDs].
func (w *World) Modes() []components.MovementMode { return share(w, w.core.Modes) }

// Combos lists the actors' actions. See [World.IDs].
func (w *World) Combos() []components.ComboState { return share(w, w.core.Combos) }

// Healths lists the actors' health. See [World.IDs].
func (w *World) Healths() []components.Health { return share(w, w.core.Healths) }

func share[T any](w *World, column []T) []T {
	lo, hi := w.rows()
	return column[lo:hi:hi]
}

// Resource returns the points that an actor has of a resource.
func (w *World) Resource(id ID, name string) (float64, error) {
	row, err := w.locate(id)
	if err != nil {
		return 0, err
	}
	kind := w.core.Kind(row)
	slot, err := poolSlot(kind, name)
	if err != nil {
		return 0, err
	}
	return w.core.Points(w.chunk().Amount(row, kind, slot)), nil
}

func poolSlot(kind *compiled.Character, name string) (int, error) {
	if slot := kind.ResourceSlot(name); slot >= 0 {
		return slot, nil
	}
	var names []string
	for _, pool := range kind.Resources {
		names = append(names, pool.Name)
	}
	return 0, unknown(kind.Name+" resource", name, names)
}

// CanStart returns what would keep a press from starting an action as the actor stands, or
// [components.CanStart] if nothing would.
func (w *World) CanStart(id ID, action string) (components.Why, error) {
	row, move, err := w.findMove(id, action)
	if err != nil {
		return 0, err
	}
	return w.chunk().Obstacle(row, move), nil
}

func (w *World) findMove(id ID, action string) (int32, *compiled.Action, error) {
	row, err := w.locate(id)
	if err != nil {
		return 0, nil, err
	}
	kind := w.core.Kind(row)
	for i := range kind.Actions {
		if kind.Actions[i].Name == action {
			return row, &kind.Actions[i], nil
		}
	}
	var names []string
	for i := range kind.Actions {
		names = append(names, kind.Actions[i].Name)
	}
	return 0, nil, unknown(kind.Name+" action", action, names)
}
