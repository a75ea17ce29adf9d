package compiled

import (
	"math"

	"github.com/riposte-sim/riposte/components"
	"github.com/riposte-sim/riposte/internal/facts"
	"github.com/riposte-sim/riposte/rules"
)

// MostPoints bounds every amount and stat, either way.
const MostPoints = 1e9

// Quantity is a number that is worked out when it is needed, within some bounds.
type Quantity struct {
	byLevel     []func(facts.Source) float64
	least, most float64
}

// Evaluate works it out. After a division by zero or an overflow it has no value, and gives 0.
func (q *Quantity) Evaluate(source facts.Source, level components.SkillLevel) (value float64, hasValue bool) {
	value = q.byLevel[min(max(int(level), 1), len(q.byLevel))-1](source)
	if math.IsNaN(value) || math.IsInf(value, 0) {
		return 0, false
	}
	return max(q.least, min(value, q.most)) + 0, true // never -0
}

// Sheet is the formulas of one hit, action or reaction. They are all worked out at one moment, and used later.
type Sheet []Quantity

// Evaluate appends their values.
func (s Sheet) Evaluate(values []float64, source facts.Source, level components.SkillLevel) []float64 {
	for i := range s {
		value, _ := s[i].Evaluate(source, level)
		values = append(values, value)
	}
	return values
}

// Amount is one compiled [rules.Amount]: numbers by level, or else a place in a [Sheet].
type Amount struct {
	fixed rules.ByLevel[float64]
	cell  int // from 1
	// Typical is what it comes to at level 1 between two actors of its own character, for bots to plan by.
	Typical float32
}

// Given reports whether the amount is anything but a plain zero.
func (m *Amount) Given() bool { return m.cell > 0 || len(m.fixed) > 0 }

// Computed reports whether it is a formula.
func (m *Amount) Computed() bool { return m.cell > 0 }

// Fixed is the amount at a level, or 0 for a formula.
func (m *Amount) Fixed(level components.SkillLevel) float64 { return m.fixed.At(level) }

// Worked is a formula's value among those of its sheet, or 0 for a number.
func (m *Amount) Worked(values []float64) float64 {
	if m.cell == 0 {
		return 0
	}
	return values[m.cell-1]
}

// At is the amount, whichever it is.
func (m *Amount) At(level components.SkillLevel, values []float64) float64 {
	return m.Fixed(level) + m.Worked(values)
}

// Gain is a change to a resource, of whoever has one of that name.
type Gain struct {
	Amount
	// Resource is a number of [facts.Names], and Sign -1 for a drain.
	Resource uint16
	Sign     float64
}

// Cost is what an action takes of one of its character's resources.
type Cost struct {
	Slot int
	// Units is by level, unless there is a Formula.
	Units   [components.MaxSkillLevel + 1]int64
	Formula *Quantity
}
