package stored

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	"github.com/riposte-sim/riposte/ecs"
)

// Loss is something of a saved world's that the game which loaded it has no place for.
type Loss struct {
	// What is character, action, resource, stat, effect, button, mode, event, field, projectile, capacity or place.
	What string
	// Name is that of the thing, such as brawler.jab for an action and heat.Peak for a field.
	Name string
	// RenamedTo is set for a field whose values were kept under a new name, so that nothing was lost.
	RenamedTo string
	// IDs is the entities that had it, in order.
	IDs []ecs.ID
}

// String says what became of it.
func (l Loss) String() string {
	if l.RenamedTo != "" {
		return fmt.Sprintf("the field %s is now %s", l.Name, l.RenamedTo)
	}
	cause := cmp.Or(map[string]string{
		characters:   "the character %s is gone",
		forms:        "the character %s is gone, so its actors stay what they have become",
		"mode":       "the mode %s is gone, or is not on offer any more",
		"field":      "the field %s is gone, or cannot hold its value",
		"projectile": "the action %s no longer fires that projectile",
		"capacity":   "a %s has room for fewer products",
		"place":      "a %s no longer fits where it was",
	}[l.What], "the "+l.What+" %s is gone")
	switch len(l.IDs) {
	case 0:
		return fmt.Sprintf(cause, l.Name)
	case 1:
		return fmt.Sprintf(cause+" (entity %v)", l.Name, l.IDs[0])
	}
	return fmt.Sprintf(cause+" (%d entities)", l.Name, len(l.IDs))
}

type lossKey struct{ what, name string }

// losses gathers them by what was lost.
type losses map[lossKey]*Loss

func (all losses) of(what, name string) *Loss {
	key := lossKey{what, name}
	if all[key] == nil {
		all[key] = &Loss{What: what, Name: name}
	}
	return all[key]
}

func (all losses) add(id ecs.ID, what, name string) {
	loss := all.of(what, name)
	if last := len(loss.IDs) - 1; id != 0 && (last < 0 || loss.IDs[last] != id) {
		loss.IDs = append(loss.IDs, id)
	}
}

// list leaves out what else the actors had whose character is gone.
func (all losses) list() (list []Loss) {
	removed := map[ecs.ID]bool{}
	for _, loss := range all {
		for _, id := range loss.IDs {
			removed[id] = removed[id] || loss.What == characters
		}
	}
	byName := func(a, b lossKey) int { return cmp.Or(cmp.Compare(a.what, b.what), cmp.Compare(a.name, b.name)) }
	for _, key := range slices.SortedFunc(maps.Keys(all), byName) {
		loss, had := *all[key], len(all[key].IDs)
		slices.Sort(loss.IDs)
		loss.IDs = slices.DeleteFunc(slices.Compact(loss.IDs), func(id ecs.ID) bool {
			return removed[id] && key.what != characters
		})
		if len(loss.IDs) > 0 || had == 0 {
			list = append(list, loss)
		}
	}
	return list
}
