package netcode

import (
	"fmt"
	"math/rand/v2"

	"github.com/riposte-sim/riposte/sim"
)

// A connection is all that one server remembers of one client. A client says hello until it has one, and again
// whenever that seems to be broken. Packets may come late or twice, so a hello says what it expects to find:
//
//   - A client numbers its connections, and takes only a later one than it has. So it never goes back.
//   - Each connection has a random key, which its checksums start from. So no two can be mixed up.
//   - To take a seat from another client, a hello must name that one's key. So an old hello takes nothing.

// newTag returns a number that is not 0 and, but for chance, no other client's id or connection's key.
// Tags have a fixed width and are only compared, so they change nothing that happens in a match.
func newTag() uint32 { return rand.Uint32() | 1 }

// hello asks for a connection. The fields up to clock keep their form in every protocol.
type hello struct {
	protocol, client uint32
	digest           sim.Digest
	// clock is the client's count of updates, which the server echoes so that it can time the round trip.
	clock uint32

	// session is [ClientOptions.Session].
	session uint32
	// connection and key are those of the connection that the client has, or 0.
	connection, key uint32
	// replaces is the key of another client's connection, which the server has said is in the way.
	replaces uint32
}

func (h *hello) write(w *writer) {
	w.put(h.protocol, 32)
	w.put(h.client, 32)
	w.put64(h.digest.Rules)
	w.put64(h.digest.Level)
	w.put64(h.digest.Components)
	for _, word := range [...]uint32{h.clock, h.session, h.connection, h.key, h.replaces} {
		w.put(word, 32)
	}
}

func readHello(r *reader) hello {
	return hello{
		protocol: r.get(32), client: r.get(32),
		digest: sim.Digest{Rules: r.get64(), Level: r.get64(), Components: r.get64()},
		clock:  r.get(32), session: r.get(32), connection: r.get(32), key: r.get(32), replaces: r.get(32),
	}
}

// Refusal is why a server will not play with a client: what differs between them, or that another has its seat.
type Refusal struct {
	// ServerProtocol and ClientProtocol are equal if they are not the cause.
	ServerProtocol, ClientProtocol int
	Rules, Level, Components       bool
	// Replaced says that another client of the same peer has taken over.
	Replaced bool
}

// Error names the first cause.
func (r *Refusal) Error() string {
	switch {
	case r.ServerProtocol != r.ClientProtocol:
		return fmt.Sprintf("the server speaks protocol %d, and the client protocol %d",
			r.ServerProtocol, r.ClientProtocol)
	case r.Replaced:
		return "another client of the same peer has taken over"
	case r.Rules && r.Level:
		return "the server and the client have different rules, and a different level"
	case r.Rules:
		return "the server and the client have different rules: characters, tick rate, shop or extensions"
	case r.Level:
		return "the server and the client have a different level"
	default:
		return "the server and the client have different components: their extensions differ"
	}
}

// write keeps its form in every protocol. Protocol 1 lacks the last flag, but has a zero bit in its place.
func (r *Refusal) write(w *writer) {
	w.put(uint32(r.ServerProtocol), 32)
	for _, cause := range [...]bool{r.Rules, r.Level, r.Components, r.Replaced} {
		w.flag(cause)
	}
}

func readRefusal(r *reader) Refusal {
	return Refusal{int(r.get(32)), protocolVersion, r.flag(), r.flag(), r.flag(), r.flag()}
}

// differences compares a hello with a server's game.
func differences(h *hello, own sim.Digest) Refusal {
	return Refusal{
		ServerProtocol: protocolVersion, ClientProtocol: int(h.protocol),
		Rules: h.digest.Rules != own.Rules, Level: h.digest.Level != own.Level,
		Components: h.digest.Components != own.Components,
	}
}
