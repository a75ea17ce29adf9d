package actor

import (
	"github.com/riposte-sim/riposte/components"
	"github.com/riposte-sim/riposte/exact"
	"github.com/riposte-sim/riposte/internal/facts"
	"github.com/riposte-sim/riposte/internal/formula"
	"github.com/riposte-sim/riposte/systems/state"
)

// An action starts while other chunks move, so its condition knows of its target only what perception does.

// target finds whom the scene's action would take.
func (f *Facts) target() (row int32, found bool) {
	const usualReach = 20 // m, for an action with no range
	a, skill := f.Self.Actor, f.Action.Skill
	if skill == nil || len(skill.Range) == 0 {
		return PickTarget(a, usualReach)
	}
	return TargetOf(a, skill, skill.Range.At(LevelOf(a, f.Action)))
}

func (f *Facts) ofTarget(field facts.Field, axis int) float64 {
	row, found := f.target()
	if field == facts.Exists {
		return formula.OneIf(found)
	}
	var seen state.Sighting
	if found {
		seen = *f.Chunk.World.Perception.Look(row)
	}
	switch {
	case field == facts.Grounded:
		return formula.OneIf(seen.Mode.Grounded)
	case field == facts.Crouching:
		return formula.OneIf(seen.Mode.Is(components.Crouching))
	case field == facts.Stunned:
		return formula.OneIf(seen.Mode.Is(components.Stunned))
	case !found:
		return formula.NoValue
	case field == facts.Distance:
		return formula.Decimal(exact.Len(seen.Position.Sub(*f.Self.Actor.Position())))
	case field == facts.Health:
		return formula.Decimal(seen.Health)
	case field == facts.MaxHealth:
		return formula.Decimal(f.Chunk.World.Perception.CharacterOf(row).Definition.Health)
	}
	return formula.Decimal(seen.Position[axis])
}

func (f *Facts) wordOfTarget(field facts.Field) string {
	switch row, found := f.target(); {
	case !found:
		return ""
	case field == facts.Action:
		return f.Chunk.Rules.Actions[f.Chunk.World.Perception.Look(row).Action].Name
	case field == facts.Mode:
		return f.Chunk.Rules.ModeNames[f.Chunk.World.Perception.Look(row).Mode.Mode]
	default:
		return f.Chunk.World.Perception.CharacterOf(row).Name
	}
}
