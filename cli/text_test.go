package cli

import (
	"encoding/csv"
	"encoding/json"
	"io"
	"math"
	"math/rand/v2"
	"strings"
	"testing"
	"time"
	"unicode"

	"github.com/riposte-sim/riposte/exact"
	"github.com/riposte-sim/riposte/scenarios"
)

func TestNamesStayTextInEveryFormat(t *testing.T) {
	random, alphabet := rand.New(rand.NewPCG(1, 2)), []rune("a é猫=+-@\"',\\<\t\r\n\x1b\x7f\u009b\u202e")
	unsafe := func(r rune) bool { return unicode.IsControl(r) || r == '\u202e' }
	for range 2000 {
		name := ""
		for range 1 + random.IntN(5) {
			name += string(alphabet[random.IntN(len(alphabet))])
		}
		var back string
		quoted := jsonString(name)
		if json.Unmarshal([]byte(quoted), &back) != nil || back != name || strings.ContainsFunc(quoted, unsafe) {
			t.Fatalf("%q is %q in JSON", name, quoted)
		}
		for _, table := range []*format{csvTable, tsvTable} {
			reader := csv.NewReader(strings.NewReader(table.quote(name) + string(table.separator()) + "1"))
			reader.Comma = rune(table.separator())
			row, err := reader.Read()
			if err != nil || len(row) != 2 || strings.ContainsFunc(row[0], unsafe) ||
				strings.IndexAny(strings.TrimSpace(row[0]), "=+-@") == 0 || !strings.HasSuffix(row[0], harmless(name)) {
				t.Fatalf("%q is %q in %s: %v", name, row, table.name, err)
			}
		}
	}
}

func TestArgumentsCannotDriveTheTerminal(t *testing.T) {
	const name = "\x1b[2J\u009b"
	commands := [][]string{{name}, {"run", name}, {"check", name, "--json"}, {"run", "jump", "--trace", name + "/out"}}
	for _, args := range commands {
		var output strings.Builder
		status := Execute(t.Context(), args, &output, &output)
		if status != statusBadInput || strings.ContainsAny(output.String(), "\x1b\u009b") {
			t.Errorf("%q: status %d, output %q", args, status, output.String())
		}
	}
}

func TestNumbersReadBackExactly(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	for i := range 20_000 {
		number := math.Float32frombits(random.Uint32())
		if i%2 == 0 {
			number = float32(i-10_000) / 8
		}
		var back float32
		if text := appendNumber(nil, number); exact.Finite(number) && (json.Unmarshal(text, &back) != nil || back != number) {
			t.Fatalf("%v is written as %s", number, text)
		}
	}
}

func startCrowd(t *testing.T) (*scenarios.Scenario, *scenarios.Run) {
	t.Helper()
	const crowd = "{duration: 10s, actors: [{name: a, count: 200, bot: wander}]}"
	scenario, err := scenarios.Load(scenarios.Source{Name: "crowd", Data: []byte(crowd)}, scenarios.Options{})
	if err != nil {
		t.Fatal(err)
	}
	run, err := scenario.Start(scenarios.RunOptions{})
	if err != nil {
		t.Fatal(err)
	}
	return scenario, run
}

func TestWarmRecordersAllocateNothing(t *testing.T) {
	_, run := startCrowd(t)
	var recorders []recorder
	for _, f := range rowFormats {
		rows := &rowFile{format: f, out: io.Discard}
		recorders = append(recorders, newTracer(rows, run, "x"), newEventLog(rows, run, ""))
	}
	tick := func() {
		events, err := run.Step()
		for _, r := range recorders {
			if err != nil || r.record(0, events) != nil {
				t.Fatal("the tick failed", err)
			}
		}
	}
	for range 300 {
		tick()
	}
	if allocations := testing.AllocsPerRun(100, tick); allocations > 0 {
		t.Errorf("%v allocations a tick", allocations)
	}
}

func TestProgressIsOnlyForLongRunsOnATerminal(t *testing.T) {
	var screen strings.Builder
	if scenario, _ := startCrowd(t); newProgress(&screen, "crowd", scenario, true) != nil {
		t.Error("there is a bar with no terminal")
	}
	p := &progress{terminal: &screen, label: "crowd", total: 4, stride: 1, began: time.Now().Add(time.Hour)}
	p.step()
	if screen.Len() > 0 {
		t.Errorf("a young run drew %q", screen.String())
	}
	p.began = time.Now().Add(-quietTime)
	p.step()
	if !strings.Contains(screen.String(), "50%") {
		t.Errorf("halfway through a long run, it drew %q", screen.String())
	}
}
