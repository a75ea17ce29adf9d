package cli

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"

	"github.com/riposte-sim/riposte/cli/internal/output"
	"github.com/riposte-sim/riposte/internal/document"
	"github.com/riposte-sim/riposte/scenarios"
)

// openOutput starts the output of a flag, in the one of its formats that the path's name promises.
func openOutput(set *output.Set, flag, path string, offered ...*format) (*output.File, *format, error) {
	file, err := set.Open(flag, path)
	if err != nil {
		return nil, nil, badPath(err)
	}
	var chosen *format
	err = checkOutputName(path)
	if err == nil {
		chosen, err = chooseFormat(path, offered...)
	}
	if err != nil {
		return nil, nil, badInput{fmt.Errorf("%s %s: %w", flag, path, err)}
	}
	return file, chosen, nil
}

// A rowFile puts rows in the frame that their format needs: a table's header, or an array's brackets.
type rowFile struct {
	*format
	out   io.Writer
	begun bool
}

// begin writes what comes before the first row.
func (r *rowFile) begin(columns []string) (err error) {
	if r.format == jsonArray {
		_, err = io.WriteString(r.out, "[")
	} else if r.separator() != 0 {
		_, err = io.WriteString(r.out, strings.Join(quoteAll(columns, r.quote), string(r.separator()))+"\n")
	}
	return err
}

// An array has a line for each item. The first follows no comma.
var (
	beforeFirstItem = []byte("\n")
	beforeItem      = []byte(",\n")
)

// write takes one row, with its line break.
func (r *rowFile) write(row []byte) error {
	if r.format == jsonArray {
		before := beforeFirstItem
		if r.begun {
			before = beforeItem
		}
		if _, err := r.out.Write(before); err != nil {
			return err
		}
		r.begun, row = true, bytes.TrimSuffix(row, []byte("\n"))
	}
	_, err := r.out.Write(row)
	return err
}

// end writes what comes after the last row. A nil file has nothing to end.
func (r *rowFile) end() (err error) {
	if r != nil && r.format == jsonArray {
		_, err = io.WriteString(r.out, "\n]\n")
	}
	return err
}

// opening is a row of a trace or of events, up to the value of its tick. The label is its scenario's, if any.
func (r *rowFile) opening(label string) string {
	switch isTable := r.separator() != 0; {
	case isTable && label == "":
		return ""
	case isTable:
		return r.quote(label) + string(r.separator())
	case label == "":
		return `{"tick":`
	}
	return `{"scenario":` + r.quote(label) + `,"tick":`
}

// checkOutputName catches a flag whose value was forgotten, so that it took the next argument. It also
// protects the files that a scenario includes when that scenario is too broken to say which they are.
func checkOutputName(path string) error {
	if strings.HasPrefix(path, "--") {
		return errors.New("a file's name must come first")
	}
	if info, err := os.Stat(path); err == nil && info.Mode().IsRegular() && isScenarioFile(path) {
		return errors.New("that would replace a scenario file")
	}
	return nil
}

func isScenarioFile(path string) bool {
	if yamlText.isPromisedBy(path) {
		return true
	}
	root, _ := document.ReadFile(path) // what cannot be read has no keys
	has := func(key string) bool { return root.Get(key) != nil }
	isResult := has("scenario") || has("hash") // of run --json, or a sweep's only row: they share some keys
	return slices.ContainsFunc(document.Keys[scenarios.File](), has) && !isResult
}
