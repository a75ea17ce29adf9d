package systems

// PanicStack returns the stack of the worker whose panic ended the last step, or nil.
func (w *World) PanicStack() []byte { return w.runner.Workers.PanicStack() }

// abandonStep drops the work that a panic left half done. No snapshot holds it, so it would outlive a restore.
func (w *World) abandonStep() {
	w.chunks, w.births, w.bumps = nil, nil, nil
	w.whole = Chunk{World: w, coming: w.Tick, events: w.whole.events}
	w.combat.abandon()
	w.shop = shop{sales: w.shop.sales}
	w.sights.forget()
}
