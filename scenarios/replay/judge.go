package replay

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"github.com/riposte-sim/riposte/components"
	"github.com/riposte-sim/riposte/ecs"
	"github.com/riposte-sim/riposte/internal/access"
	"github.com/riposte-sim/riposte/internal/stored"
	"github.com/riposte-sim/riposte/sim"
)

// Mismatch is where today's results first differ from the recorded ones, since the last saved world.
type Mismatch struct {
	// Tick is the first tick that differs. For what only a saved world shows, that tick is from From to Tick.
	From sim.Tick `json:"from"`
	Tick sim.Tick `json:"tick"`
	// Entity is a name. It is empty for what belongs to none.
	Entity string `json:"entity"`
	Field  string `json:"field"`
	// Got is today's value, and Want the recorded one. That is empty where the recording has only a checksum of it.
	Want string `json:"want"`
	Got  string `json:"got"`
	// Event describes one of the same tick that differs, if the field is not itself an event.
	Event string `json:"event,omitempty"`
}

func (m *Mismatch) Error() string {
	text := fmt.Sprintf("tick %d", m.Tick)
	if m.From < m.Tick {
		text = fmt.Sprintf("ticks %d to %d", m.From, m.Tick)
	}
	if m.Entity != "" {
		text += ", " + m.Entity
	}
	if m.Want == "" {
		text += fmt.Sprintf(": %s is %s, which is not as recorded", m.Field, m.Got)
	} else {
		text += fmt.Sprintf(": %s is %s, but was %s", m.Field, m.Got, m.Want)
	}
	if m.Event != "" {
		text += "; " + m.Event
	}
	return text
}

// A judge holds a player's results against the recorded ones.
type judge struct {
	player *Player
	summer *stored.Summer
	sum    stored.Checksum
	// today describes this game's events, and same says that the recorded ones need no translation.
	today *stored.Translation
	same  bool
	// agreed is the tick of the last saved world.
	agreed sim.Tick
	// open is the mismatch since then, if there is one, and vague says that it names no entity yet.
	open  *Mismatch
	vague bool
	// alone leaves the world to stray, for a comparison with another that does.
	alone      bool
	mismatches []*Mismatch
}

func newJudge(p *Player) *judge {
	names, rate := namesOf(p.world.Game()), p.Header.TickRate
	return &judge{
		player: p, summer: stored.NewSummer(p.components, p.worldComponents),
		today: stored.NewTranslation(names, names, rate, rate), same: p.translation.SameEvents(),
	}
}

func (j *judge) found(m *Mismatch) { j.open, j.mismatches = m, append(j.mismatches, m) }

// step judges the step that has just run.
func (j *judge) step(recorded, events []sim.Event, sum *stored.Checksum) {
	if j.open != nil {
		return
	}
	world := j.player.world
	j.summer.Sum(access.State(world), &j.sum)
	event, seen := j.compareEvents(recorded, events), !sum.Matches(&j.sum)
	if event == nil && !seen {
		return
	}
	m := cmp.Or(j.locate(sum), event)
	if m != event && event != nil {
		m.Event = fmt.Sprintf("%s's event is %s, but was %s", event.Entity, event.Got, event.Want)
	}
	j.vague = m == nil
	if j.vague {
		m = &Mismatch{Field: "what can be seen", Got: "something else"}
	}
	m.From, m.Tick = world.Tick()-1, world.Tick()-1
	j.found(m)
}

// locate names a field that is not as a recorded checksum has it, if it can.
func (j *judge) locate(recorded *stored.Checksum) *Mismatch {
	if slot, field, located := j.summer.Locate(recorded, &j.sum); located {
		return j.describeField(recorded, slot, field)
	}
	field, located := j.summer.LocateInWorld(recorded, &j.sum)
	if !located {
		return nil
	}
	p := j.player
	if today := p.worldComponents.Target(field); today != nil {
		values := access.State(p.world).AppendWorldComponents(nil)
		return &Mismatch{Field: stored.WorldField(today.Name()), Got: today.Text(values)}
	}
	return &Mismatch{Field: stored.WorldField(p.Header.worldComponents[field].Name()), Got: "gone"}
}

// agrees reports whether the world is the very one that was saved with some hash, so that there is nothing to judge.
func (j *judge) agrees(hash uint64) bool {
	world := j.player.world
	if world.Hash() != hash {
		return false
	}
	j.agreed, j.open, j.vague = world.Tick(), nil, false
	return true
}

// reach judges the world against a saved one, unless the match jumps there. It reports whether to take that up.
func (j *judge) reach(saved *sim.World, jumps bool) (takes bool) {
	p := j.player
	if !jumps && (j.open == nil || j.vague) {
		if d := (&worlds{saved, p.world, p.here, p.components.Kept()}).firstDifference(true); d != nil {
			if j.open == nil {
				j.found(&Mismatch{From: min(j.agreed, max(saved.Tick()-1, 0))})
			}
			m := j.open
			m.Tick, m.Entity, m.Field, m.Want, m.Got = max(saved.Tick()-1, 0), p.recordedName(d.id), d.field, d.before, d.after
		}
	}
	takes, j.agreed, j.vague = jumps || j.open != nil && !j.alone, saved.Tick(), false
	if takes {
		j.open = nil
	}
	return takes
}

// describeField names what a checksum has located.
func (j *judge) describeField(recorded *stored.Checksum, slot uint32, field int) *Mismatch {
	p := j.player
	for id, place := range p.world.Places() {
		if id.Slot() != slot {
			continue
		}
		m := &Mismatch{Entity: p.Name(id), Field: "position", Got: text(place)}
		state, err := p.world.State(id)
		switch extra := field - len(stored.FieldNames); {
		case j.summer.Lacks(recorded, &j.sum, id, components.Position{Vec3: place}):
			m.Field, m.Want, m.Got = inWorld, "false", "true"
		case err != nil:
		case extra < 0:
			m.Field = stored.FieldNames[field]
			m.Got = [...]string{text(state.Health), text(state.Facing), text(state.Velocity), m.Got}[field]
		case p.components.Target(extra) == nil:
			m.Field, m.Got = p.Header.components[extra].Name(), "gone"
		default:
			today := p.components.Target(extra)
			m.Field, m.Got = today.Name(), today.Text(componentBytes(p.world, id))
		}
		return m
	}
	// The recorded entity is the latest that had the slot, as far as names tell.
	id := ecs.ID(slot)<<32 | 1
	for known := range p.names {
		if known.Slot() == slot {
			id = max(id, known)
		}
	}
	return &Mismatch{Entity: p.recordedName(id), Field: inWorld, Want: "true", Got: "false"}
}

// eventKey orders events by all their bits, with -0 as 0 and one NaN for all.
func eventKey(e *sim.Event) [4]uint64 {
	value := math.Float32bits(e.Value + 0)
	if e.Value != e.Value {
		value = math.MaxUint32
	}
	details := uint64(e.Reason)<<32 | uint64(e.Why)<<24 | uint64(e.Button)<<16 | uint64(e.From)<<8 | uint64(e.To)
	return [4]uint64{uint64(e.Actor), uint64(e.Kind)<<56 | uint64(e.Action)<<40 | details, uint64(e.Target), uint64(value)}
}

// compareEvents finds an event that only one side has. Their order within the tick does not count.
func (j *judge) compareEvents(recorded, events []sim.Event) *Mismatch {
	p := j.player
	translate := func(e sim.Event) [4]uint64 {
		whole := true
		if !j.same {
			e, whole = p.translation.Event(e)
		}
		e.Actor, e.Target = p.here(e.Actor), p.here(e.Target)
		if !whole {
			return [4]uint64{uint64(e.Actor), math.MaxUint64}
		}
		return eventKey(&e)
	}
	if slices.EqualFunc(recorded, events, func(a, b sim.Event) bool { return translate(a) == eventKey(&b) }) {
		return nil
	}
	surplus := map[[4]uint64]int{} // recorded, less today's
	for _, e := range recorded {
		surplus[translate(e)]++
	}
	for i := range events {
		surplus[eventKey(&events[i])]--
	}
	m, actor := &Mismatch{Field: "event", Want: "none", Got: "none"}, sim.ID(0)
	if i := slices.IndexFunc(recorded, func(e sim.Event) bool { return surplus[translate(e)] > 0 }); i >= 0 {
		actor = p.here(recorded[i].Actor)
		m.Entity, m.Want = p.recordedName(recorded[i].Actor), "("+p.translation.Describe(recorded[i], p.recordedName)+")"
	}
	isNew := func(e sim.Event) bool { return surplus[eventKey(&e)] < 0 && e.Actor == cmp.Or(actor, e.Actor) }
	if i := slices.IndexFunc(events, isNew); i >= 0 {
		m.Entity, m.Got = p.Name(events[i].Actor), "("+j.today.Describe(events[i], p.Name)+")"
	}
	if m.Want == "none" && m.Got == "none" {
		return nil
	}
	return m
}
