package actor

import (
	"github.com/riposte-sim/riposte/internal/facts"
	"github.com/riposte-sim/riposte/internal/formula"
	"github.com/riposte-sim/riposte/systems/state"
)

// OfPiece reads a field of the piece or the zone with some number.
func OfPiece(c *state.Chunk, field facts.Field, number int) float64 {
	level, piece := c.Level(), c.World.Level.Piece(number)
	switch full := level.Named(number).Health; field {
	case facts.Enabled:
		return formula.OneIf(level.Enabled(number))
	case facts.Moving:
		return formula.OneIf(level.Moving(number))
	case facts.Count:
		return float64(piece.Count)
	case facts.MaxHealth:
		return formula.Decimal(full)
	default:
		return formula.Decimal(float32(piece.HealthLeft(full)))
	}
}
