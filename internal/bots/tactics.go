package bots

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/riposte-sim/riposte/components"
	"github.com/riposte-sim/riposte/exact"
	"github.com/riposte-sim/riposte/internal/access"
	"github.com/riposte-sim/riposte/internal/compiled"
	"github.com/riposte-sim/riposte/internal/plane"
	"github.com/riposte-sim/riposte/paths"
	"github.com/riposte-sim/riposte/sim"
)

// These scores say what other actions are worth, beside an attack's damage for each tenth of a second
// that it takes to land.
const (
	urgent   = 1e12
	trifling = 1e-3
)

// choose returns the best option that can start now, or -1. It wakes for the windows still to open.
func (t *turn) choose(place int, elapsed components.LocalTick) (best int) {
	// The bot can give a press any modifier or motion.
	press := compiled.Attempt{Has: compiled.Everything, Situation: compiled.SituationOf(t.mode).AtARun()}
	if t.stun > 0 {
		press.Situation = compiled.Stunned
	}
	if place != 0 {
		press.Elapsed, press.Pace = elapsed, t.pace
	} else if t.alert && press.Situation.Includes(components.Ground) { // it can get down first
		press.Situation |= compiled.Crouching
	}
	best, most := -1, float32(0)
	for i := range t.options[place] {
		o := &t.options[place][i]
		if opens := press.Pace.Window(o.link.Window).From; opens > press.Elapsed && (o.damage > 0 || o.jumps) {
			t.wakeIn(sim.Tick(opens - press.Elapsed))
		}
		if o.link.Fit(&press) < compiled.Fits {
			continue
		}
		score, attack := t.score(o, place != 0)
		score = exact.Mul(score, 0.5+t.random.Float())
		if score > most && t.canStart(o) && (attack == nil || t.hasWay(attack)) {
			best, most = i, score
		}
	}
	return best
}

// canStart reports whether an option can start as the actor stands, or once it crouches.
func (t *turn) canStart(o *option) bool {
	why, _ := t.world.CanStart(t.id, o.Name)
	return why == components.CanStart || why == components.WhyContext && o.crouches && !t.mode.Is(components.Crouching)
}

// score is what an option is worth now, or 0 if it is no use. If it is for the sake of an attack, that is so only
// if the attack [turn.hasWay].
func (t *turn) score(o *option, cancels bool) (score float32, attack *profile) {
	var ticks float32 // until the attack lands
	switch {
	case t.stun > 0:
		return only(t.alert && (o.damage == 0 || t.distance <= t.reach(o.profile)), urgent), nil
	case o.damage > 0:
		// What can break out of a stun, at a cost, is kept for that.
		if o.link.When&compiled.Stunned != 0 && len(o.Costs) > 0 && t.foe.Health > o.damage {
			return 0, nil
		}
		attack, ticks = o.profile, t.delay(o.profile)
	case o.opens != nil && o.heal+o.shield == 0:
		attack, ticks = o.opens, float32(o.Ticks)
	default:
		return t.scoreOther(o, cancels), nil
	}
	if !t.inReach(attack) {
		return 0, nil
	}
	return o.worth / (1 + exact.Mul(ticks, 10)/float32(t.second)), attack
}

// scoreOther is the score of an option that leads to no attack.
func (t *turn) scoreOther(o *option, cancels bool) float32 {
	switch {
	case o.jumps:
		const juggle = 3 // m that an air combo may carry it past the foe
		launched := t.juggles && t.foe.Mode.Is(components.Stunned) && !t.foe.Mode.Grounded && t.actor.Fighter().Connected
		above := t.foe.Mode.Grounded && t.foe.Position[1]-t.feet[1] > t.character.Definition.Body.Step
		stuck := t.alert && above && t.status == paths.Blocked && t.distance < 3 && !cancels // but may reach from the air
		if launched && t.overGround(t.direction(), t.distance+juggle) {
			return urgent
		}
		return only(stuck, trifling)
	case !t.alert || cancels && t.actor.Fighter().Connected:
		return 0
	case !o.lasting && (o.heal+o.shield > 0 || o.hastens):
		health := float32(t.actor.Chunk.Actors.Healths[t.actor.Row])
		hurt := o.heal > 0 && t.character.Definition.Health-health >= o.heal
		exposed := o.shield > 0 && (t.threatened() || t.distance <= t.spacing)
		return only(!cancels && (hurt || exposed || o.heal+o.shield == 0), o.heal+o.shield+trifling)
	case o.evades && t.threatened():
		return only(t.random.Below(2) == 0 && t.escape(o) != (mgl32.Vec2{}), urgent)
	case o.travel > 0 && !cancels:
		straight := t.status != paths.Routing && t.status != paths.Blocked
		far := mgl32.Abs(t.distance-t.spacing) >= exact.Mul(o.travel, 0.6)
		return only(straight && far && t.visible() && t.escape(o) != (mgl32.Vec2{}), trifling)
	case o.prepares && !cancels && !t.wears(o.profile):
		return only(t.random.Below(4) == 0, urgent)
	}
	return 0
}

// wears reports whether the fighter has all that an action's effects on itself can give, and there are some.
func (t *turn) wears(p *profile) bool {
	if p.Skill == nil || len(p.Skill.Effects) == 0 {
		return false
	}
	for _, id := range p.Skill.Effects {
		effect := &access.Rules(t.world.Game()).Effects[id]
		if stacks, _ := t.world.Stacks(t.id, effect.Name); stacks < int(effect.Stacks) {
			return false
		}
	}
	return true
}

// only is the score if a condition holds, and else 0.
func only(holds bool, score float32) float32 {
	if holds {
		return score
	}
	return 0
}

// threatened reports whether the foe is making an attack that can reach.
func (t *turn) threatened() bool {
	p := &t.profiles[t.foe.Action]
	return p.damage > 0 && t.distance <= p.reach(1)+1 && t.visible()
}

// escape is the stick for a dodge or a dash: aside from an attack, and else toward its spacing. It is
// zero if the way is not open.
func (t *turn) escape(o *option) mgl32.Vec2 {
	stick := t.direction()
	switch {
	case t.threatened() && t.planar:
		stick = exact.Scale2(stick, -1)
	case t.threatened():
		stick = t.around(t.direction())
	case t.distance < t.spacing:
		stick = exact.Scale2(stick, -1)
	}
	if !t.open(stick, o.travel) {
		return mgl32.Vec2{}
	}
	return stick
}

// reach is how far one of the fighter's own actions hits, at the skill level that it has.
func (t *turn) reach(p *profile) float32 {
	level := 1
	if p.ranged && len(p.Skill.Range) > 1 {
		skill, _ := t.world.Skill(t.id, p.Name) // the action is its own
		level = skill.Level
	}
	return p.reach(components.SkillLevel(level))
}

// delay is the ticks until an action would hit.
func (t *turn) delay(p *profile) float32 { return p.startup + exact.Mul(p.pace, t.distance) }

// lead is where the foe will be by then, if it keeps on for up to half a second.
func (t *turn) lead(p *profile) plane.Vec {
	return t.way.Add(plane.Vec{X: t.drift[0], Z: t.drift[1]}.Scale(min(t.delay(p), float32(t.second/2))))
}

// inReach reports whether an attack would reach the foe in the open. Its body is taken to be like the bot's own.
func (t *turn) inReach(p *profile) bool {
	body, above := &t.character.Definition.Body, t.foe.Position[1]-t.feet[1]
	if above > p.high || above+body.Height < p.low {
		return false
	}
	distance, reach := t.lead(p).Len(), t.reach(p)
	if p.Skill.Pulse > 0 { // the foe has time to walk out
		reach = exact.Mul(reach, 0.8)
	}
	return distance <= reach+exact.Mul(body.Radius, 0.5) && distance >= p.near-body.Radius
}

// hasWay reports whether the level lets an attack reach the foe, and keeps the actor over ground.
func (t *turn) hasWay(p *profile) bool {
	if !t.visible() || p.travel+p.chargePace+p.Skill.HomingSpeed > 0 && !t.clear(t.foe.Position) {
		return false
	}
	const slide = 1 // m, after the action is over
	carried, lead := p.carries, t.lead(p)
	if p.chargePace+p.Skill.HomingSpeed > 0 { // it goes as far as the foe
		carried = max(carried, lead.Len())
	}
	return carried == 0 || t.overGround(lead.Unit().Vec2(), carried+slide)
}
