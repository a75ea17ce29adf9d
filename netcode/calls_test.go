package netcode_test

import (
	"errors"
	"testing"

	"github.com/riposte-sim/riposte/internal/simtest"
	"github.com/riposte-sim/riposte/netcode"
	"github.com/riposte-sim/riposte/sim"
)

func TestASystemsChangesToTheOwnActorArePredicted(t *testing.T) {
	characters := simtest.Characters(`
sword: {settable_stats: [move_speed], effects: {haste: {duration: 1s, speed: 2}}}
spear: {extends: sword, health: 200}`)
	own := sim.NewComponent[bool]("player")
	direct := sim.System{Name: "direct", After: "input", Run: func(w *sim.World) {
		for id, isPlayer := range own.Each(w) {
			if !*isPlayer {
				continue
			}
			switch w.Tick() {
			case 120:
				simtest.Check(errors.Join(w.AddEffect(id, "haste", id), w.SetStat(id, "move_speed", 0.75), w.AddScore(id, 4)))
			case 150:
				simtest.Check(errors.Join(w.RemoveEffect(id, "haste"), w.SetCharacter(id, "spear")))
			case 180:
				simtest.Check(w.Strike(id, sim.Strike{Damage: 30, Stun: 5, Knockback: vec{0, 5, 5}}))
			}
		}
	}}
	extension := sim.Extension{Components: []sim.ComponentType{own}, Systems: []sim.System{direct}}
	m := newMatch(t, sim.Config{Characters: characters, Extensions: []sim.Extension{extension}}, netcode.ServerOptions{})
	s, viewer := m.join(sim.Actor{Character: "sword"}, oneWay(100), masher(60, 240)), m.join(sim.Actor{}, oneWay(50), idle)
	*simtest.Must(own.Of(m.world, s.actor)) = true
	m.run(90)
	before := s.Stats().Corrections
	m.run(330)
	if got := s.Stats().Corrections - before; got != 0 {
		t.Errorf("the client was corrected %d times", got)
	}
	for _, seat := range []*seat{s, viewer} {
		m.expectAgreement(seat, 100)
		now, speed := simtest.Must(seat.World().State(s.actor)), simtest.Must(seat.World().Stat(s.actor, "move_speed"))
		hits := 0
		for _, event := range seat.events {
			if event.Kind == sim.Hit && event.Actor == 0 && event.Target == s.actor {
				hits++
			}
		}
		if now.Character != "spear" || now.Health != 170 || now.Score != 4 || speed != 0.75 || hits != 1 {
			t.Errorf("after %d hits a client has %+v, at a speed of %v", hits, now, speed)
		}
	}
	m.expectSoundEvents(s)
}
