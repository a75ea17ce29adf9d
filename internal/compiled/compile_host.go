package compiled

import (
	"math"
	"reflect"
	"slices"

	"github.com/riposte-sim/riposte/internal/facts"
)

// ForHost is what a character keeps for a game's Go code.
type ForHost struct {
	// Effects is the kinds of those that it lists by name.
	Effects []uint16
	// Stats is those of [RuleSet.SettableStats] that it lists.
	Stats []uint16
}

// Any reports whether there is anything.
func (f *ForHost) Any() bool { return len(f.Effects)+len(f.Stats) > 0 }

func (s site) forHost() {
	k, set := s.owner, s.set
	for _, name := range k.Definition.SettableStats {
		stat := set.Names.Stats.Number(name)
		k.ForHost.Stats = append(k.ForHost.Stats, stat)
		if !slices.Contains(set.SettableStats, stat) {
			set.SettableStats = append(set.SettableStats, stat)
		}
		k.Modified = k.Modified || stat < facts.EngineStats
		s.noteStat(stat)
	}
	for _, name := range sortedKeys(k.Definition.Effects) {
		k.ForHost.Effects = append(k.ForHost.Effects, s.listedEffect(name))
	}
}

// listedEffect compiles one, unless an earlier character lists the same, as all do that inherit it.
func (s site) listedEffect(name string) (kind uint16) {
	set, e := s.set, s.owner.Definition.Effects[name]
	family := set.Names.Effects.Number(name)
	for i := 0; &set.Characters[i] != s.owner; i++ {
		if other := &set.Characters[i]; reflect.DeepEqual(other.Definition.Effects[name], e) {
			return set.listedBy(other, family)
		}
	}
	if len(set.Effects) > math.MaxUint16 {
		s.refuse(s.characterPath, "a game has at most %d effects", math.MaxUint16)
		return 0
	}
	kind, set.Effects = uint16(len(set.Effects)), append(set.Effects, Effect{}) // before those of its reactions
	s.scope.Own, s.scope.Other, s.sheet, e.Name = nil, true, new(Sheet), name
	effect := s.at("effects."+name).effect(kind, name, e)
	set.Effects[kind] = effect
	return kind
}

func (s *RuleSet) listedBy(k *Character, family uint16) (kind uint16) {
	for _, kind := range k.ForHost.Effects {
		if s.Effects[kind].Family == family {
			return kind
		}
	}
	return 0
}

// EffectNamed finds the kind that a name means for an actor of some character: the one that this lists, or else that
// any lists, or else the first that a rule gives.
func (s *RuleSet) EffectNamed(k *Character, family uint16) uint16 {
	kind := s.listedBy(k, family)
	for i := 0; kind == 0 && i < len(s.Characters); i++ {
		kind = s.listedBy(&s.Characters[i], family)
	}
	for i := 1; kind == 0 && i < len(s.Effects); i++ {
		if s.Effects[i].Family == family {
			kind = uint16(i)
		}
	}
	return kind
}

// StatSlot finds where an actor of some character keeps its own value of a stat, or returns -1.
func (s *RuleSet) StatSlot(k *Character, stat uint16) int {
	if !slices.Contains(k.ForHost.Stats, stat) {
		return -1
	}
	return slices.Index(s.SettableStats, stat)
}
