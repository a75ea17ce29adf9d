package cli

import (
	"encoding/csv"
	"encoding/json"
	"fmt"
	"io"
	"strconv"
	"strings"
	"unicode"
)

// harmless spells out the characters that could drive a terminal or reorder a line. It spells them
// as JSON does, so it also suits encoded JSON, where the standard library lets some through.
func harmless(text string) string {
	var safe strings.Builder
	for _, r := range text {
		if unicode.IsControl(r) || unicode.Is(unicode.Bidi_Control, r) {
			fmt.Fprintf(&safe, `\u%04x`, r)
		} else {
			safe.WriteRune(r)
		}
	}
	return safe.String()
}

// jsonText encodes a value on one line, with no line break at the end.
func jsonText[T any](value T) (string, error) {
	var text strings.Builder
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(false)
	err := encoder.Encode(value)
	return harmless(strings.TrimSuffix(text.String(), "\n")), err
}

func printJSON[T any](w io.Writer, value T) error {
	text, err := jsonText(value)
	if err == nil {
		_, err = fmt.Fprintln(w, text)
	}
	return err
}

func jsonString(text string) string {
	quoted, _ := jsonText(text) // every string has an encoding
	return quoted
}

// tableField quotes text for a spreadsheet, where a leading apostrophe keeps it from being a formula.
func tableField(text string, separator byte) string {
	text = harmless(text)
	if strings.IndexAny(strings.TrimSpace(text), "=+-@") == 0 {
		text = "'" + text
	}
	if text != `\.` && !strings.ContainsFunc(text, func(r rune) bool {
		return r == '"' || r == rune(separator) || unicode.IsSpace(r)
	}) {
		return text // a writer would leave it so, and costs 4 KB
	}
	var field strings.Builder
	writer := csv.NewWriter(&field)
	writer.Comma = rune(separator)
	_ = writer.WriteAll([][]string{{text}}) // a Builder takes every write
	return strings.TrimSuffix(field.String(), "\n")
}

func quoteAll(names []string, quote func(string) string) []string {
	quoted := make([]string, len(names))
	for i, name := range names {
		quoted[i] = quote(name)
	}
	return quoted
}

// appendNumber writes the fewest digits that read back as the same float32.
func appendNumber(line []byte, number float32) []byte {
	if number > -1e6 && number < 1e6 && number == float32(int32(number)) {
		return strconv.AppendInt(line, int64(number), 10) // quicker, and never -0
	}
	return strconv.AppendFloat(line, float64(number), 'g', -1, 32)
}

// counted gives "1 tick" or "2 ticks".
func counted(count int, noun string) string {
	if count == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", count, noun)
}
