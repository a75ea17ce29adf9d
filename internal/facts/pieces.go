package facts

import (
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
	pieceKinds
)

func (p *Piece) is(kind PieceKind) bool { return [...]bool{true, p.Zone, p.Moves}[kind] }

// SetPieces gives the level's, in the order of their numbers. Until then any name of one passes.
func (n *Names) SetPieces(pieces []Piece) {
	n.pieces, n.knowsLevel = pieces, true
	for i := range pieces {
		n.Pieces.Add(pieces[i].Name)
		for kind := range pieceKinds {
			if pieces[i].is(kind) {
				n.pieceNames[kind] = append(n.pieceNames[kind], pieces[i].Name)
			}
		}
	}
}

// FindPiece numbers one from 1. It gives 0 and no error for a name that cannot be checked.
func (n *Names) FindPiece(kind PieceKind, name string) (number int, err error) {
	noun := [...]string{"piece", "zone", "platform"}[kind]
	index, found := n.Pieces.Find(name)
	switch {
	case found && n.pieces[index].is(kind):
		return index + 1, nil
	case found:
		return 0, fmt.Errorf("%s is in the level, but is not a %s", document.Quote(name), noun)
	case n.Open || !n.knowsLevel:
		return 0, nil
	case len(n.pieceNames[kind]) == 0:
		return 0, fmt.Errorf("unknown %s %s: the level has none with a name", noun, document.Quote(name))
	}
	return 0, n.speller.Unknown(noun, name, n.pieceNames[kind])
}

// KnowsLevel reports whether [Names.SetPieces] has been called.
func (n *Names) KnowsLevel() bool { return n.knowsLevel }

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
