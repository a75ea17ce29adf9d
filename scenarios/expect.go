package scenarios

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/riposte-sim/riposte/internal/document"
	"github.com/riposte-sim/riposte/internal/expression"
	"github.com/riposte-sim/riposte/internal/formula"
	"github.com/riposte-sim/riposte/sim"
)

// maxExpressionBytes bounds all of a scenario's expressions together, which aliases could multiply.
const maxExpressionBytes = 1 << 20

// Expectation is one of a scenario's conditions.
type Expectation struct {
	// Index is its place in the file's list, from 0.
	Index int `json:"index"`
	// Position is where it is written, as file:line:column.
	Position string `json:"position"`
	// When is "always", "at the end", or "at" and a span.
	When string `json:"when"`
	That string `json:"that"`
}

// String gives the expectation in one line.
func (e Expectation) String() string {
	return e.When + ": " + strings.Join(strings.Fields(e.That), " ")
}

// A check is a compiled [Expectation].
type check struct {
	index     int
	tick      sim.Tick // Never for the end
	condition *expression.Expression
}

func (l *loader) compileExpressions(scope *expression.Scope) {
	s, bytes := l.scenario, 0
	compile := func(path, source string, as func(string) (*expression.Expression, []error)) *expression.Expression {
		if bytes > maxExpressionBytes {
			return nil
		}
		bytes += min(len(source), 4*formula.MaxLength)
		if bytes > maxExpressionBytes {
			l.problems.Add(path, "the expressions are over the limit of 1 MiB between them")
		}
		compiled, mistakes := as(source)
		for _, mistake := range mistakes {
			l.refuse(path, mistake)
		}
		return compiled
	}

	for i, expect := range l.file.Expect {
		path := "expect." + strconv.Itoa(i)
		c := check{index: i, tick: sim.Never}
		key := ".that"
		described := Expectation{Index: i, When: "at the end", That: expect.That}
		switch {
		case expect.Always != "" && (expect.That != "" || expect.At != nil):
			l.problems.Add(path, "always stands alone, without at or that")
			continue
		case expect.Always != "":
			key, described.When, described.That = ".always", "always", expect.Always
		case expect.That == "":
			l.problems.Add(path+key, "the expectation needs a condition, under that or always")
			continue
		case expect.At != nil:
			c.tick, described.When = l.clock.At(path+".at", *expect.At, &l.problems), fmt.Sprint("at ", expect.At)
		}
		c.condition = compile(path+key, described.That, scope.Condition)
		described.Position = document.Locate(l.root, path+key).String()
		s.expectations = append(s.expectations, described)
		if expect.Always != "" {
			s.always = append(s.always, c)
		} else {
			s.timed = append(s.timed, c)
		}
	}
	slices.SortStableFunc(s.timed, func(a, b check) int { return cmp.Compare(a.tick, b.tick) })

	for i, actor := range l.file.Actors {
		if actor.SpawnWhen != "" {
			s.groups[i].arrival.when = compile(fmt.Sprint("actors.", i, ".spawn_when"), actor.SpawnWhen, scope.Condition)
		}
		if s.groups[i].arrival.late {
			s.late = append(s.late, i)
		}
	}
	if l.file.Until != "" {
		s.until = compile("until", l.file.Until, scope.Condition)
	}
	for _, name := range slices.Sorted(maps.Keys(l.file.Metrics)) {
		l.checkText("metrics."+name, name)
		metric := compile("metrics."+name, l.file.Metrics[name], scope.Metric)
		s.metrics = append(s.metrics, Named[*expression.Expression]{name, metric})
	}
	s.scope = scope
}

// judge checks the expectations of the tick just run. One that fails is not checked again.
func (r *Run) judge(tick sim.Tick) {
	broken := func(c check) bool {
		if c.condition.Holds(r.watcher) {
			return false
		}
		r.failures = append(r.failures, Failure{r.scenario.expectations[c.index], int(tick), c.condition.Seen(r.watcher)})
		return true
	}
	if len(r.always) > 0 {
		r.always = slices.DeleteFunc(r.always, broken)
	}
	for ; len(r.timed) > 0 && (r.timed[0].tick == tick || r.done); r.timed = r.timed[1:] {
		if c := r.timed[0]; c.tick == tick || c.tick == sim.Never {
			broken(c)
		} else {
			unreached := []Seen{{Name: "reached before until ended the run", Value: formula.ValueOf(false)}}
			r.failures = append(r.failures, Failure{r.scenario.expectations[c.index], int(tick), unreached})
		}
	}
}
