package netcode

import (
	"math"

	"github.com/riposte-sim/riposte/sim"
)

// clock keeps a client so far ahead of its server that inputs arrive a margin early. It catches up at
// once when they are nearly late, and falls back by a tick at a time when they have long been too early.
type clock struct {
	updates uint32
	margin  sim.Tick
	// owed is the ticks to run beyond one an update.
	owed sim.Tick
	// settled is the tick whose input must have arrived before the server's reports reflect the last change.
	settled sim.Tick
	// least is the least slack reported in the last watched updates.
	least   sim.Tick
	watched int
}

// start takes the update on which the hello was sent, had the server answered at once.
func (k *clock) start(echo uint32, tickRate int) {
	roundTrip := sim.Tick(max(min(int32(k.updates-echo), int32(2*tickRate)), 0))
	k.owed, k.least = roundTrip+k.margin+1, math.MaxInt32
}

// hear takes the server's report of how early input was, and how far it has it.
func (k *clock) hear(slack, have sim.Tick) {
	if have < k.settled {
		return
	}
	if k.least = min(k.least, slack); slack < 1 {
		k.owed, k.settled = k.margin-max(slack, -k.margin), math.MaxInt32
	}
}

// ticksToRun is how many ticks an update runs, from the client's next and the server's last known.
func (k *clock) ticksToRun(now, server sim.Tick, tickRate int) int {
	const patience = 2 // seconds of too much slack before giving a tick back
	if k.watched++; k.watched >= patience*tickRate || k.least != math.MaxInt32 && k.least > 4*k.margin && k.watched >= tickRate/6 {
		if k.least != math.MaxInt32 && k.least > k.margin {
			k.owed--
		}
		k.watched, k.least = 0, math.MaxInt32
	}
	// With no word from the server it stops, rather than predict for ever.
	count := max(min(1+k.owed, server+sim.Tick(leadSeconds*tickRate/2)-now), 0)
	if k.owed != 0 || k.settled == math.MaxInt32 {
		k.owed, k.settled = 0, now+count
	}
	return int(count)
}
