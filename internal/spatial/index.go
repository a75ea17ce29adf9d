package spatial

import (
	"math/bits"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/riposte-sim/riposte/internal/kernel"
)

// Index finds points that seldom move, and costs nothing for those that do not. A point has a small
// number as its key, which searches give as its row. The zero value needs a Reset.
type Index struct {
	nodes []node  // by key
	heads []int32 // by slot: a key, or none
	count int
	tree  tree
}

type node struct {
	x, y, z        float32
	rank           uint32
	line           int32 // of cells
	slot           int32 // or none
	next, previous int32
}

const (
	none       = -1
	indexWidth = 2 // m
)

func indexCell(coordinate float32) int32 { return kernel.Cell(coordinate, 1.0/indexWidth) }

// Reset empties the index, and sizes it for about that many points, with keys up to about keys.
func (x *Index) Reset(points, keys int) {
	size := 16 << max(bits.Len(uint(points))-4, 0)
	x.nodes, x.heads, x.count = slices.Grow(x.nodes[:0], keys), slices.Grow(x.heads[:0], size)[:size], 0
	for slot := range x.heads {
		x.heads[slot] = none
	}
	x.tree.invalidate()
	x.tree.flat = true
}

// Crowded reports whether the index holds far more points than it was sized for.
func (x *Index) Crowded() bool { return x.count > 4*len(x.heads) }

func (x *Index) slot(column, line int32) int32 {
	const skew = 0x9e3779b1 >> 1 // odd, and unrelated to any table's size
	return (column + line*(skew|1)) & int32(len(x.heads)-1)
}

// Put adds a point, or moves it. Its rank and then its key order it among those on one spot.
func (x *Index) Put(key int32, position *mgl32.Vec3, rank uint32) {
	if x.has(key) && x.entry(key) == newEntry(key, position[0], position[1], position[2], rank) {
		return
	}
	x.tree.invalidate()
	x.Drop(key)
	for len(x.nodes) <= int(key) {
		x.nodes = append(x.nodes, node{slot: none})
	}
	line := indexCell(position[2])
	slot := x.slot(indexCell(position[0]), line)
	x.nodes[key] = node{position[0], position[1], position[2], rank, line, slot, x.heads[slot], none}
	if x.heads[slot] != none {
		x.nodes[x.heads[slot]].previous = key
	}
	x.heads[slot] = key
	x.count++
}

// Drop removes a point, if it is there.
func (x *Index) Drop(key int32) {
	if !x.has(key) {
		return
	}
	if x.tree.built.Load() {
		x.tree.remove(x.tree.root(), new(x.entry(key)))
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

func (x *Index) has(key int32) bool { return int(key) < len(x.nodes) && x.nodes[key].slot != none }

func (x *Index) entry(key int32) entry {
	n := &x.nodes[key]
	return newEntry(key, n.x, n.y, n.z, n.rank)
}

func newEntry(key int32, x, y, z float32, rank uint32) entry {
	return entry{Point{X: x, Y: y, Z: z, Row: key}, Traits{Rank: uint64(rank), ID: uint32(key)}}
}

// Nearest is as [Finder.Nearest], but its distances are horizontal.
func (x *Index) Nearest(q *Query, best []Neighbour) []Neighbour {
	s := search{Query: q, best: best}
	x.run(&s)
	return best[:s.count]
}

func (x *Index) run(s *search) {
	s.begin()
	finished := s.widen(indexWidth, func(radius float32) bool { return x.scan(s, radius) })
	if !finished {
		x.tree.build(x.count, x.gather)
		x.tree.search(s)
	}
}

// scan offers the points of the cells about a search's place, unless that is too much work.
func (x *Index) scan(s *search, radius float32) bool {
	first, last := indexCell(s.From[0]-radius), indexCell(s.From[0]+radius)
	firstLine, lastLine := indexCell(s.From[2]-radius), indexCell(s.From[2]+radius)
	cells, keys := int64(last-first+1)*int64(lastLine-firstLine+1), len(x.nodes)
	if cells > int64(min(len(x.heads), keys)) {
		return x.scanAll(s)
	}
	if !x.tree.affords(s, int(cells), keys) {
		return false
	}
	for line := firstLine; line <= lastLine; line++ {
		for column := first; column <= last; column++ {
			for key := x.heads[x.slot(column, line)]; key != none; key = x.nodes[key].next {
				if !x.tree.affords(s, 1, keys) {
					return false
				}
				if n := &x.nodes[key]; n.line == line && s.mayWant(n.x, n.z) {
					x.offer(s, key)
				}
			}
		}
	}
	return true
}

func (x *Index) scanAll(s *search) bool {
	if !x.tree.affords(s, len(x.nodes), len(x.nodes)) {
		return false
	}
	for key := range int32(len(x.nodes)) {
		if n := &x.nodes[key]; n.slot != none && s.mayWant(n.x, n.z) {
			x.offer(s, key)
		}
	}
	return true
}

func (x *Index) offer(s *search, key int32) {
	n := &x.nodes[key]
	p := Point{X: n.x, Y: n.y, Z: n.z, Row: key}
	if square := s.squareTo(&p); square <= s.bound && s.accepts(&p) {
		s.keep(new(x.entry(key)), square)
	}
}

func (x *Index) gather(entries []entry) []entry {
	for key := range int32(len(x.nodes)) {
		if x.has(key) {
			entries = append(entries, x.entry(key))
		}
	}
	return entries
}
