package paths

import (
	"sync"

	"github.com/go-gl/mathgl/mgl32"
)

// Searches lends each goroutine a search, which can take half a megabyte, and so keeps only as many as
// were ever at work at once. The zero value is ready.
type Searches struct {
	mutex sync.Mutex
	idle  []*search // not a sync.Pool, which would let them go and make a warm tick allocate
}

// Way is what a search has found.
type Way struct {
	// Next is a place that the body can walk straight to.
	Next mgl32.Vec3
	// Short says that the way does not reach its goal, and ends at End.
	Short bool
	End   mgl32.Vec3
}

// Find returns the way to a goal or, if a bounded search finds none, to the nearest place that it reached.
// Any number of goroutines may call it.
func (s *Searches) Find(g *Grid, from, goal mgl32.Vec3) Way {
	lent := s.borrow()
	way := Way{Next: g.next(lent, from, goal)}
	if lent.short {
		way.Short, way.End = true, lent.nearest.position()
	}
	s.mutex.Lock()
	defer s.mutex.Unlock()
	s.idle = append(s.idle, lent)
	return way
}

func (s *Searches) borrow() *search {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if len(s.idle) == 0 {
		return new(search)
	}
	lent := s.idle[len(s.idle)-1]
	s.idle = s.idle[:len(s.idle)-1]
	return lent
}
