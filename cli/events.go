package cli

import (
	"strconv"
	"strings"

	"github.com/riposte-sim/riposte/exact"
	"github.com/riposte-sim/riposte/sim"
)

// eventColumns has every field of any event, in an order that each kind of event follows.
var eventColumns = strings.Fields(`
	tick type actor target source killer product action button reason why from to damage value`)

// eventLog writes a line for each event.
type eventLog struct {
	out                            *rowFile
	opening                        string
	names                          entityNames
	kinds, actions, buttons, modes []string
	line                           []byte
	column                         int // of a table, that the line has reached
}

func newEventLog(out *rowFile, run match, label string) *eventLog {
	game := run.World().Game()
	return &eventLog{
		out: out, opening: out.opening(label), names: entityNames{run: run, quote: out.quote},
		kinds: quoteAll(game.EventNames(), out.quote), actions: quoteAll(game.ActionNames(), out.quote),
		buttons: quoteAll(game.ButtonNames(), out.quote), modes: quoteAll(game.ModeNames(), out.quote),
	}
}

func (l *eventLog) isTable() bool { return l.out.separator() != 0 }

func (l *eventLog) record(_ sim.Tick, events []sim.Event) error {
	for i := range events {
		event := &events[i]
		l.line, l.column = strconv.AppendInt(append(l.line[:0], l.opening...), int64(event.Tick), 10), 0
		l.add("type", l.kinds[event.Kind])
		l.add("actor", l.names.of(event.Actor))
		l.addDetails(event)
		if l.isTable() {
			l.skipTo(eventColumns[len(eventColumns)-1])
		} else {
			l.line = append(l.line, '}')
		}
		l.line = append(l.line, '\n')
		if err := l.out.write(l.line); err != nil {
			return err
		}
	}
	return nil
}

func (l *eventLog) addDetails(event *sim.Event) {
	switch event.Kind {
	case sim.ActionStarted:
		l.add("action", l.actions[event.Action])
	case sim.ActionEnded:
		l.add("action", l.actions[event.Action])
		l.addWord("reason", event.Reason.String())
	case sim.PressDropped:
		l.add("button", l.buttons[event.Button])
		l.addWord("reason", event.Reason.String())
		l.addWord("why", event.Why.String())
	case sim.ModeChanged:
		l.add("from", l.modes[event.From])
		l.add("to", l.modes[event.To])
	case sim.Hit:
		l.add("target", l.names.of(event.Target))
		l.addDamage(event)
	case sim.Damaged:
		l.add("source", l.names.of(event.Target))
		l.addDamage(event)
	case sim.Died:
		if event.Target != 0 {
			l.add("killer", l.names.of(event.Target))
		}
	case sim.Respawned:
	case sim.ProductChanged:
		from, to := event.Phases()
		l.add("product", l.names.of(event.Target))
		l.addWord("from", from.String())
		l.addWord("to", to.String())
	default: // an extension's
		l.add("target", l.names.of(event.Target))
		if exact.Finite(event.Value) {
			l.add("value", "")
			l.line = appendNumber(l.line, event.Value)
		} else if !l.isTable() {
			l.add("value", "null")
		}
	}
}

func (l *eventLog) addDamage(event *sim.Event) {
	l.add("action", l.actions[event.Action])
	l.add("damage", "")
	l.line = appendNumber(l.line, event.Value)
}

// add appends a field whose value is quoted already.
func (l *eventLog) add(key, value string) {
	if l.isTable() {
		l.skipTo(key)
	} else {
		l.line = append(append(append(l.line, `,"`...), key...), `":`...)
	}
	l.line = append(l.line, value...)
}

// skipTo leaves the columns of a table empty, up to one.
func (l *eventLog) skipTo(column string) {
	for ; eventColumns[l.column] != column; l.column++ {
		l.line = append(l.line, l.out.separator())
	}
}

// addWord appends a field whose value is one of the engine's own words, which need no escapes.
func (l *eventLog) addWord(key, word string) {
	if l.isTable() {
		l.add(key, word)
		return
	}
	l.add(key, `"`)
	l.line = append(append(l.line, word...), '"')
}
