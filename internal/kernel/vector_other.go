//go:build !amd64

package kernel

// Available lists the forms that this CPU runs, from the fastest.
func Available() []Set { return []Set{Portable()} }

func prefetch(*byte, int, []int32) {}
