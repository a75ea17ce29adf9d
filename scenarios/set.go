package scenarios

import (
	"regexp"
	"strconv"
	"strings"

	"github.com/riposte-sim/riposte/internal/document"
)

// One axis of a vector can be set also where the file leaves the vector to its default.
var (
	axisPath       = regexp.MustCompile(`^((?:actors|products|level\.\w+)\.\d+\.(position|facing|rotation))\.\d+$`)
	defaultVectors = map[string]string{"position": "[0, 0, 0]", "rotation": "[0, 0, 0]", "facing": "[0, 1]"}
)

// set applies an assignment. In its path, an actor's or a product's name can stand for its index.
func (l *loader) set(set document.Assignment) {
	list, _, _ := strings.Cut(set.Path, ".")
	var names []string
	for _, item := range l.root.Get(list).Items() {
		names = append(names, item.Get("name").Text())
	}
	set.Path = byIndex(set.Path, names)
	if list == "level" && l.root.Get(list).Kind() == document.Null { // a set changes the default level, as any other
		l.root, _ = document.Set(l.root, "level.floor", "0")
	}
	if found := axisPath.FindStringSubmatch(set.Path); found != nil && l.root.Find(found[1]).Kind() == document.Null {
		l.root, _ = document.Set(l.root, found[1], defaultVectors[found[2]]) // a bad index is reported below
	}
	var problems Problems
	l.root, problems = document.Set(l.root, set.Path, set.Value)
	l.unread = append(l.unread, problems...)
}

// byIndex rewrites a path into a list so that it has an item's index, and not its name.
func byIndex(path string, names []string) string {
	list, rest, _ := strings.Cut(path, ".")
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

// PlainPath gives a path with the index of an actor or a product in place of its name, so that two paths
// to one value are equal.
func (s *Scenario) PlainPath(path string) string {
	list, _, _ := strings.Cut(path, ".")
	return byIndex(path, map[string][]string{"actors": s.actors.Names, "products": s.products.Names}[list])
}
