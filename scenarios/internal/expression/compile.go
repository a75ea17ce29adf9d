package expression

import (
	"fmt"
	"maps"
	"slices"

	"github.com/expr-lang/expr/ast"
)

// A compiler turns one expression's tree into terms, and gathers its mistakes.
type compiler struct {
	scope  *Scope
	errors []error
	probes []probe
	// member is what `.` stands for inside a function over a group, and nil outside one.
	member *term
	// botScope holds all the names of a bot's condition, and is nil for any other expression.
	botScope *term
}

func (c *compiler) fail(format string, args ...any) term {
	err := fmt.Errorf(format, args...)
	if !slices.ContainsFunc(c.errors, func(e error) bool { return e.Error() == err.Error() }) {
		c.errors = append(c.errors, err)
	}
	return term{}
}

// want compiles a node that must be of one kind.
func (c *compiler) want(wanted kind, node ast.Node) term {
	t := c.term(node)
	if t.kind != wanted && t.kind != invalidKind {
		return c.misfit(node, t, wanted.String())
	}
	return t
}

// scalar compiles a node that must give one value.
func (c *compiler) scalar(node ast.Node) term {
	t := c.term(node)
	if !t.isScalar() && t.kind != invalidKind {
		return c.misfit(node, t, "one value")
	}
	return t
}

func (c *compiler) misfit(node ast.Node, t term, wanted string) term {
	if len(t.labels) > 0 {
		return c.fail("%s is %s, where %s is needed; pick a field, as in %s.%s", node, t.kind, wanted, node, t.labels[0])
	}
	return c.fail("%s is %s, where %s is needed", node, t.kind, wanted)
}

func (c *compiler) term(node ast.Node) term {
	switch n := node.(type) {
	case *ast.IntegerNode:
		return constant(float64(n.Value))
	case *ast.FloatNode:
		return constant(n.Value)
	case *ast.BoolNode:
		return truth(func(*Watcher) bool { return n.Value })
	case *ast.StringNode:
		return term{kind: nameKind, literal: true, name: func(*Watcher) string { return n.Value }}
	case *ast.ArrayNode:
		list := term{kind: listKind}
		for _, item := range n.Nodes {
			list.parts = append(list.parts, c.scalar(item))
		}
		return list
	case *ast.UnaryNode:
		return c.unary(n)
	case *ast.BinaryNode:
		return c.binary(n)
	case *ast.ConditionalNode:
		return c.choice(n)
	case *ast.IdentifierNode, *ast.MemberNode, *ast.PointerNode:
		return c.watched(node, c.path(node))
	case *ast.BuiltinNode:
		return c.call(node, n.Name, n.Arguments)
	case *ast.CallNode:
		return c.call(node, n.Callee.String(), n.Arguments)
	}
	return c.fail("%s is not something that an expression can use", node)
}

func (c *compiler) call(node ast.Node, name string, args []ast.Node) term {
	f, found := c.scope.functions[name]
	switch {
	case c.botScope != nil && !slices.Contains(botFunctions, name):
		return c.fail("for a bot, that is an %w", c.scope.unknown("function", name, botFunctions))
	case !found:
		return c.fail("%w", c.scope.unknown("function", name, slices.Sorted(maps.Keys(c.scope.functions))))
	case len(args) < f.least || len(args) > f.most:
		return c.fail("%s has the wrong number of arguments: write %s%s", node, name, f.usage)
	}
	return f.compile(c, node, args)
}

// watched makes a term one of those that explain a failure.
func (c *compiler) watched(node ast.Node, t term) term { return c.watchedAs(node.String(), t) }

func (c *compiler) watchedAs(label string, t term) term {
	if t.isScalar() {
		c.probes = append(c.probes, func(w *Watcher, seen []Seen) []Seen { return append(seen, Seen{label, t.value(w)}) })
	} else if t.kind == listKind {
		for i, part := range t.labels {
			c.watchedAs(label+"."+part, t.parts[i])
		}
	}
	return t
}

// path compiles a name and the fields and indices after it.
func (c *compiler) path(node ast.Node) term {
	switch n := node.(type) {
	case *ast.IdentifierNode:
		if c.botScope != nil {
			if i := slices.Index(c.botScope.labels, n.Value); i >= 0 {
				return c.botScope.parts[i]
			}
			return c.fail("a bot sees only self, target, tick and time, and not %s", n)
		}
		t, err := c.scope.lookUp(n.Value)
		if err != nil {
			return c.fail("%w", err)
		}
		return t
	case *ast.PointerNode:
		if c.member == nil || n.Name != "" {
			const example = `all(crowd, .mode == "ground")`
			return c.fail("a field with nothing before its dot belongs inside a function over a group, as in %s", example)
		}
		return *c.member
	case *ast.MemberNode:
		return c.part(n, c.path(n.Node))
	}
	return c.term(node)
}

func (c *compiler) part(n *ast.MemberNode, whole term) term {
	field, isField := n.Property.(*ast.StringNode)
	index, isIndex := n.Property.(*ast.IntegerNode)
	size := len(whole.parts)
	if whole.kind == groupKind {
		size = c.scope.entryOf(whole).Count
	}
	switch {
	case whole.kind == invalidKind:
		return whole
	case whole.isScalar():
		return c.fail("%s is %s, which has no fields", n.Node, whole.kind)
	case isField && whole.kind == groupKind:
		const advice = "or go over them all with all, any, count, len, mean, min or max"
		return c.fail("%[1]s is a group: pick a member, as in %[1]s[0].%[2]s, %[3]s", n.Node, field.Value, advice)
	case isField:
		if i := slices.Index(whole.labels, field.Value); i >= 0 {
			c.scope.needsCombatStats = c.scope.needsCombatStats || whole.parts[i].needsCombatStats
			return whole.parts[i]
		} else if whole.open {
			return term{}
		}
		return c.fail("%s has an %w", n.Node, c.scope.unknown("field", field.Value, whole.labels))
	case whole.kind == recordKind:
		return c.fail("%s is not a group or a list, so it takes no index", n.Node)
	case !isIndex || index.Value >= size:
		return c.fail("the index in %s must be a plain number from 0 to %d", n, size-1)
	case whole.kind == groupKind:
		return c.scope.member(whole, index.Value)
	}
	return whole.parts[index.Value]
}
