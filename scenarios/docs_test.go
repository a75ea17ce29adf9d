package scenarios_test

import (
	"os"
	"strings"
	"testing"
)

func TestTheManualsExamplePasses(t *testing.T) {
	manual, err := os.ReadFile("../docs/scenarios.md")
	if err != nil {
		t.Fatal(err)
	}
	_, rest, _ := strings.Cut(string(manual), "```yaml")
	example, _, _ := strings.Cut(rest, "```")
	mustPass(t, play(t, example))
}
