package systems_test

import (
	"fmt"
	"slices"
	"testing"

	"github.com/riposte-sim/riposte/components"
	"github.com/riposte-sim/riposte/internal/simtest"
	"github.com/riposte-sim/riposte/sim"
)

// outcomesOf describes each hit so far: "defended blocked 2".
func outcomesOf(s *simtest.Stage) (lines []string) {
	for _, e := range s.Events {
		if e.Kind == sim.Hit || e.Kind == sim.Defended {
			lines = append(lines, fmt.Sprint(s.Game().EventName(e.Kind), " ", s.Game().OutcomeName(e.Outcome()), " ", e.Value))
		}
	}
	return lines
}

func expectOutcomes(s *simtest.Stage, want ...string) {
	s.T.Helper()
	if got := outcomesOf(s); !slices.Equal(got, want) {
		s.T.Errorf("the hits are %q, want %q", got, want)
	}
}

func TestEachOutcomeLetsItsPartOfAHitThrough(t *testing.T) {
	type taken struct {
		health                            float32
		stun, blockstun, hitstop, effects int
		velocity                          vec
		event                             string
	}
	for reaction, want := range map[string]taken{
		"outcome: blocked": {98, 0, 6, 3, 0, vec{0, 0, 4}, "defended blocked 2"},
		"outcome: blocked, change: {damage: 5, stun: 8t}": {95, 0, 8, 3, 0, vec{0, 0, 4}, "defended blocked 5"},
		"outcome: parried": {100, 0, 0, 0, 0, vec{}, "defended parried 0"},
		"outcome: evaded":  {100, 0, 0, 0, 0, vec{}, "defended evaded 0"},
		"outcome: counter": {80, 9, 0, 3, 1, vec{0, 5, 4}, "hit counter 20"},

		"outcome: counter}, {event: struck, outcome: crit":        {80, 9, 0, 3, 1, vec{0, 5, 4}, "hit crit 20"},
		"outcome: parried}, {event: struck, self: {damage: 50}":   {100, 0, 0, 0, 0, vec{}, "defended parried 0"},
		"change: {damage: 70}}, {event: struck, outcome: blocked": {98, 0, 6, 3, 0, vec{0, 0, 4}, "defended blocked 2"},
	} {
		s, foe := faceOff(t, 60, swinger(`damage: 20, chip: 2, stun: 9t, blockstun: 6t, hitstop: 3t, knockback: [0, 5, 4],
			effects: [{duration: 1s, speed: 0.5}]`), "{reactions: [{event: struck, "+reaction+"}]}")
		use(s, "x")
		now := foe.Now()
		got := taken{
			now.Health, now.Stun, now.Statuses[components.Blockstun], now.Hitstop, len(simtest.Must(s.Effects(foe.ID, nil))),
			now.Velocity, outcomesOf(s)[0],
		}
		if got != want {
			t.Errorf("%s:\n got %+v\nwant %+v", reaction, got, want)
		}
	}
}

func TestAParriedShotIsSpentAndAnEvadedOneFliesOn(t *testing.T) {
	for _, shot := range []string{"projectile: {speed: 9}", "projectile: {speed: 900}", "shape: ray"} {
		for outcome, want := range map[string]float64{"parried": 100, "blocked": 100, "evaded": 90} {
			s, _ := faceOff(t, 60,
				"{actions: {x: {button: x, range: 9, hits: [{radius: 0.1, offset: [0, 1, 0], damage: 10, "+shot+"}]}}}",
				"{reactions: [{event: struck, outcome: "+outcome+"}]}")
			behind := s.Add(sim.Actor{Position: vec{0, 0, 4}})
			use(s, "x")
			s.Run(60)
			s.Near("health behind one who "+outcome+" a "+shot, behind.Now().Health, want, 0)
			s.Near("defences of a "+shot, float32(len(outcomesOf(s))), 1+(100-want)/10, 0)
		}
	}
}

const guardian = "{actions: {guard: {button: g, channel: {max: 60s}, reactions: [{event: struck, outcome: blocked}]}}}"

func TestBlockstunHoldsAGuardWhoseButtonIsLetGo(t *testing.T) {
	atRates(t, twoRates, func(t *testing.T, rate int) {
		s, foe := faceOff(t, rate, swinger("damage: 20, blockstun: 0.5s, hitstop: 0.1s"), guardian)
		foe.Hold("g")
		s.TapOn(2, "x")
		s.Run(1)
		foe.Release("g")
		s.Run(rate)
		foe.Expect("end guard", fmt.Sprint(2+rate/10+rate/2+1, " end guard released"))
	})
}

func TestAStunEndsBlockstunAndTheGuard(t *testing.T) {
	s, foe := faceOff(t, 60, swinger("blockstun: 1s"), guardian)
	foe.Hold("g")
	use(s, "x")
	simtest.Check(s.Stun(foe.ID, 3))
	if now := foe.Now(); now.Statuses[components.Blockstun] != 0 || now.Action != "" || now.Stun != 3 {
		t.Errorf("%+v", now)
	}
}

func TestTwoHitsOfOneTickAreBothBlockedByAGuardThatTheFirstBreaks(t *testing.T) {
	s, _ := faceOff(t, 60, swinger("damage: 10, chip: 1"), `{resources: {poise: {max: 5}},
		reactions: [{event: struck, if: 'self.poise > 0', outcome: blocked, self: {drain: {poise: 5}}}]}`)
	second := s.Add(sim.Actor{Character: "hero", Position: vec{0, 0, 3}})
	second.Tap("x")
	use(s, "x", "x")
	expectOutcomes(s, "defended blocked 1", "defended blocked 1", "hit  10")
}

func TestTheFormulasOfOneTicksHitsAllReadTheHealthBeforeAny(t *testing.T) {
	s, foe := faceOff(t, 60, swinger("damage: 'other.health / 4'"), "{}")
	s.Add(sim.Actor{Character: "hero", Position: vec{0, 0, 3}}).Tap("x")
	use(s, "x")
	s.Near("health", foe.Now().Health, 50, 0)
}

func TestChangesGoByActionThenEffectThenCharacterAndTheAttackersFirst(t *testing.T) {
	// Each change appends its digit to the damage.
	character := func(event string, first int, action string) string {
		digit := func(n int) string {
			return fmt.Sprintf("{event: %s, change: {damage: 'hit.damage * 10 + %d'}}", event, first+n)
		}
		return "{health: 1e7, reactions: [" + digit(2) + "], actions: {x: {button: x, duration: 1s, " + action +
			"reactions: [" + digit(0) + "], effects: [{duration: 1s, reactions: [" + digit(1) + "]}]}}}"
	}
	s, foe := faceOff(t, 60, character("strike", 1, "hits: [{radius: 2}], "), character("struck", 4, ""))
	foe.Tap("x")
	use(s, "x")
	expectOutcomes(s, "hit  123456")
}

func TestAParryWindowIncludesBothItsEnds(t *testing.T) {
	atRates(t, twoRates, func(t *testing.T, rate int) {
		for tick, want := range map[int]string{
			rate/5 - 1: "hit  1", rate / 5: "defended parried 0", rate / 2: "defended parried 0", rate/2 + 1: "hit  1",
		} {
			s, foe := faceOff(t, rate, swinger("damage: 1"),
				"{actions: {g: {button: g, duration: 1s, reactions: [{event: struck, from: 0.2s, to: 50%, outcome: parried}]}}}")
			foe.Tap("g")
			s.TapOn(tick, "x")
			s.Run(1)
			expectOutcomes(s, want)
		}
	})
}

func TestInvulnerableKeepsOffOthersReactionsAndSuperArmorStuns(t *testing.T) {
	for tag, want := range map[string][2]float64{"plain": {95, 9}, "super_armor": {95, 0}, "invulnerable": {100, 0}} {
		s, _ := faceOff(t, 60, "{tags: "+tag+", "+swinger("damage: 1")[1:],
			"{reactions: [{event: hurt, other: {damage: 5, stun: 9t}}]}")
		use(s, "x")
		s.Near(tag+" health", s.Now().Health, want[0], 0)
		s.Near(tag+" stun", float32(s.Now().Stun), want[1], 0)
	}
}

func TestAChannelThatBlockstunHoldsPastItsEndPulsesAlikeAwakeOrAsleep(t *testing.T) {
	cast := simtest.Characters("foe: " + swinger("blockstun: 30t") + `
hero: {reactions: [{event: struck, outcome: blocked}],
  actions: {g: {button: g, channel: {max: 10t, pulse: 4t}, hits: [{radius: 2, damage: 1}]}}}`)
	var logs [2][]string
	for i, awake := range []bool{false, true} {
		s := simtest.NewStage(t, sim.Config{Characters: cast, Shortcuts: sim.Shortcuts{NoSleep: awake}},
			sim.Actor{Character: "hero"})
		s.Hold("g")
		s.Add(sim.Actor{Character: "foe", Position: vec{0, 0, 1}}).TapOn(5, "x")
		s.RunTo(60)
		logs[i] = s.Log("hit")
	}
	if len(logs[0]) < 2 || !slices.Equal(logs[0], logs[1]) {
		t.Errorf("asleep %q, and awake %q", logs[0], logs[1])
	}
}
