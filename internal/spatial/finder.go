package spatial

import "github.com/riposte-sim/riposte/internal/bit"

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
	square, points := f.cellsAbout(s.From[0], s.From[2], radius), len(f.sorted)
	if f.overflows(square) {
		if !f.tree.affords(s, points, points) {
			return false
		}
		f.offer(s, f.sorted, anyLine)
		return true
	}
	for line := square.firstLine; line <= square.lastLine; line++ {
		start, end := f.span(square, line)
		if !f.tree.affords(s, 1+end-start, points) {
			return false
		}
		f.offer(s, f.sorted[start:min(end, points)], line)
		if end > points {
			f.offer(s, f.sorted[:end-points], line)
		}
	}
	return true
}

const anyLine = -1

// offer passes on the points of one line of cells. Other lines may share its slots, and have their own turns.
func (f *Finder) offer(s *search, points []Point, line int32) {
	for i := range points {
		p := &points[i]
		// The three tests share one branch, which is then seldom taken and so well predicted.
		opposed := bit.Of(p.Team != s.Team) | bit.Of(p.Team == 0)
		likely := bit.Of(s.mayWant(p.X, p.Z)) & bit.Of(p.Row != s.except) & opposed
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
