package expression

import (
	"slices"

	"github.com/expr-lang/expr/ast"

	"github.com/riposte-sim/riposte/components"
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
			if word, ok := c.quoted(arg); ok {
				q[i] = word
			}
		}
		s := c.scope
		index, known := s.counterOf[q]
		if !known {
			mistakes := len(c.errors)
			index, s.counters = len(s.counters), append(s.counters, c.counter(q))
			if len(c.errors) == mistakes {
				s.counterOf[q] = index
			}
		}
		return c.watched(call, number(func(w *Watcher) float64 { return read(&w.tallies[index]) }))
	}
}

// A detail is a field of an event that a word can be compared with.
type detail struct {
	noun    string
	field   field
	byValue []string
	// choices are the words that can match. Nil means that they are not known, and any word passes.
	choices []string
	// actor says that the word names the event's Target, and not a field.
	actor bool
}

func oneOf(noun string, f field, byValue, choices []string) detail {
	return detail{noun: noun, field: f, byValue: byValue, choices: choices}
}

func (c *compiler) counter(q query) counter {
	result, kinds := counter{patterns: []uint64{0}}, c.scope.game.EventNames()
	narrow := func(word string, d detail) {
		if d.actor && word != anything {
			others, err := c.scope.findActors(word)
			result.other, result.others = others.First, others.Count
			if err != nil {
				c.fail("%w", err)
			}
		}
		if word == anything || d.choices == nil {
			return
		}
		if err := c.scope.among(d.noun, d.choices)(word); err != nil {
			c.fail("%w", err)
		}
		result.narrow(d.field, word, d.byValue)
	}
	narrow(q[0], oneOf("event type", kindField, kinds, kinds))
	kind := slices.Index(kinds, q[0])
	c.chooseWhose(&result, q[1], kind == int(sim.ProductChanged))
	if kind < 0 && q[0] != anything {
		return result
	}
	details := c.scope.details(kind, result, q[3])
	for i, word := range q[2:] {
		if i < len(details) {
			narrow(word, details[i])
		} else if word != anything {
			c.fail("an event of type %q has nothing to compare with %q", q[0], word)
		}
	}
	return result
}

// details lists what the last two arguments stand for with a kind of event.
func (s *Scope) details(kind int, whose counter, last string) []detail {
	reasons, whys := namesBelow(components.Cleared+1), namesBelow(components.WhyNoTarget+1)
	change := func(noun string, names []string) []detail {
		return []detail{oneOf(noun, toField, names, names), oneOf(noun, fromField, names, names)}
	}
	action := func() detail {
		return oneOf("action", actionField, s.game.ActionNames(), s.namesOf(whose, func(t *Traits) []string { return t.Actions }))
	}
	switch kind {
	case int(sim.ActionStarted):
		return []detail{action()}
	case int(sim.ActionEnded):
		return []detail{action(), oneOf("reason", reasonField, reasons, reasons[components.Finished:components.Expired])}
	case int(sim.PressDropped):
		cause := oneOf("reason", reasonField, reasons, slices.Concat(reasons[components.Expired:], whys[1:]))
		if slices.Contains(whys, last) {
			cause.field, cause.byValue = whyField, whys
		}
		return []detail{oneOf("button", buttonField, s.game.ButtonNames(), s.namesOf(whose, func(t *Traits) []string { return t.Buttons })), cause}
	case int(sim.Hit):
		return []detail{action(), {actor: true}}
	case int(sim.Damaged):
		whose = counter{} // the action is the source's
		return []detail{action(), {actor: true}}
	case int(sim.Died):
		return []detail{{actor: true}}
	case int(sim.ModeChanged):
		return change("mode", s.game.ModeNames())
	case int(sim.ProductChanged):
		return change("product state", phaseNames())
	}
	return nil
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
		c.fail("%w", s.unknown("product or actor", name, s.products.Names))
	case err != nil:
		c.fail("%w", err)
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
