package replay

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
	// Format is the version of the files that this package writes, and the newest that it reads.
	Format = 1
	// Magic is how a recording starts. Anything that treats it as text damages these bytes.
	Magic = "\x89RIPOSTE\r\n\x1a\n"

	maxBlock  = 1 << 20                 // bytes before packing
	maxPacked = maxBlock + maxBlock>>10 // DEFLATE adds a little to what it cannot pack
	headSize  = 12
)

// Why a recording cannot be played to its end, for [errors.Is].
var (
	ErrCutShort = errors.New("the recording is cut short")
	ErrDamaged  = errors.New("the recording is damaged")
	// ErrAbandoned is a match that went on after its recorder had to stop.
	ErrAbandoned = errors.New("the recording was stopped early")
)

var (
	order      = binary.LittleEndian
	castagnoli = crc32.MakeTable(crc32.Castagnoli)
)

// A blockWriter cuts a stream of bytes into packed blocks. Each one's checksum goes on from the last.
type blockWriter struct {
	out    io.Writer
	raw    []byte // not yet in a block
	packed bytes.Buffer
	packer *flate.Writer
	sum    uint32
	err    error
}

func (w *blockWriter) start() {
	w.packer, _ = flate.NewWriter(nil, flate.BestSpeed) // the level is a valid one
	_, w.err = w.out.Write(order.AppendUint32([]byte(Magic), Format))
}

// spill bounds the memory that waits.
func (w *blockWriter) spill() {
	if len(w.raw) >= maxBlock/2 {
		w.flush()
	}
}

func (w *blockWriter) flush() {
	for raw := range slices.Chunk(w.raw, maxBlock) {
		if w.err != nil {
			break
		}
		w.packed.Reset()
		w.packed.Write(make([]byte, headSize))
		w.packer.Reset(&w.packed)
		_, _ = w.packer.Write(raw) // to memory, which cannot fail
		_ = w.packer.Close()
		block := w.packed.Bytes()
		order.PutUint32(block, uint32(len(block)-headSize))
		order.PutUint32(block[4:], uint32(len(raw)))
		w.sum = checksum(w.sum, block[:headSize], block[headSize:])
		order.PutUint32(block[8:], w.sum)
		_, w.err = w.out.Write(block)
	}
	w.raw = w.raw[:0]
}

func checksum(last uint32, head, packed []byte) uint32 {
	return crc32.Update(crc32.Update(last, castagnoli, head[:8]), castagnoli, packed)
}

// A blockReader is the reverse of a blockWriter. After its first error it reads zeros.
type blockReader struct {
	in          io.Reader
	raw, packed []byte
	unread      []byte // of raw
	unpacker    io.ReadCloser
	sum         uint32
	offset      int64 // of the next block
	err         error
}

func (r *blockReader) start() error {
	head := make([]byte, len(Magic)+4)
	n, err := io.ReadFull(r.in, head)
	switch known := min(n, len(Magic)); {
	case n == 0 && errors.Is(err, io.EOF):
		return errors.New("the file is empty")
	case string(head[:known]) != Magic[:known]:
		return errors.New("this is not a recording: those are made by run --record")
	case err != nil:
		return cut(err)
	}
	if format := order.Uint32(head[len(Magic):]); format < 1 || format > Format {
		return fmt.Errorf("the recording is of format %d, and this build reads up to format %d", format, Format)
	}
	r.offset, r.unpacker = int64(len(head)), flate.NewReader(bytes.NewReader(nil))
	return nil
}

func cut(err error) error {
	if errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) {
		return ErrCutShort
	}
	return err
}

func (r *blockReader) fail(err error) {
	if r.unread = nil; r.err == nil {
		r.err = err
	}
}

func (r *blockReader) damaged(format string, args ...any) {
	r.fail(fmt.Errorf("%w: %s", ErrDamaged, fmt.Sprintf(format, args...)))
}

// more makes sure of some unread bytes.
func (r *blockReader) more() bool {
	if len(r.unread) == 0 && r.err == nil {
		r.nextBlock()
	}
	return r.err == nil
}

func (r *blockReader) nextBlock() {
	var head [headSize]byte
	if _, err := io.ReadFull(r.in, head[:]); err != nil {
		r.fail(cut(err))
		return
	}
	packed, raw := order.Uint32(head[:]), order.Uint32(head[4:])
	if packed > maxPacked || raw > maxBlock || raw == 0 {
		r.damaged("the block at byte %d is empty, or over the limit of %d bytes", r.offset, maxBlock)
		return
	}
	r.packed = slices.Grow(r.packed[:0], int(packed))[:packed]
	if _, err := io.ReadFull(r.in, r.packed); err != nil {
		r.fail(cut(err))
		return
	}
	if r.sum = checksum(r.sum, head[:], r.packed); r.sum != order.Uint32(head[8:]) {
		r.damaged("the block at byte %d fails its checksum", r.offset)
		return
	}
	r.raw = slices.Grow(r.raw[:0], int(raw))[:raw]
	err := r.unpacker.(flate.Resetter).Reset(bytes.NewReader(r.packed), nil)
	if _, unpacking := io.ReadFull(r.unpacker, r.raw); err != nil || unpacking != nil {
		r.damaged("the block at byte %d does not unpack", r.offset)
		return
	}
	r.unread, r.offset = r.raw, r.offset+headSize+int64(packed)
}
