package game

import (
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/riposte-sim/riposte/exact"
	"github.com/riposte-sim/riposte/paths"
	"github.com/riposte-sim/riposte/sim"
)

// Posts shares the work among a team of autopilots.
var Posts = [Seats]string{"hill", "plate", "hill", "power"}

// Autopilot stands in for a person. It only reads the world, so it plays on a client as well as on the server.
type Autopilot struct {
	// Post names the zone that it goes to. While that is disabled, it goes to the hill.
	Post string

	way paths.Follower
}

// Play gives the input for the next tick. It is a netcode.Controller, which is asked only while its actor is there.
func (a *Autopilot) Play(w *sim.World, id sim.ID) sim.Input {
	const sight, reach = 20, 2.5 // m

	me, _ := w.State(id)
	ammo, _ := w.Resource(id, "ammo")
	errand := a.errand(w, id, me.Health, ammo)
	goal := place(w, errand, 0.5, 0.5)
	input, status, _ := a.way.Steer(w, id, goal)
	if !me.Grounded && status != paths.Leaping { // thrown by the pad, which paths know nothing of
		input.Move = flat(goal.Sub(me.Position))
	}

	foe, _ := w.NearestEnemy(id, sight)
	chest := mgl32.Vec3{0, 1, 0}
	switch _, hidden := w.Level().Ray(me.Position.Add(chest), foe.Position.Add(chest)); {
	case foe.ID != 0 && !hidden:
		input.Aim = flat(foe.Position.Sub(me.Position))
	case errand == "porch" && status == paths.Arrived:
		input.Aim = flat(place(w, "wall", 0.5, 0.5).Sub(me.Position))
	default:
		return input
	}
	near := exact.Len2(input.Aim) < reach
	input.Custom[0] = Rifle
	if near || ammo == 0 {
		input.Custom[0] = Hammer
	}
	if me.Action == "" && (near || ammo > 0) {
		input.Pressed, _ = w.Game().Button("attack")
	}
	return input
}

// errand names the zone to go to.
func (a *Autopilot) errand(w *sim.World, id sim.ID, health float32, ammo float64) string {
	var room [4]string
	switch zones, _ := w.ZonesOf(id, room[:0]); {
	case slices.Contains(zones, "camp"):
		return "pad"
	case health < 40 && enabled(w, "medkit"):
		return "medkit"
	case ammo == 0 && enabled(w, "ammo"):
		return "ammo"
	case a.Post == "power" && enabled(w, "wall"):
		return "porch"
	case enabled(w, a.Post):
		return a.Post
	}
	return "hill"
}

func enabled(w *sim.World, name string) bool {
	piece, _ := w.Piece(name)
	return piece.Enabled
}

func flat(v mgl32.Vec3) mgl32.Vec2 { return mgl32.Vec2{v[0], v[2]} }
