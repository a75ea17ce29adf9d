package expression

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/expr-lang/expr/ast"
	"github.com/expr-lang/expr/builtin"
	"github.com/expr-lang/expr/conf"
	"github.com/expr-lang/expr/file"
	"github.com/expr-lang/expr/parser"
	"github.com/expr-lang/expr/parser/lexer"
)

// MaxLength is the most characters in one expression.
const MaxLength = 4096

// Expression is a compiled condition or metric. It is immutable.
type Expression struct {
	root   term
	probes []probe
}

// A probe adds what one part of an expression comes to.
type probe func(w *Watcher, seen []Seen) []Seen

// Holds evaluates a condition.
func (e *Expression) Holds(w *Watcher) bool { return e.root.read(w) > 0 }

// Value evaluates a metric.
func (e *Expression) Value(w *Watcher) Value { return e.root.value(w) }

// Seen lists what the expression reads from the run, once each, to explain its result.
func (e *Expression) Seen(w *Watcher) []Seen {
	var all []Seen
	for _, probe := range e.probes {
		all = probe(w, all)
	}
	once := []Seen{}
	for _, seen := range all {
		if !slices.Contains(once, seen) {
			once = append(once, seen)
		}
	}
	return once
}

// Condition compiles an expression that is true or false, or returns all its mistakes.
func (s *Scope) Condition(source string) (*Expression, []error) {
	return s.compile(source, func(c *compiler, node ast.Node) term { return c.want(truthKind, node) })
}

// Metric compiles an expression that gives one [Value], or returns all its mistakes.
func (s *Scope) Metric(source string) (*Expression, []error) {
	return s.compile(source, (*compiler).scalar)
}

func (s *Scope) compile(source string, root func(*compiler, ast.Node) term) (*Expression, []error) {
	c := compiler{scope: s}
	var compiled term
	if node, err := s.parse(source); err != nil {
		c.errors = append(c.errors, err)
	} else {
		compiled = root(&c, node)
	}
	if len(c.errors) > 0 {
		c.errors[0] = fmt.Errorf("%w%s", c.errors[0], s.quotingHint(source))
		return nil, c.errors
	}
	return &Expression{root: compiled, probes: c.probes}, nil
}

// The parser reads `.mode` only inside its own predicates, so the whole source is parsed as one.
const opening, closing = "::all(0, {", "\n})"

func (s *Scope) parse(source string) (ast.Node, error) {
	length := utf8.RuneCountInString(source)
	switch {
	case strings.TrimSpace(source) == "":
		return nil, errors.New("the expression is empty")
	case length > MaxLength:
		return nil, fmt.Errorf("the expression has %d characters; the limit is %d", length, MaxLength)
	case hasLineComment(source):
		return nil, errors.New("// is not an operator: divide with /, and put a comment between /* and */")
	}
	config := &conf.Config{Functions: conf.FunctionsTable{}}
	for name := range s.functions {
		config.Functions[name] = &builtin.Function{Name: name}
	}
	tree, err := parser.ParseWithConfig(opening+source+closing, config)
	if syntax, ok := errors.AsType[*file.Error](err); ok {
		if at := syntax.From - len(opening); at < length {
			return nil, fmt.Errorf("%s at character %d of the expression%s", syntax.Message, at+1, syntaxHint(syntax.Message))
		}
		return nil, errors.New("the expression ends too soon: a value, a bracket or a quote is missing")
	} else if err != nil {
		return nil, err
	}
	if outer, ok := tree.Node.(*ast.BuiltinNode); ok && outer.Location().From < len(opening) {
		if body, ok := outer.Arguments[1].(*ast.PredicateNode); ok {
			parts := partCount(0)
			ast.Walk(&body.Node, &parts)
			if parts > 2*MaxLength {
				return nil, errors.New("the expression nests too many chains of comparisons")
			}
			return body.Node, nil
		}
	}
	return nil, errors.New("the expression closes a bracket that it did not open")
}

// hasLineComment finds a // outside quotes. The parser would drop the rest of the line: the divisor
// of tick // 60, or all the later lines of a text that YAML has folded.
func hasLineComment(source string) bool {
	tokens := lexer.New()
	tokens.Reset(file.NewSource(strings.ReplaceAll(source, "//", "/ /")))
	for afterSlash := false; ; {
		token, err := tokens.Next()
		if err != nil {
			return false // the end, or a mistake that the parser reports
		}
		slash := token.Is(lexer.Operator, "/")
		if slash && afterSlash {
			return true
		}
		afterSlash = slash
	}
}

// partCount measures a tree. The b of a < b < c is in it twice, so nested chains double at each level.
type partCount int

// Visit counts a node, and past the limit cuts it off so that the walk ends quickly.
func (p *partCount) Visit(node *ast.Node) {
	*p++
	if *p > 2*MaxLength {
		*node = &ast.NilNode{}
	}
}

func syntaxHint(message string) string {
	switch {
	case strings.Contains(message, `"="`):
		return "; compare with =="
	case strings.ContainsAny(message, "“”‘’"):
		return "; use straight quotes"
	}
	return ""
}
