package scenarios

import (
	"encoding/json"
	"math"

	"github.com/riposte-sim/riposte/exact"
	"github.com/riposte-sim/riposte/internal/expression"
	"github.com/riposte-sim/riposte/netcode"
	"github.com/riposte-sim/riposte/rules"
	"github.com/riposte-sim/riposte/sim"
)

const (
	// largestClientGroup is the most members of a group that plays through clients. The server plays a larger one.
	largestClientGroup = 64
	mostClients        = 256
	// mostViews bounds clients times entities, since each pair costs some 35 bytes.
	mostViews = 50_000_000
	// mostShown bounds the entities that the clients see between them, since each costs some 5 KB.
	mostShown = 250_000
)

// Network puts a simulated link, alike in both ways, between each played actor and the server.
type Network struct {
	netcode.Conditions `yaml:",inline"`
	// Radius is how far from its actor a client is told of entities, in metres. Default 50.
	Radius *float32 `yaml:"radius" above:"0" max:"100000"`
	// Margin is how early a client's inputs should reach the server. Default 0.05s.
	Margin *rules.Span `yaml:"margin" above:"0" max:"1"`
	// Delay is how far in the past a client shows the others. Default 0.1s.
	Delay *rules.Span `yaml:"delay" above:"0" max:"1"`
}

// NetworkSummary is how the clients of a run have fared, from tick 0 on.
type NetworkSummary struct {
	// Clients counts them, and Connected those that the server has answered.
	Clients   int `json:"clients"`
	Connected int `json:"connected"`
	// CutOff counts those that were not connected at tick 0, or that the server did not hear for over a second.
	CutOff int `json:"cut_off"`
	// Corrections counts the times that a client's prediction of its actor was not the server's state.
	Corrections int `json:"corrections"`
	// MeanCorrection and LargestCorrection are the metres by which one moved the actor.
	MeanCorrection    float32 `json:"mean_correction"`
	LargestCorrection float32 `json:"largest_correction"`
	// LatePresses reached the server after their ticks and were made then. LostPresses were too late for that.
	// Both leave out presses that never arrived, which only a client that was cut off has.
	LatePresses int `json:"late_presses"`
	LostPresses int `json:"lost_presses"`
	// The byte rates are for one client, on average, without a transport's headers.
	BytesUpPerSecond   float32 `json:"bytes_up_per_second"`
	BytesDownPerSecond float32 `json:"bytes_down_per_second"`
}

// A networkFigure is one number of a summary. It is a NaN, for no value, where clients were not there to count it.
type networkFigure struct {
	name string
	read func(*NetworkSummary) float32
}

var networkFigures = []networkFigure{
	{"clients", func(n *NetworkSummary) float32 { return float32(n.Clients) }},
	{"connected", func(n *NetworkSummary) float32 { return float32(n.Connected) }},
	{"cut_off", func(n *NetworkSummary) float32 { return float32(n.CutOff) }},
	{"corrections", func(n *NetworkSummary) float32 { return n.ifConnected(float32(n.Corrections)) }},
	{"mean_correction", func(n *NetworkSummary) float32 { return n.ifConnected(n.MeanCorrection) }},
	{"largest_correction", func(n *NetworkSummary) float32 { return n.ifConnected(n.LargestCorrection) }},
	{"late_presses", func(n *NetworkSummary) float32 { return n.ifHeard(n.LatePresses) }},
	{"lost_presses", func(n *NetworkSummary) float32 { return n.ifHeard(n.LostPresses) }},
	{"bytes_up_per_second", func(n *NetworkSummary) float32 { return n.BytesUpPerSecond }},
	{"bytes_down_per_second", func(n *NetworkSummary) float32 { return n.BytesDownPerSecond }},
}

var noValue = float32(math.NaN())

func (n *NetworkSummary) ifConnected(figure float32) float32 {
	if n.Connected < n.Clients {
		return noValue
	}
	return figure
}

func (n *NetworkSummary) ifHeard(presses int) float32 {
	if n.CutOff > 0 {
		return noValue
	}
	return float32(presses)
}

// MarshalJSON writes the figures that expressions read, with null for those that have no value.
func (n NetworkSummary) MarshalJSON() ([]byte, error) {
	figures := make(List[*float32], len(networkFigures))
	for i, figure := range networkFigures {
		figures[i].Name = figure.name
		if value := figure.read(&n); exact.Finite(value) {
			figures[i].Value = &value
		}
	}
	return json.Marshal(figures)
}

// networkFields lists the fields of network in expressions. With no network they have no value.
func networkFields() (fields []expression.Figure) {
	for _, figure := range networkFigures {
		fields = append(fields, expression.Figure{Name: figure.name, Read: func(run expression.Run) float32 {
			if r, ok := run.(*Run); ok && r.session != nil {
				return figure.read(r.session.sumUp())
			}
			return noValue
		}})
	}
	return fields
}

// checkNetwork chooses the groups that play through clients.
func (l *loader) checkNetwork() {
	s, n := l.scenario, l.file.Network
	s.Network = n
	if n == nil {
		return
	}
	spans := List[rules.Span]{
		{"latency", n.Latency}, {"jitter", n.Jitter}, {"margin", orZero(n.Margin)}, {"delay", orZero(n.Delay)},
	}
	for _, span := range spans {
		l.clock.Span("network."+span.Name, span.Value, &l.problems)
	}
	clients := 0
	for i, entry := range s.actors.Entries {
		if g := &s.groups[i]; g.bot != nil && !g.arrival.late && entry.Count <= largestClientGroup {
			g.remote, clients = true, clients+entry.Count
		}
	}
	if clients > mostClients {
		l.problems.Add("network", "%d actors would play through clients, which is over the limit of %d", clients, mostClients)
	} else if entities := s.Entities(); clients*entities > mostViews {
		l.problems.Add("network", "%d clients times %d entities are over the limit of 50,000,000", clients, entities)
	} else if clients == 0 {
		l.warnings.Add("network", "nobody plays through a client: that takes a script or a bot, in a group of at most %d",
			largestClientGroup)
	}
}

// Client returns the client that plays an actor, or nil if the server does. Read it, but leave updating it to the run.
func (r *Run) Client(actor sim.ID) *netcode.Client {
	if r.session != nil {
		for _, p := range r.session.peers {
			if p.actor == actor {
				return p.client
			}
		}
	}
	return nil
}

// sumUp sums up the clients' figures. The result is valid until the next call.
func (s *session) sumUp() *NetworkSummary {
	n := NetworkSummary{Clients: len(s.peers)}
	var metres, up, down float64
	for _, p := range s.peers {
		mine := p.client.Stats()
		theirs, _ := s.server.Stats(p)
		if p.client.World() != nil {
			n.Connected++
		}
		if p.cutOff {
			n.CutOff++
		}
		n.Corrections, n.LargestCorrection = n.Corrections+mine.Corrections, max(n.LargestCorrection, mine.LargestCorrection)
		n.LatePresses, n.LostPresses = n.LatePresses+theirs.LatePresses, n.LostPresses+theirs.LostPresses
		metres = metres + float64(mine.Correction)
		up = up + float64(mine.BytesOut-p.lobbyUp)
		down = down + float64(theirs.BytesOut-p.lobbyDown)
	}
	seconds := float64(max(n.Clients, 1)) * float64(max(s.world.Tick(), 1)) / float64(s.world.Game().TickRate())
	n.MeanCorrection = float32(metres / float64(max(n.Corrections, 1)))
	n.BytesUpPerSecond, n.BytesDownPerSecond = float32(up/seconds), float32(down/seconds)
	s.summary = n
	return &s.summary
}
