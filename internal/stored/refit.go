package stored

import (
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/riposte-sim/riposte/components"
	"github.com/riposte-sim/riposte/ecs"
	"github.com/riposte-sim/riposte/exact"
	"github.com/riposte-sim/riposte/internal/compiled"
	"github.com/riposte-sim/riposte/systems/actor"
	"github.com/riposte-sim/riposte/systems/shop"
	"github.com/riposte-sim/riposte/systems/state"
)

// Hot reload: the rules by which a checked state is fitted to another game's numbers and level.

// former is what refitting needs to know of the game that a state comes from.
type former struct {
	tickRate int
	// sameRules and sameLevel say that there is nothing to refit to.
	sameRules, sameLevel bool
	// characters is by this game's numbers.
	characters []formerCharacter
	// lose reports what an entity could not keep, although its name is not gone.
	lose func(id ecs.ID, what, name string)
}

// formerCharacter is a character as it was. Its slots are this game's.
type formerCharacter struct {
	sameBody bool
	// hadHome says that its actors knew where they were spawned.
	hadHome bool
	// most is the max of each resource in the former units, or 0 for one that is new.
	most []int64
	// hadLevel is false for each skill that is new.
	hadLevel []bool
	// recharges is zero for each cooldown that is new.
	recharges []recharging
}

// recharging is how an action's cooldown runs.
type recharging struct {
	// Ticks is how long one charge takes, by skill level.
	Ticks     [components.MaxSkillLevel + 1]ecs.Tick
	Charges   ecs.Tick
	FromStart bool
}

// rechargingOf describes the cooldown of an action that has one.
func rechargingOf(action *compiled.Action) recharging {
	if action.Skill != nil {
		return recharging{action.Skill.Cooldowns, action.Skill.Charges, action.CooldownFromStart}
	}
	r := recharging{Charges: 1, FromStart: action.CooldownFromStart}
	for level := range r.Ticks {
		r.Ticks[level] = action.Cooldown
	}
	return r
}

func (was *former) refit(w *state.World) {
	if was.sameRules && was.sameLevel {
		return
	}
	leaving := slices.Sorted(slices.Values(w.Serial.Requests.Removals))
	for row := range int32(len(w.Actors.IDs)) {
		a := w.Serial.Actor(row)
		if _, leaves := slices.BinarySearch(leaving, a.ID()); !leaves && a.Role() != components.Proxy {
			was.refitActor(a)
		}
	}
	for row := range w.Products.Goods {
		// Those at rest find out again what is under them.
		if !was.sameLevel && w.Products.States[row].Phase.Traits().Physics {
			w.Products.Goods[row].Placed, w.Products.Due[row] = false, state.AtOnce
		}
	}
}

func (was *former) refitActor(a state.Actor) {
	character := &was.characters[a.Identity().Character]
	actor.SetHealth(a, actor.Health(a))
	if was.tickRate != a.Rules().TickRate {
		was.refitClock(a)
	}
	refitFighter(a, character)
	was.refitBasket(a)
	for i := range a.Character().Actions {
		if action := &a.Character().Actions[i]; action.Cooldown > 0 {
			was.refitCooldown(a, action, character.recharges[action.CooldownSlot])
		}
	}
	if mode := a.Mode().Mode; !actor.Usable(a).Includes(mode) {
		was.lose(a.ID(), "mode", a.Rules().ModeNames[mode])
		actor.Rest(a)
	}
	if !was.sameLevel || !character.sameBody {
		was.refitBody(a)
	}
	actor.Rebuild(a)
}

// refitResources keeps the points that an actor has now, up to the new max. A new resource is at its start.
func (was *former) refitResources(a state.Actor) {
	if was.sameRules {
		return
	}
	rate, formerRate := int64(a.Rules().TickRate), int64(was.tickRate)
	for slot, most := range was.characters[a.Identity().Character].most {
		today, resource := &a.Character().Resources[slot], a.Chunk.Actors.Resources.At(a.Row, slot)
		resource.Value, most = resource.Value*rate/formerRate, most*rate/formerRate
		if most == 0 {
			actor.SetAmount(a, slot, today.Start)
		} else if most != today.Max {
			actor.SetAmount(a, slot, min(resource.At(a.Tick(), most), today.Max))
		}
	}
}

// refitCooldown keeps the charges that are ready, up to the new most, and cuts the wait for the next to the new length.
func (was *former) refitCooldown(a state.Actor, action *compiled.Action, before recharging) {
	now, level := rechargingOf(action), actor.LevelOf(a, action)
	rate, formerRate := int64(a.Rules().TickRate), int64(was.tickRate)
	full, formerFull := now.Ticks[level], ecs.Tick((int64(before.Ticks[level])*rate+formerRate-1)/formerRate)
	if before == now && formerFull == full || formerFull <= 0 {
		return
	}
	// A charge that is in use, and cools only from its action's end, is not in the stored time yet.
	ready, running := actor.ReadyAt(a, action.CooldownSlot), a.Combo().Action == action.ID
	left := max(*ready-a.Tick(), 0)
	if running && !before.FromStart {
		left += formerFull
	}
	missing := min((left+formerFull-1)/formerFull, before.Charges)
	next := min(left-(missing-1)*formerFull, full)
	missing = min(missing, now.Charges-(before.Charges-missing))
	if running && !now.FromStart {
		missing--
	}
	*ready = min(*ready, a.Tick())
	if missing > 0 {
		*ready = a.Chunk.After(int64(missing-1)*int64(full) + int64(next))
	}
}

// refitClock follows a change of tick rate. Presses and motions are dated too briefly to be converted, and lapse.
func (was *former) refitClock(a state.Actor) {
	actor.ClearPresses(a)
	clear(a.Chunk.Actors.StickSamples.Of(a.Row))
	if a.Character().Fights {
		f := a.EditFighter()
		f.Charge = uint16(int(f.Charge) * a.Rules().TickRate / was.tickRate)
	}
}

func refitFighter(a state.Actor, was *formerCharacter) {
	character := a.Character()
	if character.Fights && !was.hadHome {
		actor.SetHome(a)
	}
	f := *a.Fighter()
	switch due := a.Tick() + actor.Born(a).Respawn; {
	case !a.Is(components.Dead) || due == a.Tick():
		f.Respawn = 0
	case f.Respawn == 0 || f.Respawn > due:
		f.Respawn = due
	}
	a.Chunk.Actors.Fighters.Set(a.Row, f)
	for slot, had := range was.hadLevel {
		if !had {
			*a.Chunk.Actors.Levels.At(a.Row, slot) = 1
		}
	}
	effects := a.EditEffects()
	for i := range effects {
		if e := &effects[i]; e.Kind != 0 {
			refitEffect(e, &a.Rules().Effects[e.Kind], a.Chunk)
		}
	}
	for slot, cooldown := range a.Rules().ReactionCooldowns(character) {
		if readies := a.Chunk.Actors.Reactions.Of(a.Row); slot < len(readies) {
			readies[slot].Ready = min(readies[slot].Ready, a.Tick()+cooldown.Ticks)
		}
	}
}

// refitEffect cuts an effect to today's duration and shield. What a formula gave it stays, while it is still a formula.
func refitEffect(e *components.Effect, today *compiled.Effect, c *state.Chunk) {
	e.Until = min(e.Until, c.Later(today.Ticks))
	if !today.Shield.Computed() {
		e.Shield = min(e.Shield, exact.Mul(float64(float32(today.Shield.Fixed(e.Level))), float64(e.MoreStacks)+1))
	}
	if !today.Heal.Computed() {
		e.Heal = 0
	}
	if !today.Damage.Computed() {
		e.Damage = 0
	}
}

// refitBasket drops the products that a cart no longer has room for. With no capacity, only a host gives it any.
func (was *former) refitBasket(a state.Actor) {
	capacity := a.Character().Definition.Capacity
	for product := range shop.Carried(a) {
		if capacity == 0 || int(a.Basket().Count) <= capacity {
			return
		}
		was.lose(a.ID(), "capacity", a.Character().Name)
		shop.Drop(a, product)
	}
}

// refitBody moves an actor clear of what is now in its way, and lets it fall if its ground is gone.
// One that fits neither there nor at its home dies.
func (was *former) refitBody(a state.Actor) {
	const unmoved = 0.01 // m
	if a.Is(components.Lost) {
		return
	}
	feet, character := *a.Position(), a.Character()
	spot, fits := actor.FindSpot(a.Chunk, a.Body(), feet)
	if !fits {
		was.lose(a.ID(), "place", character.Name)
		if character.Fights {
			spot, fits = actor.FindHome(a)
		}
	}
	switch {
	case !fits:
		actor.Kill(a, 0)
	case exact.Len(spot.Feet.Sub(feet)) > unmoved:
		actor.Teleport(a, spot)
	case a.Grounded() && !spot.Grounded:
		actor.SetCarry(a, mgl32.Vec3{})
		actor.WalkOff(a)
	case a.Grounded():
		actor.Occupy(a, actor.Spot{Feet: feet, Grounded: true, Platform: spot.Platform})
	}
}
