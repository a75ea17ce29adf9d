package cli

import (
	"io"
	"strconv"

	"github.com/riposte-sim/riposte/exact"
	"github.com/riposte-sim/riposte/sim"
)

// eventLog writes a line of JSON for each event.
type eventLog struct {
	out                            io.Writer
	opening                        string
	names                          entityNames
	kinds, actions, buttons, modes []string
	line                           []byte
}

func newEventLog(out io.Writer, run match, label string) *eventLog {
	game := run.World().Game()
	return &eventLog{
		out: out, opening: jsonOpening(label), names: entityNames{run: run, quote: jsonString},
		kinds: quoteAll(game.EventNames(), jsonString), actions: quoteAll(game.ActionNames(), jsonString),
		buttons: quoteAll(game.ButtonNames(), jsonString), modes: quoteAll(game.ModeNames(), jsonString),
	}
}

func (l *eventLog) record(_ sim.Tick, events []sim.Event) error {
	for i := range events {
		event := &events[i]
		l.line = strconv.AppendInt(append(l.line[:0], l.opening...), int64(event.Tick), 10)
		l.add("type", l.kinds[event.Kind])
		l.add("actor", l.names.of(event.Actor))
		l.addDetails(event)
		l.line = append(l.line, "}\n"...)
		if _, err := l.out.Write(l.line); err != nil {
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
		} else {
			l.add("value", "null")
		}
	}
}

func (l *eventLog) addDamage(event *sim.Event) {
	l.add("action", l.actions[event.Action])
	l.add("damage", "")
	l.line = appendNumber(l.line, event.Value)
}

// add appends a field whose value is JSON already.
func (l *eventLog) add(key, value string) {
	l.line = append(append(append(append(l.line, `,"`...), key...), `":`...), value...)
}

// addWord appends a field whose value is one of the engine's own words, which need no escapes.
func (l *eventLog) addWord(key, word string) {
	l.add(key, `"`)
	l.line = append(append(l.line, word...), '"')
}
