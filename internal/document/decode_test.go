package document

import (
	"fmt"
	"math"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
)

type sample struct {
	part
	Name   string          `yaml:"name"`
	Speed  float32         `yaml:"speed" min:"0.01" max:"60"`
	Seed   uint64          `yaml:"seed"`
	Small  int8            `yaml:"small"`
	Scale  *float64        `yaml:"scale" above:"0"`
	At     [3]float32      `yaml:"at"`
	Tags   []string        `yaml:"tags" oneof:"red,blue"`
	Parts  map[string]part `yaml:"parts"`
	List   []part          `yaml:"list"`
	Wait   wait            `yaml:"wait" max:"60"`
	Bot    *bot            `yaml:"bot"`
	Raw    *Node           `yaml:"raw"`
	Hidden float64         `yaml:"-"`
}

type part struct {
	Count int  `yaml:"count" min:"0"`
	On    bool `yaml:"on"`
}

type wait struct{ time.Duration }

func (w wait) Magnitude() float64 { return w.Seconds() }

func (w *wait) UnmarshalText(text []byte) (err error) {
	w.Duration, err = time.ParseDuration(string(text))
	return err
}

type bot struct {
	Kind string `yaml:"kind"`
}

func (b *bot) UnmarshalNode(node *Node) Problems {
	if node.Kind() == Scalar {
		return Decode(node, &b.Kind)
	}
	type plain bot
	return Decode(node, (*plain)(b))
}

var inSample = cmp.AllowUnexported(sample{})

func TestDecodeReadsAsPeopleMean(t *testing.T) {
	for text, want := range map[string]sample{
		"{count: 010, on: Yes, name: 007}":        {part: part{10, true}, Name: "007"},
		`{count: " 12", on: "true", speed: '.5'}`: {part: part{12, true}, Speed: 0.5},
		"{count: 1e4, small: -128, speed: −2}":    {part: part{Count: 10000}, Small: -128, Speed: -2},
		"{count: 10_000, small: 3.0, name: no}":   {part: part{Count: 10000}, Small: 3, Name: "no"},
		"{seed: 18446744073709551615}":            {Seed: math.MaxUint64},
		"{seed: 0xff, scale: 2, at: [1,2,3]}":     {Seed: 255, Scale: new(2.0), At: [3]float32{1, 2, 3}},
		"{tags: red, wait: 2s, bot: wander}":      {Tags: []string{"red"}, Wait: wait{2 * time.Second}, Bot: &bot{"wander"}},
		"{bot: {kind: x}, list: [{count: 1}]}":    {Bot: &bot{"x"}, List: []part{{Count: 1}}},
	} {
		var got sample
		wantProblems(t, Decode(mustParse(t, text), &got))
		if diff := cmp.Diff(want, got, inSample); diff != "" {
			t.Errorf("%s: %s", text, diff)
		}
	}
}

func TestDecodeOverlays(t *testing.T) {
	got := sample{
		Name: "kept", Speed: 3, Scale: new(1.0), Tags: []string{"a", "b"}, Parts: map[string]part{"a": {1, true}, "b": {}},
	}
	const text = "{speed: null, scale: null, tags: [c], parts: {a: {count: 2}, b: null, c: {}}, raw: [1], mine: 1}"
	node := mustParse(t, text)
	wantProblems(t, Decode(node, &got, "mine"))
	if got.Raw != node.Get("raw") {
		t.Error("the raw node was not handed over")
	}
	got.Raw = nil
	want := sample{Name: "kept", Speed: 3, Tags: []string{"c"}, Parts: map[string]part{"a": {2, true}, "c": {}}}
	if diff := cmp.Diff(want, got, inSample); diff != "" {
		t.Error(diff)
	}
}

func TestDecodeRefuses(t *testing.T) {
	for text, want := range map[string]string{
		"sped: 1":                    `1:1: sped: unknown key "sped"; did you mean "speed"?`,
		"sped:":                      `1:1: sped: unknown key "sped"`,
		"hidden: 1":                  `1:1: hidden: unknown key`,
		"bot: {knid: a}":             `1:7: bot.knid: unknown key "knid"; did you mean "kind"?`,
		"speed: .nan":                `1:8: speed: ".nan" is not a finite number`,
		"speed: -.Inf":               `1:8: speed: "-.Inf" is not a finite number`,
		"speed: NaN":                 `1:8: speed: "NaN" is not a finite number`,
		"speed: 1e60":                `1:8: speed: "1e60" is too large`,
		"speed: 2,5":                 `1:8: speed: "2,5" has a comma`,
		"{speed: -2,5, count: 1}":    `1:9: speed: "-2,5" has a comma`,
		"{count: 1,000,000}":         `1:9: count: "1,000,000" has a comma`,
		"count: 10.000":              `1:8: count: "10.000" may have a thousands separator`,
		"count: 1.5":                 `1:8: count: expected a whole number, not "1.5"`,
		"count: 9223372036854775808": `1:8: count: "9223372036854775808" is too large`,
		"small: 128":                 `1:8: small: "128" is too large`,
		"seed: -1":                   `1:7: seed: "-1" cannot be negative`,
		"seed: 18446744073709551616": `1:7: seed: "18446744073709551616" is too large`,
		"speed: ''":                  `1:8: speed: expected a number, not ""`,
		"on: maybe":                  `1:5: on: expected true or false`,
		"name: [a]":                  `1:7: name: expected a text, not a list`,
		"at: [1, 2]":                 `1:5: at: expected 3 values, not 2`,
		"at: [1,5, 2, 3]":            `1:5: at: expected 3 values, not 4 (a decimal comma`,
		"at: 1":                      `1:5: at: expected a list of 3 values`,
		"at: [1, ~, 3]":              `1:9: at.1: an item of the list has no value`,
		"list: {count: 1}":           `1:7: list: expected a list, not a mapping`,
		"parts: [a]":                 `1:8: parts: expected a mapping`,
		"parts: {jump: {}, jmup: ~}": `1:19: parts.jmup: "jmup" has no value, and there is nothing of that name ` +
			`to remove; did you mean "jump"?`,
		"wait: soon":                `1:7: wait: time: invalid duration`,
		"wait: [1]":                 `1:7: wait: expected a single value`,
		"list: [&a {count: x}, *a]": `1:19: list.0.count: expected a whole number`,
		`"a\nb": 1`:                 `1:1: "a\nb": unknown key "a\nb"`,
		"just words":                `1:1: expected a mapping`,
	} {
		t.Run(text, func(t *testing.T) { wantProblems(t, Decode(mustParse(t, text), new(sample)), "f.yaml:"+want) })
	}
}

func TestEveryMistakeIsReportedOnceAndInOrder(t *testing.T) {
	node := mustParse(t, "wait: 2m\nspeed: fast\ntags: [red, bleu]\nparts:\n  a.b: {count: -1}\nscale: 0\n")
	var got sample
	wantProblems(t, Decode(node, &got).Then(Check(got)).Locate(node),
		"f.yaml:1:7: wait: must be at most 60s, not 2m0s",
		"f.yaml:2:8: speed: expected a number", // and not also below its least
		`f.yaml:3:13: tags.1: unknown value "bleu"; did you mean "blue"?`,
		"f.yaml:5:16: parts.a.b.count: must be at least 0, not -1",
		"f.yaml:6:8: scale: must be above 0, not 0")
}

func TestCheckGoValues(t *testing.T) {
	wantProblems(t, Check(sample{Speed: 0.01, Tags: []string{""}, Hidden: math.NaN()}))
	wantProblems(t, Check(&sample{Speed: 60.5, At: [3]float32{2: float32(math.Inf(1))}, Scale: new(math.NaN())}),
		"at.2: must be a finite number, not +Inf",
		"scale: must be a finite number, not NaN",
		"speed: must be at most 60, not 60.5")
	wantProblems(t, Check(struct {
		Size int `min:"none"`
	}{}), `size: the Go field's tag min:"none" is not a number`)
	if Check(part{}).Err() != nil {
		t.Error("no problems made an error")
	}
}

func TestCloneSharesNothing(t *testing.T) {
	build := func() map[string]any {
		return map[string]any{"a": sample{Scale: new(1.0), Tags: []string{"a"}, Parts: map[string]part{"a": {}}}}
	}
	original := build()
	clone := Clone(original)
	if diff := cmp.Diff(original, clone, inSample); diff != "" {
		t.Fatal(diff)
	}
	inner := clone["a"].(sample)
	*inner.Scale, inner.Tags[0], inner.Parts["b"], clone["b"] = 2, "b", part{}, 1
	if diff := cmp.Diff(build(), original, inSample); diff != "" {
		t.Error(diff)
	}
}

func TestManyMistakes(t *testing.T) {
	const count = 50_000
	var text strings.Builder
	text.WriteString("parts:\n")
	for i := range count {
		fmt.Fprintf(&text, "  p%d: {count: -1, no: 1}\n", i)
	}
	node := mustParse(t, text.String())
	got := sample{Speed: 1}
	problems := Decode(node, &got).Then(Check(got)).Locate(node).Sorted() // each stage stops at the limit
	if len(problems) != 2*MaxProblems || problems[0].Position.Line != 2 {
		t.Errorf("%d problems, the last %v", len(problems), problems[len(problems)-1])
	}
}

func TestSuggest(t *testing.T) {
	valid := []string{"jump", "air2", "air1", "air_speed", "跳跃动作"}
	for name, want := range map[string]string{
		"jmup": "jump", "JUMP": "jump", "airSpeed": "air_speed", "air": "air1", "跳跃动": "跳跃动作", "teleport": "", "": "",
	} {
		if got := Suggest(name, valid); got != want {
			t.Errorf("%q: got %q, want %q", name, got, want)
		}
	}
	if got, want := Hint("zzz", valid[:2]), `; choose from "jump", "air2"`; got != want {
		t.Errorf("got %s", got)
	}
	speller := Speller{Valid: append(make([]string, spellingBudget), "jump")}
	if speller.Hint("jmup") == "" || speller.Hint("jmup") != "" {
		t.Error("want one hint, and then the budget spent")
	}
}
