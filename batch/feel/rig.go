package feel

import (
	"cmp"
	"maps"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/riposte-sim/riposte/components"
	"github.com/riposte-sim/riposte/exact"
	"github.com/riposte-sim/riposte/internal/access"
	"github.com/riposte-sim/riposte/level"
	"github.com/riposte-sim/riposte/rules"
	"github.com/riposte-sim/riposte/sim"
)

// mostPoints is about the longest that an arc gets.
const mostPoints = 400

const pastEdge = "it meets the edge of the world, 8,192 m from the origin"

// A rig is the character, alone or with a dummy, in one world.
type rig struct {
	*study
	world        *sim.World
	hero, target sim.ID
	// keep is the buttons that stay down whatever else is pressed.
	keep sim.Buttons
	// lean is the stick at a press that has none of its own.
	lean mgl32.Vec2
	// state and events are as the last step left them. An actor that an extension has removed is Dead.
	state  sim.State
	events []sim.Event
	// before is where that step began.
	before mgl32.Vec3
	// atEdge says that the hero has come to the world's side or top, which would cut a figure short.
	atEdge bool
	// ducks keeps the hero crouched.
	ducks bool
	// last, if set, is kept as the moment before the latest step, and bout is told of each.
	last *moment
	bout *bout
}

// newRig spawns the character with all that it can spend, and lets its spawn reactions run.
func (s *study) newRig(c scenery, at mgl32.Vec3) *rig {
	game := s.games[c]
	if game == nil {
		var err error
		s.config.Level, err = c.build(s.forward, &s.pieces)
		if err == nil {
			game, err = sim.Compile(s.config)
		}
		if err != nil {
			panic(err) // the characters have compiled before, and the level is ours
		}
		s.games[c] = game
	}
	r := &rig{study: s, world: game.NewWorld(s.Seed)}
	var err error
	r.hero, err = r.world.Spawn(sim.Actor{Character: s.Character, Position: at, Facing: s.forward.stick()})
	s.fail(err)
	r.fill(s.spends)
	r.look()
	if slices.ContainsFunc(s.character.Reactions, func(r rules.Reaction) bool { return r.Event == "spawn" }) {
		r.step(sim.Input{})
		r.rest()
		_ = r.world.Teleport(r.hero, at) // it has fitted there, unless it has become another character
		r.look()
	}
	if len(s.worn) > 0 {
		r.perform(s.worn, at) // if they fail, so does what needs them
	}
	return r
}

// spends reports whether a cost or a drain takes a resource. Any other may be one that hurts when full, as heat does.
func (s *study) spends(resource string) bool {
	for _, action := range s.character.Actions {
		if len(action.Cost[resource]) > 0 {
			return true
		}
	}
	drains := func(mode rules.HeldMode) bool { return mode.Drain[resource] > 0 }
	return s.character.Movement.RunDrain[resource] > 0 || slices.ContainsFunc(s.character.Movement.HeldModes(), drains) ||
		len(s.config.Extensions) > 0
}

// fill gives the hero the most of some resources.
func (r *rig) fill(which func(resource string) bool) {
	for _, name := range slices.Sorted(maps.Keys(r.character.Resources)) {
		if which(name) {
			_ = r.world.SetResource(r.hero, name, r.character.Resources[name].Max) // it may have become one that lacks it
		}
	}
}

// rest waits until the hero is idle, with any channel held as long as it charges.
func (r *rig) rest() {
	for range r.patience {
		r.step(r.charge(r.patience / 2))
		if r.state.Action == "" && r.state.Hitstop+r.state.Stun == 0 {
			return
		}
	}
}

func (r *rig) look() {
	var err error
	r.state, err = r.world.State(r.hero)
	if err != nil {
		r.state.Dead = true
	}
}

func (r *rig) step(input sim.Input) {
	if r.last != nil {
		r.world.Save(&r.last.world)
		r.last.input = input
	}
	if input.Pressed != 0 {
		input.Move = cmp.Or(input.Move, r.lean)
	}
	if r.ducks {
		input = r.crouch(input)
	}
	// The aim is past the end of any dash, blink or range.
	input.Held, input.Aim = input.Held|r.keep, exact.Scale2(r.forward.stick(), 2*far)
	if r.bout != nil {
		input.Aim = r.bout.prepare(r)
	} else {
		r.placePuppet()
	}
	if r.world.Has(r.hero) {
		r.fail(r.world.SetInput(r.hero, input))
	}
	was := r.state
	r.before, r.events = was.Position, r.world.Step()
	r.steps++
	r.look()
	at, body := r.state.Position, r.character.Body
	r.atEdge = r.atEdge || max(at[1]+body.Height, max(mgl32.Abs(at[0]), mgl32.Abs(at[2]))+body.Radius) > level.Edge-1
	if r.bout != nil {
		r.bout.observe(r, was)
	}
}

// crouch adds the controls of a crouch: its button, or else the stick held down.
func (r *rig) crouch(input sim.Input) sim.Input {
	if _, _, button := r.character.Movement.PostureButtons(); button != "" {
		input.Held |= r.buttons(button)
	} else if r.character.Movement.Crouch != nil {
		input.Move[1] = -1
	}
	return input
}

// speed is the hero's velocity forward.
func (r *rig) speed() float32 { return r.forward.of(r.state.Velocity) }

func (r *rig) restore(from *sim.Snapshot) {
	r.fail(r.world.Restore(from))
	r.events = nil
	r.look()
}

// event returns the hero's event of one kind and action on the last tick, if there was one.
func (r *rig) event(kind components.EventKind, action string) *sim.Event {
	for i := range r.events {
		if e := &r.events[i]; e.Kind == kind && e.Actor == r.hero && r.world.Game().ActionName(e.Action) == action {
			return e
		}
	}
	return nil
}

// buttons returns the set of those names that the game has.
func (r *rig) buttons(names ...string) (set sim.Buttons) {
	for _, name := range names {
		if button, err := r.world.Game().Button(name); err == nil {
			set |= button
		}
	}
	return set
}

func (r *rig) runButton() sim.Buttons {
	for _, character := range access.Rules(r.world.Game()).Characters {
		if character.Name == r.Character {
			return character.Run
		}
	}
	return 0
}

// A tracer draws an arc from a point.
type tracer struct {
	from   mgl32.Vec3
	points []Point
}

func trace(from mgl32.Vec3) *tracer { return &tracer{from, []Point{{}}} }

func (t *tracer) add(r *rig) {
	d := r.state.Position.Sub(t.from)
	t.points = append(t.points, Point{r.time(len(t.points)).Seconds, exact.Hypot(d[0], d[2]), d[1]})
}

func (t *tracer) last() Point { return t.points[len(t.points)-1] }

// arc thins a long trace, and keeps its ends.
func (t *tracer) arc() (points []Point) {
	for i := 0; i < len(t.points)-1; i += 1 + len(t.points)/mostPoints {
		points = append(points, t.points[i])
	}
	return append(points, t.last())
}
