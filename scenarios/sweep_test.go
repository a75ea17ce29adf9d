package scenarios_test

import (
	"strings"
	"testing"

	"github.com/riposte-sim/riposte/scenarios"
)

func TestValuesAreListsAndExactRanges(t *testing.T) {
	for text, want := range map[string]string{
		"0.08s..0.2s:0.04s":      "0.08s|0.12s|0.16s|0.2s",
		"0.1..0.3:0.1, 7":        "0.1|0.2|0.3|7",
		"10..-15:-10":            "10|0|-10",
		"-.5..0.5:.5":            "-0.5|0|0.5",
		"[0,1,0],{a: b c},null":  `[0, 1, 0]|{a: "b c"}|null`,
		`"a,b",../x.obj,'null'`:  `"a,b"|../x.obj|"null"`,
		"1..5":                   "is not a range",
		"1s..5s:100ms":           "same unit",
		"1..5:0":                 "does not lead",
		"5..1:1":                 "does not lead",
		"0..1:0.000000000000001": "limit of 10000",
		"1,2,1":                  "twice",
	} {
		values, err := scenarios.ParseValues(text)
		if err != nil && !strings.Contains(err.Error(), want) || err == nil && strings.Join(values, "|") != want {
			t.Errorf("%s gives %q and %v, want %s", text, values, err, want)
		}
	}
}
