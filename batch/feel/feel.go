// Package feel measures how a character handles, by playing it in small levels built for the purpose.
//
//   - Measure a character: [Measure].
//   - Read or draw the result: [Report], whose arcs are [Point] lists and whose curves are [Success] lists.
//   - Add a measurement: write a method of study on a rig, as in handling.go, and call it in study.measure.
package feel

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/riposte-sim/riposte/level"
	"github.com/riposte-sim/riposte/rules"
	"github.com/riposte-sim/riposte/scenarios"
	"github.com/riposte-sim/riposte/sim"
)

const (
	// patience is the most seconds that any one thing is waited for.
	patience = 30
	// mostSteps bounds a whole study, in ticks and not in time so that its result is repeatable.
	mostSteps = 10_000_000
)

// A study is one character under measurement.
type study struct {
	Report
	extras
	ctx       context.Context
	config    sim.Config
	character rules.Character
	names     []string          // of its actions, sorted
	responses []*rules.Response // of its reactions
	routes    map[string]route
	// worn is actions that each new rig plays first, for the tags that they give.
	worn []string
	// forward is the way that it spawns facing: +X in a plane, and otherwise +Z.
	forward axis
	// pieces is those of the game's own level, which the rules may name.
	pieces   level.Definition
	games    map[scenery]*sim.Game
	patience int // in ticks
	steps    int
	err      error
}

// Measure plays a character of a game, at its tick rate and with its extensions, but not in its level.
// The same arguments give the same report. It fails if there is no such character, or the context ends.
func Measure(ctx context.Context, game *sim.Game, character string, seed uint64) (*Report, error) {
	if game == nil {
		return nil, errors.New("the game is nil")
	}
	definition, err := game.Character(character)
	if err != nil {
		return nil, err
	}
	if character == "" {
		character = rules.DefaultName
	}
	s := &study{
		Report: Report{Character: character, TickRate: game.TickRate(), Seed: seed},
		ctx:    ctx, config: game.Config(), character: definition, names: slices.Sorted(maps.Keys(definition.Actions)),
		games: map[scenery]*sim.Game{}, patience: patience * game.TickRate(),
		responses: definition.Responses(), forward: axis{0, 1}, pieces: standIns(game.Level()),
	}
	if definition.Movement.Plane != "" {
		s.forward = axis{1, 0}
	}
	if err := s.cast(); err != nil {
		return nil, err
	}
	s.measure()
	if s.steps > mostSteps {
		s.note("the rest", "the limit of 10,000,000 simulated ticks was reached")
	}
	for _, advice := range scenarios.Unusual(game, character) {
		s.Unusual = append(s.Unusual, Note{advice.Path, advice.Message})
	}
	s.fail(ctx.Err())
	if s.err != nil {
		return nil, s.err
	}
	return &s.Report, nil
}

func (s *study) measure() {
	switch born := s.newRig(scenery{}, mgl32.Vec3{}).state; {
	case born.Dead:
		s.note("everything", "it dies as it spawns")
		return
	case born.Character != s.Character:
		s.note("everything", "it becomes %s as it spawns: measure that character", born.Character)
		return
	}
	s.routes = s.findRoutes()
	s.measureHandling()
	s.measureJumps()
	s.measureWallJumps()
	s.measureGlide()
	s.measureDashes()
	s.measureAttacks()
	s.measureCancels()
	s.measureCombos()
}

// fail keeps the first error, which ends the study.
func (s *study) fail(err error) {
	if s.err == nil {
		s.err = err
	}
}

// over reports whether the study must stop. What was being measured meanwhile is not to be trusted.
func (s *study) over() bool { return s.steps > mostSteps || s.err != nil || s.ctx.Err() != nil }

func (s *study) note(subject, format string, args ...any) {
	if note := (Note{subject, fmt.Sprintf(format, args...)}); !slices.Contains(s.Notes, note) {
		s.Notes = append(s.Notes, note)
	}
}

func (s *study) time(ticks int) Time { return Time{ticks, float64(ticks) / float64(s.TickRate)} }
