package document

import (
	"encoding/json"
	"math/rand/v2"
	"testing"
)

func TestMerge(t *testing.T) {
	base := mustParse(t, "{a: {x: 1, y: 2}, list: [1, 2], gone: {z: 1}, kept: 1}")
	over := mustParse(t, "\n{a: {y: 3}, list: [3], gone: null, stray: null}")
	merged := Merge(base, over)
	if got, want := flow(merged), "{a: {x: 1, y: 3}, kept: 1, list: [3], stray: null}"; got != want {
		t.Errorf("got %s", got)
	}
	if Locate(merged, "a.x").Line != 1 || Locate(merged, "a.y").Line != 2 {
		t.Error("positions were lost")
	}
	if got, want := Locate(Merge(base.Unplaced(), over), "a.x"), (Position{"f.yaml", 2, 2}); got != want {
		t.Errorf("a built-in value is at %v, want %v", got, want)
	}
	if Merge(base, nil) != base || Merge(nil, over) != over {
		t.Error("nil is not nothing")
	}
}

func randomTree(random *rand.Rand, depth int) any {
	if depth == 0 {
		return random.IntN(100)
	}
	tree := map[string]any{}
	for range 3 {
		tree[string(rune('a'+random.IntN(4)))] = randomTree(random, depth-1)
	}
	return tree
}

func TestMergeTakesEachLeafFromTheLastThatHasIt(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 200 {
		var trees [2]*Node
		for i := range trees {
			text, err := json.Marshal(randomTree(random, 2))
			if err != nil {
				t.Fatal(err)
			}
			trees[i] = mustParse(t, string(text))
		}
		merged := Merge(trees[0], trees[1])
		for i := range 16 {
			path := string([]rune{'a' + rune(i/4), '.', 'a' + rune(i%4)})
			want := trees[1].Find(path)
			if want == nil {
				want = trees[0].Find(path)
			}
			if merged.Find(path) != want {
				t.Fatalf("%s of %s over %s is %s", path, flow(trees[1]), flow(trees[0]), flow(merged.Find(path)))
			}
		}
	}
}

func TestSet(t *testing.T) {
	const text = "{a.b: {x: 1}, list: [{n: 1}, 2]}"
	root := mustParse(t, text)
	for set, want := range map[string]string{
		"list.0.n=[1, 2]": "{a.b: {x: 1}, list: [{n: [1, 2]}, 2]}",
		"list.0=null":     "{a.b: {x: 1}, list: [2]}",
		"a.b.x=a=b":       "{a.b: {x: a=b}, list: [{n: 1}, 2]}",
		"a.b={y: 2}":      "{a.b: {x: 1, y: 2}, list: [{n: 1}, 2]}",
		"list=null":       "{a.b: {x: 1}}",
		"new.key = 1":     "{a.b: {x: 1}, list: [{n: 1}, 2], new: {key: 1}}",
	} {
		assignment, err := ParseAssignment(set)
		got, problems := Set(root, assignment.Path, assignment.Value)
		if err != nil || problems != nil || flow(got) != want {
			t.Errorf("%s: got %s, %v, %v", set, flow(got), err, problems)
		}
	}
	for set, want := range map[Assignment]string{
		{"list.2", "1"}:   `--set list.2=1: no item "2" in a list of 2`,
		{"list.1.n", "1"}: `--set list.1.n=1: cannot look for "n" inside`,
		{"list..n", "1"}:  "--set list..n=1: a path is",
		{"list", ""}:      "--set list=: the value is missing",
		{"list", "[1"}:    "--set list=[1: did not find expected",
	} {
		_, problems := Set(root, set.Path, set.Value)
		wantProblems(t, problems, want)
	}
	if flow(root) != text {
		t.Errorf("the root became %s", flow(root))
	}
	if _, err := ParseAssignment("seed"); err == nil {
		t.Error("an assignment with no value passed")
	}
	changed, _ := Set(nil, "sped", "1")
	wantProblems(t, Decode(changed, new(sample)), `--set sped=1: sped: unknown key "sped"; did you mean "speed"?`)
}
