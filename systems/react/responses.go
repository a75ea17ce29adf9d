package react

import (
	"cmp"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/riposte-sim/riposte/components"
	"github.com/riposte-sim/riposte/exact"
	"github.com/riposte-sim/riposte/internal/collide"
	"github.com/riposte-sim/riposte/internal/compiled"
	"github.com/riposte-sim/riposte/rules"
	"github.com/riposte-sim/riposte/systems/actor"
	"github.com/riposte-sim/riposte/systems/pieces"
	"github.com/riposte-sim/riposte/systems/state"
)

// fire starts a reaction's cooldown and makes its responses. Of several firings in one cooldown, the first does.
func fire(self state.Actor, f *state.Firing) {
	r := f.Reaction
	if r.Cooldown > 0 && actor.CanReact(self, r) {
		ready := actor.ReactionReady(self, r)
		if *ready > self.Tick() {
			return
		}
		*ready = self.Tick() + r.Cooldown
	}
	// What an effect does to its bearer is the doing of its source, and of the action that gave it.
	gift := actor.Gift{Source: cmp.Or(f.Source, f.Self), Values: f.Values, Action: f.Action, Level: f.Level}
	if r.Self != nil {
		respond(self, r.Self, &gift, f.Away)
	}
	if gift.Source != f.Self {
		gift.Source, gift.Action = f.Self, components.NoAction
	}
	if other, lives := self.Chunk.Find(f.Other); lives && r.Other != nil {
		respond(other, r.Other, &gift, exact.Scale2(f.Away, -1))
		actor.OutliveTarget(self, other)
	}
	if r.Switches != nil {
		pieces.Apply(self.World(), r.Switches, f.Self)
	}
}

// fireInLevel is fire for the reaction of a zone or a piece.
func fireInLevel(w *state.World, f *state.Firing) {
	r := f.Reaction
	if !pieces.StartCooldown(w, r) {
		return
	}
	other, lives := w.Serial.Actor(f.OtherRow), int(f.OtherRow) < len(w.Actors.IDs) && w.Actors.IDs[f.OtherRow] == f.Other
	if !lives {
		other, lives = w.Serial.Find(f.Other)
	}
	if lives && r.Other != nil {
		respond(other, r.Other, &actor.Gift{Values: f.Values, Level: f.Level}, f.Away)
	}
	if r.Switches != nil {
		pieces.Apply(w, r.Switches, f.Other)
	}
}

// respond goes in the order of the keys of [rules.Response]. The dead only summon and score.
func respond(a state.Actor, r *compiled.Response, gift *actor.Gift, away mgl32.Vec2) {
	if a.Role() == components.Proxy {
		return
	}
	if !a.Is(components.Dead) {
		alter(a, r, gift)
		switch damage := float32(r.Damage.At(gift.Level, gift.Values)); {
		case damage <= 0, actor.Invulnerable(a) && gift.Source != a.ID():
		case gift.Source == 0:
			actor.HarmByLevel(a, damage)
		default:
			actor.Harm(a, damage, gift.Source, gift.Action, 0)
		}
	}
	if !a.Is(components.Dead) {
		actor.Give(a, r.Gains, gift)
		move(a, r, gift, away)
	}
	if r.Spawn != nil && a.Role() == components.Authority {
		places := r.Spawn.Offsets
		if a.Character().Planar {
			places = r.Spawn.InLine
		}
		for i := range places {
			summon(a, r.Spawn, &places[i])
		}
	}
	if r.Score.Given() {
		a.Chunk.Actors.Baskets.Edit(a.Row).Score += r.Score.At(gift.Level, gift.Values)
	}
}

func alter(a state.Actor, r *compiled.Response, gift *actor.Gift) {
	if r.Become >= 0 {
		actor.Become(a, uint16(r.Become))
	}
	if len(r.RemovesNames)+len(r.RemovesTags) > 0 && a.Is(components.Affected) {
		actor.EndEffects(a, func(e *components.Effect) bool {
			rules := &a.Rules().Effects[e.Kind]
			return slices.Contains(r.RemovesNames, rules.Family) || rules.Tags.HasAny(r.RemovesTags)
		})
	}
	actor.AddEffects(a, r.Effects, gift)
	if r.Heal.Given() {
		actor.Heal(a, float32(r.Heal.At(gift.Level, gift.Values)))
	}
}

func move(a state.Actor, r *compiled.Response, gift *actor.Gift, away mgl32.Vec2) {
	if r.Stun.Given() && (!actor.Invulnerable(a) || gift.Source == a.ID()) {
		actor.Stun(a, components.LocalTick(rules.Seconds(r.Stun.At(gift.Level, gift.Values)).Up(a.Rules().TickRate)))
	}
	if to := r.Teleport; to != nil {
		place := *to
		if a.Character().Planar {
			place[2] = a.Position()[2]
		}
		if spot, fits := actor.FindSpot(a.Chunk, a.Body(), place); fits {
			actor.Teleport(a, spot)
		}
	}
	if r.Velocity != nil {
		actor.Launch(a, exact.PlainZeros(*r.Velocity))
	}
	if launch := r.Launch; launch != nil {
		velocity := *a.Velocity()
		if launch.Forward != 0 || launch.Away != 0 {
			level := exact.Scale2(exact.Unit2(*a.Facing()), launch.Forward).Add(exact.Scale2(away, launch.Away))
			velocity[0], velocity[2] = level[0], level[1]
		}
		velocity[1] = cmp.Or(launch.Up, velocity[1])
		actor.Launch(a, exact.PlainZeros(velocity))
	}
	if r.Start < 0 {
		return
	}
	if action := a.Character().ActionNumbered(r.Start); action != nil {
		actor.Cue(a, action)
	}
}

// summon asks for an actor at an offset from another, or short of any wall on the way.
func summon(a state.Actor, rules *compiled.Summon, place *mgl32.Vec3) {
	facing := exact.Unit2(*a.Facing())
	offset := collide.InFrame(place, facing).Vec3()
	if wall, blocked := a.Chunk.Level().Ray(a.Middle(), a.Middle().Add(offset)); blocked {
		offset = exact.Scale(exact.Unit(offset), max(wall.Distance-float32(a.Body().Radius), 0))
	}
	a.Chunk.Requests.Summons = append(a.Chunk.Requests.Summons, state.Summon{
		Rules: rules, Summoner: a.ID(), Side: a.Side(), Team: a.Identity().Team,
		Position: a.Position().Add(offset), Facing: facing,
	})
}
