package paths

import (
	"slices"
	"sync"
	"sync/atomic"

	"github.com/go-gl/mathgl/mgl32"
)

// A site is the part of a level's survey that depends only on a body. Finders whose characters differ only in their
// speeds and jumps share one. The zero value is empty.
type site struct {
	mutex sync.Mutex
	plots map[tileKey]*plot
}

// A plot is one tile of a site.
type plot struct {
	placed sync.Once
	places
	// walked is the first tile to have found its edges with no piece near.
	walked atomic.Pointer[tile]
}

// places is where a body can stand in a tile.
type places struct {
	nodes []node
	// columns has where each one's nodes begin, and last where they all end.
	columns        [tileSide*tileSide + 1]uint16
	nodeConditions conditions
}

func (s *site) plot(key tileKey) *plot {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if s.plots == nil {
		s.plots = map[tileKey]*plot{}
	}
	if s.plots[key] == nil {
		s.plots[key] = new(plot)
	}
	return s.plots[key]
}

// place finds the nodes.
func (t *tile) place() {
	t.plot.placed.Do(func() { t.plot.find(t) })
	t.places = t.plot.places
}

func (p *places) find(t *tile) {
	f, s := t.finder, t.finder.survey(t)
	for column := range tileSide * f.rows {
		point := f.centre(t.key.x*tileSide+column%tileSide, t.key.z*f.rows+column/tileSide)
		s.stands(point, func(feet mgl32.Vec3, c condition) {
			number, ok := p.nodeConditions.number(c)
			if ok && feet[1] >= f.geometry.KillHeight() && len(p.nodes) < int(p.columns[column])+mostStoreys {
				p.nodes = append(p.nodes, node{feet: feet, condition: number, column: uint8(column)})
			}
		})
		p.columns[column+1] = uint16(len(p.nodes))
	}
	p.nodes = slices.Clone(p.nodes)
}

// copyEdges gives a node the edges that it has in another finder's tile, if no walk there went by that one's speed.
func (t *tile) copyEdges(other *tile, index uint16) (copied bool) {
	if other == nil || other.joints[index].careful {
		return false
	}
	same := spot{other, index}
	t.joints[index] = joint{
		firstEdge: uint32(len(t.edges)), edges: same.joint().edges,
		cramped: same.joint().cramped, brink: same.joint().brink,
	}
	for _, e := range same.edges() {
		if e.tile == inRegion {
			e.tile, e.back = here, 0
		}
		t.edges = append(t.edges, e)
	}
	return true
}

// share has a joined tile use the memory of another finder's, where that holds the same.
func (t *tile) share(other *tile) {
	if slices.Equal(t.edges, other.edges) {
		t.edges = other.edges
	}
	if slices.Equal(t.joints, other.joints) {
		t.joints = other.joints
	}
}
