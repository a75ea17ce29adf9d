package combat

import (
	"cmp"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/riposte-sim/riposte/components"
	"github.com/riposte-sim/riposte/exact"
	"github.com/riposte-sim/riposte/internal/bit"
	"github.com/riposte-sim/riposte/internal/compiled"
	"github.com/riposte-sim/riposte/internal/spatial"
	"github.com/riposte-sim/riposte/rules"
	"github.com/riposte-sim/riposte/systems/actor"
	"github.com/riposte-sim/riposte/systems/state"
)

// Where all hit all the work is quadratic, so the hits of one tick look at only so many actors between them.
const (
	mostLooks     = 1 << 21
	looksPerActor = 8
	// nearestFew is how many enemies a hitbox looks at, past that limit, if it has more than its share about it.
	nearestFew = 8
	// mostAboutRay is the share of each stride of a ray.
	mostAboutRay = 1024
)

const (
	// fastTravel is the metres in a tick past which an actor is looked at by every hitbox, wherever it ends up.
	fastTravel = 1
	// mostFast is how many may be. With more, every hitbox looks farther about it.
	mostFast = 32
)

// reach is how far about it, and at how many actors, a hitbox looks on this tick.
type reach struct {
	// slack is the longest travel of this tick, in metres, but for those of the fast.
	slack float32
	fast  []int32
	// share is the most actors that a hitbox looks at, or 0 for any number.
	share int
	// These are scratch. Uses is by action.
	uses, farther []int32
}

// measure finds how far from its place in the grid a hitbox may have met an actor.
func (r *reach) measure(w *state.World) {
	var slack, farthest float32
	r.fast = r.fast[:0]
	// Few go farther than all before them, so the rows are sifted for those, in ever longer runs.
	for lo := 0; lo < len(w.Origins); {
		hi := min(lo+max(min(lo, state.ChunkRows), 16), len(w.Origins))
		r.farther = slices.Grow(r.farther[:0], hi-lo)
		for _, row := range w.Game.Kernels.Farther(w.Origins[lo:hi], w.Actors.Positions[lo:hi], slack, int32(lo), r.farther) {
			switch travel := w.Travel(row); {
			case travel <= slack || w.Actors.Modes[row].Is(components.Dead):
			case travel <= fastTravel:
				slack = travel
			default:
				r.fast, farthest = append(r.fast, row), max(farthest, travel)
			}
		}
		lo = hi
	}
	r.slack = slack
	if len(r.fast) > mostFast {
		r.slack, r.fast = farthest, r.fast[:0]
	}
}

// shareLooks sets how many actors one hitbox may have about it on this tick, and still look at them all.
func (r *reach) shareLooks(w *state.World, seekers []*seeker, attacks int) {
	r.share = 0
	if attacks*len(w.Actors.IDs) <= mostLooks/math.MaxUint8 { // even the most hitboxes that actions have are few
		return
	}
	set, budget := &w.Game.Rules, mostLooks+looksPerActor*len(w.Actors.IDs)
	hitboxes, looks := 0, 0
	ask := func(at *mgl32.Vec3, reach float32, count int) {
		hitboxes += count
		if looks <= budget {
			looks += count * w.Perception.Surveyed().Count(at[0], at[2], reach+set.Widest+r.slack)
		}
	}
	askFor := func(row int32, skill *compiled.Skill, goal *mgl32.Vec3, goalOn uint16) {
		switch {
		case skill == nil || skill.Extent == 0:
		case skill.Targeting == compiled.PointTarget:
			ask(new(actor.Pinned(&w.Serial, *goal, goalOn)), skill.Extent+w.Travel(row), len(skill.Hitboxes))
		default:
			ask(&w.Actors.Positions[row].Vec3, skill.Extent+w.Travel(row), len(skill.Hitboxes))
		}
	}
	for _, s := range seekers {
		for i := range s.chunk.Requests.Attacks {
			attack := &s.chunk.Requests.Attacks[i]
			askFor(attack.Row, attack.Action.Skill, &attack.Goal, attack.GoalOn)
		}
	}
	running := r.mostOfRunning(w, seekers)
	if looks+running+r.mostOfFlying(w) <= budget {
		return
	}
	for row := range w.Projectiles.States {
		ask(&w.Projectiles.Positions[row].Vec3, reachOfFlight(set, &w.Projectiles.States[row]), 1)
	}
	if looks+running <= budget {
		return
	}
	for _, s := range seekers {
		for _, row := range s.due {
			if a := s.chunk.Actor(row); actor.NextHitTick(a) <= a.Tick() { // a wake time is a cache, and may be early
				askFor(row, a.Action().Skill, &a.Fighter().Goal, a.Fighter().GoalOn)
			}
		}
	}
	if looks > budget {
		r.share = max(budget/hitboxes, nearestFew)
	}
}

// reachOfFlight is how far about it a projectile can strike on this tick, in metres.
func reachOfFlight(set *compiled.RuleSet, p *components.Projectile) float32 {
	step := float32(math.Abs(float64(p.Velocity[0]))+math.Abs(float64(p.Velocity[2]))) / float32(set.TickRate)
	box := set.HitboxOf(p)
	return max(box.Radius.At(p.Level), box.Projectile.Blast) + step
}

// mostOfFlying is as [reach.mostOfRunning], for the projectiles.
func (r *reach) mostOfFlying(w *state.World) (looks int) {
	var farthest float32
	for row := range w.Projectiles.States {
		if reach := reachOfFlight(&w.Game.Rules, &w.Projectiles.States[row]); reach > farthest {
			farthest = reach
		}
	}
	return len(w.Projectiles.States) * w.Perception.Surveyed().Most(farthest+w.Game.Rules.Widest+r.slack)
}

// mostOfRunning is at least as many looks as the running actions ask for. It settles most ticks, and reads no cell.
func (r *reach) mostOfRunning(w *state.World, seekers []*seeker) (looks int) {
	set, grid := &w.Game.Rules, w.Perception.Surveyed()
	r.uses = slices.Grow(r.uses[:0], len(set.Actions))[:len(set.Actions)]
	clear(r.uses)
	for _, s := range seekers {
		for _, row := range s.due {
			r.uses[w.Actors.Combos[row].Action]++
		}
	}
	travel := r.slack
	for _, row := range r.fast {
		travel = max(travel, w.Travel(row))
	}
	for id, uses := range r.uses {
		if skill := set.Actions[id].Skill; uses > 0 && skill != nil {
			looks += int(uses) * len(skill.Hitboxes) * grid.Most(skill.Extent+travel+set.Widest+r.slack)
		}
	}
	return looks
}

// candidates lists the rows of the living actors that a hitbox may have met, until the seeker's next list.
// It leaves out those who are plainly too far to one side, and most whom it has hit before. Either is a toss-up, so
// there is no branch on it.
func (q *search) candidates() []int32 {
	c, rows, count := q.seeker.chunk, q.nearby(), 0
	if len(rows) == 0 {
		return rows
	}
	var first, last state.HitKey // no actor's key is 0
	if len(q.before) > 0 {
		first, last = q.before[0], q.before[len(q.before)-1]
	}
	const rounding = 0.01 // m, at the world's edge
	ends, starts, ids, span := c.Actors.Positions, c.World.Origins, c.Actors.IDs, float32(q.span)
	if q.instant {
		starts = ends
	}
	x, z, widest := float32(q.area.centre.X), float32(q.area.centre.Z), float32(q.area.reach)+c.Rules.Widest+rounding
	travelX, travelZ, hitbox := float32(q.travel.X), float32(q.travel.Z), state.KeyOf(int(q.hit.index), 0)
	for _, row := range rows {
		from, to, key := &starts[row].Vec3, &ends[row].Vec3, hitbox|state.HitKey(ids[row])
		// Its way against the shape lies within half its length of its middle.
		halfX := exact.Mul(exact.Mul(to[0]-from[0], span)-travelX, 0.5)
		halfZ := exact.Mul(exact.Mul(to[2]-from[2], span)-travelZ, 0.5)
		dx, dz := from[0]+halfX-x, from[2]+halfZ-z
		reach := widest + exact.Hypot(halfX, halfZ)
		rows[count] = row
		count += bit.Of(exact.Mul(dx, dx)+exact.Mul(dz, dz) <= exact.Mul(reach, reach)) &
			bit.Of(key != first) & bit.Of(key != last)
	}
	return rows[:count]
}

// nearby lists those whom the grid has about a hitbox, and the fast, once each.
func (q *search) nearby() []int32 {
	s, r, w := q.seeker, q.seeker.reach, q.seeker.chunk.World
	finder, middle := w.Perception.Surveyed(), q.area.centre.Along(q.travel, 0.5)
	x, z := float32(middle.X), float32(middle.Z)
	except, team := q.own, uint16(q.team)
	if q.hit.hitbox.Allies {
		except, team = -1, 0
	}
	halfWay := exact.Mul(max(math.Abs(q.travel.X), math.Abs(q.travel.Z)), 0.5)
	radius := float32(q.area.reach+halfWay) + s.chunk.Rules.Widest
	if !q.instant {
		radius += r.slack
	}
	share := r.share
	if q.hit.hitbox.Shape == rules.Ray { // which goes too far for its looks to be counted beforehand
		share = cmp.Or(share, mostAboutRay)
	}
	if share > 0 && finder.Count(x, z, radius) > share {
		return s.nearestFew(middle.Vec3(), 1.5*radius, except, team)
	}
	s.rows = finder.RowsNear(s.rows, x, z, radius, except, team)
	if len(r.fast) > 0 && !q.instant {
		s.rows = append(slices.DeleteFunc(s.rows, func(row int32) bool { return w.Travel(row) > fastTravel }), r.fast...)
	}
	return s.rows
}

func (s *seeker) nearestFew(from mgl32.Vec3, radius float32, except int32, team uint16) []int32 {
	var nearest [nearestFew]spatial.Neighbour
	query := spatial.Query{From: from, Radius: radius, Height: spatial.Farthest, Team: team, Except: &except}
	s.rows = s.rows[:0]
	for i := range s.chunk.World.Perception.Surveyed().Nearest(&query, nearest[:]) {
		s.rows = append(s.rows, nearest[i].Row)
	}
	return s.rows
}
