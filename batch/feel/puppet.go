package feel

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/riposte-sim/riposte/rules"
	"github.com/riposte-sim/riposte/sim"
)

// addPuppet adds a dummy that is kept in the way of the hero's hits, so that only their timing counts.
func (r *rig) addPuppet() {
	var err error
	r.target, err = r.world.Spawn(sim.Actor{Character: r.puppet, Position: r.state.Position})
	r.fail(err)
	r.step(sim.Input{}) // for the hero to lock on
}

// banishPuppet puts the puppet out of every hit's reach. It stays in the world, or a skill would lose its target.
func (r *rig) banishPuppet(toward axis) {
	const metres = 3000
	if r.target != 0 {
		_ = r.world.Teleport(r.target, r.state.Position.Add(toward.at(0, metres))) // where it does not fit, it stays
	}
}

// placePuppet keeps the puppet where the running action's first hit lands, or within reach of any skill.
func (r *rig) placePuppet() {
	if r.target == 0 || r.state.Connected && r.state.Action != "" {
		return
	}
	action, offset := r.character.Actions[r.state.Action], mgl32.Vec3{0, 0, 0.5}
	if action.Homing != nil {
		offset[2] = action.Range.At(1) / 2 // so that the rush is not over at once
	}
	var first *rules.Hit
	for i := range action.Hits {
		hit := &action.Hits[i]
		if first == nil || action.Timed(hit.From).Up(r.TickRate) < action.Timed(first.From).Up(r.TickRate) {
			first = hit
		}
	}
	if first != nil && action.Homing == nil {
		const chest, inside = 0.9, 0.2 // a cone's offset is its tip
		offset = first.Offset.Add(mgl32.Vec3{0, -chest, inside})
		if action.Target == "point" {
			offset[2] += action.Range.At(1) // the aim is beyond it
		}
	}
	at := r.state.Position.Add(r.forward.at(offset[1], offset[2])).Add(r.forward.left().at(0, offset[0]))
	at[1] = max(at[1], 0)
	_ = r.world.Teleport(r.target, at) // where it does not fit, it stays
}
