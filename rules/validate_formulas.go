package rules

import (
	"fmt"
	"regexp"
	"strings"

	"github.com/riposte-sim/riposte/internal/document"
	"github.com/riposte-sim/riposte/internal/facts"
	"github.com/riposte-sim/riposte/internal/formula"
)

// asRange matches what a designer means for a range, as in 5-10.
var asRange = regexp.MustCompile(`^([\d.]+)-([\d.]+)$`)

// condition checks a formula that may be left out.
func (v *validator) condition(path string, f Formula, scope facts.Scope) {
	if f != "" {
		v.formula(path, f, formula.Condition, scope)
	}
}

func (v *validator) formula(path string, f Formula, root formula.Root, scope facts.Scope) {
	if _, isNumber := f.Constant(); isNumber && root == formula.Quantity {
		return
	}
	if ends := asRange.FindStringSubmatch(string(f)); ends != nil {
		v.problems.Add(path, "%s would be a subtraction: for a range, write 'random(%s, %s)'", f, ends[1], ends[2])
		return
	}
	_, mistakes := v.names.Compile(string(f), root, scope)
	for _, mistake := range mistakes {
		v.problems.Add(path, "%v", mistake)
	}
}

func (v *validator) amount(path string, amount Amount, scope facts.Scope) {
	v.levels(path, len(amount))
	for i, f := range amount {
		v.formula(itemPath(path, i, len(amount)), f, formula.Quantity, scope)
	}
}

// itemPath leaves out the index of a lone item, which a file may give without brackets.
func itemPath(list string, index, count int) string {
	if count == 1 {
		return list
	}
	return fmt.Sprint(list, ".", index)
}

// time checks an amount whose items are spans of up to some seconds, or else formulas.
func (v *validator) time(path string, amount Amount, most float64, scope facts.Scope) {
	v.levels(path, len(amount))
	for i, f := range amount {
		path := itemPath(path, i, len(amount))
		span, isSpan := f.Span()
		switch number, _ := f.Constant(); {
		case number < 0, isSpan && span.Magnitude() > most:
			v.problems.Add(path, "must be 0 to %vs, not %v", most, f)
		case isSpan:
			v.absolute(path, span)
		default:
			v.formula(path, f, formula.Quantity, scope)
		}
	}
}

// points checks amounts by resource. With own, the resources are this character's, and otherwise anybody's.
func (v *validator) points(path string, points map[string]Amount, own bool, scope facts.Scope) {
	for _, name := range sortedKeys(points) {
		v.amount(path+"."+name, points[name], scope)
		if own {
			v.resource(path+"."+name, name)
		} else {
			v.known(path+"."+name, "resource", name, &v.names.Resources)
		}
	}
}

func (v *validator) resource(path, name string) {
	if _, found := v.Resources[name]; !found {
		v.problems.Add(path, "unknown resource %s%s", document.Quote(name), v.resourceNames.Hint(name))
	}
}

// known checks that some character has a name.
func (v *validator) known(path, noun, name string, lists ...*facts.List) {
	if err := v.names.Check(noun, name, lists...); err != nil {
		v.problems.Add(path, "%v", err)
	}
}

// given checks the tags that something has, and read those that it asks for.
func (v *validator) given(path string, tags Names) {
	for i, tag := range tags {
		document.CheckName(&v.problems, fmt.Sprint(path, ".", i), tag)
		if strings.Contains(tag, ",") {
			v.problems.Add(path, "%s would be one tag: put a list in [ ]", document.Quote(tag))
		}
	}
}

func (v *validator) read(path string, tags Names) {
	for i, tag := range tags {
		v.known(fmt.Sprint(path, ".", i), "tag", tag, &v.names.Tags)
	}
}

func (v *validator) stats() {
	v.given("tags", v.Tags)
	for _, name := range sortedKeys(v.Stats) {
		document.CheckName(&v.problems, "stats."+name, name)
		if stat, _ := v.names.Stats.Find(name); stat < facts.EngineStats && v.Stats[name] < 0 {
			v.problems.Add("stats."+name, "multiplies something, and so must be at least 0, not %v", v.Stats[name])
		}
	}
}

// checkCounts refuses a game with more names than the engine can number.
func checkCounts(names *facts.Names) (problems Problems) {
	if count := len(names.Outcomes.Words) - 1; count > maxOutcomes {
		problems.Add(charactersKey, "there are %d outcomes, but a game has at most %d", count, maxOutcomes)
	}
	if count := max(len(names.Tags.Words), len(names.Stats.Words), len(names.Resources.Words)); count > maxNames {
		problems.Add(charactersKey, "there are %d tags, stats or resources, but a game has at most %d", count, maxNames)
	}
	return problems
}
