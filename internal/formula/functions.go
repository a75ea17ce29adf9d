package formula

import (
	"math"
	"slices"

	"github.com/expr-lang/expr/ast"
)

// CompileCall compiles one call of a function.
type CompileCall[C any] func(c *Compiler[C], call ast.Node, args []ast.Node) Term[C]

// Function is something that a formula can call.
type Function[C any] struct {
	// Least and Most count its arguments, which Usage shows.
	Least, Most int
	Usage       string
	Compile     CompileCall[C]
}

// Arithmetic lists the functions that every language has. Each gives the same bits on every platform.
func Arithmetic[C any]() map[string]Function[C] {
	return map[string]Function[C]{
		"abs":      {1, 1, "(x)", ofNumber[C](math.Abs)},
		"ceil":     {1, 1, "(x)", ofNumber[C](math.Ceil)},
		"floor":    {1, 1, "(x)", ofNumber[C](math.Floor)},
		"round":    {1, 1, "(x)", ofNumber[C](math.Round)},
		"sqrt":     {1, 1, "(x)", ofNumber[C](math.Sqrt)},
		"near":     {2, 3, "(a, b) or with (a, b, tolerance)", (*Compiler[C]).near},
		"distance": {2, 2, "(a.position, b.position)", (*Compiler[C]).distance},
		"min":      {2, MaxLength, "(a, b, ...)", extreme[C](Lower)},
		"max":      {2, MaxLength, "(a, b, ...)", extreme[C](Higher)},
	}
}

// Lower is the pick of min.
func Lower(a, b float64) float64 { return min(a, b) }

// Higher is the pick of max.
func Higher(a, b float64) float64 { return max(a, b) }

func ofNumber[C any](f func(float64) float64) CompileCall[C] {
	return func(c *Compiler[C], _ ast.Node, args []ast.Node) Term[C] {
		x := c.Want(Number, args[0]).Read
		return Numeric(func(in C) float64 { return f(x(in)) })
	}
}

// defaultTolerance is a millimetre, for near.
const defaultTolerance = 0.001

func (c *Compiler[C]) near(_ ast.Node, args []ast.Node) Term[C] {
	a, b := c.Want(Number, args[0]).Read, c.Want(Number, args[1]).Read
	tolerance := Constant[C](defaultTolerance).Read
	if len(args) == 3 {
		tolerance = c.Want(Number, args[2]).Read
	}
	const slack = 1 + 1e-9 // keeps 1.1 within 0.1 of 1, whatever binary floats make of them
	return Test(func(in C) bool { return math.Abs(a(in)-b(in)) <= tolerance(in)*slack })
}

func (c *Compiler[C]) distance(_ ast.Node, args []ast.Node) Term[C] {
	a, b := c.point(args[0]), c.point(args[1])
	return Numeric(func(in C) float64 {
		squares := 0.0
		for i := range a {
			gap := a[i].Read(in) - b[i].Read(in)
			squares += float64(gap * gap)
		}
		return finite(math.Sqrt(squares))
	})
}

func (c *Compiler[C]) point(node ast.Node) []Term[C] {
	t := c.Want(List, node)
	notNumber := func(part Term[C]) bool { return part.Kind != Number && part.Kind != Invalid }
	if t.Kind == List && (len(t.Parts) != 3 || slices.ContainsFunc(t.Parts, notNumber)) {
		c.Fail("%s is not a point: that is three numbers", node)
	}
	return t.Parts
}

func extreme[C any](pick func(a, b float64) float64) CompileCall[C] {
	return func(c *Compiler[C], _ ast.Node, args []ast.Node) Term[C] {
		return c.Extreme(pick, c.Term(args[0]), args)
	}
}

// Extreme picks among numbers, of which the first is compiled already.
func (c *Compiler[C]) Extreme(pick func(a, b float64) float64, first Term[C], args []ast.Node) Term[C] {
	if first.Kind != Number && first.Kind != Invalid {
		return c.Misfit(args[0], first, Number.String())
	}
	best := first.Read
	for _, arg := range args[1:] {
		a, b := best, c.Want(Number, arg).Read
		best = func(in C) float64 { return pick(a(in), b(in)) }
	}
	return Numeric(best)
}
