package ecs

import (
	"fmt"
	"slices"
	"strings"
)

// System is one named step of a tick. It has either Chunk or Whole.
type System[W, C any] struct {
	Name string
	// Chunk works on one run of rows and writes to no other, so chunks can go to different workers.
	Chunk func(C)
	// Whole runs once, on the caller's goroutine, after every chunk has finished the systems before it.
	Whole func(W)
	// Needs is what a world must have for the system to run. See [Schedule.For].
	Needs Features
}

// Features is a set of things that a world may have, so that one without them pays nothing for their systems.
type Features uint32

// Schedule is systems in the order that a tick runs them.
type Schedule[W, C any] []System[W, C]

// Index finds a system by name.
func (s Schedule[W, C]) Index(name string) (int, error) {
	index := slices.IndexFunc(s, func(system System[W, C]) bool { return system.Name == name })
	if index < 0 {
		return 0, fmt.Errorf("no system is named %q; there are %s", name, strings.Join(s.Names(), ", "))
	}
	return index, nil
}

// For appends the systems that a world with some features runs.
func (s Schedule[W, C]) For(features Features, out Schedule[W, C]) Schedule[W, C] {
	for _, system := range s {
		if system.Needs&^features == 0 {
			out = append(out, system)
		}
	}
	return out
}

// Names lists the systems in order.
func (s Schedule[W, C]) Names() []string {
	names := make([]string, len(s))
	for i, system := range s {
		names[i] = system.Name
	}
	return names
}

// Chunked is a world that can be worked on in independent pieces.
type Chunked[C any] interface {
	// Chunks may give a different answer after each whole system.
	Chunks() []C
}

// Runner runs a schedule on one world. The zero value uses only the caller's goroutine.
type Runner[W Chunked[C], C any] struct {
	Workers Workers

	stage  Schedule[W, C]
	chunks []C
}

// Run runs each system once. A chunk goes through all neighbouring chunk systems at a time,
// while its rows are in cache.
func (r *Runner[W, C]) Run(schedule Schedule[W, C], world W) {
	r.Workers.forgetPanic()
	for len(schedule) > 0 {
		count := 0
		for count < len(schedule) && schedule[count].Whole == nil {
			count++
		}
		if count == 0 {
			schedule[0].Whole(world)
			schedule = schedule[1:]
			continue
		}
		r.stage, r.chunks, schedule = schedule[:count], world.Chunks(), schedule[count:]
		if len(r.chunks) == 1 {
			r.Do(0)
		} else {
			r.Workers.Run(len(r.chunks), r)
		}
	}
}

// Do takes one chunk through the current stage. It makes a Runner a [Job].
func (r *Runner[W, C]) Do(piece int) {
	chunk := r.chunks[piece]
	for i := range r.stage {
		r.stage[i].Chunk(chunk)
	}
}
