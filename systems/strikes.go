package systems

import (
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/riposte-sim/riposte/components"
	"github.com/riposte-sim/riposte/exact"
	"github.com/riposte-sim/riposte/internal/spatial"
	"github.com/riposte-sim/riposte/level"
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
	once, feet := a.instant || skill.Pulse > 0, level.Wide(&c.Positions[a.row].Vec3)
	for entry := range skill.Strikes {
		strike := &skill.Strikes[entry]
		if !once && !strike.Holds(a.elapsed) {
			continue
		}
		if strike.Projectile != nil {
			if once || a.elapsed == strike.From {
				c.fire(a, entry)
			}
			continue
		}
		origin := feet
		if skill.Targeting == rules.PointTarget {
			origin = level.Wide(&a.goal)
		}
		s := search{
			Chunk: c, entry: entry, before: runOf(before, entry), first: len(c.struck),
			area: newArea(strike, origin, a.direction, a.level),
			team: c.Identities[a.row].Team, eye: c.middle(a.row),
			blow: blow{strike: strike, attacker: c.IDs[a.row], direction: a.direction, damage: a.damage(strike), action: a.move.ID},
		}
		if strike.Shape != rules.Direct {
			c.sights.next.Near(float32(s.area.centre.X), float32(s.area.centre.Z), float32(s.area.reach)+c.combat.widest, s.try)
		} else if target, found := c.sights.Locate(a.target); found && !c.Modes[target].Is(components.Dead) {
			s.try(&spatial.Point{Row: target})
		}
		s.remember(!once && a.elapsed < strike.To)
	}
}

func (a *attack) damage(strike *rules.Strike) float32 {
	return strike.Damage.At(a.level) + exact.Mul(float32(a.charge), a.move.Skill.DamagePerCharge)
}

// runOf is the part of a sorted list that belongs to one entry.
func runOf(keys []StruckKey, entry int) []StruckKey {
	from, _ := slices.BinarySearch(keys, KeyOf(entry, 0))
	to, _ := slices.BinarySearch(keys, KeyOf(entry, 1<<56-1))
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
	area   area
	blow   blow
	before []StruckKey
	eye    mgl32.Vec3 // from where a target must be in sight
	entry  int
	first  int // of its keys in the chunk's list
	team   components.Team
}

func (s *search) try(p *spatial.Point) bool {
	identity, feet := s.Identities[p.Row], level.Vec{X: float64(p.X), Y: float64(p.Y), Z: float64(p.Z)}
	if s.area.touches(feet, &s.Bodies[identity.Character]) && s.vulnerable(p.Row) {
		s.land(p.Row, s.area.centre)
	}
	return true
}

func (s *search) vulnerable(row int32) bool {
	id := s.IDs[row]
	if id == s.blow.attacker || !opposed(s.team, s.Identities[row].Team) || s.Roles[row] != components.Authority || s.invulnerable(row) {
		return false
	}
	_, already := slices.BinarySearch(s.before, KeyOf(s.entry, id))
	return !already && s.inSight(s.eye, row)
}

func (s *search) land(row int32, centre level.Vec) {
	b := s.blow
	if b.target = row; b.strike.Radial {
		if away := level.Wide(&s.Positions[row].Vec3).Sub(centre).Flat().Unit(); away != (level.Vec{}) {
			b.direction = mgl32.Vec2{float32(away.X), float32(away.Z)}
		}
	}
	s.blows, s.struck = append(s.blows, b), append(s.struck, KeyOf(s.entry, s.IDs[row]))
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
