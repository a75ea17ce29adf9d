package netcode

// longestWorldEnd is the most bytes that a snapshot spends on the world's own state, apart from its words.
const longestWorldEnd = 3

// worldFeed is the world's own state as of the last round of packets. A server looks for changes once for all peers.
type worldFeed struct {
	words worldWords
	// stamps has, for each word, the last attempt at repeating words that has dealt with it.
	stamps   []uint64
	attempts uint64
	changed  []int32
}

// refresh has some peers sent the words that have changed.
func (f *worldFeed) refresh(now worldWords, peers []*peer) {
	if len(now) == 0 {
		return
	}
	if f.words == nil {
		f.words, f.stamps = f.words.zeroed(now), make([]uint64, now.count())
	}
	f.changed = f.changed[:0]
	f.words.follow(now, func(word int32) { f.changed = append(f.changed, word) })
	for _, p := range peers {
		if p.connection != nil && p.sequence != p.epoch {
			p.queueWords(f.changed)
		}
	}
}

func (o *outbox) queueWords(words []int32) {
	for _, word := range words {
		o.unsent.push(word)
	}
}

// startWorld queues all that is not zero, for a client that starts from nothing.
func (p *peer) startWorld() {
	words := p.feed.words
	p.unsent.reset(words.count())
	for word := range int32(words.count()) {
		if words.at(word) != 0 {
			p.unsent.push(word)
		}
	}
}

// wordWriter writes a run of words, while the packet stays within room bytes.
type wordWriter struct {
	*writer
	words worldWords
	room  int
	last  int32
}

func (w *wordWriter) write(word int32) (fits bool) {
	mark := *w.writer
	w.entry(folded(word-w.last), w.words.at(word))
	if w.size() > w.room {
		*w.writer = mark
		return false
	}
	w.last = word
	return true
}

// writeWorld writes the words that wait. If there is room it also repeats those that are on their way, so that
// the client need not wait out a loss.
func (p *peer) writeWorld(w *writer, sent *sentPacket, room int) {
	if len(p.feed.words) == 0 {
		return
	}
	run := wordWriter{writer: w, words: p.feed.words, room: room}
	for p.unsent.len() > 0 && run.write(p.unsent.first()) {
		sent.words = append(sent.words, p.unsent.pop())
	}
	if p.unsent.len() == 0 && !sent.wholeWorld {
		sent.wholeWorld = p.repeatWords(&run, sent)
	}
	w.flag(false)
}

// repeatWords writes all the words that only earlier packets in flight have, or else none.
func (p *peer) repeatWords(run *wordWriter, sent *sentPacket) (fit bool) {
	f, mark := &p.feed, *run.writer
	f.attempts++
	for _, word := range sent.words {
		f.stamps[word] = f.attempts
	}
	for _, earlier := range p.inFlight {
		for _, word := range earlier.words {
			if f.stamps[word] != f.attempts && !run.write(word) {
				*run.writer = mark
				return false
			}
			f.stamps[word] = f.attempts
		}
	}
	return true
}

// writeWorldEnd says whether the client now has all of the world's state, if it has had so many packets before this.
func (p *peer) writeWorldEnd(w *writer, sent *sentPacket) {
	if len(p.feed.words) == 0 || !w.flag(p.unsent.len() == 0) || w.flag(sent.wholeWorld) {
		return
	}
	needed := len(p.inFlight) - 1
	for i := 0; needed > 0 && len(p.inFlight[i].words) == 0; i++ {
		needed--
	}
	w.number(uint32(needed))
}
