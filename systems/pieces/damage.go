package pieces

import (
	"cmp"
	"slices"

	"github.com/riposte-sim/riposte/components"
	"github.com/riposte-sim/riposte/ecs"
	"github.com/riposte-sim/riposte/internal/compiled"
	"github.com/riposte-sim/riposte/systems/actor"
	"github.com/riposte-sim/riposte/systems/state"
)

// Damage takes health from a piece that has some and is there. At 0 it breaks, and is disabled.
// The attacker may be 0, or have left the world.
func Damage(w *state.World, number int, amount float32, attacker ecs.ID, action components.ActionID) {
	health, piece := w.Game.Level.Named(number).Health, w.Level.Piece(number)
	if !Enabled(w, number) {
		return
	}
	event := w.Serial.Emit(components.PieceHit, attacker)
	event.Action, event.Value = action, amount
	event.SetPiece(number)
	piece.Health = piece.HealthLeft(health) - float64(amount)
	breaks := actor.Spent(piece.Health, health, float64(amount))
	if breaks {
		piece.Health = -1
	}
	raise(w, number, compiled.OnHurt, w.Serial.Party(attacker))
	if breaks {
		w.Serial.Emit(components.PieceBroken, attacker).SetPiece(number)
		SetEnabled(w, number, false, 0, attacker)
		raise(w, number, compiled.OnBroken, w.Serial.Party(attacker))
	}
}

// Hits lands the hits on pieces that the hits system has found, with the memory that it reuses.
type Hits struct{ all []state.PieceHit }

// Land goes from the weakest hit on each piece to the strongest, so that the order of the attackers decides nothing.
func (h *Hits) Land(w *state.World) {
	h.all = h.all[:0]
	for _, c := range w.Chunks {
		h.take(c)
	}
	h.take(&w.Serial)
	slices.SortFunc(h.all, func(a, b state.PieceHit) int {
		return cmp.Or(a.Piece-b.Piece, cmp.Compare(a.Damage, b.Damage), cmp.Compare(a.Key, b.Key),
			cmp.Compare(a.Action, b.Action), cmp.Compare(a.Attacker, b.Attacker))
	})
	for _, hit := range h.all {
		Damage(w, hit.Piece, hit.Damage, hit.Attacker, hit.Action)
	}
}

func (h *Hits) take(c *state.Chunk) {
	h.all, c.Requests.PieceHits = append(h.all, c.Requests.PieceHits...), c.Requests.PieceHits[:0]
}
