package collide

import (
	"encoding/binary"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/riposte-sim/riposte/ecs"
)

// Digest sums up the level, so that two machines can tell whether they have the same. It reads all of it.
func (g *Geometry) Digest() uint64 {
	sum := ecs.Mix(ecs.Mix(0, ecs.Bytes([]float32{g.killHeight})), ecs.Bytes(g.bounds))
	var batch []byte
	for i := range g.pieces {
		p := &g.pieces[i]
		var climbable byte
		if p.climbable {
			climbable = 1
		}
		batch = append(batch, ecs.Bytes[mgl32.Vec3](p.corners[:])...)
		batch = append(batch, byte(p.kind), climbable)
		batch = binary.LittleEndian.AppendUint32(batch, p.detail)
		if len(batch) > 1<<16 || i == len(g.pieces)-1 {
			sum, batch = ecs.Mix(sum, batch), batch[:0]
		}
	}
	for _, p := range g.platforms {
		sum = ecs.Mix(ecs.Mix(ecs.Mix(sum, ecs.Bytes(p.stops)), ecs.Bytes(p.travel)), []byte(p.pause.String()))
	}
	return sum
}
