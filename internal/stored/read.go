package stored

import (
	"fmt"
	"io"
	"slices"

	"github.com/riposte-sim/riposte/components"
	"github.com/riposte-sim/riposte/ecs"
	"github.com/riposte-sim/riposte/internal/wire"
	"github.com/riposte-sim/riposte/rules"
	"github.com/riposte-sim/riposte/systems/state"
)

// A loader reads one save into a new world.
type loader struct {
	*wire.Codec
	head
	game        *Game
	world       *state.World
	newWorld    func(seed uint64) *state.World
	translation *Translation
	losses      losses
	run         []byte
}

// Read loads a save as a world of any game. NewWorld makes the empty world that it fills.
func Read(in io.Reader, game *Game, newWorld func(seed uint64) *state.World) ([]Loss, error) {
	c, err := wire.NewReader(in, &Format)
	if err != nil {
		return nil, err
	}
	l := loader{Codec: c, game: game, newWorld: newWorld, losses: losses{}}
	for _, part := range []func(){l.begin, l.readTables, l.readLedger, l.readHitLists, l.readGlobals, l.finish} {
		part()
		if !c.OK() {
			return nil, c.Err()
		}
	}
	return l.losses.list(), nil
}

func (l *loader) begin() {
	l.code(l.Codec)
	switch {
	case !l.OK():
		return
	case l.tickRate < rules.MinTickRate || l.tickRate > rules.MaxTickRate || l.start.Tick < 0:
		l.Damaged("its tick or its tick rate is out of range")
		return
	case len(l.characters) != len(l.names[characters]):
		l.Damaged("it names other characters than it describes")
		return
	}
	l.translation = NewTranslation(l.names, l.game.Names, l.tickRate, l.game.State.Rules.TickRate)
	l.start.Tick = ecs.Tick(l.translation.tick(int64(l.start.Tick)))
	l.world = l.newWorld(l.seed)
	l.start.enable(l.world)
	checkSize(l.Codec, l.world, len(l.start.IDs[state.ActorTable]))
	if !l.Within(int(l.start.Tick), int(l.game.LastTick), "ticks behind it, at this game's rate") || !l.OK() {
		return
	}
	if err := l.world.Populate(l.start.IDs, l.start.Free, l.start.Tick); err != nil {
		l.Damaged("%v", err)
	}
}

func (l *loader) readTables() {
	w := l.world
	for table, ids := range l.start.IDs {
		if len(ids) == 0 {
			continue
		}
		table := ecs.Table(table)
		l.readColumns(len(ids), ids, func() []ecs.RawColumn {
			return append(w.Store.RawColumns(table, 0), roleColumn(w, table))
		})
	}
}

func (l *loader) readLedger() {
	var tally [1]state.Tally
	l.readColumns(1, nil, func() []ecs.RawColumn { return []ecs.RawColumn{tallyColumn(&tally)} })
	sales := make([]components.Sale, l.Count(0, maxSales, "sales"))
	l.readColumns(len(sales), nil, func() []ecs.RawColumn { return []ecs.RawColumn{salesColumn(sales)} })
	l.world.Match.Tally, l.world.Match.Sales = tally[0], sales
}

func (l *loader) readHitLists() {
	var lists []hitList
	codeHitLists(l.Codec, &lists)
	for _, list := range lists {
		if l.OK() && !l.world.SetHitList(list.attacker, l.translation.hitKeys(list.keys)) {
			l.Damaged("the hit list of %v is of no attacker, or out of order", list.attacker)
		}
	}
}

func (l *loader) finish() {
	var saved, pending []components.Event
	Events(l.Codec, &saved)
	if l.Unread() > 0 {
		l.Damaged("there is more after its end")
	}
	if !l.OK() {
		return
	}
	for _, event := range saved {
		translated, whole := l.translation.Event(event)
		translated.Tick = l.start.Tick
		if whole {
			pending = append(pending, translated)
		} else {
			l.losses.add(event.Actor, kinds, l.names.word(kinds, uint64(event.Kind)))
		}
	}
	l.world.AddPending(pending)
	if err := resume(l.world, l.former()); err != nil {
		l.Fail(fmt.Errorf("the save holds a state that this game cannot run: %w", err))
	}
}

// former describes the saved game's characters by today's numbers and slots.
func (l *loader) former() *former {
	today := l.game.State.Rules.Characters
	all := &former{
		tickRate: l.tickRate, sameRules: l.rules == l.game.Rules, sameLevel: l.level == l.game.Level,
		characters: make([]formerCharacter, len(today)), lose: l.losses.add,
	}
	for i, number := range l.translation.dictionary(characters).numbers {
		if number == gone {
			continue
		}
		now, was := &today[number], &l.characters[i]
		slotsIn := func(column string) []uint64 { return l.translation.dictionary(slotsOf(column, now.Name)).numbers }
		each := formerCharacter{
			sameBody: was.body == characterOf(now).body, hadHome: was.hasHome,
			most: make([]int64, len(now.Resources)), hadLevel: make([]bool, now.Skills),
			recharges: make([]recharging, now.Cooldowns),
		}
		for old, slot := range slotsIn(cooldownColumn) {
			if slot != gone && old < len(was.recharges) {
				each.recharges[slot] = was.recharges[old]
			}
		}
		for old, slot := range slotsIn(resourceColumn) {
			if slot != gone && old < len(was.most) {
				each.most[slot] = was.most[old]
			}
		}
		for _, slot := range slotsIn(levelColumn) {
			if slot != gone {
				each.hadLevel[slot] = true
			}
		}
		all.characters[number] = each
	}
	return all
}

// readColumns reads a list of columns into those of the same names. The ids are by row, if the rows have any.
func (l *loader) readColumns(rows int, ids []ecs.ID, today func() []ecs.RawColumn) {
	for range l.Count(0, ecs.MaxColumns, "columns") {
		var layout Layout
		layout.Code(l.Codec)
		width := l.Count(0, MaxValueSize/max(layout.Size(), 1), "values in a column")
		if layout.Size()*width == 0 {
			l.Damaged("a column is empty")
		}
		if !l.OK() {
			return
		}
		name, columns := layout[0].Component, today()
		into := ecs.RawColumn{Name: name}
		if i := slices.IndexFunc(columns, func(c ecs.RawColumn) bool { return c.Name == name }); i >= 0 {
			into = columns[i]
		}
		filler := l.newFiller(layout, width, into, ids)
		size := layout.Size() * width
		for first := 0; first < rows && l.OK(); first += rowsInRun(size) {
			count := min(rowsInRun(size), rows-first)
			l.run = slices.Grow(l.run[:0], count*size)[:count*size]
			l.Sparse(l.run)
			if l.OK() {
				filler.fill(first, l.run)
			}
		}
		if name == identityColumn {
			admitActors(l.world)
		}
	}
}
