// Package roster numbers a scenario's actors or products in the order of the file, and names them on demand.
//
//   - Build one: [Roster.Add].
//   - From a name: [Roster.Entry], [Roster.Find].
//   - From a number: [Roster.EntryOf], [Roster.Name].
//   - Between numbers and a run's ids: [IDs], [NumberOf].
package roster

import (
	"sort"
	"strconv"
	"strings"

	"github.com/riposte-sim/riposte/ecs"
)

// Entry is one thing or one group.
type Entry struct {
	Name string
	// First is the number of the first member, and the others follow it.
	First, Count int
	// Group says that the members are called name[i], even if there is only one.
	Group bool
}

// MemberName names the member with an index from 0.
func (e Entry) MemberName(member int) string {
	if !e.Group {
		return e.Name
	}
	return e.Name + "[" + strconv.Itoa(member) + "]"
}

// Roster is entries in order. The zero value is empty.
type Roster struct {
	Entries []Entry
	// Names holds each entry's name.
	Names []string
	// Total counts the members of all entries.
	Total int

	byName map[string]int
}

// Add appends an entry. Where two share a name, the name finds the first.
func (r *Roster) Add(name string, count int, group bool) {
	if r.byName == nil {
		r.byName = map[string]int{}
	}
	if _, taken := r.byName[name]; !taken {
		r.byName[name] = len(r.Entries)
	}
	r.Entries = append(r.Entries, Entry{Name: name, First: r.Total, Count: count, Group: group})
	r.Names = append(r.Names, name)
	r.Total += count
}

// Entry returns the index of the entry with a name.
func (r *Roster) Entry(name string) (index int, ok bool) {
	index, ok = r.byName[name]
	return index, ok
}

// Find returns the entry with a name, or for name[i] an entry of only that member.
func (r *Roster) Find(name string) (found Entry, ok bool) {
	base, rest, indexed := strings.Cut(name, "[")
	index, ok := r.byName[base]
	if !ok {
		return Entry{}, false
	}
	entry := r.Entries[index]
	if !indexed {
		return entry, true
	}
	member, err := strconv.Atoi(strings.TrimSuffix(rest, "]"))
	if err != nil || member < 0 || member >= entry.Count || entry.MemberName(member) != name {
		return Entry{}, false
	}
	return Entry{Name: name, First: entry.First + member, Count: 1}, true
}

// EntryOf returns the index of the entry that holds a number, or the count of entries if none does.
func (r *Roster) EntryOf(number int) int {
	return sort.Search(len(r.Entries), func(i int) bool { return r.Entries[i].First+r.Entries[i].Count > number })
}

// Name names the member with a number below Total.
func (r *Roster) Name(number int) string {
	entry := r.Entries[r.EntryOf(number)]
	return entry.MemberName(number - entry.First)
}

// NumberOf finds an id among some whose slots follow each other.
func NumberOf(id ecs.ID, ids []ecs.ID) (number int, ok bool) {
	if len(ids) == 0 {
		return 0, false
	}
	number = int(id.Slot()) - int(ids[0].Slot())
	return number, number >= 0 && number < len(ids) && ids[number] == id
}
