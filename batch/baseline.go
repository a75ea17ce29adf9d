package batch

import (
	"bufio"
	"encoding/binary"
	"fmt"
	"io"
	"math"
	"os"
)

// A baseline holds the first cell's numbers, for each later cell to be paired with run by run.
// They are in a temporary file, so that memory does not grow with the runs.
type baseline struct {
	file   *os.File
	writer *bufio.Writer
	reader *bufio.Reader
	runs   int
}

func newBaseline() (*baseline, error) {
	file, err := os.CreateTemp("", "riposte-sweep-")
	if err != nil {
		return nil, fmt.Errorf("keeping the first cell's metrics: %w", err)
	}
	_ = os.Remove(file.Name()) // where the system allows it, even a kill then leaves nothing behind
	return &baseline{file: file, writer: bufio.NewWriter(file), reader: bufio.NewReader(file)}, nil
}

// pair takes the numbers of every row in order, and gives those of the first cell's run, or NaNs.
func (b *baseline) pair(row *Row, numbers, firsts []float64) error {
	for i := range firsts {
		firsts[i] = math.NaN()
	}
	switch {
	case b == nil:
		return nil
	case row.Cell == 0:
		b.runs++
		return binary.Write(b.writer, binary.LittleEndian, numbers)
	case row.Run >= b.runs:
		return nil
	case row.Run == 0:
		if err := b.writer.Flush(); err != nil {
			return err
		}
		b.reader.Reset(io.NewSectionReader(b.file, 0, math.MaxInt64))
	}
	return binary.Read(b.reader, binary.LittleEndian, firsts)
}

func (b *baseline) close() {
	b.file.Close()
	os.Remove(b.file.Name())
}
