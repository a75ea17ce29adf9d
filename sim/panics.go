package sim

// PanicStack is for a host that has recovered from a panic in a step. A panic in a parallel [System], a [Mode]
// or an [InputSource] reaches the step's caller with its own value, once all workers have stopped. If workers
// shared that step, this is the stack on which it began. Otherwise it is nil, and the caller's own stack shows that.
//
// The tick is left half done: call [World.Restore] or [World.Reset] before the next step.
func (w *World) PanicStack() []byte { return w.core.Workers.PanicStack() }

// endFeeding forgets a step's source, and what a panic may have left of its work.
func (w *World) endFeeding() {
	w.source = nil
	for _, p := range w.pieces {
		p.batch.err, p.feeding.edits, p.feeding.meddled = nil, p.feeding.edits[:0], false
	}
}
