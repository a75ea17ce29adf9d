package document

import (
	"cmp"
	"fmt"
	"reflect"
	"slices"
	"strconv"
	"strings"
)

// Measured is a length of time, whose limits are in seconds.
type Measured interface {
	Magnitude() float64
}

// Computed is a text that may be a plain number, which is then held to the limits.
type Computed interface {
	Constant() (number float64, ok bool)
}

// Keyed is a list whose items a path may call by name.
type Keyed interface {
	Key(index int) string
}

// Check reports every float in a Go value that is not finite, and every field that breaks its tags:
//
//	min:"0" max:"60" above:"0"   bound a number or a [Measured]
//	oneof:"a,b"                  lists what a string may be, besides empty
//	means:"x=a"                  suggests a for x, which other engines say
//	or:"forever"                 lets a value that prints so pass its bounds
//
// The tags of a pointer, slice, array or map apply to what it holds. The problems have paths but no
// positions: see [Problems.Locate].
func Check[T any](value T) Problems {
	var c checker
	c.check(reflect.ValueOf(value), &limits{})
	return c.problems.Sorted()
}

// limits is a field's tags.
type limits struct {
	bounds []bound
	oneOf  []string
	means  string
	or     string
	err    error
}

type bound struct {
	words string
	value float64
	holds func(number, limit float64) bool
}

var boundTags = []struct {
	tag string
	bound
}{
	{"min", bound{words: "at least", holds: func(number, limit float64) bool { return number >= limit }}},
	{"above", bound{words: "above", holds: func(number, limit float64) bool { return number > limit }}},
	{"max", bound{words: "at most", holds: func(number, limit float64) bool { return number <= limit }}},
}

func parseLimits(tags reflect.StructTag) (l limits) {
	for _, b := range boundTags {
		if text, found := tags.Lookup(b.tag); found {
			var err error
			b.value, err = parseFloat(text, 64)
			if err != nil {
				l.err = fmt.Errorf("the Go field's tag %s:%q is not a number", b.tag, text)
			}
			l.bounds = append(l.bounds, b.bound)
		}
	}
	if text, found := tags.Lookup("oneof"); found {
		l.oneOf, l.means = strings.Split(text, ","), tags.Get("means")
	}
	l.or = tags.Get("or")
	return l
}

type checker struct {
	path     trail
	problems Problems
}

func (c *checker) report(format string, args ...any) {
	c.problems.Add(c.path.String(), format, args...)
}

func (c *checker) check(value reflect.Value, l *limits) {
	switch kind := value.Kind(); {
	case !value.IsValid() || value.Type() == nodeType:
	case l.err != nil:
		c.report("%v", l.err)
	case kind == reflect.Pointer || kind == reflect.Interface:
		c.check(value.Elem(), l)
	case l.or != "" && fmt.Sprint(value) == l.or:
	case layoutOf(value.Type()).computed:
		if number, ok := value.Interface().(Computed).Constant(); ok {
			c.checkNumber(value, number, l, "")
		}
	case layoutOf(value.Type()).measured:
		c.checkNumber(value, value.Interface().(Measured).Magnitude(), l, "s")
	case value.CanFloat():
		c.checkNumber(value, value.Float(), l, "")
	case value.CanInt():
		c.checkNumber(value, float64(value.Int()), l, "")
	case value.CanUint():
		c.checkNumber(value, float64(value.Uint()), l, "")
	case kind == reflect.String:
		if text := value.String(); text != "" && l.oneOf != nil && !slices.Contains(l.oneOf, text) {
			c.report("unknown value %s%s", Quote(text), l.hint(text))
		}
	default:
		c.checkParts(value, l)
	}
}

func (c *checker) checkParts(value reflect.Value, l *limits) {
	switch value.Kind() {
	case reflect.Struct:
		layout := layoutOf(value.Type())
		for i := range layout.fields {
			c.path.pushKey(layout.keys[i])
			c.check(value.FieldByIndex(layout.fields[i].index), &layout.fields[i].limits)
			c.path.pop()
		}
	case reflect.Slice, reflect.Array:
		for i := range value.Len() {
			if keyed, ok := reflect.TypeAssert[Keyed](value); ok {
				c.path.pushKey(keyed.Key(i))
			} else {
				c.path.pushIndex(i)
			}
			c.check(value.Index(i), l)
			c.path.pop()
		}
	case reflect.Map:
		for key, entry := range value.Seq2() {
			c.path.pushKey(fmt.Sprint(key))
			c.check(entry, l)
			c.path.pop()
		}
	}
}

func (c *checker) checkNumber(value reflect.Value, number float64, l *limits, unit string) {
	if !isFinite(number) {
		c.report("must be a finite number, not %v", value)
		return
	}
	for _, b := range l.bounds {
		limit := b.value
		if value.Kind() == reflect.Float32 {
			limit = float64(float32(limit)) // or 0.01 would be below min:"0.01"
		}
		if !b.holds(number, limit) {
			c.report("must be %s %s%s, not %v", b.words, strconv.FormatFloat(b.value, 'f', -1, 64), unit, value)
			return
		}
	}
}

// hint ends the message about a string that is not one of those listed.
func (l *limits) hint(text string) string {
	for pair := range strings.SplitSeq(l.means, ",") {
		if meant, found := strings.CutPrefix(pair, text+"="); found {
			return "; did you mean " + Quote(meant) + "?"
		}
	}
	return cmp.Or(Hint(text, l.oneOf), choices(l.oneOf))
}
