package document

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
)

// Merge lays one value over another: mappings merge, null removes a key, and anything else
// replaces. A nil over changes nothing. A null that finds nothing to remove is kept, for a later
// merge to use or for [Decode] to check its key.
func Merge(base, over *Node) *Node {
	if base.Kind() != Mapping || over.Kind() != Mapping {
		return cmp.Or(over, base)
	}
	entries := make([]Entry, 0, len(base.entries)+len(over.entries))
	for _, entry := range base.entries {
		if over.Get(entry.Key) == nil {
			entries = append(entries, entry)
		}
	}
	for _, entry := range over.entries {
		old := base.Get(entry.Key)
		if entry.Value.Kind() != Null || old.Kind() == Null {
			entry.Value = Merge(old, entry.Value)
			entries = append(entries, entry)
		}
	}
	return NewMapping(cmp.Or(over.position, base.position), entries...)
}

// Diff returns what to [Merge] over a base to get a wanted value, or nil if that is the base already.
// A null in either is the same as no key.
func Diff(base, wanted *Node) *Node {
	if base.Kind() != Mapping || wanted.Kind() != Mapping {
		if equal(base, wanted) {
			return nil
		}
		return wanted.orNull()
	}
	var entries []Entry
	for _, key := range slices.Compact(slices.Sorted(slices.Values(append(wanted.Keys(), base.Keys()...)))) {
		if change := Diff(base.Get(key), wanted.Get(key)); change != nil {
			entries = append(entries, Entry{Key: key, Value: change})
		}
	}
	if entries == nil {
		return nil
	}
	return NewMapping(Position{}, entries...)
}

func equal(a, b *Node) bool {
	if a.Kind() == Mapping && b.Kind() == Mapping {
		return Diff(a, b) == nil
	}
	return a.Kind() == b.Kind() && a.Text() == b.Text() && slices.EqualFunc(a.Items(), b.Items(), equal)
}

// Assignment is one --set PATH=VALUE.
type Assignment struct{ Path, Value string }

// ParseAssignment splits PATH=VALUE.
func ParseAssignment(text string) (Assignment, error) {
	path, value, found := strings.Cut(text, "=")
	if !found {
		return Assignment{}, fmt.Errorf("--set %s: write PATH=VALUE, as in seed=2", Quote(text))
	}
	return Assignment{strings.TrimSpace(path), strings.TrimSpace(value)}, nil
}

// Position names the assignment as the source of a problem.
func (a Assignment) Position() Position { return Position{File: "--set " + a.Path + "=" + a.Value} }

// Set merges a value, written in YAML, into the tree at a path. Missing keys are added, for [Decode]
// to judge; a list's item must exist. After a problem the root is returned as it was.
func Set(root *Node, path, valueText string) (*Node, Problems) {
	at := Assignment{path, valueText}.Position()
	value, problems := Parse("", []byte(valueText))
	switch keys := strings.Split(path, "."); {
	case slices.Contains(keys, ""):
		problems.Add("", "a path is names and list indexes joined by dots, as in actors.0.position")
	case len(keys) > MaxLevels:
		problems.Add("", "%v", errTooDeep)
	case strings.TrimSpace(valueText) == "":
		problems.Add("", `the value is missing; write null to remove one, or "" for an empty text`)
	}
	if len(problems) == 0 {
		changed, err := set(root, path, value.placed(at))
		if err == nil {
			return changed, nil
		}
		problems.Add("", "%v", err)
	}
	for i := range problems {
		problems[i].Position = at
	}
	return root, problems
}

func set(node *Node, path string, value *Node) (*Node, error) {
	child, rest := node.Step(path)
	switch {
	case node.Kind() == Scalar:
		return nil, fmt.Errorf("cannot look for %s inside the single value %s", Quote(child.Key), node.Describe())
	case node.Kind() == List && child.Value == nil:
		return nil, fmt.Errorf("no item %s in a list of %d, which counts from 0", Quote(child.Key), len(node.items))
	}
	changed := Merge(child.Value, value)
	if rest != "" {
		var err error
		changed, err = set(child.Value, rest, value)
		if err != nil {
			return nil, err
		}
	}
	removed := changed.Kind() == Null && child.Value.Kind() != Null
	if i, isItem := node.index(child.Key); isItem {
		items := slices.Clone(node.items)
		items[i] = changed
		if removed {
			items = slices.Delete(items, i, i+1)
		}
		return newList(node.position, items), nil
	}
	if removed {
		return node.Without(child.Key), nil
	}
	entry := Entry{child.Key, cmp.Or(child.Position, value.position), changed}
	return NewMapping(cmp.Or(node.Position(), value.position), append([]Entry{entry}, node.Entries()...)...), nil
}
