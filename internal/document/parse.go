package document

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"regexp"

	"go.yaml.in/yaml/v4"
	"go.yaml.in/yaml/v4/plugin/loaderlimits"
)

// Limits of a document.
const (
	// MaxBytes is the size of the largest file.
	MaxBytes = 8 << 20
	// MaxLevels is how deep lists and mappings may nest.
	MaxLevels = 64
	// MaxAliased is how many values aliases may add in all, counted as by [Node.Size].
	MaxAliased = 2_000_000
	// maxKeyBytes keeps paths short, as every problem holds one.
	maxKeyBytes = 1024
)

var errTooDeep = errors.New("nested more than 64 levels deep")

// ReadFile parses a file, a pipe or a device, reading no more of it than the limit. See [Parse].
func ReadFile(path string) (*Node, Problems) {
	data, err := readLimited(path)
	if err != nil {
		if failure, ok := errors.AsType[*fs.PathError](err); ok {
			err = failure.Err
		}
		return nil, Problems{{Position: Position{File: path}, Message: "cannot be read: " + err.Error()}}
	}
	return Parse(path, data)
}

func readLimited(path string) ([]byte, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	return io.ReadAll(io.LimitReader(file, MaxBytes+1))
}

// Parse reads one YAML or JSON document; an empty one is a null. The name goes into positions.
//
// After a syntax error or past a limit, the node is nil. After a lesser mistake, such as a repeated
// key, there are both a node and problems, so that the caller can go on to find the rest.
func Parse(name string, data []byte) (*Node, Problems) {
	if len(data) > MaxBytes {
		return nil, Problems{{Position: Position{File: name}, Message: "larger than the limit of 8 MiB"}}
	}
	if at, found := findJSONComment(data); found {
		return nil, Problems{{Position: positionOf(name, data, at), Message: commentMessage}}
	}
	text, shift := markStart(asVersion11(joinSurrogates(data)))
	if line, err := checkCount(text); err != nil {
		return nil, Problems{{Position: Position{name, line, min(line, 1)}, Message: err.Error()}}
	}
	from := origin{name, shift}
	documents, err := compose(text)
	if err != nil {
		return nil, Problems{syntaxProblem(from, data, err)}
	}
	if len(documents) == 0 {
		return &Node{position: Position{name, 1, 1}}, nil
	}
	b := builder{origin: from, anchored: map[*yaml.Node]*Node{}}
	if len(documents) > 1 {
		b.stop(documents[1], "a second document begins here; a file holds one, so remove the --- or split the file")
	}
	root := b.build(documents[0], 0)
	if b.stopped {
		root = nil
	}
	return root, b.problems
}

// origin is a file, and the columns that were put before its first line for the reader.
type origin struct {
	file  string
	shift int
}

func (o origin) position(line, column int) Position {
	if line == 1 {
		column -= o.shift
	}
	return Position{o.file, line, column}
}

var version12 = regexp.MustCompile(`\A\x{feff}?(?:[ \t]*(?:#.*)?\r?\n)*%YAML[ \t]+1\.2`)

// asVersion11 relabels a file that declares YAML 1.2, which the reader refuses. The versions differ
// in how they guess a value's type, and nothing is guessed here.
func asVersion11(data []byte) []byte {
	if found := version12.FindIndex(data); found != nil {
		data = bytes.Clone(data)
		data[found[1]-1] = '1'
	}
	return data
}

var escapes = regexp.MustCompile(`\\\\|(?i:\\ud[89ab]..\\ud[c-f]..)`)

// joinSurrogates mends the one thing in JSON that the YAML reader refuses: a character such as an
// emoji, escaped in two halves.
func joinSurrogates(data []byte) []byte {
	if !bytes.Contains(data, []byte(`\u`)) || !json.Valid(bytes.TrimPrefix(data, []byte("\ufeff"))) {
		return data
	}
	return escapes.ReplaceAllFunc(data, func(escape []byte) []byte {
		var character string
		if string(escape) == `\\` || json.Unmarshal(fmt.Appendf(nil, `"%s"`, escape), &character) != nil {
			return escape
		}
		return []byte(character)
	})
}

// compose returns the first two documents that are not empty.
func compose(data []byte) ([]*yaml.Node, error) {
	loader, err := yaml.NewLoader(bytes.NewReader(data), yaml.WithPlugin(loaderlimits.New(
		loaderlimits.DepthFunc(func(depth int, _ *yaml.DepthContext) error {
			if depth > MaxLevels {
				return errTooDeep
			}
			return nil
		}))))
	var documents []*yaml.Node
	for err == nil && len(documents) < 2 {
		var document yaml.Node
		err = loader.Load(&document)
		if err == nil && !isBlank(document.Content[0]) {
			documents = append(documents, document.Content[0])
		}
	}
	if errors.Is(err, io.EOF) {
		err = nil
	}
	return documents, err
}

// isBlank reports whether nothing at all was written for a value.
func isBlank(source *yaml.Node) bool {
	return source.Kind == yaml.ScalarNode && source.Value == "" && source.Style == 0
}
