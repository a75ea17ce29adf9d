package replay

import (
	"errors"
	"slices"

	"github.com/riposte-sim/riposte/components"
	"github.com/riposte-sim/riposte/internal/document"
	"github.com/riposte-sim/riposte/internal/stored"
	"github.com/riposte-sim/riposte/internal/wire"
	"github.com/riposte-sim/riposte/level"
	"github.com/riposte-sim/riposte/scenarios"
	"github.com/riposte-sim/riposte/sim"
)

const (
	maxExtensions = 1024
	// maxValues bounds the characters, the shop and the level apart from its models, as [document.Node.Size] counts.
	maxValues = 4_000_000
	maxSets   = 1 << 16
)

var errTooManyValues = errors.New("the recording's rules and level are over the limit of 4,000,000 values or 64 levels")

// Header is what a recording says of its match.
type Header struct {
	// Format is the version of the file's format.
	Format   int
	Name     string
	TickRate int
	// Seed is the world's seed when the recording began.
	Seed uint64
	// Digest is the recorded game's digest, as the engine of the time worked it out.
	Digest     sim.Digest
	Extensions []string

	names  stored.Names
	rules  *document.Node // characters, shop and level
	models []level.Shape  // by the number that a mesh has for its file

	// The rest is not in format 1.

	// interval is the most steps from the start, or from a saved world, to the next.
	interval sim.Tick
	// components is what the bytes of an actor's extensions' components are.
	components stored.Layout
	// worldComponents is the same for the world's. Format 2 has none.
	worldComponents stored.Layout
	// written is nil if the characters did not come from a scenario.
	written *scenarios.Written
}

func (c *codec) header(h *Header) {
	h.Format = c.Version
	c.Text(&h.Name)
	wire.Number(c.Codec, &h.TickRate)
	for _, field := range []*uint64{&h.Seed, &h.Digest.Rules, &h.Digest.Level, &h.Digest.Components} {
		c.Fixed(field, 8)
	}
	wire.List(c.Codec, &h.Extensions, maxExtensions, "extensions", c.Text)
	if c.Version == 1 {
		var buttons []string
		wire.List(c.Codec, &buttons, components.MaxButtons, "buttons", c.Text)
		h.names = stored.ButtonNames(buttons)
	} else {
		h.names.Code(c.Codec)
		h.components.Code(c.Codec)
		wire.Number(c.Codec, &h.interval)
		c.written(&h.written)
	}
	if c.Version > 2 {
		h.worldComponents.Code(c.Codec)
	}
	h.rules = c.node(h.rules, 0, new(maxValues))
	c.models(&h.models)
}

// written reads or writes the characters as they were written, as a list of none or one.
func (c *codec) written(written **scenarios.Written) {
	var list []scenarios.Written
	if *written != nil {
		list = append(list, **written)
	}
	wire.List(c.Codec, &list, 1, "lists of written characters", func(w *scenarios.Written) {
		budget := maxValues
		w.Characters, *written = c.node(w.Characters, 0, &budget), w
		wire.List(c.Codec, &w.Sets, maxSets, "sets", func(set *document.Assignment) {
			c.weighedText(&set.Path, &budget)
			c.weighedText(&set.Value, &budget)
		})
		wire.List(c.Codec, &w.Played, maxSets, "played characters", func(name *string) { c.weighedText(name, &budget) })
	})
}

// weighedText takes what a text weighs from some budget.
func (c *codec) weighedText(text *string, budget *int) {
	const bytesPerValue = 32
	c.Text(text)
	*budget -= len(*text) / bytesPerValue
	if *budget < 0 {
		c.Fail(errTooManyValues)
	}
}

// node goes through a tree, and takes what it weighs from some budget.
func (c *codec) node(node *document.Node, depth int, budget *int) *document.Node {
	const what = "values in its rules and level"
	kind := node.Kind()
	wire.Number(c.Codec, &kind)
	if depth > document.MaxLevels || *budget < 0 {
		c.Fail(errTooManyValues)
		return nil
	}
	*budget--
	switch kind {
	case document.Scalar:
		value := node.Text()
		c.weighedText(&value, budget)
		return document.NewScalar(value)
	case document.List:
		items := slices.Clone(node.Items()) // a writer's tree is shared
		wire.List(c.Codec, &items, maxValues, what, func(item **document.Node) { *item = c.node(*item, depth+1, budget) })
		return document.NewList(items)
	case document.Mapping:
		entries := slices.Clone(node.Entries())
		wire.List(c.Codec, &entries, maxValues, what, func(entry *document.Entry) {
			c.weighedText(&entry.Key, budget)
			entry.Value = c.node(entry.Value, depth+1, budget)
		})
		return document.NewMapping(document.Position{}, entries...)
	}
	return new(document.Node)
}
