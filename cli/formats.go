package cli

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"
)

// A format is what an output holds, with the endings of the names that promise it.
type format struct {
	name    string
	endings []string
}

var (
	jsonLines     = &format{"JSON Lines", []string{".jsonl", ".ndjson"}}
	jsonArray     = &format{"a JSON array", []string{".json"}}
	csvTable      = &format{"CSV", []string{".csv"}}
	tsvTable      = &format{"TSV", []string{".tsv", ".tab"}}
	htmlPage      = &format{"HTML", []string{".html", ".htm"}}
	junitXML      = &format{"JUnit XML", []string{".xml"}}
	recordingFile = &format{"a recording", []string{".rec"}}
	cpuProfile    = &format{"a CPU profile", []string{".prof", ".pprof", ".gz"}}
	yamlText      = &format{"YAML", []string{".yaml", ".yml"}}

	// rowFormats are the formats of a trace, of events and of a sweep's runs.
	rowFormats = []*format{jsonLines, jsonArray, csvTable, tsvTable}
	allFormats = append([]*format{htmlPage, junitXML, recordingFile, cpuProfile, yamlText}, rowFormats...)
)

// foreignEndings promise formats that no output has.
var foreignEndings = strings.Fields(`
	.xlsx .xls .xlsm .xlsb .ods .numbers .psv
	.parquet .pq .arrow .feather .avro .orc .h5 .hdf5 .npy .npz .pkl .pickle .mat .rds .rdata .dta .sav
	.db .sqlite .sqlite3 .duckdb .sql .toml .ini .json5 .jsonc .bson .cbor .msgpack .tap .trx
	.zip .tar .tgz .bz2 .xz .zst .lz4 .br .7z .rar
	.pdf .md .markdown .rst .tex .rtf .doc .docx .odt .ppt .pptx .ipynb .xhtml .mht .mhtml
	.png .jpg .jpeg .gif .svg .webp .bmp .tif .tiff .eps .mp4 .webm .mov .avi .mkv .gltf .glb .obj .fbx`)

// chooseFormat returns the format that a file's name promises, which must be one of those offered.
// A name that promises none, such as out, run.1 or log.txt, gets the first.
func chooseFormat(path string, offered ...*format) (*format, error) {
	ending := strings.ToLower(filepath.Ext(path))
	promised := func(f *format) bool { return f.isPromisedBy(path) }
	if i := slices.IndexFunc(offered, promised); i >= 0 {
		return offered[i], nil
	}
	if !slices.ContainsFunc(allFormats, promised) && !slices.Contains(foreignEndings, ending) {
		return offered[0], nil
	}
	var choices []string
	for _, f := range offered {
		choices = append(choices, f.endings[0]+" for "+f.name)
	}
	return nil, fmt.Errorf("this cannot be written as %s: end the name in %s", ending, strings.Join(choices, ", or "))
}

func (f *format) isPromisedBy(path string) bool {
	return slices.Contains(f.endings, strings.ToLower(filepath.Ext(path)))
}

// separator is what stands between the fields of a table, or 0 for any other format.
func (f *format) separator() byte {
	switch f {
	case csvTable:
		return ','
	case tsvTable:
		return '\t'
	}
	return 0
}

// quote makes a text one value of a row.
func (f *format) quote(text string) string {
	if f.separator() == 0 {
		return jsonString(text)
	}
	return tableField(text, f.separator())
}
