package replay

import (
	"fmt"
	"io"
	"slices"

	"github.com/riposte-sim/riposte/level"
	"github.com/riposte-sim/riposte/scenarios"
	"github.com/riposte-sim/riposte/sim"
)

// Options say how a recording is played.
type Options struct {
	// Extensions must include those of the recorded game. Others are left out.
	Extensions []sim.Extension
	// Set lists changes as PATH=VALUE, under characters, shop, level or seed. With any, no hash is checked.
	Set []string
	// Workers is how many goroutines share a step. It changes no result.
	Workers int
}

// Mismatch is a world whose hash is not the recorded one.
type Mismatch struct {
	// The worlds parted on a tick from From to Tick, which are the same unless the world is large.
	From sim.Tick `json:"from"`
	Tick sim.Tick `json:"tick"`
}

func (m *Mismatch) Error() string {
	if m.From < m.Tick {
		return fmt.Sprintf("the replay first differs from the recording on one of the ticks %d to %d", m.From, m.Tick)
	}
	return fmt.Sprintf("the replay first differs from the recording on tick %d", m.Tick)
}

// Player plays a recording as it reads it. It is for one goroutine at a time.
type Player struct {
	Header Header
	// Level is the definition of the world's level.
	Level *level.Definition

	codec
	entities
	buttons []sim.Buttons // in this game, by the recorded bit; nil if all are the same
	changed bool
	fed     []sim.Edit
	// ready says that all before the next step is done, and hashed that the step has a hash.
	ready, hashed, done bool
	hash                uint32
	agreed              sim.Tick // how many ticks are known to be as recorded
	skipped             int
	err                 error
}

// Open reads a recording's header and sets up its match, before tick 0.
func Open(in io.Reader, options Options) (*Player, error) {
	p := &Player{codec: codec{r: &blockReader{in: in}}, changed: len(options.Set) > 0}
	if err := p.r.start(); err != nil {
		return nil, err
	}
	if p.header(&p.Header); p.r.err != nil {
		return nil, fmt.Errorf("%w, before its first tick", p.r.err)
	}
	game, definition, seed, err := p.Header.compile(options)
	if err != nil {
		return nil, err
	}
	p.Header.rules, p.Level, p.entities = nil, definition, newEntities(game.NewWorld(seed))
	p.world.SetWorkers(options.Workers)
	if !slices.Equal(p.Header.buttons, game.ButtonNames()) {
		for _, name := range p.Header.buttons {
			button, _ := game.Button(name) // one that is gone does nothing
			p.buttons = append(p.buttons, button)
		}
	}
	p.Done()
	return p, nil
}

// Done reports whether no tick is left to play. To know, it makes the changes that come before the next
// step: so look at a step's results first.
func (p *Player) Done() bool {
	for !p.ready && !p.done {
		if p.next(); p.r.err != nil {
			p.end(p.r.err)
		}
	}
	return p.done
}

// Step plays one tick. The events are valid until the next step. A wrong hash ends the play: see [Player.Err].
func (p *Player) Step() ([]sim.Event, error) {
	if p.Done() {
		return nil, scenarios.ErrDone
	}
	events, refused, err := p.world.StepEdits(p.fed)
	p.nameRestocks(events)
	if p.ready, p.skipped = false, p.skipped+refused; err != nil {
		p.end(err)
	} else if p.hashed && !p.changed {
		p.check(uint32(p.world.Hash()) == p.hash)
	}
	return events, err
}

// Err says why the play ended early, and how far the recording is good. It is a [*Mismatch], or wraps
// [ErrCutShort], [ErrDamaged], [ErrAbandoned], a limit or the reader's error.
func (p *Player) Err() error { return p.err }

// Skipped counts the recorded changes that the world has refused, as it may under other rules.
func (p *Player) Skipped() int { return p.skipped }

func (p *Player) check(same bool) {
	if now := p.world.Tick(); same {
		p.agreed = now
	} else {
		p.done, p.err = true, &Mismatch{p.agreed, max(p.agreed, now-1)}
	}
}

func (p *Player) end(cause error) {
	ticks := p.world.Tick()
	p.done, p.err = true, fmt.Errorf("%w; it is good for %d ticks (%.2f s)", cause, ticks, float64(ticks)/float64(p.world.Game().TickRate()))
}

// next reads one record, and acts on it if it is whole.
func (p *Player) next() {
	var op byte
	switch p.byte(&op); op {
	case opCall:
		var call sim.Call
		if p.call(&call); p.ok() {
			p.tally(p.repeat(call))
		}
	case opEdit:
		var edit sim.Edit
		if p.edit(&edit); p.ok() {
			p.translate(&edit)
			p.tally(p.world.Edit(edit))
		}
	case opName:
		id, name := sim.ID(0), ""
		p.id(&id)
		if p.text(&name); p.ok() {
			p.rename(id, name)
		}
	case opStep, opHashedStep:
		p.edits(&p.fed)
		if p.hashed = op == opHashedStep; p.hashed {
			p.word(&p.hash)
		}
		for i := range p.fed {
			p.translate(&p.fed[i])
		}
		p.ready = true
	case opEnd:
		p.finish()
	case opAbandon:
		var cause string
		p.text(&cause)
		p.r.fail(fmt.Errorf("%w: %s", ErrAbandoned, cause))
	default:
		p.r.damaged("there is no kind of record %d", op)
	}
}

func (p *Player) finish() {
	var hash uint64
	if p.wide(&hash); !p.ok() {
		return
	}
	if n, _ := io.ReadFull(p.r.in, make([]byte, 1)); n+len(p.r.unread) > 0 {
		p.r.damaged("there is more after its end")
		return
	}
	p.done = true
	p.check(p.changed || hash == p.world.Hash())
}

func (p *Player) tally(err error) {
	if err != nil {
		p.skipped++
	}
}

func (p *Player) repeat(call sim.Call) error {
	recorded := call.ID
	call.ID, call.Other = p.here(call.ID), p.here(call.Other)
	id, err := p.world.Repeat(call)
	if call.Kind == sim.CallSpawn || call.Kind == sim.CallSpawnProduct {
		p.pair(recorded, id)
	}
	return err
}

// translate gives an edit this world's ids and this game's buttons.
func (p *Player) translate(e *sim.Edit) {
	if e.ID, e.Target = p.here(e.ID), p.here(e.Target); p.buttons == nil {
		return
	}
	held, pressed := e.Held, e.Pressed
	e.Held, e.Pressed = 0, 0
	for bit, button := range p.buttons {
		e.Held |= button * (held >> bit & 1)
		e.Pressed |= button * (pressed >> bit & 1)
	}
}
