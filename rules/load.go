package rules

import (
	"maps"
	"slices"
	"strings"

	"github.com/riposte-sim/riposte/internal/document"
)

const (
	charactersKey = "characters"
	extendsKey    = "extends"
	// maxMergedValues bounds the work of a small file in which many characters extend a large one.
	maxMergedValues = 4_000_000
)

// ParseCharacters reads YAML or JSON that maps names to characters, and returns them along with
// the built-in ones that they do not replace. The name is the file's, for messages. The error is
// [Problems], and holds every mistake. Changes to default reach each built-in character that they do not break.
func ParseCharacters(name string, data []byte, sections ...SectionType) (map[string]Character, error) {
	root, problems := document.Parse(name, data)
	var nodes map[string]*document.Node
	problems = append(problems, document.Decode(root, &nodes)...)
	cast, more := ResolveCast(nodes, nil, sections, nil, Setting{})
	if err := append(problems, more...).Err(); err != nil {
		return nil, err
	}
	return cast.Characters, nil
}

// Cast is resolved characters, and how they descend from each other.
type Cast struct {
	Characters map[string]Character
	// Parents names what each character extends. A character that extends none is left out.
	Parents map[string]string
}

// ResolveCast is [ParseCharacters] for a scenario, which has parsed its files already. Where the changes to default
// break a built-in character that is played or extended by one, that is a mistake.
//
// A set under characters.NAME applies after NAME has merged with what it extends, and before others
// extend it; sets with other paths are left to the caller. It also checks what the setting
// knows. Problems have positions, and paths from "characters". Even with problems, every name
// has a character, so that the caller can go on to check what refers to them.
func ResolveCast(nodes map[string]*document.Node, sets []document.Assignment, sections []SectionType,
	played []string, setting Setting,
) (Cast, Problems) {
	all, modes := maps.Clone(builtInNodes()), setting.Modes
	maps.Copy(all, nodes)
	r := resolver{
		written: nodes,
		names:   document.Speller{Valid: sortedKeys(all)},
		sets:    map[string][]document.Assignment{},
		merged:  map[string]*document.Node{},
		orphans: map[string]bool{},
		parents: map[string]string{},
	}
	keys, problems := sectionKeys(sections)
	if len(problems) > 0 {
		sections = nil
	}
	r.assign(sets)
	r.resolve(DefaultName)
	for _, name := range played {
		if r.exists(name) {
			r.resolve(name)
		}
	}
	r.sound = func(node *document.Node) bool {
		c, found := decodeCharacter(node, sections, keys)
		return len(found)+len(c.validate(nil, modes, MinTickRate))+len(c.validate(nil, modes, MaxTickRate)) == 0
	}
	for _, name := range r.names.Valid {
		r.resolve(name)
	}
	characters := make(map[string]Character, len(all))
	unread := make(map[string]Problems, len(all))
	for _, name := range r.order {
		characters[name], unread[name] = decodeCharacter(r.merged[name], sections, keys)
	}
	names, defaultIsSound := NamesOf(characters, setting), false
	for _, name := range r.order { // so that an inherited mistake is reported for the ancestor
		node, found := r.merged[name], unread[name]
		if !r.orphans[name] {
			found = found.Then(characters[name].validate(names, modes, MinTickRate, MaxTickRate))
		}
		document.CheckName(&found, "", name)
		if name == DefaultName {
			defaultIsSound = len(found) == 0
		} else if defaultIsSound {
			r.explainMisfits(name, found)
		}
		problems = append(problems, found.Locate(node).Under(characterPath(name))...)
	}
	return Cast{characters, r.parents}, append(problems, r.problems...).Sorted()
}

func characterPath(name string) string { return charactersKey + "." + name }

func decodeCharacter(node *document.Node, sections []SectionType, sectionKeys []string) (Character, Problems) {
	c := fallback(node)
	problems := document.Decode(node, &c, append([]string{extendsKey}, sectionKeys...)...)
	c.readNones()
	for _, section := range sections {
		if value := node.Get(section.Key()); value.Kind() != document.Null {
			problems = append(problems, section.decode(value, &c)...)
		}
	}
	return c, problems
}

// fallback is what a merged character is read over. Removing an action or a mode leaves nothing,
// but a character cannot do without gravity: removing a setting leaves its default, never a zero.
func fallback(node *document.Node) Character {
	var c Character
	mustBeSound(document.Decode(settings(builtInNodes()[DefaultName], node, ""), &c).Err())
	return c
}

// optionalParts are the paths in the default character that another may lack, and namedParts those
// whose keys are names.
var (
	optionalParts = []string{"movement.glide", "movement.climb", "movement.swim"}
	namedParts    = []string{"actions", "resources", "movement.glide.drain", "movement.climb.drain"}
)

// settings strips the defaults at a path of every named part, and of the optional ones that own lacks.
func settings(defaults, own *document.Node, path string) *document.Node {
	if defaults.Kind() != document.Mapping {
		return defaults
	}
	var kept []document.Entry
	for _, entry := range defaults.Entries() {
		inner, given := strings.TrimPrefix(path+"."+entry.Key, "."), own.Get(entry.Key)
		if !slices.Contains(namedParts, inner) && (given != nil || !slices.Contains(optionalParts, inner)) {
			entry.Value = settings(entry.Value, given, inner)
			kept = append(kept, entry)
		}
	}
	return document.NewMapping(document.Position{}, kept...)
}
