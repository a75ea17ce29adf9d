//go:build !wasm

package cli_test

import (
	"errors"
	"os/exec"
	"path/filepath"
	"strconv"
	"testing"
	"time"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/riposte-sim/riposte/cli"
	"github.com/riposte-sim/riposte/rules"
	"github.com/riposte-sim/riposte/sim"
)

func TestMain(m *testing.M) {
	testscript.Main(m, map[string]func(){
		"headless": func() { cli.Main() },
		"venomous": func() { cli.Main(venom()) },
		"leaky":    func() { cli.Main(leak(1)) },
		"sealed":   func() { cli.Main(leak(0)) },
	})
}

// venom stings its actors on every tick, and has a bug.
func venom() sim.Extension {
	type settings struct {
		Dose float32 `yaml:"dose"`
	}
	section, stung := rules.NewSection("venom", settings{}), sim.NewEvent("stung")
	sting := func(w *sim.World) {
		character, _ := w.Game().Character("default")
		venom, _ := section.Of(character)
		for _, id := range w.IDs() {
			if venom.Dose < 0 || stung.Emit(w, id, id, venom.Dose) != nil {
				panic("a negative dose")
			}
		}
	}
	return sim.Extension{
		Name: "venom", Sections: []rules.SectionType{section}, Events: []*sim.EventType{stung},
		Systems: []sim.System{{Name: "sting", Run: sting}},
	}
}

// leak keeps a total outside the world, from tick 2 on. With a drip of 0 it is sound.
func leak(drip int32) sim.Extension {
	var total int32
	puddle := sim.NewComponent[int32]("puddle")
	run := func(w *sim.World) {
		if w.Tick() >= 2 {
			total += drip
			puddle.All(w)[0] = total
		}
	}
	system := sim.System{Name: "drip", Run: run}
	return sim.Extension{Name: "leak", Components: []sim.ComponentType{puddle}, Systems: []sim.System{system}}
}

func TestScripts(t *testing.T) {
	testscript.Run(t, testscript.Params{
		Dir:  "testdata",
		Cmds: map[string]func(*testscript.TestScript, bool, []string){"exits": exits, "await": await},
		Setup: func(env *testscript.Env) error {
			env.Setenv("GORACE", "atexit_sleep_ms=0")
			return nil
		},
	})
}

// exits STATUS PROGRAM ARGS... runs a program that must end with that status.
func exits(ts *testscript.TestScript, _ bool, args []string) {
	err := ts.Exec(args[1], args[2:]...)
	if exit, ok := errors.AsType[*exec.ExitError](err); !ok || strconv.Itoa(exit.ExitCode()) != args[0] {
		ts.Fatalf("ended with %v, want exit status %s", err, args[0])
	}
}

// await SECONDS GLOB waits at most that long for a file to match.
func await(ts *testscript.TestScript, negated bool, args []string) {
	patience, err := time.ParseDuration(args[0] + "s")
	ts.Check(err)
	for deadline := time.Now().Add(patience); ; time.Sleep(5 * time.Millisecond) {
		found, err := filepath.Glob(ts.MkAbs(args[1]))
		ts.Check(err)
		if len(found) > 0 || !time.Now().Before(deadline) {
			if (len(found) > 0) == negated {
				ts.Fatalf("the files that match are %q", found)
			}
			return
		}
	}
}
