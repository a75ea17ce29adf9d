package scenarios

import (
	"reflect"
	"slices"
	"sync"

	"github.com/riposte-sim/riposte/level"
	"github.com/riposte-sim/riposte/level/mesh"
)

// Cache keeps the last few models that loads have read and levels that they have built, for loads that would make the
// same. See [Options]. Their files must not change meanwhile, which those of one [Bundle] do not, and no scenario's
// level may be written to. The zero value is empty, and any number of goroutines may share one.
type Cache struct {
	models memo[reading, model]
	levels memo[level.Definition, *level.Level]
}

// reading is a model's file, and how it is read.
type reading struct {
	path string
	mesh.Reader
}

type model struct {
	shape *level.Shape
	files []string // that were opened for it
}

// On a nil cache the methods below keep nothing.

func (c *Cache) model(r reading, read func() (model, error)) (model, error) {
	if c == nil {
		return read()
	}
	return c.models.get(r, read, func(m model) int { return len(m.shape.Triangles) })
}

func (c *Cache) level(d level.Definition) (*level.Level, error) {
	if c == nil {
		return level.Build(d)
	}
	weight := func(*level.Level) int {
		count := len(d.Boxes) + len(d.Ramps) + len(d.Platforms) + len(d.Zones)
		for i := range d.Meshes {
			count += len(d.Meshes[i].Shape.Triangles)
		}
		return count * builtPartCost
	}
	return c.levels.get(d, func() (*level.Level, error) { return level.Build(d) }, weight)
}

// A memo keeps at most keptValues. Besides the newest, models may weigh as much as those of the largest level, and
// levels, which take more memory for each triangle or other part, a fifth of that.
const (
	keptValues    = 256
	keptWeight    = level.MaxTriangles
	builtPartCost = 5
)

// A memo keeps values by keys that are deeply equal, and lets go of those that were used longest ago.
type memo[K, V any] struct {
	mutex   sync.Mutex
	entries []*memoEntry[K, V] // the newest first
}

type memoEntry[K, V any] struct {
	key    K
	weight int // guarded by the memo's mutex
	// making is held while the value is made, so that others wait for it and do not make their own.
	making sync.Mutex
	value  V
	made   bool
}

// get returns the value of a key, and makes it if it is not kept. A failure is not kept.
func (m *memo[K, V]) get(key K, create func() (V, error), weightOf func(V) int) (value V, err error) {
	entry := m.entry(key)
	entry.making.Lock()
	defer entry.making.Unlock()
	if !entry.made {
		value, err = create()
		if err != nil {
			return value, err
		}
		entry.value, entry.made = value, true
		m.weigh(entry, weightOf(value))
	}
	return entry.value, nil
}

func (m *memo[K, V]) entry(key K) *memoEntry[K, V] {
	m.mutex.Lock()
	defer m.mutex.Unlock()
	entry := &memoEntry[K, V]{key: key}
	at := slices.IndexFunc(m.entries, func(e *memoEntry[K, V]) bool { return reflect.DeepEqual(e.key, key) })
	if at >= 0 {
		entry = m.entries[at]
		m.entries = slices.Delete(m.entries, at, at+1)
	}
	m.entries = slices.Insert(m.entries, 0, entry)
	m.trim()
	return entry
}

func (m *memo[K, V]) weigh(entry *memoEntry[K, V], weight int) {
	m.mutex.Lock()
	defer m.mutex.Unlock()
	entry.weight = weight
	m.trim()
}

func (m *memo[K, V]) trim() {
	kept := 1
	for weight := 0; kept < min(len(m.entries), keptValues) && weight+m.entries[kept].weight <= keptWeight; kept++ {
		weight += m.entries[kept].weight
	}
	m.entries = slices.Delete(m.entries, kept, len(m.entries))
}
