package sim_test

import (
	"errors"
	"slices"
	"sync"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/riposte-sim/riposte/internal/simtest"
	"github.com/riposte-sim/riposte/sim"
)

func TestEverySystemSeesTheSameEventsSoFar(t *testing.T) {
	const count = 2500
	ping := sim.NewEvent("ping")
	var seen [][]sim.Event
	var lock sync.Mutex
	read := func(w *sim.World) {
		events := slices.Clone(simtest.Must(w.Events()))
		lock.Lock()
		defer lock.Unlock()
		seen = append(seen, events)
	}
	extension := sim.Extension{Events: []*sim.EventType{ping}, Systems: []sim.System{
		{Name: "unasked", After: "buffer", Parallel: true, Run: func(w *sim.World) {
			expectError(t, errorOf(w.Events()), "ReadsEvents")
		}},
		{Name: "shares", After: "buffer", Parallel: true, ReadsEvents: true, Run: func(w *sim.World) {
			simtest.Check(ping.Emit(w, w.IDs()[0], 0, 0))
			read(w)
		}},
		{Name: "whole", Run: read},
	}}
	w := simtest.Must(sim.Compile(sim.Config{Extensions: []sim.Extension{extension}})).NewWorld(1)
	w.SetWorkers(3)
	dash := simtest.Must(w.Game().Button("dash"))
	for _, id := range simtest.Must(w.SpawnAll(make([]sim.Actor, count))) {
		simtest.Check(w.SetInput(id, sim.Input{Pressed: dash}))
	}
	simtest.Check(w.Damage(w.IDs()[0], 1))
	if pending := simtest.Must(w.Events()); len(pending) != 1 || pending[0].Kind != sim.Damaged {
		t.Errorf("between steps the events are %v", pending)
	}
	all := w.Step()
	firstPing := slices.IndexFunc(all, func(e sim.Event) bool { return e.Kind == simtest.Must(ping.Kind(w.Game())) })
	if len(seen) != 4 || firstPing <= count || !slices.Equal(seen[3], all) {
		t.Fatalf("%d systems ran, and the first ping is event %d of %d", len(seen), firstPing, len(all))
	}
	for _, events := range seen[:3] {
		if !slices.Equal(events, all[:firstPing]) {
			t.Errorf("a share saw %d events, want %d", len(events), firstPing)
		}
	}
}

func TestHandlerGetsJustTheEventsThatStepsReturn(t *testing.T) {
	const echoes = 20 // more than the rounds of two ticks
	echo := sim.NewEvent("echo")
	var handled []sim.Event
	var s *simtest.Stage
	s, foe := duel(t, sim.Extension{Events: []*sim.EventType{echo}, OnEvent: func(w *sim.World, event sim.Event) {
		handled = append(handled, event)
		switch {
		case event.Kind == sim.Died && event.Value == 0 && event.Actor != s.ID:
			child := simtest.Must(w.Spawn(sim.Actor{Character: "knight"}))
			simtest.Check(errors.Join(w.Remove(event.Actor), echo.Emit(w, child, 0, 1)))
		case event.Kind == simtest.Must(echo.Kind(w.Game())) && event.Value < echoes:
			simtest.Must(w.Look(event.Actor))
			simtest.Check(errors.Join(w.Teleport(event.Actor, mgl32.Vec3{event.Value}), w.SetInput(event.Actor, sim.Input{})))
			simtest.Check(echo.Emit(w, event.Actor, 0, event.Value+1))
		}
	}})
	foe.Hold("block")
	s.Run(1)
	simtest.Check(s.Kill(foe.ID))
	s.Run(1)
	var snapshot sim.Snapshot
	s.Save(&snapshot)
	loaded, _, err := load(s.Game(), saveOf(s.World))
	simtest.Check(err)
	soFar := len(handled)
	s.Run(3)
	echoed := eventsOf(s, simtest.Must(echo.Kind(s.Game())))
	if !slices.Equal(handled, s.Events) || len(echoed) != echoes || soFar == len(handled) {
		t.Fatalf("handled %v, but the steps gave %v", handled, s.Events)
	}
	simtest.Check(s.Restore(&snapshot))
	for _, w := range []*sim.World{s.World, loaded} {
		handled = handled[:soFar]
		for range 3 {
			w.Step()
		}
		if !slices.Equal(handled, s.Events) {
			t.Errorf("from a saved world, handled %v, want %v", handled, s.Events)
		}
	}
}
