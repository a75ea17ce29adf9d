package netcode

import (
	"cmp"

	"github.com/riposte-sim/riposte/rules"
	"github.com/riposte-sim/riposte/sim"
)

// ClientOptions tunes a client. The zero value has the defaults.
type ClientOptions struct {
	// Delay is how far in the past others are shown, so that there is an update to move toward even if
	// one is lost. Default 0.1 s.
	Delay rules.Span
	// Margin is how early inputs should reach the server. More gives fewer corrections on a bad link, and
	// makes others see the player later. Default 0.05 s.
	Margin rules.Span
	// Timeout is how long nothing may get through before [Client.Err] says so. Default 5 s.
	Timeout rules.Span
	// Session is a label for this client, which the host reads in [PeerStats]. Clients are told apart even if
	// they have the same one. Default: a random one.
	Session uint32
}

// Client plays one actor: it predicts that one, and shows the others as the server last had them.
type Client struct {
	game     *sim.Game
	world    *sim.World // nil until the server has answered
	actor    sim.ID
	tickRate int
	packet   []byte
	// resume is the tick from which the next packet goes on, if the last had no room for all inputs.
	resume sim.Tick
	stats  ClientStats

	link         linkState
	inbox        inbox
	clock        clock
	prediction   prediction
	worldState   worldPrediction
	interpolator interpolator
	matcher      eventMatcher
}

// ClientStats is how a client is doing.
type ClientStats struct {
	Traffic
	// Corrections counts the times that the server's state of the actor was not the predicted one, or that
	// its state of the world changed the prediction of the actor.
	Corrections int
	// Correction is the metres by which they moved it in all, and LargestCorrection the most at once.
	Correction, LargestCorrection float32
	// Replayed counts the ticks that were run again.
	Replayed int
	// Lead is how many ticks the client is ahead of the last state that it was sent.
	Lead int
	// Silent counts the updates since the last packet that it could use.
	Silent int
	// Paused says that the server is idle, and the client waits for it.
	Paused bool
	// WorldBehind says that some changes to the world's own state are still on their way, as just after joining.
	WorldBehind bool
	// LostEvents counts the server's events that it gave up sending. The state that they led to still arrives.
	LostEvents int
	// Rejoins counts the times that the server had forgotten the client, or was a new one. An unknown number
	// of events may be missing at each, and the client's actor may be another.
	Rejoins int
}

// NewClient returns a client that says hello until a server answers, and again whenever it loses that server.
func NewClient(game *sim.Game, options ClientOptions) *Client {
	if game == nil {
		return &Client{link: linkState{final: errNoGame}}
	}
	rate := game.TickRate()
	ticks := func(given, usual rules.Span) sim.Tick {
		return sim.Tick(min(max(cmp.Or(given, usual).Up(rate), 1), rate))
	}
	c := &Client{game: game, tickRate: rate}
	c.link = linkState{id: newTag(), session: cmp.Or(options.Session, newTag())}
	c.link.timeout = max(cmp.Or(options.Timeout, rules.Seconds(5)).Up(rate), 1)
	c.clock.margin = ticks(options.Margin, rules.Seconds(0.05))
	c.interpolator = interpolator{delay: ticks(options.Delay, rules.Seconds(0.1)), viewSize: game.ViewSize()}
	c.interpolator.extrapolator = newExtrapolator(rate)
	c.matcher.window = ticks(rules.Span{}, rules.Seconds(0.25))
	c.prediction.frames = make([]frame, leadSeconds*rate)
	size := game.OwnerRowSize()
	rows := make([]byte, len(c.prediction.frames)*size)
	for i := range c.prediction.frames {
		c.prediction.frames[i].row = rows[i*size:][:0:size]
	}
	return c
}

// World is the match as the client sees it, or nil until it has joined. Read it, but leave changing
// and stepping it to the client. It is a replica, whose seed is not the server's: see [sim.Game.NewReplica].
func (c *Client) World() *sim.World { return c.world }

// Actor is the actor that the client plays, once it has joined. The world lacks it if the server has removed it.
func (c *Client) Actor() sim.ID { return c.actor }

// Stats returns how the client is doing.
func (c *Client) Stats() ClientStats {
	stats := c.stats
	if c.world != nil {
		stats.Lead, stats.Paused = int(c.world.Tick()-c.inbox.tick), c.inbox.paused
		stats.WorldBehind = !c.worldState.whole
	}
	return stats
}

// Controller gives the input for the world's next tick. It may read the world.
type Controller func(world *sim.World, actor sim.ID) sim.Input

// Update must be called at the game's tick rate, with the controls as they are. It applies what has
// been received, and runs the next tick: now and then none or several, to keep its clock ahead of the
// server's. A tap made meanwhile is kept, unless the server is idle. The events are valid until the next call.
func (c *Client) Update(input sim.Input) []Event {
	p := &c.prediction
	p.taps |= input.Pressed | input.Held&^p.sampled
	p.sampled, p.trail = input.Held, p.trail.Join(input.Trail)
	ran := false
	events := c.UpdateWith(func(*sim.World, sim.ID) sim.Input {
		input.Pressed, p.taps, input.Trail, p.trail, ran = p.taps, 0, p.trail, 0, true
		return input
	})
	if !ran {
		p.trail = p.trail.Then(input.Move)
	}
	if c.world == nil || c.inbox.paused {
		p.taps, p.trail = 0, 0
	}
	return events
}

// UpdateWith is [Client.Update] for a controller that is asked once for each tick that runs, such as a bot.
// A nil one gives no input, and [Client.Err] says so.
func (c *Client) UpdateWith(controller Controller) []Event {
	c.clock.updates++
	c.link.misuse = nil
	if controller == nil {
		c.link.misuse = errNoController
	}
	c.countUpdate()
	c.matcher.events = c.matcher.events[:0]
	if c.world == nil {
		return nil
	}
	c.interpolator.advance(c.world, c.inbox.tick)
	c.matcher.deliver(c.actor)
	c.reconcile()
	for range c.clock.ticksToRun(c.world.Tick(), c.inbox.tick, c.inbox.paused, c.tickRate) {
		c.predict(controller)
	}
	c.matcher.withdraw()
	return c.matcher.events
}

// Packet returns what to send to the server after an update, valid until the next call. It is nil
// after a refusal. Each holds the inputs that the server has not yet had, so losing one costs nothing.
func (c *Client) Packet() []byte {
	switch {
	case c.link.final != nil:
		return nil
	case c.world == nil, c.searching() && c.stats.PacketsOut%2 == 0: // inputs go on, in case it is only an outage
		c.packet = c.writeHello()
	default:
		c.packet = c.writeInputs()
	}
	c.stats.PacketsOut++
	c.stats.BytesOut += len(c.packet)
	return c.packet
}

func (c *Client) writeInputs() []byte {
	w, now := begin(c.packet, inputPacket), c.world.Tick()
	w.put(c.inbox.sequence, 32)
	w.put64(c.inbox.earlier)
	oldest := min(c.oldestUsefulInput(c.inbox.tick, now), now)
	first := oldest
	if c.resume < now {
		first = max(first, c.resume)
	}
	w.put(uint32(first), 32)
	w.number(uint32(first - oldest))
	for count := min(int(now-first), mostInputs); ; count = count * 3 / 4 {
		body, previous := w, inputRecord{}
		body.put(uint32(count), 8)
		for tick := first; tick < first+sim.Tick(count); tick++ {
			words := recordOfInput(&c.prediction.at(tick).input)
			if body.flag(words != previous) {
				body.delta(words[:], previous[:])
			}
			previous = words
		}
		if body.size()+checksumSize <= inputPacketSize {
			c.resume = first + sim.Tick(count)
			if c.resume == now {
				c.resume = 0
			}
			return seal(&body, c.inbox.key)
		}
	}
}
