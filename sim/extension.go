package sim

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"reflect"
	"slices"
	"strings"

	"github.com/riposte-sim/riposte/components"
	"github.com/riposte-sim/riposte/rules"
	"github.com/riposte-sim/riposte/systems"
	"github.com/riposte-sim/riposte/systems/state"
)

// Extension adds rules to a game. With no further code, its state is validated, saved, restored,
// hashed and part of each actor's row. It must keep all its state in components.
type Extension struct {
	Name string
	// Components are made by [NewComponent]. Every actor has one of each, zero at first. Of those that
	// are made by [NewWorldComponent], the world has one.
	Components []ComponentType
	// Events are made by [NewEvent].
	Events []*EventType
	// Sections are made by [rules.NewSection].
	Sections []rules.SectionType
	// Buttons are those that its systems and modes read. Every character has them.
	Buttons []string
	// CustomInput is how many bytes of [Input].Custom they read, from the first and up to 16. Extensions share them.
	CustomInput int
	Systems     []System
	Modes       []Mode
	// Stuns says that a system may call [World.Stun], so every actor needs the state for it.
	Stuns bool
	// Combat says that a system may call [World.Strike], [World.AddEffect], [World.SetCharacter], [World.AddScore] or
	// [World.Stun] in a world that has no fighter. Every world then has the state and the systems for those.
	Combat bool

	// OnHit is a hook on each hit on an enemy, and each [Strike]: after the reactions, and before it lands. It runs on
	// the workers, in no set order, and so must write to nothing but the hit. Act on hits in OnEvent.
	OnHit func(*PendingHit)
	// OnDamage is the same for damage that is no hit: that over time, a response's, and [World.Damage].
	OnDamage func(*PendingDamage)
	// Outcomes are those that OnHit gives and no reaction names, such as "critical".
	Outcomes []string
	// OnEvent is given every event that a step returns, once and in order, after the last system. It may call all that
	// a [System] may. Events that it causes follow in up to 8 rounds, and any that are then left go with the next step.
	OnEvent func(*World, Event)
}

// System is a step that an extension adds to every tick.
type System struct {
	Name string
	// Before or After names a built-in system or one added earlier: see [Game.SystemNames].
	// With neither, the system runs last.
	Before, After string
	// Run may call any method of the world but those that are for between steps.
	Run func(*World)
	// Parallel calls Run once for each share of the actors, on the workers. The world that it is given
	// then holds only that share, and it cannot spawn or change products.
	Parallel bool
	// ReadsEvents lets a parallel system call [World.Events]. It then starts only when all shares have come so far.
	ReadsEvents bool
}

// extended is where a game keeps its extensions' things.
type extended struct {
	columns  []extraColumn
	events   []*EventType
	sections []rules.SectionType
	systems  []System
	modes    []Mode

	hitHooks    []func(*PendingHit)
	damageHooks []func(*PendingDamage)
	handlers    []func(*World, Event)
}

// Sections lists the parts of the character file that the game's extensions add.
func (g *Game) Sections() []rules.SectionType { return slices.Clone(g.extended.sections) }

func (g *Game) extend(extensions []Extension) error {
	var errs []error
	after := map[string]string{} // the last system put after each, so that several keep their order
	var types []ComponentType
	customInput := 0
	for _, e := range extensions {
		g.core.Stuns = g.core.Stuns || e.Stuns
		err := errors.Join(checkState(&e), g.addEvents(e.Events), g.addSections(e.Sections))
		err = errors.Join(err, g.addModes(e.Modes), g.addHooks(&e))
		for _, system := range e.Systems {
			err = errors.Join(err, g.addSystem(system, after))
		}
		if err != nil {
			errs = append(errs, fmt.Errorf("extension %q: %w", e.Name, err))
		} else {
			types, customInput = append(types, e.Components...), max(customInput, e.CustomInput)
		}
	}
	// A system that comes before perception may look at actors too, so perception then also runs first.
	if first := systems.Order()[0]; g.schedule[0].Name != first.Name {
		first.Name = ""
		g.schedule = slices.Insert(g.schedule, 0, first)
	}
	g.core.Layout.AddCustomInput(customInput)
	return errors.Join(append(errs, g.declareComponents(types))...)
}

// checkState refuses an extension's components or custom input.
func checkState(e *Extension) error {
	var errs []error
	if e.CustomInput < 0 || e.CustomInput > components.MaxCustomInput {
		errs = append(errs, fmt.Errorf("CustomInput is %d, but must be 0 to %d", e.CustomInput, components.MaxCustomInput))
	}
	for _, component := range e.Components {
		if component == nil || reflect.ValueOf(component).IsNil() {
			return errors.New("a component is nil")
		}
		errs = append(errs, component.check())
	}
	return errors.Join(errs...)
}

func (g *Game) addEvents(types []*EventType) error {
	for _, event := range types {
		switch {
		case event == nil || event.name == "":
			return errors.New("an event has no name")
		case slices.Contains(g.events, event.name):
			return fmt.Errorf("the event name %q is taken", event.name)
		case len(g.events) > math.MaxUint8:
			return fmt.Errorf("a game has at most %d kinds of event", math.MaxUint8+1)
		}
		g.events, g.extended.events = append(g.events, event.name), append(g.extended.events, event)
	}
	return nil
}

func (g *Game) addSections(sections []rules.SectionType) error {
	for _, section := range sections {
		if section == nil {
			return errors.New("a section is nil")
		}
		if slices.ContainsFunc(g.extended.sections, func(s rules.SectionType) bool { return s.Key() == section.Key() }) {
			return fmt.Errorf("the section name %q is taken", section.Key())
		}
		g.extended.sections = append(g.extended.sections, section)
	}
	return nil
}

func (g *Game) addSystem(s System, after map[string]string) error {
	names := g.SystemNames()
	anchor := cmp.Or(s.Before, after[s.After], s.After)
	switch {
	case s.Name == "" || s.Run == nil:
		return fmt.Errorf("system %q needs both a name and a Run function", s.Name)
	case slices.Contains(names, s.Name):
		return fmt.Errorf("the system name %q is taken", s.Name)
	case s.Before != "" && s.After != "":
		return fmt.Errorf("system %q has both Before and After: give one", s.Name)
	case anchor != "" && !slices.Contains(names, anchor):
		return fmt.Errorf("system %q: no system is named %q; there are %s", s.Name, anchor, strings.Join(names, ", "))
	}
	index := len(g.schedule)
	if anchor != "" {
		index = slices.IndexFunc(g.schedule, func(other systems.System) bool { return other.Name == anchor })
	}
	if s.After != "" {
		index++
		after[s.After] = s.Name
	}
	if g.schedule[min(index, len(g.schedule)-1)].Name == "" { // the input source comes before all who could read input
		index++
	}
	number, system := len(g.extended.systems), systems.System{Name: s.Name, Waits: s.ReadsEvents}
	if s.Parallel {
		system.Chunk = func(c *state.Chunk) { c.World.Host.RunSystem(number, c) }
	} else {
		system.Whole = func(r *systems.Runner) { r.World.Host.RunSystem(number, &r.World.Serial) }
	}
	g.schedule, g.extended.systems = slices.Insert(g.schedule, index, system), append(g.extended.systems, s)
	return nil
}
