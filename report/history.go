package report

import "slices"

// history is the changes of something that is looked at on each frame. A row ends with its tick.
type history []numbers

// note adds a row unless the values are those of the last, and returns how many numbers that has added.
func (h *history) note(values numbers, tick int) (added int) {
	if n := len(*h); n > 0 && slices.Equal(values, (*h)[n-1][:len(values)]) {
		return 0
	}
	*h = append(*h, append(values, float64(tick)))
	return len(values) + 2 // as frame.size counts a row
}

// thin keeps only the last change before each frame, and returns how many numbers are left.
func (h *history) thin(first, stride int) (left int) {
	*h = lastOfEach(*h, func(row numbers) int { return frameOf(row, first, stride) })
	for _, row := range *h {
		left += len(row) + 1
	}
	return left
}

// frameOf is the index of the first frame that shows a history's row.
func frameOf(row numbers, first, stride int) int {
	return (int(row[len(row)-1]) - first + stride - 1) / stride
}

// lastOfEach keeps the last of each stretch of items that have one key.
func lastOfEach[T any](items []T, key func(T) int) []T {
	slices.Reverse(items)
	items = slices.CompactFunc(items, func(a, b T) bool { return key(a) == key(b) })
	slices.Reverse(items)
	return items
}
