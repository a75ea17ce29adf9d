package spatial

import "github.com/riposte-sim/riposte/internal/bit"

func (e *entry) along(axis uint8) float32 {
	switch axis {
	case 0:
		return e.X
	case 1:
		return e.Y
	}
	return e.Z
}

// precedes orders entries along an axis, and then as ties are.
func (e *entry) precedes(other *entry, axis uint8) bool {
	own, others := e.along(axis), other.along(axis)
	if own == others {
		return e.before(other)
	}
	return own < others
}

// selectNth puts one entry where a sort along an axis would, with those that precede it before it. It is
// quickselect, with scattered pivots since rows of points often come sorted.
func selectNth(entries []entry, nth int, axis uint8) {
	const multiplier, increment = 6364136223846793005, 1442695040888963407 // Knuth's generator
	for random := uint64(len(entries)); len(entries) > 1; {
		random = random*multiplier + increment
		at := partition(entries, int(random>>32*uint64(len(entries))>>32), axis)
		switch {
		case nth < at:
			entries = entries[:at]
		case nth > at:
			entries, nth = entries[at+1:], nth-at-1
		default:
			return
		}
	}
}

// partition moves the entries that precede one of them before it, and returns its new place. It swaps at
// every step, which is quicker than a branch that no predictor could guess.
func partition(entries []entry, chosen int, axis uint8) (at int) {
	last := len(entries) - 1
	entries[chosen], entries[last] = entries[last], entries[chosen]
	for i := range last {
		precedes := entries[i].precedes(&entries[last], axis)
		entries[i], entries[at] = entries[at], entries[i]
		at += bit.Of(precedes)
	}
	entries[at], entries[last] = entries[last], entries[at]
	return at
}
