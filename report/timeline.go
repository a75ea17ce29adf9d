package report

import (
	"maps"
	"slices"
	"strings"

	"github.com/riposte-sim/riposte/components"
	"github.com/riposte-sim/riposte/internal/access"
	"github.com/riposte-sim/riposte/internal/compiled"
	"github.com/riposte-sim/riposte/sim"
)

// timeline is all that an actor did, tick by tick.
type timeline struct {
	Lanes []*lane `json:"lanes"`
	// FullAt is the tick from which there was no more room, or 0.
	FullAt int `json:"fullAt"`

	marks  int
	events []sim.Event // of this tick
	before sim.State
	// pace is that of the action that runs, or until the state is noted that of the one in before.
	pace    compiled.Pace
	effects []sim.Effect              // scratch
	zones   []string                  // scratch
	waiting map[components.Button]int // the ticks of the presses that have no fate yet
	cancels map[components.ActionID][]compiled.Link
}

// lane is a row of a timeline. Name tells apart those of one Kind.
type lane struct {
	Kind string `json:"kind"`
	Name string `json:"name"`
	// Bars each have a first and a last tick, and the numbers of two words: a label and a note.
	// A press runs until its fate, which is its note.
	Bars [][4]int `json:"bars"`
}

func newTimeline() timeline {
	return timeline{
		Lanes:   []*lane{},
		waiting: map[components.Button]int{},
		cancels: map[components.ActionID][]compiled.Link{},
	}
}

func (t *timeline) lane(kind, name string) *lane {
	name = clip(name)
	for _, l := range t.Lanes {
		if l.Kind == kind && l.Name == name {
			return l
		}
	}
	t.Lanes = append(t.Lanes, &lane{Kind: kind, Name: name})
	return t.Lanes[len(t.Lanes)-1]
}

// timelineWriter writes one tick of a track's timeline.
type timelineWriter struct {
	*track
	*Recorder
	game *sim.Game
	tick int
}

func (s timelineWriter) add(l *lane, from int, label, note string) {
	l.Bars = append(l.Bars, [4]int{from, s.tick, s.words.number(label), s.words.number(note)})
	s.marks++
}

// extend makes a lane's bar cover this tick, or starts one.
func (s timelineWriter) extend(kind, name, label string) {
	l := s.lane(kind, name)
	n := len(l.Bars) - 1
	adjoins := n >= 0 && (l.Bars[n][1] == s.tick-1 || l.Bars[n][1] == s.tick)
	if adjoins && l.Bars[n][2] == s.words.number(label) {
		l.Bars[n][1] = s.tick
	} else {
		s.add(l, s.tick, label, "")
	}
}

func (t *track) noteTick(r *Recorder, tick int) {
	events, world := t.events, r.match.World()
	t.events = events[:0]
	if t.FullAt > 0 || len(events) == 0 && !world.Has(t.id) {
		return
	}
	if t.marks >= mostMarks/len(r.actors.tracks) {
		t.FullAt = tick
		return
	}
	s := timelineWriter{t, r, world.Game(), tick}
	var cancelled *compiled.Action
	for _, event := range events {
		s.noteEvent(event)
		if event.Kind == sim.ActionEnded && event.Reason == components.Cancelled {
			cancelled = &access.Rules(s.game).Actions[event.Action]
		} else if event.Kind == sim.ActionStarted && cancelled != nil {
			s.noteCancel(cancelled, event.Action)
			cancelled = nil
		}
	}
	if len(r.scenery.Pieces) > 0 {
		s.noteLevel(world, events)
	}
	if state, err := world.State(t.id); err == nil {
		s.notePresses(state.Buffered | state.Chording)
		s.noteState(world, state)
		t.before = state
	}
}

var obstacles = map[components.Why]string{
	components.WhyStunned:   "stunned",
	components.WhyBusy:      "busy with another action",
	components.WhyContext:   "no action in this mode",
	components.WhyCooldown:  "on cooldown",
	components.WhyCost:      "cannot pay the cost",
	components.WhyNoTarget:  "no target in range",
	components.WhyForbidden: "forbidden by a tag or a condition",
}

func (s timelineWriter) noteEvent(event sim.Event) {
	switch event.Kind {
	case sim.ActionStarted:
		s.add(s.lane("action", ""), s.tick, s.game.ActionName(event.Action), "")
		if event.Button != components.NoButton {
			s.resolvePress(event.Button, s.game.ActionName(event.Action), "started")
		}
	case sim.ActionEnded:
		if l := s.lane("action", ""); len(l.Bars) > 0 {
			l.Bars[len(l.Bars)-1][3] = s.words.number(event.Reason.String())
		}
	case sim.PressDropped:
		s.resolvePress(event.Button, strings.TrimSuffix(event.Reason.String()+": "+obstacles[event.Why], ": "), "dropped")
	case sim.Hit, sim.Defended:
		s.noteHit(event)
	case sim.SummonArrived:
		s.add(s.lane("summon", ""), s.tick, s.nameOf(event.Target), "")
	case sim.ProductChanged:
		_, to := event.Phases()
		s.extend("product", "", to.String())
	default:
	}
}

// resolvePress gives a press its fate. One that was never seen waiting was made on this tick.
func (s timelineWriter) resolvePress(button components.Button, label, fate string) {
	made, waited := s.waiting[button]
	delete(s.waiting, button)
	if !waited {
		made = s.tick
	}
	s.add(s.lane("press", s.game.ButtonName(button)), made, label, fate)
}

func (s timelineWriter) notePresses(waiting components.Buttons) {
	if waiting == 0 && len(s.waiting) == 0 {
		return
	}
	for button := range components.Button(components.MaxButtons) {
		_, waited := s.waiting[button]
		if waits := waiting&button.Set() != 0; waits && !waited {
			s.waiting[button] = s.tick
		} else if waited && !waits { // the only fate that has no event
			s.resolvePress(button, "joined a chord", "chord")
		}
	}
}

// closePresses shows those that still wait at the end.
func (t *track) closePresses(r *Recorder) {
	if t.FullAt == 0 {
		for _, button := range slices.Sorted(maps.Keys(t.waiting)) {
			timelineWriter{t, r, r.match.World().Game(), r.end - 1}.resolvePress(button, "still waiting", "waiting")
		}
	}
}

func (s timelineWriter) noteState(world *sim.World, state sim.State) {
	s.extend("mode", "", state.Mode)
	for status := range components.Statuses {
		// A state has the ticks that are still to come, and those of hit-stop come first.
		if s.before.Statuses[status] > 0 && (status == components.Hitstop || s.before.Hitstop == 0) {
			s.extend("status", status.Traits().Title, "")
		}
	}
	a := actorOf(world, s.id) // it has a state, so it is there
	character := a.Character()
	s.pace = a.Pace()
	if character != s.original {
		s.extend("character", "", character.Name)
	}
	if state.Crouching {
		s.extend("crouch", "", "")
	}
	s.noteEffects(world)
	s.noteProtection(a)
	input, _ := world.Input(s.id)
	for held := input.Held & character.Holding; held != 0; held &= held - 1 {
		s.extend("hold", s.game.ButtonName(held.First()), "")
	}
	for i := range character.Actions {
		action := &character.Actions[i]
		if action.Name == state.Action {
			s.extend("action", "", action.Name)
			s.noteWindows(world, action, components.LocalTick(state.ActionTicks-1))
		}
		if action.Cooldown == 0 && (action.Skill == nil || slices.Max(action.Skill.Cooldowns[:]) == 0) {
			continue
		}
		if skill, err := world.Skill(s.id, action.Name); err == nil && skill.Cooldown > 0 {
			s.noteCooldown(action.Name)
		}
	}
}

// noteCooldown covers the next tick too, since that is the one on which the action is not ready.
func (s timelineWriter) noteCooldown(action string) {
	l := s.lane("cooldown", action)
	if len(l.Bars) == 0 || l.Bars[len(l.Bars)-1][1] < s.tick {
		s.add(l, s.tick, "", "")
	}
	l.Bars[len(l.Bars)-1][1] = s.tick + 1
}

// noteCancel shows the rest of the window that a start has used, which is the margin that its press had.
func (s timelineWriter) noteCancel(from *compiled.Action, into components.ActionID) {
	elapsed := components.LocalTick(s.before.ActionTicks)
	for _, link := range s.cancelsOf(from) {
		if window := s.pace.Window(link.Window); link.Into == into && window.Holds(elapsed) {
			l := s.lane("cancel", "")
			s.add(l, s.tick, "→ "+s.game.ActionName(into), "the rest of a window that was used")
			l.Bars[len(l.Bars)-1][1] += int(max(0, min(window.To, s.pace.Ticks(from.Ticks)-1)-elapsed))
			return
		}
	}
}

func (s timelineWriter) noteWindows(world *sim.World, action *compiled.Action, elapsed components.LocalTick) {
	var into []string
	for _, link := range s.cancelsOf(action) {
		name := s.game.ActionName(link.Into)
		if link.Needs&compiled.NeedsHit != 0 {
			name += " (on hit)"
		}
		if link.If != nil {
			name += " (if)"
		}
		if s.pace.Window(link.Window).Holds(elapsed) && !slices.Contains(into, name) {
			into = append(into, name)
		}
	}
	if into != nil {
		s.extend("cancel", "", "→ "+strings.Join(into, ", "))
	}
	s.noteReactionWindows(action, elapsed)
	skill := action.Skill
	if skill == nil {
		return
	}
	live, _ := world.LiveHits(s.id, nil)
	isActive := func(hitbox compiled.Hitbox) bool {
		window := s.pace.Window(hitbox.Window)
		return window.Holds(elapsed) && (!hitbox.Shoots() || elapsed == window.From) // a shot leaves once
	}
	if len(live) > 0 || skill.Pulse == 0 && slices.ContainsFunc(skill.Hitboxes, isActive) {
		s.extend("active", "", "")
	}
}

func (s timelineWriter) cancelsOf(action *compiled.Action) []compiled.Link {
	links, known := s.cancels[action.ID]
	if !known {
		characters := access.Rules(s.game).Characters // the actor may have become another since
		owner := slices.IndexFunc(characters, func(c compiled.Character) bool { return c.Owns(action.ID) })
		for button := range components.Button(components.MaxButtons) {
			links = append(links, characters[owner].Links(action, button)...)
		}
		s.cancels[action.ID] = links
	}
	return links
}
