package state

import (
	"sync/atomic"

	"github.com/riposte-sim/riposte/components"
	"github.com/riposte-sim/riposte/ecs"
	"github.com/riposte-sim/riposte/internal/collide"
	"github.com/riposte-sim/riposte/internal/spatial"
)

// World is one match.
type World struct {
	Game        *Game
	Host        Host
	Store       *ecs.Store
	Actors      Actors
	Products    Products
	Projectiles Projectiles
	Match       Match
	Level       Level

	// Chunks is the actors in pieces, during a step.
	Chunks []*Chunk
	// Serial is the chunk through which any actor is changed while no worker runs: between steps, and in a
	// system that needs the whole world.
	Serial  Chunk
	Workers ecs.Workers
	// Stepping is true while systems run, and Running is the features that the last step began with.
	Stepping bool
	Running  Features
	// Replica says that the world follows another, as a client's does.
	Replica bool
	// Resumes counts the times that the state was replaced whole.
	Resumes int

	Perception Perception
	Solids     Solids
	// Origins is where each actor was before this tick's movement, in a world with combat, solids or zones.
	Origins []components.Position

	// specialSticks says that some actor may lack control, or keep its stick's trail.
	specialSticks atomic.Bool
	reported      int // how many of the serial chunk's events the last step returned
}

// Match is the state that belongs to no entity.
type Match struct {
	Seed uint64
	// Tick is the one that is running or, between steps, the next.
	Tick  ecs.Tick
	Tally Tally
	// Sales is the ledger's last purchase from each place on a shelf.
	Sales []components.Sale
	// HitKeys is all the hit lists, one after another: see [components.HitList].
	HitKeys []HitKey
	// Proxies says that an actor may be a proxy. Like roles, it is not hashed.
	Proxies bool
	// Features only spare work, and are not hashed either.
	Features Features
}

// Tally counts the products that have come and gone. Those in the world are Stocked - Sold - Withdrawn.
type Tally struct {
	// Sold counts those that were paid for and then removed, and Withdrawn those removed unpaid.
	Stocked, Sold, Withdrawn int64
	// Takings is the sum of the prices paid.
	Takings float64
}

// Solids is where the solid actors were when they had all moved. The solids system leaves it for separation.
type Solids struct {
	Finder spatial.Finder
	// Widest and Tallest are a radius and a height, in metres.
	Widest, Tallest float32
	// Velocities is by row, and in the level's frame.
	Velocities []components.Velocity
	// Crouching is by row too.
	Crouching []bool
}

// NewWorld returns an empty world.
func NewWorld(game *Game, seed uint64, host Host) *World {
	w := &World{Game: game, Host: host, Match: Match{Seed: seed}, Store: ecs.NewStore(&game.Layout.Schema)}
	game.Layout.bind(w)
	w.Serial = w.NewChunk()
	w.Perception.attach(w)
	return w
}

// Locate finds a living actor's row.
func (w *World) Locate(id ecs.ID) (row int32, ok bool) {
	index, ok := w.Store.Locate(ActorTable, id)
	return int32(index), ok
}

// LocateProduct finds a product's row.
func (w *World) LocateProduct(id ecs.ID) (row int32, ok bool) {
	index, ok := w.Store.Locate(ProductTable, id)
	return int32(index), ok
}

// RolesOf returns the roles of a table's entities.
func (w *World) RolesOf(table ecs.Table) []components.Role {
	return [Tables][]components.Role{w.Actors.Roles, w.Products.Roles, w.Projectiles.Roles}[table]
}

// PositionsOf returns the positions of a table's entities.
func (w *World) PositionsOf(table ecs.Table) []components.Position {
	return [Tables][]components.Position{w.Actors.Positions, w.Products.Positions, w.Projectiles.Positions}[table]
}

// LevelAt is the level as it is switched now, with its platforms where they are when a tick begins.
func (w *World) LevelAt(tick ecs.Tick) collide.View {
	return w.Game.Level.In(&w.Level.State, int32(tick), w.Game.Rules.TickRate)
}

// SpecialSticks is false for a world in which every stick can be set in bulk.
func (w *World) SpecialSticks() bool { return w.specialSticks.Load() }

// NoteSpecialStick says that an actor lacks control, or keeps its stick's trail. Workers may call it.
func (w *World) NoteSpecialStick() { set(&w.specialSticks, true) }
