package collide

import (
	"math/bits"
	"slices"
	"sort"
)

// tree is a hierarchy of bounds over the first count pieces, which lie along a Morton curve so that
// each node holds a run of them.
type tree struct {
	nodes []node // depth first: an inner node's first child follows it
	count int32
}

type node struct {
	bounds
	first int32 // of its pieces
	next  int32 // the node after all of its own; the following one, for a leaf
}

const leafPieces = 4 // at most

// A key is a piece's place on the curve, above its number.
const (
	numberBits = 25
	axisBits   = 13
)

func numberOf(key uint64) int { return int(key & (1<<numberBits - 1)) }

// alongCurve returns the sorted keys of some numbered boxes within an extent, but for those that are not wanted.
func alongCurve(extent *bounds, count int, boxOf func(number int) (box bounds, wanted bool)) []uint64 {
	origin := Wide(&extent.min)
	size := Wide(&extent.max).Sub(origin)
	side, keys := max(size.X, size.Y, size.Z, 1), make([]uint64, 0, count)
	for number := range count {
		if box, wanted := boxOf(number); wanted {
			keys = append(keys, mortonKey(&box, origin, side, number))
		}
	}
	slices.Sort(keys)
	return keys
}

// mortonKey places a box along the curve through a cube that starts at origin.
func mortonKey(b *bounds, origin Vec, side float64, number int) uint64 {
	centre := Wide(&b.min).Add(Wide(&b.max)).Scale(0.5).Sub(origin).Scale((1<<axisBits - 1) / side)
	code := spreadBits(centre.X)<<2 | spreadBits(centre.Z)<<1 | spreadBits(centre.Y)
	return code<<numberBits | uint64(number)
}

// spreadBits puts two zeros between the bits of a whole number.
func spreadBits(coordinate float64) uint64 {
	x := uint64(clamp(coordinate, 0, 1<<axisBits-1))
	x = (x | x<<16) & 0x0000ff0000ff
	x = (x | x<<8) & 0x00f00f00f00f
	x = (x | x<<4) & 0x0c30c30c30c3
	return (x | x<<2) & 0x249249249249
}

// newTree takes sorted keys, and the bounds of their pieces in that order.
func newTree(keys []uint64, pieces []bounds) tree {
	t := tree{count: int32(len(keys)), nodes: make([]node, 0, len(keys)*2/3)}
	if len(keys) > 0 {
		t.add(keys, pieces, 0)
	}
	t.nodes = slices.Clip(append(t.nodes, node{first: t.count})) // ends the last leaf
	return t
}

func (t *tree) add(keys []uint64, pieces []bounds, first int) bounds {
	at, all := len(t.nodes), noBounds()
	t.nodes = append(t.nodes, node{})
	if len(keys) <= leafPieces {
		for i := range keys {
			all.include(&pieces[first+i])
		}
	} else {
		half := len(keys) / 2
		if bit := bits.Len64(keys[0]^keys[len(keys)-1]) - 1; bit >= numberBits {
			half = sort.Search(len(keys), func(i int) bool { return keys[i]>>bit&1 == 1 })
		}
		all = t.add(keys[:half], pieces, first)
		second := t.add(keys[half:], pieces, first+half)
		all.include(&second)
	}
	t.nodes[at] = node{bounds: all, first: int32(first), next: int32(len(t.nodes))}
	return all
}

// visit calls found, in order, for the pieces of every leaf that is reached through nodes that pass
// a test. It stops when found returns false.
func (t *tree) visit(enter func(*bounds) bool, found func(index int32) bool) {
	for at := int32(0); int(at) < len(t.nodes)-1; {
		n := &t.nodes[at]
		if !enter(&n.bounds) {
			at = n.next
			continue
		}
		at++
		for index := n.first; index < t.nodes[at].first; index++ { // none, unless it is a leaf
			if !found(index) {
				return
			}
		}
	}
}

func (t *tree) find(found []int32, pieces []bounds, box *bounds) []int32 {
	for at := int32(0); int(at) < len(t.nodes)-1; {
		n := &t.nodes[at]
		if !n.overlaps(box) {
			at = n.next
			continue
		}
		at++
		for index := n.first; index < t.nodes[at].first; index++ {
			if pieces[index].overlaps(box) {
				found = append(found, index)
			}
		}
	}
	return found
}
