package document

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode"
)

// Position is a place in a file. Lines and columns count from 1, and are 0 where unknown.
type Position struct {
	File         string
	Line, Column int
}

// IsZero reports whether nothing is known of the place.
func (p Position) IsZero() bool { return p == Position{} }

// String gives file:line:column, or as much of it as is known.
func (p Position) String() string {
	if p.Line == 0 {
		return p.File
	}
	return strings.TrimPrefix(fmt.Sprintf("%s:%d:%d", p.File, p.Line, p.Column), ":")
}

// Problem is one mistake in a file or in a Go value.
type Problem struct {
	// Position is zero for a value that no file holds.
	Position Position
	// Path names the value, as in actions.jump.cooldown. It may be empty.
	Path    string
	Message string
}

// Error gives one line: "file:line:column: path: message", less the parts that are unknown.
func (p Problem) Error() string {
	var line strings.Builder
	for _, part := range []string{p.Position.String(), p.Path, p.Message} {
		if part != "" && line.Len() > 0 {
			line.WriteString(": ")
		}
		// A name from a file must not break the line, or drive the terminal.
		if strings.ContainsFunc(part, unicode.IsControl) {
			part = strconv.Quote(part)
		}
		line.WriteString(part)
	}
	return line.String()
}

// Problems is every mistake found. Return it as an error through [Problems.Err].
type Problems []Problem

// MaxProblems is how many mistakes are worth finding, and printing.
const MaxProblems = 1000

// Full reports whether there are so many problems that no more are noted, and reading stops.
func (ps Problems) Full() bool { return len(ps) >= MaxProblems }

// Add notes a problem with the value at a path.
func (ps *Problems) Add(path, format string, args ...any) {
	ps.AddAt(Position{}, path, format, args...)
}

// AddAt notes a problem whose position is known.
func (ps *Problems) AddAt(at Position, path, format string, args ...any) {
	if !ps.Full() {
		*ps = append(*ps, Problem{at, path, fmt.Sprintf(format, args...)})
	}
}

// Err returns the problems sorted, or nil if there are none.
func (ps Problems) Err() error {
	if len(ps) == 0 {
		return nil
	}
	return ps.Sorted()
}

// Error gives a line for each of the first [MaxProblems], sorted.
func (ps Problems) Error() string {
	var lines []string
	sorted := ps.Sorted()
	for _, p := range sorted[:min(len(sorted), MaxProblems)] {
		lines = append(lines, p.Error())
	}
	if ps.Full() {
		lines = append(lines, "stopped after 1,000 mistakes; there may be more")
	}
	return strings.Join(lines, "\n")
}

// Sorted returns the problems in order of position. A mistake that was met several times, through
// aliases or inheritance, is kept once.
func (ps Problems) Sorted() Problems {
	sorted := slices.Clone(ps)
	slices.SortStableFunc(sorted, func(a, b Problem) int {
		if a.Position.IsZero() && b.Position.IsZero() {
			return strings.Compare(a.Path, b.Path)
		}
		p, q := a.Position, b.Position
		return cmp.Or(strings.Compare(p.File, q.File), cmp.Compare(p.Line, q.Line), cmp.Compare(p.Column, q.Column))
	})
	seen := make(map[Problem]bool, len(sorted))
	return slices.DeleteFunc(sorted, func(p Problem) bool {
		if !p.Position.IsZero() {
			p.Path = p.Path[strings.LastIndexByte(p.Path, '.')+1:]
		}
		repeated := seen[p]
		seen[p] = true
		return repeated
	})
}

// Under returns the problems with a prefix before each path.
func (ps Problems) Under(prefix string) Problems {
	moved := slices.Clone(ps)
	for i := range moved {
		moved[i].Path = Join(prefix, moved[i].Path)
	}
	return moved
}

// Locate returns the problems with a position for each that had none. See [Locate].
func (ps Problems) Locate(root *Node) Problems {
	located := slices.Clone(ps)
	for i, p := range located {
		if p.Position.IsZero() {
			located[i].Position = Locate(root, p.Path)
		}
	}
	return located
}

// Then appends the problems of a later stage, less those at or under a path that already has
// one: a value that could not be read is not also out of range.
func (ps Problems) Then(later Problems) Problems {
	failed := make(map[string]bool, len(ps))
	for _, p := range ps {
		failed[p.Path] = true
	}
	all := slices.Clip(ps)
	for _, p := range later {
		end := len(p.Path)
		for end > 0 && !failed[p.Path[:end]] {
			end = strings.LastIndexByte(p.Path[:end], '.')
		}
		if end <= 0 {
			all = append(all, p)
		}
	}
	return all
}

// Locate returns the position of the value at a path or, if nobody wrote it, of the nearest value
// around it. A list or a mapping is placed at its key.
func Locate(root *Node, path string) Position {
	at := root.Position()
	for node := root; node != nil && path != ""; {
		var child Entry
		child, path = node.Step(path)
		node = child.Value
		if node.Kind() == Scalar {
			child.Position = node.position
		}
		at = cmp.Or(child.Position, at)
	}
	return at
}

// Join makes a path of parts, leaving out the empty ones.
func Join(parts ...string) string {
	return strings.Join(slices.DeleteFunc(slices.Clone(parts), func(part string) bool { return part == "" }), ".")
}

// Quote puts a user's text in quotes for a message, cut short if it is long.
func Quote(text string) string {
	const longest = 80 // characters
	count := 0
	for i := range text {
		count++
		if count > longest {
			return strconv.Quote(text[:i]) + "..."
		}
	}
	return strconv.Quote(text)
}

// trail is the path of a walk, made into text only when there is a problem.
type trail []turn

// turn is a key or, if that is empty and index is not negative, an index.
type turn struct {
	key   string
	index int
}

func (t *trail) pushKey(key string) { *t = append(*t, turn{key, -1}) }
func (t *trail) pushIndex(i int)    { *t = append(*t, turn{"", i}) }
func (t *trail) pop()               { *t = (*t)[:len(*t)-1] }

func (t *trail) String() string {
	parts := make([]string, len(*t))
	for i, turn := range *t {
		parts[i] = turn.key
		if turn.index >= 0 {
			parts[i] = strconv.Itoa(turn.index)
		}
	}
	return strings.Join(parts, ".")
}
