package mesh

import (
	"encoding/binary"
	"fmt"
	"math"
	"sort"
)

// These are glTF's numbers for the types of component.
const (
	typeInt8    = 5120
	typeUint8   = 5121
	typeInt16   = 5122
	typeUint16  = 5123
	typeUint32  = 5125
	typeFloat32 = 5126
)

var (
	componentSizes = map[int]int{typeInt8: 1, typeUint8: 1, typeInt16: 2, typeUint16: 2, typeUint32: 4, typeFloat32: 4}
	elementTypes   = [...]string{1: "SCALAR", 3: "VEC3", 4: "VEC4"} // by width
)

// An accessor is read in place, so the count that it claims costs no memory.
type accessor struct {
	array
	Count  int
	Type   string
	Sparse *struct {
		Count           int
		Indices, Values array
	}
	ready bool
}

// An array is elements in a buffer view. With no view they are zeros.
type array struct {
	BufferView    *int
	ByteOffset    int
	ComponentType int
	Normalized    bool

	data                []byte
	width, size, stride int // components in an element; bytes in a component, and between elements
}

// accessor returns an accessor, ready to read, whose elements have a number of components.
func (m *model) accessor(index, width int) (*accessor, error) {
	a, err := item(m.Accessors, index, "accessor")
	if err != nil {
		return nil, err
	}
	if a.Type != elementTypes[width] {
		return nil, fmt.Errorf("accessor %d is %.20q, where %s is needed", index, a.Type, elementTypes[width])
	}
	if !a.ready {
		if err := m.ready(a, width); err != nil {
			return nil, fmt.Errorf("accessor %d: %w", index, err)
		}
	}
	return a, nil
}

func (m *model) ready(a *accessor, width int) error {
	a.ready = true
	if err := m.bind(&a.array, a.Count, width); err != nil || a.Sparse == nil {
		return err
	}
	s := a.Sparse
	s.Values.ComponentType, s.Values.Normalized = a.ComponentType, a.Normalized
	if err := m.bind(&s.Indices, s.Count, 1); err != nil {
		return err
	}
	last := -1.0
	for i := range s.Count {
		index := s.Indices.component(i, 0)
		if !(index > last && index < float64(a.Count)) {
			return fmt.Errorf("the sparse index %v is out of range or out of order", index)
		}
		last = index
	}
	return m.bind(&s.Values, s.Count, width)
}

func (m *model) bind(a *array, count, width int) error {
	a.width, a.size = width, componentSizes[a.ComponentType]
	if a.size == 0 {
		return fmt.Errorf("the component type %d is unknown", a.ComponentType)
	}
	if count < 0 {
		return fmt.Errorf("the count %d is negative", count)
	}
	if a.BufferView == nil || count == 0 {
		return nil
	}
	view, err := m.view(*a.BufferView)
	if err != nil {
		return err
	}
	element := a.size * width
	a.stride = view.ByteStride
	if a.stride == 0 {
		a.stride = element
	}
	room := len(view.data) - element // for the start of the last element
	if a.stride < element || a.ByteOffset < 0 || a.ByteOffset > room || count-1 > (room-a.ByteOffset)/a.stride {
		return fmt.Errorf("%d elements of %d bytes, %d apart from byte %d, do not fit its view of %d bytes",
			count, element, a.stride, a.ByteOffset, len(view.data))
	}
	a.data = view.data[a.ByteOffset:]
	return nil
}

func (a *accessor) at(index int) (element [4]float64) {
	from := &a.array
	if s := a.Sparse; s != nil {
		wanted := float64(index)
		i := sort.Search(s.Count, func(i int) bool { return s.Indices.component(i, 0) >= wanted })
		if i < s.Count && s.Indices.component(i, 0) == wanted {
			from, index = &s.Values, i
		}
	}
	for i := range a.width {
		element[i] = from.component(index, i)
	}
	return element
}

func (a *array) component(element, component int) float64 {
	if a.data == nil {
		return 0
	}
	var value, full float64
	switch data := a.data[element*a.stride+component*a.size:]; a.ComponentType {
	case typeInt8:
		value, full = float64(int8(data[0])), math.MaxInt8
	case typeUint8:
		value, full = float64(data[0]), math.MaxUint8
	case typeInt16:
		value, full = float64(int16(binary.LittleEndian.Uint16(data))), math.MaxInt16
	case typeUint16:
		value, full = float64(binary.LittleEndian.Uint16(data)), math.MaxUint16
	case typeUint32:
		return float64(binary.LittleEndian.Uint32(data))
	default:
		return float64(math.Float32frombits(binary.LittleEndian.Uint32(data)))
	}
	if a.Normalized {
		return max(value/full, -1)
	}
	return value
}
