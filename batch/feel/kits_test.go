package feel_test

import (
	"fmt"
	"math"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"github.com/riposte-sim/riposte/batch/feel"
)

// within allows for the 4 mm to which a length is found.
var within = cmpopts.EquateApprox(0, 0.005)

func kit(t *testing.T, name string) *feel.Report {
	t.Helper()
	text, err := os.ReadFile("testdata/kits.yaml")
	if err != nil {
		t.Fatal(err)
	}
	r, err := feel.Measure(t.Context(), load(t, string(text)).Game, name, 1)
	if err != nil {
		t.Fatal(err)
	}
	return r
}

func find[T feel.Attack | feel.Link | feel.Dash | feel.Note](t *testing.T, all []T, fits func(T) bool) T {
	t.Helper()
	i := slices.IndexFunc(all, fits)
	if i < 0 {
		t.Fatalf("it is not among %+v", all)
	}
	return all[i]
}

func attack(t *testing.T, r *feel.Report, name string) feel.Attack {
	t.Helper()
	return find(t, r.Attacks, func(a feel.Attack) bool { return a.Action == name })
}

func dash(t *testing.T, r *feel.Report, name string) feel.Dash {
	t.Helper()
	return find(t, r.Dashes, func(d feel.Dash) bool { return d.Action == name })
}

func wantNote(t *testing.T, r *feel.Report, subject, text string) {
	t.Helper()
	find(t, r.Notes, func(n feel.Note) bool { return n.Subject == subject && strings.Contains(n.Text, text) })
}

// wantAttack checks one whose hits are live from one tick of its clock to another, which counts from 0.
func wantAttack(t *testing.T, r *feel.Report, name string, from, to, duration int, contact *feel.Contact) {
	t.Helper()
	want := feel.Attack{
		Action: name, Startup: from, Active: to - from + 1, Recovery: new(duration - to - 1), Contact: contact,
	}
	ignore := cmpopts.IgnoreFields(feel.Attack{}, "Where", "Input", "ActiveTicks")
	if diff := cmp.Diff(want, attack(t, r, name), within, ignore); diff != "" {
		t.Error(name, diff)
	}
}

func wantLink(t *testing.T, r *feel.Report, from, into, by string, result feel.Result, slack *int) feel.Link {
	t.Helper()
	l := find(t, r.Links, func(l feel.Link) bool { return l.From == from && l.Into == into && l.By == by })
	if diff := cmp.Diff(slack, l.Slack); l.Result != result || diff != "" {
		t.Errorf("%s > %s is %q, want %q %s", from, into, l.Result, result, diff)
	}
	return l
}

// advantage is that of a hit on some tick of an action's clock: its stun, less the ticks of the action after it.
func advantage(stun, lands, duration int) *int { return new(stun - (duration - lands - 1)) }

func TestFighter(t *testing.T) {
	r := kit(t, "fighter")
	jab := advantage(14, 3, 12)
	wantAttack(t, r, "jab", 3, 4, 12, &feel.Contact{
		Distance: 0.4, Hits: 1, Damage: 3, Reach: 0.7 + 0.4, OnHit: jab, OnBlock: advantage(7, 3, 12),
	})
	wantAttack(t, r, "low", 4, 5, 14, &feel.Contact{
		Distance: 0.4, Hits: 1, Damage: 2, Reach: 0.9 + 0.4, OnHit: advantage(15, 4, 14), OnBlock: advantage(9, 4, 14),
	})
	// A projectile first flies on the tick after it leaves.
	wantAttack(t, r, "fireball", 10, 10, 40, &feel.Contact{
		Distance: 0.4, Hits: 1, Damage: 6, Chip: 1.5, Reach: 0.5 + 10 + 0.3,
		OnHit: advantage(20, 11, 40), OnBlock: advantage(16, 11, 40),
	})
	wantAttack(t, r, "spin", 5, 13, 30, &feel.Contact{
		Distance: 0.4, Hits: 2, Damage: 4 + 5, Reach: 1 + 0.6, OnHit: advantage(12, 11, 30),
	})
	if diff := cmp.Diff([]feel.Range{{6, 7}, {12, 14}}, attack(t, r, "spin").ActiveTicks); diff != "" {
		t.Error(diff)
	}
	near(t, "anti-air's reach", attack(t, r, "antiair").Contact.Reach, 0.5+0.4, 0.005)
	wantNote(t, r, "antiair", "the dummy is put where it hits")

	link := wantLink(t, r, "jab", "jab", "link", feel.TrueCombo, new(*jab-3-1))
	// The first press is a buffer before the end, on the jab's clock. The last adds the hit-stop and the slack.
	if diff := cmp.Diff([]feel.Range{{12 - 9, 12 + 8 + *link.Slack}}, link.Presses); diff != "" {
		t.Error(diff)
	}
	wantLink(t, r, "jab", "low", "link", feel.TrueCombo, new(*jab-4-1))
	wantLink(t, r, "jab", "fireball", "cancel", feel.TrueCombo, new(3+14-(4+11)))
	wantLink(t, r, "jab", "heavy", "cancel", feel.TooLate, new(3+14-(5+20)))
	// It is in time by 7 ticks, but 9 m/s slides the dummy 9² / (2 × 12) = 3.4 m.
	wantLink(t, r, "heavy", "jab", "link", feel.Misses, nil)
	near(t, "backdash", dash(t, r, "backdash").Distance, 1.5, 0.001)
	near(t, "crouch", r.Handling[1].Speed, 1, 0.001)
}

func TestPlatformer(t *testing.T) {
	r := kit(t, "climber")
	if len(r.Jumps) != 2 || len(r.WallJumps) != 1 || len(r.Notes) > 0 {
		t.Fatalf("%d jumps, %d from walls, and notes %v", len(r.Jumps), len(r.WallJumps), r.Notes)
	}
	const height, time = 9.0 * 9 / 50, 2 * 9.0 / 25
	near(t, "two jumps", r.Jumps[1].Height, 2*height, 0.01)
	near(t, "ledge", r.Jumps[1].Ledge, 2*height, 0.04)
	near(t, "gap", r.Jumps[1].Gap, float64(r.Jumps[0].Gap)+6*time, 0.25)
	near(t, "wall jump", r.WallJumps[0].Height, 10.0*10/50, 0.01)
	near(t, "wall jump's distance", r.WallJumps[0].Distance, 6*2*10.0/25, 0.11)
	if r.Jumps[1].GapOrMore {
		t.Error("the wall jump keeps the gap from being found")
	}
}

func TestKnight(t *testing.T) {
	r := kit(t, "knight")
	wantAttack(t, r, "slash", 15, 19, 40, &feel.Contact{
		Distance: 0.4, Hits: 1, Damage: 10 + 20 + 5, Reach: 1 + 1 + 1, OnHit: advantage(30, 15, 40),
	})
	wantAttack(t, r, "thrust", 8, 9, 30, &feel.Contact{Distance: 0.4, Hits: 1, Damage: 10 + 20, Reach: 2 + 1.5})
	wantAttack(t, r, "riposte", 6, 7, 25, &feel.Contact{
		Distance: 0.4, Hits: 1, Damage: 40, Reach: 1 + 0.5, OnHit: advantage(20, 6, 25),
	})
	wantAttack(t, r, "finisher", 9, 10, 30, nil)
	wantNote(t, r, "finisher", "the if of a hit")
	if where := attack(t, r, "thrust").Where; where != "ground, after swap" {
		t.Error(where)
	}
	near(t, "root motion", dash(t, r, "slash").Distance, 1, 0.001)
}

func TestChampion(t *testing.T) {
	r := kit(t, "champion")
	// A range is from feet to feet, and a reach to the dummy's side.
	wantAttack(t, r, "smite", 8, 8, 20, &feel.Contact{Distance: 0.4, Hits: 1, Damage: 500 / 10, Reach: 6 - 0.4})
	wantAttack(t, r, "meteor", 20, 20, 30, &feel.Contact{
		Distance: 0.4, Hits: 1, Damage: 600, Reach: 9 + 2, OnHit: advantage(60, 20, 30),
	})
	near(t, "blink", dash(t, r, "flash").Distance, 4, 0.001)
	if len(r.Attacks) != 2 || len(r.Notes) > 0 {
		t.Errorf("%d attacks, and notes %v", len(r.Attacks), r.Notes)
	}
}

func TestShooter(t *testing.T) {
	r := kit(t, "shooter")
	wantAttack(t, r, "pistol", 0, 0, 1, &feel.Contact{Distance: 0.4, Hits: 1, Damage: 25, Reach: 50})
	wantAttack(t, r, "rifle", 29, 599, 600, &feel.Contact{Distance: 0.4, Hits: 20, Damage: 20 * 8, Reach: 80})
	wantNote(t, r, "rifle", "let go after 10 s")
	speed := 10 / math.Sqrt2
	flight := (speed + math.Sqrt(speed*speed+2*10*2.5)) / 10
	near(t, "mortar", attack(t, r, "mortar").Contact.Reach, speed*flight+1, 0.15)
	near(t, "slide", dash(t, r, "slide").Distance, 4, 0.001)
}

func TestAPlaneChangesNoFigure(t *testing.T) {
	flat, open := measure(t, 30, "{extends: brawler, movement: {plane: xy}}"), measure(t, 30, "{extends: brawler}")
	if diff := cmp.Diff(open, flat, within); diff != "" {
		t.Error(diff)
	}
}

func TestFrameDataIsInTicks(t *testing.T) {
	atEachRate(t, func(t *testing.T, rate int, _ float64) {
		r := measure(t, rate, `{actions: {jump: null, dash: null, air1: null, air2: null, air3: null,
			poke: {button: a, duration: 0.5s, then: finish,
				hits: [{from: 0.1s, to: 0.2s, offset: [0, 1, 1], radius: 0.5, damage: 1, stun: 1s, hitstop: 0.1s}]},
			finish: {duration: 0.5s, hits: [{from: 0.2s, offset: [0, 1, 1], radius: 0.5}]}}}`)
		wantAttack(t, r, "poke", rate/10, rate/5, rate, &feel.Contact{
			Distance: 0.4, Hits: 1, Damage: 1, Reach: 1.5, OnHit: advantage(rate, rate/10, rate),
		})
		wantLink(t, r, "poke", "finish", "follow-up", feel.TrueCombo, new(rate/10+rate-(rate/2+rate/5)))
	})
}

func TestJumpsOfTheNewRules(t *testing.T) {
	r := measure(t, 60, `{movement: {plane: xy, glide: null, crouch: {height: 1, speed: 1}},
		actions: {air1: null, air2: null, air3: null, dash: null,
		high: {button: jump, when: crouch, priority: 1, launch: {up: 12}},
		wear: {button: a, effects: [{duration: forever, tags: wings}]},
		flap: {button: jump, when: air, requires: wings, per_air: 1, launch: {up: 5}}}}`)
	heights := map[string]float32{}
	for _, j := range r.Jumps {
		heights[j.Name()] = j.Height
	}
	want := map[string]float32{
		"jump": 81.0 / 50, "high": 144.0 / 50,
		"jump + 1 air jump, after wear": (81.0 + 25) / 50, "high + 1 air jump, after wear": (144.0 + 25) / 50,
	}
	if diff := cmp.Diff(want, heights, cmpopts.EquateApprox(0, 0.01)); diff != "" || len(r.Notes) > 0 {
		t.Error(diff, r.Notes)
	}

	// Under 2 m/s, up or down, gravity is halved.
	r = measure(t, 60, "{movement: {apex: {speed: 2, gravity_scale: 0.5, button: jump}}}")
	near(t, "air time", r.Jumps[0].AirTime.Seconds, 2*(7.0/25+2/12.5), 2.0/60)
}

func TestAnAttackThatCannotBeMeasuredSaysWhy(t *testing.T) {
	const hit = "hits: [{from: 2t, to: 3t, offset: [0, 1, 1], radius: 1, damage: 5, stun: 1s}]"
	for keys, want := range map[string]string{
		"then: poke": "not free within",
		"reactions: [{event: start, from: 0t, self: {damage: 1000}}]":   "no hit comes out",
		"reactions: [{event: hit, self: {damage: 1000}}]":               "dies",
		"reactions: [{event: strike, if: 'chance(0.5)', outcome: big}]": "one roll",
		"requires: gone, tags: gone":                                    "it requires gone",
		"motion: {stick: [down, back]}":                                 "turns round",
	} {
		r := measure(t, 10, fmt.Sprintf("{actions: {poke: {button: a, duration: 9t, %s, %s}}}", hit, keys))
		find(t, r.Notes, func(n feel.Note) bool { return strings.Contains(n.Text, want) })
		if keys == "then: poke" {
			a := attack(t, r, "poke")
			if a.Active != 2 || a.Recovery != nil || a.Contact.Damage != 5 || a.Contact.OnHit != nil {
				t.Errorf("one use of a loop is %+v, %+v", a, a.Contact)
			}
		}
	}
}

func TestAnAttackThatNeedsAParryIsMeasuredWithItsTag(t *testing.T) {
	r := measure(t, 60, `{actions: {
		parry: {button: p, duration: 9t, reactions: [
			{event: struck, outcome: parried, self: {effects: [{duration: 1s, tags: [opening]}]}}]},
		riposte: {button: a, requires: [opening], duration: 20t,
			hits: [{from: 4t, to: 6t, offset: [0, 1, 1], radius: 0.5, damage: 7, stun: 30t}]}}}`)
	wantAttack(t, r, "riposte", 4, 6, 20, &feel.Contact{
		Distance: 0.4, Hits: 1, Damage: 7, Reach: 1 + 0.5, OnHit: advantage(30, 4, 20),
	})
	if where := attack(t, r, "riposte").Where; where != "ground, with opening" {
		t.Errorf("it was measured in %q", where)
	}
}

func TestASummonsHitsAreNotTheAttacks(t *testing.T) {
	game := load(t, `{characters: {
		hero: {actions: {poke: {button: a, duration: 9t, hits: [{offset: [0, 1, 0], radius: 2, damage: 5, stun: 1s}],
			reactions: [{event: start, self: {spawn: turret}}]}}},
		turret: {reactions: [{event: spawn, self: {start: zap}}], actions: {zap: {hits: [{radius: 5, stun: 9s}]}}},
		shifter: {reactions: [{event: spawn, self: {become: turret}}]}}, tick_rate: 10, duration: 1s}`).Game
	r, err := feel.Measure(t.Context(), game, "hero", 1)
	if err != nil {
		t.Fatal(err)
	}
	wantAttack(t, r, "poke", 0, 8, 9, &feel.Contact{Distance: 0.4, Hits: 1, Damage: 5, Reach: 2})
	wantNote(t, r, "poke", "a summon")
	r, err = feel.Measure(t.Context(), game, "shifter", 1)
	if err != nil {
		t.Fatal(err)
	}
	wantNote(t, r, "everything", "becomes turret")
}

func TestVeryManyAttacksAreCutShort(t *testing.T) {
	var actions []string
	for i := range 101 {
		actions = append(actions, fmt.Sprintf("a%03d: {duration: 1t, hits: [{radius: 1}]}", i))
	}
	wantNote(t, measure(t, 10, "{actions: {"+strings.Join(actions, ", ")+"}}"), "attacks", "the first 100 of 101")
}

func TestADirectionalAttackIsMeasuredWithTheStickTilted(t *testing.T) {
	r := measure(t, 60, `{movement: {plane: xy}, actions: {tilt: {button: a, if: self.stick.up > 0.5, duration: 20t,
		hits: [{from: 4t, to: 6t, offset: [0, 1, 1], radius: 0.5, damage: 7}]}}}`)
	wantAttack(t, r, "tilt", 4, 6, 20, &feel.Contact{Distance: 0.4, Hits: 1, Damage: 7, Reach: 1 + 0.5})
	if where := attack(t, r, "tilt").Where; where != "ground, stick up" {
		t.Errorf("it was measured in %q", where)
	}
}
