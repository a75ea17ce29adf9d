package spatial

import (
	"math/bits"
	"slices"

	"github.com/go-gl/mathgl/mgl32"
)

// Index finds points that seldom move, and costs nothing for those that do not. A point has a small
// number as its key. The zero value needs a Reset.
type Index struct {
	nodes []node  // by key
	heads []int32 // by slot: a key, or none
	count int
}

type node struct {
	x, y, z        float32
	line           int32 // of cells
	slot           int32 // or none
	next, previous int32
}

const (
	none       = -1
	indexWidth = 2 // m
)

func indexCell(coordinate float32) int32 { return int32((coordinate + reach) * (1.0 / indexWidth)) }

// Reset empties the index, and sizes it for about that many points.
func (x *Index) Reset(points int) {
	size := 16 << max(bits.Len(uint(points))-4, 0)
	x.nodes, x.heads, x.count = x.nodes[:0], slices.Grow(x.heads[:0], size)[:size], 0
	for slot := range x.heads {
		x.heads[slot] = none
	}
}

// Crowded reports whether the index holds far more points than it was sized for.
func (x *Index) Crowded() bool { return x.count > 4*len(x.heads) }

func (x *Index) slot(column, line int32) int32 {
	const skew = 0x9e3779b1 >> 1 // odd, and unrelated to any table's size
	return (column + line*(skew|1)) & int32(len(x.heads)-1)
}

// Put adds a point, or moves it.
func (x *Index) Put(key int32, position *mgl32.Vec3) {
	x.Drop(key)
	for len(x.nodes) <= int(key) {
		x.nodes = append(x.nodes, node{slot: none})
	}
	line := indexCell(position[2])
	slot := x.slot(indexCell(position[0]), line)
	if x.nodes[key] = (node{position[0], position[1], position[2], line, slot, x.heads[slot], none}); x.heads[slot] != none {
		x.nodes[x.heads[slot]].previous = key
	}
	x.heads[slot] = key
	x.count++
}

// Drop removes a point, if it is there.
func (x *Index) Drop(key int32) {
	if int(key) >= len(x.nodes) || x.nodes[key].slot == none {
		return
	}
	n := &x.nodes[key]
	if n.previous == none {
		x.heads[n.slot] = n.next
	} else {
		x.nodes[n.previous].next = n.next
	}
	if n.next != none {
		x.nodes[n.next].previous = n.previous
	}
	n.slot = none
	x.count--
}

// Near calls visit once for each point within a square about a place, with its key as the row.
// The order follows the index's history, so no result may depend on it.
func (x *Index) Near(atX, atZ, radius float32, visit func(Point)) {
	radius = min(radius, Farthest)
	west, east, south, north := atX-radius, atX+radius, atZ-radius, atZ+radius
	try := func(key int32) {
		if n := &x.nodes[key]; n.x >= west && n.x <= east && n.z >= south && n.z <= north {
			visit(Point{n.x, n.y, n.z, key})
		}
	}
	first, last, firstLine, lastLine := indexCell(west), indexCell(east), indexCell(south), indexCell(north)
	if int64(last-first+1)*int64(lastLine-firstLine+1) > int64(min(len(x.heads), len(x.nodes))) {
		for key := range x.nodes {
			if x.nodes[key].slot != none {
				try(int32(key))
			}
		}
		return
	}
	for line := firstLine; line <= lastLine; line++ {
		for column := first; column <= last; column++ {
			for key := x.heads[x.slot(column, line)]; key != none; key = x.nodes[key].next {
				if x.nodes[key].line == line {
					try(key)
				}
			}
		}
	}
}
