package formula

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

// Language is the names and the functions that formulas can use in some place.
type Language[C any] struct {
	// LookUp finds a bare name.
	LookUp    func(name string) (Term[C], error)
	Functions map[string]Function[C]
	// NoSuchFunction, if set, opens the message for a function that the language lacks.
	NoSuchFunction string
	Speller        *Speller
}

// Formula is a compiled condition, amount or metric. It is immutable.
type Formula[C any] struct {
	root   Term[C]
	probes []Probe[C]
}

// A Probe adds what one part of a formula comes to.
type Probe[C any] func(in C, seen []Seen) []Seen

// Holds evaluates a condition.
func (f *Formula[C]) Holds(in C) bool { return f.root.Read(in) > 0 }

// Number evaluates a quantity. It is a NaN or an infinity if that has no value.
func (f *Formula[C]) Number(in C) float64 { return f.root.Read(in) }

// Value evaluates a metric.
func (f *Formula[C]) Value(in C) Value { return f.root.value(in) }

// Seen lists what the formula reads, once each, to explain its result.
func (f *Formula[C]) Seen(in C) []Seen {
	var all []Seen
	for _, probe := range f.probes {
		all = probe(in, all)
	}
	once := []Seen{}
	for _, seen := range all {
		if !slices.Contains(once, seen) {
			once = append(once, seen)
		}
	}
	return once
}

// Root is what a whole formula must come to.
type Root Kind

// The roots.
const (
	// Metric is any one [Value].
	Metric    = Root(Invalid)
	Condition = Root(Truth)
	Quantity  = Root(Number)
)

// Compile checks a formula, or returns all its mistakes.
func (l *Language[C]) Compile(source string, root Root) (*Formula[C], []error) {
	node, err := l.parse(source)
	if err != nil {
		return nil, []error{err}
	}
	c := Compiler[C]{Language: l}
	var compiled Term[C]
	if root == Metric {
		compiled = c.Scalar(node)
	} else {
		compiled = c.Want(Kind(root), node)
	}
	if len(c.Errors) > 0 {
		return nil, c.Errors
	}
	return &Formula[C]{root: compiled, probes: c.Probes}, nil
}

// The parser reads `.mode` only inside its own predicates, so the whole source is parsed as one.
const opening, closing = "::all(0, {", "\n})"

func (l *Language[C]) parse(source string) (ast.Node, error) {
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
	for name := range l.Functions {
		config.Functions[name] = &builtin.Function{Name: name}
	}
	tree, err := parser.ParseWithConfig(opening+source+closing, config)
	if syntax, ok := errors.AsType[*file.Error](err); ok {
		if at := syntax.From - len(opening); at < length {
			return nil, fmt.Errorf("%s at character %d of the expression%s", syntax.Message, at+1, syntaxHint(syntax.Message))
		}
		return nil, errors.New("the expression ends too soon: a value, a bracket or a quote is missing" +
			" (within { } or [ ], a comma ends one that is not in quotes)")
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
