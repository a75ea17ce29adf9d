package sim

import (
	"fmt"

	"github.com/riposte-sim/riposte/ecs"
	"github.com/riposte-sim/riposte/internal/stored"
	"github.com/riposte-sim/riposte/systems/state"
)

// MaxWorldComponentBytes is the most that the components of a world come to between them.
const MaxWorldComponentBytes = stored.MaxValueSize

// WorldComponent is a handle on state of type T that an extension adds to a world, once: a score, or a round's
// timer. Like a [Component] it holds no state itself, and is listed in [Extension.Components].
type WorldComponent[T comparable] struct{ declaration }

// NewWorldComponent names a component of the world, which all players are sent. T is as for [NewComponent].
func NewWorldComponent[T comparable](name string) *WorldComponent[T] {
	return &WorldComponent[T]{declaration{name: name}}
}

// WithScope returns a component like this one, with [ScopeAll] or [ScopeServer]. List and use the one returned.
func (c *WorldComponent[T]) WithScope(scope Scope) *WorldComponent[T] {
	return &WorldComponent[T]{declaration{c.name, scope}}
}

func (c *WorldComponent[T]) check() error {
	switch size := ecs.SizeOf[T](); {
	case c.scope == ScopeOwner:
		return fmt.Errorf("the component %q is the world's, which has no owner: give it ScopeAll or ScopeServer", c.name)
	case size > MaxWorldComponentBytes:
		return fmt.Errorf("the component %q has %d bytes, which is over the limit of 1 MiB", c.name, size)
	}
	return c.declaration.check()
}

func (c *WorldComponent[T]) declare(layout *state.Layout) extraColumn {
	return extraColumn{handle: c, global: ecs.Global[byte](state.AddWorldComponent[T](layout, c.name, c.scope))}
}

func (c *WorldComponent[T]) value(w *World) (*T, error) {
	if c == nil || w == nil {
		return nil, errNoComponent
	}
	extra, err := w.game.columnOf(c)
	if err != nil {
		return nil, err
	}
	return &ecs.Global[T](extra.global).Of(w.core.Store)[0], nil
}

// Of points at a world's value, to read or write, for as long as the world lives. Code that runs on the workers
// is refused, since they would race: a parallel system, a mode and an input source call [WorldComponent.Get].
func (c *WorldComponent[T]) Of(w *World) (*T, error) {
	value, err := c.value(w)
	if err == nil && w.scope != nil {
		return nil, fmt.Errorf("the world's component %q can only be read here, by Get: %w", c.name, ErrStepping)
	}
	return value, err
}

// Get returns a copy of a world's value. It is zero if the game lacks the component.
func (c *WorldComponent[T]) Get(w *World) (copied T) {
	if value, err := c.value(w); err == nil {
		return *value
	}
	return copied
}
