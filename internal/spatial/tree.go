package spatial

import (
	"math/bits"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/go-gl/mathgl/mgl32"
)

// tree is a k-d tree, for the searches that cells serve badly: those that go far, past many friends, or
// into a pile. It is built only once searches of cells have wasted about what that costs, and a node
// is split only when a search enters it. Any number of goroutines may search at once.
type tree struct {
	// A node has a run of the entries. Once it is split, it keeps the middle one, and its children have the two sides.
	entries []entry
	nodes   []treeNode // the root is 1, and the children of i are 2i and 2i+1
	// flat says that distances are horizontal, so that nothing is gained by a split in height.
	flat bool

	wasted   atomic.Int64 // work in cells, over what is free
	built    atomic.Bool
	building sync.Mutex
}

// summary describes the entries of a node that are not absent.
type summary struct {
	low, high mgl32.Vec3
	// first is the one that wins a tie. It is absent if all are.
	first entry
	team  uint16 // that all have, or 0
}

type treeNode struct {
	summary
	axis  uint8
	split atomic.Bool
}

// branch is a node and its run of entries.
type branch struct{ node, from, to int }

const leafSize = 8

func (b branch) isLeaf() bool { return b.to-b.from <= leafSize }
func (b branch) middle() int  { return (b.from + b.to) / 2 }

func (b branch) children() (left, right branch) {
	return branch{2 * b.node, b.from, b.middle()}, branch{2*b.node + 1, b.middle() + 1, b.to}
}

func (t *tree) root() branch { return branch{1, 0, len(t.entries)} }

// invalidate discards the tree. It must follow any change in the points, while nobody searches.
func (t *tree) invalidate() {
	if t.wasted.Load() != 0 {
		t.wasted.Store(0)
		t.built.Store(false)
	}
}

// affords charges a search for some work among the cells of that many points, and reports whether to do it.
func (t *tree) affords(s *search, work, points int) bool {
	if s.work+work > freeWork+freeWorkEach*len(s.best) && !t.waste(work, points) {
		return false
	}
	s.work += work
	return true
}

const (
	// A search of cells is quicker than one of the tree up to this work, and some more for each point wanted.
	freeWork, freeWorkEach = 96, 4
	// buildWork is about what the tree costs for each point.
	buildWork = 8
)

func (t *tree) waste(work, points int) bool {
	return !t.built.Load() && t.wasted.Add(int64(work)) <= buildWork*int64(points)
}

// build makes the root, unless it is there. Gather appends the entries, of which there are at most so many.
func (t *tree) build(most int, gather func([]entry) []entry) {
	if t.built.Load() {
		return
	}
	t.building.Lock()
	defer t.building.Unlock()
	if !t.built.Load() {
		size := 2 << bits.Len(uint(most/(leafSize+1)))
		t.entries, t.nodes = gather(slices.Grow(t.entries[:0], most)), slices.Grow(t.nodes[:0], size)[:size]
		t.initNode(t.root())
		t.built.Store(true)
	}
}

// initNode makes a node that is not yet split.
func (t *tree) initNode(b branch) {
	t.nodes[b.node].summary = summarise(t.entries[b.from:b.to])
	t.nodes[b.node].split.Store(false)
}

func summarise(entries []entry) summary {
	s := summary{first: entry{Traits: Traits{Absent: true}}}
	for i := range entries {
		e := &entries[i]
		if e.Absent {
			continue
		}
		if s.first.Absent {
			s.low, s.high, s.first, s.team = e.Position(), e.Position(), *e, e.Team
		}
		s.stretch(0, e.X)
		s.stretch(1, e.Y)
		s.stretch(2, e.Z)
		if e.before(&s.first) {
			s.first = *e
		}
		if e.Team != s.team {
			s.team = 0
		}
	}
	return s
}

func (s *summary) stretch(axis int, to float32) {
	if to < s.low[axis] {
		s.low[axis] = to
	} else if to > s.high[axis] {
		s.high[axis] = to
	}
}

func (s *summary) merge(other *summary) {
	if other.first.Absent {
		return
	}
	if s.first.Absent {
		*s = *other
	}
	for axis := range other.low {
		s.stretch(axis, other.low[axis])
		s.stretch(axis, other.high[axis])
	}
	if other.first.before(&s.first) {
		s.first = other.first
	}
	if other.team != s.team {
		s.team = 0
	}
}

// open splits a node across its longest side, unless that is done.
func (t *tree) open(b branch) (left, right branch) {
	left, right = b.children()
	n := &t.nodes[b.node]
	if n.split.Load() {
		return left, right
	}
	t.building.Lock()
	defer t.building.Unlock()
	if !n.split.Load() {
		size := n.high.Sub(n.low)
		n.axis = 0
		if size[2] > size[0] {
			n.axis = 2
		}
		if !t.flat && size[1] > size[n.axis] {
			n.axis = 1
		}
		selectNth(t.entries[b.from:b.to], b.middle()-b.from, n.axis)
		t.initNode(left)
		t.initNode(right)
		n.split.Store(true)
	}
	return left, right
}

// search offers the nearest points. A node on one spot is in the order of ties, so a pile is no dearer than a crowd.
func (t *tree) search(s *search) { t.visit(s, t.root(), t.squareTo(s, t.root())) }

// squareTo is at most the square of the distance to any entry of a node, also after rounding.
func (t *tree) squareTo(s *search, b branch) float32 {
	n := &t.nodes[b.node]
	if n.first.Absent || s.leavesOut(n.team) {
		return unreached
	}
	gap := func(axis int) float32 { return max(n.low[axis]-s.From[axis], s.From[axis]-n.high[axis], 0) }
	return s.square(gap(0), gap(1), gap(2))
}

func (t *tree) visit(s *search, b branch, square float32) {
	n := &t.nodes[b.node]
	s.work++
	if !s.wants(&n.first, square) || s.Reaches != nil && !s.Reaches(n.low, n.high) {
		return
	}
	if b.isLeaf() {
		t.offer(s, b.from, b.to)
		return
	}
	near, far := t.open(b)
	toNear, toFar := t.squareTo(s, near), t.squareTo(s, far)
	if toFar < toNear {
		near, far, toNear, toFar = far, near, toFar, toNear
	}
	t.visit(s, near, toNear)
	t.offer(s, b.middle(), b.middle()+1)
	t.visit(s, far, toFar)
}

func (t *tree) offer(s *search, from, to int) {
	s.work += to - from
	for i := from; i < to; i++ {
		e := &t.entries[i]
		if e.Absent || !s.mayWant(e.X, e.Z) {
			continue
		}
		if square := s.squareTo(&e.Point); s.wants(e, square) && s.accepts(&e.Point) {
			s.keep(e, square)
		}
	}
}

// remove makes an entry of a node absent, while nobody searches.
func (t *tree) remove(b branch, gone *entry) {
	n := &t.nodes[b.node]
	if b.isLeaf() {
		for i := b.from; i < b.to; i++ {
			t.entries[i].Absent = t.entries[i].Absent || t.entries[i].ID == gone.ID
		}
		t.initNode(b)
		return
	}
	left, right := t.open(b)
	switch middle := &t.entries[b.middle()]; {
	case middle.ID == gone.ID:
		middle.Absent = true
	case gone.precedes(middle, n.axis):
		t.remove(left, gone)
	default:
		t.remove(right, gone)
	}
	n.summary = summarise(t.entries[b.middle():][:1])
	n.merge(&t.nodes[left.node].summary)
	n.merge(&t.nodes[right.node].summary)
}
