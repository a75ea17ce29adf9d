package spatial

import (
	"math"

	"github.com/riposte-sim/riposte/internal/bit"
)

// Finder is a [Grid] that also finds the points nearest to a place. K of n cost about K + log n,
// also in a pile or far from all. Any number of goroutines may search at once.
type Finder struct {
	Grid
	// Describe gives a point's traits. It must be set, and safe for all who search to call.
	Describe func(row int32) Traits
	tree     tree
}

// Build builds the grid, and discards the tree over the old one.
func (f *Finder) Build(width float32) {
	f.Grid.Build(width)
	f.Forget()
}

// Forget must follow any change in the grid or in the traits of its points, while nobody searches.
func (f *Finder) Forget() { f.tree.invalidate() }

// Nearest fills best, which has room for at least one, with the nearest points that a query accepts.
// It returns the part that it filled, the nearest first. Distances are in three dimensions.
func (f *Finder) Nearest(q *Query, best []Neighbour) []Neighbour {
	var s search // filled in place, which is quicker than a copy
	s.Query, s.best, s.rise = q, best, 1
	f.run(&s)
	return best[:s.count]
}

// Before reports whether one point comes before another that is as far, as among neighbours.
func (f *Finder) Before(a, b *Point) bool {
	return (&entry{*a, f.Describe(a.Row)}).before(&entry{*b, f.Describe(b.Row)})
}

func (f *Finder) run(s *search) {
	s.begin()
	if len(f.sorted) <= few {
		f.offer(s, f.sorted, anyLine)
		return
	}
	finished := s.widen(f.width, func(radius float32) bool { return f.scan(s, radius) })
	if !finished {
		f.tree.build(len(f.sorted), f.gather)
		f.tree.search(s)
	}
}

// scan offers the points of the cells about a search's place, unless that is too much work.
func (f *Finder) scan(s *search, radius float32) bool {
	if len(s.best) == 1 && s.Accept == nil {
		lead, work := leader{math.MaxUint64, math.MaxUint64}, s.work
		if !f.eachRun(s, radius, func(start, end int, _ int32) { lead = lead.among(s, f.sorted, start, end) }) {
			return false
		}
		if f.settle(s, lead) {
			return true
		}
		s.work = work
	}
	return f.eachRun(s, radius, func(start, end int, line int32) { f.offer(s, f.sorted[start:end], line) })
}

// eachRun goes through the runs of sorted that hold the cells about a search's place, for as long as it affords them.
func (f *Finder) eachRun(s *search, radius float32, visit func(start, end int, line int32)) (finished bool) {
	square, points := f.cellsAbout(s.From[0], s.From[2], radius), len(f.sorted)
	if f.overflows(square) {
		if !f.tree.affords(s, points, points) {
			return false
		}
		visit(0, points, anyLine)
		return true
	}
	for line := square.firstLine; line <= square.lastLine; line++ {
		start, end := f.span(square, line)
		if !f.tree.affords(s, 1+end-start, points) {
			return false
		}
		visit(start, min(end, points), line)
		if end > points {
			visit(0, end-points, line)
		}
	}
	return true
}

// A leader is the nearest point so far, kept with no branch. Both words have the bits of the square of its distance
// above its place in sorted, which last has inverted. So they name different points if two are equally near.
type leader struct{ first, last uint64 }

const placeBits = math.MaxUint32

// among takes in a run of points.
func (l leader) among(s *search, points []Point, start, end int) leader {
	x, y, z, across, except, unwanted := s.From[0], s.From[1], s.From[2], s.across, s.except, unwantedTeam(s.Team)
	for at := start; at < end; at++ {
		p := &points[at]
		dx, dy, dz := p.X-x, p.Y-y, p.Z-z
		xx, zz := float32(dx*dx), float32(dz*dz)
		wanted := bit.Of(xx+zz <= across) & bit.Of(p.Row != except) & bit.Of(int32(p.Team) != unwanted)
		key := uint64(math.Float32bits(xx+float32(dy*dy)+zz))<<32 | uint64(at) | (uint64(wanted) - 1)
		l.first, l.last = min(l.first, key), min(l.last, key^placeBits)
	}
	return l
}

// settle gives a search its leader, unless it takes more than distances to tell which point is the one.
func (f *Finder) settle(s *search, lead leader) (settled bool) {
	if lead.first == math.MaxUint64 {
		return true
	}
	p := &f.sorted[lead.first&placeBits]
	square := s.squareTo(p)
	if lead.first != lead.last^placeBits || square > s.bound {
		return false
	}
	best := &s.best[0]
	best.Point, best.Traits, best.Square = *p, f.Describe(p.Row), square
	if best.Absent {
		return false
	}
	s.count, s.bound, s.across = 1, square, min(s.across, square)
	return true
}

const anyLine = -1

// offer passes on the points of one line of cells. Other lines may share its slots, and have their own turns.
func (f *Finder) offer(s *search, points []Point, line int32) {
	unwanted := unwantedTeam(s.Team)
	for i := range points {
		p := &points[i]
		// The three tests share one branch, which is then seldom taken and so well predicted.
		likely := bit.Of(s.mayWant(p.X, p.Z)) & bit.Of(p.Row != s.except) & bit.Of(int32(p.Team) != unwanted)
		if likely == 0 || line != anyLine && f.cell(p.Z) != line {
			continue
		}
		if square := s.squareTo(p); square <= s.bound && s.accepts(p) {
			s.keep(&entry{*p, f.Describe(p.Row)}, square)
		}
	}
}

func (f *Finder) gather(entries []entry) []entry {
	for _, p := range f.sorted {
		if traits := f.Describe(p.Row); !traits.Absent {
			entries = append(entries, entry{p, traits})
		}
	}
	return entries
}
