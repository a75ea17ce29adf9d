package expression

import (
	"slices"
	"sort"
	"strings"

	"github.com/expr-lang/expr/ast"

	"github.com/riposte-sim/riposte/components"
	"github.com/riposte-sim/riposte/scenarios/internal/roster"
	"github.com/riposte-sim/riposte/sim"
)

// anything is an argument that does not narrow a count.
const anything = "*"

// A counter says which events one call of count, first or last means.
type counter struct {
	// who is a run of actors or, if ofProduct, one product. With a Count of 0 it is anyone.
	who       roster.Entry
	ofProduct bool
	// An event matches if its packed fields, under the mask, are one of the patterns.
	// There are several where characters have actions of one name.
	mask     uint64
	patterns []uint64
}

// A tally is what a counter has met so far: how many, and the ticks of the first and the last.
type tally struct{ count, first, last float64 }

func (t *tally) add(matches int, tick sim.Tick) {
	if matches == 0 {
		return
	}
	if t.last = float64(tick); t.count == 0 {
		t.first = t.last
	}
	t.count += float64(matches)
}

// A field is where one of an event's small fields lies when they are packed.
type field struct{ shift, bits int }

var actionField, kindField, reasonField, whyField, buttonField, fromField, toField = field{0, 16},
	field{16, 8}, field{24, 8}, field{32, 8}, field{40, 8}, field{48, 8}, field{56, 8}

// pack follows the order of the struct, so that the compiler can make it one load.
func pack(e *sim.Event) uint64 {
	return uint64(e.Action) | uint64(e.Kind)<<16 | uint64(e.Reason)<<24 | uint64(e.Why)<<32 |
		uint64(e.Button)<<40 | uint64(e.From)<<48 | uint64(e.To)<<56
}

// narrow keeps only the events whose field has a name. The names are by the field's value.
func (c *counter) narrow(f field, name string, names []string) {
	c.mask |= (1<<f.bits - 1) << f.shift
	var patterns []uint64
	for value := range names {
		if names[value] == name {
			for _, pattern := range c.patterns {
				patterns = append(patterns, pattern|uint64(value)<<f.shift)
			}
		}
	}
	c.patterns = patterns
}

func (c *counter) matches(w *Watcher, events []sim.Event) (count int) {
	if c.ofProduct {
		for i := range events {
			if events[i].Target == w.products[c.who.First] {
				count += c.countIn(events[i : i+1])
			}
		}
		return count
	}
	if c.who.Count > 0 { // events come in the order of their actors
		first, last := w.actors[c.who.First], w.actors[c.who.First+c.who.Count-1]
		events = events[sort.Search(len(events), func(i int) bool { return events[i].Actor >= first }):]
		events = events[:sort.Search(len(events), func(i int) bool { return events[i].Actor > last })]
	}
	return c.countIn(events)
}

func (c *counter) countIn(events []sim.Event) (count int) {
	mask := c.mask
	for _, pattern := range c.patterns {
		for i := range events {
			if pack(&events[i])&mask == pattern {
				count++
			}
		}
	}
	return count
}

func ofTally(read func(*tally) float64) compileCall {
	return func(c *compiler, call ast.Node, args []ast.Node) term {
		words := []string{anything, anything, anything, anything}
		for i, arg := range args {
			if word, ok := c.quoted(arg); ok {
				words[i] = word
			}
		}
		s, key := c.scope, strings.Join(words, "\n")
		index, known := s.counterOf[key]
		if !known {
			mistakes := len(c.errors)
			index, s.counters = len(s.counters), append(s.counters, c.counter(words[0], words[1], words[2], words[3]))
			if len(c.errors) == mistakes {
				s.counterOf[key] = index
			}
		}
		return c.watched(call, number(func(w *Watcher) float64 { return read(&w.tallies[index]) }))
	}
}

func (c *compiler) counter(kind, who, name, reason string) counter {
	game, result := c.scope.game, counter{patterns: []uint64{0}}
	// choose narrows by a word. Choices that are nil are not known, and any word passes.
	choose := func(f field, noun, word string, byValue, choices []string) {
		if word == anything || choices == nil {
			return
		}
		if err := c.scope.among(noun, choices)(word); err != nil {
			c.fail("%w", err)
		}
		result.narrow(f, word, byValue)
	}
	kinds := game.EventNames()
	choose(kindField, "event type", kind, kinds, kinds)
	index := slices.Index(kinds, kind)
	c.chooseWho(&result, who, index == int(sim.ProductChanged))
	if index < 0 && kind != anything {
		return result
	}

	reasons, whys, spare := namesBelow(components.Cleared+1), namesBelow(components.WhyNoTarget+1), reason
	switch index {
	case int(sim.ActionStarted), int(sim.ActionEnded):
		choose(actionField, "action", name, game.ActionNames(), c.scope.ofAll(result.who, func(t *Traits) []string { return t.Actions }))
		if index == int(sim.ActionEnded) {
			choose(reasonField, "reason", reason, reasons, reasons[components.Finished:components.Expired])
			spare = anything
		}
	case int(sim.PressDropped):
		choose(buttonField, "button", name, game.ButtonNames(), c.scope.ofAll(result.who, func(t *Traits) []string { return t.Buttons }))
		f, byValue := reasonField, reasons
		if slices.Contains(whys, reason) {
			f, byValue = whyField, whys
		}
		choose(f, "reason", reason, byValue, slices.Concat(reasons[components.Expired:], whys[1:]))
		spare = anything
	case int(sim.ModeChanged), int(sim.ProductChanged):
		noun, names := "mode", game.ModeNames()
		if index == int(sim.ProductChanged) {
			noun, names = "product state", phaseNames()
		}
		choose(toField, noun, name, names, names)
		choose(fromField, noun, reason, names, names)
		spare = anything
	default:
		if name != anything {
			spare = name
		}
	}
	if spare != anything {
		c.fail("an event of type %q has nothing to compare with %q", kind, spare)
	}
	return result
}

func (c *compiler) chooseWho(into *counter, who string, mayBeProduct bool) {
	if who == anything {
		return
	}
	if into.who, into.ofProduct = c.scope.products.Find(who); into.ofProduct && mayBeProduct {
		return
	}
	var err error
	into.ofProduct = false
	if into.who, err = c.scope.findActors(who); err != nil {
		if mayBeProduct {
			err = c.scope.unknown("product or actor", who, c.scope.products.Names)
		}
		c.fail("%w", err)
	}
}

// ofAll gathers names from the characters of some actors, or of everyone. It is nil if one is not known.
func (s *Scope) ofAll(who roster.Entry, names func(*Traits) []string) []string {
	traits := s.distinct
	if who.Count > 0 {
		traits = s.traits[s.actors.EntryOf(who.First):][:1]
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
