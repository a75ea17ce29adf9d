package systems

import (
	"cmp"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/riposte-sim/riposte/components"
	"github.com/riposte-sim/riposte/ecs"
	"github.com/riposte-sim/riposte/internal/compiled"
)

// combat is the world's part of the hits system.
type combat struct {
	world *World
	// struck is whom each live attack has hit, in sorted runs: see [components.Struck]. It is state.
	struck, spare []StruckKey
	// widest is the largest radius of any character, in metres.
	widest float32
	// slack is the longest stride of this tick, in metres, but for those of the fast.
	slack float32
	fast  []int32
	// share is the most actors that a hit looks at on this tick, or 0 for any number.
	share int
	// blows is all of this tick's, by target once they are grouped, and counts is scratch by row, left zero.
	blows  []blow
	counts []int32
}

// abandon drops a tick's work that is half done.
func (m *combat) abandon() { m.blows, m.counts = nil, nil }

// attack is one use of a move that has hits.
type attack struct {
	move      *compiled.Action
	target    ecs.ID
	goal      mgl32.Vec3
	goalOn    uint16
	direction mgl32.Vec2
	row       int32
	elapsed   components.LocalTick
	charge    uint16
	level     components.SkillLevel
	instant   bool
	// parting says that the action has ended during this tick's move, having struck those in struck.
	parting bool
	struck  components.HitList
}

func (c *Chunk) attackOf(row int32) attack {
	f, combo := &c.Fighters[row], &c.Combos[row]
	return attack{
		move: c.Move(row), target: f.Target, goal: f.Goal, goalOn: f.GoalOn, direction: combo.Direction, row: row,
		elapsed: c.Clock(row) - combo.Start, charge: f.Charge, level: f.Level, instant: c.Length(row) == 0,
	}
}

// cutShort ends an action that has landed or been blocked. Its hits still count for the move that ended it.
func (c *Chunk) cutShort(row int32, reason components.Reason) {
	if skill := c.Move(row).Skill; c.moving && skill != nil && len(skill.Hitboxes) > 0 && !c.Modes[row].Is(components.Frozen) {
		a, own := c.attackOf(row), c.chunks[row/ChunkRows]
		a.parting, a.struck = true, c.Struck[row]
		own.instants = append(own.instants, a)
	}
	c.endAction(row, reason)
}

// blow is a hit that has been found, and is still to be applied.
type blow struct {
	strike    *compiled.Hitbox
	attacker  ecs.ID
	from      mgl32.Vec3 // where the attacker or its projectile is
	direction mgl32.Vec2
	damage    float32
	target    int32
	action    components.ActionID
	entry     uint8
}

// resolveHits finds every hit and only then applies them, so that two on one tick trade.
func resolveHits(w *World) {
	w.Gather()
	w.whole.coming = w.Tick + 1
	attacks, due := len(w.Projectiles.IDs), 0
	for _, c := range w.chunks {
		if c.rows = c.rows[:0]; !c.noneDue(w.Strikes) {
			c.rows = c.dueRows(w.Strikes)
		}
		attacks, due = attacks+len(c.instants), due+len(c.rows)
	}
	if attacks+due == 0 {
		w.combat.struck = w.combat.struck[:0]
		return
	}
	if attacks > 0 || slices.ContainsFunc(w.chunks, (*Chunk).anyStrikes) { // and not only effects that pulse
		w.sights.survey()
		w.combat.measureStrides()
		if w.combat.share = 0; (attacks+due)*len(w.IDs) > mostLooks/math.MaxUint8 { // else even the most hits that actions have are few
			w.combat.shareLooks()
		}
	}
	w.runner.Workers.Run(len(w.chunks), &w.combat)
	w.whole.flyProjectiles()
	w.keepStruck()

	w.whole.applyBlows()
	for _, c := range w.chunks {
		for _, row := range c.affected {
			w.whole.pulseEffects(row)
			w.Strikes[row] = w.nextStrike(row)
		}
		c.affected = c.affected[:0]
	}
}

// anyStrikes reports whether any of the rows that are due runs an action with hits.
func (c *Chunk) anyStrikes() bool {
	return slices.ContainsFunc(c.rows, func(row int32) bool {
		skill := c.Move(row).Skill
		return skill != nil && len(skill.Hitboxes) > 0
	})
}

// Do finds the hits of one chunk's actors, in the order of their rows. It writes only to that chunk.
func (m *combat) Do(piece int) {
	c := m.world.chunks[piece]
	slices.SortStableFunc(c.instants, func(a, b attack) int { return cmp.Compare(a.row, b.row) })
	instants := c.instants
	if c.fetched(c.rows, cachedRows); len(c.IDs) > warmRows {
		c.warmed = c.sights.next.Warm(len(c.rows), func(i int) *mgl32.Vec3 { return &c.Positions[c.rows[i]].Vec3 }, gridWidth/2)
	}
	for _, row := range c.rows {
		for ; len(instants) > 0 && instants[0].row <= row; instants = instants[1:] {
			c.findBlows(&instants[0], c.struckBy(instants[0].struck))
		}
		before := c.struckBy(c.Struck[row])
		from := len(c.struck)
		if skill := c.Move(row).Skill; skill != nil && len(skill.Hitboxes) > 0 {
			if c.Modes[row].Is(components.Frozen) {
				c.struck = append(c.struck, before...)
			} else {
				c.findBlows(new(c.attackOf(row)), before)
			}
		}
		c.Struck[row] = components.HitList{From: int32(from), To: int32(len(c.struck))}
		if c.Strikes[row] = c.nextStrike(row); c.Modes[row].Is(components.Affected) {
			c.affected = append(c.affected, row)
		}
	}
	for i := range instants {
		c.findBlows(&instants[i], c.struckBy(instants[i].struck))
	}
	c.instants = c.instants[:0]
}

// nextStrike is the tick on which the hits system must next look at an actor.
func (w *World) nextStrike(row int32) ecs.Tick {
	next := ecs.Never
	if skill, start := w.Move(row).Skill, w.Combos[row].Start; skill != nil && w.Clock(row)-start <= skill.Live.To {
		next = tickOf(&w.Fighters[row], start+skill.Live.From)
		wakeIf(&next, w.Clock(row)-start >= skill.Live.From) // also in hit-stop, to keep whom it has struck
	}
	if w.Modes[row].Is(components.Affected) {
		next = min(next, w.nextPulse(row))
	}
	return next
}
