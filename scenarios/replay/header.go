package replay

import (
	"fmt"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/riposte-sim/riposte/components"
	"github.com/riposte-sim/riposte/internal/document"
	"github.com/riposte-sim/riposte/level"
	"github.com/riposte-sim/riposte/sim"
)

const (
	maxExtensions = 1024
	maxMeshes     = 1 << 20
	// maxValues bounds the characters, the shop and the level apart from its models, as [document.Node.Size] counts.
	maxValues = 4_000_000
)

// Header is what a recording says of its match.
type Header struct {
	Name     string
	TickRate int
	Seed     uint64
	// Digest is the recorded game's.
	Digest     sim.Digest
	Extensions []string

	buttons []string       // by bit
	rules   *document.Node // characters, shop and level
	models  []level.Shape  // by the number that a mesh has for its file
}

func (c *codec) header(h *Header) {
	c.text(&h.Name)
	number(c, &h.TickRate)
	for _, field := range []*uint64{&h.Seed, &h.Digest.Rules, &h.Digest.Level, &h.Digest.Components} {
		c.wide(field)
	}
	list(c, &h.Extensions, maxExtensions, "extensions", c.text)
	list(c, &h.buttons, components.MaxButtons, "buttons", c.text)
	room := maxValues
	h.rules = c.node(h.rules, 0, &room)
	vertices, triangles := 3*level.MaxTriangles, level.MaxTriangles
	list(c, &h.models, maxMeshes, "models", func(shape *level.Shape) {
		list(c, &shape.Vertices, vertices, "vertices", func(v *mgl32.Vec3) { c.floats(v[:]) })
		list(c, &shape.Triangles, triangles, "triangles", func(t *[3]uint32) {
			for i := range t {
				number(c, &t[i])
			}
		})
		vertices, triangles = vertices-len(shape.Vertices), triangles-len(shape.Triangles)
	})
}

// node goes through a tree, and takes what it weighs from some room.
func (c *codec) node(node *document.Node, depth int, room *int) *document.Node {
	const what, bytesPerValue = "values in its rules and level", 32
	kind := node.Kind()
	if number(c, &kind); depth > document.MaxLevels || *room < 0 {
		c.refuse(fmt.Errorf("the recording's rules and level are over the limit of %d values or %d levels", maxValues, document.MaxLevels))
		return nil
	}
	*room--
	text := func(text *string) {
		c.text(text)
		*room -= len(*text) / bytesPerValue
	}
	switch kind {
	case document.Scalar:
		value := node.Text()
		text(&value)
		return document.NewScalar(value)
	case document.List:
		items := node.Items()
		list(c, &items, maxValues, what, func(item **document.Node) { *item = c.node(*item, depth+1, room) })
		return document.NewList(items)
	case document.Mapping:
		entries := node.Entries()
		list(c, &entries, maxValues, what, func(entry *document.Entry) {
			text(&entry.Key)
			entry.Value = c.node(entry.Value, depth+1, room)
		})
		return document.NewMapping(document.Position{}, entries...)
	}
	return new(document.Node)
}
