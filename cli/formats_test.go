package cli

import (
	"encoding/csv"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/riposte-sim/riposte/internal/simtest"
)

// readRows reads an output by its name, as rows of texts by column. Empty fields are left out.
func readRows(t *testing.T, path string) (rows []map[string]string) {
	t.Helper()
	text := string(simtest.Must(os.ReadFile(path)))
	if separator, isTable := map[string]rune{"out.csv": ',', "out.TSV": '\t'}[path]; isTable {
		reader := csv.NewReader(strings.NewReader(text))
		reader.Comma = separator
		table := simtest.Must(reader.ReadAll())
		for _, fields := range table[1:] {
			row := map[string]string{}
			for i, field := range fields {
				if field != "" {
					row[table[0][i]] = field
				}
			}
			rows = append(rows, row)
		}
		return rows
	}
	if path != "out.json" {
		text = "[" + strings.ReplaceAll(strings.TrimSpace(text), "\n", ",") + "]"
	}
	var objects []map[string]json.RawMessage
	simtest.Check(json.Unmarshal([]byte(text), &objects))
	for _, object := range objects {
		row := map[string]string{}
		for key, value := range object {
			if numbers, isVector := strings.CutPrefix(string(value), "["); isVector {
				for axis, number := range strings.Split(strings.TrimSuffix(numbers, "]"), ",") {
					row[fmt.Sprintf("%s.%c", key, "xyz"[axis])] = number
				}
			} else if field := strings.Trim(string(value), `"`); field != "" && field != "null" {
				row[key] = field
			}
		}
		rows = append(rows, row)
	}
	return rows
}

func TestEveryFormatHoldsTheSameRows(t *testing.T) {
	t.Chdir(t.TempDir())
	for _, command := range []string{
		"run duel mage product buffer --events", "run jump --trace", "run jump dash --trace",
		"sweep duel --runs 2 --vary actors.p1.position=[0,0,1],[0,0,2] --out",
	} {
		var want []map[string]string
		for _, path := range []string{"out.jsonl", "out.json", "out.csv", "out.TSV", "out.ndjson", "out", "tmp.x1Yz"} {
			var complaints strings.Builder
			if Execute(t.Context(), append(strings.Fields(command), path), io.Discard, &complaints) != 0 {
				t.Fatalf("%s %s: %s", command, path, &complaints)
			}
			got := readRows(t, path)
			if want == nil {
				want = got
			}
			if diff := cmp.Diff(want, got); diff != "" || len(got) == 0 {
				t.Errorf("%s %s has %d rows: %s", command, path, len(got), diff)
			}
		}
	}
}

func TestANameThatPromisesAnotherFormatIsRefused(t *testing.T) {
	t.Chdir(t.TempDir())
	for command, want := range map[string]string{
		"run jump --trace t.parquet":   ".jsonl for JSON Lines",
		"run jump --events e.csv.gz":   ".csv for CSV",
		"run jump --events e.yaml":     ".tsv for TSV",
		"run jump --report r.pdf":      ".html for HTML",
		"run jump --junit j.json":      ".xml for JUnit XML",
		"run jump --record r.mp4":      ".rec for a recording",
		"run jump --cpuprofile c.svg":  ".prof for a CPU profile",
		"sweep jump --out x.XLSX":      ".csv for CSV",
		"sweep jump --report rows.csv": ".html for HTML",
		"feel --report feel.md":        ".html for HTML",
		"init mine.json":               ".yaml for YAML",
	} {
		var said strings.Builder
		status := Execute(t.Context(), strings.Fields(command), &said, &said)
		left := simtest.Must(os.ReadDir("."))
		if status != statusBadInput || !strings.Contains(said.String(), want) || len(left) > 0 {
			t.Errorf("%s: status %d, files %v, output %q", command, status, left, &said)
		}
	}
}
