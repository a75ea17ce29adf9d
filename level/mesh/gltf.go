package mesh

import (
	"bytes"
	"encoding/base64"
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"net/url"
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/qmuntal/gltf"
)

// A model is the parts of a glTF document that hold geometry. The library's own decoder would load
// every buffer whole, at whatever size the file claims, and take an unknown number type for a float.
type model struct {
	header
	Scene       int
	Scenes      []gltf.Scene
	Nodes       []modelNode
	Meshes      []modelMesh
	Accessors   []accessor
	BufferViews []bufferView
	Buffers     []buffer
	Extensions  extensions

	folder *folder
	chunk  *blob // of a GLB
	// geometryBytes is the size of the views that are loaded.
	geometryBytes int64
	// shapes is the lists of colliders' shapes that have been read, by extension.
	shapes map[string][]shape
	// subtrees is the colliders that have been made of nodes, and visits how many nodes those hold.
	subtrees map[int]compound
	visits   int
}

type bufferView struct {
	gltf.BufferView
	data []byte
}

type buffer struct {
	URI  string
	data *blob
}

const (
	draco      = "KHR_draco_mesh_compression"
	instancing = "EXT_mesh_gpu_instancing"
	visibility = "KHR_node_visibility"
	lodList    = "MSFT_lod"
)

// understood is the extensions that bear on geometry, and that a model may require.
var understood = []string{
	"KHR_mesh_quantization", instancing, visibility, lodList, omiBody, omiShape, omiCollider, khrBody, khrShapes,
}

var (
	errVersion1 = errors.New("glTF 1 cannot be read: export it as glTF 2")
	//nolint:staticcheck // Draco is a name
	errDraco = errors.New("Draco compression (" + draco + ") cannot be read: export it without compression")
)

func readGLTF(out *welder, o *outline, file *io.SectionReader, f *folder) (err error) {
	m := model{folder: f, shapes: map[string][]shape{}, subtrees: map[int]compound{}}
	if startsWith(file, "glTF") {
		file, m.chunk, err = splitGLB(file)
		if err != nil {
			return err
		}
	}
	document := bytes.NewBuffer(make([]byte, 0, file.Size()+bytes.MinRead))
	if _, err := document.ReadFrom(text(file)); err != nil {
		return err
	}
	data := bytes.TrimRight(document.Bytes(), "\x00") // some exporters pad with zeros
	if err := unmarshal(data, &m); err != nil {
		var h header // another version has another layout
		if json.Unmarshal(data, &h) == nil && h.check() != nil {
			return h.check()
		}
		return fmt.Errorf("it is not valid glTF: %w", err)
	}
	if err := m.check(); err != nil {
		return err
	}
	return m.addScene(out, o)
}

func unmarshal[T any](data []byte, into *T) error {
	err := json.Unmarshal(data, into)
	if misfit, ok := errors.AsType[*json.UnmarshalTypeError](err); ok && strings.HasPrefix(misfit.Value, "number ") {
		return json.Unmarshal(plainIntegers(data), into)
	}
	return err
}

var stringOrNumber = regexp.MustCompile(`"(?:[^"\\]|\\.)*"|[0-9][-+.0-9eE]*`)

// plainIntegers rewrites 4.0 and 4e0, which glTF allows for an integer and encoding/json does not.
func plainIntegers(document []byte) []byte {
	return stringOrNumber.ReplaceAllFunc(document, func(token []byte) []byte {
		if token[0] == '"' {
			return token
		}
		number, err := strconv.ParseFloat(string(token), 64)
		if err == nil && number < 1<<53 && number == float64(int64(number)) {
			return strconv.AppendInt(nil, int64(number), 10)
		}
		return token
	})
}

type header struct {
	Asset              struct{ Version json.Number }
	ExtensionsRequired []string
}

func (h *header) check() error {
	switch major, _, _ := strings.Cut(string(h.Asset.Version), "."); major {
	case "2":
	case "1":
		return errVersion1
	default:
		return fmt.Errorf("it is not glTF 2: its asset.version is %.20q", h.Asset.Version)
	}
	for _, name := range h.ExtensionsRequired {
		_, subject, _ := strings.Cut(name, "_")
		subject, _, _ = strings.Cut(subject, "_")
		switch {
		case slices.Contains(understood, name):
		case slices.Contains([]string{"materials", "texture", "lights", "techniques", "xmp", "animation"}, subject):
		case name == draco:
			return errDraco
		case subject == "meshopt":
			return fmt.Errorf("meshopt compression (%.60q) cannot be read: export it without compression", name)
		default:
			return fmt.Errorf("it requires the extension %.60q, which cannot be read: export it without", name)
		}
	}
	return nil
}

// splitGLB finds the JSON chunk, and the binary one if there is any.
func splitGLB(file *io.SectionReader) (document *io.SectionReader, chunk *blob, err error) {
	const headerSize, chunkHeaderSize = 12, 8
	if startsWith(file, "glTF\x01") {
		return nil, nil, errVersion1
	}
	for at := int64(headerSize); chunk == nil && at+chunkHeaderSize <= file.Size(); {
		var head [chunkHeaderSize]byte
		if _, err := file.ReadAt(head[:], at); err != nil {
			return nil, nil, err
		}
		start, length := at+chunkHeaderSize, int64(binary.LittleEndian.Uint32(head[:]))
		at = start + length
		if at > file.Size() {
			return nil, nil, fmt.Errorf("it is cut short: a chunk ends at byte %d of %d", at, file.Size())
		}
		switch section, kind := io.NewSectionReader(file, start, length), string(head[4:]); {
		case document == nil && kind != "JSON":
			return nil, nil, errors.New("it is not valid GLB: its first chunk is not JSON")
		case document == nil:
			document = section
		case kind == "BIN\x00": // any other type is to be ignored
			chunk = &blob{SectionReader: section}
		}
	}
	if document == nil {
		return nil, nil, errors.New("it is cut short: it has no chunk")
	}
	return document, chunk, nil
}

// item follows one of the document's references.
func item[T any](list []T, index int, what string) (*T, error) {
	if index < 0 || index >= len(list) {
		return nil, fmt.Errorf("%s %d is out of range: there are %d", what, index, len(list))
	}
	return &list[index], nil
}

func (m *model) view(index int) (*bufferView, error) {
	v, err := item(m.BufferViews, index, "buffer view")
	if err != nil || v.data != nil {
		return v, err
	}
	b, err := item(m.Buffers, v.Buffer, "buffer")
	if err != nil {
		return nil, err
	}
	if b.data == nil {
		b.data, err = m.openBuffer(v.Buffer, b.URI)
		if err != nil {
			return nil, fmt.Errorf("buffer %d (%.60q): %w", v.Buffer, b.URI, err)
		}
		b.URI = "" // it may be large
	}
	v.data, err = b.data.slice(int64(v.ByteOffset), int64(v.ByteLength))
	m.geometryBytes += int64(len(v.data))
	return v, err
}

func (m *model) openBuffer(index int, uri string) (*blob, error) {
	switch {
	case uri == "" && index == 0 && m.chunk != nil:
		return m.chunk, nil
	case uri == "":
		return nil, errors.New("it has no data: is the file cut short, or compressed with meshopt?")
	case strings.HasPrefix(uri, "data:"):
		_, encoded, ok := strings.Cut(uri, ";base64,")
		data, err := base64.StdEncoding.DecodeString(encoded)
		if !ok || err != nil {
			return nil, errors.New("its data URI is not valid base64")
		}
		return blobOf(data), nil
	}
	name, err := url.PathUnescape(uri)
	if err != nil {
		name = uri // written with a bare %
	}
	name = path.Clean(strings.ReplaceAll(name, `\`, "/"))
	if !fs.ValidPath(name) || strings.Contains(uri, ":") {
		return nil, errors.New("only files in or under the model's folder are read")
	}
	return m.folder.open(name)
}
