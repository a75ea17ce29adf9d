package paths

import (
	"cmp"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/riposte-sim/riposte/components"
	"github.com/riposte-sim/riposte/exact"
	"github.com/riposte-sim/riposte/internal/collide"
	"github.com/riposte-sim/riposte/internal/compiled"
	"github.com/riposte-sim/riposte/internal/facts"
	"github.com/riposte-sim/riposte/internal/plane"
	"github.com/riposte-sim/riposte/rules"
)

// gait is all that decides where a character can go. Characters with the same one share a [Finder].
type gait struct {
	body        collide.Body
	ground, air components.Steering
	// jumping is the steering in the air for the first jumpTicks of a jump.
	jumping   components.Steering
	jumpTicks components.LocalTick
	// jump is the speed at take-off in m/s, or 0 for a character that has none.
	jump float32
	// rising and falling are gravity on the way up and down, as positive m/s². It is scaled by apex.GravityScale
	// at the top of a jump.
	rising, falling, fastestFall float32
	apex                         rules.Apex
	dt                           float32 // s
	planar, flies                bool
}

// A jump is a character's highest plain jump from the ground, and the buttons that start it.
type jump struct {
	action  *compiled.Action // nil if it has none
	buttons components.Buttons
}

func jumpOf(ruleSet *compiled.RuleSet, c *compiled.Character) (best jump) {
	press := compiled.Attempt{Has: compiled.NeedsMove, Situation: compiled.InMode(components.Ground)}
	for _, button := range c.PressOrder {
		id, why := compiled.Match(c.Links(&ruleSet.Actions[components.NoAction], button), &press, true)
		action := &ruleSet.Actions[id]
		launch := action.Launch
		if why != components.CanStart || launch == nil || launch.Up <= 0 || launch.Forward != 0 || launch.Away != 0 ||
			action.HasHitboxes() || best.action != nil && launch.Up <= best.action.Launch.Up {
			continue
		}
		best = jump{action, button.Set()}
		for _, chord := range c.Chords {
			if chord.Button == button {
				best.buttons = chord.Parts
			}
		}
	}
	return best
}

func gaitOf(ruleSet *compiled.RuleSet, c *compiled.Character, jump *compiled.Action) gait {
	m := &c.Definition.Movement
	g := gait{
		body: c.Body, ground: c.ParamsIn(components.Ground).Steering, air: c.ParamsIn(components.Air).Steering,
		rising: -m.Gravity, falling: exact.Mul(-m.Gravity, *cmp.Or(m.FallGravityScale, new(float32(1)))),
		fastestFall: m.MaxFallSpeed, dt: ruleSet.Dt, planar: c.Planar, flies: c.AlwaysFlies,
	}
	haste := float32(c.BaseStat(facts.MoveSpeed))
	g.ground.Speed, g.air.Speed = exact.Mul(g.ground.Speed, haste), exact.Mul(g.air.Speed, haste)
	if m.Apex != nil && m.Apex.Button == "" {
		g.apex = *m.Apex
	}
	if jump != nil && g.leaps() {
		g.jump, g.jumpTicks = exact.Mul(jump.Launch.Up, float32(c.BaseStat(facts.JumpSpeed))), jump.Ticks
		g.jumping = g.air
		g.jumping.Speed, g.jumping.Change = exact.Mul(g.air.Speed, jump.SpeedScale), exact.Mul(g.air.Change, jump.ChangeScale)
	}
	return g
}

// leaps reports whether the character comes down again, as a jump or a drop needs.
func (g *gait) leaps() bool { return !g.flies && g.rising > 0 && g.falling > 0 }

// gravity is the pull, in m/s², on a character with some vertical velocity.
func (g *gait) gravity(up float32) float32 {
	switch {
	case mgl32.Abs(up) < g.apex.Speed:
		return exact.Mul(g.rising, g.apex.GravityScale)
	case up > 0:
		return g.rising
	}
	return g.falling
}

// peak is how far a vertical velocity lifts the character, in metres.
func (g *gait) peak(up float32) float32 {
	if up <= 0 {
		return 0
	}
	slow := min(up, g.apex.Speed)
	height := (exact.Mul(up, up) - exact.Mul(slow, slow)) / exact.Mul(2, g.rising)
	if slow > 0 {
		height += exact.Mul(slow, slow) / exact.Mul(2, g.gravity(0))
	}
	return height
}

// airTime is the seconds until a character with some vertical velocity comes down to a height above its feet.
// It leaves out a hang at the apex and the cap on a fall, and so errs on the short side.
func (g *gait) airTime(up, height float32) float32 {
	down := max(-up, 0)
	fall := max(g.peak(up)-height, 0)
	speed := exact.Sqrt(exact.Mul(down, down) + exact.Mul(exact.Mul(2, g.falling), fall))
	return max(up, 0)/g.rising + (speed-down)/g.falling
}

// leapStick steers a jump or a drop toward a landing, which is given from the feet. The survey tries each leap
// with this, and a [Follower] then makes it with this.
func (g *gait) leapStick(landing mgl32.Vec3, up float32, grounded bool) mgl32.Vec2 {
	const early, offEdge = 0.85, 1.5 // of the time in the air; m/s
	way, top := flat(landing), g.air.Speed
	speed := exact.Len2(way) / max(exact.Mul(g.airTime(up, landing[1]), early), exact.Mul(g.dt, 2))
	if grounded {
		top = g.ground.Speed
		if up == 0 {
			speed = max(speed, offEdge)
		}
	}
	return exact.Scale2(exact.Unit2(way), min(speed/max(top, tiny), 1))
}

// walkStick steers toward a place that is some way off, at up to one speed, so as to pass it at no more than another.
// A character with momentum brakes in time, and leans against its drift.
func (g *gait) walkStick(way, velocity plane.Vec, distance, most, final float32) plane.Vec {
	top := max(g.ground.Speed, tiny)
	speed := min(most, max(distance/g.dt, final))
	if !g.drifts() {
		return way.Unit().Scale(speed / top)
	}
	// It counts on half of its brakes.
	speed = min(speed, exact.Sqrt(exact.Mul(final, final)+exact.Mul(g.acceleration(), distance)))
	direction := way.Unit()
	drift := velocity.Sub(direction.Scale(velocity.Dot(direction)))
	return direction.Scale(speed).Sub(drift.Scale(0.5)).Scale(1 / top)
}

// carefulStep is the metres a tick of a walk over tricky ground.
func (g *gait) carefulStep() float32 {
	const shortest, drifting, longest = 0.02, 0.04, 0.1
	if g.drifts() {
		return drifting
	}
	return min(max(exact.Mul(g.ground.Speed, g.dt), shortest), longest)
}

// drifts reports whether the character takes more than a tick to turn round.
func (g *gait) drifts() bool { return g.ground.Change < exact.Mul(2, g.ground.Speed) }

// acceleration is on the ground, in m/s².
func (g *gait) acceleration() float32 {
	return min(g.ground.Change, exact.Mul(2, g.ground.Speed)) / g.dt
}

// tiny stands for a speed of 0 in a division.
const tiny = 1e-3

func flat(v mgl32.Vec3) mgl32.Vec2 { return mgl32.Vec2{v[0], v[2]} }

// apart is the distance between two places along X and Z.
func apart(a, b mgl32.Vec3) float32 { return exact.Hypot(a[0]-b[0], a[2]-b[2]) }
