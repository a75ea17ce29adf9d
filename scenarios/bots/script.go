package bots

import (
	"cmp"
	"slices"
	"strconv"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/riposte-sim/riposte/internal/document"
	"github.com/riposte-sim/riposte/rules"
	"github.com/riposte-sim/riposte/sim"
)

// Cue is one entry of a script. Of its parts, Release comes first.
type Cue struct {
	// At is when, from the start of the run. It rounds up to a tick.
	At *rules.Span `yaml:"at"`
	// Move points the stick along X and Z until the next Move. One longer than 1 is scaled to 1.
	Move *mgl32.Vec2 `yaml:"move"`
	// Press puts buttons down for one tick.
	Press rules.Names `yaml:"press"`
	// Hold puts buttons down until a Release.
	Hold rules.Names `yaml:"hold"`
	// Release lets held buttons up.
	Release rules.Names `yaml:"release"`
}

// A script is the controls on each tick on which they change. It has no state, so it is its own player.
type script []change

type change struct {
	tick  sim.Tick
	input sim.Input
}

// A step is a checked [Cue].
type step struct {
	path                 string
	tick                 sim.Tick
	move                 *mgl32.Vec2
	press, hold, release sim.Buttons
}

// CompileScript checks cues, which may be in any order, against a stage. Paths start with a cue's index.
func CompileScript(cues []Cue, stage *Stage) (bot Bot, problems, warnings document.Problems) {
	steps := make([]step, len(cues))
	for i, cue := range cues {
		steps[i] = cue.check(strconv.Itoa(i), stage, &problems)
	}
	slices.SortStableFunc(steps, func(a, b step) int { return cmp.Compare(a.tick, b.tick) })

	var changes script
	var lasting sim.Input // the controls, less the buttons that are down for only a tick
	for len(steps) > 0 {
		tick := steps[0].tick
		var now tickOfSteps
		for ; len(steps) > 0 && steps[0].tick == tick; steps = steps[1:] {
			now.apply(steps[0], &lasting, &warnings)
		}
		changes = append(changes, change{tick, sim.Input{Move: lasting.Move, Held: lasting.Held | now.tapped, Pressed: now.pressed}})
		if now.tapped != 0 && (len(steps) == 0 || steps[0].tick > tick+1) {
			changes = append(changes, change{tick + 1, lasting})
		}
	}
	return changes, problems, warnings
}

func (c Cue) check(path string, stage *Stage, problems *document.Problems) step {
	s := step{
		path: path, move: c.Move,
		press:   stage.buttons(path+".press", c.Press, problems),
		hold:    stage.buttons(path+".hold", c.Hold, problems),
		release: stage.buttons(path+".release", c.Release, problems),
	}
	if c.At == nil {
		problems.Add(path, "the entry needs a time, as in {at: 0.5s, press: jump}")
	} else {
		s.tick = stage.At(path+".at", *c.At, problems)
	}
	if c.Move == nil && len(c.Press)+len(c.Hold)+len(c.Release) == 0 {
		problems.Add(path, "the entry does nothing: give it move, press, hold or release")
	}
	return s
}

// tickOfSteps is what the steps of one tick have done so far.
type tickOfSteps struct {
	pressed, tapped sim.Buttons
	moved           bool
}

func (t *tickOfSteps) apply(s step, lasting *sim.Input, warnings *document.Problems) {
	if s.move != nil {
		if t.moved {
			warnings.Add(s.path+".move", "this replaces another move on tick %d, which so does nothing", s.tick)
		}
		lasting.Move, t.moved = *s.move, true
	}
	if s.release&^lasting.Held != 0 {
		warnings.Add(s.path+".release", "this releases a button that is not held on tick %d", s.tick)
	}
	if s.press&t.pressed != 0 {
		warnings.Add(s.path+".press", "the button is already pressed on tick %d, and the two count as one press", s.tick)
	}
	lasting.Held &^= s.release
	t.pressed |= s.press | s.hold&^lasting.Held
	t.tapped |= s.press
	lasting.Held |= s.hold
}

// Start returns the script itself.
func (s script) Start(uint64, string, int) Player { return s }

// Feed gives every member the same controls.
func (s script) Feed(batch *sim.Batch, seats Seats) {
	at, changes := slices.BinarySearchFunc(s, batch.Tick, func(c change, tick sim.Tick) int { return cmp.Compare(c.tick, tick) })
	if changes {
		for i := range seats.Count {
			batch.Set(seats.Index+i, s[at].input)
		}
	}
}
