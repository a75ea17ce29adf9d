package formula

import (
	"math"
	"slices"

	"github.com/expr-lang/expr/ast"
)

func (c *Compiler[C]) unary(n *ast.UnaryNode) Term[C] {
	switch n.Operator {
	case "+":
		return c.Want(Number, n.Node)
	case "-":
		a := c.Want(Number, n.Node).Read
		return Numeric(func(in C) float64 { return -a(in) })
	}
	// The parser gives x not in y the tree of not (x in y). Only the place of the word tells them apart.
	in, isBinary := n.Node.(*ast.BinaryNode)
	if isBinary && in.Operator == "in" && n.Location().From > in.Left.Location().From {
		return c.membership(in, false)
	}
	a := c.Want(Truth, n.Node).Read
	return Term[C]{Kind: Truth, Read: func(in C) float64 { return 1 - a(in) }}
}

// membership tests that an item equals some part of a list, or that it differs from every part.
// With no value, neither holds.
func (c *Compiler[C]) membership(n *ast.BinaryNode, within bool) Term[C] {
	item := c.Scalar(n.Left)
	var tests []func(C) bool
	for _, part := range c.Want(List, n.Right).Parts {
		tests = append(tests, c.equality(n, item, part, within))
	}
	if within {
		return Test(func(in C) bool { return anyHolds(tests, in) })
	}
	if len(tests) == 0 {
		return Test(c.equality(n, item, item, true))
	}
	return Test(func(in C) bool { return allHold(tests, in) })
}

func (c *Compiler[C]) binary(n *ast.BinaryNode) Term[C] {
	switch n.Operator {
	case "&&", "and":
		a, b := c.Want(Truth, n.Left).Read, c.Want(Truth, n.Right).Read
		return Test(func(in C) bool { return a(in) > 0 && b(in) > 0 })
	case "||", "or":
		a, b := c.Want(Truth, n.Left).Read, c.Want(Truth, n.Right).Read
		return Test(func(in C) bool { return a(in) > 0 || b(in) > 0 })
	case "==", "!=":
		return Test(c.equality(n, c.Term(n.Left), c.Term(n.Right), n.Operator == "=="))
	case "in":
		return c.membership(n, true)
	case "<", "<=", ">", ">=", "+", "-", "*", "/", "%":
		return arithmetic(n.Operator, c.Want(Number, n.Left).Read, c.Want(Number, n.Right).Read)
	}
	const operators = "+ - * / % == != < <= > >= in && || ! and ?:"
	return c.Fail("the operator %s is not one that an expression can use; there are %s", n.Operator, operators)
}

func anyHolds[C any](tests []func(C) bool, in C) bool {
	return slices.ContainsFunc(tests, func(test func(C) bool) bool { return test(in) })
}

func allHold[C any](tests []func(C) bool, in C) bool {
	return !slices.ContainsFunc(tests, func(test func(C) bool) bool { return !test(in) })
}

func arithmetic[C any](operator string, a, b func(C) float64) Term[C] {
	result := Term[C]{Kind: Truth}
	switch operator {
	case "<":
		result.Read = func(in C) float64 { return OneIf(a(in) < b(in)) }
	case "<=":
		result.Read = func(in C) float64 { return OneIf(a(in) <= b(in)) }
	case ">":
		result.Read = func(in C) float64 { return OneIf(a(in) > b(in)) }
	case ">=":
		result.Read = func(in C) float64 { return OneIf(a(in) >= b(in)) }
	case "+":
		return Numeric(func(in C) float64 { return finite(a(in) + b(in)) })
	case "-":
		return Numeric(func(in C) float64 { return finite(a(in) - b(in)) })
	case "*":
		return Numeric(func(in C) float64 { return finite(float64(a(in) * b(in))) })
	case "%":
		return Numeric(func(in C) float64 { return math.Mod(a(in), b(in)) })
	default:
		return Numeric(func(in C) float64 {
			if divisor := b(in); divisor != 0 {
				return finite(a(in) / divisor)
			}
			return NoValue
		})
	}
	return result
}

// finite leaves an overflow with no value.
func finite(x float64) float64 {
	if math.Abs(x) > math.MaxFloat64 {
		return NoValue
	}
	return x
}

// equality tests that two terms are the same, or that they differ. With no value, neither holds.
func (c *Compiler[C]) equality(n ast.Node, a, b Term[C], same bool) func(C) bool {
	switch {
	case a.Kind == Invalid || b.Kind == Invalid:
		return nil
	case a.Kind != b.Kind || a.Kind > List:
		c.Fail("%s compares %s with %s", n, a.Kind, b.Kind)
		return nil
	case len(a.Parts) != len(b.Parts):
		c.Fail("%s compares a list of %d with a list of %d", n, len(a.Parts), len(b.Parts))
		return nil
	case a.Kind == List:
		var against []func(C) bool // one part settles it: by not being the same, or by differing
		for i := range a.Parts {
			test := c.equality(n, a.Parts[i], b.Parts[i], same)
			against = append(against, func(in C) bool { return test(in) != same })
		}
		return func(in C) bool { return anyHolds(against, in) != same }
	case a.Kind == Name:
		c.checkLiteral(a, b)
		c.checkLiteral(b, a)
		left, right := a.Name, b.Name
		return func(in C) bool { return (left(in) == right(in)) == same }
	}
	left, right := a.Read, b.Read
	if same {
		return func(in C) bool { return left(in) == right(in) }
	}
	return func(in C) bool { return math.Abs(left(in)-right(in)) > 0 }
}

// checkLiteral refuses a name in quotes that the other side can never be.
func (c *Compiler[C]) checkLiteral(quoted, other Term[C]) {
	if quoted.literal && other.Check != nil {
		var none C
		if err := other.Check(quoted.Name(none)); err != nil {
			c.Fail("%w", err)
		}
	}
}

func (c *Compiler[C]) choice(n *ast.ConditionalNode) Term[C] {
	holds := c.Want(Truth, n.Cond).Read
	given, other := n.Exp1, n.Exp2
	_, swapped := given.(*ast.NilNode)
	if swapped {
		given, other = other, given
	}
	yes := c.Scalar(given)
	no := Term[C]{Read: Constant[C](NoValue).Read, Name: func(C) string { return "" }}
	switch _, undecided := other.(*ast.NilNode); {
	case undecided:
	case yes.Kind == Invalid:
		c.Scalar(other)
	default:
		no = c.Want(yes.Kind, other)
	}
	pick := func(in C) *Term[C] {
		if holds(in) > 0 != swapped {
			return &yes
		}
		return &no
	}
	return Term[C]{
		Kind: yes.Kind,
		Read: func(in C) float64 { return pick(in).Read(in) },
		Name: func(in C) string { return pick(in).Name(in) },
	}
}
