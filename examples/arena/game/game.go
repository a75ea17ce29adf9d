// Package game is the arena's rules: four players hold a hill against waves of grunts. It knows nothing of sockets.
//
// The level and the characters are in arena.yaml. The rest is one extension, whose systems run on the server and on
// each predicting client.
package game

import (
	_ "embed" // for arena.yaml

	"github.com/go-gl/mathgl/mgl32"

	"github.com/riposte-sim/riposte/exact"
	"github.com/riposte-sim/riposte/level"
	"github.com/riposte-sim/riposte/paths"
	"github.com/riposte-sim/riposte/scenarios"
	"github.com/riposte-sim/riposte/sim"
)

// Seats is the most players.
const Seats = 4

// The teams.
const (
	Players sim.Team = iota + 1
	Horde
)

//go:embed arena.yaml
var definition []byte

// Extensions is all the game's Go code.
func Extensions() []sim.Extension {
	return []sim.Extension{brains.Extension(), {
		Name:        "arena",
		Components:  []sim.ComponentType{round},
		Events:      []*sim.EventType{won, lost},
		CustomInput: 1,
		Systems: []sim.System{
			{Name: "weapons", Before: "input", Run: swapWeapons},
			{Name: "round", Run: referee},
		},
		OnHit:    damage,
		Outcomes: []string{backstab},
		OnEvent:  onDeath,
	}}
}

// Load compiles the game. The result has the Game, and the Level that a recording needs.
func Load() (*scenarios.Scenario, error) {
	source := scenarios.Source{Name: "arena.yaml", Data: definition}
	arena, err := scenarios.Load(source, scenarios.Options{Extensions: Extensions(), Libraries: true})
	if err != nil {
		return nil, err
	}
	finder, err := paths.For(arena.Game, "grunt")
	if err != nil {
		return nil, err
	}
	return arena, finder.Prepare() // or else the first wave would hold up a tick
}

// Join adds a player to the camp. Players are solid, so those who come together step apart.
func Join(w *sim.World) (sim.ID, error) {
	return w.Spawn(sim.Actor{Character: weapons[Rifle], Team: Players, Position: place(w, "camp", 0.25, 0.5)})
}

// bounds is the box round each piece and zone, so that only arena.yaml says where anything is.
var bounds = sim.NewDerived(func(g *sim.Game) map[string]level.Volume {
	all := map[string]level.Volume{}
	for i, name := range g.Level().Pieces() {
		all[name] = g.Level().PieceBounds(i + 1)
	}
	return all
})

// place is a point on a zone's floor. Across it, x and z go from 0 to 1.
func place(w *sim.World, zone string, x, z float32) mgl32.Vec3 {
	box := bounds.Of(w.Game())[zone]
	size := box.Max.Sub(box.Min)
	return box.Min.Add(mgl32.Vec3{exact.Mul(size[0], x), 0, exact.Mul(size[2], z)})
}
