package cli

import (
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/riposte-sim/riposte/batch"
	"github.com/riposte-sim/riposte/cli/internal/output"
	"github.com/riposte-sim/riposte/report"
)

// journalEnding is added to the name of --out for the file that keeps finished runs until the end.
const journalEnding = ".resume"

// sweepFiles is --report, and --out with its journal. Each is there only if it has a path.
type sweepFiles struct {
	path, pagePath string
	set            *output.Set
	rows, page     *output.File
	table          *rowFile       // over rows
	journal        *batch.Journal // nil for a stream
	closed         bool
}

func (f *sweepFiles) onStdout() bool {
	return f.rows != nil && f.rows.Stdout || f.page != nil && f.page.Stdout
}

func (f *sweepFiles) open(a *app, plan *batch.Plan, asJSON bool, options *batch.Options) (err error) {
	f.set = output.NewSet(a.stdout, a.stderr, slices.Collect(maps.Keys(plan.Bundle.Files)))
	f.page, err = openPage(f.set, f.pagePath, asJSON)
	if err != nil || f.path == "" {
		return err
	}
	var chosen *format
	f.rows, chosen, err = openOutput(f.set, "--out", f.path, rowFormats...)
	if err != nil {
		return err
	}
	if f.rows.Stdout && asJSON {
		return badInput{errors.New("--json and --out both write to standard output: give --out a file")}
	}
	info, err := os.Stat(f.path)
	isStream := f.rows.Stdout || err == nil && !info.Mode().IsRegular() || strings.HasPrefix(f.path, "/dev/")
	if !isStream {
		if samePath(f.pagePath, f.path+journalEnding) {
			return badInput{fmt.Errorf("--report %s: --out keeps its finished runs there", f.pagePath)}
		}
		build, err := batch.Build()
		if err != nil {
			return err
		}
		f.journal, err = batch.OpenJournal(f.path+journalEnding, plan, build)
		if errors.Is(err, batch.ErrOtherSweep) {
			return badInput{fmt.Errorf("%w\nDelete that file to start again, or give another --out", err)}
		} else if err != nil {
			return badPath(err)
		}
	}
	f.table = &rowFile{format: chosen, out: f.rows}
	columns := columnsOf(plan)
	options.Journal, options.Row = f.journal, newRowWriter(f.table, plan, columns).write
	return f.table.begin(columns)
}

// samePath also serves for files that are not there yet.
func samePath(a, b string) bool {
	folderA, _ := os.Stat(filepath.Dir(a))
	folderB, _ := os.Stat(filepath.Dir(b))
	return os.SameFile(folderA, folderB) && strings.EqualFold(filepath.Base(a), filepath.Base(b))
}

// openPage opens --report, and gives nil for no path.
func openPage(set *output.Set, path string, asJSON bool) (page *output.File, err error) {
	if path == "" {
		return page, err
	}
	page, _, err = openOutput(set, "--report", path, htmlPage)
	if err != nil {
		return nil, err
	}
	if page.Stdout && asJSON {
		return nil, badInput{errors.New("--json and --report both write to standard output: give --report a file")}
	}
	return page, nil
}

func (f *sweepFiles) commit(summary *batch.Summary) error {
	if err := f.table.end(); err != nil {
		return err
	}
	if f.page != nil {
		if err := report.WriteSweep(f.page, summary); err != nil {
			return err
		}
	}
	if err := f.set.Commit(); err != nil || f.journal == nil {
		return err
	}
	f.closed = true
	return f.journal.Remove()
}

func (f *sweepFiles) discard() {
	if f.set != nil {
		f.set.Discard()
	}
	if f.journal != nil && !f.closed {
		f.journal.Close()
	}
}

// explain adds to the error that ended a sweep how to go on.
func (f *sweepFiles) explain(err error) error {
	if f.journal == nil || f.closed || f.journal.Resumed+f.journal.Added == 0 {
		return err
	}
	if errors.Is(err, errInterrupted) {
		err = errors.New("interrupted")
	}
	return fmt.Errorf("%w\nThe finished runs are in %s: give the same command to go on", err, f.path+journalEnding)
}

// A rowWriter writes a line for each run.
type rowWriter struct {
	out     *rowFile
	plan    *batch.Plan
	isTable bool
	// before is the text before each column's value, and end that after the last.
	before []string
	end    string
	cell   int
	values []string // the cell's, quoted
	fields []string
	line   []byte
}

func columnsOf(plan *batch.Plan) (columns []string) {
	for _, axis := range plan.Axes {
		columns = append(columns, axis.Path)
	}
	columns = append(columns, "run", "seed", "hash", "passed")
	for _, name := range plan.Metrics {
		for name == "error" || slices.Contains(columns, name) {
			name = "metrics." + name
		}
		columns = append(columns, name)
	}
	return append(columns, "error")
}

func newRowWriter(out *rowFile, plan *batch.Plan, columns []string) *rowWriter {
	w := &rowWriter{out: out, plan: plan, isTable: out.separator() != 0, end: "}\n", cell: -1}
	if w.isTable {
		w.end = "\n"
		w.before = append([]string{""}, slices.Repeat([]string{string(out.separator())}, len(columns)-1)...)
	} else {
		w.before = quoteAll(columns, func(name string) string { return "," + jsonString(name) + ":" })
		w.before[0] = "{" + w.before[0][1:]
	}
	return w
}

// bareValue is a varied value that needs no quotes in any format.
var bareValue = regexp.MustCompile(`^(true|false|-?(0|[1-9]\d*)(\.\d+)?([eE][-+]?\d+)?)$`)

func (w *rowWriter) write(row *batch.Row) error {
	if row.Cell != w.cell {
		w.cell, w.values = row.Cell, quoteAll(w.plan.Values(row.Cell), func(value string) string {
			if bareValue.MatchString(value) {
				return value
			}
			return w.out.quote(value)
		})
	}
	hash := row.Hash
	if !w.isTable {
		hash = jsonString(hash)
	}
	w.fields = append(w.fields[:0], w.values...)
	w.fields = append(w.fields, strconv.Itoa(row.Run), strconv.FormatUint(row.Seed, 10))
	w.fields = append(w.fields, hash, strconv.FormatBool(row.Passed))
	for i := range w.plan.Metrics {
		var value batch.Value
		if row.Error == "" {
			value = row.Metrics[i]
		}
		w.fields = append(w.fields, w.field(value))
	}
	if row.Error != "" {
		w.fields = append(w.fields, w.out.quote(row.Error))
	} else if w.isTable {
		w.fields = append(w.fields, "")
	}
	w.line = w.line[:0]
	for i, field := range w.fields {
		w.line = append(append(w.line, w.before[i]...), field...)
	}
	w.line = append(w.line, w.end...)
	return w.out.write(w.line)
}

func (w *rowWriter) field(value batch.Value) string {
	switch kind, _ := value.Read(); {
	case kind == batch.Text:
		return w.out.quote(value.Text())
	case kind != batch.Undecided:
		return string(value)
	case w.isTable:
		return ""
	default:
		return "null"
	}
}
