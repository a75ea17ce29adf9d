package paths

import (
	"slices"
	"sync"

	"github.com/riposte-sim/riposte/internal/collide"
)

// keptFinders bounds the memory of a sweep that varies how a character moves.
const keptFinders = 16

// recent is the finders that a level's games last asked for, the newest first. With it, a game that is compiled again
// with other damage or health surveys nothing again.
type recent struct {
	mutex   sync.Mutex
	finders []*Finder
}

// finderIn returns a level's finder for a gait.
func finderIn(geometry *collide.Geometry, g gait) *Finder {
	r := collide.Kept[recent](geometry)
	r.mutex.Lock()
	defer r.mutex.Unlock()
	var finder *Finder
	if at := slices.IndexFunc(r.finders, func(f *Finder) bool { return f.gait == g }); at >= 0 {
		finder = r.finders[at]
		r.finders = slices.Delete(r.finders, at, at+1)
	} else {
		finder = newFinder(geometry, g, r.siteFor(&g))
	}
	r.finders = slices.Insert(r.finders, 0, finder)
	r.finders = slices.Delete(r.finders, min(len(r.finders), keptFinders), len(r.finders))
	return finder
}

func (r *recent) siteFor(g *gait) *site {
	for _, f := range r.finders {
		if f.body == g.body && f.planar == g.planar {
			return f.site
		}
	}
	return new(site)
}
