package netcode

import (
	"encoding/binary"
	"hash/crc32"
	"math"

	"github.com/riposte-sim/riposte/components"
	"github.com/riposte-sim/riposte/ecs"
	"github.com/riposte-sim/riposte/exact"
	"github.com/riposte-sim/riposte/internal/replication"
	"github.com/riposte-sim/riposte/sim"
)

// protocolVersion numbers the packets' format, and the engine's rules with it. A server refuses any other.
const protocolVersion = 3

// A packet is its kind, a stream of bits, and a checksum. Hellos and refusals keep their form in every
// protocol, so that any two can name their difference. A checksum starts from the id of the client that the
// packet is for, or from the key of its connection, so that it passes nowhere else.
const (
	helloPacket byte = 1 + iota
	refusalPacket
	inputPacket
	snapshotPacket
	// startPacket is a snapshot that needs no earlier one, and takenPacket says that another client has the seat.
	startPacket
	takenPacket

	checksumSize = 4
)

const (
	// DefaultPacketSize fits in one datagram on nearly any route.
	DefaultPacketSize = 1200
	// maxPacketSize is the most that [ServerOptions.PacketSize] may be.
	maxPacketSize = 1 << 16
	// inputPacketSize is the most that a client sends.
	inputPacketSize = DefaultPacketSize

	// packetWindow is how many packets may be unacknowledged: two seconds of them.
	packetWindow = 128
	// sampleWindow is how many updates of one entity a client keeps, as bases for deltas.
	sampleWindow = 16
	// eventWindow is how many events may be unacknowledged.
	eventWindow = 2048
	// roundTripSeconds is the longest round trip that a link may have.
	roundTripSeconds = 2
	// leadSeconds is the farthest that a client's clock may be ahead of the last state that it was sent.
	leadSeconds = 2 * roundTripSeconds
	// lateSeconds is how late a press may come and still count.
	lateSeconds = 1
)

var castagnoli = crc32.MakeTable(crc32.Castagnoli)

func begin(out []byte, kind byte) writer { return writer{out: append(out[:0], kind)} }

func seal(w *writer, salt uint32) []byte {
	body := w.finish()
	return binary.LittleEndian.AppendUint32(body, crc32.Update(salt, castagnoli, body))
}

// saltOf is what the checksum of a kind of packet starts from.
func saltOf(kind byte, client, key uint32) uint32 {
	switch kind {
	case helloPacket:
		return 0
	case inputPacket, snapshotPacket:
		return key
	}
	return client
}

// open checks a packet, and returns its kind or else 0.
func open(packet []byte, client, key uint32) (kind byte, r reader) {
	end := len(packet) - checksumSize
	if end < 1 {
		return 0, r
	}
	salt := saltOf(packet[0], client, key)
	if crc32.Update(salt, castagnoli, packet[:end]) != binary.LittleEndian.Uint32(packet[end:]) {
		return 0, r
	}
	return packet[0], reader{in: packet[1:end]}
}

// An input or an event is sent as a record of words, like a view.
type (
	record      [hotWords + 2]uint32
	inputRecord [customWord + components.MaxCustomInput/wordSize]uint32
)

// customWord is where the game's own input starts in a record.
const customWord = hotWords + 2

func recordOfInput(in *sim.Input) inputRecord {
	words := inputRecord{
		math.Float32bits(in.Move[0]), math.Float32bits(in.Move[1]),
		uint32(in.Held), uint32(in.Pressed),
		math.Float32bits(in.Aim[0]), math.Float32bits(in.Aim[1]),
		in.Target.Slot(), in.Target.Generation(),
		uint32(in.Trail), math.Float32bits(in.Pitch),
	}
	copy(ecs.Bytes(words[customWord:]), in.Custom[:])
	return words
}

func finite(in *sim.Input) bool {
	return exact.Finite(in.Move[0], in.Move[1], in.Aim[0], in.Aim[1], in.Pitch)
}

func idOf(slot, generation uint32) sim.ID { return sim.ID(slot)<<32 | sim.ID(generation) }

func (r *inputRecord) input() (in sim.Input) {
	in.Move[0], in.Move[1] = math.Float32frombits(r[0]), math.Float32frombits(r[1])
	in.Aim[0], in.Aim[1] = math.Float32frombits(r[4]), math.Float32frombits(r[5])
	in.Held, in.Pressed, in.Target = sim.Buttons(r[2]), sim.Buttons(r[3]), idOf(r[6], r[7])
	in.Trail, in.Pitch = components.Trail(r[8]), math.Float32frombits(r[9])
	copy(in.Custom[:], ecs.Bytes(r[customWord:]))
	return in
}

func eventRecord(e *sim.Event) record {
	return record{
		e.Actor.Slot(), e.Actor.Generation(),
		e.Target.Slot(), e.Target.Generation(),
		math.Float32bits(e.Value),
		uint32(e.Kind) | uint32(e.Action)<<8,
		uint32(e.Button) | uint32(e.Reason)<<8 | uint32(e.Why)<<16,
		uint32(e.From) | uint32(e.To)<<8,
	}
}

func (r *record) event(tick sim.Tick) sim.Event {
	return sim.Event{
		Actor: idOf(r[0], r[1]), Target: idOf(r[2], r[3]), Tick: tick, Value: math.Float32frombits(r[4]),
		Kind: components.EventKind(r[5]), Action: components.ActionID(r[5] >> 8),
		Button: components.Button(r[6]), Reason: components.Reason(r[6] >> 8), Why: components.Why(r[6] >> 16),
		From: components.Mode(r[7]), To: components.Mode(r[7] >> 8),
	}
}

// motionWords is the words of a view's position and velocity.
const motionWords = 6

// An extrapolator has the places that one unit of speed covers in each number of ticks up to a second, with 16 bits
// of fraction.
type extrapolator []int64

func newExtrapolator(tickRate int) extrapolator {
	const placesPerSpeed = replication.PlacesPerMetre / replication.SpeedsPerMetreS
	shares := make(extrapolator, tickRate+1)
	for ticks := range shares {
		shares[ticks] = int64(ticks) << 16 * placesPerSpeed / int64(tickRate)
	}
	return shares
}

// extrapolate moves a view along its velocity, which leaves less of a later one to send.
func (e extrapolator) extrapolate(view []uint32, ticks sim.Tick) {
	share := e[min(uint(ticks), uint(len(e)-1))]
	way := func(speed uint32) uint32 { return uint32((int64(int32(speed))*share + 1<<15) >> 16) }
	view = view[:motionWords]
	view[0], view[1], view[2] = view[0]+way(view[3]), view[1]+way(view[4]), view[2]+way(view[5])
}

// rowWords is the words that hold what its player is sent of an actor's row.
func rowWords(game *sim.Game) int { return (game.OwnerRowSize() + 3) / 4 }

// Drops counts the packets that were not used, by cause.
type Drops struct {
	// Garbage is damaged, cut, of another connection, or not a packet at all.
	Garbage   int
	Oversized int
	// Stale packets were repeats, had been overtaken, or were hellos that found the seat taken.
	Stale int
	// FarFuture packets had input for ticks too far ahead.
	FarFuture int
	// Flood is what a peer sent beyond a few packets a tick.
	Flood int
}

// Traffic is what has gone over a link.
type Traffic struct {
	PacketsIn, PacketsOut int
	BytesIn, BytesOut     int
	Dropped               Drops
}
