package netcode

import (
	"encoding/binary"
	"math/bits"

	"github.com/riposte-sim/riposte/ecs"
	"github.com/riposte-sim/riposte/internal/access"
	"github.com/riposte-sim/riposte/sim"
	"github.com/riposte-sim/riposte/systems"
)

// worldPrediction is the world's own state on a client: as the server has sent it, and as it was predicted.
type worldPrediction struct {
	// heard has the last value that came for each word. Whole says that this is all as on the newest packet's tick.
	heard worldWords
	whole bool
	// base is the state on the tick of the last reconciliation, changes is what the client has made of it since, and
	// latest is where those lead.
	base, latest worldWords
	changes      queue[wordChange]
	// Base can differ from heard only in the words that have been received, or guessed, since they were last compared.
	received, guessed wordQueue
}

// wordChange is the value that a word has as a tick begins.
type wordChange struct {
	tick  sim.Tick
	word  int32
	value uint32
}

// parsedWorld is what one snapshot says of the world's own state.
type parsedWorld struct {
	words []wordChange
	// whole says that nothing is missing for a client that has also had so many needed packets before this one.
	whole  bool
	needed uint32
}

// readWords reads a run of words, and refuses one that a world of the game cannot hold.
func (p *parsedWorld) readWords(r *reader, world *sim.World) (ok bool) {
	count, schema := wordsOf(world).count(), &access.State(world).Game.Layout.Schema
	for word := int32(0); count > 0 && r.flag(); {
		var data [wordSize]byte
		word += r.signed()
		value := r.number()
		binary.LittleEndian.PutUint32(data[:], value)
		if word < 0 || int(word) >= count || schema.CheckRegion(ecs.Shared, int(word)*wordSize, data[:]) != nil {
			return false
		}
		p.words = append(p.words, wordChange{word: word, value: value})
	}
	return true
}

func (p *parsedWorld) readEnd(r *reader, world *sim.World) {
	p.whole, p.needed = true, 0
	if len(wordsOf(world)) > 0 {
		p.whole = r.flag()
		if p.whole && !r.flag() {
			p.needed = r.number()
		}
	}
}

// start begins from a world that has been reset.
func (p *worldPrediction) start(world *sim.World) {
	words := wordsOf(world)
	p.heard, p.base, p.latest = p.heard.zeroed(words), p.base.zeroed(words), p.latest.zeroed(words)
	p.changes.clear()
	p.received.reset(words.count())
	p.guessed.reset(words.count())
}

// receive takes a snapshot's words. Earlier has a bit for each of the packets before it that came.
func (p *worldPrediction) receive(parsed *parsedWorld, earlier uint64) {
	for _, change := range parsed.words {
		p.heard.set(change.word, change.value)
		p.received.push(change.word)
	}
	p.whole = parsed.whole && parsed.needed <= uint32(bits.TrailingZeros64(^earlier))
}

// remember notes what the client's last step has changed.
func (p *worldPrediction) remember(world *sim.World) {
	p.latest.follow(wordsOf(world), func(word int32) {
		p.changes.push(wordChange{world.Tick(), word, p.latest.at(word)})
	})
}

// reconcile brings the base to the tick of the newest packet, and makes it the server's. It reports whether the
// prediction was wrong. While some changes are still on their way, a guess stands until the server's word for it comes.
func (p *worldPrediction) reconcile(tick sim.Tick) (wrong bool) {
	for p.changes.len() > 0 && p.changes.first().tick <= tick {
		change := p.changes.pop()
		p.base.set(change.word, change.value)
		p.guessed.push(change.word)
	}
	wrong = p.correct(&p.received)
	return p.whole && p.correct(&p.guessed) || wrong
}

func (p *worldPrediction) correct(words *wordQueue) (wrong bool) {
	for words.len() > 0 {
		word := words.pop()
		wrong = wrong || p.base.at(word) != p.heard.at(word)
		p.base.set(word, p.heard.at(word))
	}
	return wrong
}

// rollBack takes the world's own state back to the base.
func (p *worldPrediction) rollBack(world *sim.World) {
	p.changes.clear()
	copy(p.latest, p.base)
	copy(wordsOf(world), p.base)
	if len(p.base) > 0 { // also if it is as it was, since what is derived from it may depend on the tick
		systems.WorldStateWritten(access.State(world))
	}
}
