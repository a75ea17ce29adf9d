package scenarios

import (
	"github.com/riposte-sim/riposte/internal/bots"
	"github.com/riposte-sim/riposte/internal/roster"
	"github.com/riposte-sim/riposte/sim"
)

// A feeder shares out each batch of actors among the players of their entries.
type feeder struct {
	roster  *roster.Roster
	cast    *bots.Cast
	players []bots.Player // by entry; nil for actors that stand still
	// inOrder says that no actor has left its row, which spares a look at each one's id.
	inOrder bool
}

func (f *feeder) reset(seed uint64) {
	for _, player := range f.players {
		if player != nil {
			player.Reset(seed)
		}
	}
}

// tell passes a step's starts of actions to the players that wait for them.
func (f *feeder) tell(events []sim.Event) {
	for i := range events {
		if number, ours := f.cast.IDs.Number(events[i].Actor); ours && events[i].Kind == sim.ActionStarted {
			entry := f.roster.EntryOf(number)
			if listener, ok := f.players[entry].(bots.Listener); ok {
				listener.Started(number-f.roster.Entries[entry].First, &events[i])
			}
		}
	}
}

// Feed makes the feeder a [sim.InputSource].
func (f *feeder) Feed(batch *sim.Batch) {
	if f.inOrder {
		f.feed(batch, 0, batch.First, len(batch.IDs))
		return
	}
	for index := 0; index < len(batch.IDs); {
		rest, all, count := batch.IDs[index:], f.cast.IDs.All, 0
		number, ours := f.cast.IDs.Number(rest[0])
		for ours && count < len(rest) && number+count < len(all) && rest[count] == all[number+count] {
			count++
		}
		f.feed(batch, index, number, count)
		index += max(count, 1)
	}
}

// feed plays the actors from an index of the batch on, whose numbers follow each other.
func (f *feeder) feed(batch *sim.Batch, index, number, count int) {
	entries, i := f.roster.Entries, 0
	if number > 0 {
		i = f.roster.EntryOf(number)
	}
	for ; count > 0; i++ {
		entry := &entries[i]
		seats := bots.Seats{Index: index, Member: number - entry.First, Count: min(count, entry.First+entry.Count-number)}
		if player := f.players[i]; player != nil {
			player.Feed(batch, seats)
		}
		index, number, count = index+seats.Count, number+seats.Count, count-seats.Count
	}
}
