package mesh

import (
	"strings"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/riposte-sim/riposte/level"
)

// mostGroups is how many names of one g statement count.
const mostGroups = 16

// objNames makes nodes of an OBJ file's objects, and of the groups in each. Only those that have faces get one.
type objNames struct {
	outline               *outline
	objectName, groupName string
	// object and node are the numbers of the object and of where faces now go, or 0 until there is a face.
	object, node int
	// groups finds a group again, since a file may return to one.
	groups map[place]int
}

// current returns the number of the node that a face belongs to.
func (n *objNames) current() int {
	if n.node != 0 {
		return n.node
	}
	o := n.outline
	if n.object == 0 && (n.objectName != "" || n.groupName == "") {
		n.object = o.add(0, n.objectName)
	}
	n.node = n.object
	// The groups of a marked object, which are often its materials, are one body.
	if n.groupName != "" && o.nodes[n.object].use == "" {
		at := place{n.object, n.groupName}
		if n.groups[at] == 0 {
			names := strings.Fields(n.groupName) // of several groups, or of one with spaces in its name
			n.groups[at] = o.add(n.object, n.groupName, names[:min(len(names), mostGroups)]...)
		}
		n.node = n.groups[at]
		o.nodes[n.node].group = true
	}
	o.nodes[n.node].hasMesh = true
	return n.node
}

// reshape keeps the nodes that are taken, each in its form. A collider may come after its drawn mesh, so an OBJ file's
// faces must all be read first.
func reshape(out *welder, o *outline) error {
	all, changes := out.Shape, false
	for _, part := range all.Parts {
		n := &o.nodes[part.Node]
		changes = changes || !n.Use.Taken() || n.form != asDrawn
	}
	if !changes {
		return nil
	}
	stretches := make([][][][3]uint32, len(o.nodes))
	for _, part := range all.Parts {
		stretches[part.Node] = append(stretches[part.Node], all.Triangles[:part.Triangles])
		all.Triangles = all.Triangles[part.Triangles:]
	}
	*out = welder{}
	for number := range o.nodes {
		if n := &o.nodes[number]; n.Use.Taken() {
			if err := out.addPart(number, n.form, copier(&all, stretches[number])); err != nil {
				return err
			}
		}
	}
	return nil
}

func copier(from *level.Shape, stretches [][][3]uint32) func(*welder) error {
	return func(to *welder) error {
		for _, triangles := range stretches {
			for _, t := range triangles {
				if err := to.add([3]mgl32.Vec3{from.Vertices[t[0]], from.Vertices[t[1]], from.Vertices[t[2]]}); err != nil {
					return err
				}
			}
		}
		return nil
	}
}
