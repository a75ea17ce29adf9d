package expression

import (
	"strings"

	"github.com/expr-lang/expr/ast"

	"github.com/riposte-sim/riposte/internal/formula"
	"github.com/riposte-sim/riposte/internal/roster"
)

// group makes the term of an entry of actors or, for the complement of its number, of products.
func (s *Scope) group(handle int) term {
	t := term{Kind: formula.Group, Handle: handle}
	t.Size, t.Member = s.entryOf(t).Count, func(index int) term {
		if handle < 0 {
			return s.product(^handle, index)
		}
		return s.actor(handle, index)
	}
	return t
}

func (s *Scope) entryOf(group term) roster.Entry {
	if group.Handle < 0 {
		return s.products.Entries[^group.Handle]
	}
	return s.actors.Entries[group.Handle]
}

// A loop reads one value from each member of a group.
type loop struct {
	group  roster.Entry
	each   reader
	probes []probe
}

// over compiles the part of a call that is read for each member. Loops do not nest, so that an
// expression's cost grows only in step with the group.
func (c *compiler) over(group term, wanted formula.Kind, body ast.Node) loop {
	var l loop
	var member term
	if group.Kind == formula.Group {
		l.group, member = c.scope.entryOf(group), group.Member(eachMember)
	}
	if c.Member != nil {
		c.Fail("a function over a group cannot stand inside another")
	}
	outer, outerProbes := c.Member, c.Probes
	c.Member, c.Probes = &member, nil
	l.each, l.probes = c.Want(wanted, body).Read, c.Probes
	c.Member, c.Probes = outer, outerProbes
	return l
}

func (l loop) fold(combine func(a, b float64) float64) reader {
	return func(w *Watcher) float64 {
		defer w.endLoop()
		w.member, w.looping = 0, true
		result := l.each(w)
		for w.member = 1; w.member < l.group.Count; w.member++ {
			result = combine(result, l.each(w))
		}
		return result
	}
}

// invariant makes a reading of the whole world once in a loop, and not for each member.
func invariant(read reader) reader {
	key := &read
	return func(w *Watcher) float64 {
		if !w.looping {
			return read(w)
		}
		for _, known := range w.invariants {
			if known.of == key {
				return known.value
			}
		}
		value := read(w)
		w.invariants = append(w.invariants, reading{key, value})
		return value
	}
}

type reading struct {
	of    *reader
	value float64
}

func (w *Watcher) endLoop() { w.looping, w.invariants = false, w.invariants[:0] }

func (l loop) total() reader { return l.fold(func(a, b float64) float64 { return a + b }) }

// find stops at the first member whose condition is as given.
func (l loop) find(w *Watcher, holds bool) bool {
	defer w.endLoop()
	for w.member, w.looping = 0, true; w.member < l.group.Count; w.member++ {
		if (l.each(w) > 0) == holds {
			return true
		}
	}
	return false
}

// search looks for a member whose condition is as given. Such a member explains the result.
func search(holds, ifFound bool) compileCall {
	return func(c *compiler, call ast.Node, args []ast.Node) term {
		l := c.over(c.Want(formula.Group, args[0]), formula.Truth, args[1])
		label := call.String()
		c.Probes = append(c.Probes, func(w *Watcher, seen []formula.Seen) []formula.Seen {
			if !l.find(w, holds) {
				return append(seen, formula.Seen{Name: label, Value: formula.ValueOf(!ifFound)})
			}
			from := len(seen)
			for _, probe := range l.probes {
				seen = probe(w, seen)
			}
			for i := from; i < len(seen); i++ {
				if strings.HasPrefix(seen[i].Name, ".") {
					seen[i].Name = l.group.MemberName(w.member) + seen[i].Name
				}
			}
			return seen
		})
		return formula.Test(func(w *Watcher) bool { return l.find(w, holds) == ifFound })
	}
}

func (c *compiler) size(call ast.Node, args []ast.Node) term {
	group := c.Want(formula.Group, args[0])
	if group.Kind == formula.Invalid {
		return group
	}
	return c.Watched(call, formula.Constant[*Watcher](float64(group.Size)))
}

func (c *compiler) sum(call ast.Node, args []ast.Node) term {
	return c.Watched(call, formula.Numeric(c.over(c.Want(formula.Group, args[0]), formula.Number, args[1]).total()))
}

func (c *compiler) mean(call ast.Node, args []ast.Node) term {
	l := c.over(c.Want(formula.Group, args[0]), formula.Number, args[1])
	total := l.total()
	return c.Watched(call, formula.Numeric(func(w *Watcher) float64 { return total(w) / float64(l.group.Count) }))
}

// count counts the members that meet a condition, or else events.
func (c *compiler) count(call ast.Node, args []ast.Node) term {
	if _, isType := args[0].(*ast.StringNode); isType || len(args) != 2 {
		return ofTally(func(t *tally) float64 { return t.count })(c, call, args)
	}
	return c.Watched(call, formula.Numeric(c.over(c.Want(formula.Group, args[0]), formula.Truth, args[1]).total()))
}
