package kernel

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/riposte-sim/riposte/internal/bit"
)

// These kernels cull the pieces of a level that are near one body. A list is a handful of pieces, each of which is a
// toss-up, so half a vector holds one piece and nothing branches on it. Every vector form shares one version,
// which the zero Set runs too.

// Corners is a box along the axes: its lowest corner and its highest.
type Corners [2]mgl32.Vec3

// Overlapping lists the candidates whose boxes meet one. The list overwrites out, which must have room for all.
func (s Set) Overlapping(boxes []Corners, candidates []int32, box *Corners, out []int32) []int32 {
	out = out[:len(candidates)]
	if len(candidates) > 0 && s.culls() {
		return out[:overlappingPaired(len(candidates), &candidates[0], &boxes[0], box, &out[0])]
	}
	found := 0
	for _, index := range candidates {
		out[found] = index
		found += bit.Of(meet(&boxes[index][0], &boxes[index][1], &box[0], &box[1]))
	}
	return out[:found]
}

// Prism is a triangle as four planes, of which the last is its own. The others stand square on that, on its edges,
// and face out. A point's height over each is X·x + Y·y + Z·z + W. The zero Prism is near everything.
type Prism struct{ X, Y, Z, W [4]float32 }

// Height is that of a point over one of the planes.
func (p *Prism) Height(plane int, x, y, z float32) float32 {
	return (float32(p.X[plane]*x) + float32(p.Y[plane]*y)) + (float32(p.Z[plane]*z) + p.W[plane])
}

// Capsule is all within Radius of a line that goes up from a point.
type Capsule struct{ X, Y, Z, Spine, Radius float32 }

// flattest keeps a plane that the spine runs along from dividing by zero.
const flattest = 1e-30

// Reaching lists the candidates but for some that a capsule is clear of, as [Set.Overlapping] does. It measures to a
// triangle's plane and to the lines through its edges, so it also keeps one whose corner only points at the capsule.
func (s Set) Reaching(prisms []Prism, candidates []int32, c *Capsule, out []int32) []int32 {
	out = out[:len(candidates)]
	if len(candidates) > 0 && s.culls() {
		return out[:reachingPaired(len(candidates), &candidates[0], &prisms[0], c, &out[0])]
	}
	found := 0
	for _, index := range candidates {
		out[found] = index
		found += bit.Of(prisms[index].reaches(c))
	}
	return out[:found]
}

func (p *Prism) reaches(c *Capsule) bool {
	const face = 3
	over, rise, square := p.Height(face, c.X, c.Y, c.Z), p.Y[face], float32(c.Radius*c.Radius)
	for i := face; i >= 0; i-- {
		out, lean := p.Height(i, c.X, c.Y, c.Z), p.Y[i]
		if i != face && out <= 0 && out+float32(lean*c.Spine) <= 0 {
			continue
		}
		// The two heights are square to each other, so they give the distance to the edge's line. Up is where on the
		// spine that is least. The face is paired with itself, which doubles the square.
		up := (float32(out*lean) + float32(over*rise)) / (-flattest - (float32(lean*lean) + float32(rise*rise)))
		up = min(max(up, 0), c.Spine)
		out, above := out+float32(lean*up), over+float32(rise*up)
		gap := float32(out*out) + float32(above*above)
		if i == face && gap > square+square || i != face && out > 0 && gap > square {
			return false
		}
	}
	return true
}
