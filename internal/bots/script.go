package bots

import (
	"cmp"
	"math"
	"slices"
	"strconv"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/riposte-sim/riposte/internal/document"
	"github.com/riposte-sim/riposte/rules"
	"github.com/riposte-sim/riposte/sim"
)

// mostTimings bounds the entries that the members of a group time for themselves, between them.
const mostTimings = 20_000_000

// Cue is one entry of a script. Of its parts, Release comes first.
type Cue struct {
	// At is when, from the start of the run. It rounds up to a tick.
	At *rules.Span `yaml:"at"`
	// After names an action, in place of At. The entry plays each time that the actor starts it.
	After string `yaml:"after"`
	// Wait is the time from that start. Default 1t, which is also the least.
	Wait *rules.Span `yaml:"wait" above:"0" max:"86400"`
	// Move points the stick along X and Z until the next Move. One longer than 1 is scaled to 1.
	Move *mgl32.Vec2 `yaml:"move"`
	// Aim is metres from the actor along X and Z or, with three numbers, a point in the world, up or down to which
	// shots then go. It lasts until the next Aim, and [0, 0] ends it.
	Aim []float32 `yaml:"aim" min:"-16384" max:"16384"`
	// Target names the actor that skills take, until the next Target. "" ends it.
	Target *string `yaml:"target"`
	// Custom sets the game's own bytes of input, from the first, until the next Custom. The rest are 0.
	Custom []int `yaml:"custom" min:"0" max:"255"`
	// Press puts buttons down for one tick.
	Press rules.Names `yaml:"press"`
	// Hold puts buttons down until a Release.
	Hold rules.Names `yaml:"hold"`
	// Release lets held buttons up.
	Release rules.Names `yaml:"release"`
}

type script struct {
	// timed is by tick, and waiting by the wait after an action.
	timed, waiting []step
	// deviation is the timing error, in ticks.
	deviation float64
	// customs is zero, and then the custom input of each entry that has one.
	customs []sim.CustomInput
}

// A step is a checked [Cue].
type step struct {
	entry int
	tick  sim.Tick
	after string
	// actions marks, by id, the actions that after names.
	actions []bool
	// errorOf is the entry whose timing error it has, or -1 for none.
	errorOf              int
	move                 *mgl32.Vec2
	aim                  []float32
	target               *int   // an actor's number, or -1 for none
	custom               uint16 // an index in the script's customs, or 0 to leave that as it is
	press, hold, release sim.Buttons
}

// CompileScript checks an actor's cues, which may be in any order, against a stage. Paths start at the actor.
func CompileScript(
	cues []Cue, timingError rules.Span, members int, stage *Stage,
) (bot Bot, problems, warnings document.Problems) {
	s, actions := &script{customs: make([]sim.CustomInput, 1)}, map[string][]bool{}
	if stage.Span("timing_error", timingError, &problems) > 0 {
		s.deviation = timingError.InTicks(stage.TickRate)
	}
	for i, cue := range cues {
		if problems.Full() {
			break
		}
		step := cue.check(i, stage, &problems)
		if cue.Custom != nil {
			step.custom = s.addCustom(i, cue.Custom, stage, &problems)
		}
		if cue.After == "" {
			s.timed = append(s.timed, step)
			continue
		}
		if actions[cue.After] == nil {
			for _, name := range stage.Game.ActionNames() {
				actions[cue.After] = append(actions[cue.After], name == cue.After)
			}
		}
		step.actions = actions[cue.After]
		s.waiting = append(s.waiting, step)
	}
	for _, steps := range [][]step{s.timed, s.waiting} {
		slices.SortStableFunc(steps, func(a, b step) int { return cmp.Compare(a.tick, b.tick) })
		shareErrors(steps)
	}
	if own := len(s.waiting) + s.ownTimings(); int64(own)*int64(members) > mostTimings {
		problems.Add("script", "%d members that each time %d entries are over the limit of 20,000,000 between them",
			members, own)
	}
	return s, problems, s.advise()
}

// addCustom returns the index of an entry's custom input. Each member keeps that, in less room than the bytes.
func (s *script) addCustom(entry int, values []int, stage *Stage, problems *document.Problems) uint16 {
	var custom sim.CustomInput
	switch path, size := "script."+strconv.Itoa(entry)+".custom", stage.Game.CustomInputBytes(); {
	case len(values) > size:
		problems.Add(path, "these are %d bytes, but the game's extensions ask for %d of custom input", len(values), size)
	case len(s.customs) > math.MaxUint16:
		problems.Add(path, "a script has at most 65,535 entries with custom input")
	default:
		for i, value := range values {
			custom[i] = byte(value)
		}
		s.customs = append(s.customs, custom)
	}
	return uint16(len(s.customs) - 1)
}

// ownTimings is how many of the timed steps each member has its own tick for.
func (s *script) ownTimings() int {
	if s.deviation == 0 {
		return 0
	}
	return len(s.timed)
}

func (c Cue) check(entry int, stage *Stage, problems *document.Problems) step {
	path := "script." + strconv.Itoa(entry)
	s := step{
		entry: entry, errorOf: -1, after: c.After, move: c.Move, aim: c.Aim,
		press:   stage.buttons(path+".press", c.Press, problems),
		hold:    stage.buttons(path+".hold", c.Hold, problems),
		release: stage.buttons(path+".release", c.Release, problems),
	}
	switch {
	case c.After != "" && c.At != nil:
		problems.Add(path+".after", "give at or after, not both")
	case c.After != "":
		s.tick = max(stage.Span(path+".wait", *cmp.Or(c.Wait, &rules.Span{}), problems), 1)
		if stage.Buttons != nil && !slices.Contains(stage.Traits.Actions, c.After) {
			problems.Add(path+".after", "the character %s has no action %s%s",
				document.Quote(stage.Character), document.Quote(c.After), document.Hint(c.After, stage.Traits.Actions))
		}
	case c.Wait != nil:
		problems.Add(path+".wait", "a wait counts from an action, as in {after: jump, wait: 14t, press: attack}")
	case c.At == nil:
		problems.Add(path, "the entry needs a time, as in {at: 0.5s, press: jump}")
	default:
		s.tick = stage.At(path+".at", *c.At, problems)
	}
	if c.Aim != nil && len(c.Aim) != 2 && len(c.Aim) != 3 {
		problems.Add(path+".aim", "an aim is two numbers along X and Z from the actor, or three for a point in the world")
	}
	if c.Target != nil {
		s.target = new(-1)
		if *c.Target != "" {
			var err error
			*s.target, err = stage.Scope.Number(*c.Target)
			if err != nil {
				problems.Add(path+".target", "%v", err)
			}
		}
	}
	buttons := len(c.Press) + len(c.Hold) + len(c.Release)
	if c.Move == nil && c.Aim == nil && c.Target == nil && c.Custom == nil && buttons == 0 {
		problems.Add(path, "the entry does nothing: give it move, aim, target, custom, press, hold or release")
	}
	return s
}

// shareErrors gives each press an error of its own, and a release that of its hold, which it so never overtakes.
func shareErrors(steps []step) {
	type held struct {
		after  string
		button sim.Buttons
	}
	holders := map[held]int{}
	for i := range steps {
		s := &steps[i]
		if s.press|s.hold != 0 {
			s.errorOf = s.entry
		}
		if holder, ok := holders[held{s.after, s.release.First().Set()}]; ok && s.release != 0 {
			s.errorOf = holder
		}
		for rest := s.hold; rest != 0; rest &= rest - 1 {
			holders[held{s.after, rest.First().Set()}] = s.errorOf
		}
	}
}

// advise plays the timed steps through, to find those that do nothing.
func (s *script) advise() (warnings document.Problems) {
	var c controls
	var unsure sim.Buttons
	for _, step := range s.waiting {
		unsure |= step.hold
	}
	moved := false
	for i := range s.timed {
		step := &s.timed[i]
		if i > 0 && step.tick != s.timed[i-1].tick {
			c.pressed, moved = 0, false
		}
		path := "script." + strconv.Itoa(step.entry)
		if step.move != nil && moved {
			warnings.Add(path+".move", "this replaces another move on tick %d, which so does nothing", step.tick)
		}
		if step.release&^c.held&^unsure != 0 {
			warnings.Add(path+".release", "this releases a button that is not held on tick %d", step.tick)
		}
		if step.press&c.pressed != 0 {
			warnings.Add(path+".press", "the button is already pressed on tick %d, and the two count as one press", step.tick)
		}
		c.apply(step)
		moved = moved || step.move != nil
	}
	return warnings
}
