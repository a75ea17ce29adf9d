package ecs_test

import (
	"slices"
	"testing"

	"github.com/riposte-sim/riposte/ecs"
)

type ledger struct{ pages []*[]string }

func (l *ledger) Chunks() []*[]string { return l.pages }

func TestEveryChunkSeesEverySystemOnceAndInOrder(t *testing.T) {
	type system = ecs.System[*ledger, *[]string]
	note := func(name string) system {
		return system{Name: name, Chunk: func(page *[]string) { *page = append(*page, name) }}
	}
	whole := system{Name: "whole", Whole: func(l *ledger) {
		for _, page := range l.pages {
			*page = append(*page, "whole")
		}
	}}
	schedule := ecs.Schedule[*ledger, *[]string]{note("a"), note("b"), whole, note("c")}

	for _, workers := range []int{1, 2, 7} {
		var runner ecs.Runner[*ledger, *[]string]
		runner.Workers.SetCount(workers)
		for round := range 300 {
			world := &ledger{}
			for range round % 23 {
				world.pages = append(world.pages, new([]string))
			}
			runner.Run(schedule, world)
			for i, page := range world.pages {
				if !slices.Equal(*page, schedule.Names()) {
					t.Fatalf("with %d workers, chunk %d of %d saw %v", workers, i, len(world.pages), *page)
				}
			}
		}
	}
}
