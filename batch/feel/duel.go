package feel

import (
	"cmp"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/riposte-sim/riposte/exact"
	"github.com/riposte-sim/riposte/sim"
)

// A moment is a world just before a step, with the input of that step.
type moment struct {
	world sim.Snapshot
	input sim.Input
}

// A duel is a rig that can play one attack again and again, each time at a fresh dummy.
type duel struct {
	*rig
	name string
	// opening is the step on which the attack starts, at origin and along line.
	opening *moment
	origin  mgl32.Vec3
	line    axis
}

// newDuel takes the route to an attack, and keeps the moment before it starts. With no way there, it is nil.
func (s *study) newDuel(name string) (d *duel, where string) {
	r, where, _ := s.stage(name, s.routes[name], true)
	if r == nil {
		return nil, ""
	}
	d = &duel{rig: r, name: name, opening: &moment{}, line: s.forward}
	r.last = d.opening
	r.walk(s.routes[name])
	r.last, d.origin = nil, r.before
	// A motion input can leave an actor that turns slowly facing some other way.
	if row := slices.Index(r.world.IDs(), r.hero); row >= 0 && s.character.Movement.TurnSpeed > 0 {
		d.line = cmp.Or(axis(r.world.Combos()[row].Direction), d.line)
	}
	return d, where
}

// ahead is a spot on the attack's line, at some height and some metres from its origin.
func (d *duel) ahead(height, metres float32) mgl32.Vec3 {
	return mgl32.Vec3{d.origin[0], 0, d.origin[2]}.Add(d.line.at(height, metres))
}

// touching is how far apart two bodies stand that touch.
func (d *duel) touching() float32 { return d.character.Body.Radius + d.character.Body.Radius }

// begin plays the attack's first tick at a dummy of some character, and watches for a second attack if one is named.
// It reports whether the dummy fits there and the attack starts.
func (d *duel) begin(dummy string, spot mgl32.Vec3, second string) bool {
	d.bout = nil
	d.restore(&d.opening.world)
	d.banishPuppet(d.forward.left())
	id, err := d.world.Spawn(sim.Actor{Character: dummy, Position: spot, Facing: d.line.back().stick()})
	if err != nil {
		return false
	}
	const moved = 0.01 // m: any more, and the level is in the way
	if placed, err := d.world.State(id); err != nil || exact.Len(placed.Position.Sub(spot)) > moved {
		return false
	}
	d.bout = &bout{
		attack: d.name, hitboxes: len(d.character.Actions[d.name].Hits), line: d.line, dummy: id, spot: spot,
		second: sequel{name: second},
	}
	d.step(d.opening.input)
	return len(d.bout.ran) > 0
}

// finish plays on until a bout is settled or done says so, and reports whether either came in time.
func (d *duel) finish(done func(b *bout) bool) bool {
	for ; !d.bout.settled() && (done == nil || !done(d.bout)); d.step(d.sustain()) {
		if d.bout.tick >= d.patience || d.over() {
			return false
		}
	}
	return true
}
