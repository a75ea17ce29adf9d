package paths

import (
	"sync"

	"github.com/go-gl/mathgl/mgl32"
)

// Searches lends each goroutine a [Search], which can take half a megabyte, and so keeps only as many as
// were ever at work at once. The zero value is ready.
type Searches struct {
	mutex sync.Mutex
	idle  []*Search // not a sync.Pool, which would let them go and make a warm tick allocate
}

// Next is [Grid.Next], for any number of goroutines.
func (s *Searches) Next(g *Grid, from, goal mgl32.Vec3) mgl32.Vec3 {
	search := s.borrow()
	next := g.Next(search, from, goal)
	s.mutex.Lock()
	defer s.mutex.Unlock()
	s.idle = append(s.idle, search)
	return next
}

func (s *Searches) borrow() *Search {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if len(s.idle) == 0 {
		return new(Search)
	}
	search := s.idle[len(s.idle)-1]
	s.idle = s.idle[:len(s.idle)-1]
	return search
}
