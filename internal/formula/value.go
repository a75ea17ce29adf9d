package formula

import (
	"encoding/json"
	"math"
	"strconv"
)

// Value is a number, a truth value or a name. The zero Value is no value at all, which is what a
// division by zero gives, or the tick of something that has not happened.
type Value struct {
	kind   Kind
	number float64
	text   string
}

// Float returns a number, or 1 for true and 0 for false. It is never a NaN or an infinity.
func (v Value) Float() (number float64, ok bool) {
	return v.number, v.kind == Number || v.kind == Truth
}

// String gives the value as JSON has it.
func (v Value) String() string {
	switch v.kind {
	case Number:
		if size := math.Abs(v.number); size != 0 && (size < 1e-6 || size >= 1e21) {
			return strconv.FormatFloat(v.number, 'e', -1, 64)
		}
		return strconv.FormatFloat(v.number, 'f', -1, 64)
	case Truth:
		return strconv.FormatBool(v.number != 0)
	case Name:
		quoted, _ := json.Marshal(v.text) // a string always encodes
		return string(quoted)
	default:
		return "null"
	}
}

// MarshalJSON writes a number, true or false, a string or null.
func (v Value) MarshalJSON() ([]byte, error) { return []byte(v.String()), nil }

// Seen is what one part of an expression came to.
type Seen struct {
	Name  string `json:"name"`
	Value Value  `json:"value"`
}

// ValueOf is a truth as a Value.
func ValueOf(holds bool) Value { return Value{kind: Truth, number: OneIf(holds)} }

// NoValue is what a number with no value reads as.
var NoValue = math.NaN()

var powersOfTen = [...]float64{1, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9, 1e10, 1e11, 1e12}

// Decimal widens state to the number that it prints as, so that a speed of 5.4 equals 5.4 and not
// 5.400000095. Within the usual magnitudes each product below is exact, and much quicker than text.
func Decimal(state float32) float64 {
	wide := float64(state)
	size := math.Abs(wide)
	if size == 0 {
		return 0
	}
	if size >= 1e-4 && size < 1e6 {
		places := 0
		for size*powersOfTen[places] < 1e5 {
			places++
		}
		for _, scale := range powersOfTen[places : places+4] { // six to nine digits
			scaled := float64(wide * scale)
			whole := math.RoundToEven(scaled)
			if math.Abs(whole-scaled) == 0.5 {
				break // a tie, which strconv settles in its own way
			}
			if short := whole / scale; float32(short) == state {
				return short
			}
		}
	}
	var digits [24]byte
	short, _ := strconv.ParseFloat(string(strconv.AppendFloat(digits[:0], wide, 'e', -1, 32)), 64) // our own text
	return short
}
