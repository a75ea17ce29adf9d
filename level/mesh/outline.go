package mesh

import (
	"cmp"
	"slices"
	"strings"

	"github.com/riposte-sim/riposte/level"
)

// An outline is a model's nodes, in any format, by their numbers. Node 0 is the whole model.
// It decides what becomes of each, before any collider is made.
type outline struct {
	nodes []node
	// raw ignores every convention.
	raw bool
}

type node struct {
	level.Node
	mark
	// stem is the name without its mark, and key the stem without its level of detail, in lower case.
	stem, key string
	lod       int
	hasLOD    bool

	// The rest is what the file says besides names.

	hasMesh, hidden bool
	// group is for a part of an OBJ object, which goes with the object even if that has faces of its own.
	group bool
	// listedLOD is for a node that MSFT_lod lists as a coarser copy.
	listedLOD bool
	// collides is for a node with a collider of an extension, and body is the number of the body that it is in.
	collides, trigger bool
	body              int

	// dropped is why the node's mesh, and all that are under it, are passed over.
	dropped level.Use
	// drawn counts the drawn meshes in and under it, and lastDrawn is one of them.
	drawn, lastDrawn int
	// replaced is for a node that a collider stands for.
	replaced bool
}

func newOutline(raw bool) *outline { return &outline{nodes: make([]node, 1), raw: raw} }

// add returns the number of a new node. The first of its names that has a mark gives its own.
func (o *outline) add(parent int, name string, otherNames ...string) int {
	n := node{Node: level.Node{Name: name, Parent: parent}, stem: name}
	for _, each := range append(slices.Clip(otherNames), name) {
		if m, stem := readName(each); !o.raw && (m.use != "" || stem != each) {
			n.mark, n.stem = m, stem
			break
		}
	}
	rest := n.stem
	if !o.raw {
		rest, n.lod, n.hasLOD = cutLOD(n.stem)
	}
	n.key = strings.ToLower(rest)
	if len(otherNames) > 1 {
		n.Aliases = []string{cmp.Or(rest, name)} // which comes first, even if it is the name itself
	}
	n.alias(rest, n.stem)
	n.alias(otherNames...)
	o.nodes = append(o.nodes, n)
	return len(o.nodes) - 1
}

func (n *node) alias(names ...string) {
	for _, name := range names {
		if name != "" && name != n.Name && !slices.Contains(n.Aliases, name) {
			n.Aliases = append(n.Aliases, name)
		}
	}
}

// decide gives each node its use.
func (o *outline) decide() {
	hasChildren := make([]bool, len(o.nodes))
	for i := 1; i < len(o.nodes); i++ {
		hasChildren[o.nodes[i].Parent] = true
	}
	for i := 1; i < len(o.nodes); i++ {
		n := &o.nodes[i]
		n.dropped = o.nodes[n.Parent].dropped
		if n.dropped == "" && (n.use == level.UseNoImport || n.use == level.UseOccluder && n.hasMesh) {
			n.dropped = n.use
		}
		n.Use = n.ownUse(hasChildren[i])
	}
	o.dropLODs()
	o.replaceDrawn()
}

// ownUse is a node's use, before it is compared with any other.
func (n *node) ownUse(hasChildren bool) level.Use {
	switch {
	case n.dropped != "" && (n.hasMesh || n.collides || !hasChildren):
		return n.dropped
	case n.collides || n.hasMesh && n.use != "":
		return n.use
	case n.standsIn && !hasChildren:
		return level.UseShapeless
	case n.trigger && (n.hasMesh || !hasChildren):
		return level.UseTrigger
	case n.hasMesh && n.hidden:
		return level.UseHidden
	case n.hasMesh:
		return level.UseDrawn
	}
	return ""
}

// dropLODs keeps the finest level of detail that there is of each name. A mesh with no level has level 0.
func (o *outline) dropLODs() {
	if !slices.ContainsFunc(o.nodes, func(n node) bool { return n.hasLOD || n.listedLOD }) {
		return
	}
	type family struct {
		name   string
		parent int // only for those that are named just LOD1 and so on
	}
	familyOf := func(n *node) family {
		if name, _ := cutNumber(n.key, "."); name != "" {
			return family{name: name}
		}
		return family{parent: n.Parent}
	}
	shows := func(n *node) bool { return n.hasMesh && n.Use.Taken() && !n.standsIn }
	o.countDrawn(shows)
	finest := map[family]int{}
	for i := range o.nodes {
		if n := &o.nodes[i]; n.hasLOD && n.drawn > 0 || shows(n) && n.key != "" {
			if lod, known := finest[familyOf(n)]; !known || n.lod < lod {
				finest[familyOf(n)] = n.lod
			}
		}
	}
	coarse := make([]bool, len(o.nodes))
	for i := 1; i < len(o.nodes); i++ {
		n := &o.nodes[i]
		coarse[i] = coarse[n.Parent] || n.listedLOD || n.hasLOD && n.lod > finest[familyOf(n)]
		if coarse[i] && n.Use.Drawn() {
			n.Use = level.UseLOD
		}
	}
}

func (o *outline) countDrawn(counts func(*node) bool) {
	for i := range o.nodes {
		o.nodes[i].drawn = 0
	}
	for i := len(o.nodes) - 1; i > 0; i-- {
		n := &o.nodes[i]
		if counts(n) {
			n.drawn, n.lastDrawn = n.drawn+1, i
		}
		if parent := &o.nodes[n.Parent]; n.drawn > 0 {
			parent.drawn, parent.lastDrawn = parent.drawn+n.drawn, n.lastDrawn
		}
	}
}

// replaceDrawn passes over the drawn meshes that have colliders. A collider for a group is for all the meshes in it.
func (o *outline) replaceDrawn() {
	if !slices.ContainsFunc(o.nodes, func(n node) bool { return n.standsIn || n.collides }) {
		return
	}
	o.countDrawn(func(n *node) bool { return n.Use.Drawn() })
	names := o.indexDrawn()
	for i := range o.nodes {
		n := &o.nodes[i]
		if !n.Use.Taken() || n.Use.Drawn() {
			continue
		}
		if n.standsIn {
			n.For = names.find(n)
		}
		if n.collides && n.For == 0 {
			n.For = o.drawnForBody(i)
		}
		if n.For == 0 {
			if n.numbered {
				n.alias(n.drawnNames(n.stem)...)
			}
			continue
		}
		drawn := &o.nodes[n.For]
		drawn.replaced = true
		if n.numbered {
			n.Aliases = nil // UCX_Wall_01 may be for Wall, and is then no Wall_01
		}
		if drawn.drawn == 1 && n.For != i {
			n.For = drawn.lastDrawn
		}
	}
	for i := 1; i < len(o.nodes); i++ {
		n := &o.nodes[i]
		parent := &o.nodes[n.Parent]
		n.replaced = n.replaced || parent.replaced && (!parent.hasMesh || n.group)
		if n.replaced && n.Use.Drawn() {
			n.Use = level.UseReplaced
		}
	}
}

// drawnForBody finds what is drawn for an extension's collider: in its own node, in its body, or just above that.
func (o *outline) drawnForBody(number int) int {
	n := &o.nodes[number]
	if n.hasMesh && !n.standsIn || n.drawn > 0 {
		return number
	}
	if n.body != 0 {
		if o.nodes[n.body].drawn > 0 {
			return n.body
		}
		n = &o.nodes[n.body]
	}
	if o.nodes[n.Parent].Use.Drawn() {
		return n.Parent
	}
	return 0
}

// drawnIndex finds drawn nodes by name. Names may repeat, so the nearest to the collider is taken.
type drawnIndex struct {
	*outline
	numbers map[place][]int
	// turns counts the colliders of each whole name, so that the second UCX_Wall is for the second Wall.
	turns map[place]int
}

// A place is a name among one node's children.
type place struct {
	parent int
	name   string
}

const anywhere = -1

func (o *outline) indexDrawn() drawnIndex {
	index := drawnIndex{o, map[place][]int{}, map[place]int{}}
	for i := 1; i < len(o.nodes); i++ {
		n := &o.nodes[i]
		if n.drawn == 0 || n.use != "" || n.hasMesh && !n.Use.Drawn() {
			continue
		}
		keys := []string{n.key}
		for _, alias := range n.Aliases {
			keys = append(keys, strings.ToLower(alias))
		}
		slices.Sort(keys)
		for _, key := range slices.Compact(keys) {
			for _, at := range []place{{n.Parent, key}, {anywhere, key}} {
				index.numbers[at] = append(index.numbers[at], i)
			}
		}
	}
	return index
}

func (index drawnIndex) find(collider *node) int {
	var keys []string
	for _, name := range collider.drawnNames(collider.stem) {
		if name, _, _ := cutLOD(name); name != "" {
			keys = append(keys, strings.ToLower(name))
		}
	}
	parent := &index.nodes[collider.Parent]
	for _, among := range []int{collider.Parent, anywhere} {
		for _, key := range keys {
			if numbers := index.numbers[place{among, key}]; numbers != nil {
				turn := index.turns[place{among, collider.Name}]
				index.turns[place{among, collider.Name}]++
				return numbers[turn%len(numbers)]
			}
			if parent.key == key && parent.drawn > 0 && parent.use == "" {
				return collider.Parent
			}
		}
	}
	return 0
}

// finish gives the shape its nodes, now that it is known which have triangles.
func (o *outline) finish(shape *level.Shape) {
	filled := make([]bool, len(o.nodes))
	for _, part := range shape.Parts {
		filled[part.Node] = true
	}
	shape.Nodes = make([]level.Node, 0, len(o.nodes)-1)
	for i := 1; i < len(o.nodes); i++ {
		n := o.nodes[i].Node
		if n.Use.Drawn() && !filled[i] {
			n.Use = level.UseNoArea
		} else if n.Use.Taken() && !filled[i] {
			n.Use = level.UseShapeless
		}
		shape.Nodes = append(shape.Nodes, n)
	}
}
