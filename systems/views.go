package systems

import (
	"errors"
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/riposte-sim/riposte/components"
	"github.com/riposte-sim/riposte/ecs"
	"github.com/riposte-sim/riposte/exact"
	"github.com/riposte-sim/riposte/internal/bit"
)

// View is what others are shown of an entity: its state rounded to whole words, of which the first
// change most often. An actor's ends with all of its extensions' components.
type View []uint32

// The units of a view's first six words, which are its position and its velocity.
const (
	PlacesPerMetre  = 256
	SpeedsPerMetreS = 16
)

// The words after those, for every kind of entity.
const (
	facingWord = 6 + iota
	kindWord   // the table in the lowest two bits, and an actor's mode or a product's phase
	firstDetail
)

// An actor's.
const (
	actionWord = firstDetail + iota
	startWord
	directionWord
	healthWord
	stunWord
	identityWord
	basketWord
	scoreWord
	effectWords // one for each slot, and then the extensions'
)

// A product's and a projectile's. An id takes two.
const (
	ownerWord   = firstDetail
	sinceWord   = ownerWord + 2
	changesWord = sinceWord + 1 // for a projectile, its hit
	dropWord    = changesWord + 1
	priceWord   = dropWord + 3
	originWord  = priceWord + 1
	otherWords  = originWord + 2
)

// shownConditions are those that mean something without the rest of an actor's state.
const shownConditions = components.Dead | components.Stunned | components.Frozen | components.Hanging | components.Affected

// ViewSize is the words in each view of the game's.
func (s *Setup) ViewSize() int {
	return max(otherWords, effectWords+s.EffectSlots+(s.Layout.extensionBytes()+3)/4)
}

func (v View) vector(first int, perUnit float32) mgl32.Vec3 {
	return mgl32.Vec3{float32(int32(v[first])) / perUnit, float32(int32(v[first+1])) / perUnit, float32(int32(v[first+2])) / perUnit}
}

func (v View) setVector(first int, value *mgl32.Vec3, perUnit float32) {
	for axis, x := range value {
		v[first+axis] = uint32(int32(math.Floor(float64(exact.Mul(x, perUnit)) + 0.5)))
	}
}

func (v View) id(first int) ecs.ID        { return ecs.ID(v[first])<<32 | ecs.ID(v[first+1]) }
func (v View) setID(first int, id ecs.ID) { v[first], v[first+1] = id.Slot(), id.Generation() }
func (v View) table() ecs.Table           { return ecs.Table(v[kindWord] & 3) }

// Position is to within 2 mm.
func (v View) Position() mgl32.Vec3 { return v.vector(0, PlacesPerMetre) }

// Velocity is to within 0.04 m/s.
func (v View) Velocity() mgl32.Vec3 { return v.vector(3, SpeedsPerMetreS) }

// IsProduct reports whether the view is a product's.
func (v View) IsProduct() bool { return v.table() == productTable }

// Phase is a product's.
func (v View) Phase() components.ProductPhase { return components.ProductPhase(v[kindWord] >> 2 & 7) }

// ProductState is a product's whole state, exactly.
func (v View) ProductState() components.ProductState {
	return components.ProductState{
		Owner: v.id(ownerWord), Drop: [3]int32{int32(v[dropWord]), int32(v[dropWord+1]), int32(v[dropWord+2])},
		Since: ecs.Tick(v[sinceWord]), Changes: v[changesWord], Drops: uint16(v[kindWord] >> 8),
		Phase: v.Phase(), Previous: components.ProductPhase(v[kindWord] >> 5 & 7),
	}
}

// bearing numbers a direction from 0 to 255 by its place on a diamond, which needs no trigonometry. 0 is +Z.
func bearing(direction *mgl32.Vec2) uint32 {
	sum := mgl32.Abs(direction[0]) + mgl32.Abs(direction[1])
	if sum == 0 {
		return 0
	}
	steps := int32(exact.Mul(1-direction[1]/sum, 64) + 0.5)
	if direction[0] < 0 {
		steps = -steps
	}
	return uint32(steps) & 255
}

func directionOf(bearing uint32) mgl32.Vec2 {
	steps := float32(int8(bearing))
	z := 64 - mgl32.Abs(steps)
	return exact.Unit2(mgl32.Vec2{float32(math.Copysign(float64(64-mgl32.Abs(z)), float64(steps))), z})
}

// FillView writes an entity's view, between steps.
func (w *World) FillView(v View, table ecs.Table, row int32) {
	clear(v)
	switch table {
	case actorTable:
		w.viewActor(v, row)
	case productTable:
		all := &w.Products
		state, goods := &all.States[row], &all.Goods[row]
		v.setVector(0, new(w.ProductPlace(row)), PlacesPerMetre)
		v.setVector(3, &goods.Velocity, SpeedsPerMetreS)
		v.setID(ownerWord, state.Owner)
		v.setID(originWord, goods.Origin)
		v[kindWord] = uint32(state.Phase)<<2 | uint32(state.Previous)<<5 | uint32(state.Drops)<<8
		v[sinceWord], v[changesWord], v[priceWord] = uint32(state.Since), state.Changes, math.Float32bits(float32(all.Prices[row]))
		v[dropWord], v[dropWord+1], v[dropWord+2] = uint32(state.Drop[0]), uint32(state.Drop[1]), uint32(state.Drop[2])
	default:
		p := &w.Projectiles.States[row]
		v.setVector(0, &w.Projectiles.Positions[row].Vec3, PlacesPerMetre)
		v.setVector(3, &p.Velocity, SpeedsPerMetreS)
		v.setID(ownerWord, p.Owner)
		v[changesWord] = uint32(p.Action) | uint32(p.Entry)<<16 | uint32(p.Level)<<24
	}
	v[kindWord] |= uint32(table)
}

func (w *World) viewActor(v View, row int32) {
	mode, combo, identity := w.Modes[row], &w.Combos[row], w.Identities[row]
	v.setVector(0, &w.Positions[row].Vec3, PlacesPerMetre)
	v.setVector(3, &w.Velocities[row].Vec3, SpeedsPerMetreS)
	v[facingWord] = bearing(&w.Facings[row].Vec2)
	v[kindWord] = uint32(bit.Of(mode.Grounded))<<2 | uint32(mode.Mode)<<3 | uint32(mode.Conditions&shownConditions)<<8
	v[healthWord], v[identityWord] = math.Float32bits(float32(w.Healths[row])), uint32(identity.Character)|uint32(identity.Team)<<16
	var f components.Fighter
	if len(w.Fighters) > 0 {
		f = w.Fighters[row]
		basket := &w.Baskets[row]
		v[basketWord], v[scoreWord] = uint32(uint16(basket.Count))|uint32(basket.Bought)<<16, math.Float32bits(float32(basket.Score))
	}
	// Times go by the world's clock, since a proxy has none of its own.
	if combo.Action != components.NoAction {
		v[actionWord] = uint32(combo.Action) | uint32(combo.Step-1)<<16
		v[startWord], v[directionWord] = uint32(tickOf(&f, combo.Start)), bearing(&combo.Direction)
	}
	if mode.Is(components.Stunned) {
		v[stunWord] = uint32(tickOf(&f, f.StunEnd))
	}
	if mode.Is(components.Affected) {
		for slot, e := range w.EffectsOf(row) {
			v[effectWords+slot] = uint32(e.Kind) | uint32(min(e.Until, w.Tick+math.MaxInt16/2))<<16
		}
	}
	w.Store.ReadColumns(ecs.Bytes(v[effectWords+w.EffectSlots:]), actorTable, int(row), w.Layout.builtInColumns)
}

var errBadView = errors.New("the view is not one of this game")

// CheckView refuses a view that the world could not show.
func (w *World) CheckView(v View) error {
	if len(v) != w.ViewSize() || !within(v.Position(), 1<<15) {
		return errBadView
	}
	ok := false
	switch action := components.ActionID(v[actionWord]); v.table() {
	case actorTable:
		character := int(uint16(v[identityWord]))
		ok = character < len(w.Characters) && (action == components.NoAction || w.Characters[character].Owns(action)) &&
			int(v[kindWord]>>3&31) < len(w.ModeNames) &&
			w.Layout.Schema.CheckTail(actorTable, ecs.Bytes(v[effectWords+w.EffectSlots:])[:w.Layout.extensionBytes()]) == nil
		for _, effect := range v[effectWords:][:w.EffectSlots] {
			ok = ok && int(uint16(effect)) < len(w.Effects)
		}
	case productTable:
		state := v.ProductState()
		ok = max(state.Phase, state.Previous) < components.ProductPhases && within(state.DropPlace(), 1<<15)
	case projectileTable:
		ok = w.isProjectile(components.ActionID(v[changesWord]), uint8(v[changesWord]>>16))
	}
	if !ok {
		return errBadView
	}
	return nil
}

// Show makes a proxy look as a checked view does, between steps. One that is new is spawned at the
// view's position; otherwise the position is left to [World.Slide], unless a product has been dropped.
func (w *World) Show(id ecs.ID, v View) error {
	table := v.table()
	index, known := w.Store.Locate(table, id)
	if !known {
		var err error
		if index, err = w.Store.SpawnAs(table, id); err != nil {
			return err
		}
		w.rebind(table)
		w.RolesOf(table)[index] = components.Proxy
	}
	row := int32(index)
	switch table {
	case actorTable:
		w.showActor(v, row, known)
	case productTable:
		all := &w.Products
		all.Goods[row] = components.Goods{Origin: v.id(originWord), Velocity: v.Velocity(), Moving: v.Velocity() != mgl32.Vec3{}}
		if all.Prices[row], all.Due[row] = components.Price(math.Float32frombits(v[priceWord])), ecs.Never; !known {
			all.States[row] = v.ProductState()
			w.AdmitProducts()
		}
		w.whole.ApplyProductState(row, v.ProductState())
	default:
		hit := v[changesWord]
		w.Projectiles.States[row] = components.Projectile{
			Owner: v.id(ownerWord), Velocity: v.Velocity(),
			Action: components.ActionID(hit), Entry: uint8(hit >> 16), Level: components.SkillLevel(hit >> 24),
		}
	}
	if !known {
		w.Slide(table, row, v.Position())
	}
	return nil
}

func (w *World) showActor(v View, row int32, known bool) {
	mode := components.MovementMode{
		Mode: components.Mode(v[kindWord] >> 3 & 31), Grounded: v[kindWord]>>2&1 == 1,
		Conditions: components.Conditions(v[kindWord]>>8) & shownConditions,
	}
	w.Identities[row] = components.Identity{Character: uint16(v[identityWord]), Team: components.Team(v[identityWord] >> 16)}
	if w.Admit(w.Kind(row)); mode.Conditions&^components.Dead != 0 || v[basketWord] != 0 {
		w.Expand()
	}
	w.Modes[row], w.Velocities[row].Vec3, w.Facings[row].Vec2 = mode, v.Velocity(), directionOf(v[facingWord])
	w.Healths[row], w.Combos[row] = components.Health(math.Float32frombits(v[healthWord])), components.ComboState{}
	if action := components.ActionID(v[actionWord]); action != components.NoAction {
		w.Combos[row] = components.ComboState{
			Action: action, Step: uint16(v[actionWord]>>16) + 1, Start: components.LocalTick(v[startWord]), Direction: directionOf(v[directionWord]),
		}
	}
	if len(w.Fighters) > 0 {
		w.Fighters[row].StunEnd = components.LocalTick(v[stunWord])
		w.Baskets[row] = components.Basket{
			Count: int32(uint16(v[basketWord])), Bought: int32(v[basketWord] >> 16), Score: float64(math.Float32frombits(v[scoreWord])),
		}
		for slot, word := range v[effectWords:][:w.EffectSlots] {
			if w.EffectsOf(row)[slot] = (components.Effect{}); uint16(word) != 0 {
				w.EffectsOf(row)[slot] = components.Effect{Kind: uint16(word), Until: w.Tick + ecs.Tick(int16(uint16(word>>16)-uint16(w.Tick)))}
			}
		}
	}
	w.Store.WriteColumns(ecs.Bytes(v[effectWords+w.EffectSlots:]), actorTable, int(row), w.Layout.builtInColumns)
	if w.sights.forget(); !known {
		w.Proxies = true
		w.whole.park(row)
	}
}

// Slide moves a proxy.
func (w *World) Slide(table ecs.Table, row int32, position mgl32.Vec3) {
	w.PositionsOf(table)[row].Vec3 = position
	if table == productTable {
		w.reindex(row)
	} else {
		w.sights.forget()
	}
}

// PositionsOf returns the positions of a table's entities.
func (w *World) PositionsOf(table ecs.Table) []components.Position {
	return [Tables][]components.Position{w.Positions, w.Products.Positions, w.Projectiles.Positions}[table]
}

// Seek sets the next tick, between steps, and changes nothing else.
func (w *World) Seek(tick ecs.Tick) {
	w.Tick, w.whole.coming = tick, tick
	for row := range int32(len(w.IDs)) {
		if w.Roles[row] != components.Proxy {
			w.whole.Refresh(row)
		}
	}
}
