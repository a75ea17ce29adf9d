package feel_test

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/riposte-sim/riposte/batch/feel"
	"github.com/riposte-sim/riposte/scenarios"
)

func load(t *testing.T, text string) *scenarios.Scenario {
	t.Helper()
	s, err := scenarios.Load(scenarios.Source{Name: "test", Data: []byte(text)}, scenarios.Options{Libraries: true})
	if err != nil {
		t.Fatal(err)
	}
	return s
}

func measure(t *testing.T, rate int, hero string) *feel.Report {
	t.Helper()
	s := load(t, fmt.Sprintf("{duration: 1s, tick_rate: %d, characters: {hero: %s}}", rate, hero))
	r, err := feel.Measure(t.Context(), s.Game, "hero", 1)
	if err != nil {
		t.Fatal(err)
	}
	if _, err := json.Marshal(r); err != nil { // as for a NaN
		t.Fatal(err)
	}
	return r
}

func near[F float32 | float64](t *testing.T, what string, got F, want, slack float64) {
	t.Helper()
	if !(math.Abs(float64(got)-want) <= slack) {
		t.Errorf("%s is %v, want %v within %v", what, got, want, slack)
	}
}

func atEachRate(t *testing.T, test func(t *testing.T, rate int, dt float64)) {
	for _, rate := range []int{30, 60, 240} {
		t.Run(fmt.Sprint(rate), func(t *testing.T) { test(t, rate, 1/float64(rate)) })
	}
}

func TestJumpsAreParabolas(t *testing.T) {
	atEachRate(t, func(t *testing.T, rate int, dt float64) {
		// A thin body with no step, so that the closed forms need no capsule.
		r := measure(t, rate, `{body: {radius: 0.02, step: 0}, movement: {air_speed: 6},
			actions: {jump: {release_cut: 0.5}, flap: {button: jump, when: air, per_air: 2, launch: {up: 9}}}}`)
		if len(r.Jumps) != 4 || len(r.Notes) > 0 {
			t.Fatalf("%d jumps, and notes %v", len(r.Jumps), r.Notes)
		}
		const height, time = 9.0 * 9 / 50, 2 * 9.0 / 25
		for extra, j := range []feel.Jump{r.Jumps[0], r.Jumps[2], r.Jumps[3]} {
			n := float64(extra + 1)
			near(t, "height", j.Height, n*height, n*13*dt*dt+0.001)
			near(t, "air time", j.AirTime.Seconds, n*time/2+math.Sqrt(2*n*height/25), n*dt)
			near(t, "ledge", j.Ledge, n*height, n*13*dt*dt+0.03)
		}
		for _, p := range r.Jumps[0].Arc[:len(r.Jumps[0].Arc)-1] {
			near(t, "arc's height", p.Height, 9*p.Seconds-12.5*p.Seconds*p.Seconds, 0.002)
			near(t, "arc's distance", p.Distance, 6*p.Seconds, 0.002)
		}
		cut := (9 - 25*dt) / 2
		near(t, "tapped height", r.Jumps[1].Height, 9*dt-12.5*dt*dt+cut*cut/50, 4*dt*dt+0.001)
		const coyote, sunk = 0.1, 12.5 * 0.1 * 0.1
		near(t, "gap", r.Jumps[0].Gap, 6*(coyote+time/2+math.Sqrt(2*(height-sunk)/25)), 12*dt+0.05)
		near(t, "gap with air jumps", r.Jumps[3].Gap, float64(r.Jumps[0].Gap)+2*6*time, 24*dt+0.05)
	})
}

func TestSteeringDashAndGlide(t *testing.T) {
	atEachRate(t, func(t *testing.T, rate int, dt float64) {
		r := measure(t, rate, `{movement: {ground_acceleration: 20}}`)
		for i, want := range []struct{ speed, acceleration float64 }{{6, 20}, {5, 18}} {
			h, time := r.Handling[i], want.speed/want.acceleration
			near(t, "speed", h.Speed, want.speed, 0.001)
			near(t, "stop", h.Stop.Seconds, time+dt/2, dt/2+1e-9)
			near(t, "turn", h.Turn.Seconds, 2*time+dt/2, dt/2+1e-9)
			near(t, "stopping distance", h.StopDistance, want.speed*(time-dt)/2, 0.01)
		}
		near(t, "start in water", r.Handling[2].Start.Seconds, 3.0/30, dt)
		d, ticks := r.Dashes[0], int(math.Ceil(0.25/dt))
		near(t, "dash", d.Distance, 6, 0.001)
		near(t, "rate", *d.Rate, float64(rate)/float64(ticks+rate), 1e-9)
		if d.Time.Ticks != ticks || d.Again.Ticks != ticks+rate {
			t.Errorf("the dash takes %v, and comes again after %v", d.Time, d.Again)
		}
		near(t, "glide ratio", r.Glide.Ratio, 5.0/3, 0.001)
		near(t, "glide time", r.Glide.Lasts.Seconds, 10, dt*1.01)
		near(t, "step", r.Walk.Ledge, 0.4, 0.02)
	})
}

func TestCancelsAndCombosFollowTheNormalDistribution(t *testing.T) {
	atEachRate(t, func(t *testing.T, rate int, dt float64) {
		r := measure(t, rate, "{}")
		opens, closes := int(math.Ceil(0.22/dt)), int(0.36/dt)
		first := opens - rate*15/100
		want := feel.Cancel{
			From: "air1", Into: "air2", Input: "attack", Where: "air",
			Window: []feel.Range{{opens, closes}}, Presses: []feel.Range{{first, closes}},
		}
		if diff := cmp.Diff(want, r.Cancels[0]); diff != "" {
			t.Error(diff)
		}
		aim, covered := (first+closes)/2, 0
		for _, p := range r.Combos[0].Curve {
			below := func(tick int) float64 { return math.Erfc(-(float64(tick-aim)+0.5)*dt/p.TimingError/math.Sqrt2) / 2 }
			chance := math.Pow(below(closes)-below(first-1), 2)
			near(t, "success", p.Rate, chance, 4*math.Sqrt(chance*(1-chance)/1000)+0.003)
			if p.Low <= chance && chance <= p.High {
				covered++
			}
			if p.Rate > 0.2 && p.Rate < 0.8 {
				near(t, "interval", p.High-p.Low, 2*1.96*math.Sqrt(p.Rate*(1-p.Rate)/1000), 0.001)
			}
		}
		if covered < 8 {
			t.Errorf("only %d intervals hold the true rate", covered)
		}
	})
}

func TestCombosAgreeWithScripts(t *testing.T) {
	combo := measure(t, 60, "{}").Combos[0]
	s := load(t, fmt.Sprintf(`{duration: 2s, characters: {default: {actions: {air1: {per_air: 1}}}},
		actors: [{name: p, count: 4000, position: [0, 200, 0], timing_error: 100ms, script: [
		{at: 0t, press: attack}, {after: air1, wait: %dt, press: attack}, {after: air2, wait: %dt, press: attack}]}],
		expect: [{that: 'abs(count("action_start", "p", "air3") / 4000 - %v) < 0.05'}]}`,
		combo.Aims[0], combo.Aims[1], combo.Curve[10].Rate))
	run, err := s.Start(scenarios.RunOptions{})
	if err != nil {
		t.Fatal(err)
	}
	if result, err := run.Finish(); err != nil || !result.Passed {
		t.Error(result.Failures, err)
	}
}

func TestEveryKindOfBinding(t *testing.T) {
	for name, binding := range map[string]string{
		"chord":  "button: [a, b]",
		"held":   "button: a, held: dash",
		"run":    "button: a, when: run",
		"motion": "button: a, motion: {stick: [down, down_right, right]}",
		"cost":   "button: a, cost: {meter: 10}",
		"swim":   "button: a, when: swim", "glide": "button: a, when: glide", "climb": "button: a, when: climb",
		"stunned": "button: a, when: stunned", "skill": "button: a, target: single, range: 5",
	} {
		t.Run(name, func(t *testing.T) {
			r := measure(t, 60, `{movement: {run_speed: 9}, resources: {meter: {max: 20, start: 0}},
				actions: {air1: null, air2: null, air3: null,
				one: {`+binding+`, duration: 40t, hits: [{from: 5t, to: 6t, offset: [2, 3, -4], radius: 0.3, hitstop: 4t}],
				cancel: [{into: two, button: c, on_hit: true, from: 20t, to: 30t}]},
					two: {duration: 5t, when: [ground, air, swim, climb, stunned]}}}`)
			want := feel.Cancel{
				From: "one", Into: "two", Input: "c", Window: []feel.Range{{20, 30}}, Presses: []feel.Range{{15, 34}},
				Hitstop: 4,
			}
			if len(r.Cancels) != 1 || len(r.Combos) != 1 || r.Combos[0].Curve[0].Rate != 1 {
				t.Fatalf("cancels %v, combos %v, notes %v", r.Cancels, r.Combos, r.Notes)
			}
			want.Where = r.Cancels[0].Where
			if diff := cmp.Diff(want, r.Cancels[0]); diff != "" {
				t.Error(diff)
			}
		})
	}
}

func TestWhatCannotBeMeasuredSaysWhy(t *testing.T) {
	for hero, want := range map[string]string{
		"{movement: {gravity: 0}}":                           "does not come down",
		"{movement: {fly: {speed: 5}}}":                      "does not stay on the ground",
		"{movement: {air_acceleration: 0, ground_speed: 0}}": "does not move it",
		"{movement: {glide: {gravity_scale: 0}}}":            "does not sink",
		"{actions: {jump: {when: [ground, air]}}}":           "more than the 8 air jumps",
		"{actions: {dash: {cost: {stamina: 101}}}}":          "starts in no setting",
		"{actions: {dash: {duration: 3600s}}}":               "does not end",

		`{actions: {air1: {cancel: [{into: air2, button: attack, on_hit: true}],
			hits: [{from: 25t, radius: 1}]}}}`: "never leads to air2",
	} {
		notes := measure(t, 60, hero).Notes
		if !slices.ContainsFunc(notes, func(n feel.Note) bool { return strings.Contains(n.Text, want) }) {
			t.Errorf("%s: notes %v, want %q", hero, notes, want)
		}
	}
}

func TestStaminaLimitsTheDashRate(t *testing.T) {
	const hero = "{resources: {stamina: {regen_when: null}}, actions: {dash: {cooldown: 0s, cost: {stamina: 50}}}}"
	d := measure(t, 60, hero).Dashes[0]
	near(t, "second dash", d.Again.Seconds, 0.25, 1e-9)
	near(t, "rate", *d.Rate, 25.0/50, 0.005)
}

func TestBuiltInsAreMeasuredInFullAndRepeatably(t *testing.T) {
	game := load(t, "characters: {}").Game
	for _, name := range game.CharacterNames() {
		first, err := feel.Measure(t.Context(), game, name, 7)
		second, _ := feel.Measure(t.Context(), game, name, 7)
		if err != nil || len(first.Notes) > 0 || !cmp.Equal(first, second) {
			t.Errorf("%s: %v, %v\n%s", name, err, first.Notes, cmp.Diff(first, second))
		}
	}
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := feel.Measure(ctx, game, "", 1); !errors.Is(err, context.Canceled) {
		t.Errorf("after a cancel, the error is %v", err)
	}
}

func TestALimitOfTheStudyIsNoMeasurement(t *testing.T) {
	// It rises 400² / (2 × 30) = 2,667 m, and flies 100 m/s for 2 × 400 / 30 = 27 s.
	r := measure(t, 10, `{movement: {gravity: -30, max_fall_speed: 500, ground_speed: 100, air_speed: 100},
		actions: {jump: {launch: {up: 400}}}}`)
	want := feel.Reach{Gap: 2048, Ledge: 2048, GapOrMore: true, LedgeOrMore: true}
	if got := r.Jumps[0].Reach; got != want {
		t.Errorf("got %+v, want %+v", got, want)
	}
	if row := r.Tables().Jumps.Rows[1]; row[5] != "at least 2048.00 m" || row[6] != row[5] || r.Walk.GapOrMore {
		t.Errorf("the jump is %q, and the walk %+v", row, r.Walk)
	}

	// With no gravity to speak of, it is still crossing at 5 m/s when the 30 s are up.
	walk := measure(t, 10, "{movement: {gravity: -0.0001, ground_speed: 5}}").Walk
	if !walk.GapOrMore || walk.Gap > 150 {
		t.Errorf("a floating walk gets over %+v", walk)
	}

	r = measure(t, 10, `{movement: {glide: {drain: {stamina: 1}}},
		actions: {dash: {duration: 10s, dash: {distance: null, speed: 900}}}}`)
	if notes := fmt.Sprint(r.Notes); len(r.Dashes) > 0 || !strings.Contains(notes, "dash it meets the edge") ||
		!strings.Contains(notes, "no resource runs dry in the 30 s") {
		t.Errorf("%d dashes, and the notes %s", len(r.Dashes), notes)
	}

	if plain := measure(t, 60, "{}"); plain.Jumps[0].GapOrMore || plain.Jumps[0].LedgeOrMore || plain.Walk.GapOrMore {
		t.Errorf("the default jump gets over %+v", plain.Jumps[0].Reach)
	}
}

func TestASlowDashHasItsRateAndANote(t *testing.T) {
	r := measure(t, 60, "{actions: {dash: {cooldown: 40s}}}")
	near(t, "rate", *r.Dashes[0].Rate, 1/40.25, 1e-6)
	if !strings.Contains(fmt.Sprint(r.Notes), "rate is not measured in full") {
		t.Error(r.Notes)
	}
}

func TestACharacterThatNamesItsLevelFeelsAsItWouldWithout(t *testing.T) {
	s := load(t, `
level:
  boxes: [{name: gate, min: [0, 0, 1], max: [1, 9, 2], health: 5, reactions: [{event: broken, start: lift}]}]
  platforms: [{name: lift, min: [5, 0, 1], max: [6, 1, 2], turn: 9, wait: true}]
  zones: [{name: shrine, min: [-9, 0, -9], max: [9, 9, 9],
    reactions: [{event: enter, other: {effects: [{duration: 9s, speed: 3, tags: blessed}]}}]}]
characters:
  hero:
    reactions: [{event: land, if: 'self.has("blessed") && zone("shrine").count > 0', disable: gate, stop: lift}]
`)
	got, err := feel.Measure(t.Context(), s.Game, "hero", 1)
	if err != nil {
		t.Fatal(err)
	}
	if diff := cmp.Diff(measure(t, 60, "{}"), got); diff != "" {
		t.Error(diff)
	}
}
