package scenarios_test

import (
	"os"
	"strings"
	"testing"
)

func TestTheManualsExamplePasses(t *testing.T) {
	for _, page := range []string{"scenarios", "bots", "products"} {
		manual, err := os.ReadFile("../docs/" + page + ".md")
		if err != nil {
			t.Fatal(err)
		}
		_, rest, _ := strings.Cut(string(manual), "```yaml")
		example, _, _ := strings.Cut(rest, "```")
		mustPass(t, play(t, example))
	}
}
