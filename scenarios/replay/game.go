package replay

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"github.com/riposte-sim/riposte/internal/access"
	"github.com/riposte-sim/riposte/internal/document"
	"github.com/riposte-sim/riposte/internal/stored"
	"github.com/riposte-sim/riposte/level"
	"github.com/riposte-sim/riposte/rules"
	"github.com/riposte-sim/riposte/sim"
)

// recipe is a game as a recording holds it, under the paths that it has in a scenario.
type recipe struct {
	Characters map[string]*document.Node `yaml:"characters"`
	Shop       rules.Shop                `yaml:"shop"`
	Level      *level.Definition         `yaml:"level"`
	Seed       *uint64                   `yaml:"seed"` // only ever from a set
}

func defaultLevel() *level.Definition { return &level.Definition{Floor: new(float32)} }

// describe makes the header of a world's recording.
func describe(world *sim.World, about About) (Header, error) {
	game := world.Game()
	config := game.Config()
	h := Header{
		Name: about.Name, TickRate: config.TickRate, Seed: world.Seed(), Digest: game.Digest(),
		names: namesOf(game), components: componentsOf(world), interval: sim.Tick(saveSeconds * config.TickRate),
		worldComponents: stored.WorldLayout(access.State(world).Game),
	}
	for _, extension := range config.Extensions {
		h.Extensions = append(h.Extensions, extension.Name)
	}
	if about.Level == nil && h.Digest.Level != level.Flat().Digest() {
		return h, errors.New("the game has a level of its own: give its definition as About.Level")
	}
	all := recipe{
		Characters: map[string]*document.Node{}, Shop: *config.Shop, Level: new(*cmp.Or(about.Level, defaultLevel())),
	}
	for name, character := range config.Characters {
		all.Characters[name] = withSections(document.Encode(character), character)
	}
	if err := h.numberModels(all.Level); err != nil {
		return h, err
	}
	h.rules = document.Encode(all)

	// Better to refuse now than to leave a file that plays another match.
	again, err := h.read(config.Extensions)
	if err == nil {
		again.Level = config.Level // the rules may name its pieces
		game, err = sim.Compile(again.Config)
	}
	if err != nil || game.Digest().Rules != h.Digest.Rules {
		return h, errors.Join(errors.New("the rules cannot be recorded: "+
			"a section must be listed by its extension, and hold only what a file can give"), err)
	}
	return h, nil
}

// withSections adds a character's sections to its node, with every key, so that a reader can tell which are new.
func withSections(node *document.Node, character rules.Character) *document.Node {
	entries := slices.Clone(node.Entries())
	for key, section := range character.Sections {
		entries = append(entries, document.Entry{Key: key, Value: document.EncodeAll(section)})
	}
	return document.NewMapping(document.Position{}, entries...)
}

// numberModels lists each of a level's shapes once, and makes each mesh's file the number of its shape.
func (h *Header) numberModels(d *level.Definition) error {
	d.Meshes = slices.Clone(d.Meshes)
	numbers := map[*level.Shape]int{}
	for i, mesh := range d.Meshes {
		if mesh.Shape == nil {
			return fmt.Errorf("the level's mesh %d has no shape", i)
		}
		if _, known := numbers[mesh.Shape]; !known {
			numbers[mesh.Shape], h.models = len(h.models), append(h.models, *mesh.Shape)
		}
		d.Meshes[i].File = strconv.Itoa(numbers[mesh.Shape])
	}
	return nil
}

// A match is what a recording is played in.
type match struct {
	// Config lacks the level.
	sim.Config
	level *level.Definition
	game  *sim.Game
	// seed is nil unless a set gives one.
	seed *uint64
	// guessed is as for [Player.Guessed].
	guessed bool
}

// compile makes the recorded game, with some changes.
func (h *Header) compile(options Options) (*match, error) {
	extensions, err := h.pick(options.Extensions)
	if err != nil {
		return nil, err
	}
	m, err := h.read(extensions)
	if err != nil {
		return nil, err
	}
	root, err := m.change(options.Set, h.written)
	if err != nil {
		return nil, err
	}
	if err := h.findModels(m.level); err != nil {
		return nil, locate(err, root, "level")
	}
	m.Level, err = level.Build(*m.level)
	if err != nil {
		return nil, locate(err, root, "level")
	}
	m.game, err = sim.Compile(m.Config)
	return m, locate(err, root, "")
}

func (h *Header) findModels(d *level.Definition) error {
	var problems document.Problems
	for i := range d.Meshes {
		mesh := &d.Meshes[i]
		if model, err := strconv.Atoi(mesh.File); err == nil && model >= 0 && model < len(h.models) {
			mesh.Shape = &h.models[model]
		} else {
			problems.Add(fmt.Sprintf("meshes.%d.file", i),
				"in a recording, this is the number of one of its %d models, from 0", len(h.models))
		}
	}
	return problems.Err()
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

// read decodes the stored rules. It starts from zero, and not from defaults that may have changed since.
func (h *Header) read(extensions []sim.Extension) (*match, error) {
	var all recipe
	problems := document.Decode(h.rules, &all)
	m := &match{level: cmp.Or(all.Level, new(level.Definition)), Config: sim.Config{
		TickRate: h.TickRate, Characters: map[string]rules.Character{}, NoBuiltIns: true, Shop: &all.Shop,
		Extensions: extensions,
	}}
	for _, name := range slices.Sorted(maps.Keys(all.Characters)) {
		character, found := h.readCharacter(all.Characters[name], m.sections())
		m.Characters[name], problems = character, append(problems, found.Under("characters."+name)...)
	}
	return m, problems.Err()
}

func (m *match) sections() (sections []rules.SectionType) {
	for _, extension := range m.Extensions {
		sections = append(sections, extension.Sections...)
	}
	return sections
}

// readCharacter passes over a section that no extension has any more.
func (h *Header) readCharacter(node *document.Node, sections []rules.SectionType) (rules.Character, document.Problems) {
	var c rules.Character
	problems := document.Decode(node, &c, node.Keys()...)
	for _, section := range sections {
		key, value := section.Key(), reflect.New(section.Type()).Elem()
		if node.Get(key).Kind() == document.Null {
			continue
		}
		if c.Sections == nil {
			c.Sections = rules.Sections{}
		}
		problems = append(problems, document.DecodeValue(h.todaysKeys(node.Get(key), section), value).Under(key)...)
		c.Sections[key] = value.Interface()
	}
	return c, problems
}

// todaysKeys drops the settings that a section no longer has, and gives those that are new their defaults.
func (h *Header) todaysKeys(recorded *document.Node, section rules.SectionType) *document.Node {
	defaults := section.Defaults()
	bothMappings := recorded.Kind() == document.Mapping && defaults.Kind() == document.Mapping
	if section.Type().Kind() != reflect.Struct || !bothMappings {
		return recorded
	}
	entries := slices.Clone(defaults.Entries())
	for i := range entries {
		// Format 1 leaves out what is zero, so there a new setting is zero too.
		if value := recorded.Get(entries[i].Key); value != nil || h.Format == 1 {
			entries[i].Value = cmp.Or(value, new(document.Node))
		}
	}
	return document.NewMapping(document.Position{}, entries...)
}
