package state

import "github.com/riposte-sim/riposte/ecs"

// global declares state of the world's own, and points a field of each world at its values. They never move.
// A column with a Width of 0 costs nothing.
func global[T comparable](l *Layout, column ecs.GlobalColumn, field func(*World) *[]T) {
	values := ecs.AddGlobal[T](&l.Schema, column)
	l.globalBinders = append(l.globalBinders, func(w *World) { *field(w) = values.Of(w.Store) })
}
