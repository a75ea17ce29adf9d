package level

import (
	"encoding/binary"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/riposte-sim/riposte/ecs"
	"github.com/riposte-sim/riposte/internal/bit"
)

// Digest sums up the level, so that two machines can tell whether they have the same. It reads all of it.
func (l *Level) Digest() uint64 {
	sum := ecs.Mix(ecs.Mix(0, ecs.Bytes([]float32{l.killHeight})), ecs.Bytes(l.bounds))
	var batch []byte
	for i := range l.pieces {
		p := &l.pieces[i]
		batch = append(append(batch, ecs.Bytes[mgl32.Vec3](p.corners[:])...), byte(p.kind), byte(bit.Of(p.climbable)))
		if batch = binary.LittleEndian.AppendUint32(batch, p.detail); len(batch) > 1<<16 || i == len(l.pieces)-1 {
			sum, batch = ecs.Mix(sum, batch), batch[:0]
		}
	}
	for _, p := range l.platforms {
		sum = ecs.Mix(ecs.Mix(ecs.Mix(sum, ecs.Bytes(p.stops)), ecs.Bytes(p.travel)), []byte(p.pause.String()))
	}
	return sum
}
