package batch

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/riposte-sim/riposte/scenarios"
	"github.com/riposte-sim/riposte/sim"
)

// keptCells is how many loaded cells an executor holds. A sweep takes them in order, so few are enough.
const keptCells = 4

// Executor plays ranges of one plan on this machine, and reads no file.
type Executor struct {
	plan       *Plan
	extensions []sim.Extension
	memory     budget
	mutex      sync.Mutex
	cells      []*loadedCell // the oldest first
}

type loadedCell struct {
	index int
	load  func() (*scenarios.Scenario, error)
	idle  sync.Pool // of *scenarios.Run
}

// NewExecutor takes a plan that passes [Plan.Check], and the extensions that it was made with.
func NewExecutor(plan *Plan, extensions []sim.Extension) *Executor {
	if plan != nil && plan.cache == nil {
		plan = new(*plan)
		plan.cache = new(scenarios.Cache)
	}
	return &Executor{plan: plan, extensions: extensions, memory: newBudget()}
}

// Run plays a range on the calling goroutine; any number may call it. A run that fails or panics gives
// a row with an Error. If ctx ends, the rows that are finished come with its error.
func (e *Executor) Run(ctx context.Context, r Range) ([]Row, error) {
	if err := e.plan.CheckRows(r, nil); err != nil {
		return nil, err
	}
	cell := e.cell(r.Cell)
	scenario, err := cell.load()
	if err != nil {
		return nil, err
	}
	parts := int(scenario.Size() * memoryParts)
	if parts > 0 {
		if err := e.memory.take(ctx, parts); err != nil {
			return nil, err
		}
		defer e.memory.give(parts)
	}
	p := player{scenario: scenario}
	p.run, _ = cell.idle.Get().(*scenarios.Run)
	rows := make([]Row, 0, r.Count)
	for run := r.First; run < r.First+r.Count; run++ {
		row := Row{Cell: r.Cell, Run: run, Seed: e.plan.SeedOf(run)}
		if err := p.play(ctx, &row); err != nil {
			if ctx.Err() != nil {
				return rows, ctx.Err()
			}
			row = Row{Cell: row.Cell, Run: run, Seed: row.Seed, Error: strings.ToValidUTF8(err.Error(), "?")}
			p.run = nil // it may be in any state
		}
		rows = append(rows, row)
	}
	if p.run != nil && parts == 0 {
		cell.idle.Put(p.run)
	}
	return rows, nil
}

func (e *Executor) cell(index int) *loadedCell {
	e.mutex.Lock()
	defer e.mutex.Unlock()
	for _, cell := range e.cells {
		if cell.index == index {
			return cell
		}
	}
	if len(e.cells) == keptCells {
		e.cells = slices.Delete(e.cells, 0, 1)
	}
	load := sync.OnceValues(func() (*scenarios.Scenario, error) { return e.plan.Load(index, e.extensions) })
	cell := &loadedCell{index: index, load: load}
	e.cells = append(e.cells, cell)
	return cell
}

// A player plays one run after another in the same memory.
type player struct {
	scenario *scenarios.Scenario
	run      *scenarios.Run
}

func (p *player) play(ctx context.Context, row *Row) (err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("panic: %v", cause)
		}
	}()
	if p.run == nil {
		p.run, err = p.scenario.Start(scenarios.RunOptions{Seed: new(row.Seed)})
	} else {
		err = p.run.Restart(row.Seed)
	}
	if err != nil {
		return err
	}
	for stop := ctx.Done(); !p.run.Done(); {
		select {
		case <-stop:
			return ctx.Err()
		default:
		}
		events, err := p.run.Step()
		if err != nil {
			return fmt.Errorf("tick %d: %w", p.run.World().Tick(), err)
		}
		for i := range events {
			if event := &events[i]; event.Kind == sim.PressDropped {
				if row.Dropped == nil {
					row.Dropped = map[string]int{}
				}
				row.Dropped[causeOf(event)]++
			}
		}
	}
	result := p.run.Result()
	row.Hash, row.Passed, row.Metrics = result.Hash, result.Passed, slices.Grow(row.Metrics, len(result.Metrics))
	for _, metric := range result.Metrics {
		row.Metrics = append(row.Metrics, Value(metric.Value.String()))
	}
	return nil
}

// causeOf gives how a press was dropped and what had kept it waiting, as in expired/busy.
func causeOf(event *sim.Event) string {
	return strings.TrimSuffix(event.Reason.String()+"/"+event.Why.String(), "/")
}
