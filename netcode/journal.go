package netcode

import (
	"slices"

	"github.com/riposte-sim/riposte/sim"
)

// Status is how sure a client is of an event.
type Status uint8

// An event is either confirmed at once, or predicted and later, exactly once, confirmed or withdrawn.
const (
	// Predicted events are of the client's own actor, and the server has not yet had its say.
	Predicted Status = iota
	// Confirmed events happened on the server.
	Confirmed
	// Withdrawn events were predicted, and did not happen.
	Withdrawn
)

// String gives the status's name.
func (s Status) String() string {
	return [...]string{"predicted", "confirmed", "withdrawn"}[min(s, Withdrawn)]
}

// Event is something that happened, or seems to have, as a client learns of it.
type Event struct {
	sim.Event
	Status Status
	// First is true the first time that a client gives an event: the time to play its sound.
	First bool
	// Serial is the same when an event is predicted and when it is confirmed or withdrawn.
	Serial uint64
}

// journal matches the events that a client predicts with those that the server sends.
type journal struct {
	events  []Event // of this update
	open    []forecast
	serials uint64
	// window is how many ticks apart two like events may be and still be the same, as when a press came late.
	window sim.Tick

	// letters holds the server's events by number, until all before them have come.
	letters []numbered
	read    uint32
	// horizon is the tick before which all of the actor's own events have been read, once read reaches posted.
	horizon, postedTick sim.Tick
	posted              uint32
}

type forecast struct {
	Event
	// repeated says that the running replay has predicted it again.
	repeated bool
	// void is of a world that the server has taken back.
	void bool
}

// forgetLetters makes ready for the events of a new connection, which count from 0.
func (j *journal) forgetLetters() { j.letters, j.read = j.letters[:0], 0 }

// start makes ready for another run of ticks, and has the next update withdraw all predictions.
func (j *journal) start() {
	j.horizon, j.postedTick, j.posted = 0, 0, j.read
	for i := range j.open {
		j.open[i].void = true
	}
}

func (j *journal) same(a, b sim.Event) bool {
	apart := a.Tick - b.Tick
	a.Tick, a.Value, a.Why = b.Tick, b.Value, b.Why
	return a == b && max(apart, -apart) <= j.window
}

func (j *journal) add(e sim.Event, status Status) Event {
	j.serials++
	j.events = append(j.events, Event{Event: e, Status: status, First: true, Serial: j.serials})
	return j.events[len(j.events)-1]
}

// match finds the open forecast that is like an event and nearest to it in time, or -1.
func (j *journal) match(e sim.Event, skipRepeated bool) (best int) {
	best, least := -1, j.window+1
	for i, f := range j.open {
		if f.void || skipRepeated && f.repeated {
			continue
		}
		if apart := max(f.Tick-e.Tick, e.Tick-f.Tick); apart < least && j.same(f.Event.Event, e) {
			best, least = i, apart
		}
	}
	return best
}

// predict takes the events of one of the client's own steps.
func (j *journal) predict(events []sim.Event, actor sim.ID) {
	for _, e := range events {
		if sentAsState(&e) { // only the server can have caused it
			j.add(e, Confirmed)
		} else if e.Actor != actor {
			continue
		} else if i := j.match(e, true); i >= 0 {
			j.open[i].Event.Event, j.open[i].repeated = e, true
		} else {
			j.open = append(j.open, forecast{Event: j.add(e, Predicted), repeated: true})
		}
	}
}

// reopen lets a replay, and the ticks after it, predict the open events again without giving them twice.
func (j *journal) reopen() {
	for i := range j.open {
		j.open[i].repeated = false
	}
}

func (j *journal) receive(letters []numbered) {
	byNumber := func(e numbered, number uint32) int { return int(int32(e.number - number)) }
	for _, l := range letters {
		at, found := slices.BinarySearchFunc(j.letters, l.number, byNumber)
		if !found && l.number-j.read < eventWindow {
			j.letters = slices.Insert(j.letters, at, l)
		}
	}
}

// mark notes that the events of the client's actor before a tick are all among the first so many.
func (j *journal) mark(posted uint32, tick sim.Tick) {
	if j.read == j.posted { // otherwise the earlier mark is still to be reached
		j.posted, j.postedTick = posted, tick
	}
}

// deliver gives the server's events in order, as far as there is no gap.
func (j *journal) deliver(actor sim.ID) {
	count := 0
	for ; count < len(j.letters) && j.letters[count].number == j.read; count, j.read = count+1, j.read+1 {
		e := j.letters[count].Event
		if i := j.match(e, false); e.Actor == actor && i >= 0 {
			j.events = append(j.events, Event{Event: e, Status: Confirmed, Serial: j.open[i].Serial})
			j.open = slices.Delete(j.open, i, i+1)
		} else {
			j.add(e, Confirmed)
		}
	}
	j.letters = slices.Delete(j.letters, 0, count)
	if int32(j.read-j.posted) >= 0 {
		j.horizon, j.posted = j.postedTick, j.read
	}
}

// withdraw takes back the predictions that the server has gone past without confirming.
func (j *journal) withdraw() {
	j.open = slices.DeleteFunc(j.open, func(f forecast) bool {
		if !f.void && f.Tick+j.window >= j.horizon {
			return false
		}
		j.events = append(j.events, Event{Event: f.Event.Event, Status: Withdrawn, Serial: f.Serial})
		return true
	})
}
