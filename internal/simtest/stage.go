// Package simtest plays small scenes through the public API, for tests.
package simtest

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/riposte-sim/riposte/rules"
	"github.com/riposte-sim/riposte/sim"
)

// Must stops a test binary on an error that the test does not expect.
func Must[T any](value T, err error) T {
	Check(err)
	return value
}

// Check is [Must] for a call that returns only an error.
func Check(err error) {
	if err != nil {
		panic(err)
	}
}

// Characters reads characters from YAML.
func Characters(text string, sections ...rules.SectionType) map[string]rules.Character {
	return Must(rules.ParseCharacters("test.yaml", []byte(text), sections...))
}

// Stage is a world that keeps its events, with one actor in the lead.
type Stage struct {
	*sim.World
	Player
	T      testing.TB
	Events []sim.Event
}

// Player steers and watches one actor.
type Player struct {
	ID    sim.ID
	stage *Stage
}

// NewStage compiles a game and spawns its lead.
func NewStage(t testing.TB, config sim.Config, lead sim.Actor) *Stage {
	s := &Stage{World: Must(sim.Compile(config)).NewWorld(1), T: t}
	s.Player = s.Add(lead)
	return s
}

// Hero is a stage for the default character with changes, written as YAML.
func Hero(t testing.TB, changes string) *Stage {
	return NewStage(t, sim.Config{Characters: Characters("hero: " + changes)}, sim.Actor{Character: "hero"})
}

// Add spawns another actor.
func (s *Stage) Add(actor sim.Actor) Player { return Player{ID: Must(s.Spawn(actor)), stage: s} }

// Run takes that many steps.
func (s *Stage) Run(ticks int) {
	for range ticks {
		s.Events = append(s.Events, s.Step()...)
	}
}

// RunTo steps until that tick is the next.
func (s *Stage) RunTo(tick int) { s.Run(tick - int(s.Tick())) }

// Near fails the test unless a value is within a tolerance of another.
func (s *Stage) Near(what string, got float32, want, tolerance float64) {
	s.T.Helper()
	if !(math.Abs(float64(got)-want) <= tolerance) {
		s.T.Errorf("before tick %d, %s = %v, want %v within %v", s.Tick(), what, got, want, tolerance)
	}
}

func (p Player) edit(change func(*sim.Input)) {
	input := Must(p.stage.Input(p.ID))
	change(&input)
	Check(p.stage.SetInput(p.ID, input))
}

func (p Player) buttons(names []string) (set sim.Buttons) {
	for _, name := range names {
		set |= Must(p.stage.Game().Button(name))
	}
	return set
}

// Steer points the stick.
func (p Player) Steer(x, z float32) { p.edit(func(in *sim.Input) { in.Move = mgl32.Vec2{x, z} }) }

// Tap presses buttons on the next tick.
func (p Player) Tap(names ...string) { p.edit(func(in *sim.Input) { in.Pressed |= p.buttons(names) }) }

// Hold puts buttons down.
func (p Player) Hold(names ...string) { p.edit(func(in *sim.Input) { in.Held |= p.buttons(names) }) }

// Release lets buttons up.
func (p Player) Release(names ...string) {
	p.edit(func(in *sim.Input) { in.Held &^= p.buttons(names) })
}

// TapOn steps up to a tick, and presses buttons on it.
func (p Player) TapOn(tick int, names ...string) {
	p.stage.RunTo(tick)
	p.Tap(names...)
}

// Now is the actor's state.
func (p Player) Now() sim.State { return Must(p.stage.State(p.ID)) }

// Points is how much the actor has of a resource.
func (p Player) Points(resource string) float32 {
	return float32(Must(p.stage.Resource(p.ID, resource)))
}

// Log describes the actor's events that contain any of some words, or all of them: "5 start jump",
// "5 end jump finished", "9 drop attack expired busy", "48 mode air ground".
func (p Player) Log(words ...string) []string {
	var lines []string
	for _, event := range p.stage.Events {
		line := describe(p.stage.Game(), event)
		inLine := func(w string) bool { return strings.Contains(line, w) }
		if event.Actor == p.ID && (words == nil || slices.ContainsFunc(words, inLine)) {
			lines = append(lines, line)
		}
	}
	return lines
}

// Expect fails the test unless the lines of [Player.Log] that contain any of some words, separated by
// |, are exactly these.
func (p Player) Expect(words string, want ...string) {
	p.stage.T.Helper()
	if got := p.Log(strings.Split(words, "|")...); !slices.Equal(got, want) {
		p.stage.T.Errorf("events with %q:\n got %q\nwant %q", words, got, want)
	}
}

func describe(g *sim.Game, e sim.Event) string {
	switch e.Kind {
	case sim.ActionStarted:
		return fmt.Sprint(e.Tick, " start ", g.ActionName(e.Action))
	case sim.ActionEnded:
		return fmt.Sprint(e.Tick, " end ", g.ActionName(e.Action), " ", e.Reason)
	case sim.PressDropped:
		return fmt.Sprint(e.Tick, " drop ", g.ButtonName(e.Button), " ", e.Reason, " ", e.Why)
	case sim.ModeChanged:
		return fmt.Sprint(e.Tick, " mode ", g.ModeName(e.From), " ", g.ModeName(e.To))
	case sim.Hit:
		return fmt.Sprint(e.Tick, " hit ", g.ActionName(e.Action), " ", e.Target.Slot(), " ", e.Value)
	case sim.ZoneEntered, sim.ZoneLeft, sim.PieceEnabled, sim.PieceDisabled, sim.PieceBroken:
		return fmt.Sprint(e.Tick, " ", g.EventName(e.Kind), " ", g.PieceName(e.Piece()))
	case sim.PieceHit:
		return fmt.Sprint(e.Tick, " piece_hit ", g.PieceName(e.Piece()), " ", e.Value)
	case sim.ProductChanged:
		_, to := e.Phases()
		return fmt.Sprint(e.Tick, " product ", e.Target.Slot(), " ", to)
	default:
		return fmt.Sprint(e.Tick, " ", g.EventName(e.Kind))
	}
}
