package stored

import (
	"cmp"
	"encoding/binary"
	"math"
	"reflect"
	"slices"
	"strconv"

	"github.com/riposte-sim/riposte/ecs"
	"github.com/riposte-sim/riposte/internal/wire"
)

// MaxValueSize is the most bytes that one entity has in a column, and in all extensions' components together.
const MaxValueSize = 1 << 20

// Layout says what the bytes of some components are, one after another.
type Layout []Field

// Field is one number or boolean.
type Field struct {
	// Component is the name of what it is part of, and Key the path from there, such as .Direction[1].
	Component, Key string
	kind           numberKind
	// meaning is empty for a plain number. See meanings.
	meaning string
	offset  int
}

// Name is the component's and the key.
func (f *Field) Name() string { return f.Component + f.Key }

// A numberKind is a letter, for a boolean or a signed, unsigned or floating number, and a size in bytes.
type numberKind struct{ letter, size uint8 }

func kindOf(field ecs.Field) numberKind {
	// In Go their names start with b, i, u and f.
	return numberKind{field.Kind.String()[0], uint8(field.Size)}
}

func (k numberKind) valid() bool {
	sizes := map[uint8][]uint8{'b': {1}, 'i': {1, 2, 4, 8}, 'u': {1, 2, 4, 8}, 'f': {4, 8}}
	return slices.Contains(sizes[k.letter], k.size)
}

// LayoutOf describes one value of each of some columns.
func LayoutOf(columns ...ecs.RawColumn) (layout Layout) {
	for _, column := range columns {
		start := layout.Size()
		for _, field := range ecs.FieldsOf(column.Type) {
			meaning := meanings[field.Type]
			if field.Kind == reflect.Uint16 {
				meaning = cmp.Or(meaning, field.Tag.Get("names"))
			}
			layout = append(layout, Field{column.Name, field.Key, kindOf(field), meaning, start + field.Offset})
		}
	}
	return layout
}

// Size is the bytes that it describes.
func (l Layout) Size() int {
	if len(l) == 0 {
		return 0
	}
	last := &l[len(l)-1]
	return last.offset + int(last.kind.size)
}

// Code writes or reads the layout.
func (l *Layout) Code(c *wire.Codec) {
	const mostBytes = 64 << 20
	offset, names := 0, 0
	wire.List(c, (*[]Field)(l), MaxValueSize, "fields", func(f *Field) {
		c.Text(&f.Component)
		c.Text(&f.Key)
		c.Text(&f.meaning)
		wire.Byte(c, &f.kind.letter)
		wire.Byte(c, &f.kind.size)
		if c.Reading() {
			f.offset = offset
		}
		offset, names = offset+int(f.kind.size), names+len(f.Component)+len(f.Key)+len(f.meaning)
		if !f.kind.valid() {
			c.Damaged("the field %q is of no known type", f.Name())
		}
		c.Within(offset, MaxValueSize, "bytes in a component")
		c.Within(names, mostBytes, "bytes in the names of its fields")
	})
}

// bits reads the field from a value. A signed number has its sign extended.
func (f *Field) bits(value []byte) uint64 {
	var word uint64
	switch at := value[f.offset:]; f.kind.size {
	case 1:
		word = uint64(at[0])
	case 2:
		word = uint64(binary.LittleEndian.Uint16(at))
	case 4:
		word = uint64(binary.LittleEndian.Uint32(at))
	default:
		word = binary.LittleEndian.Uint64(at)
	}
	if unused := 64 - 8*f.kind.size; f.kind.letter == 'i' {
		word = uint64(int64(word) << unused >> unused)
	}
	return word
}

func (f *Field) setBits(value []byte, word uint64) {
	var wide [8]byte
	binary.LittleEndian.PutUint64(wide[:], word)
	copy(value[f.offset:][:f.kind.size], wide[:])
}

// Text writes out the field of a value.
func (f *Field) Text(value []byte) string {
	switch word := f.bits(value); f.kind.letter {
	case 'b':
		return strconv.FormatBool(word != 0)
	case 'i':
		return strconv.FormatInt(int64(word), 10)
	case 'u':
		return strconv.FormatUint(word, 10)
	default:
		return strconv.FormatFloat(f.kind.number(word)+0, 'g', -1, 8*int(f.kind.size))
	}
}

// IsName reports whether the field stands for a name or a set of them, and so has other numbers in another game.
func (f *Field) IsName() bool { return f.meaning != "" && f.meaning != ticks }

// number is rounded for a whole one of over 53 bits.
func (k numberKind) number(word uint64) float64 {
	switch {
	case k.letter == 'i':
		return float64(int64(word))
	case k.letter != 'f':
		return float64(word)
	case k.size == 4:
		return float64(math.Float32frombits(uint32(word)))
	}
	return math.Float64frombits(word)
}

// from converts a number of another kind. It reports false if this kind cannot hold it, short of a float's rounding.
func (k numberKind) from(other numberKind, word uint64) (converted uint64, fits bool) {
	number := other.number(word)
	switch {
	case k == numberKind{'f', 8}:
		return math.Float64bits(number), true
	case k == numberKind{'f', 4}:
		return uint64(math.Float32bits(float32(number))), !(math.Abs(number) > math.MaxFloat32)
	case other.letter == 'f' && (number != math.Trunc(number) || math.Abs(number) >= 1<<63):
		return 0, false
	case other.letter == 'f':
		word = uint64(int64(number))
	}
	width := 8 * k.size
	switch k.letter {
	case 'b':
		return word, word <= 1
	case 'u':
		return word, number >= 0 && word>>width == 0
	}
	sign := int64(word) >> (width - 1)
	return word, sign == 0 || sign == -1 && number < 0
}
