// Package heap is a priority queue of numbers. It is written out because container/heap allocates for each item.
package heap

// Heap gives back its items from the least. An item has its priority in its high bits. The zero value is empty.
type Heap []uint64

// Push adds an item.
func (h *Heap) Push(item uint64) {
	items := append(*h, item)
	for i := len(items) - 1; i > 0 && items[(i-1)/2] > item; i = (i - 1) / 2 {
		items[i], items[(i-1)/2] = items[(i-1)/2], item
	}
	*h = items
}

// Pop removes the least item of a heap that is not empty.
func (h *Heap) Pop() uint64 {
	items, last := *h, len(*h)-1
	top := items[0]
	items[0], *h = items[last], items[:last]
	for i, child := 0, 1; child < last; i, child = child, 2*child+1 {
		if child+1 < last && items[child+1] < items[child] {
			child++
		}
		if items[i] <= items[child] {
			break
		}
		items[i], items[child] = items[child], items[i]
	}
	return top
}
