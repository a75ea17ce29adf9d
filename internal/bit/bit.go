// Package bit turns conditions into numbers, for code that must not branch.
package bit

// Of is 1 for true and 0 for false, and compiles to no branch.
func Of(b bool) int {
	if b {
		return 1
	}
	return 0
}

// Choose is yes if a condition holds and otherwise no, with no branch.
func Choose[T ~uint8 | ~uint16 | ~int32](holds bool, yes, no T) T { return no ^ (yes^no)&-T(Of(holds)) }

// Either is a || b with no branch.
func Either(a, b bool) bool { return Of(a)|Of(b) != 0 }
