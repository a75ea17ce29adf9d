package replay

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"slices"

	"github.com/riposte-sim/riposte/internal/access"
	"github.com/riposte-sim/riposte/internal/stored"
	"github.com/riposte-sim/riposte/internal/wire"
	"github.com/riposte-sim/riposte/level"
	"github.com/riposte-sim/riposte/rules"
	"github.com/riposte-sim/riposte/scenarios"
	"github.com/riposte-sim/riposte/sim"
)

// Options say how a recording is played.
type Options struct {
	// Extensions must include those of the recorded game. Others are left out.
	Extensions []sim.Extension
	// Set lists changes as PATH=VALUE, under characters, shop, level or seed. With any, no result is checked.
	Set []string
	// From is the time in the match at which the play starts. It rounds up to a tick.
	From rules.Span
	// Workers is how many goroutines share a step. It changes no result.
	Workers int
}

// Player plays a recording as it reads it. It is for one goroutine at a time.
type Player struct {
	Header Header
	// Level is the definition of the world's level.
	Level *level.Definition

	entities
	codec                       codec
	in                          io.Reader
	workers                     int
	translation                 *stored.Translation
	components, worldComponents *stored.Mapping // nil for format 1
	// judge is nil where results are not checked.
	judge *judge
	// seed replaces that of each saved world, if it is not nil.
	seed *uint64
	// from is the first tick to be played. Seeking says that the saved world to start from is still to come.
	from    sim.Tick
	seeking bool
	// passed is the tick of the last saved world that has been reached, and loaded that of the last taken up by a seek.
	passed, loaded sim.Tick
	// truth is a saved world to be taken up once the match goes on. At the end, today's world is the result.
	truth *sim.World
	// opened says that the caller has the world.
	opened bool
	// spawns are the actors of the last calls, which are made at once, and spawned their recorded ids.
	spawns  []sim.Actor
	spawned []sim.ID
	// ready says that all before the next step is done, and that these are its edits and its recorded events.
	ready, done bool
	fed         []sim.Edit
	events      []sim.Event

	guessed               bool
	skipped, steps, jumps int
	losses                []sim.Loss
	err                   error
}

// Open reads a recording's header and sets up its match, before the first tick to be played.
func Open(in io.Reader, options Options) (*Player, error) {
	if in == nil {
		return nil, errors.New("open: the reader is nil")
	}
	reader, err := wire.NewReader(in, &format)
	if err != nil {
		return nil, err
	}
	p := &Player{codec: codec{Codec: reader}, in: in, workers: options.Workers}
	p.codec.header(&p.Header)
	if !reader.OK() {
		return nil, fmt.Errorf("%w, before its first tick", reader.Err())
	}
	if err := p.setUp(options); err != nil {
		return nil, err
	}
	if err := p.seek(options.From); err != nil {
		return nil, err
	}
	p.opened, p.steps, p.jumps = true, 0, 0
	return p, nil
}

func (p *Player) setUp(options Options) error {
	h := &p.Header
	match, err := h.compile(options)
	if err != nil {
		return err
	}
	game := match.game
	p.Level, p.seed, p.guessed = match.level, match.seed, match.guessed
	p.entities = newEntities(game.NewWorld(*cmp.Or(p.seed, &h.Seed)))
	p.world.SetWorkers(p.workers)
	p.translation = stored.NewTranslation(h.names, namesOf(game), h.TickRate, h.TickRate)
	h.rules, h.written = nil, nil
	if h.Format > 1 {
		p.components = stored.NewMapping(h.components, componentsOf(p.world), p.translation)
		today := stored.WorldLayout(access.State(p.world).Game)
		p.worldComponents = stored.NewMapping(h.worldComponents, today, p.translation)
		p.components.Blank, p.worldComponents.Blank = true, true
		p.losses = append(p.components.Losses(), p.worldComponents.Losses()...)
	}
	if h.Format > 1 && len(options.Set) == 0 {
		p.judge = newJudge(p)
	}
	return nil
}

// seek takes up the last saved world that is not past a time, and plays on from there.
func (p *Player) seek(from rules.Span) error {
	if from.IsPercent() {
		return fmt.Errorf("cannot start from %v: give a time, such as 30s or 1800t", from)
	}
	p.from = sim.Tick(from.Up(p.Header.TickRate))
	p.seeking = p.Header.Format > 1 && p.from >= p.Header.interval
	p.codec.Skipping = p.seeking
	for !p.Done() && p.world.Tick() < p.from {
		if _, err := p.Step(); err != nil {
			return err
		}
	}
	if p.done && p.from > 0 {
		return cmp.Or(p.err, fmt.Errorf("cannot start from %v: the recording ends before tick %d", from, p.from))
	}
	return nil
}

// Done reports whether no tick is left to play. To know, it makes the changes that come before the next
// step, and may take up a saved world: so look at a step's results first.
func (p *Player) Done() bool {
	for !p.ready && !p.done {
		p.next()
		if !p.codec.OK() {
			p.end(p.codec.Err())
		}
	}
	return p.done
}

// Step plays one tick. The events are today's, and are valid until the next step.
func (p *Player) Step() ([]sim.Event, error) {
	if p.Done() {
		return nil, scenarios.ErrDone
	}
	events, refused, err := p.world.StepEdits(p.fed)
	p.ready, p.skipped, p.steps = false, p.skipped+refused, p.steps+1
	p.summons.Observe(p.world, events)
	for i := range events {
		if events[i].Kind == sim.ProductChanged {
			p.nameRestock(events[i].Target)
		}
	}
	if err != nil {
		p.end(err)
	} else if p.judge != nil {
		p.judge.step(p.events, events, &p.codec.lastSum)
	}
	return events, err
}

// Err says what is wrong so far. It wraps the first [*Mismatch], if today's results differ. If the play ended early it
// says why: the file is cut short, damaged or over a limit, its recorder had to stop, or the reader failed.
func (p *Player) Err() error {
	if mismatches := p.Mismatches(); len(mismatches) > 0 {
		return errors.Join(mismatches[0], p.err)
	}
	return p.err
}

// Damage is [Player.Err] without any mismatch: why the play ended early, and how far the file is good.
func (p *Player) Damage() error { return p.err }

// Checked reports whether results are held against the recording's. They are not for format 1, or with a set.
func (p *Player) Checked() bool { return p.judge != nil }

// Mismatches lists where today's results first differ, in each stretch between two saved worlds.
func (p *Player) Mismatches() []*Mismatch {
	if p.judge == nil {
		return nil
	}
	return p.judge.mismatches
}

// Skipped counts the recorded changes that the world has refused, as it may under other rules.
func (p *Player) Skipped() int { return p.skipped }

// Played counts the steps since Open, and the times that the match was restored or reset among them.
func (p *Player) Played() (steps, jumps int) { return p.steps, p.jumps }

// Loaded is the tick of the saved world from which a seek went on, or 0. A set applies from then on.
func (p *Player) Loaded() sim.Tick { return p.loaded }

// Losses lists, once each, what today's game has had no place for in the saved worlds so far.
func (p *Player) Losses() []sim.Loss { return p.losses }

// Guessed reports whether a set was applied to characters of which the recording does not say what they extend.
// Each is then taken to extend default, and to inherit every value that is the same there.
func (p *Player) Guessed() bool { return p.guessed }

func (p *Player) end(cause error) {
	p.done, p.err = true, cause
	ticks, atLeast := p.world.Tick(), ""
	if !p.opened && p.passed >= ticks { // a seek does not read what lies between saved worlds
		ticks, atLeast = p.passed, "at least "
	}
	seconds := float64(ticks) / float64(p.Header.TickRate)
	p.err = fmt.Errorf("%w; it is good for %s%d ticks (%.2f s)", cause, atLeast, ticks, seconds)
}

// next reads one record, and acts on it if it is whole.
func (p *Player) next() {
	c := &p.codec
	var op byte
	wire.Byte(c.Codec, &op)
	if op != opCall {
		p.spawnAll()
	}
	if p.truth != nil && c.OK() && (op == opCall || op == opEdit || op == opWorldEdit || op == opStep) {
		c.Fail(p.takeUp(p.truth))
	}
	switch first := c.Version == 1; {
	case op == opCall:
		p.readCall()
	case op == opEdit:
		p.readEdit()
	case op == opWorldEdit && c.Version > 2:
		p.readWorldEdit()
	case op == opName:
		p.readName()
	case first && (op == opBareStep || op == opHashedStep), !first && op == opStep:
		p.readStep(op)
	case !first && (op == opCheckpoint || op == opJump):
		p.readWorld(op)
	case !first && op == opPlayOn:
		c.Skipping = p.seeking
	case op == opEnd:
		p.readEnd()
	case op == opAbandon:
		var cause string
		c.Text(&cause)
		c.Fail(fmt.Errorf("%w: %s", ErrAbandoned, cause))
	default:
		c.Damaged("there is no kind of record %d", op)
	}
}

func (p *Player) readCall() {
	var call sim.Call
	p.codec.call(&call)
	if p.codec.OK() && call.Kind == sim.CallSpawn && len(p.spawns) < sim.MaxEntities {
		p.spawns, p.spawned = append(p.spawns, call.Actor()), append(p.spawned, call.ID)
		return
	}
	p.spawnAll()
	if p.codec.OK() {
		p.repeat(call)
	}
}

func (p *Player) repeat(call sim.Call) {
	recorded := call.ID
	call.ID, call.Other = p.here(call.ID), p.here(call.Other)
	id, err := p.world.Repeat(call)
	if call.Kind == sim.CallSpawn || call.Kind == sim.CallSpawnProduct {
		p.pair(recorded, id)
	}
	p.tally(err)
}

// spawnAll makes the spawns that wait. One by one, a crowd's would move its table many times.
func (p *Player) spawnAll() {
	if len(p.spawns) == 0 {
		return
	}
	ids, refused := p.world.SpawnAll(p.spawns)
	for i, recorded := range p.spawned {
		if refused == nil {
			p.pair(recorded, ids[i])
			continue
		}
		id, err := p.world.Spawn(p.spawns[i])
		p.pair(recorded, id)
		p.tally(err)
	}
	p.spawns, p.spawned = nil, nil
}

func (p *Player) readEdit() {
	var edit sim.Edit
	p.codec.edit(&edit, &p.codec.lastID)
	if p.codec.OK() {
		p.translate(&edit)
		p.tally(p.world.Edit(edit))
	}
}

func (p *Player) readWorldEdit() {
	var edit sim.Edit
	p.codec.worldEdit(&edit)
	write := func(offset int, field []byte) {
		p.tally(p.world.Edit(sim.Edit{Parts: sim.EditWorld, Offset: uint32(offset), Components: field}))
	}
	if p.codec.OK() && !p.worldComponents.ApplyPart(int(edit.Offset), edit.Components, write) {
		p.codec.Damaged("an edit of the world's components is of no whole fields")
	}
}

func (p *Player) readName() {
	var n named
	p.codec.name(&n)
	if p.codec.OK() {
		n.actor = n.actor || p.Header.Format == 1 && isActor(p.world, p.here(n.id))
		p.rename(n)
	}
}

func (p *Player) readStep(op byte) {
	c := &p.codec
	c.edits(&p.fed)
	switch op {
	case opHashedStep:
		c.Fixed(new(uint64), 4) // a hash of the memory of an engine that is gone
	case opStep:
		stored.Events(c.Codec, &p.events)
		c.lastSum.Code(c.Codec, &c.lastSum)
	}
	for i := range p.fed {
		p.translate(&p.fed[i])
	}
	p.ready = true
}

// readWorld takes up a saved world where the match jumps to it, a seek has reached it, or today's world has strayed.
func (p *Player) readWorld(op byte) {
	c := &p.codec
	var tick sim.Tick
	var hash uint64
	c.savedWorld(&tick, &hash)
	takes := op == opJump || p.seeking
	if c.OK() {
		p.passed = tick
	}
	switch {
	case p.seeking && p.from-tick >= p.Header.interval: // the next is not past it either
		return
	case !takes && (p.judge == nil || p.judge.agrees(hash)):
		c.Skipping = true
		return
	}
	if p.seeking {
		p.loaded = tick
	}
	p.seeking, c.Skipping = false, false
	saved, losses, err := p.world.Game().LoadSave(c.Codec)
	if errors.Is(err, sim.ErrSaveDamaged) {
		c.Damaged("its world of tick %d: %v", tick, err)
	}
	c.Fail(err)
	if !c.OK() {
		return
	}
	p.noteLosses(losses)
	if p.judge != nil && p.judge.reach(saved, takes) {
		p.truth = saved
	}
	if takes {
		p.jumps++
		c.Fail(p.takeUp(saved))
	}
}

func (p *Player) takeUp(saved *sim.World) error {
	defer p.forgetPairs()
	p.truth = nil
	if p.seed != nil {
		saved.SetSeed(*p.seed)
	}
	if !p.opened { // which spares two copies of the world
		p.world = saved
		p.world.SetWorkers(p.workers)
		return nil
	}
	var snapshot sim.Snapshot
	saved.Save(&snapshot)
	return p.world.Restore(&snapshot)
}

func (p *Player) noteLosses(losses []sim.Loss) {
	for _, loss := range losses {
		if !slices.ContainsFunc(p.losses, func(l sim.Loss) bool { return l.What == loss.What && l.Name == loss.Name }) {
			p.losses = append(p.losses, loss)
		}
	}
}

func (p *Player) readEnd() {
	c := &p.codec
	if c.Version == 1 {
		c.Fixed(new(uint64), 8) // its last hash
	}
	if n, _ := io.ReadFull(p.in, make([]byte, 1)); n+c.Unread() > 0 {
		c.Damaged("there is more after its end")
	}
	p.done = c.OK()
}

func (p *Player) tally(err error) {
	if err != nil {
		p.skipped++
	}
}

// translate gives an edit this world's ids, and this game's buttons and components.
func (p *Player) translate(e *sim.Edit) {
	e.ID, e.Target = p.here(e.ID), p.here(e.Target)
	e.Held, e.Pressed = p.translation.Buttons(e.Held), p.translation.Buttons(e.Pressed)
	if e.Parts&sim.EditComponents == 0 || p.components == nil {
		return
	}
	core := access.State(p.world)
	row, lives := core.Locate(e.ID)
	if !lives || !p.components.Fits(e.Components) {
		e.ID = 0 // so that it is refused
		return
	}
	today := make([]byte, core.Game.Layout.ExtensionBytes())
	core.ReadExtensions(row, today)
	p.components.Apply(today, e.Components, nil)
	e.Components = today
}
