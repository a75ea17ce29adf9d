package ecs_test

import (
	"bytes"
	"errors"
	"os"
	"os/exec"
	"runtime"
	"sync/atomic"
	"testing"

	"github.com/riposte-sim/riposte/ecs"
)

type jobFunc func(piece int)

func (f jobFunc) Do(piece int) { f(piece) }

var errFragile = errors.New("the job's own bug")

func fragile() { panic(errFragile) }

// failOnHelper is a job whose pieces wait on the caller's goroutine until one has failed on a helper's.
func failOnHelper(fail func()) ecs.Job {
	var failed atomic.Bool
	return jobFunc(func(int) {
		stack := make([]byte, 4096)
		if bytes.Contains(stack[:runtime.Stack(stack, false)], []byte("(*crew).help")) {
			failed.Store(true)
			fail()
		}
		for !failed.Load() {
			runtime.Gosched()
		}
	})
}

func recovered(run func()) (value any) {
	defer func() { value = recover() }()
	run()
	return nil
}

func expectWorking(t *testing.T, workers *ecs.Workers) {
	t.Helper()
	var sum atomic.Int64
	workers.Run(20, jobFunc(func(piece int) { sum.Add(1 << piece) }))
	if sum.Load() != 1<<20-1 || workers.PanicStack() != nil {
		t.Fatalf("the next job did the pieces %b, and kept the stack %s", sum.Load(), workers.PanicStack())
	}
}

func TestPanicOfAnyPieceReachesTheCallerOnceAllHaveStopped(t *testing.T) {
	var workers ecs.Workers
	workers.SetCount(4)
	for round := range 200 {
		var running atomic.Int32
		value := recovered(func() {
			workers.Run(9, jobFunc(func(piece int) {
				running.Add(1)
				defer running.Add(-1)
				runtime.Gosched()
				if piece == round%9 || round%10 == 0 {
					fragile()
				}
			}))
		})
		stack := workers.PanicStack()
		if value != any(errFragile) || running.Load() != 0 || !bytes.Contains(stack, []byte("ecs_test.fragile")) {
			t.Fatalf("got %v with %d pieces running, from %s", value, running.Load(), stack)
		}
		expectWorking(t, &workers)
	}
}

func TestHelperThatExitsEndsTheCallersGoroutine(t *testing.T) {
	var workers ecs.Workers
	workers.SetCount(2)
	returned := make(chan bool, 1)
	go func() {
		defer close(returned)
		workers.Run(4, failOnHelper(runtime.Goexit))
		returned <- true
	}()
	if <-returned {
		t.Fatal("the job returned")
	}
	expectWorking(t, &workers)
}

func TestCrashPrintsThePanicAndTheHelpersStack(t *testing.T) {
	const variable = "RIPOSTE_TEST_CRASH"
	if os.Getenv(variable) != "" {
		var workers ecs.Workers
		workers.SetCount(2)
		workers.Run(4, failOnHelper(fragile))
	}
	child := exec.CommandContext(t.Context(), os.Args[0], "-test.run=^"+t.Name()+"$")
	child.Env = append(os.Environ(), variable+"=1")
	output, err := child.CombinedOutput()
	if child.ProcessState == nil {
		t.Skipf("this platform starts no processes: %v", err)
	}
	for _, want := range []string{"panic: " + errFragile.Error(), "ecs_test.fragile"} {
		if !bytes.Contains(output, []byte(want)) {
			t.Errorf("%q is missing from %s", want, output)
		}
	}
}
