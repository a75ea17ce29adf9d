//go:build !amd64

package kernel

// Available lists the forms that this CPU runs, from the fastest.
func Available() []Set { return []Set{Portable()} }

func prefetch(*byte, int, []int32) {}

func (Set) culls() bool { return false }

func overlappingPaired(int, *int32, *Corners, *Corners, *int32) int { panic("no vector form") }

func reachingPaired(int, *int32, *Prism, *Capsule, *int32) int { panic("no vector form") }
