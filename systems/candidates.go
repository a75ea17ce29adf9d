package systems

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/riposte-sim/riposte/components"
	"github.com/riposte-sim/riposte/exact"
	"github.com/riposte-sim/riposte/internal/compiled"
	"github.com/riposte-sim/riposte/internal/spatial"
)

// Where all hit all the work is quadratic, so the hits of one tick look at only so many actors between them.
const (
	mostLooks     = 1 << 21
	looksPerActor = 8
	// nearestFew is how many enemies a hit looks at, in a tick past that limit, if it has more than its share about it.
	nearestFew = 8
)

const (
	// fastStride is the metres in a tick past which an actor is looked at by every hit, wherever it ends up.
	fastStride = 1
	// mostFast is how many may be. With more, every hit looks farther about it.
	mostFast = 32
)

// measureStrides finds how far from its place in the grid a hit may have met an actor.
func (m *combat) measureStrides() {
	w, farthest := m.world, float32(0)
	m.fast = m.fast[:0]
	slack := float32(0)
	for row := range int32(len(w.origins)) {
		switch stride := w.stride(row); {
		case stride <= slack || w.Modes[row].Is(components.Dead):
		case stride <= fastStride:
			slack = stride
		default:
			m.fast, farthest = append(m.fast, row), max(farthest, stride)
		}
	}
	m.slack = slack
	if len(m.fast) > mostFast {
		m.slack, m.fast = farthest, m.fast[:0]
	}
}

// shareLooks sets how many actors one hit may have about it on this tick, and still look at them all.
func (m *combat) shareLooks() {
	w, hits, looks := m.world, 0, 0
	budget := mostLooks + looksPerActor*len(w.IDs)
	ask := func(at *mgl32.Vec3, reach float32, count int) {
		hits += count
		if looks <= budget {
			looks += count * w.sights.next.Count(at[0], at[2], reach+m.widest+m.slack)
		}
	}
	askFor := func(row int32, skill *compiled.Skill, goal *mgl32.Vec3, goalOn uint16) {
		switch {
		case skill == nil || skill.Extent == 0:
		case skill.Targeting == compiled.PointTarget:
			ask(new(w.whole.placeOn(*goal, goalOn)), skill.Extent+w.stride(row), len(skill.Hitboxes))
		default:
			ask(&w.Positions[row].Vec3, skill.Extent+w.stride(row), len(skill.Hitboxes))
		}
	}
	for _, c := range w.chunks {
		for _, row := range c.rows {
			askFor(row, w.Move(row).Skill, &w.Fighters[row].Goal, w.Fighters[row].GoalOn)
		}
		for i := range c.instants {
			a := &c.instants[i]
			askFor(a.row, a.move.Skill, &a.goal, a.goalOn)
		}
	}
	for row := range w.Projectiles.States {
		p := &w.Projectiles.States[row]
		step := float32(math.Abs(float64(p.Velocity[0]))+math.Abs(float64(p.Velocity[2]))) / float32(w.TickRate)
		ask(&w.Projectiles.Positions[row].Vec3, w.Actions[p.Action].Skill.Hitboxes[p.Entry].Radius.At(p.Level)+step, 1)
	}
	if m.share = 0; looks > budget {
		m.share = max(budget/hits, nearestFew)
	}
}

// eachCandidate visits every living actor that a strike may have met, once.
func (s *search) eachCandidate(visit func(*spatial.Point) bool) {
	m, finder, middle := &s.combat, &s.sights.next, s.area.centre.Along(s.travel, 0.5).Vec3()
	radius := float32(s.area.reach+exact.Mul(max(math.Abs(s.travel.X), math.Abs(s.travel.Z)), 0.5)) + m.widest
	if !s.instant {
		radius += m.slack
	}
	switch {
	case m.share > 0 && finder.Count(middle[0], middle[2], radius) > m.share:
		query := spatial.Query{From: middle, Radius: 1.5 * radius, Height: spatial.Farthest, Team: uint16(s.team), Except: &s.own}
		for i := range finder.Nearest(&query, s.nearest[:]) {
			visit(&s.nearest[i].Point)
		}
	case s.instant || len(m.fast) == 0:
		finder.Near(middle[0], middle[2], radius, visit)
	default:
		finder.Near(middle[0], middle[2], radius, func(p *spatial.Point) bool { return s.stride(p.Row) > fastStride || visit(p) })
		for _, row := range m.fast {
			at := &s.Positions[row].Vec3
			s.nearest[0].Point = spatial.Point{X: at[0], Y: at[1], Z: at[2], Row: row}
			visit(&s.nearest[0].Point)
		}
	}
}
