package sim

import (
	"github.com/riposte-sim/riposte/components"
	"github.com/riposte-sim/riposte/level"
	"github.com/riposte-sim/riposte/systems/actor"
	"github.com/riposte-sim/riposte/systems/input"
	"github.com/riposte-sim/riposte/systems/state"
)

// host runs a match's input source and its extensions' code for the systems.
type host struct{ *match }

// piece is the public face of one chunk.
type piece struct {
	view    World
	batch   Batch
	lone    *World // see Poll
	feeding feeding
	// A mode can end while it drives, so its exit has a motion of its own.
	motion, leaving Motion
	hooking         *hooking
	// readsEvents is true while a system runs that has waited for them.
	readsEvents bool
}

func (m *match) pieceOf(c *state.Chunk) *piece {
	if c.Index < 0 {
		return &m.outside
	}
	p := m.pieces[c.Index]
	p.view.scope = c
	return p
}

func (h host) Feed(c *state.Chunk) {
	if h.source == nil {
		return
	}
	p := h.pieceOf(c)
	b := &p.batch
	b.World, b.core = &p.view, c
	b.First, b.IDs, b.Tick = int(c.Lo), c.Actors.IDs[c.Lo:c.Hi:c.Hi], c.Tick()
	if h.journal != nil {
		p.feeding.watch(h.source, b, h.journal.size)
	} else {
		h.source.Feed(b)
	}
}

func (h host) RunSystem(number int, c *state.Chunk) {
	system := &h.game.extended.systems[number]
	if c.Index < 0 {
		h.serially(system.Run)
		return
	}
	p := h.pieceOf(c)
	p.readsEvents = system.ReadsEvents
	defer func() { p.readsEvents = false }()
	system.Run(&p.view)
}

func (h host) EnterMode(a state.Actor, mode components.Mode) bool {
	return h.rulesOf(mode).Enter(h.describe(a, &h.pieceOf(a.Chunk).motion))
}

func (h host) DriveMode(a state.Actor) bool {
	mode, motion := a.Mode().Mode, h.describe(a, &h.pieceOf(a.Chunk).motion)
	goesOn := h.rulesOf(mode).Drive(motion)
	if checkVelocity(motion.Velocity) != nil || !a.In(mode) {
		return false
	}
	*a.Velocity() = motion.Velocity
	actor.KeepToPlane(a)
	return goesOn
}

func (h host) ExitMode(a state.Actor, mode components.Mode) {
	if exit := h.rulesOf(mode).Exit; exit != nil {
		exit(h.describe(a, &h.pieceOf(a.Chunk).leaving))
	}
}

func (h host) rulesOf(mode components.Mode) *Mode {
	return &h.game.extended.modes[mode-components.BuiltInModes]
}

// describe fills a motion with an actor as a [Mode] sees it.
func (h host) describe(a state.Actor, m *Motion) *Motion {
	m.World, m.ID, m.Velocity, m.Stick = &h.pieceOf(a.Chunk).view, a.ID(), *a.Velocity(), *a.Move()
	m.Held, m.Pressed, m.Grounded, m.Busy = a.Controls().Held, input.Tapped(a), a.Grounded(), a.Busy()
	m.Body, m.Level, m.Dt = level.Capsule(a.Capsule()), h.game.levelFor(a.Chunk), a.Rules().Dt
	return m
}
