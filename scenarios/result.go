package scenarios

import (
	"encoding/json"
	"fmt"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/riposte-sim/riposte/internal/access"
	"github.com/riposte-sim/riposte/internal/formula"
	"github.com/riposte-sim/riposte/internal/roster"
	"github.com/riposte-sim/riposte/sim"
)

type (
	// Value is what an expression came to: a number, true or false, a name, or no value, which is null
	// in JSON. Its String method gives it as JSON has it, and its Float method gives a number.
	Value = formula.Value
	// Seen is the Name and the Value of one part of an expression.
	Seen = formula.Seen
)

// Result is how a run stands. It encodes as the JSON that the command prints.
type Result struct {
	Scenario string `json:"scenario"`
	Seed     uint64 `json:"seed"`
	// Ticks counts the ticks that have run.
	Ticks int `json:"ticks"`
	// Hash is the world's hash, as 16 hexadecimal digits.
	Hash   string `json:"hash"`
	Passed bool   `json:"passed"`
	// Failures are in the order that they happened.
	Failures []Failure `json:"failures,omitempty"`
	// Metrics are sorted by name. The other lists are in the order of the file.
	Metrics  List[Value]        `json:"metrics"`
	Actors   List[ActorState]   `json:"actors"`
	Groups   List[GroupSummary] `json:"groups,omitempty"`
	Products List[ProductState] `json:"products"`
	// Summons are those that are in the world.
	Summons List[ActorState] `json:"summons,omitempty"`
	// ProductGroups are the entries of products that have a count.
	ProductGroups List[ProductSummary] `json:"product_groups,omitempty"`
	// Network is nil for a run with none.
	Network *NetworkSummary `json:"network,omitempty"`
}

// Failure is an expectation that did not hold.
type Failure struct {
	Expectation
	// Tick is the first tick on which the condition was false.
	Tick int `json:"tick"`
	// Seen is what the condition read.
	Seen []Seen `json:"seen"`
}

// ActorState is one actor, as results and traces give it.
type ActorState struct {
	Position mgl32.Vec3 `json:"position"`
	Velocity mgl32.Vec3 `json:"velocity"`
	Mode     string     `json:"mode"`
	Action   string     `json:"action"`
	Health   float32    `json:"health"`
	Score    float32    `json:"score"`
}

// GroupSummary sums up the members of a group that are still in the world.
type GroupSummary struct {
	Count int `json:"count"`
	Alive int `json:"alive"`
	// Position is their mean, and Min and Max are the corners of the box around their feet.
	Position mgl32.Vec3 `json:"position"`
	Min      mgl32.Vec3 `json:"min"`
	Max      mgl32.Vec3 `json:"max"`
	// Modes counts them by mode, in the game's order. Modes that nobody is in are left out.
	Modes List[int] `json:"modes"`
	// Score is the members' total.
	Score float32 `json:"score"`
	// Scores has each member's score, by index, if the scenario has products or reactions that score.
	Scores []float32 `json:"scores,omitempty"`
}

// Named is a value with its name.
type Named[T any] struct {
	Name  string
	Value T
}

// List is named values in a fixed order. In JSON it is an object.
type List[T any] []Named[T]

// Get finds a value by its name.
func (l List[T]) Get(name string) (value T, ok bool) {
	for _, item := range l {
		if item.Name == name {
			return item.Value, true
		}
	}
	return value, false
}

// MarshalJSON writes an object with its keys in order.
func (l List[T]) MarshalJSON() ([]byte, error) {
	out := []byte{'{'}
	for i, item := range l {
		value, err := json.Marshal(item.Value)
		if err != nil {
			return nil, err
		}
		if i > 0 {
			out = append(out, ',')
		}
		name, _ := json.Marshal(item.Name) // a string always encodes
		out = fmt.Appendf(out, "%s:%s", name, value)
	}
	return append(out, '}'), nil
}

// Actor reads one actor, unless it has been removed.
func (r *Run) Actor(id sim.ID) (state ActorState, ok bool) {
	s, err := r.world.State(id)
	var zero mgl32.Vec3 // adding it turns -0 into 0
	return ActorState{s.Position.Add(zero), s.Velocity.Add(zero), s.Mode, s.Action, s.Health, float32(s.Score)}, err == nil
}

// Result reports on the run. Before it is done, Passed says only that nothing has failed yet.
func (r *Run) Result() Result {
	s := r.scenario
	result := Result{
		Scenario: s.Name, Seed: r.world.Seed(), Ticks: int(r.world.Tick()), Hash: fmt.Sprintf("%016x", r.world.Hash()),
		Passed: len(r.failures) == 0, Failures: append([]Failure(nil), r.failures...),
	}
	r.watcher.Refresh()
	for _, metric := range s.metrics {
		result.Metrics = append(result.Metrics, Named[Value]{metric.Name, metric.Value.Value(r.watcher)})
	}
	for _, entry := range s.actors.Entries {
		if entry.Group {
			result.Groups = append(result.Groups, Named[GroupSummary]{entry.Name, r.sumUp(entry)})
		} else if state, ok := r.Actor(r.actors.All[entry.First]); ok {
			result.Actors = append(result.Actors, Named[ActorState]{entry.Name, state})
		}
	}
	for _, id := range r.world.IDs() {
		if r.watcher.Summons.Summoner(id) != 0 {
			state, _ := r.Actor(id)
			result.Summons = append(result.Summons, Named[ActorState]{r.Name(id), state})
		}
	}
	r.reportProducts(&result)
	if r.session != nil {
		result.Network = new(*r.session.sumUp())
	}
	return result
}

func (r *Run) sumUp(entry roster.Entry) (summary GroupSummary) {
	var total [3]float64
	var score float64
	modes := map[string]int{}
	for _, id := range r.actors.All[entry.First:][:entry.Count] {
		state, err := r.world.State(id)
		if len(r.products) > 0 || access.Rules(r.scenario.Game).Scores {
			summary.Scores = append(summary.Scores, float32(state.Score))
		}
		if err != nil {
			continue
		}
		summary.Count++
		if summary.Count == 1 {
			summary.Min, summary.Max = state.Position, state.Position
		}
		if !state.Dead {
			summary.Alive++
		}
		for axis, at := range state.Position {
			total[axis] += float64(at)
			summary.Min[axis], summary.Max[axis] = min(summary.Min[axis], at), max(summary.Max[axis], at)
		}
		modes[state.Mode]++
		score += state.Score
	}
	summary.Score = float32(score)
	for axis := range total {
		summary.Position[axis] = float32(total[axis] / float64(max(summary.Count, 1)))
	}
	for _, mode := range r.scenario.Game.ModeNames() {
		if modes[mode] > 0 {
			summary.Modes = append(summary.Modes, Named[int]{mode, modes[mode]})
		}
	}
	return summary
}
