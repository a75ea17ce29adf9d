package systems

import (
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/riposte-sim/riposte/components"
	"github.com/riposte-sim/riposte/exact"
	"github.com/riposte-sim/riposte/internal/collide"
	"github.com/riposte-sim/riposte/internal/compiled"
	"github.com/riposte-sim/riposte/internal/spatial"
	"github.com/riposte-sim/riposte/rules"
)

// pulsesOn reports whether a channel pulses that many ticks in: the k-th time on ceil(k × pulse) - 1.
func pulsesOn(pulse float64, elapsed components.LocalTick) bool {
	const slack = 1e-7
	return math.Floor((float64(elapsed+1)+slack)/pulse) > math.Floor((float64(elapsed)+slack)/pulse)
}

// findBlows lists whom an attack hits on this tick, and whom it must remember having hit.
func (c *Chunk) findBlows(a *attack, before []StruckKey) {
	skill := a.move.Skill
	if c.Roles[a.row] != components.Authority || skill.Pulse > 0 && !pulsesOn(skill.Pulse, a.elapsed) {
		return
	}
	once := a.instant || skill.Pulse > 0
	for entry := range skill.Hitboxes {
		strike := &skill.Hitboxes[entry]
		if !once && !strike.Holds(a.elapsed) {
			continue
		}
		if strike.Projectile != nil {
			if once || a.elapsed == strike.From {
				c.fire(a, entry)
			}
			continue
		}
		s := search{
			Chunk: c, before: runOf(before, entry), first: len(c.struck), span: 1,
			team: c.Identities[a.row].Team, eye: c.middle(a.row), own: a.row,
			blow: blow{
				strike: strike, attacker: c.IDs[a.row], from: c.Positions[a.row].Vec3, direction: a.direction,
				damage: a.damage(strike), action: a.move.ID, entry: uint8(entry),
			},
		}
		origin := collide.Wide(&c.Positions[a.row].Vec3)
		if s.travel = c.shift(a.row); skill.Targeting == compiled.PointTarget {
			origin = collide.Wide(new(c.placeOn(a.goal, a.goalOn)))
			s.travel = collide.Wide(new(c.platformVelocity(a.goalOn))).Scale(float64(c.Dt))
		}
		if s.instant = once; once {
			s.travel = collide.Vec{}
		}
		s.area = newArea(strike, origin.Sub(s.travel), a.direction, a.level)
		if strike.Shape != rules.Direct {
			s.eachCandidate(s.try)
		} else if target, found := c.sights.Locate(a.target); found && !c.Modes[target].Is(components.Dead) && s.vulnerable(target) {
			s.land(target, 1)
		}
		s.remember(!once && !a.parting && a.elapsed < strike.To)
	}
}

func (a *attack) damage(strike *compiled.Hitbox) float32 {
	return strike.Damage.At(a.level) + exact.Mul(float32(a.charge), a.move.Skill.DamagePerCharge)
}

// runOf is the part of a sorted list that belongs to one entry.
func runOf(keys []StruckKey, entry int) []StruckKey {
	from, _ := slices.BinarySearch(keys, KeyOf(entry, 0))
	to, _ := slices.BinarySearch(keys, KeyOf(entry, 1<<entryShift-1))
	return keys[from:to]
}

func (w *World) middle(row int32) mgl32.Vec3 {
	middle := w.Positions[row].Vec3
	middle[1] += exact.Mul(w.Kind(row).Definition.Body.Height, 0.5)
	return middle
}

// search is one strike looking for targets.
type search struct {
	*Chunk
	// area is the shape as the tick began, and travel how it moves in the share of the tick that it lasts, its span.
	area   area
	travel collide.Vec
	span   float64
	blow   blow
	before []StruckKey
	eye    mgl32.Vec3 // from where a target must be in sight
	first  int        // of its keys in the chunk's list
	own    int32      // the attacker's row, or -1
	team   components.Team
	// instant strikes are live only at the end of the tick.
	instant bool
}

func (s *search) try(p *spatial.Point) bool {
	if share, met := s.meets(p.Row); met && s.vulnerable(p.Row) {
		s.land(p.Row, share)
	}
	return true
}

// course is where an actor's feet are as the strike begins, and how they move against its shape.
func (s *search) course(row int32) (feet, path collide.Vec) {
	if s.instant {
		return collide.Wide(&s.Positions[row].Vec3), collide.Vec{}
	}
	return collide.Wide(&s.origins[row].Vec3), s.shift(row).Scale(s.span).Sub(s.travel)
}

// meets returns the share of its span at which the shape first touches an actor.
func (s *search) meets(row int32) (share float64, met bool) {
	if row == s.own || !opposed(s.team, s.Identities[row].Team) {
		return 0, false
	}
	body := &s.Bodies[s.Identities[row].Character]
	feet, path := s.course(row)
	// Most are plainly too far to one side, which needs no square root to tell.
	if to, reach := feet.Sub(s.area.centre), s.area.reach+body.Radius+math.Abs(path.X)+math.Abs(path.Z); to.Flat().Dot(to) > square(reach+touching) {
		return 0, false
	}
	return firstContact(path.Len(), func(share float64) float64 { return s.area.gap(feet.Along(path, share), body) })
}

func (s *search) vulnerable(row int32) bool {
	id := s.IDs[row]
	if id == s.blow.attacker || !opposed(s.team, s.Identities[row].Team) || s.Roles[row] != components.Authority || s.invulnerable(row) {
		return false
	}
	_, already := slices.BinarySearch(s.before, KeyOf(int(s.blow.entry), id))
	return !already && s.inSight(s.eye, row)
}

// land lists a blow that touched its target at some share of the span.
func (s *search) land(row int32, share float64) {
	b := s.blow
	if b.target = row; b.strike.Radial {
		feet, path := s.course(row)
		const centred = 0.005 // m, within which only rounding would choose a way
		if away := feet.Along(path, share).Sub(s.area.centre).Flat(); away.Len() > centred {
			away = away.Unit()
			b.direction = mgl32.Vec2{float32(away.X), float32(away.Z)}
		}
	}
	s.blows, s.struck = append(s.blows, b), append(s.struck, KeyOf(int(s.blow.entry), s.IDs[row]))
}

// remember keeps the old targets with the new, sorted, if the strike will still be live.
func (s *search) remember(live bool) {
	if !live {
		s.struck = s.struck[:s.first]
		return
	}
	fresh := len(s.struck) > s.first
	if s.struck = append(s.struck, s.before...); fresh {
		slices.Sort(s.struck[s.first:])
	}
}

// inSight reports whether no wall is between a point and an actor's middle, or else its head.
func (c *Chunk) inSight(eye mgl32.Vec3, row int32) bool {
	if c.Level.Bare() {
		return true
	}
	view, at, body := c.View(), c.middle(row), &c.Kind(row).Definition.Body
	if _, blocked := view.Ray(eye, at); !blocked {
		return true
	}
	at[1] += exact.Mul(body.Height, 0.5) - body.Radius
	_, blocked := view.Ray(eye, at)
	return !blocked
}
