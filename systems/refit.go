package systems

import (
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/riposte-sim/riposte/components"
	"github.com/riposte-sim/riposte/ecs"
	"github.com/riposte-sim/riposte/exact"
	"github.com/riposte-sim/riposte/internal/compiled"
)

// Hot reload: the rules by which a world's state is fitted to another game than the one that made it.
// In that state, a name that this game lacks has a number past the end of its table.

// Former is what refitting needs to know of the game that a state comes from.
type Former struct {
	TickRate int
	// SameRules and SameLevel say that there is nothing to refit to.
	SameRules, SameLevel bool
	// Characters is by this game's numbers.
	Characters []FormerCharacter
	// Lose reports what an entity could not keep, although its name is not gone.
	Lose func(id ecs.ID, what, name string)
}

// FormerCharacter is a character as it was. Its slots are this game's.
type FormerCharacter struct {
	SameBody bool
	// HadHome says that its actors knew where they were spawned.
	HadHome bool
	// Most is the max of each resource in the former units, or 0 for one that is new.
	Most []int64
	// HadLevel is false for each skill that is new.
	HadLevel []bool
	// Recharges is zero for each cooldown that is new.
	Recharges []Recharging
}

// Recharging is how an action's cooldown runs.
type Recharging struct {
	// Ticks is how long one charge takes, by skill level.
	Ticks     [components.MaxSkillLevel + 1]ecs.Tick
	Charges   ecs.Tick
	FromStart bool
}

// RechargingOf describes the cooldown of a move that has one.
func RechargingOf(move *compiled.Action) Recharging {
	if move.Skill != nil {
		return Recharging{move.Skill.Cooldowns, move.Skill.Charges, move.CooldownFromStart}
	}
	r := Recharging{Charges: 1, FromStart: move.CooldownFromStart}
	for level := range r.Ticks {
		r.Ticks[level] = move.Cooldown
	}
	return r
}

type refitter struct {
	*Chunk
	former *Former
}

// forgetNames ends all of an actor's that has no place in this game. The state has not been checked yet.
func (r refitter) forgetNames(row int32) {
	if identity := &r.Identities[row]; int(identity.Character) >= len(r.Characters) {
		// Any character serves until it has been removed, with none of that character's actions running.
		identity.Character = 0
		r.Admit(r.Kind(row))
		r.RemoveLater(r.IDs[row])
	}
	kind, mode := r.Kind(row), &r.Modes[row]
	if int(mode.Mode) >= len(r.ModeNames) {
		mode.Mode = bySupport(*mode)
	}
	if jump := &r.Footings[row].Jump; int(*jump) >= len(r.Actions) {
		*jump = components.NoAction
		mode.Conditions &^= components.Rising
	}
	if len(r.Carries) == 0 {
		mode.Conditions &^= components.Carried | components.Riding
	}
	if kind.AirSlots == 0 {
		mode.Conditions &^= components.AirUsed
	}
	r.forgetAction(row, kind)
	r.forgetPresses(row, kind)
	if len(r.Fighters) == 0 {
		return
	}
	mode.Conditions &^= components.Affected
	for i, effects := 0, r.EffectsOf(row); i < len(effects); i++ {
		if effects[i].Kind != 0 {
			mode.Conditions |= components.Affected
		}
		if int(effects[i].Action) >= len(r.Actions) {
			effects[i].Action = components.NoAction
		}
	}
}

func (r refitter) forgetAction(row int32, kind *compiled.Character) {
	combo := &r.Combos[row]
	if combo.Action != components.NoAction && !kind.Owns(combo.Action) {
		combo.Action = components.NoAction
		r.endAction(row, components.Interrupted)
	}
	if len(r.Fighters) == 0 {
		return
	}
	f := &r.Fighters[row]
	if int(f.Button) >= len(r.Buttons) {
		f.Button = 0
	}
	if r.Move(row).Skill == nil && (f.Next == components.NoAction || !kind.Owns(f.Next)) {
		f.Target, f.Connected, f.Arrived = 0, false, false
		r.endChain(row)
	}
}

func (r refitter) forgetPresses(row int32, kind *compiled.Character) {
	r.keepKnownPresses(&r.Buffers[row])
	for r.Buffers[row].Len > kind.Slots {
		r.dropPress(row, 0, components.Replaced)
	}
	r.Modes[row].Conditions &^= components.Chorded
	if len(r.Chordings) == 0 {
		return
	}
	r.keepKnownPresses(&r.Chordings[row])
	if len(kind.Chords) == 0 {
		r.Chordings[row] = components.Chording{}
	}
	r.noteChording(row)
}

func (r refitter) keepKnownPresses(buffer *components.InputBuffer) {
	waiting := buffer.Presses[:min(buffer.Len, components.MaxSlots)]
	waiting = slices.DeleteFunc(waiting, func(p components.Press) bool { return int(p.Button) >= len(r.Buttons) })
	buffer.Len = uint32(len(waiting))
	clear(buffer.Presses[buffer.Len:])
}

// forgetProjectiles removes those whose hit is gone.
func (r refitter) forgetProjectiles() {
	for row := len(r.Projectiles.IDs) - 1; row >= 0; row-- {
		id, p := r.Projectiles.IDs[row], r.Projectiles.States[row]
		if r.isProjectile(p.Action, p.Entry) {
			continue
		}
		if int(p.Action) < len(r.Actions) {
			r.former.Lose(id, "projectile", r.Actions[p.Action].Name)
		}
		r.Remove(id)
	}
}

// refit brings a checked state within this game's numbers and level.
func (r refitter) refit() {
	if r.former.SameRules && r.former.SameLevel {
		return
	}
	leaving := slices.Sorted(slices.Values(r.removals))
	for row := range int32(len(r.IDs)) {
		if _, leaves := slices.BinarySearch(leaving, r.IDs[row]); !leaves && r.Roles[row] != components.Proxy {
			r.refitActor(row)
		}
	}
	for row := range r.Products.Goods {
		// Those at rest find out again what is under them.
		if goods := &r.Products.Goods[row]; !r.former.SameLevel && r.Products.States[row].Phase.Traits().Physics {
			goods.Placed, r.Products.Due[row] = false, asSoonAsPossible
		}
	}
}

func (r refitter) refitActor(row int32) {
	kind, was := r.Kind(row), &r.former.Characters[r.Identities[row].Character]
	r.setHealth(row, r.health(row))
	if r.former.TickRate != r.TickRate {
		r.refitClock(row, kind)
	}
	if len(r.Fighters) > 0 {
		r.refitFighter(row, kind, was)
		r.refitBasket(row, kind)
	}
	r.refitCooldowns(row, kind, was)
	if mode := r.Modes[row].Mode; !r.offers(kind, mode) {
		r.former.Lose(r.IDs[row], "mode", r.ModeNames[mode])
		r.setMode(row, bySupport(r.Modes[row]))
	}
	if !r.former.SameLevel || !was.SameBody {
		r.refitBody(row)
	}
	r.Refresh(row)
}

// offers reports whether a character can be in a mode, in this level.
func (r refitter) offers(kind *compiled.Character, mode components.Mode) bool {
	switch movement := &kind.Definition.Movement; mode {
	case components.Glide:
		return movement.Glide != nil
	case components.Climb:
		return movement.Climb != nil && r.Level.Climbable()
	case components.Swim:
		return movement.Swim != nil && r.Level.HasWater()
	case components.Fly:
		return movement.Fly != nil
	}
	return true
}

// refitAllResources keeps the points that each actor has now, up to the new max. A new resource is at its start.
func (r refitter) refitAllResources() {
	if r.former.SameRules {
		return
	}
	rate, formerRate := int64(r.TickRate), int64(r.former.TickRate)
	for row := range int32(len(r.IDs)) {
		for slot, most := range r.former.Characters[r.Identities[row].Character].Most {
			pool, resource := &r.Kind(row).Resources[slot], r.resource(row, slot)
			resource.Value, most = resource.Value*rate/formerRate, most*rate/formerRate
			if most == 0 {
				r.SetAmount(row, slot, pool.Start)
			} else if most != pool.Max {
				r.SetAmount(row, slot, min(resource.At(r.Tick, most), pool.Max))
			}
		}
	}
}

// refitCooldowns keeps the charges that are ready, up to the new most, and cuts the wait for the next to the new length.
func (r refitter) refitCooldowns(row int32, kind *compiled.Character, was *FormerCharacter) {
	for i := range kind.Actions {
		move := &kind.Actions[i]
		if move.Cooldown == 0 {
			continue
		}
		before, now, level := was.Recharges[move.CooldownSlot], RechargingOf(move), r.LevelOf(row, move)
		full := now.Ticks[level]
		formerFull := ecs.Tick((int64(before.Ticks[level])*int64(r.TickRate) + int64(r.former.TickRate) - 1) / int64(r.former.TickRate))
		if before == now && formerFull == full || formerFull <= 0 {
			continue
		}
		// A charge that is in use, and cools only from its action's end, is not in the stored time yet.
		ready, running := &r.CooldownsOf(row)[move.CooldownSlot].Ready, r.Combos[row].Action == move.ID
		left := max(*ready-r.Tick, 0)
		if running && !before.FromStart {
			left += formerFull
		}
		missing := min((left+formerFull-1)/formerFull, before.Charges)
		next := min(left-(missing-1)*formerFull, full)
		missing = min(missing, now.Charges-(before.Charges-missing))
		if running && !now.FromStart {
			missing--
		}
		*ready = min(*ready, r.Tick)
		if missing > 0 {
			*ready = r.after(int64(missing-1)*int64(full) + int64(next))
		}
	}
}

// refitClock follows a change of tick rate. Presses and motions are dated too briefly to be converted, and lapse.
func (r refitter) refitClock(row int32, kind *compiled.Character) {
	r.clearBuffer(row)
	if len(kind.Motions) > 0 {
		clear(r.sweepsOf(row))
	}
	if kind.Fights {
		f := &r.Fighters[row]
		f.Charge = uint16(int(f.Charge) * r.TickRate / r.former.TickRate)
	}
}

func (r refitter) refitFighter(row int32, kind *compiled.Character, was *FormerCharacter) {
	f := &r.Fighters[row]
	if kind.Fights && !was.HadHome {
		r.setHome(row)
	}
	switch due := r.Tick + kind.Respawn; {
	case !r.Modes[row].Is(components.Dead) || kind.Respawn == 0:
		f.Respawn = 0
	case f.Respawn == 0 || f.Respawn > due:
		f.Respawn = due
	}
	for slot, had := range was.HadLevel {
		if !had {
			r.LevelsOf(row)[slot] = 1
		}
	}
	for i, effects := 0, r.EffectsOf(row); i < len(effects); i++ {
		if e := &effects[i]; e.Kind != 0 {
			aura := &r.Effects[e.Kind]
			e.Until, e.Shield = min(e.Until, r.Tick+aura.Ticks), min(e.Shield, float64(aura.Shield))
		}
	}
}

// refitBasket drops the products that a cart no longer has room for. With no capacity, only a host gives it any.
func (r refitter) refitBasket(row int32, kind *compiled.Character) {
	capacity := kind.Definition.Capacity
	r.eachCarried(row, func(product int32) bool {
		over := capacity > 0 && int(r.Baskets[row].Count) > capacity
		if over {
			r.former.Lose(r.IDs[row], "capacity", kind.Name)
			r.drop(row, product)
		}
		return over
	})
}

// refitBody moves an actor clear of what is now in its way, and lets it fall if its ground is gone.
// One that fits neither there nor at its home dies.
func (r refitter) refitBody(row int32) {
	const unmoved = 0.01 // m
	mode, feet, character := &r.Modes[row], r.Positions[row].Vec3, r.Identities[row].Character
	if mode.Is(components.Lost) {
		return
	}
	spot, fits := r.findSpot(character, feet)
	if !fits {
		r.former.Lose(r.IDs[row], "place", r.Kind(row).Name)
		if r.Kind(row).Fights {
			spot, fits = r.findSpot(character, r.homeOf(row))
		}
	}
	switch {
	case !fits:
		r.Kill(row, 0)
	case exact.Len(spot.Feet.Sub(feet)) > unmoved:
		r.Teleport(row, spot)
	case mode.Grounded && !spot.Grounded:
		r.setCarry(row, mgl32.Vec3{})
		r.walkOff(row)
	case mode.Grounded:
		r.occupy(row, Spot{Feet: feet, Grounded: true, Platform: spot.Platform})
	}
}
