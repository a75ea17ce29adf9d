package document

import (
	"bytes"
	"errors"
	"regexp"
)

// The YAML reader takes some 200 bytes for each value and cannot be stopped part of the way, so
// values are counted before it starts.
const (
	// MaxValues is how many values and keys a file may spell out.
	MaxValues = 3_000_000
	// heldCost is how many times the values of one bracket count: the largest that stands where a key could.
	// The reader holds back all that is inside until it knows.
	heldCost      = 3
	maxHeldValues = MaxValues / heldCost
)

var (
	errTooManyValues = errors.New("holds more than the limit of 3,000,000 values")
	errTooManyHeld   = errors.New("a bracket on this line takes the file over the limit of 3,000,000 values, " +
		"as each in it counts three times: write that part as indented YAML")
)

// checkCount goes by punctuation alone, also that in texts and comments. It returns the line to blame, if any.
func checkCount(data []byte) (line int, err error) {
	var values, held, depth int
	var heldAt, heldDepth int // where the outermost bracket that is held opened, and its depth, or 0 for none
	var mostHeld, mostHeldAt int
	var previous byte
	for i, c := range data {
		switch c {
		case ' ', '\t', 0: // UTF-16 has a zero beside each ASCII character
			continue
		case '[', '{':
			depth++
			if heldDepth == 0 && previous != ':' && !bytes.HasSuffix(data[:i], []byte(documentStart)) {
				held, heldAt, heldDepth = 0, i, depth
			}
		case ']', '}':
			if depth == heldDepth {
				heldDepth = 0
			}
			depth = max(depth-1, 0)
		}
		if opensValue(c, depth) {
			values, held = values+1, held+1
		}
		if heldDepth > 0 && held > mostHeld {
			mostHeld, mostHeldAt = held, heldAt
		}
		if values+(heldCost-1)*mostHeld > MaxValues {
			if mostHeld < maxHeldValues/10 { // too small to blame
				return 0, errTooManyValues
			}
			return lineAfter(data[:mostHeldAt]), errTooManyHeld
		}
		previous = c
	}
	return 0, nil
}

// opensValue reports whether a value or a key is taken to follow a character, inside so many brackets.
func opensValue(c byte, depth int) bool {
	return c == ',' || c == ':' || c == '[' || c == '{' || c == '?' || depth == 0 && c == '\n'
}

const documentStart = "--- "

var leadingBracket = regexp.MustCompile(`\A(\x{feff}?)[\[{]`)

// markStart says of a large file in brackets, such as JSON, that it is no key, so that the reader holds
// nothing back. It returns the columns by which that moves the first line.
func markStart(data []byte) (marked []byte, shift int) {
	found := leadingBracket.FindSubmatchIndex(data)
	if found == nil || len(data) <= maxHeldValues {
		return data, 0
	}
	return append([]byte(documentStart), data[found[3]:]...), len(documentStart)
}
