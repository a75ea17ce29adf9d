package cli

import (
	"cmp"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/riposte-sim/riposte/scenarios"
	"github.com/riposte-sim/riposte/scenarios/replay"
	"github.com/riposte-sim/riposte/sim"
)

// replayResult is what replay prints.
type replayResult struct {
	Recording string `json:"recording"`
	Format    int    `json:"format"`
	Scenario  string `json:"scenario"`
	Seed      uint64 `json:"seed"`
	// From is the first tick played, and Ticks the one after the last.
	From  int `json:"from"`
	Ticks int `json:"ticks"`
	// Steps is how many were played. With Jumps, the match's restores and resets, it is not Ticks less From.
	Steps int    `json:"steps"`
	Jumps int    `json:"jumps,omitempty"`
	Hash  string `json:"hash"`
	// Passed says that the recording is whole, and that no result differs. Checked says that results were compared.
	Passed     bool               `json:"passed"`
	Checked    bool               `json:"checked"`
	Error      string             `json:"error,omitempty"`
	Mismatch   *replay.Mismatch   `json:"mismatch,omitempty"`
	Mismatches []*replay.Mismatch `json:"mismatches,omitempty"`
	// Notes say what of the recording could not be used as it was.
	Notes  []string                             `json:"notes,omitempty"`
	Actors scenarios.List[scenarios.ActorState] `json:"actors"`
	Set    *setResult                           `json:"set,omitempty"`

	// actorCount includes those that Actors leaves out.
	actorCount int
	tickRate   int
	damage     error
}

// setResult is what --set has changed.
type setResult struct {
	First   *replay.Change                 `json:"first"`
	Changed scenarios.List[replay.Outcome] `json:"changed"`
	Skipped int                            `json:"skipped"`
}

func newReplayResult(path string, players []*replay.Player, comparison *replay.Comparison, from sim.Tick) replayResult {
	first, shown := players[0], players[len(players)-1]
	world, err := shown.World(), cmp.Or(first.Err(), shown.Err())
	result := replayResult{
		Recording: path, Format: first.Header.Format, Scenario: first.Header.Name, Seed: world.Seed(),
		From: int(from), Ticks: int(world.Tick()), Hash: fmt.Sprintf("%016x", world.Hash()),
		Passed: err == nil, Checked: first.Checked(), Mismatches: first.Mismatches(), Notes: notesOn(first, shown),
		tickRate: first.Header.TickRate, damage: cmp.Or(first.Damage(), shown.Damage()),
	}
	result.Steps, result.Jumps = shown.Played()
	if err != nil {
		result.Error = err.Error()
	}
	if len(result.Mismatches) > 0 {
		result.Mismatch = result.Mismatches[0]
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

// listActors counts the actors that are left, and reads the first few. The states of millions would take as much
// memory as their world, so only a result that prints them all reads them all.
func (r *replayResult) listActors(shown *replay.Player, all bool) {
	world := shown.World()
	if all {
		r.Actors = slices.Grow(r.Actors, len(world.IDs()))
	}
	for id, name := range shown.Actors() {
		if !world.Has(id) {
			continue
		}
		r.actorCount++
		if all || len(r.Actors) < mostListed {
			state, _ := shown.Actor(id)
			r.Actors = append(r.Actors, scenarios.Named[scenarios.ActorState]{Name: name, Value: state})
		}
	}
}

func notesOn(first, shown *replay.Player) (notes []string) {
	if !first.Checked() {
		notes = append(notes, "the hashes of format 1 were of the engine's memory, so they are not checked")
	}
	if shown.Guessed() {
		notes = append(notes, "the recording does not say what its characters extend: "+
			"each was taken to inherit the values that it shares with default")
	}
	for _, loss := range shown.Losses() {
		note := loss.String()
		if len(loss.IDs) == 1 {
			note = strings.Replace(note, fmt.Sprint("entity ", loss.IDs[0]), shown.Name(loss.IDs[0]), 1)
		}
		notes = append(notes, "since the recording, "+note)
	}
	if first != shown && shown.Loaded() > 0 {
		notes = append(notes, fmt.Sprintf("the change applies from the saved world of tick %d", shown.Loaded()))
	}
	if first == shown && first.Skipped() > 0 {
		notes = append(notes, describeSkipped(first.Skipped()))
	}
	return notes
}

func describeSkipped(count int) string {
	return counted(count, "recorded change") + " could not be made any more"
}

func (r *replayResult) verdict() string {
	verdict := "as recorded"
	switch {
	case r.Set != nil && r.Set.First != nil:
		return "changed"
	case r.Set != nil:
		return "unchanged"
	case r.Mismatch != nil:
		verdict = "today's results DIFFER"
	case !r.Checked:
		verdict = "played, not checked"
	}
	if r.damage != nil {
		verdict += ", as far as it goes"
	}
	return verdict
}

// span says which ticks were played.
func (r *replayResult) span() string {
	if r.Jumps > 0 {
		return fmt.Sprintf("%s at %d Hz, with %s, from tick %d to %d",
			counted(r.Steps, "tick"), r.tickRate, counted(r.Jumps, "jump"), r.From, r.Ticks)
	}
	if r.From > 0 {
		return fmt.Sprintf("from tick %d to %d at %d Hz", r.From, r.Ticks, r.tickRate)
	}
	return fmt.Sprintf("%s at %d Hz", counted(r.Ticks, "tick"), r.tickRate)
}

func (r *replayResult) print(w io.Writer) {
	lines := []string{fmt.Sprintf("%s: %s (%s, seed %d, hash %s)", r.Recording, r.verdict(), r.span(), r.Seed, r.Hash)}
	lead := "  "
	if r.Set != nil {
		lines, lead = r.Set.describe(lines), "  also with no change, today's results DIFFER on "
	}
	for _, mismatch := range r.Mismatches[:min(len(r.Mismatches), mostListed)] {
		lines = append(lines, lead+mismatch.Error())
	}
	if more := len(r.Mismatches) - mostListed; more > 0 {
		lines = append(lines, fmt.Sprintf("  and %d more, which --json lists", more))
	}
	for _, note := range r.Notes {
		lines = append(lines, "  "+note)
	}
	if r.Set == nil {
		lines = appendList(lines, r.Actors, r.actorCount, "actor", describeActor)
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
		lines = append(lines, "  "+describeSkipped(s.Skipped))
	}
	state := func(actor *scenarios.ActorState) string {
		if actor == nil {
			return "not in the world"
		}
		return describeActor(*actor)
	}
	change := func(o replay.Outcome) string { return "was " + state(o.Before) + "; now " + state(o.After) }
	return appendList(lines, s.Changed, len(s.Changed), "actor", change)
}
