package document

import (
	"encoding/binary"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
	"unicode/utf16"
)

func mustParse(t testing.TB, text string) *Node {
	t.Helper()
	node, problems := Parse("f.yaml", []byte(text))
	if len(problems) > 0 {
		t.Fatal(problems)
	}
	return node
}

// flow writes a node on one line, for comparing.
func flow(n *Node) string {
	var parts []string
	for _, item := range n.Items() {
		parts = append(parts, flow(item))
	}
	for _, entry := range n.Entries() {
		parts = append(parts, entry.Key+": "+flow(entry.Value))
	}
	inner := strings.Join(parts, ", ")
	return [...]string{Null: "null", Scalar: n.Text(), List: "[" + inner + "]", Mapping: "{" + inner + "}"}[n.Kind()]
}

// wantProblems checks that each line of the report starts as given.
func wantProblems(t *testing.T, problems Problems, starts ...string) {
	t.Helper()
	sorted := problems.Sorted()
	if len(sorted) != len(starts) {
		t.Fatalf("want %d problems, got:\n%v", len(starts), problems)
	}
	for i, start := range starts {
		if !strings.HasPrefix(sorted[i].Error(), start) {
			t.Errorf(" got %s\nwant %s", sorted[i].Error(), start)
		}
	}
}

func inUTF16(text string, order binary.AppendByteOrder) string {
	var data []byte
	for _, unit := range utf16.Encode([]rune("\ufeff" + text)) {
		data = order.AppendUint16(data, unit)
	}
	return string(data)
}

func TestFilesAsEditorsSaveThemReadAlike(t *testing.T) {
	const clean, want = "name: 勇者🙂\nat: [1, 2]\n", "{at: [1, 2], name: 勇者🙂}"
	for name, text := range map[string]string{
		"clean":           clean,
		"byte order mark": "\ufeff" + clean,
		"CRLF":            strings.ReplaceAll(clean, "\n", "\r\n"),
		"CR":              strings.ReplaceAll(clean, "\n", "\r"),
		"UTF-16 LE":       inUTF16(clean, binary.LittleEndian),
		"UTF-16 BE":       inUTF16(clean, binary.BigEndian),
		"markers":         "---\n" + clean + "...\n",
		"trailing marker": clean + "---\n# nothing\n",
		"JSON":            "{\n\t\"name\":\"勇者🙂\",\n\t\"at\": [\"1\",2]\n}",
		"JSON in ASCII":   `{"name": "\u52c7\u8005\ud83d\ude42", "at": [1, 2]}`,
	} {
		t.Run(name, func(t *testing.T) {
			if got := flow(mustParse(t, text)); got != want {
				t.Errorf("got %s", got)
			}
		})
	}
}

func TestParseExpands(t *testing.T) {
	for text, want := range map[string]string{
		"":                                  "null",
		"# only a comment":                  "null",
		"{a: ~, b: 'null', c: , null: 1}":   "{a: null, b: null, c: null, null: 1}",
		"{a: &x [1], b: *x}":                "{a: [1], b: [1]}",
		"[&x {a: 1, b: 1}, {b: 2, <<: *x}]": "[{a: 1, b: 1}, {a: 1, b: 2}]",
		"{<<: [{a: 1}, {a: 2, b: 2}]}":      "{a: 1, b: 2}",
		"{'<<': 1}":                         "{<<: 1}",
		"{&k a: 1, b: *k}":                  "{a: 1, b: a}",
	} {
		if got := flow(mustParse(t, text)); got != want {
			t.Errorf("%s: got %s, want %s", text, got, want)
		}
	}
	if node := mustParse(t, "[null, 'null']"); node.Find("0").Kind() != Null || node.Find("1").Kind() != Scalar {
		t.Error("only a null without quotes is one")
	}
}

func nested(levels int, inner string) string {
	return strings.Repeat("[", levels) + inner + strings.Repeat("]", levels)
}

func TestParseRefuses(t *testing.T) {
	laughs := "a0: &a0 [x, x, x, x, x, x, x, x, x]\n"
	for i := range 30 {
		laughs += fmt.Sprintf("a%d: &a%[1]d [%s]\n", i+1, strings.Repeat(fmt.Sprintf("*a%d, ", i), 9))
	}
	for name, c := range map[string]struct{ text, want string }{
		"syntax": {
			"a: [1, 2\nb: 3", "f.yaml:2:2: did not find expected ',' or ']' (while parsing a flow sequence at 1:4)",
		},
		"tab": {"a:\n\tb: 1", "f.yaml:2:1: found character that cannot start any token; indent with spaces"},
		"no-break space": {
			"a:\u00a01\nb: 2", "f.yaml:2:2: mapping values are not allowed in this context; line 1 has a no-break space",
		},
		"Latin-1":       {"a: 1\nb: caf\xe9 x\n", "f.yaml:2:"},
		"two documents": {"a: 1\n---\nb: 2", "f.yaml:3:1: a second document"},
		"cycle":         {"a: &x [*x]", "f.yaml:1:8: alias *x is inside"},
		"merge cycle":   {"a: &x {<<: *x}", "f.yaml:1:12: alias *x is inside"},
		"runaway":       {laughs, "f.yaml:7:"},
		"runaway text": {
			"- &x " + strings.Repeat("a", 1<<16) + strings.Repeat("\n- *x", 2000), "f.yaml:978:3: aliases expand",
		},
		"deep":          {nested(MaxLevels+1, ""), "f.yaml:1:65: nested more than 64"},
		"deep mix":      {"a: " + nested(MaxLevels, ""), "f.yaml:1:67: nested more than 64"},
		"deep by alias": {"- &x " + nested(40, "") + "\n- " + nested(40, "*x"), "f.yaml:2:43: nested more than 64"},
		"large":         {strings.Repeat("#", MaxBytes+1), "f.yaml: larger than the limit of 8 MiB"},
		"path":          {`a: "C:\Users\me"`, "f.yaml:1:9: did not find expected hexadecimal number; " + BackslashHint},
		"other path":    {`a: "C:\me"`, "f.yaml:1:7: found unknown escape character; " + BackslashHint},
		"JSON header":   {"// note\n{\"a\": 1}", "f.yaml:1:1: " + commentMessage},
		"JSON comment":  {"{\"a\": \"x//y\",\r\n\"b\": null // no\r\n}", "f.yaml:2:11: " + commentMessage},
		"JSON block":    {`{"a": [1, /* 2, */ 3,],}`, "f.yaml:1:11: " + commentMessage},
		"YAML comment": {
			"// note\na: 1", "f.yaml:2:2: mapping values are not allowed in this context; on line 1, " + commentMessage,
		},
		"Markdown": {
			"```yaml\na: 1\n```", "f.yaml:1:1: found character that cannot start any token; line 1 is a Markdown fence",
		},
		"unknown anchor": {"a: *x", "f.yaml:1:4: unknown anchor"},
	} {
		t.Run(name, func(t *testing.T) {
			node, problems := Parse("f.yaml", []byte(c.text))
			wantProblems(t, problems, c.want)
			if node != nil {
				t.Error("there is a node")
			}
		})
	}
	mustParse(t, nested(MaxLevels, "1"))
}

func TestParseGoesOnPastLesserMistakes(t *testing.T) {
	node, problems := Parse("f.yaml", []byte("a: 1\n'a': 2\n[b]: 3\nc: !alive\nd: ! alive\n<<: 4\ne: 5\n"))
	wantProblems(t, problems,
		`f.yaml:2:1: repeated key "a", first given on line 1`,
		"f.yaml:3:1: a key must be a name",
		`f.yaml:4:4: "!alive" is read as a YAML tag`,
		`f.yaml:5:4: "!" is read as a YAML tag`,
		"f.yaml:6:1: << takes a mapping")
	if node.Get("a").Text() != "1" || node.Get("e").Text() != "5" {
		t.Errorf("got %s", flow(node))
	}
}

func TestReadFile(t *testing.T) {
	path := filepath.Join(t.TempDir(), "f.yaml")
	_, problems := ReadFile(path)
	wantProblems(t, problems, path+": cannot be read: ")
	if err := os.WriteFile(path, []byte("\na: 1"), 0o600); err != nil {
		t.Fatal(err)
	}
	if node, problems := ReadFile(path); problems != nil || node.Get("a").Position() != (Position{path, 2, 4}) {
		t.Errorf("got %s at %v, %v", flow(node), node.Get("a").Position(), problems)
	}
	if runtime.GOOS == "linux" {
		_, problems = ReadFile("/dev/zero")
		wantProblems(t, problems, "/dev/zero: larger than the limit")
	}
}

func FuzzDocument(f *testing.F) {
	f.Add("{speed: 2,5, at: [1, 2, 3], tags: a, bot: x, parts: {a: {count: 010}}}", "parts.a.count", "null")
	f.Add("list: [&a {count: 1}, {<<: *a}]\n---\n", "list.1", "{on: yes}")
	f.Add(`{"name": "\ud83d\ude42"}`, "name", "[")
	f.Fuzz(func(t *testing.T, text, path, value string) {
		node, problems := Parse("f.yaml", []byte(text))
		if node == nil && len(problems) == 0 {
			t.Fatal("neither a node nor a problem")
		}
		before := flow(node)
		changed, more := Set(node, path, value)
		var into sample
		more = append(more, Decode(Merge(node, changed), &into).Then(Check(into)).Locate(changed)...)
		for _, p := range append(problems, more...) {
			if p.Message == "" || strings.Contains(p.Error(), "\n") {
				t.Errorf("not one line: %q", p.Error())
			}
		}
		if flow(node) != before {
			t.Error("the tree changed")
		}
	})
}

func TestHeadersOfOtherWritersAreRead(t *testing.T) {
	for _, text := range []string{
		"%YAML 1.2\n---\na: 😀\n", "\ufeff# note\r\n\r\n%YAML 1.2\r\n---\r\na: 😀\r\n", "\ufeff" + `{"a": "\ud83d\ude00"}`,
	} {
		if got := flow(mustParse(t, text)); got != "{a: 😀}" {
			t.Errorf("%q reads as %s", text, got)
		}
	}
}

func TestSlashesInsideValuesAreNoComments(t *testing.T) {
	for text, want := range map[string]string{
		"\ufeff" + `{"a": "http://x /* y */"}`: "http://x /* y */",
		`{"a": 1 /* one */ + 2}`:               "1 /* one */ + 2",
		`{a: //server/share}`:                  "//server/share",
	} {
		if got := mustParse(t, text).Get("a").Text(); got != want {
			t.Errorf("%s reads as %q", text, got)
		}
	}
}
