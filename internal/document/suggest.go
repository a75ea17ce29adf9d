package document

import (
	"cmp"
	"strings"
	"unicode"
)

const (
	longestCompared = 64        // characters of a name
	mostListed      = 12        // valid names in a hint
	spellingBudget  = 1_000_000 // comparisons of names
)

// Suggest returns the valid name that a misspelt one most likely stands for, or "" if none is near.
// The order of valid does not matter.
func Suggest(name string, valid []string) string { return nearest(name, valid, longestCompared) }

// Slip is [Suggest] for a name that may well be meant, and so must be within one keystroke.
func Slip(name string, valid []string) string { return nearest(name, valid, 1) }

func nearest(name string, valid []string, mostEdits int) string {
	var typedSpace, meantSpace [longestCompared]rune
	typed := fold(typedSpace[:0], name)
	best, bestDistance := "", min(max(1, (len(typed)+1)/3), mostEdits)
	for _, candidate := range valid {
		meant := fold(meantSpace[:0], candidate)
		if candidate == name || max(len(typed)-len(meant), len(meant)-len(typed)) > bestDistance {
			continue
		}
		// Of two as near, the longer wins: a letter is more often dropped than added.
		distance := editDistance(typed, meant)
		if cmp.Or(distance-bestDistance, len(best)-len(candidate), strings.Compare(candidate, best)) < 0 {
			best, bestDistance = candidate, distance
		}
	}
	return best
}

// Hint ends a message about an unknown name: `; did you mean "x"?`, or else the valid names if
// they are few, or else nothing.
func Hint(name string, valid []string) string {
	if meant := Suggest(name, valid); meant != "" {
		return "; did you mean " + Quote(meant) + "?"
	}
	if len(valid) == 0 || len(valid) > mostListed {
		return ""
	}
	return choices(valid)
}

func choices(valid []string) string {
	quoted := make([]string, len(valid))
	for i, candidate := range valid {
		quoted[i] = Quote(candidate)
	}
	return "; choose from " + strings.Join(quoted, ", ")
}

// Speller gives hints against names that a file defines. A file may hold very many of those and
// very many mistakes, so past a fixed amount of work the hints stop.
type Speller struct {
	Valid []string
	spent int
}

// Hint is the function [Hint] for the speller's names, until its budget is spent.
func (s *Speller) Hint(name string) string {
	if s.spent > spellingBudget {
		return ""
	}
	s.spent += len(s.Valid)
	return Hint(name, s.Valid)
}

// fold drops case and separators, so that airSpeed and air-speed are both air_speed.
func fold(into []rune, name string) []rune {
	for _, r := range name {
		if len(into) == longestCompared {
			break
		}
		if r != '_' && r != '-' && r != ' ' {
			into = append(into, unicode.ToLower(r))
		}
	}
	return into
}

// editDistance counts insertions, deletions, replacements and swaps of neighbours.
func editDistance(a, b []rune) int {
	var rows [3][longestCompared + 1]uint8
	older, last, row := &rows[0], &rows[1], &rows[2]
	for j := range len(b) + 1 {
		last[j] = uint8(j)
	}
	for i := range a {
		row[0] = uint8(i + 1)
		for j := range b {
			cost := last[j]
			if a[i] != b[j] {
				cost = min(cost, last[j+1], row[j]) + 1
				if i > 0 && j > 0 && a[i] == b[j-1] && a[i-1] == b[j] {
					cost = min(cost, older[j-1]+1)
				}
			}
			row[j+1] = cost
		}
		older, last, row = last, row, older
	}
	return int(last[len(b)])
}
