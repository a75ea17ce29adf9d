package bots

import (
	"slices"
	"sync"

	"github.com/riposte-sim/riposte/exact"
	"github.com/riposte-sim/riposte/internal/access"
	"github.com/riposte-sim/riposte/internal/document"
	"github.com/riposte-sim/riposte/internal/expression"
	"github.com/riposte-sim/riposte/internal/roster"
	"github.com/riposte-sim/riposte/rules"
	"github.com/riposte-sim/riposte/sim"
	"github.com/riposte-sim/riposte/systems/state"
)

// Company is some named bots, compiled for one game. Any number of its worlds can play them at once.
type Company struct {
	roles      map[uint64]*role
	characters []string
	// mutex guards the setting, in which a role is compiled, and the idle scratch memory.
	mutex   sync.Mutex
	setting *Setting
	idle    []*seat
}

// A role is one bot, which is compiled for each character when an actor first needs that.
type role struct {
	name  string
	parts []func() (soloist, document.Problems) // by character
}

// NewCompany takes definitions by name.
func NewCompany(game *sim.Game, definitions map[string]Definition) *Company {
	characters := map[string]rules.Character{}
	for _, character := range access.Rules(game).Characters {
		characters[character.Name] = character.Definition
	}
	c := &Company{roles: map[uint64]*role{}, setting: NewSetting(game, Clock{TickRate: game.TickRate()}, characters)}
	var stages []*Stage
	var traits []*expression.Traits
	c.characters = game.CharacterNames()
	for _, name := range c.characters {
		stage := c.setting.Stage(name)
		stages, traits = append(stages, stage), append(traits, stage.Traits)
	}
	c.setting.Scope = expression.NewScope(game, &roster.Roster{}, &roster.Roster{}, traits, nil)
	add := func(name string, compile func(*Stage) (soloist, document.Problems)) {
		r := &role{name: name}
		for _, stage := range stages {
			r.parts = append(r.parts, sync.OnceValues(func() (soloist, document.Problems) {
				c.mutex.Lock()
				defer c.mutex.Unlock()
				return compile(stage)
			}))
		}
		c.roles[markOf(name)] = r
	}
	for name, d := range definitions {
		add(name, func(stage *Stage) (soloist, document.Problems) {
			problems := document.Check(d)
			if len(problems) > 0 {
				return nil, problems
			}
			return d.compile(stage)
		})
	}
	for _, name := range [...]string{GoTo, Follow} {
		add(name, func(*Stage) (soloist, document.Problems) { return &traveller{temper{forms: forms.Of(game)}}, nil })
	}
	return c
}

// Check returns the mistakes of one of the definitions, for one of the game's characters.
func (c *Company) Check(name, character string) error {
	number, _ := slices.BinarySearch(c.characters, character)
	_, problems := c.roles[markOf(name)].parts[number]()
	if len(problems) == 0 {
		return nil
	}
	return slices.Clone(problems).Under(name).Err()
}

// Name is that of an actor's bot, or is empty.
func (c *Company) Name(m *Memory) string {
	if r := c.roles[m.bot]; r != nil {
		return r.name
	}
	return ""
}

// Play sets the controls of all the actors that have a bot. It is for a system that runs before they are read.
func (c *Company) Play(world *sim.World, memories *sim.Component[Memory]) {
	core, now, stream := access.State(world), world.Tick(), exact.NewStream(world.Seed(), "bots")
	lent := c.borrow()
	defer c.giveBack(lent)
	for id, m := range memories.Each(world) {
		if m.bot == 0 {
			continue
		}
		row, _ := core.Locate(id)
		a := core.Serial.Actor(row)
		m.kept.restore(world, a)
		if m.wake > now {
			continue
		}
		if !core.Perception.Available() { // the first bot was given inside a step
			core.Enable(state.HasPerception)
			return
		}
		bot := c.soloist(m, a.Identity().Character)
		if bot == nil {
			m.kept.give(world, a, sim.Input{})
			*m = Memory{}
			continue
		}
		lent.take(world, id, now, stream.At(uint64(id), int64(now)))
		m.wake = bot.play(lent, m)
		m.kept.give(world, a, lent.input)
	}
}

// soloist is nil for a bot that the game lacks, as after a load into a changed game.
func (c *Company) soloist(m *Memory, character uint16) soloist {
	r := c.roles[m.bot]
	if r == nil {
		return nil
	}
	// An actor may have become a character that lacks a button or a name. The rest of its bot still plays.
	bot, _ := r.parts[character]()
	return bot
}

func (c *Company) borrow() *seat {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	if len(c.idle) == 0 { // not a sync.Pool, which would let them go and make a warm tick allocate
		return new(seat)
	}
	lent := c.idle[len(c.idle)-1]
	c.idle = c.idle[:len(c.idle)-1]
	return lent
}

func (c *Company) giveBack(lent *seat) {
	lent.world, lent.actor, lent.navigation = nil, state.Actor{}, nil // which would keep a world alive
	lent.watcher.Regard(nil, 0, sim.Sighting{})
	c.mutex.Lock()
	defer c.mutex.Unlock()
	c.idle = append(c.idle, lent)
}
