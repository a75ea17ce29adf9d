package expression

import (
	"math"
	"slices"

	"github.com/expr-lang/expr/ast"
)

type compileCall func(c *compiler, call ast.Node, args []ast.Node) term

type function struct {
	least, most int // arguments
	usage       string
	compile     compileCall
}

// functions lists all that an expression can call. Each gives the same bits on every platform.
func functions() map[string]function {
	const ofMembers, ofEvents = "(group, .field)", `("type", "actor", "name", "reason"), stopping after any`
	const ofEither = "(a, b, ...) or with (group, .field)"
	return map[string]function{
		"abs":      {1, 1, "(x)", ofNumber(math.Abs)},
		"ceil":     {1, 1, "(x)", ofNumber(math.Ceil)},
		"floor":    {1, 1, "(x)", ofNumber(math.Floor)},
		"round":    {1, 1, "(x)", ofNumber(math.Round)},
		"sqrt":     {1, 1, "(x)", ofNumber(math.Sqrt)},
		"near":     {2, 3, "(a, b) or with (a, b, tolerance)", (*compiler).near},
		"distance": {2, 2, "(a.position, b.position)", (*compiler).distance},
		"min":      {2, MaxLength, ofEither, extreme(lower)},
		"max":      {2, MaxLength, ofEither, extreme(higher)},

		"alive":    {0, 1, `(), with (group) or with ("team")`, (*compiler).alive},
		"products": {1, 1, `("state")`, (*compiler).inState},
		"len":      {1, 1, "(group)", (*compiler).size},
		"all":      {2, 2, "(group, condition)", search(false, false)},
		"any":      {2, 2, "(group, condition)", search(true, true)},
		"none":     {2, 2, "(group, condition)", search(true, false)},
		"sum":      {2, 2, ofMembers, (*compiler).sum},
		"mean":     {2, 2, ofMembers, (*compiler).mean},

		"count":   {1, 4, ofEvents + ", or with (group, condition)", (*compiler).count},
		"first":   {1, 4, ofEvents, ofTally(func(t *tally) float64 { return t.first })},
		"last":    {1, 4, ofEvents, ofTally(func(t *tally) float64 { return t.last })},
		"lowest":  {1, 1, "(x)", soFar(lower)},
		"highest": {1, 1, "(x)", soFar(higher)},

		"actor":   {1, 1, `("name")`, named((*Scope).namedActor)},
		"product": {1, 1, `("name")`, named((*Scope).namedProduct)},
	}
}

func lower(a, b float64) float64  { return min(a, b) }
func higher(a, b float64) float64 { return max(a, b) }

func ofNumber(f func(float64) float64) compileCall {
	return func(c *compiler, _ ast.Node, args []ast.Node) term {
		x := c.want(numberKind, args[0]).read
		return number(func(w *Watcher) float64 { return f(x(w)) })
	}
}

// defaultTolerance is a millimetre, for near.
const defaultTolerance = 0.001

func (c *compiler) near(_ ast.Node, args []ast.Node) term {
	a, b, tolerance := c.want(numberKind, args[0]).read, c.want(numberKind, args[1]).read, constant(defaultTolerance).read
	if len(args) == 3 {
		tolerance = c.want(numberKind, args[2]).read
	}
	const slack = 1 + 1e-9 // keeps 1.1 within 0.1 of 1, whatever binary floats make of them
	return truth(func(w *Watcher) bool { return math.Abs(a(w)-b(w)) <= tolerance(w)*slack })
}

func (c *compiler) distance(_ ast.Node, args []ast.Node) term {
	a, b := c.point(args[0]), c.point(args[1])
	return number(func(w *Watcher) float64 {
		squares := 0.0
		for i := range a {
			gap := a[i].read(w) - b[i].read(w)
			squares += float64(gap * gap)
		}
		return math.Sqrt(squares)
	})
}

func (c *compiler) point(node ast.Node) []term {
	t := c.want(listKind, node)
	notNumber := func(part term) bool { return part.kind != numberKind && part.kind != invalidKind }
	if t.kind == listKind && (len(t.parts) != 3 || slices.ContainsFunc(t.parts, notNumber)) {
		c.fail("%s is not a point: that is three numbers", node)
	}
	return t.parts
}

func extreme(pick func(a, b float64) float64) compileCall {
	return func(c *compiler, call ast.Node, args []ast.Node) term {
		first := c.term(args[0])
		switch {
		case len(args) == 2 && (first.kind == groupKind || first.kind == invalidKind):
			return c.watched(call, number(c.over(first, numberKind, args[1]).fold(pick)))
		case first.kind != numberKind && first.kind != invalidKind:
			return c.misfit(args[0], first, numberKind.String())
		}
		best := first.read
		for _, arg := range args[1:] {
			a, b := best, c.want(numberKind, arg).read
			best = func(w *Watcher) float64 { return pick(a(w), b(w)) }
		}
		return number(best)
	}
}

// soFar follows a number from tick to tick, and gives its extreme.
func soFar(pick func(a, b float64) float64) compileCall {
	return func(c *compiler, call ast.Node, args []ast.Node) term {
		if c.member != nil {
			const example = "highest(max(crowd, .position.y))"
			return c.fail("%s cannot follow each member of a group; put it outside, as in %s", call, example)
		}
		outer := c.probes
		x := c.want(numberKind, args[0]).read
		c.probes = outer
		index := len(c.scope.trackers)
		c.scope.trackers = append(c.scope.trackers, tracker{x, pick})
		return c.watched(call, number(func(w *Watcher) float64 { return w.extremes[index] }))
	}
}

func named(find func(*Scope, string) (term, error)) compileCall {
	return func(c *compiler, _ ast.Node, args []ast.Node) term {
		name, ok := c.quoted(args[0])
		if !ok {
			return term{}
		}
		t, err := find(c.scope, name)
		if err != nil {
			return c.fail("%w", err)
		}
		return t
	}
}

// quoted reads an argument that has to be known before the run.
func (c *compiler) quoted(node ast.Node) (string, bool) {
	if text, ok := node.(*ast.StringNode); ok {
		return text.Value, true
	}
	c.fail("%s must be a name in quotes", node)
	return "", false
}
