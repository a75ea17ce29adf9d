package document

import (
	"strings"
	"testing"
)

func TestTooManyValuesAreRefusedUnread(t *testing.T) {
	const tooMany, held = "f.yaml: holds more than the limit of 3,000,000 values", "f.yaml:2:1: a bracket on this line"
	for _, c := range []struct{ text, want string }{
		{"[" + strings.Repeat("1,", MaxValues) + "]", tooMany},
		{"a: {" + strings.Repeat("b,", MaxValues) + "}", tooMany},
		{strings.Repeat("-\n", MaxValues+1), tooMany},
		{"a:\n  [" + strings.Repeat("1,", maxHeldValues) + "]", held},
		{"a:\n  b: [{c: [" + strings.Repeat("1,", maxHeldValues) + "]}]", held},
		{"a: [" + strings.Repeat("1,", MaxValues/2) + "]\nb: [[" + strings.Repeat("1,", MaxValues/5) + "]]", held},
	} {
		var problems Problems
		allocations := testing.AllocsPerRun(1, func() { _, problems = Parse("f.yaml", []byte(c.text)) })
		wantProblems(t, problems, c.want)
		if allocations > 1000 {
			t.Errorf("%.10q took %v allocations", c.text, allocations)
		}
	}
}

func TestALargeJSONFileKeepsItsPositions(t *testing.T) {
	const start = `{"a": 1, "b": [`
	root := mustParse(t, "\ufeff"+start+strings.Repeat("1,", MaxItems)+"1],\n\"c\": 2}")
	for path, want := range map[string]Position{"a": {"f.yaml", 1, 7}, "c": {"f.yaml", 2, 6}} {
		if got := root.Get(path).Position(); got != want {
			t.Errorf("%s is at %v, want %v", path, got, want)
		}
	}
	var numbers []int
	wantProblems(t, Decode(root.Get("b"), &numbers), "f.yaml:1:15: the list has 1000001 items, which is over the limit")
}

func TestReadingStopsAfterTooManyMistakes(t *testing.T) {
	var numbers []int
	_, repeated := Parse("f.yaml", []byte("{"+strings.Repeat("a,", 2*MaxProblems)+"}"))
	unread := Decode(mustParse(t, "["+strings.Repeat("a,", 2*MaxProblems)+"]"), &numbers)
	for _, problems := range []Problems{repeated, unread} {
		lines := strings.Split(problems.Error(), "\n")
		if len(lines) != MaxProblems+1 || !strings.HasPrefix(lines[MaxProblems], "stopped after 1,000 mistakes") {
			t.Errorf("%d lines end with %q", len(lines), lines[len(lines)-1])
		}
	}
}
