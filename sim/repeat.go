package sim

import (
	"fmt"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/riposte-sim/riposte/components"
	"github.com/riposte-sim/riposte/rules"
)

// CallKind is the method that a [Call] is of. Recordings hold these numbers, so new ones go last.
type CallKind uint8

// The kinds of call, with the fields that each has besides ID.
const (
	CallSpawn           CallKind = iota // Name is the character; Vector, Facing; Number is the team; Amount is health
	CallSpawnProduct                    // Vector; Amount is the price; Span is the restock; Number is 1 if hidden
	CallRemove                          //
	CallDamage                          // Amount
	CallHeal                            // Amount
	CallSetResource                     // Name, Amount
	CallLaunch                          // Vector
	CallPush                            // Vector
	CallTeleport                        // Vector
	CallStun                            // Number
	CallKill                            //
	CallRespawn                         // Vector
	CallSetSkillLevel                   // Name, Number
	CallSetProductState                 // Number is the phase; Other is the actor
	CallEmit                            // Name is the event's; Other is the target; Amount is the value
	CallSetRole                         // Number
	CallWatch                           // no ID
	CallEnable                          // no ID; Name is the piece's; Number is the ticks until it is undone
	CallDisable                         // as CallEnable
	CallStartPlatform                   // no ID; Name
	CallStopPlatform                    // no ID; Name
	CallDamagePiece                     // no ID; Name, Amount; Other is the attacker
	CallStrike                          // see Call.Strike
	CallAddEffect                       // Name; Other is the source
	CallRemoveEffect                    // Name
	CallSetStat                         // Name, Amount
	CallResetStat                       // Name
	CallSetCharacter                    // Name
	CallAddScore                        // Amount
)

// Call is one change to a world between steps, as a plain value. See [Journal].
type Call struct {
	Kind CallKind
	// ID is the entity that is changed or, for a spawn, the one that was made.
	ID, Other ID
	Name      string
	Vector    mgl32.Vec3
	Facing    mgl32.Vec2
	Amount    float64
	Number    int
	Span      rules.Span
	// These are only a strike's.
	Chip, Height       float32
	Blockstun, Hitstop int
}

func spawnCall(id ID, a *Actor) Call {
	return Call{
		Kind: CallSpawn, ID: id, Name: a.Character, Vector: a.Position, Facing: a.Facing,
		Number: int(a.Team), Amount: float64(a.Health),
	}
}

// Actor is the one that a [CallSpawn] adds.
func (c *Call) Actor() Actor {
	return Actor{
		Character: c.Name, Position: c.Vector, Facing: c.Facing, Team: Team(c.Number), Health: float32(c.Amount),
	}
}

func productCall(id ID, p *Product) Call {
	call := Call{Kind: CallSpawnProduct, ID: id, Vector: p.Position, Amount: float64(p.Price), Span: p.Restock}
	if p.Hidden {
		call.Number = 1
	}
	return call
}

// Repeat makes a call that a [Journal] was told of. For a spawn, it returns the id in this world.
func (w *World) Repeat(c Call) (spawned ID, err error) {
	switch amount := float32(c.Amount); c.Kind {
	case CallSpawn:
		return w.Spawn(c.Actor())
	case CallSpawnProduct:
		return w.SpawnProduct(Product{Position: c.Vector, Price: amount, Restock: c.Span, Hidden: c.Number != 0})
	case CallRemove:
		err = w.Remove(c.ID)
	case CallDamage:
		err = w.Damage(c.ID, amount)
	case CallHeal:
		err = w.Heal(c.ID, amount)
	case CallSetResource:
		err = w.SetResource(c.ID, c.Name, c.Amount)
	case CallLaunch:
		err = w.Launch(c.ID, c.Vector)
	case CallPush:
		err = w.Push(c.ID, c.Vector)
	case CallTeleport:
		err = w.Teleport(c.ID, c.Vector)
	case CallStun:
		err = w.Stun(c.ID, c.Number)
	case CallKill:
		err = w.Kill(c.ID)
	case CallRespawn:
		err = w.Respawn(c.ID, c.Vector)
	case CallSetSkillLevel:
		err = w.SetSkillLevel(c.ID, c.Name, c.Number)
	case CallSetProductState:
		err = w.SetProductState(c.ID, components.ProductPhase(c.Number), c.Other)
	case CallEmit:
		events := w.game.extended.events
		index := slices.IndexFunc(events, func(e *EventType) bool { return e.name == c.Name })
		if index < 0 {
			return 0, unknown("event", c.Name, w.game.events[components.BuiltInEvents:])
		}
		err = events[index].Emit(w, c.ID, c.Other, amount)
	case CallSetRole:
		err = w.SetRole(c.ID, Role(c.Number))
	case CallWatch:
		w.Watch()
	case CallEnable, CallDisable:
		err = w.SetEnabledFor(c.Name, c.Kind == CallEnable, c.Number)
	case CallStartPlatform:
		err = w.StartPlatform(c.Name)
	case CallStopPlatform:
		err = w.StopPlatform(c.Name)
	case CallDamagePiece:
		err = w.DamagePiece(c.Name, amount, c.Other)
	case CallStrike:
		err = w.Strike(c.ID, c.Strike())
	case CallAddEffect:
		err = w.AddEffect(c.ID, c.Name, c.Other)
	case CallRemoveEffect:
		err = w.RemoveEffect(c.ID, c.Name)
	case CallSetStat:
		err = w.SetStat(c.ID, c.Name, c.Amount)
	case CallResetStat:
		err = w.ResetStat(c.ID, c.Name)
	case CallSetCharacter:
		err = w.SetCharacter(c.ID, c.Name)
	case CallAddScore:
		err = w.AddScore(c.ID, c.Amount)
	default:
		err = fmt.Errorf("there is no kind of call %d", c.Kind)
	}
	return 0, err
}
