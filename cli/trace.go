package cli

import (
	"strconv"
	"strings"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/riposte-sim/riposte/sim"
)

// A traceLayout is the text before each value of a line, between the numbers of a vector, and after the last.
type traceLayout struct {
	actor, position, velocity, mode, action, health, score string
	between                                                byte
	end                                                    string
}

var traceColumns = strings.Fields(`
	tick actor position.x position.y position.z velocity.x velocity.y velocity.z mode action health score`)

func layOutTrace(f *format) traceLayout {
	if s := string(f.separator()); f.separator() != 0 {
		return traceLayout{s, s, s, s, s, s, s, f.separator(), "\n"}
	}
	return traceLayout{
		`,"actor":`, `,"position":[`, `],"velocity":[`, `],"mode":`, `,"action":`, `,"health":`, `,"score":`, ',', "}\n",
	}
}

// tracer writes a line for each actor on each tick, straight from the world's columns.
type tracer struct {
	traceLayout
	out            *rowFile
	run            match
	opening        string
	names          entityNames
	modes, actions []string
	line           []byte
}

func newTracer(out *rowFile, run match, label string) *tracer {
	t := &tracer{traceLayout: layOutTrace(out.format), out: out, run: run, opening: out.opening(label)}
	game := run.World().Game()
	t.names = entityNames{run: run, quote: out.quote}
	t.modes, t.actions = quoteAll(game.ModeNames(), out.quote), quoteAll(game.ActionNames(), out.quote)
	return t
}

func (t *tracer) record(tick sim.Tick, _ []sim.Event) error {
	world := t.run.World()
	positions, velocities := world.Positions(), world.Velocities()
	modes, combos, healths := world.Modes(), world.Combos(), world.Healths()
	line := append(strconv.AppendInt(append(t.line[:0], t.opening...), int64(tick), 10), t.actor...)
	shared := len(line)
	for row, id := range world.IDs() {
		line = append(line[:shared], t.names.of(id)...)
		line = t.appendVector(append(line, t.position...), positions[row].Vec3)
		line = t.appendVector(append(line, t.velocity...), velocities[row].Vec3)
		line = append(append(line, t.mode...), t.modes[modes[row].Mode]...)
		line = append(append(line, t.action...), t.actions[combos[row].Action]...)
		line = appendNumber(append(line, t.health...), float32(healths[row]))
		line = appendNumber(append(line, t.score...), float32(world.Score(id)))
		line = append(line, t.end...)
		if err := t.out.write(line); err != nil {
			return err
		}
	}
	t.line = line
	return nil
}

func (t *tracer) appendVector(line []byte, v mgl32.Vec3) []byte {
	line = append(appendNumber(line, v[0]), t.between)
	line = append(appendNumber(line, v[1]), t.between)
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
