package schema

import (
	"bytes"
	"encoding/json"
	"flag"
	"os"
	"reflect"
	"strings"
	"testing"

	"github.com/invopop/jsonschema"
	validator "github.com/santhosh-tekuri/jsonschema/v6"
	"go.yaml.in/yaml/v4"

	"github.com/riposte-sim/riposte/internal/document"
	"github.com/riposte-sim/riposte/rules"
	"github.com/riposte-sim/riposte/scenarios"
	"github.com/riposte-sim/riposte/sim"
)

var update = flag.Bool("update", false, "rewrite descriptions.json")

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func TestDescriptionsAreTheComments(t *testing.T) {
	const module = "github.com/riposte-sim/riposte"
	var source jsonschema.Reflector
	t.Chdir("../../..")
	for _, folder := range []string{"level", "rules", "scenarios", "internal/bots"} {
		if err := source.AddGoComments(module, folder, jsonschema.WithFullComment()); err != nil {
			t.Fatal(err)
		}
	}
	comments := map[string]string{}
	for key, comment := range source.CommentMap {
		comments[strings.ReplaceAll(key, `\`, "/")] = strings.Join(strings.Fields(comment), " ")
	}
	used := map[string]string{}
	build(nil, func(t reflect.Type, field string) string {
		if comment := comments[document.Join(t.PkgPath(), t.Name(), field)]; comment != "" {
			used[commentKey(t, field)] = comment
		}
		return ""
	})
	if *update {
		text := append(must(json.MarshalIndent(used, "", "  ")), '\n')
		if err := os.WriteFile("cli/internal/schema/descriptions.json", text, 0o666); err != nil {
			t.Fatal(err)
		}
		return
	}
	var stored map[string]string
	if err := json.Unmarshal(descriptions, &stored); err != nil || !reflect.DeepEqual(stored, used) {
		t.Errorf("descriptions.json is out of date (%v): run go generate ./cli/...", err)
	}
}

type venom struct {
	Damage float32    `yaml:"damage" min:"0" max:"50"`
	Lasts  rules.Span // untagged, so its key is in lower case
	Then   *venom     `yaml:"then"`
}

var sections = []rules.SectionType{rules.NewSection("venom", venom{})}

func compile(t *testing.T) (validate func(file []byte) error) {
	t.Helper()
	read := func(text []byte) any { return must(validator.UnmarshalJSON(bytes.NewReader(text))) }
	compiler := validator.NewCompiler()
	if err := compiler.AddResource("scenario.json", read(must(json.Marshal(must(Scenario(sections)))))); err != nil {
		t.Fatal(err)
	}
	schema := compiler.MustCompile("scenario.json")
	return func(file []byte) error {
		var value any
		if err := yaml.Unmarshal(file, &value); err != nil {
			t.Fatal(err)
		}
		return schema.Validate(read(must(json.Marshal(value))))
	}
}

func TestShippedScenariosAndTheStarterAreValid(t *testing.T) {
	validate := compile(t)
	for _, source := range append(scenarios.Shipped(), scenarios.Source{Name: "starter", Data: scenarios.Starter()}) {
		if err := validate(source.Data); err != nil {
			t.Errorf("%s: %v", source, err)
		}
	}
}

func TestBuiltInCharactersAreValid(t *testing.T) {
	validate := compile(t)
	for name := range rules.BuiltIn() {
		text := string(must(os.ReadFile("../../../rules/builtin/" + name + ".yaml")))
		if err := validate([]byte("characters:\n hero:\n  " + strings.ReplaceAll(text, "\n", "\n  "))); err != nil {
			t.Errorf("%s: %v", name, err)
		}
	}
}

func TestSchemaAndLoaderAgree(t *testing.T) {
	validate := compile(t)
	hero := func(changes string) string { return "actors: [{name: a}]\ncharacters: {hero: " + changes + "}" }
	for text, valid := range map[string]bool{
		`{$schema: s.json, actors: [{name: a}]}`:                      true,
		"actors: [{name: a, team: 1, bot: wander}]":                   true,
		"actors: [{name: a, bot: {kind: wander, buttons: [jump]}}]":   true,
		"actors: [{name: a, script: [{at: 0.5, press: jump}]}]":       true,
		"actors: [{name: a, script: [{at: 9f, press: [jump]}]}]":      true,
		hero("{actions: {dash: null}, movement: {glide: null}}"):      true,
		hero("{extends: default, movement: {gravity: null}}"):         true,
		hero("{venom: {damage: 50, lasts: 2s, then: {damage: 1}}}"):   true,
		hero("{actions: {dash: {cooldown_from: start}}}"):             true,
		hero("{actions: {dash: {armor: true, invulnerable: false}}}"): true,
		hero("{actions: {dash: {invulnerable: {to: 50%}}}}"):          true,
		hero("{actions: {dash: {armor: 5f}}}"):                        false,
		"actors: [{name: a, bot: wonder}]":                            false,
		"actors: [{name: a, position: [0, 0]}]":                       false,
		"actors: [{name: a, position: [0, 0, 9000]}]":                 false,
		"actors: [{name: a, script: [{at: soon, press: jump}]}]":      false,
		"actors: [{name: a}]\ntick_rate: 9":                           false,
		"actors: [{name: a}]\ntickrate: 60":                           false,
		hero("{health: 0}"):                                           false,
		hero("{venom: {then: {damage: 51}}}"):                         false,
		hero("{movement: {glide: {drain: {stamina: -1}}}}"):           false,
		hero("{actions: {dash: {cooldown_from: middle}}}"):            false,
		hero("{actions: {dash: {cooldown: -1, cooldown_from: end}}}"): false,
	} {
		if err := validate([]byte(text)); (err == nil) != valid {
			t.Errorf("%s\nvalid is %v, but the schema says: %v", text, valid, err)
		}
		venom := sim.Extension{Name: "venom", Sections: sections}
		options := scenarios.Options{Set: []string{"duration=1s"}, Extensions: []sim.Extension{venom}}
		if _, err := scenarios.Load(scenarios.Source{Name: "test", Data: []byte(text)}, options); (err == nil) != valid {
			t.Errorf("%s\nvalid is %v, but the loader says: %v", text, valid, err)
		}
	}
}
