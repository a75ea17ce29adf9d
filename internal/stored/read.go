package stored

import (
	"fmt"
	"io"
	"slices"

	"github.com/riposte-sim/riposte/components"
	"github.com/riposte-sim/riposte/ecs"
	"github.com/riposte-sim/riposte/internal/wire"
	"github.com/riposte-sim/riposte/rules"
	"github.com/riposte-sim/riposte/systems"
)

// A loader reads one save into a new world.
type loader struct {
	*wire.Codec
	head
	game        *Game
	world       *systems.World
	adopt       func(*systems.World)
	translation *Translation
	losses      losses
	run         []byte
}

// Read loads a save as a world of any game. Adopt gets the world before any extension's code can run in it.
func Read(in io.Reader, game *Game, adopt func(*systems.World)) ([]Loss, error) {
	c, err := wire.NewReader(in, &Format)
	if err != nil {
		return nil, err
	}
	l := loader{Codec: c, game: game, adopt: adopt, losses: losses{}}
	for _, part := range []func(){l.begin, l.readTables, l.readLedger, l.readHitLists, l.finish} {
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
	l.translation = NewTranslation(l.names, l.game.Names, l.tickRate, l.game.Setup.TickRate)
	l.start.Tick = ecs.Tick(l.translation.tick(int64(l.start.Tick)))
	l.world = systems.NewWorld(l.game.Setup, l.seed)
	l.adopt(l.world)
	if l.start.Expanded() {
		l.world.Expand()
	}
	checkSize(l.Codec, l.world, len(l.start.IDs[l.world.Layout.Actors]))
	if !l.Within(int(l.start.Tick), int(l.game.LastTick), "ticks behind it, at this game's rate") || !l.OK() {
		return
	}
	if err := l.world.Begin(l.start); err != nil {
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
	var tally [1]systems.Tally
	l.readColumns(1, nil, func() []ecs.RawColumn { return []ecs.RawColumn{tallyColumn(&tally)} })
	sales := make([]components.Sale, l.Count(0, maxSales, "sales"))
	l.readColumns(len(sales), nil, func() []ecs.RawColumn { return []ecs.RawColumn{salesColumn(sales)} })
	l.world.Tally = tally[0]
	l.world.SetSales(sales)
}

func (l *loader) readHitLists() {
	var lists []hitList
	codeHitLists(l.Codec, &lists)
	for _, list := range lists {
		if l.OK() && !l.world.SetHitList(list.attacker, list.keys) {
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
	if err := l.world.Resume(pending, l.former()); err != nil {
		l.Fail(fmt.Errorf("the save holds a state that this game cannot run: %w", err))
	}
}

// former describes the saved game's characters by today's numbers and slots.
func (l *loader) former() *systems.Former {
	today := l.game.Setup.Characters
	former := &systems.Former{
		TickRate: l.tickRate, SameRules: l.rules == l.game.Rules, SameLevel: l.level == l.game.Level,
		Characters: make([]systems.FormerCharacter, len(today)), Lose: l.losses.add,
	}
	for i, number := range l.translation.dictionary(characters).numbers {
		if number == gone {
			continue
		}
		kind, was := &today[number], &l.characters[i]
		each := systems.FormerCharacter{
			SameBody: was.body == characterOf(kind).body, HadHome: was.hasHome,
			Most: make([]int64, len(kind.Resources)), HadLevel: make([]bool, kind.Skills),
			Recharges: make([]systems.Recharging, kind.Cooldowns),
		}
		for old, slot := range l.translation.dictionary(slotsOf(cooldownColumn, kind.Name)).numbers {
			if slot != gone && old < len(was.recharges) {
				each.Recharges[slot] = was.recharges[old]
			}
		}
		for old, slot := range l.translation.dictionary(slotsOf(resourceColumn, kind.Name)).numbers {
			if slot != gone && old < len(was.most) {
				each.Most[slot] = was.most[old]
			}
		}
		for _, slot := range l.translation.dictionary(slotsOf(levelColumn, kind.Name)).numbers {
			if slot != gone {
				each.HadLevel[slot] = true
			}
		}
		former.Characters[number] = each
	}
	return former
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
			l.world.AdmitActors()
		}
	}
}
