package actor

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/riposte-sim/riposte/components"
	"github.com/riposte-sim/riposte/exact"
	"github.com/riposte-sim/riposte/internal/compiled"
	"github.com/riposte-sim/riposte/internal/facts"
	"github.com/riposte-sim/riposte/internal/formula"
	"github.com/riposte-sim/riposte/systems/state"
)

// Facts answers what formulas ask of a scene. It lasts until the chunk's next scene is set.
type Facts state.Scene

// Between sets the scene of two parties and a blow, of which the second and the blow may be missing.
func Between(c *state.Chunk, self, other state.Party, blow *state.Blow, level components.SkillLevel) *Facts {
	scene := &c.Scratch.Scene
	scene.Chunk, scene.Self, scene.Other, scene.Blow, scene.Level = c, self, other, blow, level
	scene.Pressed = nil
	return (*Facts)(scene)
}

// Alone sets the scene of one actor.
func Alone(a state.Actor, level components.SkillLevel) *Facts {
	return Between(a.Chunk, a.Party(), state.Party{}, nil, level)
}

// Work evaluates a sheet. The values last until the reactions under way have all fired.
func (f *Facts) Work(sheet compiled.Sheet) []float64 {
	memory := &f.Chunk.Requests.Reactions.Values
	first := len(*memory)
	*memory = sheet.Evaluate(*memory, f, f.Level)
	return (*memory)[first:]
}

func (f *Facts) party(of facts.Party) *state.Party {
	if of == facts.Self {
		return &f.Self
	}
	return &f.Other
}

// Number makes Facts a [facts.Source].
func (f *Facts) Number(of facts.Party, field facts.Field, which int) float64 {
	switch party := f.party(of); {
	case field == facts.Level:
		return float64(max(f.Level, 1))
	case of == facts.Hit:
		return f.ofBlow(field, which)
	case of == facts.Target:
		return f.ofTarget(field, which)
	case of == facts.OfLevel:
		return OfPiece(f.Chunk, field, which)
	case party.Present && (field == facts.StickForward || field == facts.StickUp):
		return f.ofStick(party.Actor, field)
	case party.Present && field == facts.Stat && !party.Actor.Character().HasStat(uint16(which)):
		return statAfter(party.Actor, party.Character, uint16(which), f.Chunk.Tick()) // as the form that fired had it
	case party.Present:
		return ofActor(party.Actor, field, which)
	case party.Character != nil && field == facts.Stat:
		return party.Character.BaseStat(uint16(which))
	case party.Character != nil && field == facts.Has:
		return formula.OneIf(party.Character.Tags.Has(uint16(which)))
	}
	return formula.NoValue
}

func (f *Facts) ofBlow(field facts.Field, which int) float64 {
	switch blow, rate := f.Blow, float64(f.Chunk.Rules.TickRate); field {
	case facts.Damage:
		return formula.Decimal(blow.Damage)
	case facts.Has:
		if blow.Hitbox == nil {
			return formula.OneIf(f.Chunk.Rules.Effects[blow.Effect].Tags.Has(uint16(which)))
		}
		return formula.OneIf(blow.Hitbox.Tags.Has(uint16(which)))
	case facts.Angle:
		return exact.Atan2(math.Abs(float64(blow.Aside)), float64(blow.Ahead))
	case facts.Height:
		return float64(blow.Height)
	case facts.Stun:
		return float64(blow.Statuses[components.Stun]) / rate
	case facts.Hitstop:
		return float64(blow.Statuses[components.Hitstop]) / rate
	}
	return formula.Decimal(f.Blow.Knockback[which])
}

// ofActor gives what a scenario's field of the same name does.
func ofActor(a state.Actor, field facts.Field, which int) float64 {
	switch field {
	case facts.Stat:
		return Stat(a, uint16(which))
	case facts.Has:
		return formula.OneIf(HasTag(a, uint16(which)))
	case facts.Stacks:
		return float64(Stacks(a, uint16(which)))
	case facts.Resource:
		if slot := a.Character().SlotOf(uint16(which)); slot >= 0 {
			return a.Rules().Points(Amount(a, slot))
		}
		return 0
	case facts.ResourceMax:
		if slot := a.Character().SlotOf(uint16(which)); slot >= 0 {
			return a.Rules().Points(a.Character().Resources[slot].Max)
		}
		return 0
	case facts.Cooldown, facts.Charges, facts.SkillLevel:
		return ofSkill(a, field, a.Character().ActionNumbered(which))
	case facts.Health:
		return formula.Decimal(float32(a.Chunk.Actors.Healths[a.Row]))
	case facts.MaxHealth:
		return formula.Decimal(a.Character().Definition.Health)
	case facts.Score:
		return a.Basket().Score
	case facts.Carrying:
		return float64(a.Basket().Count)
	case facts.Status:
		return float64(TicksLeft(a, components.Status(which)))
	case facts.ActionTicks:
		return float64(ActionTicks(a))
	case facts.Combo:
		return float64(a.Combo().Step)
	case facts.HitsTaken:
		return float64(HitsTaken(a))
	case facts.Dead:
		return formula.OneIf(a.Is(components.Dead))
	case facts.Stunned:
		return formula.OneIf(a.Is(components.Stunned))
	case facts.Connected:
		return formula.OneIf(a.Fighter().Connected)
	case facts.Blocked:
		return formula.OneIf(a.Fighter().Blocked)
	}
	return ofMotion(a, field, which)
}

func ofMotion(a state.Actor, field facts.Field, axis int) float64 {
	switch field {
	case facts.Position:
		return formula.Decimal(a.Position()[axis])
	case facts.Velocity:
		return formula.Decimal(a.Velocity()[axis])
	case facts.Facing:
		return formula.Decimal(exact.Unit2(*a.Facing())[axis])
	case facts.Speed:
		return formula.Decimal(exact.Hypot(a.Velocity()[0], a.Velocity()[2]))
	case facts.Grounded:
		return formula.OneIf(a.Grounded())
	case facts.Crouching:
		return formula.OneIf(a.Is(components.Crouching))
	}
	return formula.NoValue
}

// StickAsRead is the stick that steers, but in a plane with its second axis.
func StickAsRead(a state.Actor) mgl32.Vec2 {
	if a.Character().Planar {
		return mgl32.Vec2{a.Stick()[0], a.Posture().Stick[1]}
	}
	return *a.Stick()
}

func (f *Facts) ofStick(a state.Actor, field facts.Field) float64 {
	stick := StickAsRead(a)
	if f.Pressed != nil {
		stick = *f.Pressed
	}
	switch {
	case field == facts.StickForward:
		return formula.Decimal(exact.Dot2(stick, exact.Unit2(*a.Facing())))
	case a.Character().Planar:
		return formula.Decimal(stick[1])
	}
	return 0
}

func ofSkill(a state.Actor, field facts.Field, action *compiled.Action) float64 {
	if action == nil {
		return 0
	}
	switch charges, left, _ := Recharge(a, action); field {
	case facts.Charges:
		return float64(charges)
	case facts.Cooldown:
		return float64(left)
	}
	return float64(LevelOf(a, action))
}

// Word makes Facts a [facts.Source].
func (f *Facts) Word(of facts.Party, field facts.Field) string {
	switch set, party := f.Chunk.Rules, f.party(of); {
	case field == facts.Outcome:
		return set.Names.Outcomes.Words[f.Blow.Outcome]
	case of == facts.Hit:
		return set.Actions[f.Blow.Action].Name
	case of == facts.Target:
		return f.wordOfTarget(field)
	case field == facts.Character && party.Present:
		return party.Actor.Character().Name
	case field == facts.Character && party.Character != nil:
		return party.Character.Name
	case !party.Present:
		return ""
	case field == facts.Action:
		return party.Actor.Action().Name
	default:
		return set.ModeNames[party.Actor.Mode().Mode]
	}
}

// Roll makes Facts a [facts.Source]. A client does not know the seed, and so predicts the middle.
func (f *Facts) Roll(site uint64) float64 {
	predicted := func(p *state.Party) bool { return p.Present && p.Actor.Role() != components.Authority }
	if predicted(&f.Self) || !f.Self.Present && predicted(&f.Other) {
		return 0.5
	}
	random := exact.NewStream(f.Chunk.World.Match.Seed, "chance").At(site+f.Key(), int64(f.Chunk.Tick()))
	return float64(random.Float())
}

// Key sums up what can be seen of the scene. Unlike an id, it does not depend on the order of spawning.
func (f *Facts) Key() (key uint64) {
	const odd = 0x9e3779b97f4a7c15 // mixes the bits
	mix := func(high, low uint32) {
		key = (key ^ key>>32 + uint64(high)<<32 + uint64(low)) * odd
	}
	for _, party := range [...]*state.Party{&f.Self, &f.Other} {
		if !party.Present {
			continue
		}
		a, bits := party.Actor, math.Float32bits
		mix(bits(a.Position()[0]), bits(a.Position()[2]))
		mix(bits(a.Position()[1]), bits(float32(a.Chunk.Actors.Healths[a.Row])))
		mix(bits(a.Facing()[0]), bits(a.Facing()[1]))
		mix(a.Character().Mark, a.Action().Mark)
	}
	if blow := f.Blow; blow != nil {
		mix(f.Chunk.Rules.Actions[blow.Action].Mark+uint32(blow.Index), math.Float32bits(blow.Height))
	}
	return key
}
