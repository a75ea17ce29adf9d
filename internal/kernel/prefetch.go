package kernel

import "unsafe"

// Prefetch asks the CPU for some rows of a column that has width values in each. Their loads then
// overlap, where a loop with branches would wait for one after another. Rows must not be empty.
func Prefetch[T any](column []T, width int, rows []int32) {
	prefetch((*byte)(unsafe.Pointer(unsafe.SliceData(column))), width*int(unsafe.Sizeof(column[0])), rows)
}

// PrefetchAll asks the CPU for the whole of some values, of which there must be at least one.
func PrefetchAll[T any](values []T) {
	prefetchAll((*byte)(unsafe.Pointer(&values[0])), len(values)*int(unsafe.Sizeof(values[0])))
}
