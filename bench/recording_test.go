package bench

import (
	"bytes"
	"fmt"
	"io"
	"testing"
	"time"

	"github.com/riposte-sim/riposte/internal/simtest"
	"github.com/riposte-sim/riposte/scenarios"
	"github.com/riposte-sim/riposte/scenarios/replay"
)

func shipped(name string, sets ...string) *scenarios.Scenario {
	return simtest.Must(scenarios.Load(simtest.Must(scenarios.Find(name))[0], scenarios.Options{Set: sets}))
}

// BenchmarkRecording runs the shipped battle without a recorder and with one, in turn.
func BenchmarkRecording(b *testing.B) {
	battle := shipped("battle")
	for _, workers := range []int{1, 2} {
		b.Run(fmt.Sprint("workers=", workers), func(b *testing.B) {
			options := scenarios.RunOptions{Workers: workers}
			var plain time.Duration
			for b.Loop() {
				began := time.Now()
				simtest.Must(simtest.Must(battle.Start(options)).Finish())
				plain += time.Since(began)
				run, recorder, err := replay.RecordRun(io.Discard, battle, options)
				simtest.Must(simtest.Must(run, err).Finish())
				simtest.Check(recorder.Close())
			}
			b.ReportMetric(100*(float64(b.Elapsed())/float64(plain)-2), "%more")
		})
	}
}

// BenchmarkSaves writes and loads a world after two seconds of play.
func BenchmarkSaves(b *testing.B) {
	for _, name := range []string{"duel", "battle", "crowd"} {
		run := simtest.Must(shipped(name, "duration=2s").Start(scenarios.RunOptions{}))
		simtest.Must(run.Finish())
		var save bytes.Buffer
		simtest.Check(run.World().WriteSave(&save))
		b.Run("write/"+name, func(b *testing.B) {
			for b.Loop() {
				simtest.Check(run.World().WriteSave(io.Discard))
			}
			b.ReportMetric(float64(save.Len()), "bytes")
		})
		b.Run("load/"+name, func(b *testing.B) {
			for b.Loop() {
				_, _, err := run.World().Game().LoadSave(bytes.NewReader(save.Bytes()))
				simtest.Check(err)
			}
		})
	}
}
