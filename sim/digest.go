package sim

import (
	"encoding/binary"
	"fmt"
	"math"
	"reflect"
	"slices"
	"strings"

	"github.com/riposte-sim/riposte/ecs"
	"github.com/riposte-sim/riposte/rules"
	"github.com/riposte-sim/riposte/systems/state"
)

// Digest tells games apart. Two with the same digest give the same results, if their extensions' code is the same.
type Digest struct {
	// Rules sums up the tick rate, the characters, the level's reactions, the shop, and the names of systems, modes,
	// buttons and events.
	Rules uint64
	Level uint64
	// Components sums up the names, types and scopes of all state.
	Components uint64
}

// Digest sums up the game, so that two machines can tell whether they play the same one.
func (g *Game) Digest() Digest { return g.digest() }

func (g *Game) findDigest() Digest {
	s := &g.core.Rules
	characters := map[string]rules.Character{}
	for i := range s.Characters {
		characters[s.Characters[i].Name] = s.Characters[i].Definition
	}
	var fields [state.Tables][]string
	for table := range fields {
		for _, field := range g.core.Layout.Schema.Fields(ecs.Table(table)) {
			fields[table] = append(fields[table], field.Name, field.Kind.String())
		}
	}
	for _, column := range g.core.Layout.Schema.Globals() {
		if column.Region != ecs.Cached {
			fields[0] = append(append(fields[0], column.Name, fmt.Sprint(column.Region, column.Width)), column.SlotNames...)
			for _, field := range column.Fields {
				fields[0] = append(fields[0], field.Name, field.Kind.String())
			}
		}
	}
	for _, extra := range g.extended.columns {
		if d := extra.handle.declared(); d.scope != ScopeAll {
			fields[0] = append(fields[0], d.name, d.scope.String())
		}
	}
	type allRules struct {
		TickRate   int
		Characters map[string]rules.Character
		Shop       rules.Shop
		Names      [][]string
		Stuns      bool
		Hooks      hookDigest
		Level      []rules.LevelPart
	}
	names := [][]string{g.SystemNames(), s.ModeNames, s.Buttons, g.events}
	all := allRules{s.TickRate, characters, g.core.Shop, names, g.core.Stuns, g.describeHooks(), g.level.Rules().Parts}
	return Digest{
		Rules:      ecs.Mix(0, appendValue(nil, reflect.ValueOf(all))),
		Level:      g.core.Level.Digest(),
		Components: ecs.Mix(0, appendValue(nil, reflect.ValueOf(fields))),
	}
}

// appendValue appends a value as bytes that are the same on every platform, and in any order of its maps.
// Zero fields are left out, so that a new setting does not change the digest of a game that leaves it alone.
func appendValue(out []byte, v reflect.Value) []byte {
	number := binary.LittleEndian.AppendUint64
	switch kind := v.Kind(); {
	case v.IsZero() || (kind == reflect.Slice || kind == reflect.Map) && v.Len() == 0:
		return out
	case kind == reflect.Pointer || kind == reflect.Interface:
		return appendValue(append(out, 1), v.Elem())
	case kind == reflect.Struct:
		for field, value := range v.Fields() {
			if inner := appendValue(nil, value); len(inner) > 0 {
				out = append(number(append(out, field.Name...), uint64(len(inner))), inner...)
			}
		}
	case kind == reflect.Map:
		keys := v.MapKeys()
		slices.SortFunc(keys, func(a, b reflect.Value) int { return strings.Compare(a.String(), b.String()) })
		for _, key := range keys {
			out = append(appendValue(appendValue(out, key), v.MapIndex(key)), ';')
		}
	case kind == reflect.Slice || kind == reflect.Array:
		for i := range v.Len() {
			out = append(appendValue(out, v.Index(i)), ',')
		}
	case kind == reflect.String:
		return append(number(out, uint64(v.Len())), v.String()...)
	case v.CanFloat():
		return number(out, math.Float64bits(v.Float()))
	case v.CanInt():
		return number(out, uint64(v.Int()))
	case v.CanUint():
		return number(out, v.Uint())
	default:
		return append(out, 1)
	}
	return out
}
