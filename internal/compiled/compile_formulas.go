package compiled

import (
	"reflect"
	"regexp"
	"slices"
	"strings"

	"github.com/riposte-sim/riposte/components"
	"github.com/riposte-sim/riposte/internal/facts"
	"github.com/riposte-sim/riposte/internal/formula"
	"github.com/riposte-sim/riposte/rules"
)

// A site is a place in a character whose formulas share a scope and a sheet.
type site struct {
	*compiler
	owner *Character
	scope facts.Scope
	sheet *Sheet
}

// at is the site of a part.
func (s site) at(part string) site {
	s.scope.Path += "." + part
	return s
}

// formula compiles one that has been checked.
func (s site) formula(f rules.Formula, root formula.Root) *facts.Formula {
	compiled, mistakes := s.set.Names.Compile(string(f), root, s.scope)
	if len(mistakes) > 0 {
		panic(mistakes[0]) // validation has compiled it in the same scope
	}
	return compiled
}

// condition is nil for one that is left out.
func (s site) condition(f rules.Formula) *facts.Formula {
	if f == "" {
		return nil
	}
	return s.at("if").formula(f, formula.Condition)
}

// guard is the condition of an action or a cancel.
func (s site) guard(f rules.Formula) *facts.Formula {
	s.scope.Target = true
	return s.condition(f)
}

// A unit says what an amount's plain values mean, and bounds what its formulas give.
type unit struct {
	least, most float64
	isTime      bool
}

var (
	points       = unit{most: MostPoints}
	signedPoints = unit{least: -MostPoints, most: MostPoints}
	stunTime     = unit{most: rules.LongestStun, isTime: true}
	hitstopTime  = unit{most: rules.LongestHitstop, isTime: true}
	pushSpeed    = unit{least: -rules.FastestKnockback, most: rules.FastestKnockback}
)

func (s site) constant(f rules.Formula, u unit) (number float64, ok bool) {
	if span, isSpan := f.Span(); isSpan && u.isTime {
		return span.Seconds(s.set.TickRate), true
	}
	return f.Constant()
}

// quantity is nil for an amount that is left out.
func (s site) quantity(key string, amount rules.Amount, u unit) *Quantity {
	if len(amount) == 0 {
		return nil
	}
	q := &Quantity{least: u.least, most: u.most}
	for _, f := range amount {
		if number, ok := s.constant(f, u); ok {
			q.byLevel = append(q.byLevel, func(facts.Source) float64 { return number })
		} else {
			q.byLevel = append(q.byLevel, s.at(key).formula(f, formula.Quantity).Number)
		}
	}
	return q
}

// numbers returns an amount's, unless it has a formula.
func (s site) numbers(amount rules.Amount, u unit) (numbers []float64, ok bool) {
	for _, f := range amount {
		number, ok := s.constant(f, u)
		if !ok {
			return nil, false
		}
		numbers = append(numbers, number)
	}
	return numbers, true
}

func (s site) amount(key string, amount rules.Amount, u unit) (m Amount) {
	if numbers, ok := s.numbers(amount, u); ok {
		if slices.ContainsFunc(numbers, func(n float64) bool { return n != 0 }) {
			m.fixed, m.Typical = numbers, float32(numbers[0])
		}
		return m
	}
	q := s.quantity(key, amount, u)
	*s.sheet = append(*s.sheet, *q)
	value, _ := q.Evaluate(typical{s.owner}, 1)
	return Amount{cell: len(*s.sheet), Typical: float32(value)}
}

func (s site) gains(gain, drain map[string]rules.Amount, ofGains unit) (all []Gain) {
	add := func(key string, byResource map[string]rules.Amount, sign float64, u unit) {
		for _, name := range sortedKeys(byResource) {
			if amount := s.amount(key+name, byResource[name], u); amount.Given() {
				all = append(all, Gain{amount, s.set.Names.Resources.Number(name), sign})
			}
		}
	}
	add("gain.", gain, 1, ofGains)
	add("drain.", drain, -1, points)
	return all
}

func (s site) costs(byResource map[string]rules.Amount) (costs []Cost) {
	for slot, resource := range s.owner.Resources {
		cost, amount := Cost{Slot: slot}, byResource[resource.Name]
		if numbers, ok := s.numbers(amount, points); ok {
			for level := range cost.Units {
				cost.Units[level] = s.set.Units(rules.ByLevel[float64](numbers).At(components.SkillLevel(level)))
			}
		} else {
			cost.Formula = s.quantity("cost."+resource.Name, amount, points)
		}
		if cost != (Cost{Slot: slot}) {
			costs = append(costs, cost)
		}
	}
	return costs
}

func (c *compiler) tags(names ...string) (tags Tags) {
	for _, name := range names {
		if tag, found := c.set.Names.Tags.Find(name); found {
			tags = append(tags, uint16(tag))
		}
	}
	return tags
}

var wordLevel = regexp.MustCompile(`\blevel\b`)

// goesByLevel reports whether a part of the rules has a list by level, or a formula that reads the level.
func goesByLevel(v reflect.Value) bool {
	switch kind := v.Kind(); {
	case v.Type() == reflect.TypeFor[rules.Formula]():
		return wordLevel.MatchString(v.String())
	case kind == reflect.Pointer:
		return !v.IsNil() && goesByLevel(v.Elem())
	case kind == reflect.Slice && v.Len() > 1 && strings.HasPrefix(v.Type().Name(), "ByLevel"):
		return true
	case kind == reflect.Struct:
		for _, field := range v.Fields() {
			if goesByLevel(field) {
				return true
			}
		}
	case kind == reflect.Slice || kind == reflect.Array || kind == reflect.Map:
		for _, item := range v.Seq2() {
			if goesByLevel(item) {
				return true
			}
		}
	}
	return false
}

// typical answers as an unhurt actor of some character would, that stands and does nothing.
type typical struct{ character *Character }

func (t typical) Number(_ facts.Party, field facts.Field, which int) float64 {
	switch slot := t.character.SlotOf(uint16(which)); {
	case field == facts.Stat:
		return t.character.BaseStat(uint16(which))
	case field == facts.Health || field == facts.MaxHealth:
		return float64(t.character.Definition.Health)
	case (field == facts.Resource || field == facts.ResourceMax) && slot >= 0:
		return t.character.Definition.Resources[t.character.Resources[slot].Name].Max
	}
	return formula.OneIf(field == facts.Level || field == facts.SkillLevel || field == facts.Grounded)
}

func (typical) Word(facts.Party, facts.Field) string { return "" }

func (typical) Roll(uint64) float64 { return 0.5 }
