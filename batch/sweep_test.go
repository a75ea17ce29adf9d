package batch_test

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/riposte-sim/riposte/batch"
	"github.com/riposte-sim/riposte/internal/simtest"
	"github.com/riposte-sim/riposte/scenarios"
	"github.com/riposte-sim/riposte/sim"
)

func planOf(t *testing.T, name string, request batch.Request) *batch.Plan {
	t.Helper()
	request.Source = simtest.Must(scenarios.Find(name))[0]
	plan, err := batch.NewPlan(t.Context(), request)
	if err != nil {
		t.Fatal(err)
	}
	return plan
}

func buffers(values ...string) []batch.Axis {
	return []batch.Axis{{Path: "characters.default.input.buffer", Values: values}}
}

// bytesOf gives every row and the summary.
func bytesOf(ctx context.Context, plan *batch.Plan, options batch.Options) (string, error) {
	var text strings.Builder
	encoder := json.NewEncoder(&text)
	options.Row = func(row *batch.Row) error { return encoder.Encode(row) }
	summary, err := batch.Sweep(ctx, plan, options)
	err = errors.Join(err, encoder.Encode(summary))
	return text.String(), err
}

// relay sends the plan and the rows through JSON, and breaks off in the middle of a range after so many runs.
type relay struct {
	executor *batch.Executor
	most     int64
	asked    atomic.Int64
	played   atomic.Int64
}

var errBrokenOff = errors.New("broken off")

func throughJSON[T any](value T) (copied T) {
	simtest.Check(json.Unmarshal(simtest.Must(json.Marshal(value)), &copied))
	return copied
}

func (r *relay) Open(_ context.Context, plan *batch.Plan) (batch.Session, error) {
	r.executor = batch.NewExecutor(throughJSON(plan), nil)
	return r, nil
}
func (r *relay) Width() int   { return 5 }
func (r *relay) Close() error { return nil }
func (r *relay) Run(ctx context.Context, part batch.Range) ([]batch.Row, error) {
	rows, err := r.executor.Run(ctx, part)
	if r.asked.Add(int64(part.Count)) > r.most {
		rows, err = rows[:len(rows)/2], errBrokenOff
	}
	r.played.Add(int64(len(rows)))
	return throughJSON(rows), err
}

func TestTheBytesAreTheSameHoweverASweepIsRun(t *testing.T) {
	for _, precision := range []float64{0, 0.05} {
		request := batch.Request{Runs: 450, Precision: &precision, Axes: buffers("0.2s", "0.05s", "0s")}
		plan := planOf(t, "combo-buffer", request)
		want := simtest.Must(bytesOf(t.Context(), plan, batch.Options{Backend: batch.Local{Workers: 1}}))
		for _, backend := range []batch.Backend{batch.Local{Workers: 2}, batch.Local{Workers: 16}, &relay{most: 1e9}} {
			if simtest.Must(bytesOf(t.Context(), plan, batch.Options{Backend: backend})) != want {
				t.Errorf("precision %v: %+v differs", precision, backend)
			}
		}
		path, played, attempts := filepath.Join(t.TempDir(), "journal"), 0, 0
		got, err := "", errBrokenOff
		for ; errors.Is(err, errBrokenOff); attempts++ {
			journal, backend := simtest.Must(batch.OpenJournal(path, plan, "a")), &relay{most: 170}
			got, err = bytesOf(t.Context(), plan, batch.Options{Backend: backend, Journal: journal})
			played += int(backend.played.Load())
			simtest.Check(journal.Close())
		}
		if got != want || attempts < 3 || precision == 0 && played != 3*450 {
			t.Errorf("precision %v: %d attempts played %d runs, with the error %v; same bytes: %v",
				precision, attempts, played, err, got == want)
		}
	}
}

func TestADamagedJournalCostsOnlyRuns(t *testing.T) {
	plan := planOf(t, "combo-buffer", batch.Request{Runs: 3, Axes: buffers("0s", "0.1s")})
	path := filepath.Join(t.TempDir(), "journal")
	sweep := func() string {
		journal := simtest.Must(batch.OpenJournal(path, plan, "a"))
		defer journal.Close()
		return simtest.Must(bytesOf(t.Context(), plan, batch.Options{Journal: journal}))
	}
	want, whole := sweep(), simtest.Must(os.ReadFile(path))
	damaged := [][]byte{bytes.Replace(whole, []byte(`"passed":true`), []byte(`"passed":null`), 1)}
	for size := 0; size < len(whole); size += 61 {
		damaged = append(damaged, whole[:size])
	}
	for _, data := range damaged {
		simtest.Check(os.WriteFile(path, data, 0o666))
		if sweep() != want {
			t.Errorf("the results differ from the journal %q", data)
		}
	}
	for cause, data := range map[string][]byte{
		"another build": bytes.Replace(whole, []byte(" a "), []byte(" b "), 1),
		"version 2":     bytes.Replace(whole, []byte(" 1 "), []byte(" 2 "), 1),
		"have changed":  bytes.Replace(whole, []byte(" a "), []byte(" a 0"), 1),
		"not the file":  []byte("my notes"),
	} {
		simtest.Check(os.WriteFile(path, data, 0o666))
		_, err := batch.OpenJournal(path, plan, "a")
		if !errors.Is(err, batch.ErrOtherSweep) || !strings.Contains(err.Error(), cause) ||
			!bytes.Equal(simtest.Must(os.ReadFile(path)), data) {
			t.Errorf("for %q, got %v", cause, err)
		}
	}
}

func TestEveryRowIsAPlainRun(t *testing.T) {
	plan := planOf(t, "even-duel", batch.Request{Runs: 4})
	simtest.Must(batch.Sweep(t.Context(), plan, batch.Options{Row: func(row *batch.Row) error {
		scenario := simtest.Must(scenarios.Load(plan.Source, scenarios.Options{Set: plan.Sets(row.Cell), Seed: &row.Seed}))
		result := simtest.Must(simtest.Must(scenario.Start(scenarios.RunOptions{})).Finish())
		if result.Hash != row.Hash || result.Metrics[0].Value.String() != string(row.Metrics[0]) ||
			row.Seed != uint64(1+row.Run) {
			t.Errorf("the row is %+v, and the run %+v", row, result)
		}
		return nil
	}}))
}

func TestSamenessDoesNotStopACellAtOnce(t *testing.T) {
	options := scenarios.Options{Set: []string{"metrics={landed: null, steady: '1'}"}}
	plan := planOf(t, "combo-buffer", batch.Request{Options: options, Precision: new(0.5), Axes: buffers("0s")})
	if cell := simtest.Must(batch.Sweep(t.Context(), plan, batch.Options{})).Cells[0]; cell.Runs != 300 || !cell.Precise {
		t.Errorf("it stopped after %d runs", cell.Runs)
	}
}

func TestAPanicSpoilsOnlyItsRun(t *testing.T) {
	extensions := []sim.Extension{{Name: "bug", Systems: []sim.System{{Name: "bug", Run: func(w *sim.World) {
		if w.Seed() == 3 && w.Tick() == 20 {
			panic("unlucky")
		}
	}}}}}
	plan := planOf(t, "combo-buffer", batch.Request{
		Options: scenarios.Options{Extensions: extensions}, Runs: 600, Axes: buffers("0s", "0.1s"),
	})
	options := batch.Options{Backend: batch.Local{Extensions: extensions}}
	for _, cell := range simtest.Must(batch.Sweep(t.Context(), plan, options)).Cells {
		if cell.Errors != 1 || cell.Metrics[0].Count != 599 ||
			cell.Failures[0].Seed != 3 || cell.Failures[0].Error != "panic: unlucky" {
			t.Errorf("got %+v", cell)
		}
	}
}

func TestAPlanNeedsNoFiles(t *testing.T) {
	folder := t.TempDir()
	for name, text := range map[string]string{
		"main.yaml": `duration: 1s
include: [level.yaml]
actors: [{name: p, position: [0, 5, 0]}]
metrics: {y: p.position.y}`,
		"level.yaml": "level: {floor: 0, meshes: [{file: low.obj}]}",
		"low.obj":    "v -9 1 -9\nv 0 1 9\nv 9 1 -9\nf 1 2 3",
		"high.obj":   "v -9 3 -9\nv 0 3 9\nv 9 3 -9\nf 1 2 3",
	} {
		simtest.Check(os.WriteFile(filepath.Join(folder, name), []byte(text), 0o666))
	}
	plan := planOf(t, filepath.Join(folder, "main.yaml"), batch.Request{
		Runs: 2, Axes: []batch.Axis{{Path: "level.meshes.0.file", Values: []string{"low.obj", "high.obj"}}},
	})
	simtest.Check(os.RemoveAll(folder))
	summary := simtest.Must(batch.Sweep(t.Context(), plan, batch.Options{Backend: &relay{most: 9}}))
	d := summary.Cells[1].Metrics[0].Difference
	if d.Mean < 1.99 || d.Mean > 2.01 || throughJSON(plan).Digest() != plan.Digest() {
		t.Errorf("the higher floor is %v m higher", d.Mean)
	}
}

func TestASummaryOfVersion1Opens(t *testing.T) {
	data := simtest.Must(os.ReadFile("testdata/summary-v1.json"))
	var before, after any
	simtest.Check(json.Unmarshal(data, &before))
	summary := simtest.Must(batch.ReadSummary(bytes.NewReader(data)))
	simtest.Check(json.Unmarshal(simtest.Must(json.Marshal(summary)), &after))
	if !reflect.DeepEqual(before, after) {
		t.Errorf("it reads as %v", after)
	}
	for _, text := range []string{`{"version": 2, "cells": [{}]}`, `{"version": 1}`, `[`} {
		if _, err := batch.ReadSummary(strings.NewReader(text)); err == nil {
			t.Errorf("%s was read", text)
		}
	}
}
