package expression

import (
	"math"
	"slices"

	"github.com/expr-lang/expr/ast"
)

func (c *compiler) unary(n *ast.UnaryNode) term {
	switch n.Operator {
	case "+":
		return c.want(numberKind, n.Node)
	case "-":
		a := c.want(numberKind, n.Node).read
		return number(func(w *Watcher) float64 { return -a(w) })
	}
	// The parser gives x not in y the tree of not (x in y). Only the place of the word tells them apart.
	in, isBinary := n.Node.(*ast.BinaryNode)
	if isBinary && in.Operator == "in" && n.Location().From > in.Left.Location().From {
		return c.membership(in, false)
	}
	a := c.want(truthKind, n.Node).read
	return term{kind: truthKind, read: func(w *Watcher) float64 { return 1 - a(w) }}
}

// membership tests that an item equals some part of a list, or that it differs from every part.
// With no value, neither holds.
func (c *compiler) membership(n *ast.BinaryNode, within bool) term {
	item := c.scalar(n.Left)
	var tests []func(*Watcher) bool
	for _, part := range c.want(listKind, n.Right).parts {
		tests = append(tests, c.equality(n, item, part, within))
	}
	if within {
		return truth(func(w *Watcher) bool { return anyHolds(tests, w) })
	}
	if len(tests) == 0 {
		return truth(c.equality(n, item, item, true))
	}
	return truth(func(w *Watcher) bool { return allHold(tests, w) })
}

func (c *compiler) binary(n *ast.BinaryNode) term {
	switch n.Operator {
	case "&&", "and":
		a, b := c.want(truthKind, n.Left).read, c.want(truthKind, n.Right).read
		return truth(func(w *Watcher) bool { return a(w) > 0 && b(w) > 0 })
	case "||", "or":
		a, b := c.want(truthKind, n.Left).read, c.want(truthKind, n.Right).read
		return truth(func(w *Watcher) bool { return a(w) > 0 || b(w) > 0 })
	case "==", "!=":
		return truth(c.equality(n, c.term(n.Left), c.term(n.Right), n.Operator == "=="))
	case "in":
		return c.membership(n, true)
	case "<", "<=", ">", ">=", "+", "-", "*", "/", "%":
		return arithmetic(n.Operator, c.want(numberKind, n.Left).read, c.want(numberKind, n.Right).read)
	}
	const operators = "+ - * / % == != < <= > >= in && || ! and ?:"
	return c.fail("the operator %s is not one that an expression can use; there are %s", n.Operator, operators)
}

func anyHolds(tests []func(*Watcher) bool, w *Watcher) bool {
	return slices.ContainsFunc(tests, func(test func(*Watcher) bool) bool { return test(w) })
}

func allHold(tests []func(*Watcher) bool, w *Watcher) bool {
	return !slices.ContainsFunc(tests, func(test func(*Watcher) bool) bool { return !test(w) })
}

func arithmetic(operator string, a, b reader) term {
	result := term{kind: truthKind}
	switch operator {
	case "<":
		result.read = func(w *Watcher) float64 { return oneIf(a(w) < b(w)) }
	case "<=":
		result.read = func(w *Watcher) float64 { return oneIf(a(w) <= b(w)) }
	case ">":
		result.read = func(w *Watcher) float64 { return oneIf(a(w) > b(w)) }
	case ">=":
		result.read = func(w *Watcher) float64 { return oneIf(a(w) >= b(w)) }
	case "+":
		return number(func(w *Watcher) float64 { return a(w) + b(w) })
	case "-":
		return number(func(w *Watcher) float64 { return a(w) - b(w) })
	case "*":
		return number(func(w *Watcher) float64 { return float64(a(w) * b(w)) })
	case "%":
		return number(func(w *Watcher) float64 { return math.Mod(a(w), b(w)) })
	default:
		return number(func(w *Watcher) float64 {
			if divisor := b(w); divisor != 0 {
				return a(w) / divisor
			}
			return noValue
		})
	}
	return result
}

// equality tests that two terms are the same, or that they differ. With no value, neither holds.
func (c *compiler) equality(n ast.Node, a, b term, same bool) func(*Watcher) bool {
	switch {
	case a.kind == invalidKind || b.kind == invalidKind:
		return nil
	case a.kind != b.kind || a.kind == recordKind || a.kind == groupKind:
		c.fail("%s compares %s with %s", n, a.kind, b.kind)
		return nil
	case len(a.parts) != len(b.parts):
		c.fail("%s compares a list of %d with a list of %d", n, len(a.parts), len(b.parts))
		return nil
	case a.kind == listKind:
		var against []func(*Watcher) bool // one part settles it: by not being the same, or by differing
		for i := range a.parts {
			test := c.equality(n, a.parts[i], b.parts[i], same)
			against = append(against, func(w *Watcher) bool { return test(w) != same })
		}
		return func(w *Watcher) bool { return anyHolds(against, w) != same }
	case a.kind == nameKind:
		c.checkLiteral(a, b)
		c.checkLiteral(b, a)
		left, right := a.name, b.name
		return func(w *Watcher) bool { return (left(w) == right(w)) == same }
	}
	left, right := a.read, b.read
	if same {
		return func(w *Watcher) bool { return left(w) == right(w) }
	}
	return func(w *Watcher) bool { return math.Abs(left(w)-right(w)) > 0 }
}

// checkLiteral refuses a name in quotes that the other side can never be.
func (c *compiler) checkLiteral(quoted, other term) {
	if quoted.literal && other.check != nil {
		if err := other.check(quoted.name(nil)); err != nil {
			c.fail("%w", err)
		}
	}
}

func (c *compiler) choice(n *ast.ConditionalNode) term {
	holds := c.want(truthKind, n.Cond).read
	given, other := n.Exp1, n.Exp2
	_, swapped := given.(*ast.NilNode)
	if swapped {
		given, other = other, given
	}
	yes := c.scalar(given)
	no := term{read: constant(noValue).read, name: func(*Watcher) string { return "" }}
	switch _, undecided := other.(*ast.NilNode); {
	case undecided:
	case yes.kind == invalidKind:
		c.scalar(other)
	default:
		no = c.want(yes.kind, other)
	}
	pick := func(w *Watcher) *term {
		if holds(w) > 0 != swapped {
			return &yes
		}
		return &no
	}
	return term{
		kind: yes.kind,
		read: func(w *Watcher) float64 { return pick(w).read(w) },
		name: func(w *Watcher) string { return pick(w).name(w) },
	}
}
