package stored

import (
	"fmt"
	"maps"
	"math"
	"reflect"
	"slices"
	"strings"

	"github.com/riposte-sim/riposte/components"
	"github.com/riposte-sim/riposte/ecs"
	"github.com/riposte-sim/riposte/internal/compiled"
	"github.com/riposte-sim/riposte/internal/wire"
)

// Names lists what a game's numbers stand for, by vocabulary. Files hold these words.
type Names map[string][]string

// The vocabularies. Each character also has one for each column that has slots: see slotsOf.
const (
	characters = "character"
	actions    = string(components.ActionWords)
	effects    = "effect"
	buttons    = string(components.ButtonWords)
	modes      = string(components.ModeWords)
	kinds      = "event"
	conditions = "condition"
	reasons    = string(components.ReasonWords)
	whys       = string(components.WhyWords)
	phases     = string(components.PhaseWords)
	outcomes   = string(components.OutcomeWords)
	pieces     = string(components.PieceWords)
	// forms is the characters again, numbered from 1.
	forms = "form"
)

// What a field can hold besides a number of a vocabulary: a set of such numbers, or a time.
const (
	setOf = "set of "
	ticks = "ticks"
)

// meanings says what a field of a type holds. A field of a plain type says so with a tag, as `names:"effect"`.
var meanings = map[reflect.Type]string{
	reflect.TypeFor[components.ActionID]():     actions,
	reflect.TypeFor[components.Button]():       buttons,
	reflect.TypeFor[components.Buttons]():      setOf + buttons,
	reflect.TypeFor[components.Mode]():         modes,
	reflect.TypeFor[components.EventKind]():    kinds,
	reflect.TypeFor[components.Conditions]():   setOf + conditions,
	reflect.TypeFor[components.Reason]():       reasons,
	reflect.TypeFor[components.Why]():          whys,
	reflect.TypeFor[components.ProductPhase](): phases,
	reflect.TypeFor[ecs.Tick]():                ticks,
	reflect.TypeFor[components.LocalTick]():    ticks,
}

// The columns whose slots belong to a character's actions, resources, buttons, reactions or stats.
const (
	cooldownColumn = "Cooldown"
	resourceColumn = "Resource"
	airUsesColumn  = "AirUses"
	levelColumn    = "SkillLevel"
	modifierColumn = "Grip"
	stickColumn    = "PressStick"
	reactionColumn = "Reaction"
	statColumn     = "OwnStat"
)

// joint is between the parts of a word, such as a character and its action. No name has a control character.
const joint = "\n"

func slotsOf(column, character string) string { return column + joint + character }

// NamesOf lists a game's names. Events is those of its kinds of event.
func NamesOf(set *compiled.RuleSet, events []string) Names {
	n := Names{
		actions: {""}, effects: {""}, buttons: set.Buttons, modes: set.ModeNames, kinds: events,
		conditions: components.ConditionNames(), reasons: components.ReasonWords.Words(nil),
		whys: components.WhyWords.Words(nil), phases: components.PhaseWords.Words(nil),
		outcomes: set.Names.Outcomes.Words, forms: append([]string{""}, set.Names.Characters.Words...),
	}
	if names := set.Names.Pieces.Words; len(names) > 0 {
		n[pieces] = append([]string{""}, names...)
	}
	for i := range set.Characters {
		n.addCharacter(&set.Characters[i], set.Buttons)
		for _, cooldown := range set.ReactionCooldowns(&set.Characters[i]) {
			vocabulary := slotsOf(reactionColumn, set.Characters[i].Name)
			n[vocabulary] = append(n[vocabulary], cooldown.Path)
		}
		for _, stat := range set.SettableStats {
			vocabulary := slotsOf(statColumn, set.Characters[i].Name)
			n[vocabulary] = append(n[vocabulary], set.Names.Stats.Words[stat])
		}
	}
	// Several actions can give an effect of one name, each with its own numbers.
	repeats := map[string]int{}
	for _, effect := range set.Effects[1:] {
		word := effect.Name + joint + n[actions][effect.Action]
		repeats[word]++
		n[effects] = append(n[effects], fmt.Sprint(word, joint, repeats[word]))
	}
	return n
}

// ButtonNames is the names of a game of which only the buttons are known.
func ButtonNames(words []string) Names { return Names{buttons: words} }

func (n Names) addCharacter(character *compiled.Character, buttons []string) {
	add := func(vocabulary, word string) { n[vocabulary] = append(n[vocabulary], word) }
	add(characters, character.Name)
	for _, resource := range character.Resources {
		add(slotsOf(resourceColumn, character.Name), resource.Name)
	}
	for left := character.Modifiable; left != 0; left &= left - 1 {
		add(slotsOf(modifierColumn, character.Name), buttons[left.First()])
		if character.Guarded {
			add(slotsOf(stickColumn, character.Name), buttons[left.First()])
		}
	}
	for _, action := range character.Actions { // slots are given out in this order
		add(actions, character.Name+joint+action.Name)
		if action.Cooldown > 0 {
			add(slotsOf(cooldownColumn, character.Name), action.Name)
		}
		if action.PerAir > 0 {
			add(slotsOf(airUsesColumn, character.Name), action.Name)
		}
		if action.Skill != nil && action.Skill.LevelSlot >= 0 {
			add(slotsOf(levelColumn, character.Name), action.Name)
		}
	}
}

// word returns what a number stands for, as people know it. It is empty for one that stands for nothing.
func (n Names) word(vocabulary string, number uint64) string {
	if number >= uint64(len(n[vocabulary])) {
		return ""
	}
	word := n[vocabulary][number]
	if vocabulary == effects {
		word, _, _ = strings.Cut(word, joint)
	}
	return strings.ReplaceAll(word, joint, ".")
}

// Code writes or reads the names.
func (n *Names) Code(c *wire.Codec) {
	const mostVocabularies, mostWords, mostBytes = 1 << 19, math.MaxUint16 + 1, 64 << 20
	if c.Reading() {
		*n = Names{}
	}
	vocabularies, size := slices.Sorted(maps.Keys(*n)), 0
	text := func(text *string) {
		const overhead = 16 // of a string in memory
		c.Text(text)
		size += len(*text) + overhead
		c.Within(size, mostBytes, "bytes of names")
	}
	wire.List(c, &vocabularies, mostVocabularies, "lists of names", func(vocabulary *string) {
		text(vocabulary)
		words := (*n)[*vocabulary]
		wire.List(c, &words, mostWords, "names in a list", text)
		if c.Reading() {
			(*n)[*vocabulary] = words
		}
	})
}
