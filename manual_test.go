package riposte_test

import (
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
)

// page is a Markdown file of the manual, split into its prose and its fenced blocks.
type page struct {
	path   string
	prose  string
	blocks []block
}

type block struct {
	language, text string
	line           int // of its first line of text
}

func readPage(t *testing.T, path string) page {
	t.Helper()
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	p, fenced := page{path: path}, false
	for i, line := range strings.Split(strings.ReplaceAll(string(data), "\r\n", "\n"), "\n") {
		switch language, fence := strings.CutPrefix(strings.TrimSpace(line), "```"); {
		case fence:
			fenced = !fenced
			if fenced {
				p.blocks = append(p.blocks, block{language: language, line: i + 2})
			}
		case fenced:
			p.blocks[len(p.blocks)-1].text += line + "\n"
		default:
			p.prose += line + "\n"
		}
	}
	return p
}

// manual reads the README, and then every page under docs.
func manual(t *testing.T) (pages []page) {
	t.Helper()
	paths, err := filepath.Glob("docs/*.md")
	if err != nil || len(paths) == 0 {
		t.Fatal("no pages: ", err)
	}
	for _, path := range append([]string{"README.md"}, paths...) {
		pages = append(pages, readPage(t, filepath.ToSlash(path)))
	}
	return pages
}

func (p page) blocksIn(language string) []block {
	return slices.DeleteFunc(slices.Clone(p.blocks), func(b block) bool { return b.language != language })
}

var (
	link        = regexp.MustCompile(`\]\(([^)#:]*)(?:#([^)]*))?\)`) // no colon, so only relative ones
	heading     = regexp.MustCompile(`(?m)^#+ (.*)$`)
	punctuation = regexp.MustCompile(`[^\pL\pN _-]`)
)

// anchors are those that GitHub makes of the page's headings.
func (p page) anchors() (all []string) {
	for _, match := range heading.FindAllStringSubmatch(p.prose, -1) {
		all = append(all, strings.ReplaceAll(punctuation.ReplaceAllString(strings.ToLower(match[1]), ""), " ", "-"))
	}
	return all
}

func TestTheManualsLinksResolve(t *testing.T) {
	for _, p := range manual(t) {
		for _, match := range link.FindAllStringSubmatch(p.prose, -1) {
			target, anchor := p.path, match[2]
			if match[1] != "" {
				target = filepath.Join(filepath.Dir(p.path), match[1])
			}
			if _, err := os.Stat(target); err != nil {
				t.Errorf("%s: %v", p.path, err)
			} else if anchor != "" && !slices.Contains(readPage(t, target).anchors(), anchor) {
				t.Errorf("%s: %s has no heading for #%s", p.path, target, anchor)
			}
		}
	}
}

func TestTheReadmeLinksToEveryPage(t *testing.T) {
	pages := manual(t)
	for _, p := range pages[1:] {
		if !strings.Contains(pages[0].prose, "]("+p.path+")") {
			t.Errorf("no link to %s", p.path)
		}
	}
}
