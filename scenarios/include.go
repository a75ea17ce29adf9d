package scenarios

import (
	"errors"
	"io/fs"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/riposte-sim/riposte/internal/document"
	"github.com/riposte-sim/riposte/rules"
)

// maxIncludes is the most files that one scenario includes, directly or not.
const maxIncludes = 256

// schemaKey is how a JSON file points an editor at its schema.
const schemaKey = "$schema"

// An includer lays a scenario over the files that it includes.
type includer struct {
	files  *Bundle
	inputs []input // every file read
	chain  []input // those being read, each including the next
	bytes  int64   // of included files
	values int
	merged *document.Node
	// removals are the nulls that took something out of an included character. They must apply again
	// after extends, or what the character inherits under the same key would come back.
	removals []document.Assignment
	// failed says that a file is missing, so that characters may be too.
	failed   bool
	problems Problems
}

type input struct {
	path string
	info fs.FileInfo
}

// layScenario returns the scenario with all that it includes.
func (in *includer) layScenario(source Source, root *document.Node) *document.Node {
	if info, err := in.files.stat(source.Path); err == nil {
		in.inputs, in.chain = []input{{source.Path, info}}, []input{{source.Path, info}}
	}
	in.lay(source.Path, root)
	in.removals = slices.DeleteFunc(in.removals, func(set document.Assignment) bool {
		return in.merged.Find(set.Path) != nil
	})
	return in.merged
}

func (in *includer) lay(path string, root *document.Node) {
	var names rules.Names
	_ = document.Decode(root.Get("include"), &names) // mistakes are reported with the rest of the file's
	for i, name := range names {
		if err := in.include(filepath.Dir(path), name); err != nil {
			in.failed = true
			in.problems.AddAt(document.Locate(root, "include."+strconv.Itoa(i)), "include", "%v", err)
			if errors.Is(err, errTooMany) || errors.Is(err, errTooLarge) {
				break
			}
		}
	}
	if root.Get(charactersKey).Kind() == document.Null {
		root = root.Without(charactersKey)
	}
	in.noteRemovals(charactersKey, in.merged.Get(charactersKey), root.Get(charactersKey))
	in.merged = document.Merge(in.merged, root)
}

func (in *includer) noteRemovals(path string, base, over *document.Node) {
	for _, entry := range over.Entries() {
		switch old := base.Get(entry.Key); {
		case old.Kind() == document.Null:
		case entry.Value.Kind() == document.Null:
			in.removals = append(in.removals, document.Assignment{Path: path + "." + entry.Key, Value: "null"})
		default:
			in.noteRemovals(path+"."+entry.Key, old, entry.Value)
		}
	}
}

var (
	errTooMany  = errors.New("the scenario includes more than the limit of " + strconv.Itoa(maxIncludes) + " files")
	errTooLarge = errors.New("the included files, with their aliases expanded, are over the limit of 8 MiB between them")
)

// resolve finds a file that another names, with either kind of slash.
func resolve(folder, name string) string {
	path := filepath.FromSlash(strings.ReplaceAll(name, `\`, "/"))
	if filepath.IsAbs(path) {
		return filepath.Clean(path)
	}
	return filepath.Join(folder, path)
}

func errNoFile(path string) error {
	if strings.ContainsFunc(path, func(r rune) bool { return !unicode.IsPrint(r) }) {
		return errors.New("there is no file " + strconv.Quote(path) + "; " + document.BackslashHint)
	}
	return errors.New("there is no file " + strconv.Quote(path) + nearestFile(path))
}

// include lays one file over those before it. A file that is reached twice counts the first time.
func (in *includer) include(folder, name string) error {
	path := resolve(folder, name)
	info, err := in.files.stat(path)
	isThis := func(other input) bool { return in.files.same(input{path, info}, other) }
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return errNoFile(path)
	case err != nil:
		return err
	case !info.Mode().IsRegular():
		return errors.New(strconv.Quote(path) + " is not a plain file")
	case slices.ContainsFunc(in.chain, isThis):
		var loop []string
		for _, link := range in.chain[slices.IndexFunc(in.chain, isThis):] {
			loop = append(loop, link.path)
		}
		return errors.New("a loop of include: " + strings.Join(append(loop, path), " -> "))
	case slices.ContainsFunc(in.inputs, isThis):
		return nil
	case len(in.inputs) > maxIncludes:
		return errTooMany
	case in.bytes+info.Size() > document.MaxBytes || in.values > document.MaxAliased:
		return errTooLarge
	}
	in.inputs, in.bytes = append(in.inputs, input{path, info}), in.bytes+info.Size()

	root, problems := in.files.parse(path)
	in.problems, in.values = append(in.problems, problems...), in.values+root.Size()
	if root == nil {
		in.failed = true
		return nil
	}
	in.chain = append(in.chain, input{path, info})
	in.lay(path, in.library(root))
	in.chain = in.chain[:len(in.chain)-1]
	return nil
}

// library checks the keys of an included file, and returns the parts to merge.
func (in *includer) library(root *document.Node) *document.Node {
	root = root.Without(schemaKey)
	allowed, ofScenarios := document.Keys[Library](), document.Keys[File]()
	rest := root.Without(charactersKey).Without("level")
	for _, entry := range root.Entries() {
		if slices.Contains(ofScenarios, entry.Key) && !slices.Contains(allowed, entry.Key) {
			in.problems.AddAt(entry.Position, entry.Key, "an included file holds only %s", strings.Join(allowed, ", "))
			rest = rest.Without(entry.Key)
		}
	}
	library := Library{Version: formatVersion}
	in.problems = append(in.problems, document.Decode(rest, &library)...)
	in.problems = append(in.problems, checkVersion(library.Version).Locate(root)...)
	kept := slices.DeleteFunc(slices.Clone(root.Entries()), func(entry document.Entry) bool {
		return entry.Key == "version" || !slices.Contains(allowed, entry.Key)
	})
	return document.NewMapping(root.Position(), kept...)
}

func checkVersion(version int) (problems Problems) {
	if version != formatVersion {
		problems.Add("version", "this program reads version %d of the format, not %d", formatVersion, version)
	}
	return problems
}
