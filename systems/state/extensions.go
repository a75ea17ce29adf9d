package state

import (
	"errors"

	"github.com/riposte-sim/riposte/components"
	"github.com/riposte-sim/riposte/ecs"
)

// extensions is where a layout keeps the state that extensions add.
//
// An actor's components are the last columns of its table, from the widest scope to the narrowest. So what any
// player may be sent of them is a run from their start.
type extensions struct {
	// The actors' table has this many columns and bytes before the components.
	builtInColumns, builtInBytes int
	// scopeBytes is the size of the components of each scope, and serverColumns is those of the last.
	scopeBytes    [components.Scopes]int
	serverColumns []int
	// WorldComponents is the columns of globals that are extensions'. Their bytes count as if they were side by side.
	WorldComponents []ecs.GlobalColumn
	// CustomInputBytes is how many bytes of [components.Input.Custom] the game has.
	CustomInputBytes int
}

func (l *Layout) endBuiltIns() {
	l.builtInColumns, l.builtInBytes = l.Schema.Columns(ActorTable), l.Schema.RowSize(ActorTable)
}

// AddCustomInput gives each actor room for some bytes of input. It comes before any component.
func (l *Layout) AddCustomInput(bytes int) {
	if bytes > 0 {
		d, width := declarer{l, ActorTable, false}, ecs.Width{Lean: bytes, Full: bytes}
		slots(d, "Input.Custom", width, func(a *Actors) *Slots[uint8] { return &a.CustomInputs })
		l.CustomInputBytes = bytes
		l.endBuiltIns()
	}
}

// CustomInputBytes is the layout's, from nearer by.
func (a Actor) CustomInputBytes() int { return a.Chunk.Actors.CustomInputs.width }

// AddComponent gives every actor a component. None may come after one of a narrower scope.
func AddComponent[T comparable](l *Layout, name string, scope components.Scope) ecs.Column[T] {
	index, before := l.Schema.Columns(ActorTable), l.Schema.RowSize(ActorTable)
	column := ecs.AddColumn[T](&l.Schema, ActorTable, name, ecs.Width{Lean: 1, Full: 1})
	l.scopeBytes[scope] += l.Schema.RowSize(ActorTable) - before
	if scope == components.ScopeServer {
		l.serverColumns = append(l.serverColumns, index)
	}
	return column
}

// AddWorldComponent gives every world a component.
func AddWorldComponent[T comparable](l *Layout, name string, scope components.Scope) ecs.Global[T] {
	column, before := ecs.GlobalColumn{Name: name, Width: 1}, len(l.Schema.Globals())
	if scope != components.ScopeAll {
		column.Region = ecs.Private
	}
	values := ecs.AddGlobal[T](&l.Schema, column)
	l.WorldComponents = append(l.WorldComponents, l.Schema.Globals()[before:]...)
	return values
}

// ExtensionBytes is the size of one actor's extensions' components.
func (l *Layout) ExtensionBytes() int { return l.Schema.RowSize(ActorTable) - l.builtInBytes }

// ScopeBytes is the size of those of them that have a scope.
func (l *Layout) ScopeBytes(scope components.Scope) int { return l.scopeBytes[scope] }

// CheckExtensions refuses bytes that are not the start of an actor's extensions' components.
func (l *Layout) CheckExtensions(data []byte) error {
	return l.Schema.CheckPart(ActorTable, l.builtInBytes, data)
}

// ExtensionColumns lists the components that extensions give actors.
func (w *World) ExtensionColumns() []ecs.RawColumn {
	return w.Store.RawColumns(ActorTable, w.Game.Layout.builtInColumns)
}

// ReadExtensions fills up to [Layout.ExtensionBytes] bytes with an actor's extensions' components.
func (w *World) ReadExtensions(row int32, into []byte) {
	w.Store.ReadColumns(into, ActorTable, int(row), w.Game.Layout.builtInColumns)
}

// WriteExtensions is the reverse of [World.ReadExtensions], for bytes that [Layout.CheckExtensions] has passed.
func (w *World) WriteExtensions(row int32, from []byte) {
	w.Store.WriteColumns(from, ActorTable, int(row), w.Game.Layout.builtInColumns)
}

// WorldComponentBytes is the size of the components that extensions give a world.
func (l *Layout) WorldComponentBytes() (size int) {
	for i := range l.WorldComponents {
		size += l.WorldComponents[i].Size()
	}
	return size
}

// AppendWorldComponents appends those components to out.
func (w *World) AppendWorldComponents(out []byte) []byte {
	for i := range w.Game.Layout.WorldComponents {
		out = append(out, w.Store.GlobalBytes(&w.Game.Layout.WorldComponents[i])...)
	}
	return out
}

// WriteWorldComponents writes over a part of what [World.AppendWorldComponents] gives, whole or not at all.
func (w *World) WriteWorldComponents(offset int, data []byte) error {
	columns := w.Game.Layout.WorldComponents
	if offset < 0 || offset > w.Game.Layout.WorldComponentBytes()-len(data) {
		return errors.New("the bytes are outside the components of this game's worlds")
	}
	for i, at := 0, offset; i < len(columns); i, at = i+1, at-columns[i].Size() {
		if err := columns[i].Check(at, data); err != nil {
			return err
		}
	}
	for i, at := 0, offset; i < len(columns); i, at = i+1, at-columns[i].Size() {
		if values := w.Store.GlobalBytes(&columns[i]); at < len(values) && -at < len(data) {
			copy(values[max(at, 0):], data[max(-at, 0):])
		}
	}
	return nil
}

// ForgetServerScope zeroes the components that only the server has.
func (w *World) ForgetServerScope() {
	l := w.Game.Layout
	for _, column := range l.serverColumns {
		w.Store.ClearColumn(ActorTable, column)
	}
	for i := range l.WorldComponents {
		if column := &l.WorldComponents[i]; column.Region == ecs.Private {
			clear(w.Store.GlobalBytes(column))
		}
	}
}
