package batch

import (
	"bufio"
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"hash/crc32"
	"io"
	"os"
	"time"
)

const (
	journalMark    = "riposte-sweep "
	journalVersion = 1
	// syncEvery bounds what a power cut can lose. A kill loses nothing that was written.
	syncEvery = time.Second
)

// ErrOtherSweep is a journal that cannot be gone on with. It has been left as it was.
var ErrOtherSweep = errors.New("cannot resume")

// Journal is a file of finished runs. Its first line has the version, the build and the plan's digest.
// Each other line is a CRC-32 and the rows of a range, as JSON.
type Journal struct {
	plan   *Plan
	file   *os.File
	start  int64 // of the first range
	synced time.Time
	// Resumed counts the runs that [Sweep] found in it, and Added those that it wrote.
	Resumed, Added int
}

// OpenJournal opens or creates the journal of a plan, for one [Sweep]. For the build, see [Build].
func OpenJournal(path string, plan *Plan, build string) (*Journal, error) {
	file, err := os.OpenFile(path, os.O_RDWR|os.O_CREATE, 0o666)
	if err != nil {
		return nil, err
	}
	j := &Journal{plan: plan, file: file, synced: time.Now()}
	if err := j.begin(build); err != nil {
		file.Close()
		return nil, err
	}
	return j, nil
}

func (j *Journal) begin(build string) error {
	header := fmt.Appendf(nil, "%s%d %s %s\n", journalMark, journalVersion, build, j.plan.Digest())
	j.start = int64(len(header))
	found, err := io.ReadAll(io.LimitReader(j.file, j.start))
	if err != nil || bytes.Equal(found, header) {
		return err
	}
	if bytes.HasPrefix(header, found) { // new, or cut short before any run
		_, err = j.file.WriteAt(header, 0)
		if err != nil {
			_ = j.Remove() // the failure to write is the one to report
		}
		return err
	}
	var version int
	var itsBuild string
	_, _ = fmt.Sscanf(string(found), journalMark+"%d %s", &version, &itsBuild) // what is missing stays zero
	cause := "the scenario's files, the values, the seed or the number of runs have changed"
	switch {
	case version == 0:
		cause = "it is not the file of a sweep"
	case version != journalVersion:
		cause = fmt.Sprintf("it is of version %d, and this program reads %d", version, journalVersion)
	case itsBuild != build:
		cause = "another build of this program wrote it"
	}
	return fmt.Errorf("%w from %s: %s", ErrOtherSweep, j.file.Name(), cause)
}

// replay gives each range that is whole, and cuts the file at the first that is not.
func (j *Journal) replay(ctx context.Context, take func([]Row) error) error {
	end := j.start
	if _, err := j.file.Seek(end, io.SeekStart); err != nil {
		return err
	}
	for reader := bufio.NewReader(j.file); ctx.Err() == nil; {
		line, err := reader.ReadBytes('\n')
		if err != nil && !errors.Is(err, io.EOF) {
			return err
		}
		rows := j.decode(line)
		if rows == nil {
			_, err := j.file.Seek(end, io.SeekStart)
			return errors.Join(err, j.file.Truncate(end))
		}
		end, j.Resumed = end+int64(len(line)), j.Resumed+len(rows)
		if err := take(rows); err != nil {
			return err
		}
	}
	return ctx.Err()
}

func journalLine(text []byte) []byte {
	return fmt.Appendf(nil, "%08x %s\n", crc32.ChecksumIEEE(text), text)
}

func (j *Journal) decode(line []byte) (rows []Row) {
	_, text, _ := bytes.Cut(bytes.TrimSuffix(line, []byte("\n")), []byte(" "))
	if !bytes.Equal(line, journalLine(text)) || json.Unmarshal(text, &rows) != nil || len(rows) == 0 ||
		j.plan.CheckRows(Range{rows[0].Cell, rows[0].Run, len(rows)}, rows) != nil {
		return nil
	}
	return rows
}

func (j *Journal) add(rows []Row) error {
	text, err := json.Marshal(rows)
	if err != nil {
		return err
	}
	if written, err := j.file.Write(journalLine(text)); err != nil {
		if end, failed := j.file.Seek(-int64(written), io.SeekCurrent); failed == nil {
			_ = j.file.Truncate(end) // or else the next attempt cuts it
		}
		return err
	}
	j.Added += len(rows)
	if time.Since(j.synced) < syncEvery {
		return nil
	}
	j.synced = time.Now()
	return j.file.Sync()
}

// Close keeps the file for another attempt, unless it holds no run.
func (j *Journal) Close() error {
	if info, err := j.file.Stat(); err == nil && info.Size() <= j.start {
		return j.Remove()
	}
	return errors.Join(j.file.Sync(), j.file.Close())
}

// Remove closes and deletes the file, once the results are safe elsewhere.
func (j *Journal) Remove() error { return errors.Join(j.file.Close(), os.Remove(j.file.Name())) }
