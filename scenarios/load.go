package scenarios

import (
	"cmp"
	"errors"
	"maps"
	"slices"
	"strings"
	"sync"

	"github.com/riposte-sim/riposte/internal/bots"
	"github.com/riposte-sim/riposte/internal/document"
	"github.com/riposte-sim/riposte/rules"
	"github.com/riposte-sim/riposte/sim"
)

// Problems is every mistake found in a scenario, and the error that bad input gives.
type Problems = document.Problems

const (
	defaultSeed   = 1
	charactersKey = "characters"
)

// Options change a scenario as it is loaded.
type Options struct {
	// Set lists changes as PATH=VALUE. A path names a value after merging, and can index a list.
	Set []string
	// Seed replaces the file's seed.
	Seed       *uint64
	Extensions []sim.Extension
	// Libraries accepts a file of only characters and a level, as a scenario of no ticks and no actors.
	Libraries bool
	// Played names characters that the caller will play, besides those of the actors.
	Played []string
	// Bundle keeps the files that are read, or supplies them. With none, they come from the disk.
	Bundle *Bundle
	// Cache, if given, shares models and built levels with the other loads that have it.
	Cache *Cache
}

// A loader takes a scenario through every check, going on past mistakes so as to find them all.
type loader struct {
	scenario *Scenario
	file     File
	own      *document.Node // the scenario's own file
	root     *document.Node // with its includes and sets
	includer includer
	cache    *Cache
	path     string                // of the scenario, if it is a file
	models   []string              // the files that meshes were read from
	sets     []document.Assignment // those of characters

	library    bool // the file is one to include
	clock      bots.Clock
	setting    rules.Setting
	characters map[string]rules.Character
	played     []string // the names of characters
	// unread is the mistakes of reading, and problems those found in what could be read.
	unread, problems, warnings Problems
}

// Load reads and checks a scenario. For bad input the error is [Problems].
func Load(source Source, options Options) (*Scenario, error) {
	game, err := builtInGame(options.Extensions)
	if err != nil {
		return nil, err
	}
	scenario := &Scenario{Game: game, extended: len(options.Extensions) > 0}
	l := loader{path: source.Path, includer: includer{files: options.Bundle}, cache: options.Cache, scenario: scenario}
	l.played = slices.Clone(options.Played)
	if !l.read(source, options.Set) {
		return nil, l.unread.Err()
	}
	if l.file.Name != "" {
		l.checkText("name", l.file.Name)
	}
	l.library = l.file.Duration == nil && holdsLibrary(l.own)
	if l.library && !options.Libraries {
		l.problems.Add("", "this file is one to include: to run, it needs a duration and actors")
	}
	l.time()
	l.compileGame(options.Extensions)
	scope := l.cast()
	if scope == nil {
		return nil, l.mistakes().Err()
	}
	l.compileExpressions(scope)
	l.checkSize()
	l.checkNetwork()
	l.checkSweep()
	if err := l.mistakes().Err(); err != nil {
		return nil, err
	}
	s := l.scenario
	s.Name, s.Seed = cmp.Or(l.file.Name, source.Name, stem(source.Path)), *cmp.Or(options.Seed, &l.file.Seed)
	l.checkPlaces()
	if len(l.problems) > 0 { // only a sound level and sound bodies can be tried
		return nil, l.mistakes().Err()
	}
	l.advise()
	s.warnings = l.warnings.Locate(l.root).Sorted()
	for _, input := range l.includer.inputs {
		s.Inputs = append(s.Inputs, input.path)
	}
	s.Inputs = append(s.Inputs, l.models...)
	return s, nil
}

var plainGame = sync.OnceValues(func() (*sim.Game, error) { return sim.Compile(sim.Config{}) })

// builtInGame has the extensions' names, and stands in for a game that does not compile.
func builtInGame(extensions []sim.Extension) (*sim.Game, error) {
	if len(extensions) == 0 {
		return plainGame()
	}
	return sim.Compile(sim.Config{Extensions: extensions})
}

// mistakes lists the problems, less those that follow from another: a key that is misspelt is not also missing.
func (l *loader) mistakes() Problems {
	parent := func(path string) string { return path[:max(strings.LastIndexByte(path, '.'), 0)] }
	misspelt := map[string]bool{} // by the path of the mapping
	for _, p := range l.unread {
		if strings.HasPrefix(p.Message, "unknown key") && strings.HasSuffix(p.Message, "?") {
			misspelt[parent(p.Path)] = true
		}
	}
	later := slices.DeleteFunc(l.problems, func(p document.Problem) bool {
		missing := l.root.Find(p.Path) == nil && !strings.HasPrefix(p.Path, charactersKey)
		return misspelt[p.Path] || misspelt[parent(p.Path)] && missing
	})
	return l.unread.Then(later).Locate(l.root)
}

// read fills in the file, and reports whether there is enough of one to check further.
func (l *loader) read(source Source, sets []string) bool {
	l.own, l.unread = source.parse(l.includer.files)
	if l.own == nil {
		return false
	}
	if l.own.Kind() != document.Mapping {
		l.unread.AddAt(cmp.Or(l.own.Position(), document.Position{File: source.String()}), "",
			"a scenario is a mapping with keys such as duration and actors, but this holds %s", l.own.Describe())
		return false
	}
	var later []document.Assignment
	l.root = l.own.Without(schemaKey)
	for _, text := range sets {
		set, err := document.ParseAssignment(text)
		switch key, _, _ := strings.Cut(set.Path, "."); {
		case err != nil:
			l.unread.AddAt(document.Position{File: source.String()}, "", "%v", err)
		case key == "include":
			l.set(set)
		case key == charactersKey:
			l.sets = append(l.sets, set)
		default:
			later = append(later, set)
		}
	}
	l.root = l.includer.layScenario(source, l.root)
	for _, set := range later {
		l.set(set)
	}

	l.file = File{
		Library: Library{Version: formatVersion}, TickRate: sim.DefaultTickRate, Seed: defaultSeed,
		Shop: rules.DefaultShop(),
	}
	decoded := document.Decode(l.root.Without(charactersKey), &l.file)
	if unknown := checkVersion(l.file.Version); len(unknown) > 0 { // the rest may be right for that version
		l.unread = append(l.unread, unknown.Locate(l.root)...)
		return false
	}
	l.unread = append(append(l.unread, l.includer.problems...), decoded...)
	if l.unread.Full() { // the rest was not read, and would seem to be missing
		return false
	}
	l.unread = l.unread.Then(document.Check(l.file))
	return true
}

func (l *loader) failed(path string) bool {
	return slices.ContainsFunc(l.unread, func(p document.Problem) bool { return p.Path == path })
}

// time settles the tick rate and the length of the run. After a mistake in either, the length is unknown.
func (l *loader) time() {
	l.clock.TickRate = min(max(l.file.TickRate, rules.MinTickRate), rules.MaxTickRate)
	switch duration := l.file.Duration; {
	case l.library:
	case duration == nil:
		l.problems.Add("duration", "a scenario needs a duration, as in duration: 3s")
	case l.failed("tick_rate") || l.failed("duration"):
	case !duration.IsPercent() && duration.Seconds(l.clock.TickRate) > rules.LongestSpan:
		l.problems.Add("duration", "%v is over the limit of 24 hours of simulated time", *duration)
	default:
		l.clock.Ticks = int(l.clock.Span("duration", *duration, &l.problems))
		if !duration.IsPercent() {
			l.clock.Ticks = max(l.clock.Ticks, 1)
		}
	}
	l.scenario.TickRate, l.scenario.Ticks = l.clock.TickRate, l.clock.Ticks
}

// compileGame compiles the level and the characters that have no mistake.
func (l *loader) compileGame(extensions []sim.Extension) {
	config := sim.Config{TickRate: l.clock.TickRate, Extensions: extensions}
	l.setting = rules.Setting{Modes: l.scenario.Game.ModeNames(), Level: &rules.Level{}}
	if d := l.file.Level; d != nil {
		config.Level, l.scenario.site = l.buildLevel(*d), newSite(d)
		l.setting.Level = config.Level.Rules()
		l.setting.Partial = config.Level == nil
	}
	config.Characters = l.resolveCharacters()
	l.clock.Span("shop.linger", l.file.Shop.Linger, &l.problems)
	if len(document.Check(l.file.Shop)) == 0 && !l.file.Shop.Linger.IsPercent() { // or else it has been reported
		config.Shop = new(l.file.Shop)
	}
	l.scenario.Config, l.scenario.Level = config, l.file.Level
	game, err := sim.Compile(config)
	if !l.setting.Partial && len(config.Characters) == len(l.characters) { // or else it misses what they would give
		l.refuse("", err)
	}
	l.scenario.Game = cmp.Or(game, l.scenario.Game)
}

// refuse notes an error, if there is one, with the value at a path.
func (l *loader) refuse(path string, err error) {
	if problems, ok := errors.AsType[Problems](err); ok {
		l.problems = append(l.problems, problems.Under(path)...)
	} else if err != nil {
		l.problems.Add(path, "%v", err)
	}
}

// resolveCharacters keeps every character, and returns the sound ones.
func (l *loader) resolveCharacters() map[string]rules.Character {
	var nodes map[string]*document.Node
	l.unread = append(l.unread, document.Decode(l.root.Get(charactersKey), &nodes).Under(charactersKey)...)
	game, ours := l.scenario.Game, map[document.Position]bool{}
	for _, removal := range l.includer.removals {
		ours[removal.Position()] = true
	}
	for _, actor := range l.file.Actors {
		l.played = append(l.played, cmp.Or(actor.Character, rules.DefaultName))
	}
	l.played = slices.Compact(slices.Sorted(slices.Values(l.played)))
	sets := slices.Concat(l.includer.removals, l.sets)
	l.scenario.Written = Written{l.root.Get(charactersKey), sets, l.played}
	cast, problems := rules.ResolveCast(nodes, sets, game.Sections(), l.played, l.setting)
	l.characters, l.scenario.parents = cast.Characters, cast.Parents
	// A removal that finds nothing inherited has already done its work.
	if !problems.Full() {
		problems = slices.DeleteFunc(problems, func(p document.Problem) bool { return ours[p.Position] })
	}
	l.unread = append(l.unread, problems...)
	sound := maps.Clone(l.characters)
	for len(problems) > 0 { // one that names another's tag, or summons it, cannot do without it
		before := len(sound)
		for _, problem := range problems {
			character, _ := l.root.Get(charactersKey).Step(strings.TrimPrefix(problem.Path, charactersKey+"."))
			delete(sound, character.Key)
		}
		if len(sound) == before {
			break
		}
		problems = rules.ValidateGame(sound, l.setting, rules.MaxTickRate)
	}
	return sound
}
