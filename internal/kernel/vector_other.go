//go:build !amd64

package kernel

import "github.com/riposte-sim/riposte/components"

// Available lists the forms that this CPU runs, from the fastest.
func Available() []Set { return []Set{Portable()} }

func withinAVX2(*Table, *Sieve, *int32, int) int { panic("no vector form") }

func closestAVX2(*Table, *Sieve, int) (square uint32, place int32, left int) { panic("no vector form") }

func slotsAVX2(int, *components.Position, *Table, *int32) { panic("no vector form") }

func underAVX2(int, *components.MovementMode, components.Conditions, int32, *int32) int {
	panic("no vector form")
}

func fartherAVX2(int, *components.Position, *components.Position, float32, int32, *int32) int {
	panic("no vector form")
}

func prefetch(*byte, int, []int32) {}

func prefetchAll(*byte, int) {}

func (Set) culls() bool { return false }

func overlappingPaired(int, *int32, *Corners, *Corners, *int32) int { panic("no vector form") }

func reachingPaired(int, *int32, *Prism, *Capsule, *int32) int { panic("no vector form") }
