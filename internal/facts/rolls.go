package facts

import (
	"strconv"

	"github.com/expr-lang/expr/ast"

	"github.com/riposte-sim/riposte/exact"
	"github.com/riposte-sim/riposte/internal/formula"
)

// addRolls adds the functions that roll, for one formula. Each call in it has a site of its own, after the given one.
func addRolls(functions map[string]formula.Function[Source], site uint64) {
	functions["chance"] = formula.Function[Source]{
		Least: 1, Most: 1, Usage: "(0.25)",
		Compile: func(c *formula.Compiler[Source], _ ast.Node, args []ast.Node) term {
			if written, _ := strconv.ParseFloat(args[0].String(), 64); written > 1 {
				return c.Fail("a chance is from 0 to 1: for %v%%, write chance(%v)", written, written/100)
			}
			site++
			probability, own := c.Want(formula.Number, args[0]).Read, site
			return formula.Test(func(s Source) bool { return s.Roll(own) < probability(s) })
		},
	}
	functions["random"] = formula.Function[Source]{
		Least: 2, Most: 2, Usage: "(5, 10)",
		Compile: func(c *formula.Compiler[Source], _ ast.Node, args []ast.Node) term {
			site++
			from, to, own := c.Want(formula.Number, args[0]).Read, c.Want(formula.Number, args[1]).Read, site
			return formula.Numeric(func(s Source) float64 {
				share := s.Roll(own)
				return exact.Mul(from(s), 1-share) + exact.Mul(to(s), share) // a mean cannot overflow
			})
		},
	}
}
