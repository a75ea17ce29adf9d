package level_test

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/riposte-sim/riposte/internal/collide"
	"github.com/riposte-sim/riposte/internal/simtest"
	"github.com/riposte-sim/riposte/level"
	"github.com/riposte-sim/riposte/level/mesh"
)

func readOBJ(text string) *level.Shape {
	return simtest.Must(mesh.ReadFS(fstest.MapFS{"a.obj": {Data: []byte(text)}}, "a.obj"))
}

// castle has a tile for each of these statements, in a row along X.
var castleNames = []string{
	"o Gate-col", "o Wall_03", "o UCX_Wall_03_00", "o Props\ng Crate_1", "g Crate_2", "g Barrel [old]", "o Guide-noimp",
}

func castle() *level.Shape {
	text := ""
	for x, names := range castleNames {
		text += fmt.Sprintf("%s\nv %d 0 0\nv %d 0 0\nv %[2]d 0 1\nf -1 -2 -3\n", names, x, x+1)
	}
	return readOBJ(text)
}

// tiles says what a ray meets on each tile: - for nothing, # for fixed ground, or a piece's name.
func tiles(l *level.Level) string {
	var met []string
	for x := range castleNames {
		what := "-"
		if hit, ok := l.At(0, 60).Ray(vec{float32(x) + 0.2, 1, 0.2}, vec{float32(x) + 0.2, -1, 0.2}); ok {
			what = append([]string{"#"}, l.Pieces()...)[hit.Piece]
		}
		met = append(met, what)
	}
	return strings.Join(met, " ")
}

type nodePieces = map[string]level.Piece

func TestAMeshChoosesNodesAndMakesPiecesOfThem(t *testing.T) {
	for want, m := range map[string]level.Mesh{
		"# - # # # # -":                   {},
		"# - # - - - -":                   {CollidersOnly: true},
		"- - # - - # -":                   {Only: []string{"Wall_03", "Barrel [old]"}},
		"- - - # - # -":                   {Only: []string{"Props"}, Except: []string{"*_2"}},
		"# - - - - # -":                   {Except: []string{"Crate_?", "Wall*"}},
		"Gate - wall # # # -":             {Pieces: nodePieces{"Gate": {}, "Wall_03": {Name: "wall", Health: 30}}},
		"# - Wall_03 Crate_1 Crate_2 # -": {Pieces: nodePieces{"Crate*": {}, "*Wall*": {}}},
		"all - all Props Crate_2 Props -": {Piece: level.Piece{Name: "all"}, Pieces: nodePieces{"Props": {}, "Crate_2": {}}},
		"Gate - Wall_03 Props Props b -":  {Pieces: nodePieces{"*": {}, "Barrel [old]": {Name: "b"}}},
		"# - # # # Barrel [old] -":        {Pieces: nodePieces{"Bar*": {}}},
		"- - # box box # -":               {Pieces: nodePieces{"Gate-col": {Enabled: new(false)}, "Crate*": {Name: "box"}}},
	} {
		m.Shape = castle()
		built, err := level.Build(level.Definition{Meshes: []level.Mesh{m}})
		if err != nil {
			t.Errorf("%s: %v", want, err)
		} else if got := tiles(built); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}

func TestMistakesInChoosingNodes(t *testing.T) {
	for want, m := range map[string]level.Mesh{
		`meshes.0.only.1: the model has no node "Gaet"; did you mean "Gate"?`: {Only: []string{"Props", "Gaet"}},
		`meshes.0.except.0: the model has no node "Tree*"`:                    {Except: []string{"Tree*"}},
		`pieces.Guide: nothing that blocks is in this piece: "Guide-noimp" is marked -noimp`: {
			Pieces: nodePieces{"Guide": {}},
		},
		"is left out by except":  {Except: []string{"Gate"}, Pieces: nodePieces{"Gate": {}}},
		"a node is in one piece": {Pieces: nodePieces{"Crate*": {}, "*_1": {}}},
		"pieces.Gate.health":     {Pieces: nodePieces{"Gate": {Health: -1}}},
		"leave nothing":          {Except: []string{"*"}},
		"mesh.Reader{Raw: true}": {Raw: true},
		"no named node":          {Shape: readOBJ("v 0 0 0\nv 1 0 0\nv 0 0 1\nf 1 2 3"), Only: []string{"a"}},
		"before its parent":      {Shape: &level.Shape{Nodes: []level.Node{{Parent: 1}}}},
		"a part of its shape":    {Shape: &level.Shape{Parts: []level.Part{{Node: 1}}}},
	} {
		if m.Shape == nil {
			m.Shape = castle()
		}
		_, err := level.Build(level.Definition{Meshes: []level.Mesh{m}})
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

func TestNodesThatNothingNamesChangeNoLevel(t *testing.T) {
	shape := castle()
	bare := &level.Shape{Vertices: shape.Vertices, Triangles: shape.Triangles}
	build := func(s *level.Shape) *level.Level {
		return simtest.Must(level.Build(level.Definition{Meshes: []level.Mesh{{Shape: s}}}))
	}
	if build(shape).Digest() != build(bare).Digest() {
		t.Error("the digests differ")
	}
}

func TestOnlyWhatIsChosenCountsTowardTheLimits(t *testing.T) {
	text := "o Tile\nv 0 0 0\nv 1 0 0\nv 0 0 1\nf 1 2 3\no Sky\n"
	for i := range 10_000 {
		text += fmt.Sprintf("v %d 9000 0\nf 1 2 -1\n", i)
	}
	var d level.Definition
	shape := readOBJ(text)
	for x := range 1000 { // twice the limit of triangles, with the sky
		d.Meshes = append(d.Meshes, level.Mesh{Shape: shape, Except: []string{"Sky"}, Position: vec{float32(x), 0, 0}})
	}
	if got := tiles(simtest.Must(level.Build(d))); got != "# # # # # # #" {
		t.Errorf("the tiles are %s", got)
	}
}

// The box's edges and faces have extra vertices, which rounding leaves a little out of line once it is turned.
func TestABodyIsMovedOutOfAConvexColliderAndStaysInAHollowOne(t *testing.T) {
	random, body := rand.New(rand.NewPCG(7, 8)), collide.NewBody(0.4, 1.8, 0.3, 45)
	between := func(low, high float32) float32 { return low + (high-low)*random.Float32() }
	for range 100 {
		text := ""
		for i := range 64 {
			x, y, z := float32(i%4)*2-3, float32(i/4%4)*2-3, float32(i/16)*2-3
			text += fmt.Sprintln("v", 0.6*x+0.8*z, y, 0.6*z-0.8*x)
		}
		for i := range 21 {
			text += fmt.Sprintln("f", 3*i+1, 3*i+2, 3*i+3)
		}
		m := level.Mesh{
			Shape: readOBJ("o UCX_Block\n" + text + "f 64 1 2"), Position: vec{between(-900, 900), 0, 0},
			Rotation: vec{between(0, 360), between(0, 360), between(0, 360)},
		}
		feet := m.Position.Add(vec{between(-0.5, 0.5), -0.9, between(-0.5, 0.5)})
		for _, solid := range []bool{true, false} {
			m.Shape.Parts[0].Solid = solid
			geometry := collide.Of(simtest.Must(level.Build(level.Definition{Meshes: []level.Mesh{m}})))
			mover := collide.Mover{View: geometry.At(0, 60), Body: &body}
			ok := mover.Place(collide.Wide(&feet))
			if moved := mover.Feet.Sub(collide.Wide(&feet)).Len(); !ok || solid && moved < 2 || !solid && moved > 1e-6 {
				t.Fatalf("solid is %v, and the body was moved by %v m (%v)", solid, moved, ok)
			}
		}
	}
}

func TestANameThatBlenderHasNumberedGetsAHint(t *testing.T) {
	shape := castle()
	shape.Nodes[0].Name = "Urn.001"
	_, err := level.Build(level.Definition{Meshes: []level.Mesh{{Shape: shape, Only: []string{"Urn"}}}})
	if err == nil || !strings.Contains(err.Error(), `write "Urn.*"`) {
		t.Error(err)
	}
}
