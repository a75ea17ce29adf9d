package document

import (
	"strconv"
	"strings"
)

// ByIndex rewrites a path so that it has the index of an item of a list, and not that item's name.
// The list is at the start of the path, and Names gives its items' names, which may have dots.
func ByIndex(path, list string, names []string) string {
	rest := strings.TrimPrefix(path, list+".")
	first, _, _ := strings.Cut(rest, ".")
	if i, err := strconv.Atoi(first); err == nil && i >= 0 && i < len(names) {
		return path
	}
	longest := 0
	for i, name := range names {
		if len(name) > longest && strings.HasPrefix(rest+".", name+".") {
			path, longest = list+"."+strconv.Itoa(i)+rest[len(name):], len(name)
		}
	}
	return path
}

// Indexed is [ByIndex] for the first list on a path through a tree. Its items are named by their key "name".
func (n *Node) Indexed(path string) string {
	keys := strings.Split(path, ".")
	for i, key := range keys {
		n = n.Get(key)
		if n.Kind() == List {
			var names []string
			for _, item := range n.Items() {
				names = append(names, item.Get("name").Text())
			}
			return ByIndex(path, strings.Join(keys[:i+1], "."), names)
		}
	}
	return path
}
