package paths

import (
	"slices"
)

// An exit is all the ways from one region to another that hold under one condition.
type exit struct {
	from, to  *region
	condition condition
	crossings []crossing
	// cost is from anchor to anchor, and next is the [flow] to the crossings.
	cost cost
	next []uint16
}

// A crossing is one walk, jump or drop between nodes of two regions.
type crossing struct {
	from, to spot
	move     Move
	cost     cost
}

// onward is the cost of a crossing and of the walk from it to the anchor.
func (c *crossing) onward() cost { return c.cost + c.to.joint().toAnchor }

// crossingAt returns the best from a node at which the exit's flow ends.
func (e *exit) crossingAt(from spot) (best *crossing) {
	for i := range e.crossings {
		if c := &e.crossings[i]; c.from == from && (best == nil || c.onward() < best.onward()) {
			best = c
		}
	}
	return best
}

// A linker finds the exits of one tile.
type linker struct {
	*survey
	tile    *tile
	between map[[2]*region][]*exit
	// walkable remembers the answers of [linker.walksInto].
	walkable map[[2]*region]bool
}

// link finds the exits.
func (t *tile) link() {
	t.join()
	l := linker{survey: t.finder.survey(t), tile: t, between: map[[2]*region][]*exit{}, walkable: map[[2]*region]bool{}}
	for index := range t.nodes {
		from := spot{t, uint16(index)}
		var plain [len(directions)]bool
		for _, e := range from.edges() {
			plain[e.direction] = plain[e.direction] || from.plain(e)
			if to := from.along(e).joined(); to.region() != from.region() {
				l.add(crossing{from, to, Walk, stepCost(from, to)}, t.edgeConditions.at(e.condition))
			}
		}
		for direction, step := range t.finder.directions() {
			if !plain[direction] && l.leaps() {
				l.findLeaps(from, step)
			}
		}
	}
	var f flow
	for _, e := range t.exits {
		f.begin(e.from)
		for i := range e.crossings {
			f.end(e.crossings[i].from, e.crossings[i].onward())
		}
		f.spread(e.from)
		e.cost, e.next = f.costs[e.from.anchor.joint().rank], slices.Clone(f.next)
	}
}

func (l *linker) add(c crossing, when condition) {
	pair := [2]*region{c.from.region(), c.to.region()}
	index := slices.IndexFunc(l.between[pair], func(e *exit) bool { return slices.Equal(e.condition, when) })
	if index < 0 {
		e := &exit{from: pair[0], to: pair[1], condition: when}
		index, l.between[pair], l.tile.exits = len(l.between[pair]), append(l.between[pair], e), append(l.tile.exits, e)
	}
	e := l.between[pair][index]
	e.crossings = append(e.crossings, c)
}

// enter lists the regions' exits and entrances. No crossing is longer than a tile, so those round it have them all.
func (t *tile) enter() {
	t.entered.Do(func() {
		t.join()
		for _, other := range t.around[:inRegion] {
			if other == nil {
				continue
			}
			other.linked.Do(other.link)
			for _, e := range other.exits {
				if e.from.tile == t {
					e.from.exits = append(e.from.exits, e)
				}
				if e.to.tile == t {
					e.to.entrances = append(e.to.entrances, e)
				}
			}
		}
	})
}
