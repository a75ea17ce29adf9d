package systems_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/riposte-sim/riposte/internal/simtest"
	"github.com/riposte-sim/riposte/level"
	"github.com/riposte-sim/riposte/sim"
)

func expectScore(s *simtest.Stage, want float64) {
	s.T.Helper()
	s.Near("score", float32(s.Now().Score), want, 1e-4)
}

func TestAReactionWaitsForItsCooldown(t *testing.T) {
	atRates(t, tickRates, func(t *testing.T, rate int) {
		s := heroAt(t, rate, "hero: {reactions: [{event: tick, cooldown: 0.5s, self: {score: 1}}]}")
		s.Run(2 * rate)
		expectScore(s, 4)
		s.Run(1)
		expectScore(s, 5)
	})
}

func TestATickReactionCountsWithinItsWindowAndOutsideHitstop(t *testing.T) {
	atRates(t, twoRates, func(t *testing.T, rate int) {
		s, _ := faceOff(t, rate, `{actions: {x: {button: x, duration: 1s, hits: [{from: 0.3s, radius: 2, hitstop: 1s}],
			reactions: [{event: tick, from: 0.2s, to: 0.5s, self: {score: 1}}]}}}`, "{}")
		use(s, "x")
		s.Run(3 * rate)
		expectScore(s, float64(rate/2-rate/5+1))
	})
}

func TestAChainOfReactionsStopsAfterEightWaves(t *testing.T) {
	s := simtest.Hero(t, "{reactions: [{event: hurt, self: {damage: 1, score: 1}}]}")
	simtest.Check(s.Damage(s.ID, 1))
	s.Run(5)
	expectScore(s, 8)
	s.Near("health", s.Now().Health, 100-1-8, 0)
}

func TestAnActorHas256ReactionsAfterTheFirstWave(t *testing.T) {
	echoes := strings.Repeat("{event: hurt, self: {damage: 1, score: 1}}, ", 5)
	s := simtest.Hero(t, "{health: 1e6, reactions: ["+echoes+"]}")
	for chains := range 2 {
		simtest.Check(s.Damage(s.ID, 1))
		s.Run(5)
		expectScore(s, float64(chains+1)*(5+256))
	}
}

func TestAChainThatATickSetsOffStopsAfterEightWaves(t *testing.T) {
	s, foe := faceOff(t, 60, "{reactions: [{event: hurt, other: {damage: 1}}], "+swinger("damage: 1")[1:],
		"{reactions: [{event: hurt, other: {damage: 1}}]}")
	use(s, "x")
	s.Run(5)
	s.Near("the attacker's health", s.Now().Health, 100-4, 0)
	s.Near("the target's health", foe.Now().Health, 100-1-4, 0)
}

func TestAllTheFormulasOfAWaveAreWorkedOutFirst(t *testing.T) {
	s := simtest.Hero(t, `{reactions: [{event: spawn, self: {damage: 'self.health / 2'}},
		{event: spawn, self: {score: 'self.health'}}]}`)
	s.Run(1)
	expectScore(s, 100)
	s.Near("health", s.Now().Health, 50, 0)
}

func TestResponsesGoInTheirOwnOrder(t *testing.T) {
	s := simtest.Hero(t, `{actions: {x: {button: x, effects: [{name: ward, duration: 9s, shield: 99}], reactions: [
		{event: start, self: {drain: {stamina: 30}, gain: {stamina: 30}, damage: 30, heal: 30,
			effects: [{name: ward, duration: 9s, shield: 10}], remove: ward}}]}}, resources: {stamina: {regen: 0}}}`)
	use(s, "x")
	s.Near("health", s.Now().Health, 100-(30-10), 0)
	s.Near("stamina", s.Points("stamina"), 70, 0)
}

func TestTheDeadOnlySummonAndScore(t *testing.T) {
	s := simtest.Hero(t, `{reactions: [{event: death, self: {heal: 50, become: mage, effects: [{duration: 1s}],
		stun: 1s, launch: {up: 9}, spawn: brawler, score: 3}}]}`)
	simtest.Check(s.Kill(s.ID))
	s.Run(1)
	now := s.Now()
	if !now.Dead || now.Character != "hero" || now.Stun != 0 || now.Velocity != (vec{}) || now.Score != 3 {
		t.Errorf("%+v", now)
	}
	s.Near("effects", float32(len(simtest.Must(s.Effects(s.ID, nil)))), 0, 0)
	s.Near("actors", float32(len(s.IDs())), 2, 0)
}

func TestAnEffectEndsWithAReactionUnlessDeathEndsIt(t *testing.T) {
	for dies, want := range map[bool]float64{false: 11, true: 1} {
		s := simtest.Hero(t, `{actions: {x: {button: x, effects: [{duration: 5t,
			reactions: [{event: start, self: {score: 1}}, {event: end, self: {score: 10}}]}]}}}`)
		use(s, "x")
		if dies {
			simtest.Check(s.Kill(s.ID))
		}
		s.Run(20)
		expectScore(s, want)
	}
}

func TestSpawnReactsOnceInEachLife(t *testing.T) {
	s := simtest.Hero(t, "{respawn: 5t, reactions: [{event: spawn, self: {score: 1}}]}")
	s.Run(20)
	expectScore(s, 1)
	simtest.Check(s.Kill(s.ID))
	s.Run(20)
	expectScore(s, 2)
}

func TestLandAndWallReadTheVelocityBeforeTheImpact(t *testing.T) {
	for _, rate := range twoRates {
		d := simtest.Level("{floor: 0, boxes: [{min: [3, 0, -9], max: [4, 9, 9]}]}")
		s := simtest.Scenery(t, d, rate, `{reactions: [{event: land, self: {score: '-self.velocity.y'}},
			{event: wall, self: {damage: 'self.velocity.x'}}]}`, vec{0, 8, 0})
		s.Run(2 * rate)
		s.Near("the speed of the fall", float32(s.Now().Score), 20, 25/float64(rate)) // the root of 2 × 25 × 8
		s.Steer(1, 0)
		s.Run(2 * rate)
		s.Near("health", s.Now().Health, 100-6, 1e-3)
	}
}

func TestAnActionsReactionsCountForItsProjectileAfterItHasEnded(t *testing.T) {
	s, _ := faceOff(t, 60, `{actions: {x: {button: x, range: 5,
		hits: [{radius: 0.1, offset: [0, 1, 0], damage: 500, projectile: {speed: 5}}],
		reactions: [{event: strike, self: {score: 1}}, {event: hit, self: {score: 10}},
			{event: kill, self: {score: 'hit.damage'}}]}}}`, "{}")
	use(s, "x")
	s.Run(30)
	expectScore(s, 511)
}

func TestAStartResponseTakesOverOnTheNextTickIfTheCooldownAllows(t *testing.T) {
	s, foe := faceOff(t, 60, swinger("damage: 1"), `{reactions: [{event: hurt, self: {start: riposte}}],
		actions: {idle: {button: g, duration: 1s}, riposte: {duration: 2t, cooldown: 1s}}}`)
	foe.Tap("g")
	s.TapOn(3, "x")
	s.TapOn(20, "x")
	s.RunTo(40)
	foe.Expect("start", "0 start idle", "4 start riposte")
}

func TestForbidsInterruptsAnActionAndDropsItsPresses(t *testing.T) {
	s, foe := faceOff(t, 60, swinger("effects: [{duration: 1s, forbids: spell}]"),
		"{actions: {g: {button: g, tags: spell, duration: 1s}}}")
	foe.Tap("g")
	s.TapOn(3, "x")
	foe.TapOn(10, "g")
	foe.TapOn(70, "g")
	s.RunTo(72)
	foe.Expect(" g", "0 start g", "3 end g interrupted", "20 drop g expired forbidden", "70 start g")
}

func TestAnActionOutlastsTheBanThatItGave(t *testing.T) {
	s := simtest.Hero(t, `{actions: {g: {button: g, tags: spell, duration: 9t,
		effects: [{duration: 1s, forbids: spell}]}}}`)
	use(s, "g")
	s.Run(20)
	s.Expect("end", "9 end g finished")
}

func TestEquipmentChoosesBetweenTwoActionsOnOneButton(t *testing.T) {
	s := simtest.Hero(t, `{actions: {fist: {button: x}, sword: {button: x, requires: armed},
		draw: {button: y, effects: [{duration: forever, tags: armed}]},
		stow: {button: z, reactions: [{event: start, self: {remove: armed}}]}}}`)
	use(s, "x", "y", "x", "z", "x")
	s.Expect("start fist|start sword", "0 start fist", "2 start sword", "4 start fist")
}

func TestBecomeKeepsEffectsAShareOfHealthAndWhatHasTheSameName(t *testing.T) {
	const shared = "q: {button: q, cooldown: 9s, target: point, range: 5}"
	s := heroAt(t, 60, `hero: {respawn: 1s, resources: {mana: {max: 50, start: 30}},
  actions: {`+shared+`, x: {button: x, effects: [{name: glow, duration: 9s}],
    reactions: [{event: start, self: {become: bear}}]}}}
bear: {health: 400, resources: {mana: {max: 90}, fury: {max: 9, start: 2}}, actions: {`+shared+`}}`)
	simtest.Check(s.SetSkillLevel(s.ID, "q", 3))
	simtest.Check(s.Damage(s.ID, 75))
	use(s, "q", "x")
	describe := func() string {
		skill := simtest.Must(s.Skill(s.ID, "q"))
		return fmt.Sprintln(s.Now().Character, s.Now().Health, s.Points("mana"), simtest.Must(s.Stacks(s.ID, "glow")),
			skill.Level, int(skill.Cooldown)+int(s.Tick()))
	}
	if got := describe(); got != "bear 100 30 1 3 540\n" || s.Points("fury") != 2 {
		t.Errorf("it has become %s with %v of fury", got, s.Points("fury"))
	}
	simtest.Check(s.Kill(s.ID))
	s.Run(70)
	if got := describe(); got != "hero 100 30 0 3 540\n" {
		t.Errorf("it has respawned as %s", got)
	}
}

func TestNobodyBecomesABodyThatDoesNotFit(t *testing.T) {
	for roof, want := range map[int]string{2: "hero", 5: "giant"} {
		d := simtest.Level(fmt.Sprintf("{floor: 0, boxes: [{min: [-50, %d, -50], max: [50, 50, 50]}]}", roof))
		s := simtest.NewStage(t, sim.Config{Level: simtest.Must(level.Build(d)), Characters: simtest.Characters(
			"hero: {reactions: [{event: spawn, self: {become: giant}}]}\ngiant: {body: {height: 4}}",
		)}, sim.Actor{Character: "hero"})
		s.Run(2)
		if now := s.Now(); now.Character != want || now.Position != (vec{}) {
			t.Errorf("under a roof at %d m: %+v", roof, now)
		}
	}
}

func TestBecomingAWiderBodyBesideAWallKeepsToThePlane(t *testing.T) {
	d := simtest.Level("{floor: 0, boxes: [{min: [-9, 0, 0.45], max: [9, 9, 2]}]}")
	s := simtest.NewStage(t, sim.Config{Level: simtest.Must(level.Build(d)), Characters: simtest.Characters(`
hero: {movement: {plane: xy}, reactions: [{event: spawn, self: {become: bear}}]}
bear: {movement: {plane: xy}, body: {radius: 0.6}}`)}, sim.Actor{Character: "hero"})
	s.Run(2)
	s.Near("z", s.Now().Position[2], 0, 0)
}

func TestDyingLeavesOneHealthOncePerCooldownButNotAfterAKill(t *testing.T) {
	s, foe := faceOff(t, 60, swinger("damage: 500"), "{reactions: [{event: dying, cooldown: 9s, self: {heal: 9}}]}")
	spare := s.Add(sim.Actor{Character: "foe", Position: vec{9, 0, 0}})
	use(s, "x")
	s.Near("health", foe.Now().Health, 1+9, 0)
	use(s, "x")
	simtest.Check(s.Kill(spare.ID))
	if !foe.Now().Dead || !spare.Now().Dead {
		t.Errorf("one lives:\n%+v\n%+v", foe.Now(), spare.Now())
	}
}

func TestDyingOutlastsAllTheHitsOfItsTick(t *testing.T) {
	s, foe := faceOff(t, 60, swinger("damage: 500"), "{reactions: [{event: dying, cooldown: 9s, self: {score: 1}}]}")
	s.Add(sim.Actor{Character: "hero", Position: vec{0, 0, 3}}).Tap("x")
	use(s, "x")
	if now := foe.Now(); now.Health != 1 || now.Score != 1 {
		t.Errorf("%+v", now)
	}
}

func TestOnlyWhatRunsItsWholeTimeFinishes(t *testing.T) {
	const both = "reactions: [{event: end, self: {score: 1}}, {event: finish, self: {score: 10}}]"
	for _, holder := range []string{both, "effects: [{name: load, duration: 9t, " + both + "}]"} {
		for hurt, want := range map[bool]float64{false: 11, true: 1} {
			s := simtest.Hero(t, `{reactions: [{event: hurt, self: {stun: 1t, remove: load}}], actions: {
				y: {effects: [{name: load, duration: 1t}]}, x: {button: x, duration: 9t, `+holder+"}}}")
			use(s, "x")
			if hurt {
				simtest.Check(s.Damage(s.ID, 1))
			}
			s.Run(20)
			expectScore(s, want)
		}
	}
}
