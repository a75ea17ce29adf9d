package stored

import (
	"errors"
	"reflect"

	"github.com/riposte-sim/riposte/components"
	"github.com/riposte-sim/riposte/ecs"
	"github.com/riposte-sim/riposte/internal/compiled"
	"github.com/riposte-sim/riposte/internal/wire"
	"github.com/riposte-sim/riposte/systems/state"
)

// This file has the parts of a save that are written and read alike.

// Version is that of the saves that are written.
const Version = 1

// Format is that of saves.
var Format = wire.Format{
	Magic: "\x89RIPSAVE\r\n\x1a\n", Version: Version, Noun: "save", Origin: "World.WriteSave",
	CutShort: errors.New("the save is cut short"), Damaged: errors.New("the save is damaged"),
}

const (
	// MaxState is the most bytes that the actors of a saved world have between them.
	MaxState = 2 << 30
	// maxSales is the most places in a saved world's ledger.
	maxSales = 4 * ecs.MaxEntities
	// maxHitKeys is the most entries in all its hit lists.
	maxHitKeys = 16 * ecs.MaxEntities
	// runBytes is about how much of a column is written at a time.
	runBytes = 64 << 10
)

// Game is what a save needs to know of one.
type Game struct {
	State *state.Game
	Names Names
	// Rules and Level are its digests.
	Rules, Level uint64
	// LastTick is the highest that its worlds reach.
	LastTick ecs.Tick
}

// head is all of a save that comes before its columns.
type head struct {
	seed, rules, level uint64
	tickRate           int
	names              Names
	// characters is by the numbers in names.
	characters []character
	start      start
}

// character is the tuning without which its actors' state cannot be fitted to other rules.
type character struct {
	// body is the radius, the height and the steepest slope.
	body    [3]float32
	hasHome bool
	// most is the max of each resource, in the units of the state.
	most []int64
	// recharges is by cooldown slot.
	recharges []recharging
}

func characterOf(rules *compiled.Character) character {
	body := &rules.Definition.Body
	c := character{body: [3]float32{body.Radius, body.Height, body.MaxSlope}, hasHome: rules.Fights}
	for _, resource := range rules.Resources {
		c.most = append(c.most, resource.Max)
	}
	for i := range rules.Actions {
		if action := &rules.Actions[i]; action.Cooldown > 0 {
			c.recharges = append(c.recharges, rechargingOf(action))
		}
	}
	return c
}

func (h *head) code(c *wire.Codec) {
	const mostFeatures, mostCharacters, mostResources, mostCooldowns = 64, 1 << 16, 1 << 10, 1 << 16
	for _, word := range []*uint64{&h.seed, &h.rules, &h.level} {
		c.Fixed(word, 8)
	}
	wire.Number(c, &h.tickRate)
	wire.Number(c, &h.start.Tick)
	h.names.Code(c)
	wire.List(c, &h.characters, mostCharacters, "characters", func(each *character) {
		c.Floats(each.body[:])
		c.Bool(&each.hasHome)
		wire.List(c, &each.most, mostResources, "resources in a character", func(most *int64) { wire.Number(c, most) })
		wire.List(c, &each.recharges, mostCooldowns, "cooldowns in a character", func(r *recharging) {
			for level := range r.Ticks {
				wire.Number(c, &r.Ticks[level])
			}
			wire.Number(c, &r.Charges)
			c.Bool(&r.FromStart)
		})
	})
	wire.List(c, &h.start.Features, mostFeatures, "features", c.Text)
	last, room := wire.FirstID, ecs.MaxEntities
	for _, ids := range []*[]ecs.ID{&h.start.IDs[0], &h.start.IDs[1], &h.start.IDs[2], &h.start.Free} {
		wire.List(c, ids, room, "entities", func(id *ecs.ID) { c.ID(id, &last) })
		room -= len(*ids)
	}
}

// checkSize refuses a world that would take too much memory to load.
func checkSize(c *wire.Codec, w *state.World, actors int) {
	bytesEach := 0
	for _, column := range w.Store.RawColumns(state.ActorTable, 0) {
		bytesEach += column.Width * int(column.Type.Size())
	}
	c.Within(actors*bytesEach, MaxState, "bytes of actors")
}

// roleColumn holds what is saved but not hashed.
func roleColumn(w *state.World, table ecs.Table) ecs.RawColumn {
	return columnOf("World.Role", w.RolesOf(table))
}

func columnOf[T comparable](name string, values []T) ecs.RawColumn {
	return ecs.RawColumn{Name: name, Type: reflect.TypeFor[T](), Width: 1, Data: ecs.Bytes(values)}
}

func tallyColumn(tally *[1]state.Tally) ecs.RawColumn { return columnOf("Tally", tally[:]) }

func salesColumn(sales []components.Sale) ecs.RawColumn { return columnOf("Sale", sales) }

// rowsInRun is how many rows of some size are written at a time.
func rowsInRun(size int) int { return max(runBytes/size, 1) }

// hitList is whom one actor or projectile has struck.
type hitList struct {
	attacker ecs.ID
	keys     []state.HitKey
}

func codeHitLists(c *wire.Codec, lists *[]hitList) {
	last, room := wire.FirstID, maxHitKeys
	wire.List(c, lists, ecs.MaxEntities, "hit lists", func(list *hitList) {
		c.ID(&list.attacker, &last)
		wire.List(c, &list.keys, room, "entries in its hit lists", func(key *state.HitKey) {
			entry, target := key.Split()
			wire.Number(c, &entry)
			c.ID(&target, new(wire.FirstID))
			if c.Reading() {
				*key = state.KeyOf(entry, target)
			}
		})
		room -= len(list.keys)
	})
}
