package rules

import (
	"strconv"
	"strings"

	"github.com/riposte-sim/riposte/internal/document"
)

// Formula is a number, or an expression such as "10 + self.stats.power" or "other.grounded".
// It is checked when the game is compiled.
type Formula string

// Amount is points of something: a number or a formula, or one for each level of a skill.
type Amount = ByLevel[Formula]

// Points returns the amount with these numbers, one for each level.
func Points(numbers ...float64) (amount Amount) {
	for _, number := range numbers {
		amount = append(amount, Formula(strconv.FormatFloat(number, 'g', -1, 64)))
	}
	return amount
}

// Constant returns the number that a formula is, if it is no more than that.
func (f Formula) Constant() (number float64, ok bool) {
	number, ok, _ = document.ParseNumber(string(f)) // an unsound number fails as a formula
	return number, ok
}

// Span returns the span that a formula is, such as 20f, where it stands for a time.
func (f Formula) Span() (span Span, ok bool) {
	err := span.UnmarshalText([]byte(f))
	return span, err == nil
}

// UnmarshalText spells a number in one way, so that 10 and 10.0 make the same game.
func (f *Formula) UnmarshalText(text []byte) error {
	number, isNumber, err := document.ParseNumber(string(text))
	*f = Formula(strings.TrimSpace(string(text)))
	if isNumber || err != nil {
		*f = Points(number)[0]
	}
	return err
}
