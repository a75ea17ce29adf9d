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

// eventMatcher matches the events that a client predicts with those that the server sends.
type eventMatcher struct {
	events    []Event // of this update
	predicted []predictedEvent
	serials   uint64
	// window is how many ticks apart two like events may be and still be the same, as when a press came late.
	window sim.Tick

	// received holds the server's events by number, until all before them have come.
	received []receivedEvent
	read     uint32
	// horizon is the tick before which all of the actor's own events have been read, once read reaches markCount.
	horizon, markTick sim.Tick
	markCount         uint32
}

type predictedEvent struct {
	Event
	// repeated says that the running replay has predicted it again.
	repeated bool
	// void says that the server has taken back the world in which it was predicted.
	void bool
}

// forgetReceived makes ready for the events of a new connection, which count from 0.
func (m *eventMatcher) forgetReceived() { m.received, m.read = m.received[:0], 0 }

// start makes ready for another run of ticks, and has the next update withdraw all predictions.
func (m *eventMatcher) start() {
	m.horizon, m.markTick, m.markCount = 0, 0, m.read
	for i := range m.predicted {
		m.predicted[i].void = true
	}
}

func (m *eventMatcher) same(a, b sim.Event) bool {
	apart := a.Tick - b.Tick
	a.Tick, a.Value, a.Why = b.Tick, b.Value, b.Why
	return a == b && max(apart, -apart) <= m.window
}

func (m *eventMatcher) add(e sim.Event, status Status) Event {
	m.serials++
	m.events = append(m.events, Event{Event: e, Status: status, First: true, Serial: m.serials})
	return m.events[len(m.events)-1]
}

// match finds the unsettled prediction that is like an event and nearest to it in time, or -1.
func (m *eventMatcher) match(e sim.Event, skipRepeated bool) (best int) {
	best, least := -1, m.window+1
	for i, p := range m.predicted {
		if p.void || skipRepeated && p.repeated {
			continue
		}
		if apart := max(p.Tick-e.Tick, e.Tick-p.Tick); apart < least && m.same(p.Event.Event, e) {
			best, least = i, apart
		}
	}
	return best
}

// predict takes the events of one of the client's own steps.
func (m *eventMatcher) predict(events []sim.Event, actor sim.ID) {
	for _, e := range events {
		if sentAsState(&e) { // only the server can have caused it
			m.add(e, Confirmed)
		} else if e.Actor != actor {
			continue
		} else if i := m.match(e, true); i >= 0 {
			m.predicted[i].Event.Event, m.predicted[i].repeated = e, true
		} else {
			m.predicted = append(m.predicted, predictedEvent{Event: m.add(e, Predicted), repeated: true})
		}
	}
}

// reopen lets a replay, and the ticks after it, predict the unsettled events again without giving them twice.
func (m *eventMatcher) reopen() {
	for i := range m.predicted {
		m.predicted[i].repeated = false
	}
}

func (m *eventMatcher) receive(events []receivedEvent) {
	byNumber := func(e receivedEvent, number uint32) int { return int(int32(e.number - number)) }
	for _, e := range events {
		at, found := slices.BinarySearchFunc(m.received, e.number, byNumber)
		if !found && e.number-m.read < eventWindow {
			m.received = slices.Insert(m.received, at, e)
		}
	}
}

// mark notes that the events of the client's actor before a tick are all among the first so many.
func (m *eventMatcher) mark(count uint32, tick sim.Tick) {
	if m.read == m.markCount { // otherwise the earlier mark is still to be reached
		m.markCount, m.markTick = count, tick
	}
}

// deliver gives the server's events in order, as far as there is no gap.
func (m *eventMatcher) deliver(actor sim.ID) {
	count := 0
	for ; count < len(m.received) && m.received[count].number == m.read; count, m.read = count+1, m.read+1 {
		e := m.received[count].Event
		if i := m.match(e, false); e.Actor == actor && i >= 0 {
			m.events = append(m.events, Event{Event: e, Status: Confirmed, Serial: m.predicted[i].Serial})
			m.predicted = slices.Delete(m.predicted, i, i+1)
		} else {
			m.add(e, Confirmed)
		}
	}
	m.received = slices.Delete(m.received, 0, count)
	if int32(m.read-m.markCount) >= 0 {
		m.horizon, m.markCount = m.markTick, m.read
	}
}

// withdraw takes back the predictions that the server has gone past without confirming.
func (m *eventMatcher) withdraw() {
	m.predicted = slices.DeleteFunc(m.predicted, func(p predictedEvent) bool {
		if !p.void && p.Tick+m.window >= m.horizon {
			return false
		}
		m.events = append(m.events, Event{Event: p.Event.Event, Status: Withdrawn, Serial: p.Serial})
		return true
	})
}
