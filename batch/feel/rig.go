package feel

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/riposte-sim/riposte/components"
	"github.com/riposte-sim/riposte/exact"
	"github.com/riposte-sim/riposte/internal/access"
	"github.com/riposte-sim/riposte/level"
	"github.com/riposte-sim/riposte/rules"
	"github.com/riposte-sim/riposte/sim"
)

const (
	// far is how far the pieces of a level reach, and sky the height from which a fall outlasts any measurement.
	far, sky = 8000, 4000
	// mostPoints is about the longest that an arc gets.
	mostPoints = 400
)

const pastEdge = "it meets the edge of the world, 8,192 m from the origin"

// forward is +Z, along which the attacker's frame is the world's.
var forward = mgl32.Vec2{0, 1}

// scenery is a level: a floor at 0, with perhaps a wall or a gap that starts at Z = 0, or water.
type scenery struct {
	wall, gap float32
	water     bool
}

func box(bottom, top, near, end float32) level.Volume {
	return level.Volume{Min: mgl32.Vec3{-200, bottom, near}, Max: mgl32.Vec3{200, top, end}}
}

func (c scenery) build() (*level.Level, error) {
	d := level.Definition{Floor: new(float32(0))}
	switch {
	case c.wall > 0:
		d.Boxes = []level.Box{{Volume: box(-1, c.wall, 0, far), Climbable: c.wall == sky}}
	case c.gap > 0:
		d = level.Definition{Boxes: []level.Box{{Volume: box(-500, 0, -far, 0)}, {Volume: box(-500, 0, c.gap, far)}}}
	case c.water:
		d.Water = []level.Volume{box(0, 500, -far, far)}
	}
	return level.Build(d)
}

// A rig is the character, alone or with a dummy, in one world.
type rig struct {
	*study
	world        *sim.World
	hero, target sim.ID
	// keep is the buttons that stay down whatever else is pressed.
	keep sim.Buttons
	// state and events are as the last step left them. An actor that an extension has removed is Dead.
	state  sim.State
	events []sim.Event
	// before is where that step began.
	before mgl32.Vec3
	// atEdge says that the hero has come to the world's side or top, which would cut a figure short.
	atEdge bool
}

// newRig spawns the character with full resources.
func (s *study) newRig(c scenery, at mgl32.Vec3) *rig {
	game := s.games[c]
	if game == nil {
		var err error
		s.config.Level, err = c.build()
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
	r.hero, err = r.world.Spawn(sim.Actor{Character: s.Character, Position: at})
	s.fail(err)
	for name, resource := range s.character.Resources {
		s.fail(r.world.SetResource(r.hero, name, resource.Max))
	}
	r.look()
	return r
}

func (r *rig) look() {
	var err error
	r.state, err = r.world.State(r.hero)
	if err != nil {
		r.state.Dead = true
	}
}

func (r *rig) step(input sim.Input) {
	input.Held, input.Aim = input.Held|r.keep, forward
	if r.world.Has(r.hero) {
		r.fail(r.world.SetInput(r.hero, input))
	}
	r.placeDummy()
	r.before, r.events = r.state.Position, r.world.Step()
	r.steps++
	r.look()
	at, body := r.state.Position, r.character.Body
	r.atEdge = r.atEdge || max(at[1]+body.Height, mgl32.Abs(at[2])+body.Radius) > level.Edge-1
}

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

func (r *rig) addDummy() {
	var err error
	r.target, err = r.world.Spawn(sim.Actor{Character: r.dummy, Position: r.state.Position})
	r.fail(err)
}

// placeDummy keeps the dummy where the running action's first hit lands, or within reach of any skill.
func (r *rig) placeDummy() {
	if r.target == 0 || r.state.Connected && r.state.Action != "" {
		return
	}
	action, offset := r.character.Actions[r.state.Action], mgl32.Vec3{0, 0, 0.5}
	if action.Homing != nil {
		offset[2] = action.Range.At(1) / 2 // so that the rush is not over at once
	}
	var first *rules.Hit
	for i := range action.Hits {
		hit := &action.Hits[i]
		if first == nil || action.Timed(hit.From).Up(r.TickRate) < action.Timed(first.From).Up(r.TickRate) {
			first = hit
		}
	}
	if first != nil && action.Homing == nil {
		const chest, inside = 0.9, 0.2 // a cone's offset is its tip
		offset = first.Offset.Add(mgl32.Vec3{0, -chest, inside})
		if action.Target == "point" {
			offset[2] += forward[1]
		}
	}
	at := r.state.Position.Add(offset)
	at[1] = max(at[1], 0)
	_ = r.world.Teleport(r.target, at) // where it does not fit, it stays
}

// A setting is a situation that an action may need.
type setting struct {
	name    string
	scenery scenery
	at      mgl32.Vec3
	// hold is the button that keeps up the mode, which is empty for a setting that needs none.
	hold, mode string
}

// settings lists the settings that the character can be in, the plainest first.
func (s *study) settings() []setting {
	m, high := s.character.Movement, mgl32.Vec3{0, sky, 0}
	all := []setting{
		{name: "ground", mode: "ground"},
		{name: "air", at: high, mode: "air"},
		{name: "landing", at: mgl32.Vec3{0, 0.5, 0}, mode: "air"},
	}
	if m.Fly != nil {
		all = append(all, setting{name: "fly", at: high, hold: m.Fly.Button, mode: "fly"})
	}
	if m.Swim != nil {
		all = append(all, setting{name: "swim", scenery: scenery{water: true}, at: mgl32.Vec3{0, 498, 0}, mode: "swim"})
	}
	if m.Glide != nil {
		all = append(all, setting{name: "glide", at: high, hold: m.Glide.Button, mode: "glide"})
	}
	if m.Climb != nil {
		at := mgl32.Vec3{0, 100, -s.character.Body.Radius}
		all = append(all, setting{name: "climb", scenery: scenery{wall: sky}, at: at, hold: m.Climb.Button, mode: "climb"})
	}
	return append(all, setting{name: "stunned"})
}

// enter returns a rig in a setting, or nil if the character does not stay in it.
func (s *study) enter(in setting) *rig {
	r := s.newRig(in.scenery, in.at)
	r.keep = r.buttons(in.hold)
	for range s.TickRate / 2 { // a glide waits for the top of a jump that the same button starts
		r.step(sim.Input{})
		if in.mode == "" && r.world.Stun(r.hero, s.TickRate) == nil || r.state.Mode == in.mode {
			return r
		}
	}
	return nil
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
