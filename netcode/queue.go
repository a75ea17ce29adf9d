package netcode

// queue gives items back in the order that they came, and allocates nothing once it has grown.
type queue[T any] struct {
	items []T
	head  int
}

func (q *queue[T]) len() int    { return len(q.items) - q.head }
func (q *queue[T]) first() T    { return q.items[q.head] }
func (q *queue[T]) push(item T) { q.items = append(q.items, item) }
func (q *queue[T]) clear()      { q.items, q.head = q.items[:0], 0 }
func (q *queue[T]) all() []T    { return q.items[q.head:] }

func (q *queue[T]) pop() T {
	item := q.first()
	q.drop(1)
	return item
}

// drop takes out the first so many.
func (q *queue[T]) drop(count int) {
	q.head += count
	if q.head > q.len() { // so that the memory before the head is used again
		q.items, q.head = q.items[:copy(q.items, q.all())], 0
	}
}
