package spatial

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/riposte-sim/riposte/components"
	"github.com/riposte-sim/riposte/exact"
	"github.com/riposte-sim/riposte/internal/kernel"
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

// BuildOfRows is as [Finder.Build].
func (f *Finder) BuildOfRows(at []components.Position, who []components.Identity, absent []int32, width float32) {
	f.Grid.BuildOfRows(at, who, absent, width)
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

// Closest is a quick way to the nearest point within a reach, in three dimensions, but for one row and one team as in a
// [Query]. The row is -1 if there is none, and may be of a point that is absent. Where the cells are too much work, or
// it takes more than distances to tell which point is the one, it leaves the matter to [Finder.Nearest].
func (f *Finder) Closest(from *mgl32.Vec3, reach float32, except int32, team uint16) (row int32, settled bool) {
	if f.Len() == 0 {
		return none, true
	}
	var sieve kernel.Sieve
	radius, most := exact.Mul(f.width, 0.5), math.Float32bits(exact.Mul(reach, reach))
	t := f.aim(&sieve, from[0], from[2], radius, except, team)
	sieve.Y = from[1]
	for budget := 2 * freeWork; ; {
		square, place, left := f.Kernels.Closest(t, &sieve, budget)
		if left < 0 {
			return none, false
		}
		budget = left
		// A margin for rounding comes off the square that was searched.
		sure := exact.Mul(radius, 0.998) - 0.002
		if t != &f.whole && min(square, most) > math.Float32bits(exact.Mul(sure, sure)) {
			radius = min(exact.Mul(margined(math.Float32frombits(min(square, most))), 1.01)+0.01, exact.Mul(radius, growth))
			t = f.about(&sieve.Cells, from[0], from[2], radius)
			continue
		}
		switch {
		case square > most:
			return none, true
		case place < 0 || square == most: // at the very reach, rounding decides
			return none, false
		}
		return t.Points[place].Row, true
	}
}

func (f *Finder) run(s *search) {
	s.begin()
	if f.Len() <= few {
		for i := range f.table.Points {
			f.offer(s, &f.table.Points[i])
		}
		return
	}
	if f.glance(s) {
		return
	}
	finished := s.widen(f.width, func(radius float32) bool { return f.scan(s, radius) })
	if !finished {
		f.tree.build(f.Len(), f.gather)
		f.tree.search(s)
	}
}

// glance is all of a search that reaches no farther than the neighbouring cells, unless they are crowded.
func (f *Finder) glance(s *search) (finished bool) {
	radius := s.needed()
	if radius > f.width {
		return false
	}
	var sieve kernel.Sieve
	var places [16 + kernel.Spare]int32
	t := f.aim(&sieve, s.From[0], s.From[2], radius, s.except, s.Team)
	found := f.Kernels.Within(t, &sieve, places[:])
	for _, at := range places[:max(found, 0)] {
		f.offer(s, &t.Points[at])
	}
	return found >= 0
}

// scan offers the points of a square about a search's place, unless that is too much work.
func (f *Finder) scan(s *search, radius float32) bool {
	x, z := s.From[0], s.From[2]
	lines := min(int(2*radius*f.table.PerMetre)+1, f.Len())
	if !f.tree.affords(s, lines+f.Count(x, z, radius), f.Len()) {
		return false
	}
	f.NearOthers(x, z, radius, s.except, s.Team, func(p *Point) bool {
		f.offer(s, p)
		return true
	})
	return true
}

func (f *Finder) offer(s *search, p *Point) {
	if square := s.squareTo(p); square <= s.bound && s.accepts(p) {
		s.keep(&entry{*p, f.Describe(p.Row)}, square)
	}
}

func (f *Finder) gather(entries []entry) []entry {
	for _, p := range f.table.Points {
		if traits := f.Describe(p.Row); !traits.Absent {
			entries = append(entries, entry{p, traits})
		}
	}
	return entries
}
