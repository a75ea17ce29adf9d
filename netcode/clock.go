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
func (k *clock) firstLead(echo uint32, tickRate int) sim.Tick {
	return sim.Tick(max(min(int32(k.updates-echo), int32(roundTripSeconds*tickRate)), 0)) + k.margin + 1
}

func (k *clock) start(lead sim.Tick) {
	*k = clock{updates: k.updates, margin: k.margin, owed: lead, least: math.MaxInt32}
}

// hear takes the server's report of how early input was, and how far it has it.
func (k *clock) hear(slack, have sim.Tick) {
	if have < k.settled {
		return
	}
	k.least = min(k.least, slack)
	if slack < 1 {
		k.owed, k.spare, k.settled = k.margin-max(slack, -k.margin), 0, math.MaxInt32
	}
}

// ticksToRun is how many ticks an update runs, from the client's next and the server's last known.
// Word of a pause and of its end is equally late, so waiting in between keeps the lead as it was.
func (k *clock) ticksToRun(now, server sim.Tick, paused bool, tickRate int) int {
	usual := sim.Tick(1)
	if paused {
		usual = 0
	}
	if !paused && k.fallsBack(tickRate) {
		k.owed--
	}
	// With no word from the server it stops, rather than predict for ever.
	count := max(min(usual+k.owed, server+sim.Tick(leadSeconds*tickRate/2)-now), 0)
	if k.owed != 0 || k.settled == math.MaxInt32 {
		k.owed, k.settled = 0, now+count+k.margin // a report may cover several ticks
	}
	return int(count)
}

// fallsBack reports whether to leave out a tick: one in eight, or every other when the client is far too early.
func (k *clock) fallsBack(tickRate int) bool {
	const patience = 2 // seconds of too much slack before giving it back
	heard, far := k.least != math.MaxInt32, 4*k.margin
	k.watched++
	if heard && (k.watched >= patience*tickRate || k.least > far && k.watched >= tickRate/4) {
		k.spare, k.watched, k.least = max(k.least, k.margin)-k.margin, 0, math.MaxInt32
	}
	if k.spare == 0 || k.updates%2 != 0 || k.updates%8 != 0 && k.spare <= far {
		return false
	}
	k.spare, k.watched, k.least = k.spare-1, 0, math.MaxInt32
	return true
}
