package scenarios

import (
	"regexp"
	"strings"

	"github.com/riposte-sim/riposte/internal/document"
)

// One axis of a vector can be set also where the file leaves the vector to its default.
var (
	axisPath       = regexp.MustCompile(`^((?:actors|products|level\.\w+)\.\d+\.(position|facing|rotation))\.\d+$`)
	defaultVectors = map[string]string{"position": "[0, 0, 0]", "rotation": "[0, 0, 0]", "facing": "[0, 1]"}
)

// set applies an assignment. In its path, the name of an actor, a product or a piece can stand for its index.
func (l *loader) set(set document.Assignment) {
	list, _, _ := strings.Cut(set.Path, ".")
	set.Path = l.root.Indexed(set.Path)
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

// PlainPath gives a path with the index of an actor, a product or a piece in place of its name, so that two paths
// to one value are equal.
func (s *Scenario) PlainPath(path string) string {
	list, _, _ := strings.Cut(path, ".")
	if list == "level" && s.Level != nil {
		return document.Encode(Library{Level: s.Level}).Indexed(path)
	}
	return document.ByIndex(path, list, map[string][]string{"actors": s.actors.Names, "products": s.products.Names}[list])
}
