package bots

import (
	"cmp"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/riposte-sim/riposte/components"
	"github.com/riposte-sim/riposte/exact"
	"github.com/riposte-sim/riposte/internal/compiled"
	"github.com/riposte-sim/riposte/internal/document"
	"github.com/riposte-sim/riposte/rules"
	"github.com/riposte-sim/riposte/scenarios/paths"
	"github.com/riposte-sim/riposte/sim"
)

// senses is how a bot that reads the world looks about, and finds its way.
type senses struct {
	reaction, second sim.Tick
	grid             *paths.Grid
	walkSpeed        float32 // m a tick, on foot
	height           float32 // m
	// planar says that the stick's second axis is up and down, and pitches that the character has a ray to aim.
	planar, pitches bool
}

func compileSenses(d Definition, stage *Stage, problems *document.Problems) senses {
	s := senses{
		reaction: max(1, stage.Span("reaction", *cmp.Or(d.Reaction, new(rules.Seconds(0.2))), problems)),
		second:   sim.Tick(stage.TickRate),
	}
	s.fit(stage.Setting, &stage.Definition)
	return s
}

// fit suits the senses to a character's body and gait.
func (s *senses) fit(setting *Setting, c *rules.Character) {
	s.grid, s.walkSpeed, s.height = setting.grid(c.Body), c.Movement.GroundSpeed/float32(s.second), c.Body.Height
}

// as returns the senses that the same bot has as some character.
func (s *senses) as(setting *Setting, character *compiled.Character) *senses {
	other := *s
	other.fit(setting, &character.Definition)
	other.planar = character.Planar
	other.pitches = slices.ContainsFunc(character.Actions, func(action compiled.Action) bool {
		return action.HasHitboxes() &&
			slices.ContainsFunc(action.Skill.Hitboxes, func(h compiled.Hitbox) bool { return h.Shape == rules.Ray })
	})
	return &other
}

// pitch aims an input's shot at the middle of an enemy, whose body is taken to be like the bot's own.
func (s *senses) pitch(world *sim.World, self sim.ID, foe *sim.Sighting, input *sim.Input) {
	if !s.pitches || foe.ID == 0 {
		return
	}
	middle := exact.Mul(s.height, 0.5)
	if foe.Mode.Is(components.Crouching) {
		middle = exact.Mul(middle, 0.5)
	}
	_, input.Pitch, _ = world.AimAt(self, foe.Position.Add(mgl32.Vec3{0, middle, 0}), input.Held|input.Pressed)
}

// navigation is what a bot remembers of its enemy, and of the way there.
type navigation struct {
	target   sim.ID
	waypoint mgl32.Vec3
	// replan is when the waypoint is stale, and survey when it may next look far for an enemy.
	replan, survey sim.Tick
	// side is 1 or -1: the way that it circles.
	side float32
	// missed is a goal to which no way was found, and standIn the nearest place to it. Misses counts such
	// searches, up to the second that ends at the same place.
	missed, standIn mgl32.Vec3
	misses          int64
}

// pause draws the ticks to the next decision: evenly from half the reaction time to one and a half.
func (s *senses) pause(random *exact.Random) sim.Tick {
	return s.reaction - s.reaction/2 + sim.Tick(random.Below(int(s.reaction/2*2+1)))
}

// spot chooses the nearest enemy. It looks far only when the last enemy is gone, and once a second at most.
func (s *senses) spot(b *navigation, batch *sim.Batch, self sim.ID) sim.Sighting {
	const near, far = 25, 30_000 // m
	world := batch.World
	foe, _ := world.NearestEnemy(self, near) // the run watches its world, and self is in it
	if foe.ID == 0 {
		foe = b.follow(world)
	}
	if foe.ID == 0 && batch.Tick >= b.survey {
		foe, _ = world.NearestEnemy(self, far)
		b.survey = batch.Tick + s.second
	}
	b.target = foe.ID
	return foe
}

// follow sees the enemy already chosen, if that still lives.
func (b *navigation) follow(world *sim.World) sim.Sighting {
	if b.target != 0 {
		if foe, err := world.Look(b.target); err == nil && !foe.Mode.Is(components.Dead) {
			return foe
		}
	}
	return sim.Sighting{}
}

// toward returns the stick that leads to a goal, and the ticks for which it does.
func (s *senses) toward(b *navigation, cast *Cast, now sim.Tick, from, goal mgl32.Vec3) (mgl32.Vec2, sim.Tick) {
	const arrived = 0.25 // m
	if s.planar {        // there is no way round
		if mgl32.Abs(goal[0]-from[0]) < arrived {
			return mgl32.Vec2{}, s.second / 8
		}
		return s.heading(from, goal), sim.Never
	}
	if s.grid.Clear(from, goal) {
		b.replan = 0
		return exact.Unit2(flat(goal.Sub(from))), sim.Never
	}
	reached := exact.Len2(flat(b.waypoint.Sub(from))) < max(arrived, s.walkSpeed)
	if now >= b.replan || reached && now >= b.replan-s.second+s.second/8 {
		b.waypoint, b.replan = s.plan(b, cast, from, goal), now+s.second
	}
	way := flat(b.waypoint.Sub(from))
	if exact.Len2(way) < arrived {
		return mgl32.Vec2{}, s.second / 8
	}
	return exact.Unit2(way), s.ticksFor(exact.Len2(way))
}

// plan returns the next waypoint. A search that fails costs the most, so the bot makes for the nearest place that
// it found, tries once more from there, and then waits until the goal moves.
func (s *senses) plan(b *navigation, cast *Cast, from, goal mgl32.Vec3) mgl32.Vec3 {
	const same = 1.5 // m
	near := func(p, q mgl32.Vec3) bool { return exact.Len(p.Sub(q)) < same }
	switch {
	case !near(goal, b.missed):
		b.misses = 0
	case b.misses > 0 && !near(from, b.standIn):
		if way := cast.searches.Find(s.grid, from, b.standIn); !way.Short {
			return way.Next
		}
	case b.misses == 2:
		return b.standIn
	}
	way := cast.searches.Find(s.grid, from, goal)
	switch {
	case !way.Short:
		b.misses = 0
	case b.misses > 0 && near(way.End, b.standIn):
		b.misses = 2
	default:
		b.misses = 1
	}
	b.missed, b.standIn = goal, way.End
	return way.Next
}

// ticksFor is the ticks, at least 1, that it takes to walk a distance.
func (s *senses) ticksFor(metres float32) sim.Tick {
	return sim.Tick(max(1, min(metres/max(s.walkSpeed, 1e-6), 1e6)))
}

// open reports whether some metres in a direction can be walked.
func (s *senses) open(from mgl32.Vec3, direction mgl32.Vec2, metres float32) bool {
	return s.grid.Clear(from, exact.AddScaled(from, level(direction), metres))
}

// around returns the stick that circles an enemy in some direction, turning back at a wall or a pit.
// In a plane it is at rest.
func (s *senses) around(b *navigation, from mgl32.Vec3, direction mgl32.Vec2) mgl32.Vec2 {
	b.side = cmp.Or(b.side, 1)
	for tries := 0; tries < 2 && !s.planar; tries++ {
		if stick := exact.Scale2(mgl32.Vec2{direction[1], -direction[0]}, b.side); s.open(from, stick, s.lookAhead()) {
			return stick
		}
		b.side = -b.side
	}
	return mgl32.Vec2{}
}

// away returns the stick that flees from an enemy in some direction, or circles it when cornered.
func (s *senses) away(b *navigation, from mgl32.Vec3, direction mgl32.Vec2) mgl32.Vec2 {
	if back := exact.Scale2(direction, -1); s.open(from, back, s.lookAhead()) {
		return back
	}
	return s.around(b, from, direction)
}

// lookAhead is a metre more than can be walked between two decisions.
func (s *senses) lookAhead() float32 { return 1 + exact.Mul(s.walkSpeed, float32(s.reaction*3/2)) }

// heading is the unit vector toward a place that the bot can move along.
func (s *senses) heading(from, to mgl32.Vec3) mgl32.Vec2 {
	switch {
	case !s.planar:
		return directionTo(from, to)
	case to[0] < from[0]:
		return mgl32.Vec2{-1, 0}
	}
	return mgl32.Vec2{1, 0}
}

// directionTo is a unit vector along X and Z, also between places that are one above the other.
func directionTo(from, to mgl32.Vec3) mgl32.Vec2 {
	return cmp.Or(exact.Unit2(flat(to.Sub(from))), mgl32.Vec2{0, 1})
}
