package cli

import (
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/riposte-sim/riposte/scenarios"
)

// mostListed bounds each list in a summary. JSON output has everything.
const mostListed = 20

func printSummary(w io.Writer, scenario *scenarios.Scenario, result scenarios.Result) {
	verdict, total := "passed", len(scenario.Expectations())
	if !result.Passed {
		verdict = "FAILED"
	}
	held := fmt.Sprintf("%d of %s held", total-len(result.Failures), counted(total, "expectation"))
	if total == 0 {
		held = "no expectations"
	}
	lines := []string{fmt.Sprintf("%s: %s, %s (%s at %d Hz, seed %d, hash %s)",
		result.Scenario, verdict, held, counted(result.Ticks, "tick"), scenario.TickRate, result.Seed, result.Hash)}
	lines = appendList(lines, result.Actors, len(result.Actors), "actor", describeActor)
	lines = appendList(lines, result.Groups, len(result.Groups), "group", describeGroup)
	lines = appendList(lines, result.Summons, len(result.Summons), "summon", describeActor)
	lines = appendList(lines, result.Products, len(result.Products), "product", describeProduct)
	lines = appendList(lines, result.ProductGroups, len(result.ProductGroups), "product group", describeProductGroup)
	if result.Network != nil {
		lines = append(lines, describeNetwork(result.Network)...)
	}
	for _, metric := range result.Metrics {
		lines = append(lines, fmt.Sprintf("  %s = %s", metric.Name, metric.Value))
	}
	for _, failure := range result.Failures {
		for _, line := range describeFailure(failure) {
			lines = append(lines, "  "+line)
		}
	}
	for _, line := range lines {
		fmt.Fprintln(w, harmless(line))
	}
}

// appendList describes the first few of count things, with which the list starts.
func appendList[T any](
	lines []string, list scenarios.List[T], count int, noun string, describe func(T) string,
) []string {
	for _, item := range list[:min(len(list), mostListed)] {
		lines = append(lines, fmt.Sprintf("  %s: %s", item.Name, describe(item.Value)))
	}
	if count > mostListed {
		lines = append(lines, fmt.Sprintf("  and %s, which --json lists", counted(count-mostListed, "more "+noun)))
	}
	return lines
}

func describeActor(actor scenarios.ActorState) string {
	doing := actor.Mode
	if actor.Action != "" {
		doing += ", doing " + actor.Action
	}
	at := actor.Position
	place := fmt.Sprintf("[%.3f, %.3f, %.3f]", at[0], at[1], at[2])
	return fmt.Sprintf("at %s, %s, health %v, score %v", place, doing, actor.Health, actor.Score)
}

func describeGroup(group scenarios.GroupSummary) string {
	parts := []string{counted(group.Count, "actor"), fmt.Sprintf("%d alive", group.Alive)}
	for _, mode := range group.Modes {
		parts = append(parts, fmt.Sprintf("%d %s", mode.Value, mode.Name))
	}
	if scores := group.Scores; len(scores) > mostListed {
		lowest, highest := slices.Min(scores), slices.Max(scores)
		parts = append(parts, fmt.Sprintf("scores from %v to %v, %v in all", lowest, highest, group.Score))
	} else if len(scores) > 0 {
		parts = append(parts, fmt.Sprintf("scores %v", scores))
	}
	return strings.Join(parts, ", ")
}

func describeProductGroup(group scenarios.ProductSummary) string {
	parts := []string{counted(group.Count, "product")}
	for _, state := range group.States {
		parts = append(parts, fmt.Sprintf("%d %s", state.Value, state.Name))
	}
	return fmt.Sprintf("%s; %d sold", strings.Join(parts, ", "), group.Sold)
}

func describeNetwork(n *scenarios.NetworkSummary) []string {
	corrections := fmt.Sprintf("%s (mean %.3f m, largest %.3f m)",
		counted(n.Corrections, "correction"), n.MeanCorrection, n.LargestCorrection)
	if n.Connected < n.Clients {
		corrections = "corrections unknown"
	}
	presses := fmt.Sprintf("presses %d late and %d lost", n.LatePresses, n.LostPresses)
	if n.CutOff > 0 {
		presses = "lost presses unknown, with " + counted(n.CutOff, "client") + " cut off"
	}
	return []string{
		fmt.Sprintf("  network: %d of %s connected, each %.0f B/s up and %.0f B/s down",
			n.Connected, counted(n.Clients, "client"), n.BytesUpPerSecond, n.BytesDownPerSecond),
		"    " + corrections + ", " + presses,
	}
}

func describeProduct(product scenarios.ProductState) string {
	if product.Owner == "" {
		return product.State
	}
	return product.State + ", by " + product.Owner
}

// describeFailure gives the expectation, and under it a line for each value that it read.
func describeFailure(failure scenarios.Failure) []string {
	expectation := describeExpectation(failure.Expectation)
	lines := []string{fmt.Sprintf("%s: false on tick %d: %s", failure.Position, failure.Tick, expectation)}
	for _, seen := range failure.Seen {
		lines = append(lines, fmt.Sprintf("  %s was %s", oneLine(seen.Name), seen.Value))
	}
	return lines
}

func describeExpectation(e scenarios.Expectation) string { return e.When + ": " + oneLine(e.That) }

// oneLine joins the lines of an expression that was written over several.
func oneLine(text string) string { return strings.Join(strings.Fields(text), " ") }

// tally counts how a command's scenarios came out.
type tally struct{ ran, failed, unread int }

func (t tally) String() string {
	text := fmt.Sprintf("%s: %d passed, %d failed", counted(t.ran+t.unread, "scenario"), t.ran-t.failed, t.failed)
	if t.unread > 0 {
		text += fmt.Sprintf(", %d could not be loaded", t.unread)
	}
	return text
}
