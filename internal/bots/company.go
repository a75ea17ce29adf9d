package bots

import (
	"slices"
	"sync"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/riposte-sim/riposte/ecs"
	"github.com/riposte-sim/riposte/exact"
	"github.com/riposte-sim/riposte/internal/access"
	"github.com/riposte-sim/riposte/internal/document"
	"github.com/riposte-sim/riposte/internal/expression"
	"github.com/riposte-sim/riposte/internal/roster"
	"github.com/riposte-sim/riposte/paths"
	"github.com/riposte-sim/riposte/rules"
	"github.com/riposte-sim/riposte/sim"
	"github.com/riposte-sim/riposte/systems/state"
)

// Memory is all that the bot of one actor remembers, whatever its kind. It is plain data, and zero for an actor
// with no bot. Saves hold the names of its fields.
type Memory struct {
	// bot is the mark of its name, which stays when a game gains other bots.
	bot     uint64
	way     navigation
	plan    plan
	journey journey
	fighter fighterMind
	wander  deadlines
	wake    sim.Tick
}

// A soloist is a bot that plays one actor. It returns the controls, and the next tick to wake on.
type soloist interface {
	play(*seat, *Memory) (sim.Input, sim.Tick)
}

// The names of the bots that [Memory.GoTo] and [Memory.Follow] give.
const (
	GoTo   = "go_to"
	Follow = "follow"
)

func markOf(name string) uint64 { return ecs.Mix(0, []byte(name)) | 1 }

var goToMark, followMark = markOf(GoTo), markOf(Follow)

// become starts a bot afresh. It goes on with the leg of a path that the last one was on, which may be a leap.
func (m *Memory) become(bot uint64) {
	way := &m.way
	*m = Memory{bot: bot, way: navigation{follower: way.follower, goal: way.goal, status: way.status, walking: way.walking}}
	if m.way.status != paths.Leaping {
		m.way.status = paths.Routing
	}
}

// GoTo has the actor go to a place.
func (m *Memory) GoTo(place mgl32.Vec3) { m.travel(goToMark, journey{place: place}) }

// Follow has the actor keep within some metres of another.
func (m *Memory) Follow(leader sim.ID, metres float32) {
	m.travel(followMark, journey{leader: leader, metres: metres})
}

func (m *Memory) travel(bot uint64, j journey) {
	if m.bot != bot || m.journey != j {
		m.become(bot)
		m.journey = j
	}
}

// Status is how the bot's way stands.
func (m *Memory) Status() paths.Status { return m.way.status }

// Company is some named bots, compiled for one game. Any number of its worlds can play them at once.
type Company struct {
	roles map[uint64]*role
	// mutex guards the setting, in which a role is compiled, and the idle scratch memory.
	mutex   sync.Mutex
	setting *Setting
	idle    []*scratch
}

// A role is one bot, which is compiled for each character when an actor first needs that.
type role struct {
	name  string
	parts []func() (soloist, document.Problems) // by character
}

type scratch struct {
	seat    seat
	watcher expression.Watcher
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
	for _, name := range game.CharacterNames() {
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

// Check returns the mistakes of one of the definitions, for a character by its number.
func (c *Company) Check(name string, character int) error {
	_, problems := c.roles[markOf(name)].parts[character]()
	if len(problems) == 0 {
		return nil
	}
	return slices.Clone(problems).Under(name).Err()
}

// Give starts one of the definitions, unless it is playing already.
func (m *Memory) Give(name string) {
	if bot := markOf(name); m.bot != bot {
		m.become(bot)
	}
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
		if m.bot == 0 || m.wake > now {
			continue
		}
		if !core.Perception.Available() { // the first bot was given inside a step
			core.Enable(state.HasPerception)
			return
		}
		var input sim.Input
		if bot := c.soloist(core, id, m); bot == nil {
			*m = Memory{}
		} else {
			lent.seat = seat{world: world, id: id, now: now, random: stream.At(uint64(id), int64(now)), watcher: &lent.watcher}
			input, m.wake = bot.play(&lent.seat, m)
		}
		_ = world.SetInput(id, input) // only a memory that was tampered with gives one that is not finite
	}
}

// soloist is nil for a bot that the game lacks, as after a load into a changed game.
func (c *Company) soloist(core *state.World, id sim.ID, m *Memory) soloist {
	r := c.roles[m.bot]
	if r == nil {
		return nil
	}
	row, _ := core.Locate(id)
	// An actor may have become a character that lacks a button or a name. The rest of its bot still plays.
	bot, _ := r.parts[core.Actors.Identities[row].Character]()
	return bot
}

func (c *Company) borrow() *scratch {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	if len(c.idle) == 0 { // not a sync.Pool, which would let them go and make a warm tick allocate
		return new(scratch)
	}
	lent := c.idle[len(c.idle)-1]
	c.idle = c.idle[:len(c.idle)-1]
	return lent
}

func (c *Company) giveBack(lent *scratch) {
	lent.seat = seat{} // which would keep a world alive
	lent.watcher.Regard(nil, 0, sim.Sighting{})
	c.mutex.Lock()
	defer c.mutex.Unlock()
	c.idle = append(c.idle, lent)
}
