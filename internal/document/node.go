package document

import (
	"slices"
	"strconv"
	"strings"
)

// Kind is the shape of a [Node].
type Kind uint8

// The shapes of a node.
const (
	Null Kind = iota
	Scalar
	List
	Mapping
)

// Node is a value in a document, with aliases and merge keys expanded. It never changes, so trees
// share their parts. A nil *Node reads as a null with no position.
type Node struct {
	kind     Kind
	levels   int // of lists and mappings, this one included
	size     int
	position Position
	text     string
	items    []*Node
	entries  []Entry // sorted by key
}

// Entry is a key of a mapping, with its value.
type Entry struct {
	Key string
	// Position is where the key was written.
	Position Position
	Value    *Node
}

// bytesPerValue is how much text weighs as much as one value in [Node.Size].
const bytesPerValue = 32

func newScalar(at Position, text string) *Node {
	return &Node{kind: Scalar, position: at, text: text, size: len(text) / bytesPerValue}
}

func newList(at Position, items []*Node) *Node {
	list := &Node{kind: List, position: at, items: items, levels: 1}
	for _, item := range items {
		list.count(item)
	}
	return list
}

// NewMapping makes a mapping, and keeps the slice. Of entries with one key, the first counts.
func NewMapping(at Position, entries ...Entry) *Node {
	slices.SortStableFunc(entries, compareKeys)
	entries = slices.CompactFunc(entries, func(a, b Entry) bool { return a.Key == b.Key })
	mapping := &Node{kind: Mapping, position: at, entries: entries, levels: 1}
	for _, entry := range entries {
		mapping.count(entry.Value)
		mapping.size += len(entry.Key) / bytesPerValue
	}
	return mapping
}

func compareKeys(a, b Entry) int { return strings.Compare(a.Key, b.Key) }

func (n *Node) count(child *Node) {
	n.size += child.Size()
	n.levels = max(n.levels, child.orNull().levels+1)
}

var null Node

func (n *Node) orNull() *Node {
	if n == nil {
		return &null
	}
	return n
}

// Kind is the node's shape.
func (n *Node) Kind() Kind { return n.orNull().kind }

// Position is where the node was written.
func (n *Node) Position() Position { return n.orNull().position }

// Text is a scalar as it was written, without its quotes.
func (n *Node) Text() string { return n.orNull().text }

// Items are a list's items. The caller must not change the slice.
func (n *Node) Items() []*Node { return n.orNull().items }

// Entries are a mapping's entries, sorted by key. The caller must not change the slice.
func (n *Node) Entries() []Entry { return n.orNull().entries }

// Size is the work of reading the node: its values, with long texts counted as several.
func (n *Node) Size() int { return 1 + n.orNull().size }

// Keys lists a mapping's keys, sorted.
func (n *Node) Keys() []string {
	keys := make([]string, len(n.Entries()))
	for i, entry := range n.Entries() {
		keys[i] = entry.Key
	}
	return keys
}

// Get returns the value of a mapping's key, or nil.
func (n *Node) Get(key string) *Node { return n.entry(key).Value }

func (n *Node) entry(key string) Entry {
	if i, found := slices.BinarySearchFunc(n.Entries(), Entry{Key: key}, compareKeys); found {
		return n.entries[i]
	}
	return Entry{}
}

// Without returns a mapping less one key. Any other node is returned as it is.
func (n *Node) Without(key string) *Node {
	if n.Get(key) == nil {
		return n
	}
	kept := slices.DeleteFunc(slices.Clone(n.entries), func(e Entry) bool { return e.Key == key })
	return NewMapping(n.position, kept...)
}

// Step follows the start of a path to a child, and returns the rest of the path. A key may itself
// hold dots: the longest that fits is taken. With no such child, the entry has only its Key.
func (n *Node) Step(path string) (child Entry, rest string) {
	if n.Kind() == Mapping {
		for end := len(path); end >= 0; end = strings.LastIndexByte(path[:end], '.') {
			if child := n.entry(path[:end]); child.Value != nil {
				return child, strings.TrimPrefix(path[end:], ".")
			}
		}
	}
	key, rest, _ := strings.Cut(path, ".")
	if i, found := n.index(key); found {
		return Entry{key, n.items[i].position, n.items[i]}, rest
	}
	return Entry{Key: key}, rest
}

func (n *Node) index(key string) (int, bool) {
	i, err := strconv.Atoi(key)
	return i, err == nil && i >= 0 && i < len(n.Items())
}

// Find returns the node at a path, or nil.
func (n *Node) Find(path string) *Node {
	for n != nil && path != "" {
		var child Entry
		child, path = n.Step(path)
		n = child.Value
	}
	return n
}

// Unplaced returns a copy with no positions, for built-in values: [Locate] then points at the
// nearest thing that the user wrote.
func (n *Node) Unplaced() *Node { return n.placed(Position{}) }

func (n *Node) placed(at Position) *Node {
	moved := *n.orNull()
	moved.position, moved.items, moved.entries = at, slices.Clone(moved.items), slices.Clone(moved.entries)
	for i, item := range moved.items {
		moved.items[i] = item.placed(at)
	}
	for i, entry := range moved.entries {
		moved.entries[i] = Entry{entry.Key, at, entry.Value.placed(at)}
	}
	return &moved
}

// Describe names the node for a message: "a list", or a scalar's text in quotes.
func (n *Node) Describe() string {
	if n.Kind() == Scalar {
		return Quote(n.text)
	}
	return [...]string{Null: "nothing", List: "a list", Mapping: "a mapping"}[n.Kind()]
}
