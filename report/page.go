package report

import (
	"crypto/sha256"
	"embed"
	"encoding/base64"
	"fmt"
	"html/template"
	"io"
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

// writePage writes pages/NAME.html in the layout. The scripts are joined in order and share one scope.
// The policy allows only them and the stylesheet: no request, no style attribute and no handler attribute.
func writePage[T any](out io.Writer, name string, summary Summary, body T, scripts ...string) error {
	style, script := asset("pages/style.css"), ""
	for _, file := range scripts {
		script += asset("script/" + file + ".js")
	}
	policy := fmt.Sprintf("default-src 'none'; base-uri 'none'; form-action 'none'; style-src %s; script-src %s", hashSource(style), hashSource(script))
	layout := template.Must(template.ParseFS(assets, "pages/layout.html", "pages/"+name+".html"))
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
