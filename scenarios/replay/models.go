package replay

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/riposte-sim/riposte/internal/wire"
	"github.com/riposte-sim/riposte/level"
)

const (
	maxMeshes = 1 << 20
	// These are for all of a recording's models together.
	maxNodes     = level.MaxTriangles
	maxNameBytes = 256 << 20
	// maxAliases is for one node.
	maxAliases = 64
)

// models reads or writes shapes as their reader left them, so that no later convention can change a recorded level.
func (c *codec) models(models *[]level.Shape) {
	vertices, triangles := 3*level.MaxTriangles, level.MaxTriangles
	nodes, parts, nameBytes := maxNodes, level.MaxTriangles, 0
	name := func(text *string) {
		const overhead = 16 // of a string, so that empty ones count too
		c.Text(text)
		nameBytes += overhead + len(*text)
		c.Within(nameBytes, maxNameBytes, "bytes of names in its models")
	}
	wire.List(c.Codec, models, maxMeshes, "models", func(shape *level.Shape) {
		wire.List(c.Codec, &shape.Vertices, vertices, "vertices", func(v *mgl32.Vec3) { c.Floats(v[:]) })
		wire.List(c.Codec, &shape.Triangles, triangles, "triangles", func(t *[3]uint32) {
			for i := range t {
				wire.Number(c.Codec, &t[i])
			}
		})
		vertices, triangles = vertices-len(shape.Vertices), triangles-len(shape.Triangles)
		if c.Version < 3 {
			return
		}
		wire.List(c.Codec, &shape.Nodes, nodes, "nodes in its models", func(node *level.Node) {
			name(&node.Name)
			wire.List(c.Codec, &node.Aliases, maxAliases, "names of a node", name)
			wire.Number(c.Codec, &node.Parent)
			wire.Number(c.Codec, &node.For)
			name((*string)(&node.Use))
		})
		wire.List(c.Codec, &shape.Parts, parts, "parts of models", func(part *level.Part) {
			wire.Number(c.Codec, &part.Node)
			wire.Number(c.Codec, &part.Triangles)
			c.Bool(&part.Solid)
		})
		nodes, parts = nodes-len(shape.Nodes), parts-len(shape.Parts)
	})
}
