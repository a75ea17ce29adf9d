package systems

import "github.com/riposte-sim/riposte/systems/state"

// WorldStateWritten follows a write to the world's own state from outside the rules, between steps: by the network,
// a recording or the loading of a save. It renews what is derived from that state.
func WorldStateWritten(w *state.World) { w.Perception.NoteChange() }
