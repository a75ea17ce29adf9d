package expression

import (
	"fmt"

	"github.com/riposte-sim/riposte/internal/formula"
)

// Expression is a compiled condition or metric. It is immutable.
type Expression = formula.Formula[*Watcher]

type (
	term     = formula.Term[*Watcher]
	language = formula.Language[*Watcher]
	probe    = formula.Probe[*Watcher]
	reader   = func(*Watcher) float64
)

// A compiler compiles one expression of a scope's.
type compiler struct {
	*formula.Compiler[*Watcher]
	scope *Scope
}

// Condition compiles an expression that is true or false, or returns all its mistakes.
func (s *Scope) Condition(source string) (*Expression, []error) {
	return s.compile(&s.language, source, formula.Condition)
}

// Metric compiles an expression that gives one value, or returns all its mistakes.
func (s *Scope) Metric(source string) (*Expression, []error) {
	return s.compile(&s.language, source, formula.Metric)
}

func (s *Scope) compile(l *language, source string, root formula.Root) (*Expression, []error) {
	compiled, errors := l.Compile(source, root)
	if len(errors) > 0 {
		errors[0] = fmt.Errorf("%w%s", errors[0], s.quotingHint(source))
	}
	return compiled, errors
}
