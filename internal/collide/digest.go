package collide

import (
	"encoding/binary"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/riposte-sim/riposte/ecs"
	"github.com/riposte-sim/riposte/internal/bit"
)

// Digest sums up the level, so that two machines can tell whether they have the same. It reads all of it.
func (g *Geometry) Digest() uint64 {
	sum := ecs.Mix(ecs.Mix(0, ecs.Bytes([]float32{g.killHeight})), ecs.Bytes(g.bounds))
	var batch []byte
	for i := range g.pieces {
		p, t := &g.pieces[i], g.tags[i]
		batch = append(batch, ecs.Bytes[mgl32.Vec3](p.corners[:])...)
		batch = append(batch, byte(t.kind), byte(bit.Of(t.climbable)))
		batch = binary.LittleEndian.AppendUint32(batch, p.detail)
		if g.switches {
			batch = binary.LittleEndian.AppendUint16(batch, t.name)
		}
		if len(batch) > 1<<16 || i == len(g.pieces)-1 {
			sum, batch = ecs.Mix(sum, batch), batch[:0]
		}
	}
	for _, p := range g.platforms {
		sum = ecs.Mix(ecs.Mix(ecs.Mix(sum, ecs.Bytes(p.stops)), ecs.Bytes(p.travel)), []byte(p.pause.String()))
		if p.turn != 0 || p.waits {
			sum = ecs.Mix(sum, ecs.Bytes([]float64{p.turn, float64(bit.Of(p.waits)), float64(p.trip)}))
			sum = ecs.Mix(sum, ecs.Bytes([]Vec{p.low, p.high}))
		}
	}
	for i := range g.named {
		n := &g.named[i]
		sum = ecs.Mix(ecs.Mix(sum, []byte(n.Name)), ecs.Bytes([]float32{n.Health, float32(bit.Of(n.Enabled))}))
	}
	if z := &g.zones; z.slots > 0 {
		sum = ecs.Mix(ecs.Mix(sum, ecs.Bytes(z.volumes)), ecs.Bytes(z.names))
	}
	return sum
}
