package sim

import (
	"errors"
	"fmt"
	"iter"
	"slices"

	"github.com/riposte-sim/riposte/components"
	"github.com/riposte-sim/riposte/ecs"
	"github.com/riposte-sim/riposte/rules"
	"github.com/riposte-sim/riposte/systems/state"
)

// Component is a handle on state of type T that an extension adds to every actor. It holds no state
// itself, so one package variable serves all games and worlds.
type Component[T comparable] struct{ name string }

// NewComponent names a component. T must be plain data: sized numbers, booleans, arrays and structs
// of them, with no padding. [Compile] checks that.
func NewComponent[T comparable](name string) *Component[T] { return &Component[T]{name: name} }

// ComponentType is a [Component] of any type.
type ComponentType interface {
	declare(*state.Layout) extraColumn
}

type extraColumn struct {
	handle ComponentType
	column ecs.Column[byte] // in truth, of the handle's type
}

func (c *Component[T]) declare(layout *state.Layout) extraColumn {
	column := ecs.AddColumn[T](&layout.Schema, state.ActorTable, c.name, ecs.Width{Lean: 1, Full: 1})
	return extraColumn{handle: c, column: ecs.Column[byte](column)}
}

func (c *Component[T]) column(w *World) ([]T, error) {
	if c == nil || w == nil {
		return nil, errors.New("the component or the world is nil")
	}
	for _, extra := range w.game.extended.columns {
		if extra.handle == ComponentType(c) {
			return ecs.Column[T](extra.column).Of(w.core.Store), nil
		}
	}
	return nil, fmt.Errorf("no extension of this game lists the component %q", c.name)
}

// Of points at one actor's value, to read or write, until the next spawn, removal or restore.
func (c *Component[T]) Of(w *World, id ID) (*T, error) {
	column, err := c.column(w)
	if err != nil {
		return nil, err
	}
	a, err := w.locate(id)
	if err != nil {
		return nil, err
	}
	return &column[a.Row], nil
}

// All returns every actor's value, in the order of [World.IDs]. It is nil if the game lacks the component.
func (c *Component[T]) All(w *World) []T {
	column, err := c.column(w)
	if err != nil {
		return nil
	}
	return share(w, column)
}

// Each goes through the values of the actors that this world simulates: all but proxies.
func (c *Component[T]) Each(w *World) iter.Seq2[ID, *T] {
	return func(yield func(ID, *T) bool) {
		values := c.All(w)
		if len(values) == 0 {
			return
		}
		ids, roles := w.IDs(), share(w, w.core.Actors.Roles)
		for i := range values {
			if roles[i] != Proxy && !yield(ids[i], &values[i]) {
				return
			}
		}
	}
}

// EventType is a handle on a kind of event that an extension adds.
type EventType struct{ name string }

// NewEvent names a kind of event.
func NewEvent(name string) *EventType { return &EventType{name: name} }

// Kind returns the number that events of this type have in a game.
func (e *EventType) Kind(g *Game) (components.EventKind, error) {
	if e == nil || g == nil {
		return 0, errors.New("the event type or the game is nil")
	}
	index := slices.Index(g.extended.events, e)
	if index < 0 {
		return 0, fmt.Errorf("no extension of this game lists the event %q", e.name)
	}
	return components.BuiltInEvents + components.EventKind(index), nil
}

// Emit adds an event of an actor's to the tick. The target, which may be 0, and the value mean what
// the extension says.
func (e *EventType) Emit(w *World, actor, target ID, value float32) error {
	if w == nil {
		return errors.New("emit: the world is nil")
	}
	kind, err := e.Kind(w.game)
	if err != nil {
		return err
	}
	a, err := w.change(actor)
	if err != nil {
		return err
	}
	w.note(Call{Kind: CallEmit, ID: actor, Other: target, Name: e.name, Amount: float64(value)})
	event := a.Emit(kind)
	event.Target, event.Value = target, value
	return nil
}

// Settings returns an extension's section of an actor's character, and whether the character has one.
func Settings[T any](w *World, section rules.Section[T], id ID) (settings T, ok bool) {
	if w == nil {
		return settings, false
	}
	a, err := w.locate(id)
	if err != nil {
		return settings, false
	}
	return section.Of(a.Character().Definition)
}
