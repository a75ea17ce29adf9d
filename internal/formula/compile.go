package formula

import (
	"fmt"
	"maps"
	"slices"

	"github.com/expr-lang/expr/ast"
)

// A Compiler turns one formula's tree into terms, and gathers its mistakes.
type Compiler[C any] struct {
	*Language[C]
	Errors []error
	// Probes explain the formula's result.
	Probes []Probe[C]
	// Member is what `.` stands for inside a function over a group, and nil outside one.
	Member *Term[C]
}

// Fail notes a mistake, and returns the term that stands for it.
func (c *Compiler[C]) Fail(format string, args ...any) Term[C] {
	err := fmt.Errorf(format, args...)
	if !slices.ContainsFunc(c.Errors, func(e error) bool { return e.Error() == err.Error() }) {
		c.Errors = append(c.Errors, err)
	}
	return Term[C]{}
}

// Want compiles a node that must be of one kind.
func (c *Compiler[C]) Want(wanted Kind, node ast.Node) Term[C] {
	t := c.Term(node)
	if t.Kind != wanted && t.Kind != Invalid {
		return c.Misfit(node, t, wanted.String())
	}
	return t
}

// Scalar compiles a node that must give one value.
func (c *Compiler[C]) Scalar(node ast.Node) Term[C] {
	t := c.Term(node)
	if !t.IsScalar() && t.Kind != Invalid {
		return c.Misfit(node, t, "one value")
	}
	return t
}

// Misfit is [Compiler.Fail] for a term of the wrong kind.
func (c *Compiler[C]) Misfit(node ast.Node, t Term[C], wanted string) Term[C] {
	if len(t.Labels) > 0 {
		return c.Fail("%s is %s, where %s is needed; pick a field, as in %s.%s", node, t.Kind, wanted, node, t.Labels[0])
	}
	return c.Fail("%s is %s, where %s is needed", node, t.Kind, wanted)
}

// Term compiles a node of any kind.
func (c *Compiler[C]) Term(node ast.Node) Term[C] {
	switch n := node.(type) {
	case *ast.IntegerNode:
		return Constant[C](float64(n.Value))
	case *ast.FloatNode:
		return Constant[C](n.Value)
	case *ast.BoolNode:
		return Test(func(C) bool { return n.Value })
	case *ast.StringNode:
		return Term[C]{Kind: Name, literal: true, Name: func(C) string { return n.Value }}
	case *ast.ArrayNode:
		list := Term[C]{Kind: List}
		for _, item := range n.Nodes {
			list.Parts = append(list.Parts, c.Scalar(item))
		}
		return list
	case *ast.UnaryNode:
		return c.unary(n)
	case *ast.BinaryNode:
		return c.binary(n)
	case *ast.ConditionalNode:
		return c.choice(n)
	case *ast.IdentifierNode, *ast.MemberNode, *ast.PointerNode:
		return c.Watched(node, c.path(node))
	case *ast.BuiltinNode:
		return c.call(node, n.Name, n.Arguments)
	case *ast.CallNode:
		if member, ok := n.Callee.(*ast.MemberNode); ok {
			return c.Watched(node, c.method(member, n.Arguments))
		}
		return c.call(node, n.Callee.String(), n.Arguments)
	}
	return c.Fail("%s is not something that an expression can use", node)
}

func (c *Compiler[C]) call(node ast.Node, name string, args []ast.Node) Term[C] {
	f, found := c.Functions[name]
	switch {
	case !found:
		return c.Fail("%s%w", c.NoSuchFunction, c.Speller.Unknown("function", name, slices.Sorted(maps.Keys(c.Functions))))
	case len(args) < f.Least || len(args) > f.Most:
		return c.Fail("%s has the wrong number of arguments: write %s%s", node, name, f.Usage)
	}
	return f.Compile(c, node, args)
}

func (c *Compiler[C]) method(callee *ast.MemberNode, args []ast.Node) Term[C] {
	method := c.path(callee)
	switch {
	case method.Kind == Invalid:
		return method
	case method.Kind != Method:
		return c.Fail("%s is %s, and not a function", callee, method.Kind)
	case len(args) != 1:
		return c.Fail("%s takes one name in quotes", callee)
	}
	return c.Named(args[0], method.Call)
}

// Named compiles an argument that is a name in quotes, to the term that a function finds for it.
func (c *Compiler[C]) Named(node ast.Node, find func(name string) (Term[C], error)) Term[C] {
	name, ok := c.Quoted(node)
	if !ok {
		return Term[C]{}
	}
	t, err := find(name)
	if err != nil {
		return c.Fail("%w", err)
	}
	return t
}

// Quoted reads an argument that has to be known before the run.
func (c *Compiler[C]) Quoted(node ast.Node) (string, bool) {
	if text, ok := node.(*ast.StringNode); ok {
		return text.Value, true
	}
	c.Fail("%s must be a name in quotes", node)
	return "", false
}

// Watched makes a term one of those that explain a failure.
func (c *Compiler[C]) Watched(node ast.Node, t Term[C]) Term[C] { return c.watchedAs(node.String(), t) }

func (c *Compiler[C]) watchedAs(label string, t Term[C]) Term[C] {
	if t.IsScalar() {
		c.Probes = append(c.Probes, func(in C, seen []Seen) []Seen { return append(seen, Seen{label, t.value(in)}) })
	} else if t.Kind == List {
		for i, part := range t.Labels {
			c.watchedAs(label+"."+part, t.Parts[i])
		}
	}
	return t
}

// path compiles a name and the fields and indices after it.
func (c *Compiler[C]) path(node ast.Node) Term[C] {
	switch n := node.(type) {
	case *ast.IdentifierNode:
		t, err := c.LookUp(n.Value)
		if err != nil {
			return c.Fail("%w", err)
		}
		return t
	case *ast.PointerNode:
		if c.Member == nil || n.Name != "" {
			const example = `all(crowd, .mode == "ground")`
			return c.Fail("a field with nothing before its dot belongs inside a function over a group, as in %s", example)
		}
		return *c.Member
	case *ast.MemberNode:
		return c.part(n, c.path(n.Node))
	}
	return c.Term(node)
}

func (c *Compiler[C]) part(n *ast.MemberNode, whole Term[C]) Term[C] {
	field, isField := n.Property.(*ast.StringNode)
	index, isIndex := n.Property.(*ast.IntegerNode)
	size := len(whole.Parts)
	if whole.Kind == Group {
		size = whole.Size
	}
	switch {
	case whole.Kind == Invalid:
		return whole
	case whole.IsScalar(), whole.Kind == Method:
		return c.Fail("%s is %s, which has no fields", n.Node, whole.Kind)
	case isField && whole.Kind == Group:
		const advice = "or go over them all with all, any, count, len, mean, min or max"
		return c.Fail("%[1]s is a group: pick a member, as in %[1]s[0].%[2]s, %[3]s", n.Node, field.Value, advice)
	case isField:
		if i := slices.Index(whole.Labels, field.Value); i >= 0 {
			if used := whole.Parts[i].Used; used != nil {
				used()
			}
			return whole.Parts[i]
		} else if whole.Open {
			return Term[C]{}
		}
		for i, label := range whole.Labels {
			if label == "stats" && slices.Contains(whole.Parts[i].Labels, field.Value) {
				return c.Fail("%[1]s is a stat: write %[2]s.stats.%[1]s", field.Value, n.Node)
			}
		}
		return c.Fail("%s has an %w", n.Node, c.Speller.Unknown("field", field.Value, whole.Labels))
	case whole.Kind == Record:
		return c.Fail("%s is not a group or a list, so it takes no index", n.Node)
	case !isIndex || index.Value >= size:
		return c.Fail("the index in %s must be a plain number from 0 to %d", n, size-1)
	case whole.Kind == Group:
		return whole.Member(index.Value)
	}
	return whole.Parts[index.Value]
}
