package scenarios

import (
	"cmp"
	"slices"

	"github.com/riposte-sim/riposte/ecs"
	"github.com/riposte-sim/riposte/internal/bots"
	"github.com/riposte-sim/riposte/internal/document"
	"github.com/riposte-sim/riposte/internal/expression"
	"github.com/riposte-sim/riposte/internal/roster"
	"github.com/riposte-sim/riposte/level"
	"github.com/riposte-sim/riposte/sim"
)

// Scenario is a checked and compiled file. Runs only read it, so any number of goroutines can share one.
type Scenario struct {
	Name string
	// Ticks is the most steps that a run takes, and TickRate how many of them make a second.
	Ticks, TickRate int
	Seed            uint64
	// Inputs is the paths of all the files that were read.
	Inputs []string
	Game   *sim.Game
	// Config is what Game was compiled from, and Level what its level was built from, with the meshes'
	// shapes. Level is nil for the default floor. Do not write to either.
	Config sim.Config
	Level  *level.Definition
	// Teams names the teams, from team 1.
	Teams []string
	// Network is nil if the actors are played on the server itself.
	Network *Network
	// Sweep is the file's sweep key, or zero.
	Sweep Sweep
	// Written is the characters before each was merged with what it extends. Recordings keep it.
	Written Written

	actors, products roster.Roster
	groups           []group // by entry of actors
	shelves          []shelf // by entry of products
	late             []int   // the entries of actors that are not there from the start
	site             site
	parents          map[string]string // what each character extends
	// extended games can spawn and remove actors, which moves others to new rows.
	extended bool
	// combat says that an actor fights or carries.
	combat bool
	// watched says that a bot looks at others, shops that one looks at their loads,
	// and listens that a script waits for an action.
	watched, shops, listens bool

	scope         *expression.Scope
	expectations  []Expectation
	always, timed []check // timed is by tick, and ends with those of the last
	until         *expression.Expression
	metrics       List[*expression.Expression]
	warnings      Problems
}

// Written is a scenario's characters as its files give them, and the sets that were applied to them.
type Written struct {
	Characters *document.Node
	Sets       []document.Assignment
	// Played names the characters that have an actor, in order.
	Played []string
}

// A group is how the actors of one entry start and play.
type group struct {
	actor   sim.Actor
	loadout loadout
	arrival arrival
	area    *Area    // nil if all start at the actor's position
	bot     bots.Bot // nil if they stand still
	flies   bool     // always, so they need no ground
	remote  bool     // they play through clients
	// path and position are of the key that places them.
	path     string
	position document.Position
}

// Entities counts the actors and products that a run starts with, and the actors that come later.
func (s *Scenario) Entities() int { return s.actors.Total + s.products.Total }

// Expectations lists the conditions in the order of the file.
func (s *Scenario) Expectations() []Expectation { return slices.Clone(s.expectations) }

// Warnings lists what is allowed but is seldom meant, in the order of the files.
func (s *Scenario) Warnings() Problems { return slices.Clone(s.warnings) }

// RunOptions are what can differ between runs of one scenario.
type RunOptions struct {
	// Seed replaces the scenario's seed.
	Seed *uint64
	// Workers is how many goroutines share a step. It changes no result. Default 1.
	Workers int
	// Shortcuts replaces the game's shortcuts, which changes no result. The run's world then has a game of its own.
	Shortcuts sim.Shortcuts
	// Prepare is called with the world while it is still empty: at the start, and at each restart.
	Prepare func(*sim.World)
	// Spawned is called for each actor that comes after the start, by spawn_at or spawn_when.
	Spawned func(id sim.ID, name string)
}

// Start sets up a run, before its tick 0. If its seed leaves an actor no place, the error is [Problems].
func (s *Scenario) Start(options RunOptions) (*Run, error) {
	seed := *cmp.Or(options.Seed, &s.Seed)
	game := s.Game
	if config := s.Config; options.Shortcuts != config.Shortcuts {
		config.Shortcuts = options.Shortcuts
		var err error
		game, err = sim.Compile(config)
		if err != nil {
			return nil, err
		}
	}
	r := &Run{scenario: s, world: game.NewWorld(seed), prepare: options.Prepare, spawned: options.Spawned}
	r.world.SetWorkers(options.Workers)
	r.watcher = s.scope.Watch(r.world, r)
	r.feeder = feeder{roster: &s.actors, cast: bots.NewCast(s.actors.Total), players: make([]bots.Player, len(s.groups))}
	r.remote = feeder{roster: &s.actors, cast: r.feeder.cast, players: make([]bots.Player, len(s.groups)), inOrder: true}
	r.memory = r.watcher.Memory()
	if len(s.late) > 0 {
		r.actors.All = make([]sim.ID, s.actors.Total)
		r.memory = append(r.memory, ecs.Bytes(r.actors.All))
	}
	if s.shops {
		r.memory = append(r.memory, r.feeder.cast.FollowLoads(s.actors.Total))
	}
	for i, entry := range s.actors.Entries {
		if g, players := &s.groups[i], r.feeder.players; g.bot != nil {
			if g.remote {
				players = r.remote.players
			}
			players[i] = g.bot.Start(r.feeder.cast, entry.Name, entry.Count)
			r.memory = append(r.memory, players[i].Memory()...)
		}
	}
	if err := r.setUp(); err != nil {
		return nil, err
	}
	return r, nil
}

// Restart makes the run what [Scenario.Start] gives for a seed, in the memory that it has.
// After an error the run is done.
func (r *Run) Restart(seed uint64) error {
	r.world.Reset(seed)
	err := r.setUp()
	r.done = r.done || err != nil
	return err
}

// setUp fills an empty world.
func (r *Run) setUp() error {
	s := r.scenario
	if r.prepare != nil {
		r.prepare(r.world)
	}
	if err := r.spawnFirst(); err != nil {
		return err
	}
	r.feeder.cast.Reset(&r.actors)
	if err := r.stock(); err != nil {
		return err
	}
	if s.watched {
		r.world.Watch()
	}
	r.feeder.reset(r.world.Seed())
	r.watcher.Reset(&r.actors, r.products)
	r.copy(&progress{always: s.always, timed: s.timed, done: s.Ticks == 0})
	if s.Network == nil {
		return nil
	}
	r.remote.reset(r.world.Seed())
	return r.connect()
}
