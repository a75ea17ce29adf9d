package replay

import (
	"encoding/binary"
	"fmt"
	"math"
	"math/bits"

	"github.com/riposte-sim/riposte/sim"
)

// The kinds of record that follow the header.
const (
	opCall byte = 1 + iota
	opEdit
	opName
	opStep
	opHashedStep
	opEnd
	opAbandon
)

const (
	maxText           = 1 << 16 // bytes
	maxComponentBytes = 1 << 20 // of one actor
)

// A codec writes values or reads them, whichever it has the means for, so that each layout is given once.
type codec struct {
	w *blockWriter
	r *blockReader
	// lastID is what the next id is counted from, with its slot in the low bits.
	lastID uint64
}

func (c *codec) ok() bool { return c.r == nil && c.w.err == nil || c.r != nil && c.r.err == nil }

func (c *codec) byte(v *byte) {
	switch {
	case c.r == nil:
		c.w.raw = append(c.w.raw, *v)
	case c.r.more():
		*v, c.r.unread = c.r.unread[0], c.r.unread[1:]
	default:
		*v = 0
	}
}

// byteReader is a codec for package binary. On the codec itself, ReadByte would be public in [Player] and [Recorder].
type byteReader struct{ *codec }

func (c byteReader) ReadByte() (b byte, err error) {
	c.byte(&b)
	return b, c.r.err
}

func number[T ~uint8 | ~uint32 | ~uint64 | ~int](c *codec, v *T) {
	if c.r == nil {
		c.w.raw = binary.AppendUvarint(c.w.raw, uint64(*v))
		return
	}
	n, err := binary.ReadUvarint(byteReader{c})
	if *v = T(n); err != nil || uint64(*v) != n {
		*v = 0
		c.r.damaged("a number is too large")
	}
}

// count is a number with a limit, which neither a writer nor a reader may pass.
func (c *codec) count(n, limit int, what string) int {
	wide := uint64(n)
	if number(c, &wide); wide <= uint64(limit) {
		return int(wide)
	}
	c.refuse(fmt.Errorf("the recording has %d %s, which is over the limit of %d", wide, what, limit))
	return 0
}

func (c *codec) refuse(err error) {
	if c.r != nil {
		c.r.fail(err)
	} else if c.w.err == nil {
		c.w.err = err
	}
}

func (c *codec) word(v *uint32) {
	if c.r == nil {
		c.w.raw = order.AppendUint32(c.w.raw, *v)
		return
	}
	var b [4]byte
	for i := range b {
		c.byte(&b[i])
	}
	*v = order.Uint32(b[:])
}

func (c *codec) wide(v *uint64) {
	low, high := uint32(*v), uint32(*v>>32)
	c.word(&low)
	c.word(&high)
	*v = uint64(high)<<32 | uint64(low)
}

func (c *codec) floats(values []float32) {
	for i := range values {
		word := math.Float32bits(values[i])
		if c.word(&word); c.r != nil { // a writer's values may be shared
			values[i] = math.Float32frombits(word)
		}
	}
}

// list goes through a list's items. A reader's list grows only as fast as they really come.
func list[T any](c *codec, items *[]T, limit int, what string, item func(*T)) {
	n := c.count(len(*items), limit, what)
	if c.r != nil {
		*items = (*items)[:0]
	}
	for i := 0; i < n && c.ok(); i++ {
		if c.r != nil {
			*items = append(*items, *new(T))
		} else {
			c.w.spill()
		}
		item(&(*items)[i])
	}
}

func (c *codec) text(v *string) {
	letters := []byte(*v)
	list(c, &letters, maxText, "bytes in a name", c.byte)
	*v = string(letters)
}

// id is written as its distance from the last, which is small when actors come in order.
func (c *codec) id(id *sim.ID) {
	step := int64(bits.RotateLeft64(uint64(*id), 32) - c.lastID)
	zigzag := uint64(step<<1 ^ step>>63)
	number(c, &zigzag)
	c.lastID += zigzag>>1 ^ -(zigzag & 1)
	*id = sim.ID(bits.RotateLeft64(c.lastID, 32))
}

func (c *codec) call(call *sim.Call) {
	number(c, &call.Kind)
	c.id(&call.ID)
	number(c, &call.Other)
	c.text(&call.Name)
	c.floats(call.Vector[:])
	c.floats(call.Facing[:])
	amount := math.Float64bits(call.Amount)
	c.wide(&amount)
	call.Amount = math.Float64frombits(amount)
	number(c, &call.Number)
	if call.Kind == sim.CallSpawnProduct {
		span := call.Span.String()
		if c.text(&span); c.r != nil && call.Span.UnmarshalText([]byte(span)) != nil {
			c.r.damaged("a product's restock is no span of time")
		}
	}
}

// facesMove stands in for a facing that is the same as the move, as most are.
const facesMove sim.EditParts = 1 << 7

func (c *codec) edit(e *sim.Edit) {
	const both = sim.EditMove | sim.EditFacing
	parts := e.Parts
	if same := func(i int) bool { return math.Float32bits(e.Move[i]) == math.Float32bits(e.Facing[i]) }; parts&both == both && same(0) && same(1) {
		parts ^= sim.EditFacing | facesMove
	}
	c.id(&e.ID)
	c.byte((*byte)(&parts))
	if parts&sim.EditMove != 0 {
		c.floats(e.Move[:])
	}
	if parts&sim.EditFacing != 0 {
		c.floats(e.Facing[:])
	}
	if parts&sim.EditHeld != 0 {
		number(c, &e.Held)
	}
	if parts&sim.EditPressed != 0 {
		number(c, &e.Pressed)
	}
	if parts&sim.EditAim != 0 {
		c.floats(e.Aim[:])
	}
	if parts&sim.EditTarget != 0 {
		number(c, &e.Target)
	}
	if parts&sim.EditComponents != 0 {
		list(c, &e.Components, maxComponentBytes, "bytes of components in an actor", c.byte)
	}
	if e.Parts = parts &^ facesMove; parts&facesMove != 0 {
		e.Parts, e.Facing = e.Parts|sim.EditFacing, e.Move
	}
}
