package ecs

import (
	"runtime"
	"runtime/debug"
)

// failure is a piece of a job that did not return.
type failure struct {
	// value is what it panicked with, or nil if it called [runtime.Goexit].
	value any
	stack []byte
}

// newFailure must be called while the failed goroutine unwinds, which is when its stack can still be read.
func newFailure(value any) *failure { return &failure{value: value, stack: debug.Stack()} }

// raise repeats the failure on this goroutine. It panics twice: recover gives the later value, which is the
// original, and a program that does not recover prints both, and so the stack of the worker too.
func (f *failure) raise() {
	if f.value == nil {
		runtime.Goexit()
	}
	defer func() { panic(f.value) }()
	panic("a worker panicked in " + string(f.stack))
}
