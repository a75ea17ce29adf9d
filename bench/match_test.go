package bench

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/riposte-sim/riposte/bench/workload"
	"github.com/riposte-sim/riposte/bots"
	"github.com/riposte-sim/riposte/components"
	"github.com/riposte-sim/riposte/exact"
	"github.com/riposte-sim/riposte/internal/simtest"
	"github.com/riposte-sim/riposte/level"
	"github.com/riposte-sim/riposte/paths"
	"github.com/riposte-sim/riposte/rules"
	"github.com/riposte-sim/riposte/sim"
)

// kits is the shipped characters that fight in three dimensions, with the buttons that a player presses.
var kits = []struct {
	character string
	buttons   []string
}{
	{"brawler", []string{"attack", "attack", "dodge", "jump"}},
	{"knight", []string{"attack", "attack", "parry", "dodge"}},
	{"mage", []string{"q", "w", "e", "r"}},
	{"champion", []string{"attack", "attack", "q", "r"}},
	{"charger", []string{"attack", "jump"}},
	{"rifleman", []string{"fire", "fire", "reload", "grenade"}},
}

// plotZones is the zones of each of the arena's plots, from its corner. NAME is the zone's own name.
const plotZones = `zones:
  - {min: [2, -3, 25], max: [6, 3, 29], reactions: [{event: inside, every: 0.5s, other: {damage: 5}}]}
  - {min: [9, -3, 25], max: [13, 3, 29], reactions: [{event: inside, every: 1s, other: {heal: 10}}]}
  - {min: [17, -3, 26], max: [19, 3, 28], reactions: [{event: enter, other: {velocity: [0, 10, 4]}}]}
  - name: NAME
    min: [24, -3, 26]
    max: [26, 3, 28]
    reactions: [{event: enter, if: 'other.health < 100', other: {heal: 25}, disable: NAME, for: 5s}]`

// arenaConfig has the kits, whose dead come back after 3 s, in the arena.
func arenaConfig(plotsPerSide int) sim.Config {
	shape, plots := workload.Arena(plotsPerSide)
	d := level.Definition{Meshes: []level.Mesh{{Shape: shape}}}
	for i, corner := range plots {
		for _, zone := range simtest.Level(strings.ReplaceAll(plotZones, "NAME", fmt.Sprint("medkit", i))).Zones {
			zone.Min, zone.Max = zone.Min.Add(corner), zone.Max.Add(corner)
			d.Zones = append(d.Zones, zone)
		}
	}
	characters := rules.BuiltIn()
	for _, name := range []string{"knight", "champion", "rifleman"} {
		maps.Copy(characters, shipped(name).Config.Characters)
	}
	for _, kit := range kits {
		character := characters[kit.character]
		character.Respawn = rules.Seconds(3)
		characters[kit.character] = character
	}
	return sim.Config{Characters: characters, Level: simtest.Must(level.Build(d))}
}

// newMatch has two teams of all the kits, mixed over the whole arena.
// The players' input comes in their clients' packets, and the server gives it to the world by SetInput.
func newMatch(players, botCount, plotsPerSide int) (*venue, *stopwatch) {
	config, brains := arenaConfig(plotsPerSide), bots.New(nil)
	config.Extensions = []sim.Extension{brains.Extension()}
	game := simtest.Must(sim.Compile(config))
	watch := timeSystems(game)
	for _, kit := range kits {
		simtest.Check(simtest.Must(paths.For(game, kit.character)).Prepare())
	}
	world, random, count := game.NewWorld(1), exact.NewStream(1, "match").At(0, 0), 0
	side := float32(plotsPerSide*workload.PlotSide - 2)
	next := func() sim.Actor {
		const above = 8 // m
		place := exact.Scale(mgl32.Vec3{random.Float() - 0.5, 0, random.Float() - 0.5}, side)
		hit, _ := world.Level().Ray(place.Add(mgl32.Vec3{0, above, 0}), place.Sub(mgl32.Vec3{0, above, 0}))
		count++
		return sim.Actor{Character: kits[count/2%len(kits)].character, Team: sim.Team(1 + count%2), Position: hit.Point}
	}
	for range botCount {
		simtest.Check(brains.Give(world, simtest.Must(world.Spawn(next())), "fighter"))
	}
	for range 480 { // by when deaths and returns are in balance
		world.Step()
	}
	// The clients have a game of their own, so that the stopwatch sees only the server.
	v := &venue{control: fightingPlayer(game), clientGame: simtest.Must(sim.Compile(config))}
	v.open(world, players, next)
	watch.reset()
	return v, watch
}

// fightingPlayer runs at the nearest enemy that its client shows, aims at it, and presses a button 4 times a second.
func fightingPlayer(game *sim.Game) func(*sim.World, sim.ID) sim.Input {
	buttons := map[string][]sim.Buttons{}
	for _, kit := range kits {
		for _, name := range kit.buttons {
			buttons[kit.character] = append(buttons[kit.character], simtest.Must(game.Button(name)))
		}
	}
	return func(w *sim.World, id sim.ID) (input sim.Input) {
		self, enemy := simtest.Must(w.State(id)), simtest.Must(w.NearestEnemy(id, 25))
		random := exact.NewStream(1, "player").At(uint64(id), int64(w.Tick()/15))
		input.Move = random.Direction()
		if enemy.ID == 0 {
			return input
		}
		to := enemy.Position.Sub(self.Position)
		input.Aim = mgl32.Vec2{to[0], to[2]}
		if exact.Len(to) > 1.5 {
			input.Move = exact.Unit2(input.Aim)
		}
		if own := buttons[self.Character]; (int(w.Tick())+int(id.Slot()))%15 == 0 {
			input.Pressed = own[random.Below(len(own))]
		}
		return input
	}
}

// BenchmarkMatch is a server's tick with 64 players and 2,000 bots. The clients run between the ticks, and are not
// timed. "receive" is reading their packets, "send" is writing theirs, and "rest" is the step outside its systems:
// the players' input, spawns and removals, and queueing the events for each client.
func BenchmarkMatch(b *testing.B) { benchmarkMatch(b, 64, 2000, 6) }

// BenchmarkSkirmish is a ninth of that match, which is quick to set up. Both have about one actor to 16 m².
func BenchmarkSkirmish(b *testing.B) { benchmarkMatch(b, 7, 222, 2) }

func benchmarkMatch(b *testing.B, players, botCount, plotsPerSide int) {
	v, watch := newMatch(players, botCount, plotsPerSide)
	v.measure(b)
	b.ReportMetric(float64(b.N)/60/v.serving().Seconds(), "matches/core")
	watch.report(b, v.stepping, v.serving())
}

// An actor lives for some seconds and is dead for 3, so in each spell of 10 s a good share of them die and come back.
func TestTheMatchIsASteadyFight(t *testing.T) {
	const players, botCount, spell = 6, 56, 600
	v, _ := newMatch(players, botCount, 1)
	for range 3 {
		counts, hitters := map[components.EventKind]int{}, map[string]bool{}
		for range spell {
			v.tick()
			for _, event := range v.events {
				counts[event.Kind]++
				if attacker, err := v.world.State(event.Actor); err == nil && event.Kind == sim.Hit {
					hitters[attacker.Character] = true
					hitters["player"] = hitters["player"] || slices.Contains(v.players, event.Actor)
				}
			}
		}
		for kind, least := range map[components.EventKind]int{
			sim.Hit: 3 * botCount, sim.Died: botCount / 2, sim.Respawned: botCount / 2, sim.ZoneEntered: 4,
		} {
			if counts[kind] < least {
				t.Errorf("%d events of kind %v, want at least %d", counts[kind], kind, least)
			}
		}
		for _, kit := range kits {
			if !hitters[kit.character] || !hitters["player"] {
				t.Errorf("the %s or the players landed no hit: %v", kit.character, hitters)
			}
		}
	}
}
