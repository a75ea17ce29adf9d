package expression

import (
	"github.com/expr-lang/expr/ast"

	"github.com/riposte-sim/riposte/internal/formula"
)

type compileCall func(c *compiler, call ast.Node, args []ast.Node) term

// functions lists all that an expression can call. Each gives the same bits on every platform.
func (s *Scope) functions() map[string]formula.Function[*Watcher] {
	const ofMembers, ofEvents = "(group, .field)", `("type", "actor", "name", "reason"), stopping after any`
	const ofEither = "(a, b, ...) or with (group, .field)"
	all := formula.Arithmetic[*Watcher]()
	add := func(name string, least, most int, usage string, compile compileCall) {
		inScope := func(c *formula.Compiler[*Watcher], call ast.Node, args []ast.Node) term {
			return compile(&compiler{c, s}, call, args)
		}
		all[name] = formula.Function[*Watcher]{Least: least, Most: most, Usage: usage, Compile: inScope}
	}
	add("min", 2, formula.MaxLength, ofEither, extreme(formula.Lower))
	add("max", 2, formula.MaxLength, ofEither, extreme(formula.Higher))

	add("alive", 0, 1, `(), with (group) or with ("team")`, (*compiler).alive)
	add("products", 1, 1, `("state")`, (*compiler).inState)
	add("len", 1, 1, "(group)", (*compiler).size)
	add("all", 2, 2, "(group, condition)", search(false, false))
	add("any", 2, 2, "(group, condition)", search(true, true))
	add("none", 2, 2, "(group, condition)", search(true, false))
	add("sum", 2, 2, ofMembers, (*compiler).sum)
	add("mean", 2, 2, ofMembers, (*compiler).mean)

	add("count", 1, 4, ofEvents+", or with (group, condition)", (*compiler).count)
	add("first", 1, 4, ofEvents, ofTally(func(t *tally) float64 { return t.first }))
	add("last", 1, 4, ofEvents, ofTally(func(t *tally) float64 { return t.last }))
	add("lowest", 1, 1, "(x)", soFar(formula.Lower))
	add("highest", 1, 1, "(x)", soFar(formula.Higher))

	s.addLevel(all)
	add("actor", 1, 1, `("name")`, named(s.namedActor))
	add("product", 1, 1, `("name")`, named(s.namedProduct))
	return all
}

func extreme(pick func(a, b float64) float64) compileCall {
	return func(c *compiler, call ast.Node, args []ast.Node) term {
		first := c.Term(args[0])
		if len(args) == 2 && (first.Kind == formula.Group || first.Kind == formula.Invalid) {
			return c.Watched(call, formula.Numeric(c.over(first, formula.Number, args[1]).fold(pick)))
		}
		return c.Extreme(pick, first, args)
	}
}

// soFar follows a number from tick to tick, and gives its extreme.
func soFar(pick func(a, b float64) float64) compileCall {
	return func(c *compiler, call ast.Node, args []ast.Node) term {
		if c.Member != nil {
			const example = "highest(max(crowd, .position.y))"
			return c.Fail("%s cannot follow each member of a group; put it outside, as in %s", call, example)
		}
		outer := c.Probes
		x := c.Want(formula.Number, args[0]).Read
		c.Probes = outer
		index := len(c.scope.trackers)
		c.scope.trackers = append(c.scope.trackers, tracker{x, pick})
		return c.Watched(call, formula.Numeric(func(w *Watcher) float64 { return w.extremes[index] }))
	}
}

func named(find func(string) (term, error)) compileCall {
	return func(c *compiler, _ ast.Node, args []ast.Node) term { return c.Named(args[0], find) }
}
