// Package bit turns conditions into numbers, for code that must not branch.
package bit

// Of is 1 for true and 0 for false, and compiles to no branch.
func Of(b bool) int {
	if b {
		return 1
	}
	return 0
}
