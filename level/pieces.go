package level

import (
	"cmp"
	"fmt"

	"github.com/riposte-sim/riposte/internal/collide"
	"github.com/riposte-sim/riposte/internal/document"
	"github.com/riposte-sim/riposte/internal/facts"
	"github.com/riposte-sim/riposte/rules"
)

// Piece makes a part of a level one that each world can change for itself. The zero value is a fixed part.
type Piece struct {
	// Name is what reactions, expressions and calls know it by. All the parts that have one name are one piece.
	// Left out of a zone, or of a part with another of these keys, it is the part's path, such as boxes.2.
	Name string `yaml:"name"`
	// Enabled says whether it is there at the start. Default true.
	Enabled *bool `yaml:"enabled"`
	// Health makes it take hits. At 0 it is disabled.
	Health float32 `yaml:"health" min:"0" max:"1e9"`
	// Reactions are set off by the actors in a zone, or by the hits on a piece that has health.
	Reactions rules.Reactions `yaml:"reactions"`
}

// Fixed reports whether it has no key set. A part that blocks is then no piece, and is the same in every world.
func (p Piece) Fixed() bool {
	return p.Name == "" && p.Enabled == nil && p.Health == 0 && len(p.Reactions) == 0
}

// pieces numbers the names of a level's parts as they come.
type pieces struct {
	builder  *collide.Builder
	problems *document.Problems
	// stated is the pieces for which some part has said whether they are enabled.
	stated map[uint16]bool
	parts  []rules.LevelPart
}

// surface describes the part at a path, such as boxes.2.
func (all *pieces) surface(path string, p Piece, climbable bool) collide.Surface {
	if p.Fixed() {
		return collide.Surface{Climbable: climbable}
	}
	return collide.Surface{Climbable: climbable, Name: all.number(path, p, rules.OnPiece)}
}

// number is 0 past the limit, which is then a problem.
func (all *pieces) number(path string, p Piece, holder rules.Holder) uint16 {
	b, name := all.builder, cmp.Or(p.Name, path)
	number := uint16(b.Number(name))
	if number == 0 {
		if b.NamedCount() == MaxPieces {
			if !all.stated[0] {
				all.problems.Add(path, "takes the level past the limit of %d named pieces and zones", MaxPieces)
			}
			all.stated[0] = true
			return 0
		}
		document.CheckName(all.problems, path+".name", name)
		number = b.AddName(name)
	}
	named := b.Named(int(number))
	if p.Enabled != nil {
		if all.stated[number] && named.Enabled != *p.Enabled {
			all.disagree(path+".enabled", name, fmt.Sprint(named.Enabled))
		}
		named.Enabled, all.stated[number] = *p.Enabled, true
	}
	if named.Health != 0 && p.Health != 0 && p.Health != named.Health {
		all.disagree(path+".health", name, fmt.Sprint(named.Health))
	}
	named.Health = max(named.Health, p.Health)
	if len(p.Reactions) > 0 {
		part := rules.LevelPart{Path: path, Piece: int(number), Holder: holder, Reactions: document.Clone(p.Reactions)}
		all.parts = append(all.parts, part)
	}
	return number
}

// rules describes the pieces once they are all there.
func (all *pieces) rules() rules.Level {
	level := rules.Level{Parts: all.parts}
	for number := 1; number <= all.builder.NamedCount(); number++ {
		n := all.builder.Named(number)
		level.Pieces = append(level.Pieces,
			facts.Piece{Name: n.Name, Zone: n.Zone, Moves: len(n.Platforms) > 0, Breaks: n.Health > 0})
	}
	return level
}

func (all *pieces) disagree(path, name, earlier string) {
	all.problems.Add(path, "an earlier part named %s has %s, and parts with one name are one piece",
		document.Quote(name), earlier)
}
