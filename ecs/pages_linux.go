package ecs

import (
	"os"
	"unsafe"

	"golang.org/x/sys/unix"
)

// preferHugePages asks for large pages under a column. The rules read a few rows of many columns, and
// with small pages most such reads in a large table also miss the processor's table of pages.
func preferHugePages(base unsafe.Pointer, size int) {
	skip := -int(uintptr(base)) & (os.Getpagesize() - 1)
	if size > skip {
		_ = unix.Madvise(unsafe.Slice((*byte)(base), size)[skip:], unix.MADV_HUGEPAGE) // only advice
	}
}
