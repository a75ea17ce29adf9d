package sim

import (
	"fmt"
	"slices"
	"strings"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/riposte-sim/riposte/components"
	"github.com/riposte-sim/riposte/exact"
	"github.com/riposte-sim/riposte/internal/compiled"
	"github.com/riposte-sim/riposte/rules"
	"github.com/riposte-sim/riposte/systems/state"
)

// Strike is a hit that no action gives. See [World.Strike].
type Strike struct {
	// Attacker gets the credit, and its damage_out and its reactions count. It is 0 for a trap or the like.
	Attacker ID
	// Damage is points, and Chip the points if the hit is blocked.
	Damage, Chip float32
	// These are ticks. Hit-stop holds only the target, as a shot's does.
	Stun, Blockstun, Hitstop int
	// Direction is the way that the hit goes, along X and Z. Zero means from the attacker to the target or, with no
	// attacker, against the target's facing.
	Direction mgl32.Vec2
	// Knockback is in m/s: left, up and forward along Direction. At zero, the target keeps its velocity.
	Knockback mgl32.Vec3
	// Height is the metres above the target's feet at which it strikes.
	Height float32
	// Tags are what reactions and hooks know it by: at most [MaxStrikeTags], of those that the game has.
	Tags []string
}

// MaxStrikeTags is the most tags of one [Strike].
const MaxStrikeTags = state.MaxStrikeTags

// Strike hits an actor as a hitbox would, with the same reactions, hooks, blocks, shields, events and credit for a
// kill. Teams, distance and walls do not matter. It passes through the dead and the invulnerable.
//
// It lands at once. But a parallel system can strike any actor, and so its strikes all land together: as the system
// "hits" begins or, if that is over, at the end of the tick. One to or from an actor that was spawned on this tick
// also waits for the end.
func (w *World) Strike(target ID, strike Strike) error {
	request, err := w.game.strikeRequest(&strike)
	if err != nil {
		return fmt.Errorf("strike actor %v: %w", target, err)
	}
	if err := w.writable("strike"); err != nil {
		return err
	}
	a, attacker, err := w.strikeParties(target, strike.Attacker)
	if err == nil {
		err = needCombat(a, "strike")
	}
	if err != nil {
		return err
	}
	if w.journal != nil {
		w.report(strikeCall(target, &strike))
	}
	request.Target = a.ID()
	switch asked := &w.core.Serial.Requests; {
	case w.core.Stepping && w.scope != nil:
		w.scope.Requests.Strikes = append(w.scope.Requests.Strikes, request)
	case a.World() != w.core || attacker.World() != w.core:
		asked.LateStrikes = append(asked.LateStrikes, request)
	default:
		asked.Strikes = append(asked.Strikes, request)
		w.core.Perception.NoteChange()
		w.hearNewborns()
		w.runner.LandStrikes()
		w.settle()
	}
	return nil
}

// strikeParties finds both, also outside a parallel system's share. With no attacker, it gives the target twice.
func (w *World) strikeParties(targetID, attackerID ID) (target, attacker state.Actor, err error) {
	for _, id := range [...]ID{targetID, attackerID} {
		if _, found := w.core.Locate(id); !found && id != 0 && w.scope != nil { // not even a newborn is within reach
			return target, attacker, fmt.Errorf("actor %v: %w", id, ErrNoEntity)
		}
	}
	target, err = w.whole.simulated(targetID) // which reads nothing that a worker writes
	if err != nil || attackerID == 0 {
		return target, target, err
	}
	attacker, err = w.whole.locate(attackerID)
	if err != nil {
		err = fmt.Errorf("the attacker: %w", err)
	}
	return target, attacker, err
}

func (g *Game) strikeRequest(s *Strike) (request state.Strike, err error) {
	for _, points := range [...]float32{s.Damage, s.Chip, s.Height} {
		if !(points >= 0 && points <= compiled.MostPoints) {
			return request, fmt.Errorf("the damage, chip and height must be 0 to %g, not %v", compiled.MostPoints, points)
		}
	}
	force := &request.Force
	if g.setStatuses(force, s.Stun, s.Blockstun, s.Hitstop) {
		return request, fmt.Errorf("a stun or a blockstun must be 0 to %d s, and a hit-stop 0 to %d s",
			rules.LongestStun, rules.LongestHitstop)
	}
	switch {
	case !state.Within(s.Knockback, rules.FastestKnockback):
		return request, fmt.Errorf("the knockback %v is not within %d m/s on every axis", s.Knockback, rules.FastestKnockback)
	case !exact.Finite(s.Direction[0], s.Direction[1]):
		return request, fmt.Errorf("the direction %v is not finite", s.Direction)
	case len(s.Tags) > MaxStrikeTags:
		return request, fmt.Errorf("there are %d tags, but a strike has at most %d", len(s.Tags), MaxStrikeTags)
	}
	known := &g.core.Rules.Names.Tags
	for i, name := range s.Tags {
		tag, found := known.Find(name)
		if !found {
			return request, fmt.Errorf("%w; list a new one in a character's strike_tags",
				unknown("tag", strings.Clone(name), known.Words)) // a copy, so that the caller's list can stay on its stack
		}
		request.Tags.List[i] = uint16(tag)
	}
	request.Tags.Len = len(s.Tags)
	slices.Sort(request.Tags.List[:len(s.Tags)])
	force.Knockback, force.Knocks = exact.PlainZeros(s.Knockback), s.Knockback != mgl32.Vec3{}
	request.Attacker, request.Direction = s.Attacker, exact.PlainZeros(exact.Unit2(s.Direction))
	request.Damage, request.Chip, request.Height = s.Damage+0, s.Chip+0, s.Height+0 // never -0
	return request, nil
}

// setStatuses keeps some ticks within the limits of a hit's, and reports whether any was not.
func (g *Game) setStatuses(force *compiled.Force, stun, blockstun, hitstop int) (clamped bool) {
	set := func(status components.Status, ticks, mostSeconds int) {
		kept := max(0, min(ticks, mostSeconds*g.TickRate()))
		force.Statuses[status], clamped = components.LocalTick(kept), clamped || kept != ticks
	}
	set(components.Stun, stun, rules.LongestStun)
	set(components.Blockstun, blockstun, rules.LongestStun)
	set(components.Hitstop, hitstop, rules.LongestHitstop)
	return clamped
}

// tagJoint is between the tags in a [Call]. No name has a control character.
const tagJoint = "\n"

func strikeCall(target ID, s *Strike) Call {
	var tags []byte
	for _, tag := range s.Tags {
		tags = append(append(tags, tag...), tagJoint...)
	}
	return Call{
		Kind: CallStrike, ID: target, Other: s.Attacker, Name: string(tags), Vector: s.Knockback, Facing: s.Direction,
		Amount: float64(s.Damage), Number: s.Stun, Chip: s.Chip, Height: s.Height, Blockstun: s.Blockstun, Hitstop: s.Hitstop,
	}
}

// Strike is the one that a [CallStrike] makes.
func (c *Call) Strike() Strike {
	tags := strings.Split(c.Name, tagJoint)
	return Strike{
		Attacker: c.Other, Damage: float32(c.Amount), Chip: c.Chip, Stun: c.Number, Blockstun: c.Blockstun,
		Hitstop: c.Hitstop, Direction: c.Facing, Knockback: c.Vector, Height: c.Height, Tags: tags[:len(tags)-1],
	}
}
