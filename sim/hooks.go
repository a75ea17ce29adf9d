package sim

import (
	"errors"
	"fmt"
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/riposte-sim/riposte/components"
	"github.com/riposte-sim/riposte/exact"
	"github.com/riposte-sim/riposte/internal/compiled"
	"github.com/riposte-sim/riposte/internal/facts"
	"github.com/riposte-sim/riposte/rules"
	"github.com/riposte-sim/riposte/systems/state"
)

// PendingHit is a hit that is about to land, as the reactions have left it. See [Extension.OnHit].
// It is valid only during the call.
//
// A hook may set the fields from Damage on. Each is then kept within the limits of a hit's, and a NaN changes nothing.
type PendingHit struct {
	// World reads any actor, as it was before the hits that land with this one. It refuses every change.
	World *World
	// Attacker is 0 for a [Strike] with none. That of a projectile may have left the world.
	Attacker, Target ID
	// Action is empty for a [Strike], and Level is its skill's.
	Action string
	Level  int
	// Height is the metres above the target's feet at which it strikes.
	Height float32

	// Damage is after damage_out, and before damage_in and shields. Of a hit that is blocked, it is the chip.
	Damage float32
	// These are ticks. Blockstun takes the place of Stun if the hit is blocked.
	Stun, Blockstun, Hitstop int
	// Knockback is in m/s: left, up and forward along the hit. Set to zero, it leaves the target its velocity.
	Knockback mgl32.Vec3

	ruling    state.Ruling
	outcome   uint8
	cancelled bool
}

// Has reports whether the hit, or its action, has a tag.
func (h *PendingHit) Has(tag string) bool { return h.World.game.among(h.ruling.Blow.Hitbox.Tags, tag) }

// Angle is the degrees, from 0 to 180, between the target's facing and where the hit comes from.
func (h *PendingHit) Angle() float64 {
	return exact.Atan2(math.Abs(float64(h.ruling.Blow.Aside)), float64(h.ruling.Blow.Ahead))
}

// Outcome is what has become of the hit so far, such as "blocked". It is empty for one that plainly lands.
func (h *PendingHit) Outcome() string { return h.World.game.OutcomeName(h.outcome) }

// SetOutcome sets that to "", "blocked", "parried", "evaded", one that a reaction names, or one of
// [Extension.Outcomes]. A hit that is parried or evaded does nothing. Otherwise, unless the hook also sets Damage,
// that follows: it is the chip if the hit is now blocked, and the full damage if it now lands.
func (h *PendingHit) SetOutcome(name string) error {
	known := &h.World.core.Game.Rules.Names.Outcomes
	outcome, found := known.Find(name)
	if !found {
		return unknown("outcome", name, known.Words[1:])
	}
	h.outcome = uint8(outcome)
	return nil
}

// Cancel makes the hit pass through its target: there is no event, no reaction responds, no later hook is asked, and
// a shot flies on. The hitbox does not try that target again.
func (h *PendingHit) Cancel() { h.cancelled = true }

// PendingDamage is damage that is no hit, and is about to be taken. See [Extension.OnDamage].
// It is valid only during the call.
type PendingDamage struct {
	// World reads only the target, since others may be taking damage too. It refuses every change.
	World *World
	// Source is who gave the effect or made the response, or 0.
	Source, Target ID
	// Effect names the one that deals it over time, or is empty.
	Effect string
	// Damage is the one field that a hook may set, as in a [PendingHit]. At 0 nothing happens.
	Damage float32

	tags compiled.Tags
}

// Has reports whether the effect has a tag.
func (d *PendingDamage) Has(tag string) bool { return d.World.game.among(d.tags, tag) }

func (g *Game) among(tags compiled.Tags, name string) bool {
	tag, found := g.core.Rules.Names.Tags.Find(name)
	return found && tags.Has(uint16(tag))
}

// hooking is one chunk's memory for hooks. None can set off another, since none can change the world.
type hooking struct {
	view World
	// only is the one actor that the view reads. It is zero where that reads all.
	only   state.Actor
	hit    PendingHit
	damage PendingDamage
}

func (m *match) hookingFor(c *state.Chunk, only state.Actor) *hooking {
	p := m.pieceOf(c)
	if p.hooking == nil {
		p.hooking = &hooking{}
	}
	k := p.hooking
	k.view, k.only = World{match: m, scope: c, hook: k}, only
	return k
}

// locate is [World.locate] for a hook.
func (k *hooking) locate(id ID) (state.Actor, error) {
	if k.only.Chunk != nil && k.only.ID() == id {
		return k.only, nil
	}
	a, found := k.view.scope.Find(id)
	switch {
	case k.only.Chunk != nil:
		return a, fmt.Errorf("actor %v: a hook on damage reads only its target: %w", id, ErrStepping)
	case !found:
		return a, fmt.Errorf("actor %v: %w", id, ErrNoEntity)
	}
	return a, nil
}

// span is [World.span] for a hook.
func (k *hooking) span() (lo, hi int32) {
	if k.only.Chunk != nil {
		return 0, 0
	}
	return 0, int32(len(k.view.core.Actors.IDs))
}

// writable refuses a change from a hook.
func (w *World) writable(call string) error {
	if w.hook != nil {
		return fmt.Errorf("%s from a hook, which only reads: %w", call, ErrStepping)
	}
	return nil
}

func (h host) HookHit(target state.Actor, ruling state.Ruling) (stands bool) {
	k, blow := h.hookingFor(target.Chunk, state.Actor{}), ruling.Blow
	for _, hook := range h.game.extended.hitHooks {
		k.hit = PendingHit{
			World: &k.view, Attacker: ruling.Attacker, Target: target.ID(), Action: h.game.ActionName(blow.Action),
			Level: int(max(blow.Level, 1)), Height: blow.Height, Damage: blow.Damage, Knockback: blow.Knockback,
			Stun: int(blow.Statuses[components.Stun]), Blockstun: int(blow.Statuses[components.Blockstun]),
			Hitstop: int(blow.Statuses[components.Hitstop]), ruling: ruling, outcome: blow.Outcome,
		}
		hook(&k.hit)
		if k.hit.cancelled {
			return false
		}
		h.game.uphold(&k.hit, &ruling)
	}
	return true
}

// uphold changes a hit to what a hook has made of it.
func (g *Game) uphold(hit *PendingHit, ruling *state.Ruling) {
	blow := ruling.Blow
	damage := clamp(hit.Damage, 0, compiled.MostPoints, blow.Damage)
	ofOutcome := &ruling.Full
	switch hit.outcome {
	case facts.OutcomeBlocked:
		ofOutcome = &ruling.Chip
	case facts.OutcomeParried, facts.OutcomeEvaded:
		ofOutcome, damage = new(float32), 0
	}
	if hit.outcome == blow.Outcome || damage != blow.Damage {
		*ofOutcome = damage
	}
	blow.Damage, blow.Outcome = *ofOutcome, hit.outcome
	g.setStatuses(&blow.Force, hit.Stun, hit.Blockstun, hit.Hitstop)
	knockback := blow.Knockback
	for axis, speed := range hit.Knockback {
		knockback[axis] = clamp(speed, -rules.FastestKnockback, rules.FastestKnockback, knockback[axis])
	}
	if knockback != blow.Knockback {
		blow.Knockback, blow.Knocks = knockback, knockback != mgl32.Vec3{}
	}
}

func (h host) HookDamage(target state.Actor, amount float32, source ID, effect uint16) float32 {
	k, rules := h.hookingFor(target.Chunk, target), &target.Rules().Effects[effect]
	for _, hook := range h.game.extended.damageHooks {
		k.damage = PendingDamage{
			World: &k.view, Source: source, Target: target.ID(), Effect: rules.Name, Damage: amount, tags: rules.Tags,
		}
		hook(&k.damage)
		amount = clamp(k.damage.Damage, 0, compiled.MostPoints, amount)
	}
	return amount
}

// clamp keeps a number within bounds, and gives another for a NaN.
func clamp(number, least, most, otherwise float32) float32 {
	if number != number {
		return otherwise
	}
	return max(least, min(number, most)) + 0 // never -0
}

func (g *Game) addHooks(e *Extension) error {
	set := &g.core.Rules
	if e.OnHit != nil {
		g.extended.hitHooks, g.core.HitHooks, set.Judges = append(g.extended.hitHooks, e.OnHit), true, true
	}
	if e.OnDamage != nil {
		g.extended.damageHooks, g.core.DamageHooks = append(g.extended.damageHooks, e.OnDamage), true
	}
	if e.OnEvent != nil {
		g.extended.handlers, g.core.EventHandlers = append(g.extended.handlers, e.OnEvent), true
	}
	g.core.Combat = g.core.Combat || e.Combat
	for _, name := range e.Outcomes {
		if name == "" {
			return errors.New("an outcome has no name")
		}
		set.Names.Outcomes.Add(name)
	}
	if count := len(set.Names.Outcomes.Words) - 1; count > math.MaxUint8 {
		return fmt.Errorf("there are %d outcomes, but a game has at most %d", count, math.MaxUint8)
	}
	return nil
}

// hookDigest is what a [Digest] sums up of the hooks. It is zero for a game with none.
type hookDigest struct {
	Hits, Damage, Events int
	Combat               bool
	Outcomes             []string
}

func (g *Game) describeHooks() hookDigest {
	x := &g.extended
	digest := hookDigest{Hits: len(x.hitHooks), Damage: len(x.damageHooks), Events: len(x.handlers), Combat: g.core.Combat}
	for _, e := range g.extensions {
		digest.Outcomes = append(digest.Outcomes, e.Outcomes...)
	}
	return digest
}
