//go:build !wasm

package cli_test

import (
	"bytes"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/riposte-sim/riposte/cli"
	"github.com/riposte-sim/riposte/internal/simtest"
)

// The recordings of format 1 are the first release's, and are never made again. Beside each is the trace and the
// events that its run gave then.
func TestRecordingsOfFormat1GiveWhatTheyGave(t *testing.T) {
	paths := simtest.Must(filepath.Glob("testdata/format1/*.rec"))
	if len(paths) == 0 {
		t.Fatal("there are none")
	}
	for _, path := range paths {
		var out bytes.Buffer
		folder, stem := t.TempDir(), strings.TrimSuffix(path, ".rec")
		trace, events := filepath.Join(folder, "a.csv"), filepath.Join(folder, "a.jsonl")
		page := filepath.Join(folder, "a.html")
		args := []string{"replay", path, "--trace", trace, "--events", events, "--report", page}
		status := cli.Execute(t.Context(), args, &out, &out)
		const note = "not checked"
		if status != 0 || !strings.Contains(out.String(), note) ||
			!bytes.Contains(simtest.Must(os.ReadFile(page)), []byte(note)) {
			t.Errorf("%s: status %d: %s", path, status, &out)
		}
		for _, written := range []string{trace, events} {
			if !bytes.Equal(simtest.Must(os.ReadFile(written)), simtest.Must(os.ReadFile(stem+filepath.Ext(written)))) {
				t.Errorf("%s: the %s file differs", path, filepath.Ext(written))
			}
		}
	}
}
