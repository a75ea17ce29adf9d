package rules

import (
	"embed"
	"io/fs"
	"path"
	"strings"
	"sync"

	"github.com/riposte-sim/riposte/internal/document"
)

// DefaultName is the name of the character that others extend unless they say otherwise.
const DefaultName = "default"

//go:embed builtin/*.yaml
var builtInFiles embed.FS

// builtInNodes holds a character for each file, as it is written: all but default are changes to that one.
var builtInNodes = sync.OnceValue(func() map[string]*document.Node {
	files, err := fs.Glob(builtInFiles, "builtin/*.yaml")
	mustBeSound(err)
	nodes := map[string]*document.Node{}
	for _, file := range files {
		data, err := builtInFiles.ReadFile(file)
		mustBeSound(err)
		node, problems := document.Parse(file, data)
		mustBeSound(problems.Err())
		nodes[strings.TrimSuffix(path.Base(file), ".yaml")] = node.Unplaced()
	}
	return nodes
})

func mustBeSound(err error) {
	if err != nil {
		panic("rules: a built-in character is broken: " + err.Error())
	}
}

func builtIn(name string) (c Character) {
	node := builtInNodes()[DefaultName]
	if name != DefaultName {
		node = document.Merge(node, builtInNodes()[name])
	}
	mustBeSound(document.Decode(node, &c).Err())
	return c
}

// Default returns a fresh copy of the default character: it runs, jumps, dashes, glides, and has a
// three-step air combo.
func Default() Character { return builtIn(DefaultName) }

// BuiltIn returns a fresh copy of every built-in character, by name.
func BuiltIn() map[string]Character {
	characters := map[string]Character{}
	for name := range builtInNodes() {
		characters[name] = builtIn(name)
	}
	return characters
}

// Clone returns a copy that shares nothing with the character.
func (c Character) Clone() Character { return document.Clone(c) }
