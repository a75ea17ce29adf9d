package replay

import (
	"errors"
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"github.com/riposte-sim/riposte/internal/document"
	"github.com/riposte-sim/riposte/level"
	"github.com/riposte-sim/riposte/rules"
	"github.com/riposte-sim/riposte/sim"
)

// stored is a game as a recording holds it, under the paths that it has in a scenario.
type stored struct {
	Characters map[string]*document.Node `yaml:"characters"`
	Shop       rules.Shop                `yaml:"shop"`
	Level      level.Definition          `yaml:"level"`
	Seed       *uint64                   `yaml:"seed"` // only ever from a set
}

// describe makes the header of a world's recording.
func describe(world *sim.World, about About) (Header, error) {
	game := world.Game()
	config := game.Config()
	h := Header{Name: about.Name, TickRate: config.TickRate, Seed: world.Seed(), Digest: game.Digest(), buttons: game.ButtonNames()}
	for _, extension := range config.Extensions {
		h.Extensions = append(h.Extensions, extension.Name)
	}
	all := stored{Characters: map[string]*document.Node{}, Shop: *config.Shop, Level: level.Definition{Floor: new(float32)}}
	for name, character := range config.Characters {
		entries := slices.Clone(document.Encode(character).Entries())
		for key, section := range character.Sections {
			entries = append(entries, document.Entry{Key: key, Value: document.Encode(section)})
		}
		all.Characters[name] = document.NewMapping(document.Position{}, entries...)
	}
	if about.Level != nil {
		all.Level = *about.Level
	} else if h.Digest.Level != level.Flat().Digest() {
		return h, errors.New("the game has a level of its own: give its definition as About.Level")
	}
	all.Level.Meshes = slices.Clone(all.Level.Meshes)
	numbers := map[*level.Shape]int{}
	for i, mesh := range all.Level.Meshes {
		if mesh.Shape == nil {
			return h, fmt.Errorf("the level's mesh %d has no shape", i)
		}
		if _, known := numbers[mesh.Shape]; !known {
			numbers[mesh.Shape], h.models = len(h.models), append(h.models, *mesh.Shape)
		}
		all.Level.Meshes[i].File = strconv.Itoa(numbers[mesh.Shape])
	}
	h.rules = document.Encode(all)

	// Better to refuse now than to leave a file that plays another match.
	again, _, err := h.read(h.rules.Without("level"), config.Extensions)
	if err == nil {
		game, err = sim.Compile(again)
	}
	if err != nil || game.Digest().Rules != h.Digest.Rules {
		return h, errors.Join(errors.New("the rules cannot be recorded: a section must be listed by its extension, and hold only what a file can give"), err)
	}
	return h, nil
}

// compile makes the recorded game, with some changes.
func (h *Header) compile(options Options) (game *sim.Game, definition *level.Definition, seed uint64, err error) {
	extensions, err := h.pick(options.Extensions)
	if err != nil {
		return nil, nil, 0, err
	}
	root, err := change(h.rules, options.Set)
	if err != nil {
		return nil, nil, 0, err
	}
	config, all, err := h.read(root, extensions)
	if err != nil {
		return nil, nil, 0, err
	}
	if config.Level, err = level.Build(all.Level); err != nil {
		return nil, nil, 0, locate(err, root, "level")
	}
	if seed = h.Seed; all.Seed != nil {
		seed = *all.Seed
	}
	game, err = sim.Compile(config)
	return game, &all.Level, seed, locate(err, root, "")
}

func locate(err error, root *document.Node, path string) error {
	if problems, ok := errors.AsType[document.Problems](err); ok {
		return problems.Under(path).Locate(root).Err()
	}
	return err
}

// pick finds the recorded extensions among those at hand, in the recorded order.
func (h *Header) pick(given []sim.Extension) (picked []sim.Extension, err error) {
	var missing []string
	given = slices.Clone(given)
	for _, name := range h.Extensions {
		if i := slices.IndexFunc(given, func(e sim.Extension) bool { return e.Name == name }); i < 0 {
			missing = append(missing, document.Quote(name))
		} else {
			picked = append(picked, given[i])
			given = slices.Delete(given, i, i+1)
		}
	}
	if len(missing) > 0 {
		return nil, fmt.Errorf("the recording needs extensions that this build lacks: %s", strings.Join(missing, ", "))
	}
	return picked, nil
}

// read turns the stored rules into a configuration that lacks only its level.
func (h *Header) read(root *document.Node, extensions []sim.Extension) (config sim.Config, all stored, err error) {
	problems := document.Decode(root, &all)
	config = sim.Config{TickRate: h.TickRate, Characters: map[string]rules.Character{}, NoBuiltIns: true, Shop: &all.Shop, Extensions: extensions}
	var sections []rules.SectionType
	for _, extension := range extensions {
		sections = append(sections, extension.Sections...)
	}
	for _, name := range slices.Sorted(maps.Keys(all.Characters)) {
		character, found := readCharacter(all.Characters[name], h.rules.Get("characters").Get(name), sections)
		config.Characters[name], problems = character, append(problems, found.Under("characters."+name)...)
	}
	for i := range all.Level.Meshes {
		mesh := &all.Level.Meshes[i]
		if model, err := strconv.Atoi(mesh.File); err == nil && model >= 0 && model < len(h.models) {
			mesh.Shape = &h.models[model]
		} else {
			problems.Add(fmt.Sprintf("level.meshes.%d.file", i), "in a recording, this is the number of one of its %d models, from 0", len(h.models))
		}
	}
	return config, all, problems.Locate(root).Err()
}

// readCharacter starts from zero, and not from defaults that may have changed since the recording.
func readCharacter(node, recorded *document.Node, sections []rules.SectionType) (c rules.Character, problems document.Problems) {
	var keys []string
	for _, section := range sections {
		key, value := section.Key(), reflect.New(section.Type()).Elem()
		if keys = append(keys, key); node.Get(key).Kind() == document.Null {
			continue
		}
		if recorded.Get(key) == nil { // a set has added it
			bare := document.NewMapping(document.Position{}, document.Entry{Key: key, Value: document.NewMapping(document.Position{})})
			defaults, _ := rules.ResolveCharacters(map[string]*document.Node{rules.DefaultName: bare}, nil, sections)
			if start := defaults[rules.DefaultName].Sections[key]; start != nil {
				value.Set(reflect.ValueOf(start))
			}
		}
		if problems = append(problems, document.DecodeValue(node.Get(key), value).Under(key)...); c.Sections == nil {
			c.Sections = rules.Sections{}
		}
		c.Sections[key] = value.Interface()
	}
	return c, append(problems, document.Decode(node, &c, keys...)...)
}

func change(root *document.Node, sets []string) (*document.Node, error) {
	var problems document.Problems
	for _, text := range sets {
		set, err := document.ParseAssignment(text)
		if err != nil {
			return nil, err
		}
		if err := checkPath(root, set.Path); err != nil {
			problems.AddAt(set.Position(), "", "%v", err)
			continue
		}
		var found document.Problems
		root, found = document.Set(root, set.Path, set.Value)
		problems = append(problems, found...)
	}
	return root, problems.Err()
}

// checkPath refuses what a recording does not hold, and a misspelt name that would make something new.
func checkPath(root *document.Node, path string) error {
	top, rest, _ := strings.Cut(path, ".")
	if keys := document.Keys[stored](); !slices.Contains(keys, top) {
		return fmt.Errorf("in a recording, only these can be set: %s", strings.Join(keys, ", "))
	}
	if top != "characters" {
		return nil
	}
	character, rest := root.Get(top).Step(rest)
	if character.Value == nil {
		return fmt.Errorf("unknown character %s%s", document.Quote(character.Key), document.Hint(character.Key, root.Get(top).Keys()))
	}
	part, rest, _ := strings.Cut(rest, ".")
	named := character.Value.Get(part)
	if child, rest := named.Step(rest); (part == "actions" || part == "resources") && child.Value == nil && rest != "" {
		return fmt.Errorf("%s has no %s in its %s%s", document.Quote(character.Key), document.Quote(child.Key), part, document.Hint(child.Key, named.Keys()))
	}
	return nil
}
