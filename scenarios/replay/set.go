package replay

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/riposte-sim/riposte/internal/document"
	"github.com/riposte-sim/riposte/rules"
	"github.com/riposte-sim/riposte/scenarios"
	"github.com/riposte-sim/riposte/sim"
)

// change applies sets as a scenario's loader does. It returns the tree in which to locate later problems.
func (m *match) change(texts []string, written *scenarios.Written) (*document.Node, error) {
	if len(texts) == 0 {
		return nil, nil
	}
	root := document.EncodeAll(recipe{Shop: *m.Shop, Level: m.level})
	var ofCharacters []document.Assignment
	var problems document.Problems
	for _, text := range texts {
		set, err := document.ParseAssignment(text)
		if err != nil {
			return nil, err
		}
		var found document.Problems
		switch top, _, _ := strings.Cut(set.Path, "."); {
		case top == "characters":
			ofCharacters = append(ofCharacters, set)
		case slices.Contains(document.Keys[recipe](), top):
			root, found = document.Set(root, root.Indexed(set.Path), set.Value)
		default:
			found.AddAt(set.Position(), "", "in a recording, only these can be set: %s",
				strings.Join(document.Keys[recipe](), ", "))
		}
		problems = append(problems, found...)
	}
	changed := recipe{Shop: rules.DefaultShop()}
	problems = append(problems, document.Decode(root, &changed).Locate(root)...)
	m.Shop, m.level, m.seed = &changed.Shop, cmp.Or(changed.Level, defaultLevel()), changed.Seed
	if len(ofCharacters) > 0 {
		problems = append(problems, m.changeCharacters(ofCharacters, written)...)
	}
	return root, problems.Err()
}

// changeCharacters resolves the characters again, so that a change reaches those that extend the one changed.
func (m *match) changeCharacters(sets []document.Assignment, written *scenarios.Written) document.Problems {
	if written != nil && !m.resolvesToRecorded(written) {
		written = m.rewritten(written)
	}
	if written == nil || !m.resolvesToRecorded(written) {
		written, m.guessed = m.rewritten(&scenarios.Written{}), true
	}
	characters, problems := m.resolve(written, sets)
	names := slices.Sorted(maps.Keys(m.Characters))
	for _, set := range sets {
		path := strings.TrimPrefix(set.Path, "characters.") + "."
		isRecorded := slices.ContainsFunc(names, func(name string) bool { return strings.HasPrefix(path, name+".") })
		if !isRecorded && len(problems) == 0 { // a built-in one that the game left out
			name, _, _ := strings.Cut(path, ".")
			problems.AddAt(set.Position(), "", "unknown character %s%s", document.Quote(name), document.Hint(name, names))
		}
	}
	m.Characters = characters
	return problems
}

// resolve returns the recorded characters, from how they were written and with some more sets.
func (m *match) resolve(written *scenarios.Written, sets []document.Assignment) (
	map[string]rules.Character, document.Problems,
) {
	nodes := map[string]*document.Node{}
	for _, entry := range written.Characters.Entries() {
		nodes[entry.Key] = entry.Value
	}
	sets = slices.Concat(written.Sets, sets)
	// The level is not built yet. Compiling checks the names that it may give.
	setting := rules.Setting{Modes: sim.ModeNames(m.Extensions), Partial: true}
	cast, problems := rules.ResolveCast(nodes, sets, m.sections(), written.Played, setting)
	characters := cast.Characters
	maps.DeleteFunc(characters, func(name string, _ rules.Character) bool {
		_, recorded := m.Characters[name]
		return !recorded
	})
	// One of the recorded sets may be a removal that finds nothing left to do.
	return characters, slices.DeleteFunc(problems, func(p document.Problem) bool {
		return slices.ContainsFunc(written.Sets, func(set document.Assignment) bool { return set.Position() == p.Position })
	})
}

// resolvesToRecorded is false once the built-in characters or the sections are no longer what the recording's were.
func (m *match) resolvesToRecorded(written *scenarios.Written) bool {
	characters, problems := m.resolve(written, nil)
	return len(problems) == 0 && maps.EqualFunc(characters, m.Characters, func(a, b rules.Character) bool {
		return document.Diff(spelledOut(a), spelledOut(b)) == nil
	})
}

func spelledOut(c rules.Character) *document.Node { return withSections(document.EncodeAll(c), c) }

// rewritten adds to what is known of how the characters were written all that they change of their parents today.
// A parent that is not known is the built-in character of the same name, or else the default one.
func (m *match) rewritten(known *scenarios.Written) *scenarios.Written {
	nodes, parents := map[string]*document.Node{}, rules.BuiltIn()
	if recorded, has := m.Characters[rules.DefaultName]; has {
		nodes[rules.DefaultName] = changes(spelledOut(rules.Default()), spelledOut(recorded))
		cast, _ := rules.ResolveCast(nodes, nil, m.sections(), nil, rules.Setting{}) // any problem shows again with the sets
		parents = cast.Characters
	}
	var entries []document.Entry
	for name, character := range m.Characters {
		parent, isBuiltIn := parents[name]
		if !isBuiltIn {
			parent = parents[rules.DefaultName]
		}
		own := known.Characters.Get(name)
		if extended, has := m.Characters[own.Get("extends").Text()]; has && own.Get("extends").Text() != name {
			parent = extended
		}
		own = document.Merge(own, cmp.Or(nodes[name], changes(spelledOut(parent), spelledOut(character))))
		entries = append(entries, document.Entry{Key: name, Value: own})
	}
	written := *known
	written.Characters = document.NewMapping(document.Position{}, entries...)
	return &written
}

func changes(base, wanted *document.Node) *document.Node {
	return cmp.Or(document.Diff(base, wanted), document.NewMapping(document.Position{}))
}
