package expression

import (
	"slices"

	"github.com/expr-lang/expr/ast"

	"github.com/riposte-sim/riposte/components"
	"github.com/riposte-sim/riposte/internal/facts"
	"github.com/riposte-sim/riposte/internal/formula"
	"github.com/riposte-sim/riposte/sim"
)

// anything is an argument that does not narrow a count.
const anything = "*"

// A query is the arguments of count, first or last: a type of event, whose, and two details.
type query [4]string

func ofTally(read func(*tally) float64) compileCall {
	return func(c *compiler, call ast.Node, args []ast.Node) term {
		q := query{anything, anything, anything, anything}
		for i, arg := range args {
			if word, ok := c.Quoted(arg); ok {
				q[i] = word
			}
		}
		s := c.scope
		index, known := s.counterOf[q]
		if !known {
			mistakes := len(c.Errors)
			index, s.counters = len(s.counters), append(s.counters, c.counter(q))
			if len(c.Errors) == mistakes {
				s.counterOf[q] = index
			}
		}
		return c.Watched(call, formula.Numeric(func(w *Watcher) float64 { return read(&w.tallies[index]) }))
	}
}

func (c *compiler) counter(q query) counter {
	result, names := counter{patterns: []uint64{0}}, c.scope.game.EventNames()
	if q[0] != anything {
		if err := c.scope.speller.Among("event type", names)(q[0]); err != nil {
			c.Fail("%w", err)
		}
		result.narrow(kindField, q[0], names)
	}
	kind := slices.Index(names, q[0])
	c.chooseWhose(&result, q[1], kind == int(sim.ProductChanged))
	if kind < 0 && q[0] != anything {
		return result
	}
	for i, word := range q[2:] {
		if word == anything {
			continue
		}
		if fields := fieldsMatching(kind, i+1); len(fields) > 0 {
			c.narrowBy(&result, fields, word)
		} else {
			c.Fail("an event of type %q has nothing to compare with %q", q[0], word)
		}
	}
	return result
}

// fieldsMatching lists the fields that a query's first or second detail is compared with. The kind -1 has none.
func fieldsMatching(kind, detail int) (fields []components.EventField) {
	if kind < 0 {
		return nil
	}
	for field := range components.EventKind(kind).Fields() {
		if field.Match == detail {
			fields = append(fields, field)
		}
	}
	return fields
}

// narrowBy keeps the events that have a word, in whichever of the fields can hold it.
func (c *compiler) narrowBy(result *counter, fields []components.EventField, word string) {
	s := c.scope
	if fields[0].Part == components.TargetPart {
		others, err := s.findActors(word)
		if err != nil {
			c.Fail("%w", err)
		}
		result.other, result.others = others.First, others.Count
		return
	}
	var all []string
	for _, field := range fields {
		choices := s.choices(field, *result)
		if choices == nil {
			return
		}
		if slices.Contains(choices, word) {
			result.narrow(packedParts[field.Part], word, field.Names.Words(s.game))
			return
		}
		all = append(all, choices...)
	}
	noun := string(fields[0].Names)
	if fields[0].Names == components.PhaseWords {
		noun = "product state"
	} else if len(fields) > 1 && fields[1].Names == components.OutcomeWords {
		noun = "action or outcome"
	}
	c.Fail("%w", s.speller.Unknown(noun, word, all))
}

// choices lists the words that a field can hold in the events of a counter's actors.
// It is nil if a character could not be read, and then any word passes.
func (s *Scope) choices(field components.EventField, whose counter) []string {
	if field.OfTarget {
		whose = counter{}
	}
	switch {
	case field.Names == components.ActionWords:
		return s.namesOf(whose, func(t *Traits) []string { return t.Actions })
	case field.Names == components.ButtonWords:
		return s.namesOf(whose, func(t *Traits) []string { return t.Buttons })
	case field.Names == components.OutcomeWords && s.unread,
		field.Names == components.PieceWords && !s.pieces.KnowsLevel():
		return nil
	case field.Names == components.PieceWords:
		return append([]string{}, s.pieces.Pieces.Words...)
	case field.Names == components.OutcomeWords && field.Optional: // of a hit, which has landed
		return s.game.OutcomeNames()[facts.OutcomeEvaded+1:]
	case field.Names == components.OutcomeWords:
		return s.game.OutcomeNames()[facts.OutcomeBlocked : facts.OutcomeEvaded+1]
	case field.End > 0:
		return field.Names.Words(s.game)[field.First:field.End]
	}
	return field.Names.Words(s.game)
}

func (c *compiler) chooseWhose(into *counter, name string, mayBeProduct bool) {
	s := c.scope
	if product, ok := s.products.Find(name); ok && mayBeProduct {
		into.first, into.count, into.ofProduct = product.First, product.Count, true
		return
	}
	switch actors, err := s.findActors(name); {
	case name == anything:
	case err != nil && mayBeProduct:
		c.Fail("%w", s.speller.Unknown("product or actor", name, s.products.Names))
	case err != nil:
		c.Fail("%w", err)
	default:
		into.first, into.count = actors.First, actors.Count
		if into.ofOneActor() {
			s.singledOut = append(s.singledOut, make([]bool, max(actors.First+1-len(s.singledOut), 0))...)
			s.singledOut[actors.First] = true
		}
	}
}

// namesOf gathers names from the characters of a counter's actors. It is nil if one is not known.
func (s *Scope) namesOf(whose counter, names func(*Traits) []string) []string {
	traits := s.distinct
	if whose.count > 0 {
		traits = s.traits[s.actors.EntryOf(whose.first):][:1]
	}
	all := []string{}
	for _, t := range traits {
		if t == nil {
			return nil
		}
		all = append(all, names(t)...)
	}
	slices.Sort(all)
	return slices.Compact(all)
}
