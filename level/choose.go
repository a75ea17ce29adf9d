package level

import (
	"cmp"
	"fmt"
	"iter"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/riposte-sim/riposte/internal/document"
)

// Choice is what a [Mesh] takes of its shape.
type Choice struct {
	Sections []Section
	// Uses says what becomes of each of the shape's nodes.
	Uses []Use
}

// Section is some triangles that are taken, and belong to one piece.
type Section struct {
	// Piece is the mesh's own, unless its Pieces gives another.
	Piece
	// Triangles is a stretch of the shape's.
	Triangles [][3]uint32
	// Solid is as for a [Part].
	Solid bool

	key   string // in the mesh's Pieces, if any
	first int    // of the shape's triangles
}

// Triangles counts the triangles that are taken.
func (c Choice) Triangles() (count int) {
	for _, section := range c.Sections {
		count += len(section.Triangles)
	}
	return count
}

// All goes through the triangles that are taken, each with its section.
func (c Choice) All() iter.Seq2[*Section, [3]uint32] {
	return func(yield func(*Section, [3]uint32) bool) {
		for i := range c.Sections {
			for _, triangle := range c.Sections[i].Triangles {
				if !yield(&c.Sections[i], triangle) {
					return
				}
			}
		}
	}
}

// Choose works out what the mesh takes of its shape, as [Build] does. The error is [rules.Problems].
func (m *Mesh) Choose() (Choice, error) {
	choice, problems := m.choose()
	return choice, problems.Err()
}

// chooseAll returns each mesh's sections. Only those count toward the limit of triangles.
func chooseAll(meshes []Mesh) (all [][]Section, problems document.Problems) {
	triangles := 0
	for i := 0; i < len(meshes) && triangles <= MaxTriangles && !problems.Full(); i++ {
		path := fmt.Sprint("meshes.", i)
		choice, found := meshes[i].choose()
		all, problems = append(all, choice.Sections), append(problems, found.Under(path)...)
		triangles += choice.Triangles()
		if triangles > MaxTriangles {
			problems.Add(path, "takes the level past the limit of %d triangles", MaxTriangles)
		}
	}
	return all, problems
}

// A chooser finds what a mesh's settings say of each node. Its lists are by number, and item 0 is the whole model.
type chooser struct {
	*Mesh
	problems document.Problems
	// numbers is the nodes that answer to each name. It is made when it is first needed.
	numbers map[string][]int
	speller document.Speller
}

// A claim is the piece that a node is in.
type claim struct{ key, name string }

func (m *Mesh) choose() (Choice, document.Problems) {
	c := chooser{Mesh: m}
	c.checkShape()
	if len(c.problems) > 0 {
		return Choice{}, c.problems
	}
	uses, claims := c.uses(), c.claims()
	choice := Choice{Sections: c.sections(uses, claims), Uses: uses[1:]}
	if len(c.problems) == 0 {
		c.checkTaken(choice, claims)
	}
	return choice, c.problems
}

func (c *chooser) checkShape() {
	if c.Shape == nil {
		c.problems.Add("", "has no shape: name a file, or read one with package level/mesh")
		return
	}
	nodes := c.Shape.Nodes
	for i, node := range nodes {
		if node.Parent < 0 || node.Parent > i || node.For < 0 || node.For > len(nodes) {
			c.problems.Add("", "node %d of its shape comes before its parent, or is for a node that is not there", i+1)
			return
		}
	}
	unsound := func(p Part) bool { return p.Node < 0 || p.Node > len(nodes) || p.Triangles < 0 }
	byConvention := func(n Node) bool { return n.Use != "" && n.Use != UseNoArea && !n.Use.Drawn() }
	if slices.ContainsFunc(c.Shape.Parts, unsound) {
		c.problems.Add("", "a part of its shape has a negative size, or a node that is not there")
	}
	if c.Raw && c.CollidersOnly {
		c.problems.Add("colliders_only", "a raw model has no colliders")
	} else if c.Raw && slices.ContainsFunc(nodes, byConvention) {
		c.problems.Add("raw", "the model has already been read by its conventions: in Go, use mesh.Reader{Raw: true}")
	}
}

// find returns the numbers of the nodes that a name or a glob stands for. No node at all is a problem at the path.
func (c *chooser) find(path, pattern string) (numbers []int) {
	if c.numbers == nil {
		c.numbers = map[string][]int{}
		for i, node := range c.Shape.Nodes {
			for _, name := range append([]string{node.Name}, node.Aliases...) {
				c.numbers[name] = append(c.numbers[name], i+1)
			}
		}
		delete(c.numbers, "")
	}
	if numbers := c.numbers[pattern]; numbers != nil {
		return numbers
	}
	if c.speller.Valid == nil {
		c.speller.Valid = slices.Sorted(maps.Keys(c.numbers))
	}
	text := strings.NewReplacer(`\*`, ".*", `\?`, ".").Replace(regexp.QuoteMeta(pattern))
	if glob, err := regexp.Compile("(?s)^" + text + "$"); err == nil && strings.ContainsAny(pattern, "*?") {
		for _, name := range c.speller.Valid {
			if glob.MatchString(name) {
				numbers = append(numbers, c.numbers[name]...)
			}
		}
	}
	after, _ := slices.BinarySearch(c.speller.Valid, pattern+".")
	if numbers == nil && after < len(c.speller.Valid) && strings.HasPrefix(c.speller.Valid[after], pattern+".") {
		c.problems.Add(path, "the model has no node %s; for %s and its like, write %s",
			document.Quote(pattern), document.Quote(c.speller.Valid[after]), document.Quote(pattern+".*"))
	} else if len(c.numbers) == 0 {
		c.problems.Add(path, "the model has no named node, so none is %s", document.Quote(pattern))
	} else if numbers == nil {
		c.problems.Add(path, "the model has no node %s%s", document.Quote(pattern), c.speller.Hint(pattern))
	}
	return numbers
}

// named marks the nodes that a list names, all that is under them, and their colliders.
func (c *chooser) named(key string, patterns []string) []bool {
	nodes := c.Shape.Nodes
	marked := make([]bool, len(nodes)+1)
	for i, pattern := range patterns {
		for _, number := range c.find(fmt.Sprint(key, ".", i), pattern) {
			marked[number] = true
		}
	}
	for i, node := range nodes {
		marked[i+1] = marked[i+1] || marked[node.Parent]
	}
	for i, node := range nodes {
		marked[i+1] = marked[i+1] || marked[node.For]
	}
	return marked
}

func (c *chooser) uses() []Use {
	only, except := c.named("only", c.Only), c.named("except", c.Except)
	uses := make([]Use, len(only))
	for number := range uses {
		use := UseDrawn
		if number > 0 {
			use = c.Shape.Nodes[number-1].Use
		}
		switch {
		case !use.Taken() && use != UseShapeless:
		case except[number]:
			use = UseExcepted
		case len(c.Only) > 0 && !only[number]:
			use = UseNotChosen
		case c.CollidersOnly && use.Drawn():
			use = UseNoCollider
		}
		uses[number] = use
	}
	return uses
}

// claims puts each node in the piece of the nearest node above it that Pieces names. It is nil if that names none.
func (c *chooser) claims() []claim {
	if len(c.Pieces) == 0 {
		return nil
	}
	nodes, keys := c.Shape.Nodes, c.keys()
	claims := make([]claim, len(keys))
	for i, node := range nodes {
		claims[i+1] = claims[node.Parent]
		// What a glob finds inside a node that it has found already is part of that node.
		if key := keys[i+1]; key != "" && key != claims[i+1].key {
			name := key
			if c.numbers[key] == nil {
				name = node.plainName()
			}
			claims[i+1] = claim{key, cmp.Or(c.Pieces[key].Name, name)}
		}
	}
	for i, node := range nodes {
		if drawn := claims[node.For]; drawn.key != "" && (keys[i+1] == "" || keys[i+1] == drawn.key) {
			claims[i+1] = drawn
		}
	}
	return claims
}

func (n *Node) plainName() string {
	if len(n.Aliases) > 0 {
		return strings.TrimSpace(n.Aliases[0])
	}
	return strings.TrimSpace(n.Name)
}

// keys finds the key of Pieces that names each node. A name prevails over a glob.
func (c *chooser) keys() []string {
	keys := make([]string, len(c.Shape.Nodes)+1)
	for _, key := range slices.Sorted(maps.Keys(c.Pieces)) {
		clashed := false
		for _, number := range c.find("pieces."+key, key) {
			other := keys[number]
			isName, otherIsName := c.numbers[key] != nil, c.numbers[other] != nil
			if other == "" || other == key || isName && !otherIsName {
				keys[number] = key
			} else if isName == otherIsName && !clashed {
				clashed = true
				c.problems.Add("pieces."+key, "%s names the node %s too, and a node is in one piece",
					document.Quote(other), document.Quote(c.Shape.Nodes[number-1].Name))
			}
		}
	}
	return keys
}

// sections joins neighbouring parts where it can, so that a model with no choices is one section.
func (c *chooser) sections(uses []Use, claims []claim) (sections []Section) {
	all, end := c.Shape.Triangles, 0
	for _, part := range append(slices.Clip(c.Shape.Parts), Part{Triangles: len(all)}) {
		first := end
		end += min(part.Triangles, len(all)-end)
		if use := uses[part.Node]; first == end || use != "" && !use.Taken() {
			continue
		}
		section := Section{Piece: c.Piece, Triangles: all[first:end], Solid: part.Solid, first: first}
		if claims != nil && claims[part.Node].key != "" {
			section.key = claims[part.Node].key
			section.Piece = c.Pieces[section.key]
			section.Name = claims[part.Node].name
		}
		if last := len(sections) - 1; last >= 0 && sections[last].runsInto(&section) {
			sections[last].Triangles = all[sections[last].first:end]
		} else {
			sections = append(sections, section)
		}
	}
	return sections
}

func (s *Section) runsInto(next *Section) bool {
	return !s.Solid && !next.Solid && s.key == next.key && s.Name == next.Name && s.first+len(s.Triangles) == next.first
}

// checkTaken refuses a choice that leaves nothing, and a piece with nothing in it.
func (c *chooser) checkTaken(choice Choice, claims []claim) {
	if len(choice.Sections) == 0 && len(c.Shape.Triangles) > 0 {
		c.problems.Add("", "only, except and colliders_only leave nothing of the model that blocks")
		return
	}
	filled, why := map[string]bool{}, map[string]string{}
	for _, section := range choice.Sections {
		filled[section.key] = true
	}
	for i := len(claims) - 1; i > 0; i-- {
		if use := choice.Uses[i-1]; use != "" && !filled[claims[i].key] {
			why[claims[i].key] = fmt.Sprintf(": %s is %s", document.Quote(c.Shape.Nodes[i-1].Name), use.Describe())
		}
	}
	for _, key := range slices.Sorted(maps.Keys(c.Pieces)) {
		if !filled[key] {
			c.problems.Add("pieces."+key, "nothing that blocks is in this piece%s", why[key])
		}
	}
}
