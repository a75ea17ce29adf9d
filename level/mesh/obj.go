package mesh

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"math"
	"strconv"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/riposte-sim/riposte/level"
)

const (
	longestLine = 1 << 20 // bytes
	mostCorners = 10_000  // of a face
)

var errLongLine = errors.New("it is over the limit of 1 MiB for a line")

type objReader struct {
	out *welder
	objNames
	vertices  []mgl32.Vec3
	triangles int
	line      int
	// early is the faces that came before their vertices.
	early   []face
	corners []int
	polygon polygon
}

type face struct {
	corners    []int
	line, node int
}

func readOBJ(out *welder, o *outline, text io.Reader) error {
	r := objReader{out: out, objNames: objNames{outline: o, groups: map[place]int{}}}
	if err := r.read(text); err != nil {
		return fmt.Errorf("line %d: %w", r.line, err)
	}
	o.decide()
	return reshape(out, o)
}

func (r *objReader) read(text io.Reader) error {
	lines := bufio.NewScanner(text)
	lines.Buffer(make([]byte, 1<<16), longestLine)
	lines.Split(splitLines)
	var statement []byte
	for r.line = 1; lines.Scan(); r.line++ {
		line, _, _ := bytes.Cut(lines.Bytes(), []byte("#"))
		line, continues := bytes.CutSuffix(bytes.TrimSpace(line), []byte(`\`))
		statement = append(append(statement, line...), ' ')
		if len(statement) > longestLine {
			return errLongLine
		}
		// Other lines may end in a Windows folder, and what follows them is passed over anyway.
		if keyword, _ := word(statement); continues && (string(keyword) == "v" || string(keyword) == "f") {
			continue
		}
		if err := r.statement(statement); err != nil {
			return err
		}
		statement = statement[:0]
	}
	if errors.Is(lines.Err(), bufio.ErrTooLong) {
		return errLongLine
	}
	if err := errors.Join(lines.Err(), r.statement(statement)); err != nil {
		return err
	}
	for _, f := range r.early {
		r.line = f.line
		if err := r.addFace(f.corners, f.node); err != nil {
			return err
		}
	}
	return nil
}

// splitLines ends a line at LF, CRLF or CR.
func splitLines(data []byte, atEnd bool) (advance int, line []byte, err error) {
	for i, c := range data {
		if c == '\n' || c == '\r' && i+1 < len(data) && data[i+1] != '\n' {
			return i + 1, data[:i], nil
		}
	}
	return bufio.ScanLines(data, atEnd)
}

func word(text []byte) (first, rest []byte) {
	start := 0
	for start < len(text) && text[start] <= ' ' {
		start++
	}
	end := start
	for end < len(text) && text[end] > ' ' {
		end++
	}
	return text[start:end], text[end:]
}

func (r *objReader) statement(text []byte) error {
	switch keyword, rest := word(text); string(keyword) {
	case "v":
		return r.vertex(rest)
	case "f", "fo":
		return r.face(rest)
	case "o":
		r.object, r.objectName, r.groupName, r.node = 0, string(bytes.TrimSpace(rest)), "", 0
	case "g":
		r.groupName, r.node = string(bytes.TrimSpace(rest)), 0
	case "surf":
		return errors.New("a NURBS or other free-form surface cannot be read: convert it to a mesh")
	}
	return nil
}

// vertex passes over what follows the place: a weight or a colour.
func (r *objReader) vertex(text []byte) error {
	var v mgl32.Vec3
	for axis := range v {
		var number []byte
		number, text = word(text)
		value, err := strconv.ParseFloat(string(number), 32)
		if err != nil || math.IsNaN(value) || math.IsInf(value, 0) {
			return fmt.Errorf("a vertex needs three finite numbers such as 1.5, and its %c is %.40q", "xyz"[axis], number)
		}
		v[axis] = float32(value)
	}
	r.vertices = append(r.vertices, v)
	if len(r.vertices) > 3*level.MaxTriangles {
		return fmt.Errorf("it is over the limit of %d vertices", 3*level.MaxTriangles)
	}
	return nil
}

func (r *objReader) face(text []byte) error {
	corners, early := r.corners[:0], false
	for corner, rest := word(text); len(corner) > 0; corner, rest = word(rest) {
		number, _, _ := bytes.Cut(corner, []byte("/"))
		index, err := strconv.Atoi(string(number))
		if err != nil {
			return fmt.Errorf("%.40q is not a vertex's index", corner)
		}
		if index == 0 || index < -len(r.vertices) {
			return fmt.Errorf("the index %d is out of range: they count from 1, and there are %d vertices so far",
				index, len(r.vertices))
		}
		if index < 0 {
			index += len(r.vertices) + 1
		}
		corners, early = append(corners, index), early || index > len(r.vertices)
	}
	r.corners = corners
	r.triangles += max(len(corners)-2, 0)
	switch {
	case len(corners) < 3: // a point or a line
	case len(corners) > mostCorners:
		return fmt.Errorf("a face is over the limit of %d corners: triangulate it", mostCorners)
	case r.triangles > level.MaxTriangles:
		return errTooMany
	case early:
		r.early, r.corners = append(r.early, face{corners, r.line, r.current()}), nil
	default:
		return r.addFace(corners, r.current())
	}
	return nil
}

func (r *objReader) addFace(corners []int, node int) error {
	r.polygon.corners = r.polygon.corners[:0]
	for _, index := range corners {
		if index > len(r.vertices) {
			return fmt.Errorf("the index %d is out of range: there are %d vertices", index, len(r.vertices))
		}
		r.polygon.corners = append(r.polygon.corners, corner{at: r.vertices[index-1]})
	}
	return r.out.addPart(node, asDrawn, r.polygon.triangulate)
}
