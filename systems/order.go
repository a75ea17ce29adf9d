package systems

import "github.com/riposte-sim/riposte/ecs"

// Schedule is systems in the order that a tick runs them.
type Schedule = ecs.Schedule[*World, *Chunk]

// System is one step of a tick.
type System = ecs.System[*World, *Chunk]

// The features of a world. It gains them with the first actor that needs them.
const (
	hasSolids ecs.Features = 1 << iota
	hasSights
	hasCombat
	hasProducts
)

// featureNames is from the lowest bit.
var featureNames = [...]string{"solids", "sights", "combat", "products"}

// Order lists the built-in systems as a tick runs them.
func Order() Schedule {
	return Schedule{
		// First, so that bots and skills all see the world as the last tick left it.
		{Name: "sights", Whole: takeSights, Needs: hasSights},
		{Name: "input", Chunk: captureInput},
		// Before the buffer, so that a waiting press fires on the first free tick.
		{Name: "timers", Chunk: runTimers},
		// Before gravity, so that a jump moves on the tick of its press.
		{Name: "buffer", Chunk: consumeBuffers},
		// After the buffer, so that an attack ends a glide at once.
		{Name: "transitions", Chunk: changeModes},
		{Name: "gravity", Chunk: applyGravity},
		{Name: "control", Chunk: applyControl},
		// After control, so that the stick moves an actor on the tick it is set.
		{Name: "movement", Chunk: moveActors},
		// Whole, since a push needs everyone's new place; the pushes themselves are by chunk again.
		{Name: "solids", Whole: findSolids, Needs: hasSolids},
		{Name: "separation", Chunk: separateSolids, Needs: hasSolids},
		// After all movement, so that a hit lands where it is seen to.
		{Name: "hits", Whole: resolveHits, Needs: hasCombat},
		// After hits, so that a cart which is destroyed neither pays nor grabs.
		{Name: "products", Whole: runProducts, Needs: hasProducts},
	}
}
