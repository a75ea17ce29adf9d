package scenarios

import (
	"math"
	"strings"

	"golang.org/x/text/cases"
	"golang.org/x/text/unicode/norm"

	"github.com/riposte-sim/riposte/internal/document"
	"github.com/riposte-sim/riposte/sim"
)

// meansNoTeam reports whether a name is blank, or is the word none.
func meansNoTeam(name string) bool {
	key := teamKey(name)
	return key == "" || key == "none"
}

// teamKey is the same for names that differ only in case, in spaces, or in how an accent is encoded.
func teamKey(name string) string {
	return norm.NFKC.String(cases.Fold().String(strings.Join(strings.Fields(name), " ")))
}

// team numbers a team. It refuses a second spelling, which may be meant as the same team or as another.
func (c *caster) team(path, name string) sim.Team {
	if name == "" {
		return 0
	}
	if strings.Contains(name, " //") {
		c.problems.Add(path, "// is no comment in YAML, and would be part of the team's name: start one with #")
	}
	key := teamKey(name)
	number, known := c.teams[key]
	if !known {
		if len(c.teams) == math.MaxUint16 {
			c.problems.Add(path, "this takes the scenario over the limit of %d teams", math.MaxUint16)
		}
		c.scenario.Teams = append(c.scenario.Teams, name)
		number = len(c.scenario.Teams)
		c.teams[key] = number
	}
	if first := c.scenario.Teams[number-1]; first != name {
		c.problems.Add(path, "%s differs from the team %s only in case, spaces or encoding: "+
			"spell them alike for one team, or rename one", document.Quote(name), document.Quote(first))
	}
	return sim.Team(number)
}
