package replication

import (
	"math"

	"github.com/riposte-sim/riposte/components"
	"github.com/riposte-sim/riposte/ecs"
	"github.com/riposte-sim/riposte/internal/bit"
	"github.com/riposte-sim/riposte/internal/compiled"
	"github.com/riposte-sim/riposte/internal/facts"
	"github.com/riposte-sim/riposte/systems/state"
)

// From effectsWord on, an actor's view has only what its game needs: a word for each effect, and one more for each if
// any stacks or has levels; two for the summoner's side; one for each stat that can be set; and one for the pace of
// its action.

func stacksWord(set *compiled.RuleSet) int { return effectsWord + set.EffectSlots }

func sideWord(set *compiled.RuleSet) int {
	return stacksWord(set) + set.EffectSlots*bit.Of(set.Stacking)
}

func statsWord(set *compiled.RuleSet) int { return sideWord(set) + 2*bit.Of(set.Summons) }

func paceWord(set *compiled.RuleSet) int { return statsWord(set) + len(set.SettableStats) }

func extensionsWord(set *compiled.RuleSet) int {
	return paceWord(set) + int(set.Touched>>facts.ActionSpeed&1)
}

func viewEffects(a state.Actor, v View) {
	if !a.Is(components.Affected) {
		return
	}
	for slot, e := range a.Effects() {
		v[effectsWord+slot] = uint32(e.Kind)
		if e.Until != ecs.Never {
			v[effectsWord+slot] |= uint32(min(e.Until, a.Tick()+math.MaxInt16/2)) << 16
		}
		if a.Rules().Stacking {
			v[stacksWord(a.Rules())+slot] = uint32(e.MoreStacks) | uint32(e.Level)<<16
		}
	}
}

func showEffects(a state.Actor, v View) {
	set, effects := a.Rules(), a.Chunk.Actors.Effects.Of(a.Row)
	clear(effects)
	for slot, word := range v[effectsWord:][:len(effects)] {
		e, kind := &effects[slot], uint16(word)
		if kind == 0 {
			continue
		}
		// Its end is the nearest tick with those low bits.
		e.Kind, e.Until = kind, a.Tick()+ecs.Tick(int16(word>>16)-int16(a.Tick()))
		if set.Effects[kind].Forever() {
			e.Until = ecs.Never
		}
		if set.Stacking {
			stacks := v[stacksWord(set)+slot]
			e.MoreStacks, e.Level = min(uint16(stacks), set.Effects[kind].Stacks-1), components.SkillLevel(stacks>>16)
		}
	}
}

// viewStats flips the bits of each, so that the word 0, which is then no number, can stand for none.
func viewStats(a state.Actor, v View) {
	for slot, own := range a.Chunk.Actors.OwnStats.Of(a.Row) {
		if own.IsSet {
			v[statsWord(a.Rules())+slot] = ^math.Float32bits(float32(own.Value))
		}
	}
}

func showStats(a state.Actor, v View) {
	stats := a.Chunk.Actors.OwnStats.Of(a.Row)
	clear(stats)
	for slot, word := range v[statsWord(a.Rules()):][:len(stats)] {
		if value := float64(math.Float32frombits(^word)); math.Abs(value) <= compiled.MostPoints {
			stats[slot] = components.OwnStat{Value: value, IsSet: true}
		}
	}
}

func viewRare(a state.Actor, v View) {
	viewStats(a, v)
	if a.Is(components.Summoned) {
		v.setID(sideWord(a.Rules()), a.Side())
	}
	if a.Is(components.Paced) && paceWord(a.Rules()) < extensionsWord(a.Rules()) {
		v[paceWord(a.Rules())] = math.Float32bits(a.Fighter().Pace)
	}
}

func showRare(a state.Actor, v View) {
	showStats(a, v)
	set, actors := a.Rules(), a.Chunk.Actors
	if set.Summons && (v.id(sideWord(set)) != 0 || a.World().Expanded()) {
		a.World().Expand()
		side := v.id(sideWord(set))
		*actors.Summonses.Edit(a.Row) = components.Summons{Side: side}
	}
	if paceWord(set) == extensionsWord(set) {
		return
	}
	pace := math.Float32frombits(v[paceWord(set)])
	if pace >= state.SlowestPace && pace <= 1/state.SlowestPace && a.Busy() {
		a.World().Expand()
		actors.Fighters.Edit(a.Row).Pace = pace
		actors.Modes[a.Row].Conditions |= components.Paced
	} else if a.Fighter().Pace != 0 {
		actors.Fighters.Edit(a.Row).Pace = 0
	}
}
