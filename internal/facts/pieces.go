package facts

import (
	"errors"
	"fmt"

	"github.com/expr-lang/expr/ast"

	"github.com/riposte-sim/riposte/internal/document"
	"github.com/riposte-sim/riposte/internal/formula"
)

// Piece is a named part of a level, or a zone, or both.
type Piece struct {
	Name string
	// Zone says that it holds actors, Moves that it has a platform, and Breaks that it has health.
	Zone, Moves, Breaks bool
}

// PieceKind is what a rule needs a piece to be.
type PieceKind uint8

// The kinds.
const (
	AnyPiece PieceKind = iota
	ZonePiece
	PlatformPiece
)

// SetPieces gives the level's, in the order of their numbers. Until then any name of one passes.
func (n *Names) SetPieces(pieces []Piece) {
	n.pieces, n.knowsLevel = pieces, true
	for i := range pieces {
		n.Pieces.Add(pieces[i].Name)
	}
}

// FindPiece numbers one from 1. It gives 0 and no error for a name that cannot be checked.
func (n *Names) FindPiece(kind PieceKind, name string) (number int, err error) {
	noun := [...]string{"piece", "zone", "platform"}[kind]
	switch index, found := n.Pieces.Find(name); {
	case !found && (n.Open || !n.knowsLevel):
		return 0, nil
	case !found && len(n.pieces) == 0:
		return 0, fmt.Errorf("unknown %s %s: nothing in the level has a name", noun, document.Quote(name))
	case !found:
		return 0, n.speller.Unknown(noun, name, n.Pieces.Words)
	case kind == ZonePiece && !n.pieces[index].Zone, kind == PlatformPiece && !n.pieces[index].Moves:
		return 0, errors.New(document.Quote(name) + " is in the level, but is not a " + noun)
	default:
		return index + 1, nil
	}
}

// AddPieces gives a language the functions piece and zone. Read is how it gets a field of the piece with a number.
func AddPieces[C any](n *Names, functions map[string]formula.Function[C], read func(C, Field, int) float64) {
	add := func(function string, kind PieceKind, labels []string, fields ...Field) {
		find := func(name string) (formula.Term[C], error) {
			number, err := n.FindPiece(kind, name)
			record := formula.Term[C]{Kind: formula.Record}
			for i, field := range fields {
				part := formula.Numeric(func(in C) float64 { return read(in, field, number) })
				if field == Enabled || field == Moving {
					part.Kind = formula.Truth
				}
				record.Add(labels[i], part)
			}
			return record, err
		}
		functions[function] = formula.Function[C]{
			Least: 1, Most: 1, Usage: `("name")`,
			Compile: func(c *formula.Compiler[C], _ ast.Node, args []ast.Node) formula.Term[C] {
				return c.Named(args[0], find)
			},
		}
	}
	add("piece", AnyPiece, []string{"enabled", "health", "max_health", "moving"}, Enabled, Health, MaxHealth, Moving)
	add("zone", ZonePiece, []string{"count", "enabled"}, Count, Enabled)
}
