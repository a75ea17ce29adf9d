package combat

import (
	"cmp"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/riposte-sim/riposte/components"
	"github.com/riposte-sim/riposte/exact"
	"github.com/riposte-sim/riposte/internal/compiled"
	"github.com/riposte-sim/riposte/rules"
	"github.com/riposte-sim/riposte/systems/actor"
	"github.com/riposte-sim/riposte/systems/state"
)

// striker is the memory for the hits that a host asks for.
type striker struct {
	seeker
	// hitboxes has one for each list of tags so far, since reactions that wait point at a hit's.
	hitboxes map[state.StrikeTags]*compiled.Hitbox
}

// LandStrikes judges the strikes that wait in some chunks, and then lands them together, while no worker runs.
// While other hits are landing, it leaves them waiting.
func (h *Hits) LandStrikes(w *state.World, chunks ...*state.Chunk) {
	if anyStrikes(w, chunks) {
		h.landStrikes(w, chunks)
	}
}

func anyStrikes(w *state.World, chunks []*state.Chunk) bool {
	count := len(w.Serial.Requests.Strikes)
	for _, c := range chunks {
		count += len(c.Requests.Strikes)
	}
	return count > 0
}

func (h *Hits) landStrikes(w *state.World, chunks []*state.Chunk) {
	for !h.landing && anyStrikes(w, chunks) {
		if h.striker == nil {
			h.striker = &striker{hitboxes: map[state.StrikeTags]*compiled.Hitbox{}}
		}
		s := h.striker
		h.world, s.chunk, s.blows, s.found = w, &w.Serial, s.blows[:0], s.found[:0]
		for _, c := range chunks {
			s.take(c)
		}
		s.take(&w.Serial)
		h.land([]*seeker{&s.seeker})
	}
}

func (s *striker) take(from *state.Chunk) {
	strikes := from.Requests.Strikes
	from.Requests.Strikes = strikes[:0]
	for i := range strikes {
		if target, lives := s.chunk.Find(strikes[i].Target); lives && !target.Is(components.Dead) &&
			!actor.Invulnerable(target) {
			s.strike(&strikes[i], target)
		}
	}
}

func (s *striker) strike(strike *state.Strike, target state.Actor) {
	attacker := s.chunk.Party(strike.Attacker)
	hit := pendingHit{
		hitbox: s.hitbox(strike.Tags), attacker: strike.Attacker, from: *target.Position(), damage: strike.Damage,
		target: target.Row, level: 1,
	}
	if attacker.Present {
		hit.from = *attacker.Actor.Position()
	}
	var zero mgl32.Vec2
	apart := target.Position().Sub(hit.from)
	hit.direction = cmp.Or(strike.Direction, exact.Unit2(mgl32.Vec2{apart[0], apart[2]}),
		zero.Sub(exact.Unit2(*target.Facing())))
	blow := s.newBlow(&hit, target, zero.Sub(hit.direction), min(strike.Height, float32(target.Body().Height)))
	blow.Force = strike.Force
	if s.judge(&hit, attacker, target, strike.Chip) {
		s.found = append(s.found, hit)
	}
}

// hitbox is a ray's, so that the hit holds only its target in hit-stop, as any shot does.
func (s *striker) hitbox(tags state.StrikeTags) *compiled.Hitbox {
	hitbox := s.hitboxes[tags]
	if hitbox == nil {
		hitbox = &compiled.Hitbox{Shape: rules.Ray, Tags: append(compiled.Tags(nil), tags.List[:tags.Len]...)}
		s.hitboxes[tags] = hitbox
	}
	return hitbox
}
