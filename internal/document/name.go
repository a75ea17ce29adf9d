package document

import (
	"strings"
	"unicode"
)

// CheckName refuses a name that is empty, or that would not show as it is.
func CheckName(problems *Problems, path, name string) {
	switch {
	case name == "":
		problems.Add(path, "needs a name")
	case name != strings.TrimSpace(name) || strings.ContainsFunc(name, unicode.IsControl):
		problems.Add(path, "the name %s has a space at one end, or a control character", Quote(name))
	}
}
