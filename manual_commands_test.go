package riposte_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/riposte-sim/riposte/cli"
)

var (
	inlineCommand = regexp.MustCompile("`(go [a-z]+ [^`]+)`")
	shellWord     = regexp.MustCompile(`'[^']*'|"[^"]*"|#.*|\S+`)
)

// commands lists the words of each command on the page: those of its sh blocks, then those in its prose.
func (p page) commands() (all [][]string) {
	var lines []string
	for _, b := range p.blocksIn("sh") {
		lines = append(lines, strings.Split(strings.ReplaceAll(b.text, "\\\n", " "), "\n")...)
	}
	for _, match := range inlineCommand.FindAllStringSubmatch(p.prose, -1) {
		lines = append(lines, match[1])
	}
	for _, line := range lines {
		var words []string
		for _, word := range shellWord.FindAllString(line, -1) {
			if word == ">" || word[0] == '#' {
				break
			}
			words = append(words, strings.Trim(word, `'"`))
		}
		if len(words) > 0 {
			all = append(all, words)
		}
	}
	return all
}

// Each page's headless commands run in order, in a folder of their own, and must succeed.
func TestTheManualsCommandsWork(t *testing.T) {
	root, err := os.Getwd()
	if err != nil {
		t.Fatal(err)
	}
	for _, p := range manual(t) {
		t.Run(filepath.Base(p.path), func(t *testing.T) {
			t.Chdir(t.TempDir())
			if name, ok := guides[p.path]; ok {
				var file strings.Builder
				for _, b := range p.blocksIn("yaml") {
					file.WriteString(b.text)
				}
				write(t, name, file.String())
			}
			for _, words := range p.commands() {
				if strings.HasPrefix(strings.Join(words, " "), "go run ./cmd/headless") {
					headless(t, shortened(words[3:])...)
				} else {
					checkWhatItNames(t, root, words)
				}
			}
		})
	}
}

// shortened scales a command down: a sweep has two runs a cell, a shipped crowd has 20 actors, and
// a command that needs a NATS server only has its flags parsed.
func shortened(args []string) []string {
	if slices.Contains(args, "--nats") {
		return append(args, "--help")
	}
	if slices.Contains(args, "sweep") {
		args = append(args, "--runs", "2")
	}
	if slices.Contains(args, "crowd") {
		args = append(args, "--set", "actors.crowd.count=20")
	}
	return args
}

func headless(t *testing.T, args ...string) string {
	t.Helper()
	var out strings.Builder
	if status := cli.Execute(t.Context(), args, &out, &out); status != 0 {
		t.Errorf("headless %s: status %d\n%s", strings.Join(args, " "), status, &out)
	}
	return out.String()
}

func write(t *testing.T, name, text string) {
	t.Helper()
	if err := os.WriteFile(name, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
}

// notRun starts the commands that build, install, serve or measure, and the examples, which have their own tests.
var notRun = []string{
	"go test", "go build", "go install", "go generate", "go doc", "go mod", "go tool pprof",
	"go run ./examples/", "go run github.com/nats-io/nats-server/", ".ci/run", "cd report && npm", "export ",
}

// checkWhatItNames looks for the paths, benchmarks and modules that a command names.
func checkWhatItNames(t *testing.T, root string, words []string) {
	t.Helper()
	for len(words) > 1 && strings.Contains(words[0], "=") {
		words = words[1:] // a variable of the environment
	}
	line := strings.Join(words, " ")
	if !slices.ContainsFunc(notRun, func(start string) bool { return strings.HasPrefix(line, start) }) {
		t.Errorf("%s: no rule says how to test this", line)
	}
	folder, benchmarks := root, ""
	for i, word := range words[1:] {
		switch before := words[i]; {
		case before == "-bench":
			benchmarks, _, _ = strings.Cut(word, "/")
		case before == "-C", strings.HasPrefix(word, "./"), strings.HasPrefix(word, "examples/"):
			folder = filepath.Join(root, strings.TrimSuffix(word, "..."))
			if _, err := os.Stat(folder); err != nil {
				t.Errorf("%s: %v", line, err)
			}
		case before == "run" && strings.Contains(word, "@"):
			path, _, _ := strings.Cut(word, "@")
			tested, err := exec.Command("go", "list", "-C", root, "-m", "-f", "{{.Path}}@{{.Version}}", path).Output()
			if err != nil || strings.TrimSpace(string(tested)) != word {
				t.Errorf("%s: the tests use %s (%v)", line, tested, err)
			}
		}
	}
	if benchmarks != "" && !slices.ContainsFunc(benchmarksIn(t, folder), regexp.MustCompile(benchmarks).MatchString) {
		t.Errorf("%s: no benchmark matches", line)
	}
}

func benchmarksIn(t *testing.T, folder string) (names []string) {
	t.Helper()
	paths, _ := filepath.Glob(filepath.Join(folder, "*_test.go"))
	for _, path := range paths {
		code, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		for _, match := range regexp.MustCompile(`(?m)^func (Benchmark\w*)`).FindAllSubmatch(code, -1) {
			names = append(names, string(match[1]))
		}
	}
	return names
}

func TestTheCommandsPageHasEveryCommand(t *testing.T) {
	prose := readPage(t, "docs/commands.md").prose
	_, listed, _ := strings.Cut(headless(t, "--help"), "Available Commands:\n")
	listed, _, _ = strings.Cut(listed, "\n\n")
	for line := range strings.SplitSeq(listed, "\n") {
		name, _, _ := strings.Cut(strings.TrimSpace(line), " ")
		if name == "" || !strings.Contains(prose, "| `headless "+name) {
			t.Errorf("no row for the command %q", name)
		}
	}
}
