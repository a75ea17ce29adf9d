package paths

import (
	"slices"

	"github.com/riposte-sim/riposte/internal/collide"
)

// A condition lists, in order, the fixtures that must be there and, negated, those that must not.
type condition []collide.Fixture

func (c condition) holds(view *collide.View) bool {
	for _, piece := range c {
		if view.Has(max(piece, -piece)) != (piece > 0) {
			return false
		}
	}
	return true
}

// and joins two conditions. It reports false if they cannot both hold.
func (c condition) and(other condition) (both condition, possible bool) {
	if len(other) == 0 {
		return c, true
	}
	both = slices.Concat(c, other)
	slices.Sort(both)
	denied := func(piece collide.Fixture) bool { return slices.Contains(other, -piece) }
	return slices.Compact(both), !slices.ContainsFunc(c, denied)
}

// within reports whether a condition asks for nothing that another does not.
func (c condition) within(other condition) bool {
	return !slices.ContainsFunc(c, func(piece collide.Fixture) bool { return !slices.Contains(other, piece) })
}

// conditions numbers those of one tile, so that a node or an edge holds two bytes for its own. Number 0 always holds.
type conditions []condition

// number reports false if the table is full.
func (all *conditions) number(c condition) (number uint16, ok bool) {
	if len(c) == 0 {
		return 0, true
	}
	index := slices.IndexFunc(*all, func(other condition) bool { return slices.Equal(c, other) })
	if index < 0 {
		index, *all = len(*all), append(*all, c)
	}
	return uint16(index + 1), index+1 < 1<<16
}

func (all conditions) at(number uint16) condition {
	if number == 0 {
		return nil
	}
	return all[number-1]
}
