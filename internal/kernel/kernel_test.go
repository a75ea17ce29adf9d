package kernel

import (
	"bytes"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/riposte-sim/riposte/components"
	"github.com/riposte-sim/riposte/ecs"
)

// crowd is every column that a kernel reads or writes.
type crowd struct {
	Bodies
	moves     []mgl32.Vec2
	sticks    []components.Stick
	facings   []components.Facing
	steering  []components.Steering
	falling   []components.Falling
	deadlines []ecs.Tick
	latches   []components.Latch
}

// newCrowd favours the values at which a comparison or a division changes its mind.
func newCrowd(seed uint64) *crowd {
	random := rand.New(rand.NewPCG(seed, 0))
	edges := []float32{0, float32(math.Copysign(0, -1)), 1, -1, 0.0001, 1e-30, 1e-42, 6, 0.3}
	number := func() float32 {
		if random.IntN(3) == 0 {
			return edges[random.IntN(len(edges))]
		}
		return random.Float32()*20 - 10
	}
	size := func() float32 { return float32(math.Abs(float64(number()))) }
	pair := func() mgl32.Vec2 { return mgl32.Vec2{number(), number()} }
	triple := func() mgl32.Vec3 { return mgl32.Vec3{number(), number(), number()} }

	c, topBits := &crowd{}, random.IntN(2) // a value with its top bit set ends the portable scans' blocks
	roomy := 10 * random.IntN(2)           // how many have wide bounds for each that has not, so that whole groups move
	for range random.IntN(150) {
		at, move := triple(), pair()
		if random.IntN(2) == 0 {
			move = move.Mul(0.1)
		}
		if random.IntN(200) == 0 {
			move[0] = []float32{float32(math.NaN()), float32(math.Inf(1)), 1e20}[random.IntN(3)]
		}
		c.Positions = append(c.Positions, components.Position{Vec3: at})
		c.Velocities = append(c.Velocities, components.Velocity{Vec3: triple()})
		c.Before = append(c.Before, 0)
		c.TimeSteps = append(c.TimeSteps, []components.TimeStep{0, 1.0 / 60, 0.1}[random.IntN(3)])
		room := float32(10 * min(random.IntN(1+roomy), 1))
		c.Low = append(c.Low, components.Bound{Vec3: at.Sub(mgl32.Vec3{room + size(), room + size(), room + size()})})
		c.High = append(c.High, components.Bound{Vec3: at.Add(mgl32.Vec3{room + size(), room + size(), room + size()})})
		c.moves = append(c.moves, move)
		c.sticks = append(c.sticks, components.Stick{Vec2: pair()})
		c.facings = append(c.facings, components.Facing{Vec2: pair()})
		speed, change := size(), []float32{0, size(), 1e30}[random.IntN(3)]
		c.steering = append(c.steering, components.Steering{Speed: speed, Change: change})
		c.falling = append(c.falling, components.Falling{Change: number(), Least: number()})
		c.latches = append(c.latches, []components.Latch{0, 0, 1, 1 << 30, 1<<31 - 1, 1 << 31}[random.IntN(5+topBits)])
		c.deadlines = append(c.deadlines, []ecs.Tick{0, 4, 5, 6, ecs.Never, -1, math.MinInt32}[random.IntN(5+2*topBits)])
	}
	return c
}

// tick runs every kernel, and returns all that they wrote.
func (c *crowd) tick(s Set) []byte {
	list := func() []int32 { return make([]int32, len(c.moves)) }
	stored := []int32{int32(s.Sticks(c.moves, c.sticks, c.facings))}
	due := append(s.Due(c.deadlines, 5, 100, list()), s.Pressed(c.latches, 200, list())...)
	s.Gravity(c.Velocities, c.falling, c.Before)
	s.Steer(c.Velocities, c.sticks, c.steering)
	left := s.Move(&c.Bodies, 0.0001, 100, list())
	left = append(left, s.Outside(c.Positions, c.Low, c.High, 300, list())...)
	var box Box
	box.Set(mgl32.Vec3{-3, -4, -5}, mgl32.Vec3{0.5, 2, 1})
	left = append(left, Meeting(s, c.Low, c.High, &box, 400, list())...)
	prints := make([]uint32, len(c.Positions))
	Fingerprints(s, c.Positions, prints)
	return slices.Concat(ecs.Bytes(prints), ecs.Bytes(stored), ecs.Bytes(due), ecs.Bytes(left),
		ecs.Bytes(c.sticks), ecs.Bytes(c.facings), ecs.Bytes(c.Before), ecs.Bytes(c.Velocities), ecs.Bytes(c.Positions))
}

func TestVectorAndPortableFormsGiveTheSameBits(t *testing.T) {
	if Best() == Portable() {
		t.Skip("this CPU has only the portable form")
	}
	for _, set := range Available() {
		for seed := range uint64(2000) {
			vector, portable := newCrowd(seed), newCrowd(seed)
			for tick := range 3 {
				if !bytes.Equal(vector.tick(set), portable.tick(Portable())) {
					t.Fatalf("%v differs with seed %d on tick %d", set, seed, tick)
				}
			}
		}
	}
}

func TestPortableBlocksGiveWhatTheirRowsDoAlone(t *testing.T) {
	for seed := range uint64(500) {
		c := newCrowd(seed)
		now := []ecs.Tick{-1, 0, 5, ecs.Never}[seed%4]
		var due, pressed []int32
		velocities := slices.Clone(c.Velocities)
		for i := range c.moves {
			if c.deadlines[i] <= now {
				due = append(due, int32(i))
			}
			if c.latches[i] != 0 {
				pressed = append(pressed, int32(i))
			}
			SteerOne(&velocities[i], &c.sticks[i], c.steering[i])
		}
		Portable().Steer(c.Velocities, c.sticks, c.steering)
		list := make([]int32, len(c.moves))
		if !slices.Equal(Portable().Due(c.deadlines, now, 0, list), due) ||
			!slices.Equal(Portable().Pressed(c.latches, 0, list), pressed) ||
			!bytes.Equal(ecs.Bytes(c.Velocities), ecs.Bytes(velocities)) {
			t.Fatalf("they differ with seed %d", seed)
		}
	}
}

func TestSteeringMovesStraightByAtMostItsChange(t *testing.T) {
	velocity := components.Velocity{Vec3: mgl32.Vec3{0, 7, 0}}
	stick := components.Stick{Vec2: mgl32.Vec2{0.6, 0.8}}
	for _, speed := range []float32{2, 4, 5, 5} {
		SteerOne(&velocity, &stick, components.Steering{Speed: 5, Change: 2})
		if want := (mgl32.Vec3{0.6 * speed, 7, 0.8 * speed}); !velocity.ApproxEqualThreshold(want, 1e-6) {
			t.Fatalf("velocity = %v, want %v", velocity, want)
		}
	}
}

func TestFingerprintsTellSignsApartButNotZeros(t *testing.T) {
	seen, minusZero := map[uint32]bool{}, float32(math.Copysign(0, -1))
	for signs := range 8 {
		sign := func(axis int) float32 { return float32(1 - 2*(signs>>axis&1)) }
		seen[fingerprint(mgl32.Vec3{sign(0), sign(1), sign(2)})>>16] = true
	}
	if len(seen) != 8 || fingerprint(mgl32.Vec3{minusZero, 1, minusZero}) != fingerprint(mgl32.Vec3{0, 1, 0}) {
		t.Errorf("%d of 8 differ, or -0 does", len(seen))
	}
}
