package netcode

import (
	"math"

	"github.com/riposte-sim/riposte/sim"
)

// clock keeps a client so far ahead of its server that inputs arrive a margin early. It catches up at
// once when they are nearly late, and falls back by leaving out a tick now and then when they have long been too early.
type clock struct {
	updates uint32
	margin  sim.Tick
	// owed is the ticks to run beyond one an update, and spare those still to be left out.
	owed, spare sim.Tick
	// settled is the tick whose input must have arrived before the server's reports reflect the last change.
	settled sim.Tick
	// least is the least slack reported in the last watched updates.
	least   sim.Tick
	watched int
}

// firstLead is how far ahead to start, from the update on which the hello was sent, had the server answered at once.
func (c *clock) firstLead(echo uint32, tickRate int) sim.Tick {
	return sim.Tick(max(min(int32(c.updates-echo), int32(roundTripSeconds*tickRate)), 0)) + c.margin + 1
}

func (c *clock) start(lead sim.Tick) {
	*c = clock{updates: c.updates, margin: c.margin, owed: lead, least: math.MaxInt32}
}

// noteSlack takes the server's report of how early input was, and how far it has it.
func (c *clock) noteSlack(slack, have sim.Tick) {
	if have < c.settled {
		return
	}
	c.least = min(c.least, slack)
	if slack < 1 {
		c.owed, c.spare, c.settled = c.margin-max(slack, -c.margin), 0, math.MaxInt32
	}
}

// ticksToRun is how many ticks an update runs, from the client's next and the server's last known.
// Word of a pause and of its end is equally late, so waiting in between keeps the lead as it was.
func (c *clock) ticksToRun(now, server sim.Tick, paused bool, tickRate int) int {
	usual := sim.Tick(1)
	if paused {
		usual = 0
	}
	if !paused && c.fallsBack(tickRate) {
		c.owed--
	}
	// With no word from the server it stops, rather than predict for ever.
	count := max(min(usual+c.owed, server+sim.Tick(leadSeconds*tickRate/2)-now), 0)
	if c.owed != 0 || c.settled == math.MaxInt32 {
		c.owed, c.settled = 0, now+count+c.margin // a report may cover several ticks
	}
	return int(count)
}

// fallsBack reports whether to leave out a tick: one in eight, or every other when the client is far too early.
func (c *clock) fallsBack(tickRate int) bool {
	const patience = 2 // seconds of too much slack before giving it back
	heard, far := c.least != math.MaxInt32, 4*c.margin
	c.watched++
	if heard && (c.watched >= patience*tickRate || c.least > far && c.watched >= tickRate/4) {
		c.spare, c.watched, c.least = max(c.least, c.margin)-c.margin, 0, math.MaxInt32
	}
	if c.spare == 0 || c.updates%2 != 0 || c.updates%8 != 0 && c.spare <= far {
		return false
	}
	c.spare, c.watched, c.least = c.spare-1, 0, math.MaxInt32
	return true
}
