package rules

import (
	"fmt"

	"github.com/riposte-sim/riposte/internal/document"
	"github.com/riposte-sim/riposte/internal/facts"
)

// forHost checks what a character keeps for a game's Go code.
func (v *validator) forHost() {
	for _, name := range sortedKeys(v.Effects) {
		path, e := "effects."+name, v.Effects[name]
		document.CheckName(&v.problems, path, name)
		if e.Name != "" && e.Name != name {
			v.problems.Add(path+".name", "the effect is named %s by its key: leave this out", document.Quote(name))
		}
		v.effect(path, e, facts.Scope{Other: true})
	}
	for i, name := range v.SettableStats {
		v.known(fmt.Sprint("settable_stats.", i), "stat", name, &v.names.Stats)
	}
	v.given("strike_tags", v.StrikeTags)
}
