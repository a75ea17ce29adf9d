package bots

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/riposte-sim/riposte/ecs"
	"github.com/riposte-sim/riposte/paths"
	"github.com/riposte-sim/riposte/sim"
	"github.com/riposte-sim/riposte/systems/state"
)

// Memory is all that the bot of one actor remembers, whatever its kind. It is plain data, and zero for an actor
// with no bot. Saves hold the names of its fields.
type Memory struct {
	// bot is the mark of its name, which stays when a game gains other bots.
	bot     uint64
	kept    kept
	way     navigation
	plan    plan
	journey journey
	fighter fighterMind
	wander  deadlines
	wake    sim.Tick
}

// A soloist is a bot that plays one actor. It sets the input of the seat, and returns the next tick to wake on.
type soloist interface {
	play(*seat, *Memory) sim.Tick
}

// The names of the bots that [Memory.GoTo] and [Memory.Follow] give.
const (
	GoTo   = "go_to"
	Follow = "follow"
)

func markOf(name string) uint64 { return ecs.Mix(0, []byte(name)) | 1 }

var goToMark, followMark = markOf(GoTo), markOf(Follow)

// become starts a bot afresh. It goes on with the leg of a path that the last one was on, which may be a leap.
func (m *Memory) become(bot uint64) {
	way := m.way
	*m = Memory{bot: bot, kept: m.kept, way: navigation{follower: way.follower, goal: way.goal, status: paths.Routing}}
	if way.status == paths.Leaping {
		m.way.status, m.way.walking = paths.Leaping, true
	}
}

// GoTo has the actor go to a place.
func (m *Memory) GoTo(place mgl32.Vec3) { m.travel(goToMark, journey{place: place}) }

// Follow has the actor keep within some metres of another.
func (m *Memory) Follow(leader sim.ID, metres float32) {
	m.travel(followMark, journey{leader: leader, metres: metres})
}

func (m *Memory) travel(bot uint64, j journey) {
	if m.bot != bot || m.journey != j {
		m.become(bot)
		m.journey = j
	}
}

// Status is how the bot's way stands.
func (m *Memory) Status() paths.Status { return m.way.status }

// Give starts one of the definitions, unless it is playing already.
func (m *Memory) Give(name string) {
	if bot := markOf(name); m.bot != bot {
		m.become(bot)
	}
}

// kept is the controls as a bot last left them.
type kept struct {
	target    sim.ID
	move, aim mgl32.Vec2
	pitch     float32
	held      sim.Buttons
}

// give sets an actor's controls, and keeps them. The game's custom input stays as it is.
func (k *kept) give(world *sim.World, a state.Actor, input sim.Input) {
	was, _ := world.Input(a.ID()) // it is in the world
	input.Custom = was.Custom
	_ = world.SetInput(a.ID(), input) // only a memory that was tampered with gives one that is not finite
	*k = kept{target: input.Target, move: *a.Move(), aim: *a.Aim(), pitch: input.Pitch, held: a.Controls().Held}
}

// restore takes the controls back from anyone else who has set them, as a server does on each tick for an actor
// that has a peer. That presses nothing, and leaves their presses as they are.
func (k *kept) restore(world *sim.World, a state.Actor) {
	if *a.Move() == k.move && *a.Aim() == k.aim && a.Controls().Held == k.held {
		return
	}
	presses := a.Chunk.Actors.Latches[a.Row]
	k.give(world, a, sim.Input{Move: k.move, Aim: k.aim, Pitch: k.pitch, Held: k.held, Target: k.target})
	a.Chunk.Actors.Latches[a.Row] = presses
}
