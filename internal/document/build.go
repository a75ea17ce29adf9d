package document

import (
	"regexp"

	"go.yaml.in/yaml/v4"
)

// builder is the one walk over the library's nodes. An anchored value is built once and shared,
// but each alias is charged its full size, which is what later walks will pay.
type builder struct {
	origin
	anchored map[*yaml.Node]*Node // nil while the value is being built
	aliased  int
	problems Problems
	stopped  bool
}

func (b *builder) at(source *yaml.Node) Position { return b.position(source.Line, source.Column) }

func (b *builder) report(source *yaml.Node, format string, args ...any) {
	if !b.stopped {
		b.problems.AddAt(b.at(source), "", format, args...)
	}
}

func (b *builder) stop(source *yaml.Node, format string, args ...any) {
	b.report(source, format, args...)
	b.stopped = true
}

// build converts a value that lies inside so many lists and mappings.
func (b *builder) build(source *yaml.Node, depth int) *Node {
	b.stopped = b.stopped || b.problems.Full()
	if b.stopped {
		return &null
	}
	if source.Kind == yaml.AliasNode {
		return b.alias(source, depth)
	}
	if source.Anchor != "" {
		b.anchored[source] = nil
	}
	b.checkTag(source)
	node := &null
	switch {
	case source.Kind == yaml.ScalarNode && source.ShortTag() == "!!null":
		node = &Node{position: b.at(source)}
	case source.Kind == yaml.ScalarNode:
		node = newScalar(b.at(source), source.Value)
	case depth >= MaxLevels:
		b.stop(source, "%v", errTooDeep)
	case source.Kind == yaml.SequenceNode:
		items := make([]*Node, len(source.Content))
		for i, item := range source.Content {
			items[i] = b.build(item, depth+1)
			source.Content[i] = nil // so that a long list is not held twice
		}
		node = newList(b.at(source), items)
	default:
		node = b.mapping(source, depth)
	}
	if source.Anchor != "" {
		b.anchored[source] = node
	}
	return node
}

// checkTag refuses tags of one's own, since the ! of a condition would vanish into one.
func (b *builder) checkTag(source *yaml.Node) {
	if source.Style&yaml.TaggedStyle == 0 && source.Tag != "!" {
		return
	}
	switch source.Tag {
	case "!!str", "!!int", "!!float", "!!bool", "!!null", "!!seq", "!!map", "!!merge":
	default:
		b.report(source, "%s is read as a YAML tag; put a value that starts with ! in quotes", Quote(source.Tag))
	}
}

func (b *builder) alias(source *yaml.Node, depth int) *Node {
	node, begun := b.anchored[source.Alias]
	if !begun {
		node = b.build(source.Alias, depth)
	}
	b.aliased += node.Size()
	switch {
	case node == nil:
		b.stop(source, "alias *%s is inside the value that it names, which makes a cycle", source.Value)
	case b.aliased > MaxAliased:
		b.stop(source, "aliases expand to more than the limit of %d values", MaxAliased)
	case depth+node.levels > MaxLevels:
		b.stop(source, "%v", errTooDeep)
	}
	return node.orNull()
}

func (b *builder) mapping(source *yaml.Node, depth int) *Node {
	pairs := source.Content
	entries := make([]Entry, 0, len(pairs)/2)
	var inherited []Entry
	lines := map[string]int{}
	for i := 0; i+1 < len(pairs) && !b.stopped; i += 2 {
		key, ok := b.key(pairs[i], depth+1)
		value := b.build(pairs[i+1], depth+1)
		isMerge := pairs[i].Kind == yaml.ScalarNode && pairs[i].ShortTag() == "!!merge"
		for ; i+3 < len(pairs) && splitAtComma(value, pairs[i+2], pairs[i+3]); i += 2 {
			value = newScalar(value.position, value.text+","+pairs[i+2].Value)
		}
		if !ok {
			continue
		}
		if line, repeated := lines[key.Key]; repeated {
			b.problems.AddAt(key.Position, "", "repeated key %s, first given on line %d", Quote(key.Key), line)
			continue
		}
		lines[key.Key] = key.Position.Line
		key.Value = value
		if isMerge {
			inherited = b.inherit(key)
		} else {
			entries = append(entries, key)
		}
	}
	return NewMapping(b.at(source), append(entries, inherited...)...)
}

func (b *builder) key(source *yaml.Node, depth int) (Entry, bool) {
	node := b.build(source, depth)
	text := node.text
	switch {
	case node.kind == List || node.kind == Mapping:
		b.report(source, "a key must be a name, not %s", node.Describe())
		return Entry{}, false
	case node.kind == Null && source.Kind == yaml.ScalarNode:
		text = source.Value // null is a name like any other
	}
	if len(text) > maxKeyBytes {
		b.report(source, "a key is longer than the limit of %d bytes", maxKeyBytes)
		return Entry{}, false
	}
	return Entry{Key: text, Position: b.at(source)}, true
}

// inherit lists what a << key brings in, the entries that win first.
func (b *builder) inherit(merge Entry) (entries []Entry) {
	sources := []*Node{merge.Value}
	if merge.Value.kind == List {
		sources = merge.Value.items
	}
	for _, source := range sources {
		if source.kind != Mapping && !b.stopped {
			b.problems.AddAt(merge.Position, "", "<< takes a mapping or a list of them, not %s", source.Describe())
		}
		entries = append(entries, source.entries...)
	}
	return entries
}

var (
	beforeComma = regexp.MustCompile(`^[-+]?[0-9][0-9,]{0,30}$`)
	afterComma  = regexp.MustCompile(`^[0-9]`)
)

// splitAtComma spots {speed: 2,5}, which YAML reads as a 2 and a key 5. Put back together, the
// number is refused for what it is.
func splitAtComma(value *Node, nextKey, nextValue *yaml.Node) bool {
	return isBlank(nextValue) && nextKey.Line == value.position.Line &&
		nextKey.Column == value.position.Column+len(value.text)+1 &&
		beforeComma.MatchString(value.text) && afterComma.MatchString(nextKey.Value)
}
