package cli

import (
	"errors"
	"fmt"
	"io"
	"slices"

	"github.com/riposte-sim/riposte/scenarios"
	"github.com/riposte-sim/riposte/scenarios/replay"
)

// replayResult is what replay prints.
type replayResult struct {
	Recording string `json:"recording"`
	Scenario  string `json:"scenario"`
	Seed      uint64 `json:"seed"`
	Ticks     int    `json:"ticks"`
	Hash      string `json:"hash"`
	// Passed says that the recording is whole, and plays as it was made.
	Passed   bool                                 `json:"passed"`
	Error    string                               `json:"error,omitempty"`
	Mismatch *replay.Mismatch                     `json:"mismatch,omitempty"`
	Actors   scenarios.List[scenarios.ActorState] `json:"actors"`
	Set      *setResult                           `json:"set,omitempty"`

	tickRate  int
	otherGame bool
}

// setResult is what --set has changed.
type setResult struct {
	First   *replay.Change                 `json:"first"`
	Changed scenarios.List[replay.Outcome] `json:"changed"`
	Skipped int                            `json:"skipped"`
}

func newReplayResult(path string, players []*replay.Player, comparison *replay.Comparison) replayResult {
	first, shown := players[0], players[len(players)-1]
	world, err := shown.World(), first.Err()
	result := replayResult{
		Recording: path, Scenario: first.Header.Name, Seed: world.Seed(), Ticks: int(world.Tick()), Hash: fmt.Sprintf("%016x", world.Hash()),
		Passed: err == nil, tickRate: first.Header.TickRate,
	}
	if err != nil {
		result.Error, result.otherGame = err.Error(), first.World().Game().Digest() != first.Header.Digest
		result.Mismatch, _ = errors.AsType[*replay.Mismatch](err)
	}
	for id, name := range shown.Actors() {
		if state, ok := shown.Actor(id); ok {
			result.Actors = append(result.Actors, scenarios.Named[scenarios.ActorState]{Name: name, Value: state})
		}
	}
	if comparison != nil {
		changed := slices.DeleteFunc(comparison.Outcomes(), func(o scenarios.Named[replay.Outcome]) bool {
			before, after := o.Value.Before, o.Value.After
			return before == after || before != nil && after != nil && *before == *after
		})
		result.Set = &setResult{comparison.First(), changed, shown.Skipped()}
	}
	return result
}

func (r *replayResult) verdict() string {
	verdict := "as recorded"
	switch {
	case r.Mismatch != nil:
		verdict = "FAILED"
	case r.Set != nil && r.Set.First != nil:
		verdict = "changed"
	case r.Set != nil:
		verdict = "unchanged"
	case !r.Passed:
		verdict = "as recorded, as far as it goes"
	}
	return verdict
}

func (r *replayResult) print(w io.Writer) {
	lines := []string{fmt.Sprintf("%s: %s (%s at %d Hz, seed %d, hash %s)", r.Recording, r.verdict(), counted(r.Ticks, "tick"), r.tickRate, r.Seed, r.Hash)}
	switch {
	case r.Mismatch != nil && r.otherGame:
		lines = append(lines, "  "+r.Error, "  it was made with another version of the engine or of an extension, or in another level than it holds")
	case r.Mismatch != nil:
		lines = append(lines, "  "+r.Error)
	case r.Set != nil:
		lines = r.Set.describe(lines)
	default:
		lines = appendList(lines, r.Actors, "actor", describeActor)
	}
	for _, line := range lines {
		fmt.Fprintln(w, harmless(line))
	}
}

func (s *setResult) describe(lines []string) []string {
	if c := s.First; c != nil {
		field := c.Field
		if c.Entity != "" {
			field = c.Entity + ": " + field
		}
		lines = append(lines, fmt.Sprintf("  first on tick %d, %s was %q and is now %q", c.Tick, field, c.Before, c.After))
	}
	if s.Skipped > 0 {
		lines = append(lines, fmt.Sprintf("  %s could not be made any more", counted(s.Skipped, "recorded change")))
	}
	state := func(actor *scenarios.ActorState) string {
		if actor == nil {
			return "not in the world"
		}
		return describeActor(*actor)
	}
	return appendList(lines, s.Changed, "actor", func(o replay.Outcome) string { return "was " + state(o.Before) + "; now " + state(o.After) })
}
