package report

import (
	"crypto/sha256"
	"embed"
	"encoding/base64"
	"html/template"
	"io"
	"regexp"
	"strings"
)

//go:embed pages script/*.js
var assets embed.FS

// Summary is the top of a page.
type Summary struct {
	Title string
	// Verdict is a word or two, or empty. Failed marks it as bad news.
	Verdict string
	Failed  bool
	// About is one line on how the results were made.
	About   string
	Metrics []Metric
	// Findings are what to look at first.
	Findings []Finding
}

// Metric is a named result.
type Metric struct{ Name, Value string }

// Finding is a failure or a change, with the tick that shows it, or -1.
type Finding struct {
	Tick    int
	Text    string
	Details []string
}

// page is what pages/layout.html reads. Its "body" is given Body.
type page[T any] struct {
	Summary
	Body   T
	Policy string
	Style  template.CSS
	Script template.JS
}

// parts names what a kind of page adds to the layout and its stylesheet, without folders or endings.
// The scripts are joined in order and share one scope.
type parts struct{ templates, styles, scripts []string }

// forReaders matches a script's indentation, and the comments that have a line to themselves.
var forReaders = regexp.MustCompile(`(?m)^ *(//.*\n|/\*\*[^*\n]*\*/\n)|^ +`)

// writePage writes a body in the layout. The policy allows only the page's own scripts and stylesheet:
// no request, no style attribute and no handler attribute.
func writePage[T any](out io.Writer, own parts, summary Summary, body T) error {
	files, style, script := []string{"pages/layout.html"}, asset("pages/style.css"), ""
	for _, name := range own.templates {
		files = append(files, "pages/"+name+".html")
	}
	for _, name := range own.styles {
		style += asset("pages/" + name + ".css")
	}
	for _, name := range own.scripts {
		script += forReaders.ReplaceAllString(asset("script/"+name+".js"), "")
	}
	policy := "default-src 'none'; base-uri 'none'; form-action 'none'; style-src " + hashSource(style)
	if script != "" {
		policy += "; script-src " + hashSource(script)
	}
	layout := template.Must(template.ParseFS(assets, files...))
	return layout.Execute(out, page[T]{summary, body, policy, template.CSS(style), template.JS(script)})
}

// asset has the line ends that a browser hashes, however the source was checked out.
func asset(path string) string {
	data, err := assets.ReadFile(path)
	if err != nil {
		panic(err)
	}
	return strings.ReplaceAll(string(data), "\r\n", "\n")
}

func hashSource(text string) string {
	sum := sha256.Sum256([]byte(text))
	return "'sha256-" + base64.StdEncoding.EncodeToString(sum[:]) + "'"
}

// clip shortens a user's name to what a page has room for.
func clip(text string) string { return shorten(text, 80) }

func shorten(name string, most int) string {
	if letters := []rune(name); len(letters) > most {
		return string(letters[:most-1]) + "…"
	}
	return name
}
