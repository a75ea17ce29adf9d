package verify

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/riposte-sim/riposte/sim"
)

// These name the trials that roll back.
const (
	secondWorld  = "in a second world"
	sameWorld    = "after a rollback"
	anotherWorld = "after a restore into another world"
	loadedWorld  = "after a save to bytes"
)

// A world is saved and loaded on every tick, and one less often for each entitiesPerTick, since that costs many steps.
const entitiesPerTick = 64

// A checker is the journal of the match's world, and repeats each tick as it hears of it.
type checker struct {
	match    *sim.World
	name     func(sim.ID) string
	progress func()
	workers  int

	rollback *sim.World
	// hosts take turns, so that what each remembers outside a snapshot is stale.
	hosts         [2]*sim.World
	before, ready sim.Snapshot // of the rollback world: without the changes that come before the step, and with them
	variants      []variant
	// loaded is replaced by what it saves.
	loaded *sim.World
	save   bytes.Buffer

	changes []func(*sim.World) error // since the last step
	fed     []sim.Edit
	events  []sim.Event
	report  Report
	err     error
}

// A variant is a world that is stepped in another way.
type variant struct {
	trial string
	world *sim.World
}

func attach(match *sim.World, options Options) (*checker, error) {
	game, seed := match.Game(), match.Seed()
	c := &checker{
		match: match, name: options.Name, progress: options.Progress, workers: cmp.Or(options.Workers, DefaultWorkers),
		rollback: game.NewWorld(seed), hosts: [2]*sim.World{game.NewWorld(seed + 1), game.NewWorld(seed + 2)},
		loaded: game.NewWorld(seed),
	}
	shared := game.NewWorld(seed)
	shared.SetWorkers(c.workers)
	c.variants = []variant{{fmt.Sprintf("with %d workers", c.workers), shared}}
	for _, shortcut := range []struct {
		name string
		off  func(*sim.Shortcuts) *bool
	}{
		{"vector kernels", func(s *sim.Shortcuts) *bool { return &s.NoVectors }},
		{"sleep", func(s *sim.Shortcuts) *bool { return &s.NoSleep }},
		{"free bounds", func(s *sim.Shortcuts) *bool { return &s.NoFreeBounds }},
	} {
		config, trial := game.Config(), "without "
		off := shortcut.off(&config.Shortcuts)
		*off = !*off
		if !*off {
			trial = "with "
		}
		other, err := sim.Compile(config)
		if err != nil {
			return nil, err
		}
		c.variants = append(c.variants, variant{trial + shortcut.name, other.NewWorld(seed)})
	}
	c.report.Trials = []string{secondWorld, sameWorld, anotherWorld, loadedWorld}
	for _, v := range c.variants {
		c.report.Trials = append(c.report.Trials, v.trial)
	}
	return c, match.Attach(c)
}

func (c *checker) Called(call sim.Call) {
	c.changes = append(c.changes, func(w *sim.World) error {
		_, err := w.Repeat(call)
		return err
	})
}

func (c *checker) Edited(edit sim.Edit) {
	c.changes = append(c.changes, func(w *sim.World) error { return w.Edit(edit) })
}

func (c *checker) Resume() {
	var snapshot sim.Snapshot
	c.match.Save(&snapshot)
	c.changes = append(c.changes, func(w *sim.World) error { return w.Restore(&snapshot) })
}

func (c *checker) Broken(cause error) {
	c.err = cmp.Or(c.err, fmt.Errorf("the match cannot be verified: %w", cause))
}

func (c *checker) Stepped(fed []sim.Edit, events []sim.Event) {
	if c.err == nil {
		c.fed, c.events, c.report.Hash = fed, events, c.match.Hash()
		c.report.Ticks++
		c.repeatTick()
	}
	c.changes = c.changes[:0]
	if c.progress != nil {
		c.progress()
	}
}

func (c *checker) repeatTick() {
	host, ready := c.hosts[c.report.Ticks%2], &c.before
	c.rollback.Save(&c.before)
	c.change(c.rollback)
	if len(c.changes) > 0 {
		ready = &c.ready
		c.rollback.Save(ready)
	}
	c.step(secondWorld, c.rollback)

	c.err = cmp.Or(c.err, errors.Join(c.rollback.Restore(&c.before), host.Restore(ready)))
	c.change(c.rollback)
	c.step(sameWorld, c.rollback)
	c.step(anotherWorld, host)

	c.change(c.loaded)
	c.reload()
	c.step(loadedWorld, c.loaded)

	for _, v := range c.variants {
		c.change(v.world)
		c.step(v.trial, v.world)
	}
}

func (c *checker) reload() {
	gap := 1 + (len(c.loaded.IDs())+len(c.loaded.ProductIDs()))/entitiesPerTick
	if c.err != nil || (c.report.Ticks-1)%gap != 0 {
		return
	}
	c.save.Reset()
	c.err = c.loaded.WriteSave(&c.save)
	if c.err == nil {
		c.loaded, _, c.err = c.match.Game().LoadSave(&c.save) // a loss would show as a difference
	}
}

func (c *checker) change(world *sim.World) {
	for _, change := range c.changes {
		_ = change(world) // the match took it, so a refusal shows as a difference
	}
}

func (c *checker) step(trial string, world *sim.World) {
	if c.err == nil {
		var events []sim.Event
		events, _, c.err = world.StepEdits(c.fed)
		c.compare(trial, world, events)
	}
}

// compare holds a world and its events against the match's.
func (c *checker) compare(trial string, world *sim.World, events []sim.Event) {
	if c.err != nil {
		return
	}
	var d sim.Difference
	if world.Hash() != c.report.Hash {
		d, _ = sim.Diff(c.match, world)
	} else {
		d = c.diffEvents(events)
		if d.Field == "" {
			return
		}
	}
	c.err = &Mismatch{
		Trial: trial, Tick: c.match.Tick() - 1, Entity: c.nameOf(d.Entity), ID: d.Entity,
		Field: d.Field, Want: d.A, Got: d.B,
	}
}

func (c *checker) nameOf(id sim.ID) string {
	switch {
	case id == 0:
		return ""
	case c.name != nil:
		return c.name(id)
	}
	return "[" + id.String() + "]"
}

// sameEvent compares values by their bits, so that an extension's NaN equals itself.
func sameEvent(a, b sim.Event) bool {
	same := math.Float32bits(a.Value) == math.Float32bits(b.Value)
	a.Value, b.Value = 0, 0
	return same && a == b
}

func (c *checker) diffEvents(got []sim.Event) (d sim.Difference) {
	if slices.EqualFunc(c.events, got, sameEvent) {
		return d
	}
	i := 0
	for i < min(len(c.events), len(got)) && sameEvent(c.events[i], got[i]) {
		i++
	}
	describe := func(events []sim.Event) string {
		if i >= len(events) {
			return "missing"
		}
		d.Entity = cmp.Or(d.Entity, events[i].Actor)
		return fmt.Sprintf("%s %+v", c.match.Game().EventName(events[i].Kind), events[i])
	}
	want, have := describe(c.events), describe(got)
	return sim.Difference{Entity: d.Entity, Field: fmt.Sprint("event ", i), A: want, B: have}
}
