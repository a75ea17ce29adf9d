package cluster

import (
	"context"
	"encoding/json"
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/nats-io/nats-server/v2/server"
	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"

	"github.com/riposte-sim/riposte/batch"
	"github.com/riposte-sim/riposte/scenarios"
)

// slowBeat puts every timeout beyond the length of a test.
func slowBeat(o *Options) { o.beat = time.Minute }

func TestWorkersNeedNoFilesAndNothingIsLeft(t *testing.T) {
	t.Parallel()
	s, folder := newSite(t), t.TempDir()
	path := filepath.Join(folder, "main.yaml")
	check(t, os.WriteFile(path, []byte(walk+"include: [level.yaml]"), 0o600))
	check(t, os.WriteFile(filepath.Join(folder, "level.yaml"), []byte("level: {floor: -1}"), 0o600))
	plan := planOf(t, scenarios.Source{Path: path}, 300)
	check(t, os.RemoveAll(folder))
	s.work(s.connect(), 2)
	s.work(s.connect(), 1)
	check(t, sweep(t.Context(), t, s.connect(), plan)())
	s.awaitEmpty()
}

func TestKilledWorkersRangeIsPlayedByAnother(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	release, victim := s.hold(), s.connect()
	s.work(victim, 1)
	finish := sweep(t.Context(), t, s.connect(), walks(t, 20))
	s.awaitTick(1)
	victim.conn.Close()
	release()
	s.work(s.connect(), 1)
	check(t, finish())
}

func TestInterruptedWorkerHandsItsRangeBack(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	// The run is far too long to finish before the interruption is noticed.
	plan := planOf(t, scenarios.Source{Name: "long", Data: []byte("{duration: 1800s, actors: [{name: p1}]}")}, 1)
	release, c := s.hold(), s.connect()
	queued, err := c.conn.SubscribeSync(jobPrefix + ">")
	check(t, err)
	interrupt := s.work(s.connect(slowBeat), 1)
	finish := sweep(t.Context(), t, c, plan)
	s.awaitTick(1)
	interrupt()
	release()
	for range 2 { // the job, and the job handed back
		_, err := queued.NextMsg(stuck)
		check(t, err)
	}
	s.work(s.connect(slowBeat), 1)
	check(t, finish())
}

func TestLongRangeIsNotDeliveredAgain(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	release, worker := s.hold(), s.connect(func(o *Options) { o.beat = 4 * testBeat })
	reports, err := s.connect().conn.SubscribeSync("$JS.ACK.>")
	check(t, err)
	s.work(worker, 2)
	finish := sweep(t.Context(), t, s.connect(), walks(t, 1))
	for range silentBeats/progressBeats + 1 {
		_, err := reports.NextMsg(stuck)
		check(t, err)
	}
	release()
	check(t, finish())
	if ticks := s.ticks.Load(); ticks != 20 {
		t.Errorf("%d ticks were played for a run of 20", ticks)
	}
}

func TestSweepOutlivesARestartOfTheServer(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	release := s.hold()
	s.work(s.connect(), 2)
	finish := sweep(t.Context(), t, s.connect(), walks(t, 40))
	s.awaitTick(2)
	s.stop()
	release()
	eventually(t, "the loss is told", func() bool { return s.said("lost the NATS server") })
	s.start()
	check(t, finish())
}

func TestLostStoreEndsTheSweepButNotTheWorker(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	release := s.hold()
	s.work(s.connect(), 1)
	finish := sweep(t.Context(), t, s.connect(), walks(t, 9))
	s.awaitTick(1)
	s.stop()
	s.config.StoreDir += "/new"
	s.start()
	wantError(t, finish(), "no longer knows this sweep")
	release()
	check(t, sweep(t.Context(), t, s.connect(), walks(t, 9))())
}

func TestLostJobsAreQueuedAgain(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	release, c := s.hold(), s.connect()
	s.work(s.connect(), 1)
	finish := sweep(t.Context(), t, c, walks(t, 5))
	eventually(t, "the window is full", func() bool { return s.stored(jobStream) >= jobsPerCore })
	store, err := c.open(t.Context())
	check(t, err)
	check(t, store.jobs.Purge(t.Context()))
	release()
	check(t, finish())
}

func TestJobsDeliveredTwiceGiveOneRowARun(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	release, echo := s.hold(), s.connect().conn
	_, err := echo.Subscribe(jobPrefix+">", func(job *nats.Msg) {
		if job.Reply != "" { // the echo has none
			_ = echo.Publish(job.Subject, job.Data)
		}
	})
	check(t, err)
	check(t, echo.Flush())
	s.work(s.connect(), 1)
	finish := sweep(t.Context(), t, s.connect(), walks(t, 30))
	eventually(t, "jobs are doubled", func() bool { return s.stored(jobStream) >= 2*jobsPerCore })
	release()
	check(t, finish())
	if ticks := s.ticks.Load(); ticks <= 30*20 {
		t.Errorf("only %d ticks were played, so nothing came twice", ticks)
	}
}

func TestShortSweepFinishesBesideAnEndlessOne(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	s.work(s.connect(), 1)
	ctx, interrupt := context.WithCancel(t.Context())
	endless := sweep(ctx, t, s.connect(), walks(t, 200_000))
	s.awaitTick(1)
	first, second := sweep(t.Context(), t, s.connect(), walks(t, 20)), sweep(t.Context(), t, s.connect(), walks(t, 20))
	check(t, first())
	check(t, second())
	interrupt()
	wantError(t, endless(), "canceled")
	s.awaitEmpty()
}

func TestRangeThatKillsWorkersIsReported(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	finish := sweep(t.Context(), t, s.connect(), walks(t, 1))
	release := s.hold()
	for death := range int64(mostDeliveries) {
		victim := s.connect()
		s.work(victim, 1)
		s.awaitTick(death + 1)
		victim.conn.Close()
	}
	s.work(s.connect(), 1)
	err := finish()
	wantError(t, err, "seeds 1 to 1")
	wantError(t, err, "5 workers took these runs and fell silent")
	release()
}

func TestResultsLargerThanAMessage(t *testing.T) {
	t.Parallel()
	const limit = 8 << 10
	s, plan := newSite(t, func(o *server.Options) { o.MaxPayload = limit }), walks(t, 512)
	plan.Grain = 256
	rows, err := batch.NewExecutor(plan, probe(func() {})).Run(t.Context(), batch.Range{Count: plan.Grain})
	check(t, err)
	if encoded, _ := json.Marshal(rows); len(encoded) <= limit {
		t.Fatalf("%d bytes fit a message", len(encoded))
	}
	s.work(s.connect(slowBeat), 1)
	check(t, sweep(t.Context(), t, s.connect(), plan)())
	s.awaitEmpty()
}

func TestChangedPlanIsRefused(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	s.work(s.connect(), 1)
	opened, err := s.connect().Open(t.Context(), walks(t, 1))
	check(t, err)
	defer opened.Close()
	check(t, opened.(*session).put(t.Context(), opened.(*session).stored, []byte("{}")))
	_, err = opened.Run(t.Context(), batch.Range{Count: 1})
	wantError(t, err, "does not match its digest")
}

func TestVanishedSweepIsForgotten(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	release, vanishing := s.hold(), s.connect(func(o *Options) { o.beat = time.Millisecond })
	worker := s.connect()
	s.work(worker, 1)
	sweep(t.Context(), t, vanishing, walks(t, 50))
	s.awaitTick(1)
	vanishing.conn.Close()
	release()
	store, err := worker.open(t.Context())
	check(t, err)
	eventually(t, "its consumer, jobs and results go", func() bool {
		info, err := store.results.Info(t.Context())
		return err == nil && info.State.Consumers == 0 && s.stored(jobStream)+s.stored(resultStream) == 0
	})
	streams := worker.js.ListStreams(t.Context())
	var all []*jetstream.StreamInfo
	for info := range streams.Info() {
		all = append(all, info)
		if info.Config.MaxAge != 24*time.Hour {
			t.Errorf("%s keeps messages for %v", info.Config.Name, info.Config.MaxAge)
		}
	}
	if len(all) != 3 {
		t.Errorf("%d streams, want 3", len(all))
	}
}

func TestOtherBuildIsRefusedByName(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	s.work(s.connect(func(o *Options) { o.Name, o.Extensions = "stranger", nil }), 1)
	eventually(t, "the worker is ready", func() bool { return s.said("is ready") })
	impatient := s.connect(func(o *Options) { o.Name, o.Patience = "designer", time.Second })
	err := sweep(t.Context(), t, impatient, walks(t, 3))()
	wantError(t, err, "a different build runs on stranger")
	if !s.said("worker stranger refuses this sweep") || !s.said("refusing the sweep of designer") {
		t.Error("one side kept the refusal to itself")
	}
	s.work(s.connect(), 1)
	check(t, sweep(t.Context(), t, s.connect(), walks(t, 30))())
}

func TestNoWorker(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	_, err := s.connect(func(o *Options) { o.Patience = testBeat }).Open(t.Context(), walks(t, 3))
	wantError(t, err, "no worker is connected")
	s.awaitEmpty()
	finish := sweep(t.Context(), t, s.connect(), walks(t, 3))
	eventually(t, "the wait is told", func() bool { return s.said("headless worker --nats URL (waiting up to 30s)") })
	s.work(s.connect(), 1)
	check(t, finish())
}
