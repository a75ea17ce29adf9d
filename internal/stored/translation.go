package stored

import (
	"math"
	"math/bits"
	"slices"
	"strings"

	"github.com/riposte-sim/riposte/components"
	"github.com/riposte-sim/riposte/ecs"
	"github.com/riposte-sim/riposte/systems/state"
)

// Translation turns the numbers of the game that wrote a file into those of the game that reads it.
type Translation struct {
	from, to         Names
	fromRate, toRate int64
	dictionaries     map[string]*dictionary
}

// NewTranslation returns one between two games, each with its tick rate.
func NewTranslation(from, to Names, fromRate, toRate int) *Translation {
	return &Translation{from, to, int64(fromRate), int64(toRate), map[string]*dictionary{}}
}

// gone stands for a name that the reader's game lacks. Cut to any width, it is past the end of its table.
const gone = math.MaxUint64

// A dictionary translates one vocabulary.
type dictionary struct {
	numbers []uint64
	// same says that the two games have the very same words.
	same bool
}

func (t *Translation) dictionary(vocabulary string) *dictionary {
	if d := t.dictionaries[vocabulary]; d != nil {
		return d
	}
	from, to := t.from[vocabulary], t.to[vocabulary]
	d, numbers := &dictionary{same: slices.Equal(from, to)}, map[string]uint64{}
	// An effect whose action no longer gives it goes on as another of its name, if there is one.
	stem := func(word string) string {
		if vocabulary == effects {
			word, _, _ = strings.Cut(word, joint)
		}
		return word
	}
	for number, word := range slices.Backward(to) {
		numbers[word], numbers[stem(word)] = uint64(number), uint64(number)
	}
	for _, word := range from {
		number, known := numbers[word]
		if !known {
			number, known = numbers[stem(word)]
		}
		if !known {
			number = gone
		}
		d.numbers = append(d.numbers, number)
	}
	t.dictionaries[vocabulary] = d
	return d
}

func (d *dictionary) number(number uint64) uint64 {
	if number >= uint64(len(d.numbers)) {
		return gone
	}
	return d.numbers[number]
}

// set leaves out the members that are gone.
func (d *dictionary) set(set uint64) (translated uint64) {
	if d.same {
		return set
	}
	for ; set != 0; set &= set - 1 {
		translated |= 1 << d.number(uint64(bits.TrailingZeros64(set)))
	}
	return translated
}

// Buttons translates a set of them. One that is gone does nothing.
func (t *Translation) Buttons(set components.Buttons) components.Buttons {
	if set == 0 {
		return 0
	}
	return components.Buttons(t.dictionary(buttons).set(uint64(set)))
}

// hitKeys translates, in place, those of a hit list that stand for pieces of the level. One that is gone is left out.
func (t *Translation) hitKeys(keys []state.HitKey) []state.HitKey {
	d := t.dictionary(pieces)
	if d.same {
		return keys
	}
	kept := keys[:0]
	for _, key := range keys {
		hitbox, _ := key.Split()
		if piece := key.Piece(); piece == 0 {
			kept = append(kept, key)
		} else if number := d.number(uint64(piece)); number != gone {
			kept = append(kept, state.KeyOfPiece(hitbox, int(number)))
		}
	}
	slices.Sort(kept)
	return kept
}

// tick keeps a time's length in seconds, rounded up.
func (t *Translation) tick(tick int64) int64 {
	if tick >= int64(ecs.Never) {
		return tick
	}
	return min((tick*t.toRate+t.fromRate-1)/t.fromRate, int64(ecs.Never))
}

// converter returns what translates a field with some meaning, or nil if the field can stay as it is.
func (t *Translation) converter(meaning string) func(uint64) uint64 {
	vocabulary, isSet := strings.CutPrefix(meaning, setOf)
	switch {
	case meaning == ticks && t.fromRate != t.toRate:
		return func(tick uint64) uint64 { return uint64(t.tick(int64(tick))) }
	case t.dictionary(vocabulary).same:
		return nil
	case isSet:
		return t.dictionary(vocabulary).set
	}
	return t.dictionary(vocabulary).number
}
