package sim

import (
	"bytes"
	"slices"
)

// learnWorld takes the world's components as they are to be known.
func (w *World) learnWorld() { w.journal.world = w.core.AppendWorldComponents(w.journal.world[:0]) }

// noteWorld reports each run of fields in the world's components that is not as the journal knows it. The other
// fields are left out, so that a replay under other rules keeps what its own systems have made of them.
func (w *World) noteWorld() {
	j := w.journal
	if j == nil || j.behind {
		return
	}
	columns, start := w.core.Game.Layout.WorldComponents, 0
	for i := range columns {
		now, fields := w.core.Store.GlobalBytes(&columns[i]), columns[i].Fields
		known := j.world[start:][:len(now)]
		if bytes.Equal(known, now) {
			fields = nil
		}
		differs := func(field int) bool { return fields[field].Bits(known) != fields[field].Bits(now) }
		for field := 0; field < len(fields); field++ {
			from, to := fields[field].Offset, fields[field].Offset
			for ; field < len(fields) && differs(field); field++ {
				to += fields[field].Size
			}
			if to > from {
				copy(known[from:to], now[from:])
				j.Edited(Edit{Parts: EditWorld, Offset: uint32(start + from), Components: slices.Clone(now[from:to])})
			}
		}
		start += len(now)
	}
}
