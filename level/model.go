package level

import "github.com/go-gl/mathgl/mgl32"

// Mesh is triangles, which block from both sides. It is scaled, then turned, then moved.
type Mesh struct {
	Piece
	// File is a glTF, GLB or OBJ model, relative to the file that names it. [Build] reads no files:
	// a scenario puts what it holds into Shape, and a program does so with package level/mesh.
	File  string `yaml:"file"`
	Shape *Shape `yaml:"-"`
	// Scale defaults to 1.
	Scale *float32 `yaml:"scale" above:"0"`
	// Rotation is about the model's origin, as for a [Box].
	Rotation  mgl32.Vec3 `yaml:"rotation"`
	Position  mgl32.Vec3 `yaml:"position"`
	Climbable bool       `yaml:"climbable"`
}

// Shape is a model's triangles. Their winding does not matter, and those with no area are left out.
type Shape struct {
	Vertices  []mgl32.Vec3
	Triangles [][3]uint32 // indices into Vertices
}
