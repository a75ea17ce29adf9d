// Package schema describes the scenario format to editors, from the Go types that files are read into.
//
//   - The JSON Schema: [Scenario].
//   - After changing a comment on one of those types: go generate ./cli/...
package schema

//go:generate go test -run TestDescriptionsAreTheComments -update

import (
	"cmp"
	_ "embed"
	"encoding"
	"encoding/json"
	"maps"
	"reflect"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/invopop/jsonschema"

	"github.com/riposte-sim/riposte/internal/document"
	"github.com/riposte-sim/riposte/rules"
	"github.com/riposte-sim/riposte/scenarios"
)

// descriptions holds the types' comments, by [commentKey].
//
//go:embed descriptions.json
var descriptions []byte

// Scenario returns the schema of scenario files and of the files that they include.
func Scenario(sections []rules.SectionType) (*jsonschema.Schema, error) {
	var comments map[string]string
	if err := json.Unmarshal(descriptions, &comments); err != nil {
		return nil, err
	}
	return build(sections, func(t reflect.Type, field string) string { return comments[commentKey(t, field)] }), nil
}

func commentKey(t reflect.Type, field string) string { return document.Join(t.String(), field) }

// A builder adds to what the library reflects all that package document accepts and checks.
type builder struct {
	sections    []rules.SectionType
	definitions jsonschema.Definitions
	refined     map[*jsonschema.Schema]bool
}

func build(sections []rules.SectionType, comment func(reflect.Type, string) string) *jsonschema.Schema {
	b := builder{sections: sections, refined: map[*jsonschema.Schema]bool{}}
	reflector := jsonschema.Reflector{
		Anonymous: true, ExpandedStruct: true, RequiredFromJSONSchemaTags: true, FieldNameTag: "yaml",
		Namer: definitionName, Mapper: special, AdditionalFields: b.sectionFields, LookupComment: comment,
	}
	file := reflect.TypeFor[scenarios.File]()
	root := reflector.ReflectFromType(file)
	b.definitions = root.Definitions
	b.refineStruct(root, file)
	maps.DeleteFunc(root.Definitions, func(_ string, s *jsonschema.Schema) bool { return !b.refined[s] })
	root.Title = "Riposte scenario"
	root.Properties.Set("$schema", &jsonschema.Schema{Type: "string"})
	return root
}

var notInNames = regexp.MustCompile(`[^\w.]`)

// definitionName has the package in it, since two have a Character.
func definitionName(t reflect.Type) string {
	if t.Name() == "" {
		return ""
	}
	return notInNames.ReplaceAllString(t.String(), "_")
}

// special describes the types that are not written as their fields are.
func special(t reflect.Type) *jsonschema.Schema {
	switch {
	case t == reflect.TypeFor[rules.Span]():
		return &jsonschema.Schema{
			Type: "string", Pattern: `^\s*\+?[0-9.]+([eE][-+]?[0-9]+)?\s*([mM]?[sS]|[fFtT%])?\s*$`,
			Examples: []any{"0.15s", "150ms", "9f", "9t"}, Minimum: "0",
		}
	case t == reflect.TypeFor[document.Node](), t == reflect.TypeFor[scenarios.Values]():
		return &jsonschema.Schema{}
	case implements[encoding.TextUnmarshaler](t):
		return &jsonschema.Schema{Type: "string"}
	}
	return nil
}

func implements[I any](t reflect.Type) bool {
	return reflect.PointerTo(t).Implements(reflect.TypeFor[I]())
}

func (b *builder) sectionFields(t reflect.Type) (fields []reflect.StructField) {
	if t == reflect.TypeFor[scenarios.Character]() {
		for _, section := range b.sections {
			tag := reflect.StructTag("yaml:" + strconv.Quote(section.Key()))
			fields = append(fields, reflect.StructField{Name: section.Key(), Type: section.Type(), Tag: tag})
		}
	}
	return fields
}

// refine returns the schema of one field's value, under its tags.
func (b *builder) refine(reflected *jsonschema.Schema, t reflect.Type, tags reflect.StructTag) *jsonschema.Schema {
	for t.Kind() == reflect.Pointer {
		t = t.Elem()
	}
	s := *reflected
	definition := b.definitions[definitionName(t)]
	if s.Ref != "" && t.Kind() != reflect.Struct { // a vector or a list of names, whose limits differ by field
		s = *definition
		s.Description = reflected.Description
	}
	switch {
	case s.Ref != "":
		b.refineStruct(definition, t)
	case s.Properties != nil:
		b.refineStruct(&s, t)
	case s.Items != nil:
		s.Items = b.refine(s.Items, t.Elem(), tags)
		if document.TakesLone(t) {
			s.Minimum, s.Maximum, s.ExclusiveMinimum = s.Items.Minimum, s.Items.Maximum, s.Items.ExclusiveMinimum
			allow(&s, "string", "number")
		}
		if t == reflect.TypeFor[rules.Reactions]() {
			s.AdditionalProperties = s.Items
			allow(&s, "object")
		}
	case s.AdditionalProperties != nil:
		s.AdditionalProperties = allow(b.refine(s.AdditionalProperties, t.Elem(), tags), "null")
	default:
		limit(&s, tags)
	}
	return &s
}

func (b *builder) refineStruct(s *jsonschema.Schema, t reflect.Type) {
	if b.refined[s] {
		return
	}
	b.refined[s] = true
	reflected := s.Properties
	s.Properties = jsonschema.NewProperties()
	for _, field := range append(reflect.VisibleFields(t), b.sectionFields(t)...) {
		key, _, _ := strings.Cut(field.Tag.Get("yaml"), ",")
		if property, ok := reflected.Get(cmp.Or(key, field.Name)); ok {
			s.Properties.Set(cmp.Or(key, strings.ToLower(field.Name)), allow(b.refine(property, field.Type, field.Tag), "null"))
		}
	}
	allow(s, "null")
	if t == reflect.TypeFor[rules.Period]() {
		allow(s, "boolean")
		return
	}
	// Such a type can be written as its first field alone, as a bot is by its kind.
	if implements[document.Unmarshaler](t) && t.NumField() > 0 {
		allow(s, "string")
		if names, ok := t.Field(0).Tag.Lookup("oneof"); ok {
			s.Pattern = "^(" + strings.ReplaceAll(regexp.QuoteMeta(names), ",", "|") + ")$"
		}
	}
}

func limit(s *jsonschema.Schema, tags reflect.StructTag) {
	for tag, bound := range map[string]*json.Number{"min": &s.Minimum, "max": &s.Maximum, "above": &s.ExclusiveMinimum} {
		if value, err := strconv.ParseFloat(tags.Get(tag), 64); err == nil {
			*bound = json.Number(strconv.FormatFloat(value, 'f', -1, 64))
		}
	}
	if word, ok := tags.Lookup("or"); ok {
		s.Pattern += "|^" + word + "$"
	}
	if names, ok := tags.Lookup("oneof"); ok {
		for name := range strings.SplitSeq(names, ",") {
			s.Enum = append(s.Enum, name)
		}
		s.Enum = append(s.Enum, nil)
	}
	if s.Type == "string" {
		allow(s, "number") // a name such as 1, or a span of seconds
	}
}

// allow adds to a schema's types. The library's field holds only one, so they go in its extras.
func allow(s *jsonschema.Schema, more ...string) *jsonschema.Schema {
	types, _ := s.Extras["type"].([]string)
	if s.Type != "" {
		types = []string{s.Type}
	}
	if types == nil { // anything, or a reference to what allows null itself
		return s
	}
	for _, name := range more {
		if !slices.Contains(types, name) {
			types = append(types, name)
		}
	}
	s.Type, s.Extras = "", map[string]any{"type": types}
	return s
}
