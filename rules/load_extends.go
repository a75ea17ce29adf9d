package rules

import (
	"cmp"
	"slices"
	"strings"

	"github.com/riposte-sim/riposte/internal/document"
	"github.com/riposte-sim/riposte/internal/facts"
)

// resolver merges each character with what it extends, and applies its sets.
type resolver struct {
	written map[string]*document.Node
	names   document.Speller // written and built in
	sets    map[string][]document.Assignment

	merged  map[string]*document.Node // nil while the character is in chain
	chain   []string                  // the characters being resolved, each extending the next
	order   []string                  // those resolved, each after what it extends
	orphans map[string]bool           // those with an ancestor missing, whose cross-checks would mislead
	values  int                       // in merged
	parents map[string]string         // what each extends, less a built-in of its own name
	// sound is nil while the characters in play are resolved. After them, it tells if a merged one has no mistake.
	sound func(*document.Node) bool

	problems Problems
}

func (r *resolver) exists(name string) bool {
	_, found := slices.BinarySearch(r.names.Valid, name)
	return found
}

// assign files each set under its character: the one with the longest name that fits.
func (r *resolver) assign(sets []document.Assignment) {
	for _, set := range sets {
		if set.Path == charactersKey {
			r.problems.AddAt(set.Position(), "", "name a character, as in characters.default.health")
		}
		path, found := strings.CutPrefix(set.Path, charactersKey+".")
		if !found {
			continue
		}
		end := len(path)
		for end >= 0 && !r.exists(path[:end]) {
			end = strings.LastIndexByte(path[:end], '.')
		}
		if end >= 0 {
			r.sets[path[:end]] = append(r.sets[path[:end]], set)
		} else {
			name, _, _ := strings.Cut(path, ".")
			r.problems.AddAt(set.Position(), "", "unknown character %s%s", document.Quote(name), r.names.Hint(name))
		}
	}
}

func (r *resolver) resolve(name string) *document.Node {
	if node, done := r.merged[name]; done {
		return node
	}
	r.merged[name], r.chain = nil, append(r.chain, name)
	node := r.written[name]
	if node.Kind() == document.Null {
		node = document.NewMapping(node.Position())
	}
	// What a character extends has to be settled before the merge, and all else after it.
	var afterMerge []document.Assignment
	for _, set := range r.sets[name] {
		if set.Path == characterPath(name)+"."+extendsKey {
			node = r.apply(name, node, set)
		} else {
			afterMerge = append(afterMerge, set)
		}
	}
	parent := r.parent(name, node)
	if r.values > maxMergedValues {
		r.orphans[name], node = true, nil
	} else {
		node = document.Merge(parent, node.Without(extendsKey))
		for _, set := range afterMerge {
			node = r.applyMerged(name, node, set)
		}
		node = withoutMootRemovals(node)
		r.values += node.Size()
		if r.values > maxMergedValues {
			r.problems.AddAt(node.Position(), characterPath(name),
				"with what they extend, the characters come to more than the limit of %d values", maxMergedValues)
		}
	}
	r.merged[name], r.chain = node, r.chain[:len(r.chain)-1]
	r.order = append(r.order, name)
	return node
}

// parent returns what a character extends. If there is no such thing, the default stands in.
func (r *resolver) parent(name string, own *document.Node) *document.Node {
	extends, builtIn := own.Get(extendsKey), builtInNodes()[name]
	at, path := cmp.Or(extends.Position(), own.Position()), characterPath(name)+"."+extendsKey
	var parent string
	problems := document.Decode(extends, &parent)
	if builtIn != nil && len(problems) == 0 && (parent == "" || parent == name) {
		return r.overDefault(name, builtIn, own)
	}
	parent = cmp.Or(parent, DefaultName)
	switch node, begun := r.merged[parent]; {
	case len(problems) > 0:
		r.problems = append(r.problems, problems.Under(path)...)
	case !r.exists(parent) && isNone(parent) && name != DefaultName:
		node = r.resolve(DefaultName)
		r.orphans[name], r.parents[name] = r.orphans[DefaultName], DefaultName
		return settings(cmp.Or(node, builtInNodes()[DefaultName]), own, "")
	case !r.exists(parent):
		r.problems.AddAt(at, path, "unknown character %s%s", document.Quote(parent), r.names.Hint(parent))
	case begun && node == nil && !r.orphans[parent]:
		loop := slices.Concat(r.chain[slices.Index(r.chain, parent):], []string{parent})
		r.problems.AddAt(at, path, "a loop of extends: %s", strings.Join(loop, " -> "))
	default:
		node = r.resolve(parent)
		r.orphans[name], r.parents[name] = r.orphans[parent], parent
		return node
	}
	r.orphans[name] = true
	return builtInNodes()[DefaultName]
}

// applyMerged refuses a set that would quietly do nothing, or make up an action from a misspelt name.
func (r *resolver) applyMerged(name string, node *document.Node, set document.Assignment) *document.Node {
	for _, part := range namedParts {
		path, within := strings.CutPrefix(set.Path, characterPath(name)+"."+part+".")
		named := node.Find(part)
		if child, rest := named.Step(path); within && child.Value == nil && rest != "" {
			r.problems.AddAt(set.Position(), "", "%s has no %s in its %s%s",
				document.Quote(name), document.Quote(child.Key), part, document.Hint(child.Key, named.Keys()))
			return node
		}
	}
	if stat, isStat := strings.CutPrefix(set.Path, characterPath(name)+".stats."); isStat {
		if known := r.stats(); !slices.Contains(known, stat) {
			r.problems.AddAt(set.Position(), "", "no character has the stat %s%s",
				document.Quote(stat), document.Hint(stat, known))
			return node
		}
	}
	changed := r.apply(name, node, set)
	if changed.Kind() == document.Null || changed.Get(extendsKey) != nil {
		r.problems.AddAt(set.Position(), "", "a character cannot be removed, and its extends is set by the path %s.extends",
			characterPath(name))
		return node
	}
	return changed
}

// stats lists the engine's, and all that are written.
func (r *resolver) stats() []string {
	stats := facts.NewNames().Stats
	for _, name := range r.names.Valid {
		stats.Add(r.written[name].Get("stats").Keys()...)
	}
	return stats.Words
}

func (r *resolver) apply(name string, node *document.Node, set document.Assignment) *document.Node {
	under := func(key string, value *document.Node) *document.Node {
		return document.NewMapping(value.Position(), document.Entry{Key: key, Value: value})
	}
	root, problems := document.Set(under(charactersKey, under(name, node)), set.Path, set.Value)
	r.problems = append(r.problems, problems...)
	return root.Get(charactersKey).Get(name)
}
