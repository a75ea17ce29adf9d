package cli

import (
	"fmt"
	"io"
	"strings"

	"github.com/riposte-sim/riposte/internal/document"
	"github.com/riposte-sim/riposte/scenarios"
)

// These keep the text short for a level of any size. --json has everything.
const (
	mostModelsShown = 20
	mostNamesShown  = 3
)

// printModels gives a line to each model, and one to each use that its nodes have.
func printModels(w io.Writer, source string, models []scenarios.Model) {
	for _, m := range models[:min(len(models), mostModelsShown)] {
		meshes := fmt.Sprint("level.meshes.", m.Meshes[0])
		if len(m.Meshes) > 1 {
			meshes += fmt.Sprintf(" and %d more", len(m.Meshes)-1)
		}
		fmt.Fprintf(w, "%s: %s: %s gives %s\n", source, meshes, harmless(m.File), counted(m.Triangles, "triangle"))
		for _, nodes := range m.Taken {
			fmt.Fprintf(w, "  taken, as %s: %s\n", nodes.Use.Describe(), someNames(nodes.Names))
		}
		for _, nodes := range m.PassedOver {
			fmt.Fprintf(w, "  passed over, as %s: %s\n", nodes.Use.Describe(), someNames(nodes.Names))
		}
		if len(m.Pieces) > 0 {
			fmt.Fprintf(w, "  pieces: %s\n", someNames(m.Pieces))
		}
	}
	if more := len(models) - mostModelsShown; more > 0 {
		fmt.Fprintf(w, "%s: and %s, which --json lists\n", source, counted(more, "more model"))
	}
}

func someNames(names []string) string {
	shown := quoteAll(names[:min(len(names), mostNamesShown)], func(name string) string {
		if name == "" {
			return "a node with no name"
		}
		return harmless(document.Quote(name))
	})
	if len(names) > len(shown) {
		return fmt.Sprintf("%s and %d more", strings.Join(shown, ", "), len(names)-len(shown))
	}
	return strings.Join(shown, ", ")
}
