package document

import (
	"errors"
	"fmt"
	"math"
	"reflect"
	"regexp"
	"strconv"
	"strings"
)

// decodeScalar reads by the Go type, not by what YAML would guess: "6" is a number for a float,
// and 007 or no is a name for a string.
func decodeScalar(node *Node, into reflect.Value) error {
	var wanted string
	var read func(text string, into reflect.Value) error
	switch {
	case into.Kind() == reflect.String:
		wanted, read = "a text", readString
	case into.Kind() == reflect.Bool:
		wanted, read = "true or false", readBool
	case into.CanFloat():
		wanted, read = "a number", readFloat
	case into.CanInt() || into.CanUint():
		wanted, read = "a whole number", readWhole
	default:
		return fmt.Errorf("a file cannot give a value of Go type %s", into.Type())
	}
	err := errOtherType
	if node.kind == Scalar {
		err = read(node.text, into)
	}
	switch {
	case errors.Is(err, errOtherType):
		return fmt.Errorf("expected %s, not %s", wanted, node.Describe())
	case err != nil:
		return fmt.Errorf("%s %w", node.Describe(), err)
	}
	return nil
}

var (
	errOtherType = errors.New("is of another type")
	errComma     = errors.New("has a comma: write a decimal point, and no thousands separator")
	errThousands = errors.New("may have a thousands separator: write a whole number without a point")
	errNotFinite = errors.New("is not a finite number")
	errTooLarge  = errors.New("is too large")
	errNegative  = errors.New("cannot be negative")

	withComma     = regexp.MustCompile(`^[-+]?[0-9.]*,[0-9.,]+$`)
	withThousands = regexp.MustCompile(`^[-+]?[1-9][0-9]{0,2}\.000$`)
	// Word processors turn a hyphen into a minus sign.
	numberCleaner = strings.NewReplacer("_", "", "\u2212", "-")
)

func readString(text string, into reflect.Value) error {
	into.SetString(text)
	return nil
}

func readBool(text string, into reflect.Value) error {
	switch strings.ToLower(strings.TrimSpace(text)) {
	case "true", "yes", "on", "1":
		into.SetBool(true)
	case "false", "no", "off", "0":
		into.SetBool(false)
	default:
		return errOtherType
	}
	return nil
}

func cleanNumber(text string) string {
	text = strings.TrimSpace(text)
	if strings.ContainsAny(text, "_\u2212") {
		return numberCleaner.Replace(text)
	}
	return text
}

func readFloat(text string, into reflect.Value) error {
	number, err := parseFloat(cleanNumber(text), into.Type().Bits())
	if err == nil {
		into.SetFloat(number)
	}
	return err
}

func parseFloat(text string, bits int) (float64, error) {
	number, err := strconv.ParseFloat(text, bits)
	switch {
	case err == nil && isFinite(number):
		return number, nil
	case errors.Is(err, strconv.ErrRange):
		return 0, errTooLarge
	case withComma.MatchString(text):
		return 0, errComma
	}
	switch strings.ToLower(strings.TrimLeft(text, "+-.")) {
	case "nan", "inf", "infinity":
		return 0, errNotFinite
	}
	return 0, errOtherType
}

func isFinite(number float64) bool { return !math.IsNaN(number) && !math.IsInf(number, 0) }

func readWhole(text string, into reflect.Value) error {
	text = cleanNumber(text)
	size, err := parseWholeSize(text)
	negative := strings.HasPrefix(text, "-") && size != 0
	signed := int64(size)
	if negative {
		signed = -signed
	}
	switch {
	case err != nil:
		return err
	case into.CanUint() && negative:
		return errNegative
	case into.CanUint() && !into.OverflowUint(size):
		into.SetUint(size)
	case into.CanInt() && (signed < 0) == negative && !into.OverflowInt(signed):
		into.SetInt(signed)
	default:
		return errTooLarge
	}
	return nil
}

// parseWholeSize reads a whole number less its sign. A leading zero does not make it octal, and
// 1e4 and 3.0 are whole.
func parseWholeSize(text string) (uint64, error) {
	digits, base := text, 10
	if strings.HasPrefix(text, "-") || strings.HasPrefix(text, "+") {
		digits = text[1:]
	}
	if hex, found := strings.CutPrefix(digits, "0x"); found {
		digits, base = hex, 16
	}
	if size, err := strconv.ParseUint(digits, base, 64); err == nil {
		return size, nil
	}
	const exactBelow = 1 << 53
	number, err := parseFloat(text, 64)
	switch size := math.Abs(number); {
	case err != nil:
		return 0, err
	case withThousands.MatchString(text):
		return 0, errThousands
	case size != math.Trunc(size):
		return 0, errOtherType
	case size >= exactBelow:
		return 0, errTooLarge
	default:
		return uint64(size), nil
	}
}

// ParseNumber reads a text that may be a number. The error is for one that is meant as a number, but is not sound.
func ParseNumber(text string) (number float64, ok bool, err error) {
	switch err := readFloat(text, reflect.ValueOf(&number).Elem()); {
	case errors.Is(err, errOtherType):
		return 0, false, nil
	case err != nil:
		return 0, false, fmt.Errorf("%s %w", Quote(text), err)
	}
	return number, true, nil
}
