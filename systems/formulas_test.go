package systems_test

import (
	"math"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/riposte-sim/riposte/internal/simtest"
	"github.com/riposte-sim/riposte/sim"
)

// valueless is a division by zero, an overflow and the root of a negative number, alone and within more.
var valueless = []string{
	"1 / (level - 1)", "0 / (level - 1)", "1e300 * level * 1e300", "sqrt(-level)",
	"min(5, 1 / (level - 1))", "max(5, sqrt(-level))", "7 + 1 / (1 / (level - 1))", "7 + 1 / (1e300 * level * 1e300)",
}

func swinger(hit string) string {
	return "{actions: {x: {button: x, hits: [{radius: 2, " + hit + "}]}}}"
}

func TestAnAmountWithNoValueIsZero(t *testing.T) {
	for _, formula := range valueless {
		s, _ := faceOff(t, 60, swinger("damage: '"+formula+"'"), "{}")
		use(s, "x")
		s.Expect("hit", "0 hit x 1 0")
	}
}

func TestAChangeWithNoValueChangesNothing(t *testing.T) {
	for _, formula := range valueless {
		f := "'" + formula + "'"
		s, foe := faceOff(t, 60, swinger("damage: 10, stun: 9t, hitstop: 4t, knockback: [0, 3, 2]"),
			"{reactions: [{event: struck, change: {damage: "+f+", stun: "+f+", hitstop: "+f+", knockback: [0, "+f+", 5]}}]}")
		use(s, "x")
		if got := foe.Now(); got.Health != 90 || got.Stun != 9 || got.Hitstop != 4 || got.Velocity != (vec{0, 3, 5}) {
			t.Errorf("%s: %+v", formula, got)
		}
	}
}

func TestAComparisonWithNoValueIsFalse(t *testing.T) {
	for _, formula := range valueless {
		for _, comparison := range []string{" > 0", " <= 0", " == 0", " != 0"} {
			s, foe := faceOff(t, 60, swinger("damage: 1, if: '"+formula+comparison+"'"), "{}")
			use(s, "x")
			s.Near("health after "+formula+comparison, foe.Now().Health, 100, 0)
		}
	}
}

func TestDamageIsHeldWithinItsRange(t *testing.T) {
	for formula, want := range map[string]string{"-5 * level": "0", "1e30 * level": "1e+09"} {
		s, _ := faceOff(t, 60, swinger("damage: '"+formula+"'"), "{}")
		use(s, "x")
		s.Expect("hit", "0 hit x 1 "+want)
	}
}

func TestAFieldOfAnActorThatIsNotThereHasNoValue(t *testing.T) {
	s := simtest.Hero(t, `{reactions: [{event: hurt, self: {score: '1 + other.health'}},
		{event: hurt, self: {score: 2}}]}`)
	simtest.Check(s.Damage(s.ID, 1))
	s.Near("score", float32(s.Now().Score), 2, 0)
}

func TestAProjectileIsWorkedOutAsItLandsAndKnowsItsGoneOwnersStats(t *testing.T) {
	for leaves, want := range map[bool]float64{false: 100 - (7 + 3), true: 100 - 7} {
		s, foe := faceOff(t, 60, `{stats: {power: 7}, tags: elf, actions: {
			y: {button: y, effects: [{duration: 9s, add: {power: 3}}]},
			x: {button: x, range: 5, hits: [{radius: 0.1, offset: [0, 1, 0], projectile: {speed: 5},
				if: 'self.has("elf")', damage: 'self.stats.power'}]}}}`, "{}")
		use(s, "x", "y")
		if leaves {
			simtest.Check(s.Remove(s.ID))
		}
		s.Run(30)
		s.Near("health", foe.Now().Health, want, 0)
	}
}

func TestAnEffectsFormulaIsWorkedOutWhenItIsGiven(t *testing.T) {
	s, foe := faceOff(t, 60, swinger("effects: [{duration: 2s, damage: 'other.health / 10'}]"), "{}")
	use(s, "x")
	s.Run(150)
	s.Near("health", foe.Now().Health, 100-2*10, 1e-3)
}

func TestTheFieldsOfAHit(t *testing.T) {
	for formula, want := range map[string]float64{
		"hit.damage": 12, "hit.angle": 90, "hit.height": 1.25, "hit.stun": 0.5, "hit.hitstop": 0.1,
		"hit.knockback.left": 1, "hit.knockback.up": 2, "hit.knockback.forward": 3,
		`hit.has("melee") && hit.has("heavy") && !hit.has("mobility") && hit.action == "x" ? 1 : 2`: 1,
	} {
		s := heroAt(t, 20, `hero: {actions: {x: {button: x, tags: melee, hits: [{radius: 2, offset: [0, 1.25, 0],
  tags: heavy, damage: 12, stun: 0.5s, hitstop: 0.1s, knockback: [1, 2, 3]}]}}}
foe: {reactions: [{event: struck, self: {score: '`+formula+`'}}]}`)
		foe := s.Add(sim.Actor{Character: "foe", Position: vec{0, 0, 1.5}, Facing: mgl32.Vec2{1, 0}})
		use(s, "x")
		s.Near(formula, float32(foe.Now().Score), want, 1e-4)
	}
}

// rolls lists whether a gambler wins on each of some ticks, with bystanders that are spawned before it.
func rolls(seed uint64, probability string, bystanders int) (wins []bool) {
	cast := simtest.Characters(
		"gambler: {reactions: [{event: tick, if: 'chance(" + probability + ")', self: {score: 1}}]}")
	w := simtest.Must(sim.Compile(sim.Config{Characters: cast})).NewWorld(seed)
	for i := range bystanders {
		simtest.Must(w.Spawn(sim.Actor{Character: "gambler", Position: vec{float32(i + 1), 0, 0}}))
	}
	id := simtest.Must(w.Spawn(sim.Actor{Character: "gambler"}))
	for range 4000 {
		before := w.Score(id)
		w.Step()
		wins = append(wins, w.Score(id) > before)
	}
	return wins
}

func expectRate(t *testing.T, what string, count, of int, p float64) {
	t.Helper()
	if mean := float64(of) * p; math.Abs(float64(count)-mean) > 4*math.Sqrt(mean*(1-p)) {
		t.Errorf("%s came %d times of %d, at a probability of %v", what, count, of, p)
	}
}

func TestChanceComesTrueAtItsRate(t *testing.T) {
	for formula, p := range map[string]float64{
		"0": 0, "0.25": 0.25, "0.9": 0.9, "1": 1, "7 * level": 1, "-level": 0, "1 / (level - 1)": 0,
		"0.5) && chance(0.5": 0.25, "1) && random(5, 10) < (7": 0.4, "1) && random(5, 10) >= (5": 1,
		"1) && random(10, 5) > (10": 0, "1) && random(0, 1) > random(0, 1": 0.5,
	} {
		wins := rolls(1, formula, 0)
		all := len(wins)
		expectRate(t, formula, len(slices.DeleteFunc(wins, func(won bool) bool { return !won })), all, p)
	}
}

func TestChanceFollowsTheSeedAndNotTheOtherActors(t *testing.T) {
	alone := rolls(1, "0.5", 0)
	if !slices.Equal(alone, rolls(1, "0.5", 5)) {
		t.Error("bystanders changed the rolls")
	}
	same := 0
	for i, won := range rolls(2, "0.5", 0) {
		if won == alone[i] {
			same++
		}
	}
	expectRate(t, "the same roll in two seeds", same, len(alone), 0.5)
}

func TestAConditionReadsTheStickOfItsPress(t *testing.T) {
	for _, c := range []struct {
		atPress, later float32
		want           string
	}{{1, 0, "up"}, {0, 1, "jab"}} {
		s := simtest.Hero(t, `{movement: {plane: xy}, actions: {jab: {button: a, duration: 5t},
			up: {button: a, if: self.stick.up > 0.5, duration: 5t}}}`)
		use(s, "a")
		s.Steer(0, c.atPress)
		use(s, "a")
		s.Steer(0, c.later)
		s.Run(5)
		if got := s.Now().Action; got != c.want {
			t.Errorf("%+v started %q", c, got)
		}
	}
}

func TestDamageOverTimeHasItsEffectsTags(t *testing.T) {
	for tag, want := range map[string]float64{"fire": 4, "melee": 0} { // four pulses a second
		s := simtest.Hero(t, `{reactions: [{event: hurt, if: 'hit.has("`+tag+`")', self: {score: 1}}],
			actions: {x: {button: x, tags: melee, effects: [{duration: 1s, tags: fire, damage: 8}]}}}`)
		use(s, "x")
		s.Run(90)
		s.Near(tag, float32(s.Now().Score), want, 0)
	}
}

func TestADeathByOnesOwnRuleIsBlamedOnARecentAttacker(t *testing.T) {
	for delay, want := range map[string]float64{"0.5s": 1, "2s": 0} { // blame lasts a second past the stun
		s := heroAt(t, 60, `hero: {reactions: [{event: kill, self: {score: 1}}],
  actions: {x: {button: x, hits: [{radius: 2, damage: 1, stun: 0.1s}]}}}
foe: {reactions: [{event: spawn, self: {effects: [
  {duration: `+delay+`, reactions: [{event: finish, self: {damage: 1000}}]}]}}]}`)
		foe := s.Add(sim.Actor{Character: "foe", Position: vec{0, 0, 1}})
		use(s, "x")
		s.Run(180)
		if !foe.Now().Dead {
			t.Fatal("the foe lives")
		}
		s.Near("kills after "+delay, float32(s.Now().Score), want, 0)
	}
}

func TestAShotKeepsAStatThatItsOwnersNewFormLacks(t *testing.T) {
	for stats, want := range map[string]float64{"{}": 10 + 2, "{power: 30}": 30 + 2} {
		s := heroAt(t, 60, `hero: {stats: {power: 10}, actions: {
  x: {button: x, range: 20, effects: [{duration: 9s, add: {power: 2}}],
    hits: [{radius: 0.2, offset: [0, 1, 0], damage: self.stats.power, projectile: {speed: 10}}]},
  shift: {button: s, self: {become: bear}}}}
bear: {stats: `+stats+`}`)
		foe := s.Add(sim.Actor{Position: vec{0, 0, 5}})
		use(s, "x", "s")
		s.Run(60)
		if s.Now().Character != "bear" {
			t.Fatal("it has not changed")
		}
		s.Near("damage with "+stats, 100-foe.Now().Health, want, 0)
	}
}
