package wire

import (
	"bytes"
	"compress/flate"
	"encoding/binary"
	"fmt"
	"io"
	"math"
	"math/bits"
	"slices"

	"github.com/riposte-sim/riposte/ecs"
)

// maxText is the most bytes in a text.
const maxText = 1 << 16

// Codec writes or reads one file.
type Codec struct {
	// Version is the file's format.
	Version int
	// PackUpTo is the size of the largest block that a writer packs, which costs about 10 ns a byte.
	PackUpTo int
	// Skipping makes a reader pass over the blocks that are skippable.
	Skipping bool

	format *Format
	raw    []byte // what waits to be written, or the block last unpacked
	sum    uint32
	offset int64 // of the next block
	err    error

	out       io.Writer
	skippable bool
	head      []byte
	packed    bytes.Buffer
	packer    *flate.Writer

	in           io.Reader
	body, unread []byte
	unpacker     io.ReadCloser
	scratch      []byte
}

// Reading reports whether the codec reads.
func (c *Codec) Reading() bool { return c.in != nil }

// Err is the first error.
func (c *Codec) Err() error { return c.err }

// OK reports whether there has been no error.
func (c *Codec) OK() bool { return c.err == nil }

// Fail ends the file's use with an error, unless that is nil or there has been one.
func (c *Codec) Fail(err error) {
	if c.err == nil && err != nil {
		c.err, c.unread = err, nil
	}
}

// Damaged fails with what is wrong with the file.
func (c *Codec) Damaged(format string, args ...any) {
	c.Fail(fmt.Errorf("%w: %s", c.format.Damaged, fmt.Sprintf(format, args...)))
}

// Write adds bytes to the stream.
func (c *Codec) Write(data []byte) (int, error) {
	c.raw = append(c.raw, data...)
	c.Spill()
	return len(data), c.err
}

// Read takes bytes from the stream.
func (c *Codec) Read(into []byte) (int, error) {
	if !c.more() {
		return 0, c.err
	}
	n := copy(into, c.unread)
	c.unread = c.unread[n:]
	return n, nil
}

// ReadByte takes one byte from the stream.
func (c *Codec) ReadByte() (byte, error) {
	if !c.more() {
		return 0, c.err
	}
	b := c.unread[0]
	c.unread = c.unread[1:]
	return b, nil
}

// Byte reads or writes one byte.
func Byte[T ~uint8](c *Codec, v *T) {
	if c.Reading() {
		b, _ := c.ReadByte()
		*v = T(b)
	} else {
		c.raw = append(c.raw, byte(*v))
	}
}

// Bool reads or writes a bool as one byte.
func (c *Codec) Bool(v *bool) {
	var b byte
	if *v {
		b = 1
	}
	Byte(c, &b)
	*v = b != 0
}

// Number reads or writes a number as unsigned LEB128.
func Number[T ~uint8 | ~uint16 | ~uint32 | ~uint64 | ~int | ~int32 | ~int64](c *Codec, v *T) {
	if !c.Reading() {
		c.raw = binary.AppendUvarint(c.raw, uint64(*v))
		return
	}
	n, err := binary.ReadUvarint(c)
	*v = T(n)
	if err != nil || uint64(*v) != n {
		*v = 0
		c.Damaged("a number is too large")
	}
}

// Count reads or writes a number with a limit, which neither a writer nor a reader may pass.
func (c *Codec) Count(n, limit int, what string) int {
	wide := uint64(n)
	Number(c, &wide)
	if !c.Within(int(min(wide, math.MaxInt)), limit, what) {
		return 0
	}
	return int(wide)
}

// Within reports whether the file has no more of something than a limit allows, and fails if it has.
func (c *Codec) Within(n, limit int, what string) bool {
	if n > limit {
		c.Fail(fmt.Errorf("the %s has %d %s, which is over the limit of %d", c.format.Noun, n, what, limit))
	}
	return n <= limit
}

// Fixed reads or writes the lowest bytes of a number, little-endian.
func (c *Codec) Fixed(v *uint64, size int) {
	if !c.Reading() {
		c.raw = order.AppendUint64(c.raw, *v)[:len(c.raw)+size]
		return
	}
	*v = 0
	for i := range size {
		b, _ := c.ReadByte()
		*v |= uint64(b) << (8 * i)
	}
}

// Float reads or writes a float32 as four bytes.
func (c *Codec) Float(v *float32) {
	if !c.Reading() {
		c.raw = order.AppendUint32(c.raw, math.Float32bits(*v))
		return
	}
	var word uint64
	c.Fixed(&word, 4)
	*v = math.Float32frombits(uint32(word))
}

// Float64 reads or writes a float64 as eight bytes.
func (c *Codec) Float64(v *float64) {
	word := math.Float64bits(*v)
	c.Fixed(&word, 8)
	*v = math.Float64frombits(word)
}

// Floats reads or writes each value as [Codec.Float] does.
func (c *Codec) Floats(values []float32) {
	if !c.Reading() {
		c.raw = append(c.raw, ecs.Bytes(values)...) // every platform of the engine's is little-endian
		return
	}
	for i := range values {
		c.Float(&values[i])
	}
}

// List reads or writes a count and the items. A reader's list grows only as fast as they really come.
func List[T any](c *Codec, items *[]T, limit int, what string, item func(*T)) {
	n := c.Count(len(*items), limit, what)
	if !c.Reading() {
		for i, all := 0, *items; i < n && c.OK(); i++ {
			item(&all[i])
			c.Spill()
		}
		return
	}
	*items = (*items)[:0]
	for i := 0; i < n && c.OK(); i++ {
		if i == cap(*items) { // by more than append would, which leaves less garbage
			*items = slices.Grow(*items, min(n-i, 3*i+1))
		}
		*items = append(*items, *new(T))
		item(&(*items)[i])
	}
}

// Bytes reads or writes a count and that many bytes.
func (c *Codec) Bytes(v *[]byte, limit int, what string) {
	n := c.Count(len(*v), limit, what)
	if !c.Reading() {
		c.raw = append(c.raw, (*v)[:n]...)
		return
	}
	for *v = (*v)[:0]; len(*v) < n && c.more(); {
		taken := min(n-len(*v), len(c.unread))
		*v, c.unread = append(*v, c.unread[:taken]...), c.unread[taken:]
	}
}

// Text is [Codec.Bytes] for a name.
func (c *Codec) Text(v *string) {
	c.scratch = append(c.scratch[:0], *v...)
	c.Bytes(&c.scratch, maxText, "bytes in a name")
	if c.Reading() {
		*v = string(c.scratch)
	}
}

// FirstID is what to count an id from where no other is near it.
const FirstID ecs.ID = 1

// ID reads or writes an id as its distance from the last, which is small when entities come in order.
// It updates the last.
func (c *Codec) ID(id, last *ecs.ID) {
	slotLow := func(id ecs.ID) uint64 { return bits.RotateLeft64(uint64(id), 32) }
	step := int64(slotLow(*id) - slotLow(*last))
	zigzag := uint64(step<<1 ^ step>>63)
	if c.Reading() {
		Number(c, &zigzag)
		*id = ecs.ID(bits.RotateLeft64(slotLow(*last)+(zigzag>>1^-(zigzag&1)), 32))
	} else {
		c.raw = binary.AppendUvarint(c.raw, zigzag)
	}
	*last = *id
}
