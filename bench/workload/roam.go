package workload

import (
	"fmt"
	"math/rand/v2"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/riposte-sim/riposte/exact"
	"github.com/riposte-sim/riposte/level"
	"github.com/riposte-sim/riposte/sim"
)

const (
	// Roamers is the number of actors on a course. They fit in one block.
	Roamers = 1000
	// RoamWarmTicks come before the first lap, so that it starts with the usual mix of running and jumping.
	RoamWarmTicks = jumpEvery

	jumpEvery = 120
)

// Roam is default characters that run about a course at full speed, turn every 30 ticks and jump
// every 120. A lap is [Ticks] steps. Walls undo the mirroring of the sticks, so [Roam.Rewind] after each.
type Roam struct {
	*Crowd
	Input  *Workload
	Starts []mgl32.Vec3
	warm   sim.Snapshot
	course Course
}

// NewRoam builds a course, spawns the actors and warms them up.
func NewRoam(course Course) (*Roam, error) {
	built, err := level.Build(course.Level)
	if err != nil {
		return nil, err
	}
	game, err := sim.Compile(sim.Config{Level: built})
	if err != nil {
		return nil, err
	}
	crowd, err := NewCrowd(game, 0)
	if err != nil {
		return nil, err
	}
	r := &Roam{Crowd: crowd, Input: roamInput(), course: course}
	if err := r.spawn(); err != nil {
		return nil, err
	}
	for range RoamWarmTicks {
		if err := r.Advance(); err != nil {
			return nil, err
		}
	}
	r.World.Save(&r.warm)
	return r, nil
}

// Advance runs one tick.
func (r *Roam) Advance() error {
	_, err := r.Step(r.Input.Frame(int(r.World.Tick())))
	return err
}

// LapDone reports whether it is time to rewind.
func (r *Roam) LapDone() bool { return r.World.Tick() >= RoamWarmTicks+Ticks }

// Rewind goes back to the start of the lap. It is an error if an actor has fallen through or off the course.
func (r *Roam) Rewind() error {
	for i, feet := range r.World.Positions() {
		if r.course.Fell(feet.Y()) {
			return fmt.Errorf("actor %d has left the course, and is at %v on tick %d", i, feet.Vec3, r.World.Tick())
		}
	}
	return r.World.Restore(&r.warm)
}

// spawn lowers capsules at random places, and keeps those that come to stand.
func (r *Roam) spawn() error {
	space, random := r.course.Starts, exact.NewStream(1, "starts").At(0, 0)
	fall := mgl32.Vec3{0, space.Min.Y() - space.Max.Y() - 2, 0}
	for tries := 0; len(r.Starts) < Roamers; tries++ {
		if tries == 1000*Roamers {
			return fmt.Errorf("only %d places to stand were found in %v", len(r.Starts), space)
		}
		x := between(&random, space.Min.X(), space.Max.X())
		z := between(&random, space.Min.Z(), space.Max.Z())
		feet := mgl32.Vec3{x, space.Max.Y() + 1, z}
		capsule := level.Capsule{Feet: feet, Radius: 0.4, Height: 1.8}
		hit, ok := r.World.Level().Sweep(capsule, fall)
		if !ok || hit.Normal.Y() < 0.75 || r.World.Level().Overlaps(capsule) {
			continue
		}
		if len(r.course.Level.Meshes) > 0 && hit.Point.Y() < space.Min.Y()+0.001 {
			continue // the ground of a model's pen
		}
		feet[1] -= hit.Distance
		if _, err := r.World.Spawn(sim.Actor{Position: feet}); err != nil {
			return err
		}
		r.Starts = append(r.Starts, feet)
	}
	return nil
}

func roamInput() *Workload {
	loop, stream := new([Ticks]Block), exact.NewStream(1, "roam")
	for i, phase := range rand.New(rand.NewPCG(1, 2)).Perm(Roamers) {
		actor, random := int32(i), stream.At(uint64(i), 0)
		for tick := phase % turnEvery; tick < halfLoop; tick += turnEvery {
			move, early, late := random.Direction(), &loop[tick], &loop[tick+halfLoop]
			early.Sticks = append(early.Sticks, sim.MoveChange{Actor: actor, Move: move})
			late.Sticks = append(late.Sticks, sim.MoveChange{Actor: actor, Move: exact.Scale2(move, -1)})
		}
		for tick := random.Below(jumpEvery); tick < Ticks; tick += jumpEvery {
			down, up := &loop[tick], &loop[(tick+1)%Ticks]
			down.Buttons = append(down.Buttons, sim.HeldChange{Actor: actor, Held: Jump})
			up.Buttons = append(up.Buttons, sim.HeldChange{Actor: actor})
		}
	}
	w := &Workload{}
	for tick := range loop {
		w.frames[tick] = Frame{&loop[tick]}
	}
	return w
}
