package replay

import (
	"bytes"
	"errors"
	"slices"
	"testing"

	"github.com/riposte-sim/riposte/internal/simtest"
	"github.com/riposte-sim/riposte/scenarios"
)

func TestCallsOnTheLevelAndLateGroupsAreReplayed(t *testing.T) {
	scenario := must(scenarios.Load(must(scenarios.Find("gates"))[0], scenarios.Options{}))
	var file bytes.Buffer
	run, recorder, err := RecordRun(&file, scenario, scenarios.RunOptions{})
	simtest.Check(err)
	var hashes []uint64
	for w := run.World(); !run.Done(); hashes = append(hashes, w.Hash()) {
		switch w.Tick() {
		case 3:
			simtest.Check(errors.Join(w.DamagePiece("crate", 5, w.IDs()[1]), w.StopPlatform("turntable")))
		case 50:
			simtest.Check(errors.Join(w.SetEnabledFor("lava", false, 99), w.StartPlatform("turntable")))
			simtest.Check(w.SetEnabled("gate", true))
		}
		must(run.Step())
	}
	simtest.Check(recorder.Close())
	p := must(Open(bytes.NewReader(file.Bytes()), Options{}))
	if !slices.Equal(hashesOf(p), hashes) {
		t.Error("the replay has other hashes")
	}
	if ids := p.World().IDs(); p.Name(ids[len(ids)-1]) != "wave[4]" {
		t.Errorf("the last actor is named %s", p.Name(ids[len(ids)-1]))
	}
}
