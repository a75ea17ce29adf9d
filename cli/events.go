package cli

import (
	"slices"
	"strconv"
	"strings"

	"github.com/riposte-sim/riposte/components"
	"github.com/riposte-sim/riposte/exact"
	"github.com/riposte-sim/riposte/sim"
)

var eventColumns = append([]string{"tick", "type", "actor"}, components.EventKeys()...)

// eventLog writes a line for each event.
type eventLog struct {
	out     *rowFile
	isTable bool
	opening string
	names   entityNames
	layouts []eventLayout // by kind
	line    []byte
}

// eventLayout is the text that all lines of one kind of event share.
type eventLayout struct {
	// head lies between the tick and the actor's name, and end follows the last field.
	head, end string
	fields    []fieldLayout
}

type fieldLayout struct {
	components.EventField
	// before is the field's key or, in a table, the separators up to its column.
	before string
	// words is the field's vocabulary, quoted.
	words []string
}

func newEventLog(out *rowFile, run match, label string) *eventLog {
	game := run.World().Game()
	l := &eventLog{out: out, isTable: out.separator() != 0, opening: out.opening(label)}
	l.names = entityNames{run: run, quote: out.quote}
	quoted := map[components.Vocabulary][]string{}
	for kind, name := range game.EventNames() {
		layout := eventLayout{head: l.between("tick", "type") + out.quote(name) + l.between("type", "actor"), end: "}\n"}
		lastKey := "actor"
		for field := range components.EventKind(kind).Fields() {
			if field.Key == "" {
				continue
			}
			if quoted[field.Names] == nil {
				quoted[field.Names] = quoteAll(field.Names.Words(game), out.quote)
			}
			layout.fields = append(layout.fields, fieldLayout{field, l.between(lastKey, field.Key), quoted[field.Names]})
			lastKey = field.Key
		}
		if l.isTable {
			layout.end = l.between(lastKey, eventColumns[len(eventColumns)-1]) + "\n"
		}
		l.layouts = append(l.layouts, layout)
	}
	return l
}

// between returns the text from the value of one field to that of the next.
func (l *eventLog) between(key, nextKey string) string {
	if !l.isTable {
		return `,"` + nextKey + `":`
	}
	columns := slices.Index(eventColumns, nextKey) - slices.Index(eventColumns, key)
	return strings.Repeat(string(l.out.separator()), columns)
}

func (l *eventLog) record(_ sim.Tick, events []sim.Event) error {
	for i := range events {
		event := &events[i]
		layout := &l.layouts[event.Kind]
		line := strconv.AppendInt(append(l.line[:0], l.opening...), int64(event.Tick), 10)
		line = append(append(line, layout.head...), l.names.of(event.Actor)...)
		for j := range layout.fields {
			line = l.appendField(line, &layout.fields[j], event)
		}
		l.line = append(line, layout.end...)
		if err := l.out.write(l.line); err != nil {
			return err
		}
	}
	return nil
}

func (l *eventLog) appendField(line []byte, field *fieldLayout, event *sim.Event) []byte {
	leftOut := field.LeftOut(event)
	if leftOut && !l.isTable {
		return line
	}
	line = append(line, field.before...)
	switch {
	case leftOut:
		return line
	case field.Part == components.TargetPart:
		return append(line, l.names.of(event.Target)...)
	case field.Part != components.ValuePart:
		return append(line, field.words[field.Part.Number(event)]...)
	case exact.Finite(event.Value):
		return appendNumber(line, event.Value)
	case l.isTable:
		return line
	}
	return append(line, "null"...)
}
