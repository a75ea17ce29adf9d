package mesh

import (
	"regexp"
	"strconv"
	"strings"

	"github.com/riposte-sim/riposte/level"
)

// A form is how a node's triangles are made from its mesh.
type form uint8

const (
	asDrawn form = iota
	asHull
	// asRound is the sphere or capsule that a coarse mesh stands for.
	asRound
	// asSolid is for triangles that are a convex body already.
	asSolid
)

// A mark is what a convention says of a node.
type mark struct {
	// use is empty if it says nothing.
	use  level.Use
	form form
	// standsIn is for a collider that is not drawn itself, and so replaces the drawn mesh that it names.
	standsIn bool
	// numbered lets it add a number to that name, as in UCX_Wall_02.
	numbered bool
}

// godotSuffixes is in the order of their precedence. Those for vehicles, materials and animations change no collision.
var godotSuffixes = []struct {
	word string
	mark
}{
	{"noimp", mark{use: level.UseNoImport}},
	{"occonly", mark{use: level.UseOccluder}},
	{"occ", mark{}},
	{"navmesh", mark{use: level.UseNavMesh}},
	{"colonly", mark{use: level.UseTriangles, standsIn: true}},
	{"convcolonly", mark{use: level.UseConvex, form: asHull, standsIn: true}},
	{"rigid", mark{use: level.UseConvex, form: asHull}},
	{"col", mark{use: level.UseTriangles}},
	{"convcol", mark{use: level.UseConvex, form: asHull}},
}

var unrealPrefixes = map[string]form{"ucx": asHull, "ubx": asHull, "usp": asRound, "ucp": asRound}

// readName finds the mark in a node's name. The stem is the name without it.
func readName(name string) (m mark, stem string) {
	m, stem = readSuffix(name)
	prefix, rest, cut := strings.Cut(stem, "_")
	form, isCollider := unrealPrefixes[strings.ToLower(prefix)]
	switch {
	case m.use == level.UseNoImport || !cut:
	case isCollider:
		return mark{use: level.UseConvex, form: form, standsIn: true, numbered: true}, rest
	case prefix == "SOCKET" && m.use == "":
		m.use = level.UseSocket
	}
	return m, stem
}

// readSuffix follows Godot: a word in any case, last after - or _, or anywhere after $. The number that an editor gives
// to a copy may follow.
func readSuffix(name string) (m mark, stem string) {
	body := []byte(strings.TrimRightFunc(name, func(r rune) bool {
		return r <= ' ' || r == '_' || r == '.' || r >= '0' && r <= '9'
	}))
	for i, c := range body { // strings.ToLower may change the length
		if c >= 'A' && c <= 'Z' {
			body[i] += 'a' - 'A'
		}
	}
	lower := string(body)
	last := strings.LastIndexAny(lower, "-_")
	for _, suffix := range godotSuffixes {
		at := strings.Index(lower, "$"+suffix.word)
		if last >= 0 && lower[last+1:] == suffix.word {
			at = last
		}
		if at >= 0 {
			return suffix.mark, name[:at] + name[at+1+len(suffix.word):]
		}
	}
	return mark{}, name
}

var lodPattern = regexp.MustCompile(`(?is)^(?:(.*)[-_. ])?lod_?([0-9]{1,4})([-_. ].*)?$`)

// cutLOD takes the level of detail out of a name such as Rock_LOD1.
func cutLOD(name string) (rest string, lod int, found bool) {
	if !strings.Contains(strings.ToLower(name), "lod") { // far quicker than the pattern
		return name, 0, false
	}
	parts := lodPattern.FindStringSubmatch(name)
	if parts == nil {
		return name, 0, false
	}
	lod, _ = strconv.Atoi(parts[2])
	return parts[1] + parts[3], lod, true
}

// cutNumber takes a number off the end of a name, with the character before it: Blender's .001, or Unreal's _01.
func cutNumber(name, separator string) (rest, ending string) {
	digitless := strings.TrimRight(name, "0123456789")
	if rest, cut := strings.CutSuffix(digitless, separator); cut && digitless != name {
		return rest, name[len(rest):]
	}
	return name, ""
}

// drawnNames lists the names that a collider's drawn mesh may have, the likeliest first.
func (m mark) drawnNames(stem string) []string {
	original, copied := cutNumber(stem, ".")
	if !m.numbered {
		return []string{stem, original}
	}
	bare, _ := cutNumber(original, "_")
	return []string{stem, bare + copied, original, bare}
}
