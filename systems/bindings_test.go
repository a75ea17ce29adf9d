package systems_test

import (
	"fmt"
	"slices"
	"testing"

	"github.com/riposte-sim/riposte/internal/compiled"
	"github.com/riposte-sim/riposte/internal/simtest"
	"github.com/riposte-sim/riposte/rules"
	"github.com/riposte-sim/riposte/sim"
)

const pianist = "{actions: {a: {button: a}, b: {button: b}, c: {button: c}, ab: {button: [b, a]}}}"

func TestChordWantsItsButtonsWithinTheWindow(t *testing.T) {
	for _, order := range [][2]string{{"a", "b"}, {"b", "a"}} {
		for apart := range 5 {
			s := simtest.Hero(t, pianist)
			s.TapOn(10, order[0])
			s.TapOn(10+apart, order[1])
			s.TapOn(30, "c")
			s.Run(20)
			if apart <= 3 {
				s.Expect("start|drop", fmt.Sprint(10+apart, " start ab"), "30 start c")
			} else {
				s.Expect("start|drop", "13 start "+order[0], "17 start "+order[1], "30 start c")
			}
		}
	}
}

func TestReleasingAChordFiresNothing(t *testing.T) {
	s := simtest.Hero(t, pianist)
	s.Hold("a", "b")
	s.Run(10)
	s.Release("a")
	s.Run(10)
	s.Release("b")
	s.Run(20)
	s.Expect("start|drop", "0 start ab")
}

func TestRefusedChordUsesUpItsButtonsAndALargerOneWins(t *testing.T) {
	s := simtest.Hero(t, "{actions: {a: {button: a}, ab: {button: [a, b], when: air}, abc: {button: [a, b, c]}}}")
	s.Tap("a", "b")
	s.TapOn(30, "a", "b")
	s.TapOn(32, "c")
	s.Run(20)
	s.Expect("start|drop", "13 drop a+b expired context", "32 start abc")
}

func TestTheMostParticularBindingIsTheOnlyOneTried(t *testing.T) {
	const keys = `{movement: {run_speed: 9}, actions: {
		plain: {button: x, when: ground, priority: 9}, running: {button: x, when: run}, airborne: {button: x, when: air},
		guarded: {button: x, held: y, cost: {stamina: 100}}, chord: {button: [x, z]},
		fireball: {button: x, motion: {stick: [down, down_right, right], within: 10t, mirror: true}}}}`
	sweep := func(s *simtest.Stage, side float32, ticks int) {
		for _, stick := range [][2]float32{{0, -1}, {side, -1}, {side, 0}} {
			s.Steer(stick[0], stick[1])
			s.Run(ticks)
		}
	}
	for name, c := range map[string]struct {
		prepare func(*simtest.Stage)
		want    string
	}{
		"standing":           {func(s *simtest.Stage) { s.Hold("run") }, "start plain"},
		"running":            {func(s *simtest.Stage) { s.Hold("run"); s.Steer(1, 0) }, "start running"},
		"in the air":         {func(s *simtest.Stage) { s.Tap("jump") }, "start airborne"},
		"held beats run":     {func(s *simtest.Stage) { s.Hold("run", "y"); s.Steer(1, 0) }, "start guarded"},
		"chord beats held":   {func(s *simtest.Stage) { s.Hold("y", "z") }, "start chord"},
		"motion beats chord": {func(s *simtest.Stage) { sweep(s, 1, 2); s.Hold("z") }, "start fireball"},
		"mirrored motion":    {func(s *simtest.Stage) { sweep(s, -1, 2) }, "start fireball"},
		"slow motion":        {func(s *simtest.Stage) { sweep(s, 1, 6) }, "start plain"},
		"no second choice": {func(s *simtest.Stage) {
			s.Hold("y")
			simtest.Check(s.SetResource(s.ID, "stamina", 0))
		}, "drop x expired cost"},
	} {
		s := simtest.Hero(t, keys)
		c.prepare(s)
		s.Tap("x")
		s.Run(20)
		isJump := func(line string) bool { return line == "0 start jump" }
		got := slices.DeleteFunc(s.Log("start", "drop"), isJump)
		if len(got) != 1 || len(s.Log(c.want)) != 1 {
			t.Errorf("%s: got %q, want %q", name, got, c.want)
		}
	}
}

func TestRunButtonGivesRunSpeed(t *testing.T) {
	s := simtest.Hero(t, "{movement: {run_speed: 9}}")
	s.Steer(1, 0)
	s.Run(10)
	s.Hold("run")
	s.Run(20)
	s.Release("run")
	s.Run(10)
	s.Near("x", s.Now().Position[0], 1+3+1, 1e-5)
}

// Each window is tried on a copy of its action that a key starts anywhere, with the default buffer.
func TestEveryBuiltInCancelWindowTakesAPressNineTicksEarly(t *testing.T) {
	for name, character := range rules.BuiltIn() {
		for from, action := range character.Actions {
			for _, cancel := range action.Cancel {
				opens := int(compiled.WindowOf(action, cancel.From, cancel.To, 60).From)
				if opens < 10 {
					continue
				}
				trial := rules.Default()
				trial.Actions = map[string]rules.Action{
					"first": {
						Button: rules.Names{"a"}, Duration: action.Duration,
						Cancel: []rules.Cancel{{Into: "second", From: cancel.From, To: cancel.To}},
					},
					"second": {Button: rules.Names{"b"}},
				}
				for early, want := range map[int]string{9: "start second", 10: "drop b expired busy"} {
					t.Run(fmt.Sprint(name, "/", from, "/", early), func(t *testing.T) {
						s := simtest.NewStage(t, sim.Config{Characters: map[string]rules.Character{"default": trial}}, sim.Actor{})
						s.Tap("a")
						s.TapOn(opens-early, "b")
						s.Run(12)
						s.Expect("start second|drop", fmt.Sprint(opens, " ", want))
					})
				}
			}
		}
	}
}

func TestRunButtonInTheAirIsNoRun(t *testing.T) {
	s := simtest.Hero(t, "{movement: {run_speed: 9}, actions: {slide: {button: x, when: run}}}")
	s.Hold("run")
	s.Steer(1, 0)
	s.Tap("jump")
	s.TapOn(10, "x")
	s.TapOn(50, "x")
	s.Run(1)
	s.Expect("start|drop", "0 start jump", "20 drop x expired context", "50 start slide")
}
