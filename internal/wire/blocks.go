package wire

import (
	"bytes"
	"compress/flate"
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc32"
	"io"
	"slices"
)

const (
	// MaxBlock is the most bytes in a block, unpacked.
	MaxBlock  = 1 << 20
	maxPacked = MaxBlock + MaxBlock>>10 // DEFLATE adds a little to what it cannot pack
	// HeadSize is the size of a block's head: its packed size, its unpacked size with the flags, and a checksum.
	HeadSize = 12
)

// These flags are in the top byte of a block's unpacked size.
const (
	plainBlock     = 1 << (24 + iota) // its bytes are not packed
	skippableBlock                    // a reader that seeks can do without it
	blockFlags     = plainBlock | skippableBlock
)

var (
	order      = binary.LittleEndian
	castagnoli = crc32.MakeTable(crc32.Castagnoli)
)

// Format is a kind of file.
type Format struct {
	// Magic is how such a file starts.
	Magic string
	// Version is the one that is written, and the newest that is read.
	Version int
	// Noun names the kind in messages, and Origin says where such files come from.
	Noun, Origin string
	// CutShort and Damaged are the causes that errors wrap.
	CutShort, Damaged error
}

// NewWriter starts a file. Nothing is written until the first block is.
func NewWriter(out io.Writer, format *Format) *Codec {
	return &Codec{format: format, out: out, Version: format.Version}
}

// NewPart returns a writer that keeps its bytes for [Codec.Append], so that another goroutine can fill it.
func (c *Codec) NewPart() *Codec { return &Codec{format: c.format, Version: c.Version} }

// Append moves what a part holds to the stream.
func (c *Codec) Append(part *Codec) {
	c.Fail(part.err)
	c.raw, part.raw = append(c.raw, part.raw...), part.raw[:0]
	c.Spill()
}

// NewReader checks how a file starts. It never reads past the block that holds the last value asked for.
func NewReader(in io.Reader, format *Format) (*Codec, error) {
	head := make([]byte, len(format.Magic)+4)
	n, err := io.ReadFull(in, head)
	c := &Codec{format: format, in: in, offset: int64(len(head))}
	switch known := min(n, len(format.Magic)); {
	case n == 0 && errors.Is(err, io.EOF):
		return nil, errors.New("the file is empty")
	case string(head[:known]) != format.Magic[:known] && (err == nil || errors.Is(err, io.ErrUnexpectedEOF)):
		return nil, fmt.Errorf("this is not a %s: those are made by %s", format.Noun, format.Origin)
	case err != nil:
		c.failToRead(err)
		return nil, c.err
	}
	version := order.Uint32(head[len(format.Magic):])
	if version < 1 || version > uint32(format.Version) {
		return nil, fmt.Errorf("the %s is of format %d, and this build reads up to format %d",
			format.Noun, version, format.Version)
	}
	c.Version = int(version)
	return c, nil
}

// Skippable says whether a reader that seeks can do without the values that are written next.
func (c *Codec) Skippable(skippable bool) {
	if skippable != c.skippable {
		c.Flush()
		c.skippable = skippable
	}
}

// Spill writes what waits if that is much, so that a writer's memory is bounded.
func (c *Codec) Spill() {
	if len(c.raw) >= MaxBlock/8 && c.out != nil {
		c.Flush()
	}
}

// Flush writes all that waits.
func (c *Codec) Flush() {
	for raw := range slices.Chunk(c.raw, MaxBlock) {
		c.writeBlock(raw)
	}
	c.raw = c.raw[:0]
}

func (c *Codec) writeBlock(raw []byte) {
	body, size := raw, uint32(len(raw))
	if len(raw) <= c.PackUpTo {
		body = c.pack(raw)
	} else {
		size |= plainBlock
	}
	if c.skippable {
		size |= skippableBlock
	}
	head := c.head[:0]
	if c.offset == 0 {
		head = order.AppendUint32(append(head, c.format.Magic...), uint32(c.Version))
	}
	head = order.AppendUint32(order.AppendUint32(head, uint32(len(body))), size)
	c.addToSum(head[len(head)-8:], body)
	c.head = order.AppendUint32(head, c.sum)
	for _, part := range [...][]byte{c.head, body} {
		if c.err == nil {
			_, c.err = c.out.Write(part)
			c.offset += int64(len(part))
		}
	}
}

func (c *Codec) pack(raw []byte) []byte {
	if c.packer == nil {
		c.packer, _ = flate.NewWriter(nil, flate.BestSpeed) // the level is a valid one
	}
	c.packed.Reset()
	c.packer.Reset(&c.packed)
	_, _ = c.packer.Write(raw) // to memory, which cannot fail
	_ = c.packer.Close()
	return c.packed.Bytes()
}

// addToSum goes on from the last block's checksum, so that blocks cannot be left out or swapped.
func (c *Codec) addToSum(sizes, body []byte) {
	c.sum = crc32.Update(crc32.Update(c.sum, castagnoli, sizes), castagnoli, body)
}

func (c *Codec) failToRead(err error) {
	if errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) {
		err = c.format.CutShort
	}
	c.Fail(err)
}

// more reads blocks until there are unread bytes, and reports whether there are.
func (c *Codec) more() bool {
	for len(c.unread) == 0 && c.err == nil {
		c.readBlock()
	}
	return c.err == nil
}

func (c *Codec) readBlock() {
	var head [HeadSize]byte
	if _, err := io.ReadFull(c.in, head[:]); err != nil {
		c.failToRead(err)
		return
	}
	stored, word, at := order.Uint32(head[:]), order.Uint32(head[4:]), c.offset
	size := word &^ blockFlags
	if stored > maxPacked || size > MaxBlock || size == 0 {
		c.Damaged("the block at byte %d is empty, or over the limit of %d bytes", at, MaxBlock)
		return
	}
	c.body = slices.Grow(c.body[:0], int(stored))[:stored]
	if _, err := io.ReadFull(c.in, c.body); err != nil {
		c.failToRead(err)
		return
	}
	c.addToSum(head[:8], c.body)
	c.offset += HeadSize + int64(stored)
	switch {
	case c.sum != order.Uint32(head[8:]):
		c.Damaged("the block at byte %d fails its checksum", at)
	case c.Skipping && word&skippableBlock != 0:
	case word&plainBlock != 0:
		c.unread = c.body
	case c.unpack(int(size)) != nil:
		c.Damaged("the block at byte %d does not unpack", at)
	default:
		c.unread = c.raw
	}
}

func (c *Codec) unpack(size int) error {
	if c.unpacker == nil {
		c.unpacker = flate.NewReader(bytes.NewReader(nil))
	}
	if err := c.unpacker.(flate.Resetter).Reset(bytes.NewReader(c.body), nil); err != nil {
		return err
	}
	c.raw = slices.Grow(c.raw[:0], size)[:size]
	_, err := io.ReadFull(c.unpacker, c.raw)
	return err
}

// Unread is how many bytes of the block in hand are still to be read.
func (c *Codec) Unread() int { return len(c.unread) }
