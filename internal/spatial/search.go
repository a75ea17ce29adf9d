package spatial

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/riposte-sim/riposte/exact"
)

// Query asks for the points that are nearest to a place, within an upright cylinder about it.
type Query struct {
	From mgl32.Vec3
	// Radius and Height are the metres that the cylinder reaches to each side, and both up and down.
	Radius, Height float32
	// Team leaves out the points of that team, however many, at next to no cost. 0 leaves out none.
	Team uint16
	// Except, if set, is a row to leave out: that of whoever asks.
	Except *int32
	// Accept, if set, must hold of a point. It may be asked twice, in any order, and of one that is absent.
	// Each refusal of a point that is nearer than those found costs a call.
	Accept func(Point) bool
	// Reaches, if set, is false of a box only if Accept refuses all in it. It spares those calls.
	Reaches func(low, high mgl32.Vec3) bool
}

// Traits is what a search knows of a point besides its place.
type Traits struct {
	// Rank and then ID order the points that are on one spot, the lowest first. No two share an ID.
	Rank uint64
	ID   uint32
	// Absent points are never found.
	Absent bool
}

// Neighbour is a point that a search has found. Neighbours come in the order of their distances, and
// then of X, Z, Y, rank and ID. So neither rows nor the way that they were found can change a result.
type Neighbour struct {
	entry
	// Square is the square of its distance, in m².
	Square float32
}

// entry is a point with its traits.
type entry struct {
	Point
	Traits
}

// before is the order of points that are equally far.
func (e *entry) before(other *entry) bool {
	switch {
	case e.X != other.X:
		return e.X < other.X
	case e.Z != other.Z:
		return e.Z < other.Z
	case e.Y != other.Y:
		return e.Y < other.Y
	case e.Rank != other.Rank:
		return e.Rank < other.Rank
	}
	return e.ID < other.ID
}

func (n *Neighbour) after(e *entry, square float32) bool {
	return square < n.Square || square == n.Square && e.before(&n.entry)
}

// unreached is the square of the distance to what lies outside a query's cylinder.
var unreached = float32(math.Inf(1))

// search is one query under way.
type search struct {
	*Query
	// best has room for as many as are wanted, and count of them are found.
	best  []Neighbour
	count int
	// Nothing is wanted past bound, the square of a distance, or past across, that of a horizontal one.
	across, bound float32
	except        int32 // or none
	// rise is 1, or 0 if distances are horizontal.
	rise float32
	// work counts the cells, points and nodes that it has looked at.
	work int
}

// begin readies a search whose Query, best and rise are set.
func (s *search) begin() {
	s.across, s.bound = float32(s.Radius*s.Radius), math.MaxFloat32
	s.except = none
	if s.Except != nil {
		s.except = *s.Except
	}
	if s.Radius > Farthest {
		s.across = Farthest * Farthest
	}
}

// square is the square of the distance to an offset, or unreached.
func (s *search) square(dx, dy, dz float32) float32 {
	xx, zz := float32(dx*dx), float32(dz*dz)
	if xx+zz > s.across || dy > s.Height || dy < -s.Height {
		return unreached
	}
	return xx + float32(float32(dy*dy)*s.rise) + zz
}

// mayWant is a quick test, by horizontal distance alone.
func (s *search) mayWant(x, z float32) bool {
	dx, dz := x-s.From[0], z-s.From[2]
	return float32(dx*dx)+float32(dz*dz) <= s.across
}

func (s *search) squareTo(p *Point) float32 {
	return s.square(p.X-s.From[0], p.Y-s.From[1], p.Z-s.From[2])
}

// wants reports whether a point that far away would be among the best so far.
func (s *search) wants(e *entry, square float32) bool {
	return square <= s.bound && (s.count < len(s.best) || s.best[s.count-1].after(e, square))
}

func (s *search) leavesOut(team uint16) bool { return team == s.Team && team != 0 }

// accepts reports whether the query would take a point that is near enough.
func (s *search) accepts(p *Point) bool {
	return p.Row != s.except && !s.leavesOut(p.Team) && (s.Accept == nil || s.Accept(*p))
}

// keep puts an accepted point in its place among the best, if it has one.
func (s *search) keep(e *entry, square float32) {
	if e.Absent || !s.wants(e, square) {
		return
	}
	s.count = min(s.count+1, len(s.best))
	at := s.count - 1
	for ; at > 0 && s.best[at-1].after(e, square); at-- {
		s.best[at] = s.best[at-1]
	}
	s.best[at].entry, s.best[at].Square = *e, square
	if s.count == len(s.best) {
		s.bound = s.best[s.count-1].Square
		s.across = min(s.across, s.bound)
	}
}

// growth is how many times wider each square of cells is than the last.
const growth = 3

// widen calls scan for ever larger squares of cells, until one holds all that can be wanted. Scan offers
// each point within so many metres to each side once. If it gives up, so does widen.
func (s *search) widen(cellWidth float32, scan func(radius float32) bool) (finished bool) {
	needed := s.needed()
	for radius := float32(cellWidth / 2 * float32(len(s.best))); ; radius = float32(radius * growth) {
		if radius > needed {
			radius = needed
		}
		scanned := scan(radius)
		if radius < needed {
			needed = s.needed()
		}
		if scanned && radius >= needed {
			return true
		}
		s.count = 0 // the same points will be met again
		if !scanned {
			return false
		}
	}
}

// needed is how far to each side the points that can still be wanted are, with a margin for rounding.
func (s *search) needed() float32 { return margined(s.across) }

func margined(square float32) float32 { return float32(exact.Sqrt(square)*1.001) + 0.001 }
