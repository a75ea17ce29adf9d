package systems_test

import (
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/riposte-sim/riposte/components"
	"github.com/riposte-sim/riposte/internal/simtest"
	"github.com/riposte-sim/riposte/sim"
)

func TestAPressKeepsTheButtonsAndTheStickThatItWasMadeWith(t *testing.T) {
	const cast = `{input: {buffer: 20t}, movement: {run_speed: 9}, actions: {wait: {button: w, duration: 10t},
plain: {button: x}, guarded: {button: x, held: g, priority: 1}, moving: {button: x, held: move},
slow: {button: y}, running: {button: y, when: run}, both: {button: [p, q]}, both_guarded: {button: [p, q], held: g}}}`
	for want, c := range map[string]struct {
		press   []string
		at, and func(*simtest.Stage)
	}{
		"guarded": {[]string{"x"}, func(s *simtest.Stage) { s.Hold("g") }, func(s *simtest.Stage) { s.Release("g") }},
		"moving":  {[]string{"x"}, func(s *simtest.Stage) { s.Steer(1, 0) }, func(s *simtest.Stage) { s.Steer(0, 0) }},
		"plain":   {[]string{"x"}, func(*simtest.Stage) {}, func(s *simtest.Stage) { s.Hold("g"); s.Steer(1, 0) }},
		"running": {[]string{"y"}, func(s *simtest.Stage) { s.Hold("run"); s.Steer(1, 0) }, func(s *simtest.Stage) {
			s.Release("run")
		}},
		"both_guarded": {[]string{"p", "q", "g"}, func(*simtest.Stage) {}, func(*simtest.Stage) {}},
	} {
		s := simtest.Hero(t, cast)
		s.Tap("w")
		s.RunTo(3)
		c.at(s)
		s.Tap(c.press...)
		s.Run(1)
		c.and(s)
		s.RunTo(20)
		s.Expect("start", "0 start wait", "10 start "+want)
	}
}

func TestAChannelWhoseButtonIsStillHeldStartsWhenItCan(t *testing.T) {
	const cast = `{actions: {wait: {button: w, duration: 40t}, beam: {button: x, channel: {max: 10t}},
		tap: {button: x, priority: 1, held: g}}}`
	s := simtest.Hero(t, cast)
	s.Tap("w")
	s.RunTo(2)
	s.Hold("x", "g")
	s.RunTo(100)
	s.Expect("start|drop", "0 start wait", "40 start beam")

	s = simtest.Hero(t, cast)
	s.Tap("w")
	s.RunTo(2)
	s.Hold("x")
	s.RunTo(30)
	s.Release("x")
	s.RunTo(100)
	s.Expect("start|drop", "0 start wait", "30 drop x expired busy")
}

const waver = "hero: {actions: {poke: {button: x}, wave: {button: x, motion: {stick: [down, down_right, right]}}}}"

var quarterCircle = []mgl32.Vec2{{0, -1}, {0.7, -0.7}, {1, 0}}

func TestOneMotionPaysOnce(t *testing.T) {
	s := heroAt(t, 60, waver)
	for round := range 2 {
		for _, move := range quarterCircle {
			s.Steer(move[0], move[1])
			s.Run(1)
		}
		s.Tap("x")
		s.TapOn(6*round+5, "x")
		s.Run(1)
	}
	s.Expect("start", "3 start wave", "5 start poke", "9 start wave", "11 start poke")
}

func TestAMotionMadeBetweenTwoTicksCounts(t *testing.T) {
	for _, rate := range tickRates {
		s := heroAt(t, rate, waver)
		for _, move := range quarterCircle {
			s.Steer(move[0], move[1])
		}
		s.Tap("x")
		s.Run(1)
		trail := components.Trail(0).Then(quarterCircle[0]).Then(quarterCircle[1])
		x := simtest.Must(s.Game().Button("x"))
		simtest.Check(s.SetInput(s.ID, sim.Input{Move: quarterCircle[2], Trail: trail, Pressed: x}))
		s.TapOn(2, "x")
		s.Run(1)
		s.Expect("start", "0 start wave", "1 start wave", "2 start poke")
	}
}

func TestAnExtensionSeesEachTapOfItsButtonOnce(t *testing.T) {
	var first, last, modes []sim.Tick
	watch := func(seen *[]sim.Tick) func(*sim.World) {
		return func(w *sim.World) {
			input := simtest.Must(w.Input(w.IDs()[0]))
			if input.Pressed != 0 {
				*seen = append(*seen, w.Tick())
			}
			simtest.Check(w.SetInput(w.IDs()[0], input))
		}
	}
	enter := func(m *sim.Motion) bool {
		if m.Pressed != 0 {
			modes = append(modes, m.World.Tick())
		}
		return false
	}
	s := simtest.NewStage(t, sim.Config{Extensions: []sim.Extension{{
		Name: "wave", Buttons: []string{"wave"}, Modes: []sim.Mode{{Name: "waving", Enter: enter, Drive: enter}},
		Systems: []sim.System{
			{Name: "first", Before: "input", Run: watch(&first)},
			{Name: "last", Run: watch(&last), Parallel: true},
		},
	}}}, sim.Actor{})
	s.TapOn(3, "wave")
	s.RunTo(7)
	s.Hold("wave")
	s.RunTo(12)
	if want := []sim.Tick{3, 7}; !slices.Equal(first, want) || !slices.Equal(last, want) || !slices.Equal(modes, want) {
		t.Errorf("systems saw it on %v and %v, and a mode on %v", first, last, modes)
	}
}
