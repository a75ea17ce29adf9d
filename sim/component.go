package sim

import (
	"cmp"
	"errors"
	"fmt"
	"iter"
	"slices"

	"github.com/riposte-sim/riposte/components"
	"github.com/riposte-sim/riposte/ecs"
	"github.com/riposte-sim/riposte/rules"
	"github.com/riposte-sim/riposte/systems/state"
)

// Scope says which players are sent a component.
type Scope = components.Scope

// The scopes.
const (
	// ScopeAll, the default, is every player who is told of the actor.
	ScopeAll = components.ScopeAll
	// ScopeOwner is only the actor's own player, who predicts it. On other clients it is zero.
	ScopeOwner = components.ScopeOwner
	// ScopeServer is no player. In a replica it is zero as each tick begins.
	ScopeServer = components.ScopeServer
)

// Component is a handle on state of type T that an extension adds to every actor. It holds no state
// itself, so one package variable serves all games and worlds.
type Component[T comparable] struct{ declaration }

// NewComponent names a component, of [ScopeAll]. T must be plain data: sized numbers, booleans, arrays and structs
// of them, with no padding. [Compile] checks that.
func NewComponent[T comparable](name string) *Component[T] {
	return &Component[T]{declaration{name: name}}
}

// WithScope returns a component like this one, with another scope. List and use the one returned.
func (c *Component[T]) WithScope(scope Scope) *Component[T] {
	return &Component[T]{declaration{c.name, scope}}
}

// ComponentType is a [Component] or a [WorldComponent] of any type.
type ComponentType interface {
	declared() declaration
	check() error
	declare(*state.Layout) extraColumn
}

// declaration is what a component has besides its type.
type declaration struct {
	name  string
	scope Scope
}

func (d declaration) declared() declaration { return d }

func (d declaration) check() error {
	if d.scope >= components.Scopes {
		return fmt.Errorf("the component %q has %v: give it ScopeAll, ScopeOwner or ScopeServer", d.name, d.scope)
	}
	return nil
}

// extraColumn is where a game keeps a component. Its values are in truth of the handle's type.
type extraColumn struct {
	handle ComponentType
	column ecs.Column[byte]
	global ecs.Global[byte]
}

// declareComponents adds the columns of checked components.
func (g *Game) declareComponents(types []ComponentType) error {
	byScope := func(a, b ComponentType) int { return cmp.Compare(a.declared().scope, b.declared().scope) }
	slices.SortStableFunc(types, byScope)
	for _, component := range types {
		g.extended.columns = append(g.extended.columns, component.declare(g.core.Layout))
	}
	if size := g.core.Layout.WorldComponentBytes(); size > MaxWorldComponentBytes {
		return fmt.Errorf("the world's components have %d bytes between them, which is over the limit of 1 MiB", size)
	}
	return g.core.Layout.Schema.Err()
}

func (g *Game) columnOf(component ComponentType) (*extraColumn, error) {
	for i := range g.extended.columns {
		if extra := &g.extended.columns[i]; extra.handle == component {
			return extra, nil
		}
	}
	return nil, fmt.Errorf("no extension of this game lists the component %q", component.declared().name)
}

var errNoComponent = errors.New("the component or the world is nil")

func (c *Component[T]) declare(layout *state.Layout) extraColumn {
	return extraColumn{handle: c, column: ecs.Column[byte](state.AddComponent[T](layout, c.name, c.scope))}
}

func (c *Component[T]) column(w *World) (column ecs.Column[T], err error) {
	if c == nil || w == nil {
		return column, errNoComponent
	}
	extra, err := w.game.columnOf(c)
	if err != nil {
		return column, err
	}
	return ecs.Column[T](extra.column), nil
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
	return &column.Of(a.World().Store)[a.Row], nil
}

// All returns every actor's value, in the order of [World.IDs]. It is nil if the game lacks the component.
func (c *Component[T]) All(w *World) []T {
	column, err := c.column(w)
	if err != nil {
		return nil
	}
	return share(w, column.Of(w.core.Store))
}

// Each goes through the values of the actors that this world simulates: all but proxies. A replica has none
// of [ScopeServer], so a system that loops over those runs only on the server.
func (c *Component[T]) Each(w *World) iter.Seq2[ID, *T] {
	return func(yield func(ID, *T) bool) {
		values := c.All(w)
		if len(values) == 0 || w.core.Replica && c.scope == ScopeServer {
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
