package report

import (
	"path/filepath"
	"strings"
)

// withoutFolder makes the paths in a text relative to an absolute folder. A page is passed around, and
// should neither tell where its scenario was nor differ by that.
func withoutFolder(text, folder string) string {
	if !filepath.IsAbs(folder) || filepath.Dir(folder) == filepath.Clean(folder) {
		return text
	}
	slashed := filepath.ToSlash(folder) + "/"
	inShellQuotes := strings.ReplaceAll(slashed, "'", `'\''`)
	return strings.NewReplacer(slashed, "./", inShellQuotes, "./", filepath.FromSlash(slashed), "./").Replace(text)
}
