package rules

import (
	"slices"
	"strings"
	"sync"

	"github.com/riposte-sim/riposte/internal/document"
)

// overDefault lays a built-in character over default as the file has changed it. own is the file's
// changes to the built-in itself.
//
// One that is not in play and that the changes would break stays over the shipped default, since a file
// need not suit characters that it never uses. So does one that default itself extends.
func (r *resolver) overDefault(name string, builtIn, own *document.Node) *document.Node {
	if name == DefaultName {
		return builtIn
	}
	shipped, base := document.Merge(builtInNodes()[DefaultName], builtIn), r.merged[DefaultName]
	if base == nil {
		return shipped
	}
	r.parents[name] = DefaultName
	if !r.changesDefault() {
		return shipped
	}
	for _, path := range defaultParts() {
		if base.Find(path) == nil { // and so there is nothing for the built-in to change
			builtIn = without(builtIn, path)
		}
	}
	changed := document.Merge(base, builtIn)
	if r.sound != nil && !r.sound(withoutMootRemovals(document.Merge(changed, own.Without(extendsKey)))) {
		return shipped
	}
	r.orphans[name] = r.orphans[DefaultName]
	return changed
}

func (r *resolver) changesDefault() bool {
	return r.written[DefaultName] != nil || len(r.sets[DefaultName]) > 0
}

// explainMisfits adds their cause to the mistakes that a changed default makes in a built-in character.
func (r *resolver) explainMisfits(name string, found Problems) {
	if builtInNodes()[name] == nil || r.parents[name] != DefaultName || r.written[name] != nil || !r.changesDefault() {
		return
	}
	for i := range found {
		found[i].Message += " (changes to default reach " + name +
			" too: change it to suit them, or make them in a character of your own)"
	}
}

// defaultParts lists the paths of the shipped default's actions, resources and drains.
var defaultParts = sync.OnceValue(func() (paths []string) {
	for _, part := range namedParts {
		for _, name := range builtInNodes()[DefaultName].Find(part).Keys() {
			paths = append(paths, part+"."+name)
		}
	}
	return paths
})

// withoutMootRemovals drops the nulls for parts of default that an ancestor has removed already.
// Unlike other nulls that find nothing, they cannot be misspelt.
func withoutMootRemovals(node *document.Node) *document.Node {
	for _, path := range defaultParts() {
		if value := node.Find(path); value != nil && value.Kind() == document.Null {
			node = without(node, path)
		}
	}
	return node
}

// without returns a mapping less the value at a path, if it has one.
func without(node *document.Node, path string) *document.Node {
	key, rest, nested := strings.Cut(path, ".")
	if !nested || node.Find(path) == nil {
		return node.Without(path)
	}
	entries := slices.Clone(node.Entries())
	for i := range entries {
		if entries[i].Key == key {
			entries[i].Value = without(entries[i].Value, rest)
		}
	}
	return document.NewMapping(node.Position(), entries...)
}
