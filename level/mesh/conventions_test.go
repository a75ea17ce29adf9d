package mesh_test

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/riposte-sim/riposte/internal/collide"
	"github.com/riposte-sim/riposte/level"
	"github.com/riposte-sim/riposte/level/mesh"
)

// outlined is a glTF from lines such as " Wall = replaced". Each space indents a node under the one before.
// A name that ends in / has no mesh. Any JSON after the name adds to the node's keys.
func outlined(lines []string, keys ...string) (content string, uses map[string][]level.Use) {
	uses = map[string][]level.Use{}
	nodes, children, path := make([]string, len(lines)), make([][]string, len(lines)+1), []int{0}
	for i, line := range lines {
		line, use, _ := strings.Cut(line, " = ")
		line, more, _ := strings.Cut(line, ` "`)
		name := strings.TrimLeft(line, " ")
		depth := len(line) - len(name)
		name, empty := strings.CutSuffix(name, "/")
		nodes[i], uses[name] = fmt.Sprintf(`"name":%q`, name), append(uses[name], level.Use(use))
		if !empty {
			nodes[i] += `,"mesh":0`
		}
		if more != "" {
			nodes[i] += `,"` + more
		}
		children[path[depth]], path = append(children[path[depth]], fmt.Sprint(i)), append(path[:depth+1], i+1)
	}
	for i := range nodes {
		nodes[i] = fmt.Sprintf(`{%s,"children":[%s]}`, nodes[i], strings.Join(children[i+1], ","))
	}
	return document(append([]string{
		"nodes", "[" + strings.Join(nodes, ",") + "]", "scenes", `[{"nodes":[` + strings.Join(children[0], ",") + `]}]`,
	}, keys...)...), uses
}

const (
	omiBox     = ` "extensions":{"OMI_physics_body":{"collider":{"shape":0}}}`
	omiStatic  = ` "extensions":{"OMI_physics_body":{"motion":{"type":"static"}}}`
	omiTrigger = ` "extensions":{"OMI_physics_body":{"trigger":{"shape":0}}}`
	someShapes = `{"OMI_physics_shape":{"shapes":[{"type":"box"},{"type":"cone"}]},
		"OMI_collider":{"colliders":[{"type":"box"},{"type":"box","isTrigger":true}]}}`
)

var outlines = map[string][]string{
	"suffixes": {
		"a-col = triangles", "b_ColOnly = triangles", "c$convcol d = convex", "e-convcolonly.001 = convex",
		"f-rigid = convex", "g-occ = drawn", "h_NOIMP_02 = noimp", "front_wheel = drawn", "protocol = drawn",
		"i-col-j = drawn", "noimp = drawn", "İİ-col = triangles",
	},
	"children": {
		"a-noimp/", " b = noimp", "  c-col = noimp", "d-occonly = occluder", " e = occluder", "f-navmesh = navmesh",
		" g = drawn", "h-colonly = triangles", " i = drawn", "j-navmesh/", " k = drawn", "l-occonly/", " m = drawn",
	},
	"empties": {
		"floor = drawn", "a-colonly/ = shapeless", `b-colonly/ "extras":{"empty_draw_type":"CUBE"} = convex`,
		`c-colonly/ "extras":7 = shapeless`, "d-col/", "UCX_floor/ = shapeless",
	},
	"stand-ins": {
		"Stairs = replaced", "Stairs-colonly = triangles", "Tree_01 = replaced", "Tree = drawn", "UCX_Tree_01 = convex",
		"ubx_Crate_00 = convex", "UBX_Crate_01 = convex", "crate = replaced", " Lid = drawn", "Wall = drawn",
		"Wall.001 = replaced", "UCX_Wall_00.001 = convex", "UCX_Nothing = convex", "Door-col = triangles",
		"UCX_Door = convex", "House/", " Roof = replaced", " Step-col = triangles", "UCX_House = convex",
		"Gun = replaced", " UCX_Gun = convex", " SOCKET_Muzzle = socket", "UCX_Tree-noimp = noimp",
	},
	"repeated names": {
		"a/", " Wall = drawn", "b/", " Wall = replaced", " UCX_Wall = convex",
		"c/", " Box = replaced", " Box = replaced", " Box = drawn", " UCX_Box = convex", " UCX_Box = convex",
	},
	"levels of detail": {
		"Rock_LOD1 = lod", "Rock_LOD0 = drawn", "rock_lod2.001 = lod", "Far_LOD2 = drawn", "Far_LOD10 = lod",
		"Bush = drawn", "Bush_LOD1 = lod", "a/", " LOD0/", "  x = drawn", " LOD1/", "  y = lod", "  z-col = triangles",
		"b/", " LOD1 = drawn", "Pole_LOD0 = replaced", "Pole_LOD1 = lod", "UCX_Pole_LOD0_00 = convex", "Clod1 = drawn",
		"Hut_LOD0-noimp = noimp", "Hut_LOD1 = drawn", "p_lod0_mesh = drawn", "p_lod1_mesh = lod",
	},
	"MSFT_lod": {`high "extensions":{"MSFT_lod":{"ids":[1,99]}} = drawn`, "low = lod", " under = lod"},
	"hidden": {
		`a "extensions":{"KHR_node_visibility":{"visible":false}} = hidden`, " b = hidden",
		`c "extensions":{"KHR_node_visibility":{}} = drawn`,
	},
	"bodies": {
		"own" + omiBox + " = convex", " prop = drawn", "body/" + omiStatic, " seen = replaced",
		" shape/" + omiBox + " = convex",
		"above = replaced", " inner/" + omiStatic, "  shape2/" + omiBox + " = convex", "bare/" + omiStatic, " kept = drawn",
		"area/" + omiTrigger, " coin = trigger", " post/" + omiBox + " = convex", "sensor/" + omiTrigger + " = trigger",
		`none/ "extensions":{"OMI_physics_body":{"collider":{}}} = shapeless`,
		`odd-noimp/ "extensions":{"OMI_physics_body":{"collider":{"shape":1}}} = noimp`,
	},
	"early bodies": {
		`a/ "extensions":{"OMI_collider":{"collider":0}} = convex`,
		`b/ "extensions":{"OMI_collider":{"collider":1}} = trigger`,
		`c/ "extensions":{"OMI_physics_body":{"type":"trigger"}}`,
		` d/ "extensions":{"OMI_physics_shape":{"shape":0}} = trigger`,
		`e/ "extensions":{"OMI_physics_shape":{"shape":0}} = convex`,
	},
}

func checkUses(t *testing.T, shape *level.Shape, uses map[string][]level.Use) {
	t.Helper()
	got := map[string][]level.Use{}
	for i, node := range shape.Nodes {
		got[node.Name] = append(got[node.Name], node.Use)
		if slices.ContainsFunc(shape.Parts, func(p level.Part) bool { return p.Node == i+1 }) != node.Use.Taken() {
			t.Errorf("%s is %s, and its triangles do not agree", node.Name, node.Use)
		}
	}
	for name, want := range uses {
		if !slices.Equal(got[name], want) {
			t.Errorf("%s is %q, want %q", name, got[name], want)
		}
	}
}

func TestConventionsGiveEachNodeItsUse(t *testing.T) {
	for name, lines := range outlines {
		t.Run(name, func(t *testing.T) {
			content, uses := outlined(lines, "extensions", someShapes)
			checkUses(t, mustRead(t, "a.gltf", content), uses)

			raw, err := mesh.Reader{Raw: true}.ReadFS(fstest.MapFS{"a.gltf": {Data: []byte(content)}}, "a.gltf")
			if meshes := strings.Count(content, `"mesh":0`); meshes > 0 && (err != nil || len(raw.Triangles) != 2*meshes) {
				t.Errorf("read raw, its %d squares are not all there (%v)", meshes, err)
			}
		})
	}
}

func mustRead(t *testing.T, name, content string) *level.Shape {
	t.Helper()
	shape, err := read(name, content)
	if err != nil {
		t.Fatal(err)
	}
	return shape
}

func TestAMeshsOwnNameCanAskForACollider(t *testing.T) {
	content, uses := outlined([]string{"a = convex"},
		"meshes", `[{"name":"b-convcol","primitives":[{"attributes":{"POSITION":0},"mode":5}]}]`)
	checkUses(t, mustRead(t, "a.gltf", content), uses)
}

func TestWhatIsPassedOverIsNeverLoaded(t *testing.T) {
	mustRead(t, "a.gltf", document("scenes", "[]", "nodes", `[{"mesh":0},{"mesh":7,"name":"a-noimp"}]`))
}

// cube is a unit cube, whose top has a dent down to its centre.
const cube = "v 0 0 0\nv 1 0 0\nv 1 0 1\nv 0 0 1\nv 0 1 0\nv 1 1 0\nv 1 1 1\nv 0 1 1\nv .5 .5 .5\n"

const namedOBJ = cube + `f 1 2 3
o Wall
f 1 2 3
g Wall_Brick
f 1 3 4
o UCX_Wall_00
g bottom
f 1 2 3 4
g top
f 5 6 9
f 7 8 9
o
g Rock_LOD0
f 1 2 3
g props guide-noimp
f 5 6 7
g Rock_LOD1
f 5 6 8
g Rock_LOD0
f 1 3 4
`

func TestOBJObjectsAndGroupsFollowTheConventions(t *testing.T) {
	shape := mustRead(t, "a.obj", namedOBJ)
	checkUses(t, shape, map[string][]level.Use{
		"": {"drawn"}, "Wall": {"replaced"}, "Wall_Brick": {"replaced"}, "UCX_Wall_00": {"convex"}, "Rock_LOD0": {"drawn"},
		"props guide-noimp": {"noimp"}, "Rock_LOD1": {"lod"},
	})
	if area, _ := measure(shape); area != 0.5+6+1 {
		t.Errorf("the area is %v, want a half square, a cube and a square", area)
	}
}

// physical is a glTF of one node, with a collider of one shape.
func physical(body, shape string) string {
	list, collider := "OMI_physics_shape", `{"shape":0}`
	if strings.HasPrefix(body, "KHR") {
		list, collider = "KHR_implicit_shapes", `{"geometry":{"shape":0}}`
	}
	return document("extensionsRequired", `["`+body+`","`+list+`"]`, "extensions", `{"`+list+`":{"shapes":[`+shape+`]}}`,
		"nodes", `[{"translation":[1,2,3],"scale":[-2,2,2],"extensions":{"`+body+`":{"collider":`+collider+`}}}]`)
}

func height(s *level.Shape) float64 {
	byHeight := func(a, b mgl32.Vec3) int { return int(math.Copysign(1, float64(a[1]-b[1]))) }
	return float64(slices.MaxFunc(s.Vertices, byHeight)[1] - slices.MinFunc(s.Vertices, byHeight)[1])
}

const omi, khr = "OMI_physics_body", "KHR_physics_rigid_bodies"

var primitives = []struct {
	body, shape  string
	area, height float64
}{
	{omi, `{"type":"box"}`, 6, 1},
	{omi, `{"type":"box","box":{"size":[1,2,3]}}`, 22, 2},
	{omi, `{"type":"box","extents":[1,1,1]}`, 24, 2},
	{omi, `{"type":"sphere"}`, math.Pi, 1},
	{omi, `{"type":"capsule"}`, 2 * math.Pi, 2},
	{omi, `{"type":"capsule","capsule":{"height":3,"radiusTop":1,"radiusBottom":1}}`, 10 * math.Pi, 5},
	{omi, `{"type":"capsule","capsule":{"height":3,"radius":1}}`, 6 * math.Pi, 3},
	{omi, `{"type":"cylinder"}`, 2.5 * math.Pi, 2},
	{omi, `{"type":"cylinder","cylinder":{"height":4,"radiusTop":0,"radiusBottom":3}}`, 24 * math.Pi, 4},
	{omi, `{"type":"convex","convex":{"mesh":0}}`, 1, 0},
	{omi, `{"type":"trimesh","trimesh":{"mesh":0.0}}`, 1, 0},
	{khr, `{"type":"sphere","sphere":{"radius":2}}`, 16 * math.Pi, 4},
	{khr, `{"type":"capsule"}`, math.Pi / 2, 1},
	{khr, `{"type":"cylinder"}`, 3 * math.Pi / 8, 0.5},
}

func TestPrimitivesHaveTheirAreaAndHeight(t *testing.T) {
	for _, c := range primitives {
		shape := mustRead(t, "a.gltf", physical(c.body, c.shape))
		area, centre := measure(shape)
		if area > 4*c.area+1e-4 || area < 0.98*4*c.area || math.Abs(height(shape)-2*c.height) > 1e-5 {
			t.Errorf("%s: the area is %v and the height %v, want %v and %v", c.shape, area, height(shape), 4*c.area, 2*c.height)
		}
		if solid := c.height > 0; shape.Parts[0].Solid != solid || solid && math.Hypot(centre.X-1, centre.Z-3) > 1e-4 {
			t.Errorf("%s: the parts are %v, about %v", c.shape, shape.Parts, centre)
		}
	}
}

// The collider's node is at a height of 10. It takes a square outside the scene, and another 2 m above that.
var nodeCollider = document("nodes", `[{"translation":[0,10,0],"extensions":{"KHR_physics_rigid_bodies":
	{"collider":{"geometry":{"node":1,"convexHull":true}}}}},
	{"mesh":0,"translation":[50,0,0],"children":[2]},{"mesh":0,"translation":[0,2,0]}]`)

func TestAColliderCanBeTheHullOfOtherNodes(t *testing.T) {
	area, centre := measure(mustRead(t, "a.gltf", nodeCollider))
	if area != 10 || centre.Sub(collide.Vec{X: 0.5, Y: 11, Z: 0.5}).Len() > 1e-6 {
		t.Errorf("got %v m² about %v, want a box of 1 by 2 by 1 on (0.5, 10, 0.5)", area, centre)
	}
}

// lathed is an OBJ capsule of radius 1 along the X axis, with 8 sides.
func lathed(name string, length, squash float64) string {
	text := "o " + name + "\n"
	for ring := range 6 {
		sinUp, cosUp := math.Sincos([]float64{-2, -1, 0, 0, 1, 2}[ring] * math.Pi / 4)
		for side := range 8 {
			sin, cos := math.Sincos(float64(side) * math.Pi / 4)
			text += fmt.Sprintf("v %.6f %.6f %.6f\n", sinUp+length*(float64(ring/3)-0.5), squash*cosUp*sin, cosUp*cos)
			if next := (side + 1) % 8; ring > 0 {
				text += fmt.Sprintln("f", 8*ring+side+1, 8*ring+next+1, 8*ring+next-7, 8*ring+side-7)
			}
		}
	}
	return text
}

func TestCoarseSpheresAndCapsulesAreMadeRound(t *testing.T) {
	for name, length := range map[string]float64{"USP_a": 0, "UCP_a": 3} {
		want := 4*math.Pi + 2*math.Pi*length
		if area, centre := measure(mustRead(t, "a.obj", lathed(name, length, 1))); math.Abs(area/want-1) > 0.01 ||
			centre.Len() > 1e-4 {
			t.Errorf("%s has %v m² about %v, want %v about the origin", name, area, centre, want)
		}
	}
	if got := height(mustRead(t, "a.obj", lathed("USP_a", 0, 0.5))); got != 1 {
		t.Errorf("a squashed sphere is %v m high, want 1", got)
	}
}

func TestCollidersThatCannotBeReadAreRefused(t *testing.T) {
	only, _ := outlined([]string{"a-navmesh"})
	for content, want := range map[string]string{
		physical(omi, `{"type":"cone"}`):                                      `node 0: its collider is a "cone"`,
		physical(omi, ``):                                                     "shape 0 is out of range",
		physical(omi, `{"type":"convex"}`):                                    "names no mesh",
		physical(omi, `{"type":"sphere","sphere":{"radius":-1}}`):             "size of -1",
		physical(khr, `{"type":"box","box":{"size":"big"}}`):                  "KHR_implicit_shapes",
		strings.Replace(nodeCollider, "[2]", "[1]", 1):                        "cycle",
		document("nodes", `[{"extensions":{"OMI_collider":{"type":"box"}}}]`): "early draft",
		only: `"a-navmesh" is a navigation mesh`,
	} {
		if _, err := read("a.gltf", content); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

func conventionSeeds() []string {
	seeds := []string{namedOBJ, nodeCollider, lathed("UCP_a", 1, 1)}
	for _, lines := range outlines {
		content, _ := outlined(lines, "extensions", someShapes)
		seeds = append(seeds, content)
	}
	for _, c := range primitives {
		seeds = append(seeds, physical(c.body, c.shape))
	}
	return seeds
}
