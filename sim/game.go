package sim

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"sync"

	"github.com/riposte-sim/riposte/components"
	"github.com/riposte-sim/riposte/internal/access"
	"github.com/riposte-sim/riposte/internal/collide"
	"github.com/riposte-sim/riposte/internal/compiled"
	"github.com/riposte-sim/riposte/internal/document"
	"github.com/riposte-sim/riposte/internal/kernel"
	"github.com/riposte-sim/riposte/internal/replication"
	"github.com/riposte-sim/riposte/internal/stored"
	"github.com/riposte-sim/riposte/level"
	"github.com/riposte-sim/riposte/rules"
	"github.com/riposte-sim/riposte/systems"
	"github.com/riposte-sim/riposte/systems/state"
)

// DefaultTickRate is the steps per second of a game that names no other.
const DefaultTickRate = 60

// Config is all that defines a game. The zero value is the built-in characters on a flat floor at 60 Hz.
type Config struct {
	// TickRate is steps per second, 10 to 240.
	TickRate int
	// Characters adds to the built-in ones, and replaces those of the same name.
	Characters map[string]rules.Character
	// NoBuiltIns leaves out the built-in characters, so that only Characters are in the game.
	NoBuiltIns bool
	Level      *level.Level
	// Shop is how products behave. Nil is [rules.DefaultShop].
	Shop       *rules.Shop
	Extensions []Extension
	Shortcuts  Shortcuts
}

// Shortcuts turns off ways in which the engine saves time. None changes a result, and tests use them
// to show it.
type Shortcuts struct {
	// NoVectors runs the portable kernels in place of the CPU's vector ones.
	NoVectors bool
	// NoSleep runs the rules on every actor on every tick.
	NoSleep bool
	// NoFreeBounds tests every move against the level, also in space known to be free, and against every piece near it.
	NoFreeBounds bool
}

// Game is compiled rules and a level. It is immutable.
type Game struct {
	gameHandle
	core  *state.Game
	level *level.Level
	schedule
	characters map[string]uint16
	events     []string
	extended   extended
	viewSize   int
	extensions []Extension
	shortcuts  Shortcuts
	// These are worked out when first needed.
	digest  func() Digest
	rowMark func() uint64
	stored  func() *stored.Game
	derived sync.Map // by [Derived]
}

type gameHandle = access.Handle[compiled.RuleSet]

type schedule = access.Schedule

// Compile checks a configuration and makes its game. Mistakes in characters come all at once, as
// [rules.Problems].
func Compile(config Config) (*Game, error) {
	characters := map[string]rules.Character{}
	if !config.NoBuiltIns {
		characters = rules.BuiltIn()
	}
	maps.Copy(characters, config.Characters)
	modes := ModeNames(config.Extensions)
	if err := checkModes(modes); err != nil {
		return nil, err
	}
	var buttons []string
	for _, e := range config.Extensions {
		buttons = append(buttons, e.Buttons...)
	}
	built := cmp.Or(config.Level, level.Flat())
	setting := rules.Setting{Modes: modes, Level: built.Rules()}
	set, err := compiled.Compile(characters, cmp.Or(config.TickRate, DefaultTickRate), setting, buttons...)
	if err != nil {
		return nil, err
	}
	shop := *cmp.Or(config.Shop, new(rules.DefaultShop()))
	problems := document.Check(shop)
	if shop.Linger.IsPercent() {
		problems.Add("linger", "cannot be a percentage")
	}
	if err := problems.Under("shop").Err(); err != nil {
		return nil, err
	}
	g := &Game{
		core: state.NewGame(set, collide.Of(built), shop), level: built, schedule: systems.Order(),
		characters: map[string]uint16{}, events: components.EventNames(),
		extensions: slices.Clone(config.Extensions), shortcuts: config.Shortcuts,
	}
	g.gameHandle = access.HandleOf(&g.core.Rules)
	g.core.WakeAll, g.core.NoFreeBounds = config.Shortcuts.NoSleep, config.Shortcuts.NoFreeBounds
	if config.Shortcuts.NoVectors {
		g.core.Kernels = kernel.Portable()
	}
	for i := range set.Characters {
		g.characters[set.Characters[i].Name] = uint16(i)
	}
	if err := g.extend(config.Extensions); err != nil {
		return nil, err
	}
	g.viewSize, g.digest = replication.ViewSize(g.core), sync.OnceValue(g.findDigest)
	g.rowMark, g.stored = sync.OnceValue(g.findRowMark), sync.OnceValue(g.describe)
	return g, nil
}

// Config returns a copy of all that defines the game, with nothing left to a default or a built-in.
func (g *Game) Config() Config {
	config := Config{
		TickRate: g.TickRate(), Characters: map[string]rules.Character{}, NoBuiltIns: true, Level: g.Level(),
		Shop: new(document.Clone(g.core.Shop)), Extensions: slices.Clone(g.extensions), Shortcuts: g.shortcuts,
	}
	for name, index := range g.characters {
		config.Characters[name] = g.core.Rules.Characters[index].Definition.Clone()
	}
	return config
}

// TickRate is steps per second.
func (g *Game) TickRate() int { return g.core.Rules.TickRate }

// Level is the geometry that the game's worlds share.
func (g *Game) Level() *level.Level { return g.level }

// levelFor is the level as it stands for the changes that go through a chunk.
func (g *Game) levelFor(c *state.Chunk) level.View {
	return level.View{Level: g.level, Moment: c.Level().Moment}
}

// Kernels names the form of the bulk passes in use: "avx512", "avx2" or "portable".
func (g *Game) Kernels() string { return g.core.Kernels.String() }

// SystemNames lists the systems in the order that a tick runs them.
func (g *Game) SystemNames() []string {
	var names []string
	for _, system := range g.schedule {
		if system.Name != "" {
			names = append(names, system.Name)
		}
	}
	return names
}

// CharacterNames lists the characters, sorted.
func (g *Game) CharacterNames() []string { return slices.Sorted(maps.Keys(g.characters)) }

// Character returns a copy of a character's definition.
func (g *Game) Character(name string) (rules.Character, error) {
	index, err := g.characterIndex(name)
	if err != nil {
		return rules.Character{}, err
	}
	return g.core.Rules.Characters[index].Definition.Clone(), nil
}

func (g *Game) characterIndex(name string) (uint16, error) {
	index, ok := g.characters[cmp.Or(name, "default")]
	if !ok {
		return 0, unknown("character", name, g.CharacterNames())
	}
	return index, nil
}

// Button returns the set that holds only the button of that name.
func (g *Game) Button(name string) (Buttons, error) {
	index := slices.Index(g.core.Rules.Buttons, name)
	if index < 0 {
		return 0, unknown("button", name, g.core.Rules.Buttons)
	}
	return components.Button(index).Set(), nil
}

// ButtonsOf returns the buttons of a character: those that start its actions, and those that keep up
// a mode while they are held. A button can be in both sets.
func (g *Game) ButtonsOf(character string) (starting, holding Buttons, err error) {
	index, err := g.characterIndex(character)
	if err != nil {
		return 0, 0, err
	}
	rules := &g.core.Rules.Characters[index]
	return rules.Buffered, rules.Holding, nil
}

// ButtonNames lists the game's buttons, by [components.Button].
func (g *Game) ButtonNames() []string { return slices.Clone(g.core.Rules.Buttons) }

// ModeNames lists the game's modes, by [components.Mode].
func (g *Game) ModeNames() []string { return slices.Clone(g.core.Rules.ModeNames) }

// EventNames lists the game's kinds of event, by [components.EventKind].
func (g *Game) EventNames() []string { return slices.Clone(g.events) }

// ActionNames lists the actions of all characters, by [components.ActionID]. The first is empty.
func (g *Game) ActionNames() []string {
	names := make([]string, len(g.core.Rules.Actions))
	for i := range names {
		names[i] = g.core.Rules.Actions[i].Name
	}
	return names
}

// PieceNames lists the level's named pieces and zones, by their numbers. The first is empty.
func (g *Game) PieceNames() []string { return append([]string{""}, g.core.Rules.Names.Pieces.Words...) }

// PieceName names an event's piece or zone.
func (g *Game) PieceName(number int) string { return at(g.core.Rules.Names.Pieces.Words, number-1) }

// ButtonName names an event's button.
func (g *Game) ButtonName(button components.Button) string {
	return at(g.core.Rules.Buttons, int(button))
}

// ModeName names a mode.
func (g *Game) ModeName(mode components.Mode) string { return at(g.core.Rules.ModeNames, int(mode)) }

// EventName names a kind of event.
func (g *Game) EventName(kind components.EventKind) string { return at(g.events, int(kind)) }

// ActionName names an event's action.
func (g *Game) ActionName(action components.ActionID) string {
	if int(action) >= len(g.core.Rules.Actions) {
		return ""
	}
	return g.core.Rules.Actions[action].Name
}

func at(names []string, index int) string {
	if index < 0 || index >= len(names) {
		return ""
	}
	return names[index]
}

func unknown(what, name string, valid []string) error {
	return fmt.Errorf("there is no %s %q%s", what, name, document.Hint(name, valid))
}
