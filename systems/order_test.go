package systems_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/riposte-sim/riposte/internal/simtest"
	"github.com/riposte-sim/riposte/sim"
)

func TestShufflingTheActorsChangesNothingThatCanBeSeen(t *testing.T) {
	const count = 16
	crowded := 0
	for seed := range uint64(16) {
		random := rand.New(rand.NewPCG(seed, 6))
		cast := inventor{random}.cast(3) + "heavy: {extends: brawler, body: {solid: true}}\n"
		game := simtest.Must(sim.Compile(sim.Config{TickRate: []int{60, 20}[seed%2], Characters: simtest.Characters(cast)}))
		names := []string{"c0", "c1", "c2", "heavy", "heavy", "mage", "charger"}
		var actors [count]sim.Actor
		for i := range actors {
			actors[i] = sim.Actor{
				Character: names[random.IntN(len(names))], Team: sim.Team(random.IntN(3)),
				Position: vec{4 * random.Float32(), 0, 4 * random.Float32()},
			}
		}
		worlds := [2]*sim.World{game.NewWorld(seed), game.NewWorld(seed)}
		var ids [2][count]sim.ID
		for side, w := range worlds {
			for _, i := range random.Perm(count) {
				ids[side][i] = simtest.Must(w.Spawn(actors[i]))
			}
		}
		for tick := range 400 {
			for i := range count {
				if random.IntN(6) > 0 {
					continue
				}
				starting, _, _ := game.ButtonsOf(actors[i].Character)
				toward := simtest.Must(worlds[0].State(ids[0][i])).Position.Mul(-0.2)
				input := sim.Input{
					Move: mgl32.Vec2{toward[0] + random.Float32(), toward[2] + random.Float32()},
					Held: starting & sim.Buttons(random.Uint32()&random.Uint32()),
				}
				for side, w := range worlds {
					simtest.Check(w.SetInput(ids[side][i], input))
				}
			}
			var seen [2][]string
			for side, w := range worlds {
				number := func(id sim.ID) sim.ID { return sim.ID(slices.Index(ids[side][:], id) + 1) }
				struck := map[sim.ID]int{}
				for _, e := range w.Step() {
					e.Actor, e.Target = number(e.Actor), number(e.Target)
					if e.Kind == sim.Hit {
						crowded, struck[e.Target] = crowded+struck[e.Target], 1
					}
					seen[side] = append(seen[side], fmt.Sprint(e))
				}
				slices.Sort(seen[side])
				for _, id := range ids[side] {
					state, effects := simtest.Must(w.State(id)), simtest.Must(w.Effects(id, nil))
					for i := range effects {
						effects[i].Source = number(effects[i].Source)
					}
					state.Target = number(state.Target)
					seen[side] = append(seen[side], fmt.Sprint(state, effects))
				}
			}
			if !slices.Equal(seen[0], seen[1]) {
				t.Fatalf("seed %d, tick %d:\n%q\n%q", seed, tick, seen[0], seen[1])
			}
		}
	}
	if crowded < 100 {
		t.Errorf("only %d hits shared a tick and a target", crowded)
	}
}

func TestTheHitsOfOneTickLandTogether(t *testing.T) {
	const cast = `
hero: {health: 25}
light: {actions: {x: {button: x, hits: [{radius: 2, damage: 10, stun: 1s, knockback: [0, 3, 6]}]}}}
heavy: {actions: {x: {button: x, hits: [{radius: 2, damage: 30, knockback: [0, 0, 2]}]}}}`
	west, south := sim.Actor{Position: vec{-1, 0, 0}, Facing: mgl32.Vec2{1, 0}}, sim.Actor{Position: vec{0, 0, -1}}
	east := sim.Actor{Position: vec{1, 0, 0}, Facing: mgl32.Vec2{-1, 0}}
	strike := func(second string, from ...sim.Actor) (*simtest.Stage, simtest.Player) {
		s, last := heroAt(t, 60, cast), simtest.Player{}
		for i, actor := range from {
			actor.Character, actor.Team = []string{"light", second}[i], 1
			last = s.Add(actor)
			last.Tap("x")
		}
		s.Run(1)
		return s, last
	}
	const diagonal = 4.2426405 // 6 m/s in all
	for want, from := range map[vec][]sim.Actor{
		{0, 3, 0}: {west, east}, {6, 3, 0}: {west, west}, {diagonal, 3, diagonal}: {west, south},
	} {
		if s, _ := strike("light", from...); !s.Now().Velocity.ApproxEqualThreshold(want, 1e-5) || s.Now().Health != 5 {
			t.Errorf("want a velocity of %v: %+v", want, s.Now())
		}
	}
	s, heavy := strike("heavy", west, east)
	died := s.Events[slices.IndexFunc(s.Events, func(e sim.Event) bool { return e.Kind == sim.Died })]
	if died.Target != heavy.ID || s.Now().Velocity != (vec{4, 3, 0}) {
		t.Errorf("the killer is %v: %+v", died.Target, s.Now())
	}
}
