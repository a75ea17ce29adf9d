package netcode

import (
	"iter"
	"slices"

	"github.com/riposte-sim/riposte/exact"
	"github.com/riposte-sim/riposte/rules"
)

// Conditions is how bad one way of a simulated network is.
type Conditions struct {
	// Latency is the mean time that a packet takes, one way.
	Latency rules.Span `yaml:"latency" min:"0" max:"0.9"`
	// Jitter is the most by which that varies, either way. Packets overtake each other through it.
	Jitter rules.Span `yaml:"jitter" min:"0" max:"0.9"`
	// Loss is the share of packets that never arrive.
	Loss float32 `yaml:"loss" min:"0" max:"1"`
	// Duplicates is the share that arrive twice.
	Duplicates float32 `yaml:"duplicates" min:"0" max:"1"`
	// Reordering is the share that are held back for up to 50 ms more.
	Reordering float32 `yaml:"reordering" min:"0" max:"1"`
}

// Link is one way of a simulated network. Its randomness is seeded, and its time is in ticks.
type Link struct {
	Conditions
	tickRate  int
	random    exact.Stream
	now, sent int64
	inFlight  []packetInFlight
	spare     [][]byte
}

type packetInFlight struct {
	arrives float64
	packet  []byte
}

// NewLink returns a link whose randomness comes from a seed and a name.
func NewLink(conditions Conditions, tickRate int, seed uint64, name string) *Link {
	return &Link{Conditions: conditions, tickRate: tickRate, random: exact.NewStream(seed, name)}
}

// Send puts a copy of a packet on its way. An empty packet is not sent.
func (l *Link) Send(packet []byte) {
	l.sent++
	random := l.random.At(0, l.sent)
	if len(packet) == 0 || random.Float() < l.Loss {
		return
	}
	copies := 1
	if random.Float() < l.Duplicates {
		copies = 2
	}
	for range copies {
		jitter := exact.Mul(l.Jitter.InTicks(l.tickRate), float64(exact.Mul(random.Float(), 2)-1))
		ticks := l.Latency.InTicks(l.tickRate) + jitter
		if random.Float() < l.Reordering {
			ticks += exact.Mul(float64(random.Float()), rules.Seconds(0.05).InTicks(l.tickRate))
		}
		var room []byte
		if last := len(l.spare) - 1; last >= 0 {
			room, l.spare = l.spare[last], l.spare[:last]
		} else {
			room = make([]byte, 0, DefaultPacketSize)
		}
		t := packetInFlight{float64(l.now) + max(ticks, 0), append(room[:0], packet...)}
		at := len(l.inFlight)
		for at > 0 && l.inFlight[at-1].arrives > t.arrives {
			at--
		}
		l.inFlight = slices.Insert(l.inFlight, at, t)
	}
}

// Advance lets a tick pass, and goes through the packets that have arrived. Each is valid until the next.
func (l *Link) Advance() iter.Seq[[]byte] {
	l.now++
	return func(yield func([]byte) bool) {
		const slack = 1e-7 // ticks, so that a whole number of them stays that
		for more := true; more && len(l.inFlight) > 0 && l.inFlight[0].arrives <= float64(l.now)+slack; {
			packet := l.inFlight[0].packet
			l.inFlight = slices.Delete(l.inFlight, 0, 1)
			more = yield(packet)
			l.spare = append(l.spare, packet)
		}
	}
}
