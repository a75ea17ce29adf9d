package combat

import (
	"cmp"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/riposte-sim/riposte/components"
	"github.com/riposte-sim/riposte/ecs"
	"github.com/riposte-sim/riposte/internal/bit"
	"github.com/riposte-sim/riposte/internal/compiled"
	"github.com/riposte-sim/riposte/internal/facts"
	"github.com/riposte-sim/riposte/systems/actor"
	"github.com/riposte-sim/riposte/systems/state"
)

// Hits is the hits system, with the memory that it reuses.
type Hits struct {
	world *state.World
	// seekers has one for each chunk, and then one for the projectiles.
	seekers []*seeker
	reach   reach
	// pending is all of this tick's hits, by target. Counts is scratch by row, and is left zero.
	pending []pendingHit
	counts  []int32
	clashes clashes
	striker *striker
	// landing is true while hits land, in which the end of an extension's mode may ask for a strike.
	landing bool
}

// A seeker finds the hits of one chunk's actors, or of the projectiles. It writes to nothing that another reads.
type seeker struct {
	chunk *state.Chunk
	reach *reach
	// due is the rows that have a live hitbox or a pulsing effect, and affected those of them with any effect.
	due, affected []int32
	found         []pendingHit
	// keys is the hit lists that go on to the next tick.
	keys []state.HitKey
	// rows is scratch: the candidates of a search.
	rows []int32
	// moving is scratch too: those of the due that are not merely held in hit-stop.
	moving []int32
	// blows is the memory for those of this tick's hits.
	blows []state.Blow
	_     [64]byte // keeps two workers' seekers off one cache line
}

// pendingHit is a hit that has been found, and is still to land.
type pendingHit struct {
	hitbox *compiled.Hitbox
	// blow is nil in a game where no formula, stat or reaction has a say in any hit.
	blow      *state.Blow
	attacker  ecs.ID
	from      mgl32.Vec3 // where the attacker or its projectile is
	direction mgl32.Vec2
	damage    float32
	target    int32
	action    components.ActionID
	index     uint8 // of the hitbox in its action
	level     components.SkillLevel
}

func (hit *pendingHit) outcome() uint8 {
	if hit.blow == nil {
		return facts.NoOutcome
	}
	return hit.blow.Outcome
}

func (hit *pendingHit) force() *compiled.Force {
	if hit.blow == nil {
		return &hit.hitbox.Forces[hit.level]
	}
	return &hit.blow.Force
}

func (hit *pendingHit) gift() *actor.Gift {
	gift := actor.Gift{Source: hit.attacker, Action: hit.action, Level: hit.level}
	if hit.blow != nil {
		gift.Values = hit.blow.Values
	}
	return &gift
}

// Resolve finds every hit and only then lands them, so that two on one tick trade.
func (h *Hits) Resolve(w *state.World) {
	w.Serial.Coming = w.Match.Tick + 1
	if len(w.Chunks) == 1 && atRest(w.Chunks[0]) {
		return
	}
	attacks, due := h.begin(w)
	if attacks+due == 0 {
		w.Match.HitKeys = w.Match.HitKeys[:0]
		return
	}
	ofActors, ofProjectiles := h.seekers[:len(w.Chunks)], h.seekers[len(w.Chunks)]
	if attacks > 0 || slices.ContainsFunc(ofActors, (*seeker).anySwings) {
		w.Perception.Survey()
		h.reach.measure(w)
		h.reach.shareLooks(w, ofActors, attacks+due)
	}
	if len(ofActors) == 1 {
		h.Do(0)
	} else {
		w.Workers.Run(len(ofActors), h)
	}
	if len(w.Projectiles.IDs) > 0 {
		ofProjectiles.flyProjectiles(&h.clashes)
	}
	h.joinHitLists()

	if slices.ContainsFunc(h.seekers, func(s *seeker) bool { return len(s.found) > 0 }) {
		h.land(h.seekers)
	}
	for _, s := range ofActors {
		for _, row := range s.affected {
			a := w.Serial.Actor(row)
			pulseEffects(a)
			a.LookForHitsAt(actor.NextHitTick(a))
		}
	}
}

// atRest reports whether a world of a few actors has no hit to look for, and its hit lists can stay as they are.
func atRest(c *state.Chunk) bool {
	const few = 16
	w, wakes, now := c.World, c.Actors.Wakes.Hits, c.Tick()
	if len(wakes) > few || len(w.Projectiles.IDs)+len(c.Requests.Attacks) > 0 || w.Game.WakeAll {
		return false
	}
	held := false
	for row, wake := range wakes {
		if wake <= now && !onlyHeld(c.Actors.Modes[row]) {
			return false
		}
		held = held || wake <= now
	}
	if !held {
		w.Match.HitKeys = w.Match.HitKeys[:0]
	}
	return true
}

// onlyHeld reports whether an actor that is due is so only to keep its hit list through a hit-stop.
func onlyHeld(mode components.MovementMode) bool {
	return mode.Conditions&(components.Frozen|components.Affected) == components.Frozen
}

// begin readies the seekers. It counts the projectiles and the attacks that are over, and the actors that are due.
func (h *Hits) begin(w *state.World) (attacks, due int) {
	h.world = w
	for len(h.seekers) <= len(w.Chunks) {
		h.seekers = append(h.seekers, &seeker{reach: &h.reach})
	}
	h.seekers = h.seekers[:len(w.Chunks)+1]
	attacks = len(w.Projectiles.IDs)
	for i, c := range w.Chunks {
		s := h.seekers[i]
		s.chunk, s.due, s.blows = c, c.ListDue(w.Actors.Wakes.Hits), s.blows[:0]
		attacks, due = attacks+len(c.Requests.Attacks), due+len(s.due)
	}
	last := h.seekers[len(w.Chunks)]
	last.chunk, last.due, last.blows = &w.Serial, nil, last.blows[:0]
	return attacks, due
}

// anySwings reports whether any of the actors that are due has hitboxes that count on this tick. The rest are due for
// an effect, are held in hit-stop, or wait for a pulse.
func (s *seeker) anySwings() bool {
	return slices.ContainsFunc(s.due, func(row int32) bool { return swings(s.chunk.Actor(row)) })
}

func swings(a state.Actor) bool {
	action := a.Action()
	return action.HasHitboxes() && !a.Is(components.Frozen) && action.Skill.PulsesAt(a.Elapsed())
}

// Do finds the hits of one chunk's actors, in the order of their rows. It makes Hits an [ecs.Job].
func (h *Hits) Do(piece int) {
	s, w := h.seekers[piece], h.world
	c, over := s.chunk, s.chunk.Requests.Attacks
	if len(over) > 1 {
		slices.SortStableFunc(over, func(a, b state.Attack) int { return cmp.Compare(a.Row, b.Row) })
	}
	moving := s.holdFrozen()
	if w.Outgrows(state.CoreCacheRows) {
		w.PrefetchAttackers(moving)
	}
	if len(w.Actors.IDs) > state.GridCacheRows {
		position := func(i int) *mgl32.Vec3 { return c.Actor(moving[i]).Position() }
		c.Scratch.Warmed = w.Perception.Surveyed().Warm(len(moving), position, state.GridWidth/2)
	}
	s.affected = s.affected[:0]
	for _, row := range moving {
		for ; len(over) > 0 && over[0].Row <= row; over = over[1:] {
			s.attack(&over[0], w.KeysOf(over[0].HitList))
		}
		s.runningAttack(c.Actor(row))
	}
	for i := range over {
		s.attack(&over[i], w.KeysOf(over[i].HitList))
	}
	c.Requests.Attacks = c.Requests.Attacks[:0]
}

// holdFrozen carries on the hit lists of those who are due only for that, being in hit-stop. It lists the rest.
// They are about half each, so they are parted with no branch.
func (s *seeker) holdFrozen() (moving []int32) {
	w, count, held := s.chunk.World, 0, 0
	s.moving, s.rows = slices.Grow(s.moving[:0], len(s.due)), slices.Grow(s.rows[:0], len(s.due))
	moving, frozen := s.moving[:len(s.due)], s.rows[:len(s.due)]
	for _, row := range s.due {
		waits := bit.Of(onlyHeld(w.Actors.Modes[row]))
		moving[count], frozen[held] = row, row
		count, held = count+1-waits, held+waits
	}
	for _, row := range frozen[:held] {
		list, from := w.Actors.HitLists.Edit(row), len(s.keys)
		s.carry(w.KeysOf(*list))
		list.From, list.To = int32(from), int32(len(s.keys))
	}
	return moving[:count]
}

// runningAttack finds the hits of an actor's action, and carries its hit list on.
func (s *seeker) runningAttack(a state.Actor) {
	list := a.Chunk.Actors.HitLists.Edit(a.Row)
	before, from := a.World().KeysOf(*list), len(s.keys)
	if swings(a) {
		var attack state.Attack
		actor.DescribeAttack(a, &attack)
		s.attack(&attack, before)
	} else if a.Is(components.Frozen) && a.Action().HasHitboxes() {
		s.carry(before)
	}
	list.From, list.To = int32(from), int32(len(s.keys))
	a.LookForHitsAt(actor.NextHitTick(a))
	if a.Is(components.Affected) {
		s.affected = append(s.affected, a.Row)
	}
}

// joinHitLists makes the world's one list of keys from those of the seekers.
func (h *Hits) joinHitLists() {
	w, all := h.world, h.world.Match.HitKeys[:0]
	shift := func(list *components.HitList) {
		list.From, list.To = list.From+int32(len(all)), list.To+int32(len(all))
	}
	for _, s := range h.seekers {
		for i := 0; i < len(s.due) && len(all) > 0; i++ {
			shift(w.Actors.HitLists.Edit(s.due[i]))
		}
		if s.chunk == &w.Serial {
			for row := range w.Projectiles.HitLists {
				shift(&w.Projectiles.HitLists[row])
			}
		}
		if len(s.keys) > 0 {
			all, s.keys = append(all, s.keys...), s.keys[:0]
		}
	}
	w.Match.HitKeys = all
}
