package cli

import (
	"io"
	"strconv"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/riposte-sim/riposte/sim"
)

// A traceFormat is the text before each value of a line, and after the last.
type traceFormat struct {
	quote                                                  func(string) string
	actor, position, velocity, mode, action, health, score string
	end                                                    string
}

var (
	jsonTrace = traceFormat{
		jsonString, `,"actor":`, `,"position":[`, `],"velocity":[`, `],"mode":`, `,"action":`, `,"health":`, `,"score":`, "}\n",
	}
	csvTrace = traceFormat{csvField, ",", ",", ",", ",", ",", ",", ",", "\n"}
)

func csvHeader(several bool) string {
	const columns = "tick,actor,position.x,position.y,position.z,velocity.x,velocity.y,velocity.z,mode,action,health,score\n"
	if several {
		return "scenario," + columns
	}
	return columns
}

// jsonOpening is a line of JSON up to the value of its tick.
func jsonOpening(label string) string {
	if label == "" {
		return `{"tick":`
	}
	return `{"scenario":` + jsonString(label) + `,"tick":`
}

// tracer writes a line for each actor on each tick, straight from the world's columns.
type tracer struct {
	traceFormat
	out            io.Writer
	run            match
	opening        string
	names          entityNames
	modes, actions []string
	line           []byte
}

func newTracer(out io.Writer, run match, label string, asCSV bool) *tracer {
	t := &tracer{traceFormat: jsonTrace, out: out, run: run, opening: jsonOpening(label)}
	if asCSV {
		if t.traceFormat, t.opening = csvTrace, ""; label != "" {
			t.opening = csvField(label) + ","
		}
	}
	game := run.World().Game()
	t.names = entityNames{run: run, quote: t.quote}
	t.modes, t.actions = quoteAll(game.ModeNames(), t.quote), quoteAll(game.ActionNames(), t.quote)
	return t
}

func (t *tracer) record(tick sim.Tick, _ []sim.Event) error {
	world := t.run.World()
	positions, velocities, modes, combos, healths := world.Positions(), world.Velocities(), world.Modes(), world.Combos(), world.Healths()
	line := append(strconv.AppendInt(append(t.line[:0], t.opening...), int64(tick), 10), t.actor...)
	shared := len(line)
	for row, id := range world.IDs() {
		line = append(line[:shared], t.names.of(id)...)
		line = appendVector(append(line, t.position...), positions[row].Vec3)
		line = appendVector(append(line, t.velocity...), velocities[row].Vec3)
		line = append(append(line, t.mode...), t.modes[modes[row].Mode]...)
		line = append(append(line, t.action...), t.actions[combos[row].Action]...)
		line = appendNumber(append(line, t.health...), float32(healths[row]))
		line = appendNumber(append(line, t.score...), float32(world.Score(id)))
		line = append(line, t.end...)
		if _, err := t.out.Write(line); err != nil {
			return err
		}
	}
	t.line = line
	return nil
}

func appendVector(line []byte, v mgl32.Vec3) []byte {
	line = append(appendNumber(line, v[0]), ',')
	line = append(appendNumber(line, v[1]), ',')
	return appendNumber(line, v[2])
}

// entityNames quotes each entity's name once.
type entityNames struct {
	run    match
	quote  func(string) string
	bySlot []quotedName
}

type quotedName struct {
	id   sim.ID
	text string
}

func (n *entityNames) of(id sim.ID) string {
	slot := int(id.Slot())
	if slot > sim.MaxEntities { // an extension's event can hold any id
		return n.quote(n.run.Name(id))
	}
	if slot >= len(n.bySlot) {
		n.bySlot = append(n.bySlot, make([]quotedName, slot+1-len(n.bySlot))...)
	}
	name := &n.bySlot[slot]
	if name.id != id || name.text == "" {
		*name = quotedName{id, n.quote(n.run.Name(id))}
	}
	return name.text
}
