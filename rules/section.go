package rules

import (
	"maps"
	"reflect"
	"slices"

	"github.com/riposte-sim/riposte/internal/document"
)

// Sections holds a character's settings for extensions, by key. Read and write it through a [Section].
type Sections map[string]any

// Section is an extension's part of the character file: the value under one key, read into a T.
//
// T's fields take the tags that [Character] uses: yaml:"name" for the key, min:"0", max:"60" and
// above:"0" for a number or a [Span], and oneof:"a,b" for a string. For any further check, give T
// a method Validate() Problems, with paths from the section. In a file, a section merges through
// extends like any other key.
type Section[T any] struct {
	key      string
	defaults T
}

// NewSection declares a section. What a file leaves out of it keeps its value in defaults.
func NewSection[T any](key string, defaults T) Section[T] {
	return Section[T]{key, document.Clone(defaults)}
}

// Key is the section's key in a character.
func (s Section[T]) Key() string { return s.key }

// Type is T.
func (s Section[T]) Type() reflect.Type { return reflect.TypeFor[T]() }

// Defaults is the section's defaults as a file would give them, with every key.
func (s Section[T]) Defaults() *document.Node { return document.EncodeAll(s.defaults) }

// Of returns a character's settings and true or, if it has no such section, the defaults and false.
func (s Section[T]) Of(c Character) (T, bool) {
	if value, found := c.Sections[s.key].(T); found {
		return value, true
	}
	return document.Clone(s.defaults), false
}

// Set gives a character the section. Copies made of the character before do not change.
func (s Section[T]) Set(c *Character, value T) {
	sections := Sections{}
	maps.Copy(sections, c.Sections)
	sections[s.key] = value
	c.Sections = sections
}

func (s Section[T]) decode(node *document.Node, c *Character) Problems {
	value := document.Clone(s.defaults)
	problems := document.Decode(node, &value)
	s.Set(c, value)
	return problems.Under(s.key)
}

// SectionType is a [Section] of any type.
type SectionType interface {
	Key() string
	Type() reflect.Type
	Defaults() *document.Node
	decode(node *document.Node, c *Character) Problems
}

// sectionKeys lists the keys of sections, and refuses those that a file could not tell apart.
func sectionKeys(sections []SectionType) (keys []string, problems Problems) {
	reserved := append(document.Keys[Character](), extendsKey, "")
	for _, section := range sections {
		if section == nil {
			problems.Add("", "an extension's section is nil")
			continue
		}
		key := section.Key()
		if slices.Contains(reserved, key) || slices.Contains(keys, key) {
			problems.Add("", "an extension's section cannot have the key %q, which is empty or taken", key)
		}
		keys = append(keys, key)
	}
	return keys, problems
}

func (v *validator) sections() {
	for _, key := range sortedKeys(v.Sections) {
		value := v.Sections[key]
		problems := document.Check(value)
		if value != nil {
			// Through a pointer, which has the methods of both kinds of receiver.
			pointer := reflect.New(reflect.TypeOf(value))
			pointer.Elem().Set(reflect.ValueOf(value))
			if own, ok := pointer.Interface().(interface{ Validate() Problems }); ok {
				problems = problems.Then(own.Validate())
			}
		}
		v.problems = append(v.problems, problems.Under(key)...)
	}
}
