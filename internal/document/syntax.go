package document

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"regexp"
	"strings"

	"go.yaml.in/yaml/v4"
)

// BackslashHint explains what double quotes do to a Windows path.
const BackslashHint = `in double quotes a \ starts an escape, such as \t for a tab: write a path with / or \\, ` +
	`or in single quotes`

const commentMessage = "// and /* */ are no comments in JSON or YAML: remove this one, or start it with #"

// syntaxProblem places the reader's error, and adds its likely cause.
func syntaxProblem(from origin, data []byte, err error) Problem {
	failure, ok := errors.AsType[*yaml.LoadError](err)
	if !ok {
		return Problem{Position: Position{File: from.file}, Message: err.Error()}
	}
	at, message := from.position(failure.Mark.Line, failure.Mark.Column), failure.Message
	if failure.Stage == yaml.ReaderStage {
		at = positionOf(from.file, data, min(max(failure.Mark.Index-from.shift, 0), len(data)))
		message += "; save the file as UTF-8 text"
		if bytes.HasPrefix(data, []byte("\x89RIP")) {
			message = "this is a recording or a saved world, and no scenario: the replay command plays a recording"
		}
	}
	if found := fence.FindIndex(data); found != nil && lineAfter(data[:found[0]]) <= at.Line {
		message += fmt.Sprintf("; line %d is a Markdown fence: remove the lines of ```", lineAfter(data[:found[0]]))
	} else if strings.Contains(message, "cannot start any token") {
		message += "; indent with spaces, never tabs, and put quotes round a value that starts with a symbol"
	}
	if strings.Contains(message, "YAML tag") {
		message += "; put a value that starts with ! in single quotes"
	}
	if badEscape.MatchString(message) {
		message += "; " + BackslashHint
	}
	if before, _, found := bytes.Cut(data, []byte("\u00a0")); found && lineAfter(before) <= at.Line {
		message += fmt.Sprintf("; line %d has a no-break space, which is no space to YAML", lineAfter(before))
	}
	if found := commentLine.FindIndex(data); found != nil && lineAfter(data[:found[0]]) <= at.Line {
		message += fmt.Sprintf("; on line %d, %s", lineAfter(data[:found[0]]), commentMessage)
	}
	if context := failure.ContextMark; failure.ContextMsg != "" && context.Line > 0 && context != failure.Mark {
		began := from.position(context.Line, context.Column)
		message += fmt.Sprintf(" (%s at %d:%d)", failure.ContextMsg, began.Line, began.Column)
	}
	return Problem{Position: at, Message: message}
}

var (
	fence     = regexp.MustCompile("(?m)^\ufeff?```")
	badEscape = regexp.MustCompile(`escape character|character escape|hexadecimal number`)
	// commentLine is a // that is outside quotes and # comments, and is no part of a URL.
	commentLine = regexp.MustCompile(`(?m)^(?:(?:[^"'#\n]|"[^"\n]*"|'[^'\n]*')*[ \t,])?//`)

	textOrComment = regexp.MustCompile(`"(?:[^"\\]|\\.)*"|//.*|/\*(?s:.*?)\*/`)
	trailingComma = regexp.MustCompile(`,\s*([\]}])`)
)

// findJSONComment finds the first comment in a file that would be JSON without them. YAML would take
// it for a part of the key or the value beside it.
func findJSONComment(data []byte) (index int, found bool) {
	hasSlashes := bytes.Contains(data, []byte("//")) || bytes.Contains(data, []byte("/*"))
	if !hasSlashes || !bytes.Contains(data, []byte("{")) || json.Valid(data) {
		return 0, false
	}
	bare := bytes.Clone(data)
	for _, span := range textOrComment.FindAllIndex(data, -1) {
		if data[span[0]] == '"' {
			continue
		}
		if !found {
			index, found = span[0], true
		}
		copy(bare[span[0]:], bytes.Repeat([]byte{' '}, span[1]-span[0]))
	}
	return index, found && json.Valid(trailingComma.ReplaceAll(bytes.TrimPrefix(bare, []byte("\ufeff")), []byte("$1")))
}

func positionOf(name string, data []byte, index int) Position {
	before := data[:index]
	return Position{name, lineAfter(before), index - bytes.LastIndexByte(before, '\n')}
}

func lineAfter(text []byte) int { return 1 + bytes.Count(text, []byte{'\n'}) }
