package expression

import (
	"github.com/riposte-sim/riposte/internal/access"
	"github.com/riposte-sim/riposte/internal/facts"
	"github.com/riposte-sim/riposte/internal/formula"
	"github.com/riposte-sim/riposte/rules"
	"github.com/riposte-sim/riposte/systems/actor"
)

// SetLevel gives the scope the level's names in place of its game's, which may have failed to compile.
// With nil, any name passes.
func (s *Scope) SetLevel(level *rules.Level) {
	*s.pieces = *facts.NewNames()
	if level != nil {
		s.pieces.SetPieces(level.Pieces)
	}
}

// addLevel adds the functions that read a piece and a zone.
func (s *Scope) addLevel(functions map[string]formula.Function[*Watcher]) {
	facts.AddPieces(s.pieces, functions, func(w *Watcher, field facts.Field, number int) float64 {
		return actor.OfPiece(&access.State(w.world).Serial, field, number)
	})
}
