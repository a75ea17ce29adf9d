package systems

import (
	"github.com/riposte-sim/riposte/systems/input"
	"github.com/riposte-sim/riposte/systems/movement"
	"github.com/riposte-sim/riposte/systems/shop"
	"github.com/riposte-sim/riposte/systems/state"
)

// System is one step of a tick. It has either Chunk or Whole.
type System struct {
	// Name is what extensions place their own systems by. One with none is a part of the one before it.
	Name string
	// Chunk works on one run of actors and writes to no other, so chunks can go to different workers.
	Chunk func(*state.Chunk)
	// Whole runs once, on the caller's goroutine, after every chunk has finished the systems before it.
	Whole func(*Runner)
	// Needs is what a world must have for the system to run.
	Needs state.Features
	// Waits starts a Chunk only when every chunk has finished the systems before it, and their events are gathered.
	Waits bool
	// Answers, unless it is 0, is all that gives a Chunk any work.
	Answers state.Calls
}

// Order lists the built-in systems as a tick runs them.
func Order() []System {
	return []System{
		// First, so that bots and skills all see the world as the last tick left it.
		{Name: "sights", Whole: perceive, Needs: state.HasPerception},
		// The step's input source. It has no name, so that it takes none from extensions.
		{Chunk: feed},
		{Name: "input", Chunk: input.Capture, Answers: state.PressLatched},
		// Before the buffer, so that a waiting press fires on the first free tick.
		{Name: "timers", Chunk: runTimers, Answers: state.TimerDue},
		// Before the buffer, so that a press goes by this tick's facing, crouch and wall.
		{Chunk: movement.KeepPostures, Needs: state.HasPostures},
		// Before gravity, so that a jump moves on the tick of its press.
		{Name: "buffer", Chunk: consumeBuffers, Answers: state.RetryDue},
		// After the buffer, so that an attack ends a glide at once.
		{Name: "transitions", Chunk: movement.ChangeModes, Answers: state.TransitionDue},
		{Name: "gravity", Chunk: movement.Gravity},
		{Name: "control", Chunk: movement.Control},
		// After control, so that the stick moves an actor on the tick it is set.
		{Name: "movement", Chunk: movement.Move},
		// Whole, since a push needs everyone's new place; the pushes themselves are by chunk again.
		{Name: "solids", Whole: func(r *Runner) { r.solids.Find(r.World) }, Needs: state.HasSolids},
		{Name: "separation", Chunk: movement.Separate, Needs: state.HasSolids},
		// After all movement, so that a hit lands where it is seen to.
		{Name: "hits", Whole: resolveHits, Needs: state.HasCombat},
		// After hits, so that a plate is vacated on the tick of a death. It has no name, to take none from extensions.
		{Whole: runLevel, Needs: state.HasPieces},
		// After hits, so that a cart which is destroyed neither pays nor grabs.
		{Name: "products", Whole: func(r *Runner) { r.shop.Run(r.World) }, Needs: state.HasProducts},
	}
}

func feed(c *state.Chunk) {
	c.PrefetchScanned()
	c.World.Host.Feed(c)
}

// perceive readies all that actors can know of each other and of products.
func perceive(r *Runner) {
	if r.World.Running&state.HasProducts != 0 {
		shop.Index(r.World)
	}
	r.World.Perception.Capture()
}

// resolveHits fires the reactions of this tick's moves before its hits are judged, and those of the hits after.
func resolveHits(r *Runner) {
	r.hits.LandStrikes(r.World, r.World.Chunks...)
	if r.World.Game.Rules.Triggers != 0 {
		r.react()
	}
	r.hits.Resolve(r.World)
	if r.World.Game.Level.HasBreakables() {
		r.pieceHits.Land(r.World)
	}
	if r.reactive() {
		r.react()
	}
}
