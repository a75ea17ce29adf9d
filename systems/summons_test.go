package systems_test

import (
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/riposte-sim/riposte/components"
	"github.com/riposte-sim/riposte/internal/simtest"
	"github.com/riposte-sim/riposte/sim"
)

func TestASummonComesAtItsOffsetAndLeavesAfterItsDuration(t *testing.T) {
	atRates(t, twoRates, func(t *testing.T, rate int) {
		cast := "hero: {reactions: [{event: spawn, self: {spawn: {character: mage, offset: [1, 0, 2], duration: 1s}}}]}"
		s := simtest.NewStage(t, sim.Config{TickRate: rate, Characters: simtest.Characters(cast)},
			sim.Actor{Character: "hero", Facing: mgl32.Vec2{1, 0}, Team: 3})
		s.Run(1)
		s.Expect("summon", "0 summon")
		pet := simtest.Must(s.State(s.IDs()[1]))
		if pet.Position != (vec{2, 0, -1}) || pet.Team != 3 || pet.Summoner != s.ID || pet.Character != "mage" {
			t.Errorf("%+v", pet)
		}
		s.Run(rate - 1)
		s.Near("actors on its last tick", float32(len(s.IDs())), 2, 0)
		s.Run(1)
		s.Near("actors", float32(len(s.IDs())), 1, 0)
	})
}

func TestSummonsWithNoTeamSpareOnlyTheirOwnSide(t *testing.T) {
	const blast = "actions: {x: {button: x, cooldown: 9s, hits: [{radius: 30, damage: 1}]}}"
	s := heroAt(t, 60, `hero: {`+blast+`, reactions: [{event: spawn, self: {spawn: pet}}]}
pet: {`+blast+`, reactions: [{event: spawn, self: {spawn: flea}}]}
flea: {`+blast+`}`)
	s.Add(sim.Actor{Character: "hero", Position: vec{5, 0, 0}})
	s.Run(5)
	for _, id := range s.IDs() {
		simtest.Check(s.SetInput(id, sim.Input{Pressed: simtest.Must(s.Game().Button("x"))}))
	}
	s.Run(1)
	s.Near("actors", float32(len(s.IDs())), 6, 0)
	for _, health := range s.Healths() {
		s.Near("health", float32(health), 100-3, 0)
	}
}

func TestAnActorHasAHundredSummonsWithThoseOfItsSummons(t *testing.T) {
	s := simtest.Hero(t, "{reactions: [{event: tick, self: {spawn: hero}}]}")
	s.Add(sim.Actor{Character: "hero", Position: vec{5, 0, 0}})
	s.Run(12)
	s.Near("actors", float32(len(s.IDs())), 2*(1+100), 0)
	gone := s.IDs()[50]
	simtest.Check(s.Kill(gone))
	s.Run(3)
	if s.Has(gone) || len(s.IDs()) != 2*(1+100) {
		t.Errorf("the dead summon stays, or is not replaced: there are %d actors", len(s.IDs()))
	}
}

func TestASummonThatCouldRespawnLeavesWhenItDies(t *testing.T) {
	s := heroAt(t, 60, "hero: {reactions: [{event: spawn, self: {spawn: pet}}]}\npet: {respawn: 1t}")
	s.Run(2)
	simtest.Check(s.Damage(s.IDs()[1], 100))
	s.Run(1)
	s.Near("actors", float32(len(s.IDs())), 1, 0)
}

func TestSummonsInAPlaneStandInARow(t *testing.T) {
	s := simtest.Hero(t, `{movement: {plane: xy},
		reactions: [{event: spawn, self: {spawn: {character: mage, count: 3, offset: [3, 0, 4]}}}]}`)
	s.Run(1)
	for _, want := range []vec{{5, 0, 0}, {}, {-5, 0, 0}} {
		if !slices.Contains(s.Positions()[1:], components.Position{Vec3: want}) {
			t.Errorf("none of %v is at %v", s.Positions()[1:], want)
		}
	}
}
