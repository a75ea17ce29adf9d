package stored

import (
	"encoding/binary"
	"slices"
	"strings"
)

// Mapping takes values from the layout of a file to today's.
type Mapping struct {
	from, to    Layout
	translation *Translation
	// targets is today's field for each of the file's, or -1.
	targets []int
	// copies says that the layouts are alike, so that a copy does all but the steps.
	copies bool
	steps  []step
	// Blank makes a name that is gone zero, and not a number past the end of its table.
	Blank bool
}

// A step is the work for one field of the file's.
type step struct {
	from, to *Field
	convert  func(uint64) uint64
}

// NewMapping pairs the fields of two layouts by name.
func NewMapping(from, to Layout, translation *Translation) *Mapping {
	m := &Mapping{from: from, to: to, translation: translation, targets: pair(from, to), copies: len(from) == len(to)}
	for i, target := range m.targets {
		m.copies = m.copies && target == i && from[i].kind == to[i].kind
	}
	for i := range from {
		if s := m.stepOf(i); !m.copies || s.convert != nil || s.from.kind.letter == 'b' {
			m.steps = append(m.steps, s)
		}
	}
	return m
}

func (m *Mapping) stepOf(field int) step {
	s := step{from: &m.from[field], to: m.Target(field)}
	if s.to != nil && s.from.meaning == s.to.meaning {
		s.convert = m.translation.converter(s.from.meaning)
	}
	return s
}

// pair finds the field of the same name for each. Where a component has lost some names and gained as many,
// of the same types in the same order, those are taken to have been renamed.
func pair(from, to Layout) (targets []int) {
	type name struct{ component, key string }
	free := map[name][]int{}
	for i, field := range to {
		free[name{field.Component, field.Key}] = append(free[name{field.Component, field.Key}], i)
	}
	lost, gained, taken := map[string][]int{}, map[string][]int{}, make([]bool, len(to))
	targets = make([]int, len(from))
	for i, field := range from {
		key := name{field.Component, field.Key}
		if len(free[key]) == 0 {
			targets[i], lost[field.Component] = -1, append(lost[field.Component], i)
			continue
		}
		targets[i], free[key] = free[key][0], free[key][1:]
		taken[targets[i]] = true
	}
	for i, field := range to {
		if !taken[i] {
			gained[field.Component] = append(gained[field.Component], i)
		}
	}
	alike := func(old, fresh int) bool {
		return from[old].kind == to[fresh].kind && from[old].meaning == to[fresh].meaning &&
			lastIndex(from[old].Key) == lastIndex(to[fresh].Key)
	}
	for component, olds := range lost {
		if slices.EqualFunc(olds, gained[component], alike) {
			for i, old := range olds {
				targets[old] = gained[component][i]
			}
		}
	}
	return targets
}

// lastIndex is the [2] that ends the key of an array's item. An array that has only shrunk is not renamed.
func lastIndex(key string) string {
	if !strings.HasSuffix(key, "]") {
		return ""
	}
	return key[strings.LastIndexByte(key, '[')+1:]
}

// Target is today's field for one of the file's, or nil.
func (m *Mapping) Target(index int) *Field {
	if m.targets[index] < 0 {
		return nil
	}
	return &m.to[m.targets[index]]
}

// Kept lists today's fields that the file has too.
func (m *Mapping) Kept() (kept Layout) {
	for i := range m.targets {
		if field := m.Target(i); field != nil {
			kept = append(kept, *field)
		}
	}
	return kept
}

// Losses lists the fields that are gone today, or have another name.
func (m *Mapping) Losses() (losses []Loss) {
	for i := range m.from {
		if target := m.Target(i); target == nil {
			losses = append(losses, Loss{What: "field", Name: m.from[i].Name()})
		} else if target.Key != m.from[i].Key {
			losses = append(losses, Loss{What: "field", Name: m.from[i].Name(), RenamedTo: target.Name()})
		}
	}
	return losses
}

// Fits reports whether a value has the size of the file's layout.
func (m *Mapping) Fits(value []byte) bool { return len(value) == m.from.Size() }

// Apply writes a value of the file's over one of today's, and leaves the fields that are new as they are.
// It tells lose, if that is not nil, of each field and name that it cannot carry over.
func (m *Mapping) Apply(to, from []byte, lose func(what, name string)) {
	if m.copies {
		copy(to, from)
	}
	for i := range m.steps {
		s := &m.steps[i]
		word, what, name := m.carry(s, s.from.bits(from))
		if s.to != nil {
			s.to.setBits(to, word)
		}
		if name != "" && lose != nil {
			lose(what, name)
		}
	}
}

// ApplyPart is [Mapping.Apply] for some whole fields that start at an offset in a value of the file's. It gives
// write the new bytes of each that is still there, and their offset in today's value. It fails for any other bytes.
func (m *Mapping) ApplyPart(offset int, part []byte, write func(offset int, field []byte)) (ok bool) {
	first, ok := slices.BinarySearchFunc(m.from, offset, func(f Field, offset int) int { return f.offset - offset })
	for i := first; ok && len(part) > 0; i++ {
		if i == len(m.from) || len(part) < int(m.from[i].kind.size) {
			return false
		}
		if s := m.stepOf(i); s.to != nil {
			alone := Field{kind: s.from.kind}
			word, _, _ := m.carry(&s, alone.bits(part))
			write(s.to.offset, binary.LittleEndian.AppendUint64(nil, word)[:s.to.kind.size])
		}
		part = part[m.from[i].kind.size:]
	}
	return ok
}

// carry returns a field's new bits and, if something is lost on the way, what that is.
func (m *Mapping) carry(s *step, word uint64) (carried uint64, what, name string) {
	if s.from.kind.letter == 'b' {
		word = min(word, 1)
	}
	if s.convert != nil {
		carried = s.convert(word)
		if carried != gone || s.from.meaning == ticks {
			return carried, "", ""
		}
		if m.Blank {
			carried = 0
		}
		return carried, s.from.meaning, m.translation.from.word(s.from.meaning, word)
	}
	if word == 0 || s.to != nil && s.to.kind == s.from.kind {
		return word, "", ""
	}
	if s.to != nil {
		if converted, fits := s.to.kind.from(s.from.kind, word); fits {
			return converted, "", ""
		}
	}
	return 0, "field", s.from.Name()
}
