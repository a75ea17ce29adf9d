package compiled

import (
	"github.com/riposte-sim/riposte/components"
	"github.com/riposte-sim/riposte/internal/facts"
)

// Link is a way into an action: a [rules.Cancel] or, from no action, the action's own button.
type Link struct {
	Needs Needs
	Window
	// If is a cancel's own.
	If *facts.Formula
	// The rest is the action's that it leads into.
	When     Situation
	Coyote   components.LocalTick
	Into     components.ActionID
	Buffered bool
	Channel  bool
	guarded  bool
	priority int
}

// Needs is a set of things that a [Link] can ask for beyond its situation. The low half is held buttons.
type Needs uint64

// What a link can need.
const (
	NeedsMove Needs = 1 << (32 + iota)
	NeedsHit
	firstMotion // and one bit for each of a character's motions

	// Everything meets any need.
	Everything = ^Needs(0)
)

// Motion is one compiled [rules.Motion].
type Motion struct {
	Bit Needs
	// Paths is the directions, and with Mirror their mirror image too.
	Paths  [][]components.Direction
	Within components.LocalTick
}

// Chord is buttons that make one press, of a button of its own.
type Chord struct {
	Parts  components.Buttons
	Button components.Button
}

// Attempt is a press on the tick on which it is tried: all that links are matched against.
type Attempt struct {
	Has       Needs
	Situation Situation
	// Elapsed is the ticks since the running action started.
	Elapsed components.LocalTick
	// SinceLedge is the ticks since the actor walked off an edge. It counts only with OffLedge.
	SinceLedge components.LocalTick
	OffLedge   bool
	// Waited says that the press is not of this tick, and Overdue that it is older than the buffer.
	Waited, Overdue bool
	// Pace is that of the running action's windows.
	Pace Pace
	// Guard is nil for an actor that nothing can forbid anything.
	Guard Guard
}

// Guard knows an actor's tags, effects and formulas.
type Guard interface {
	// Allows reports whether the actor may start an action, under a further condition or none.
	Allows(action components.ActionID, condition *facts.Formula) bool
}

// Fit is how near a press comes to taking a link. A later one is nearer.
type Fit uint8

// The fits.
const (
	// Shut says that the link's window is not open.
	Shut Fit = iota
	// Unmet says that the press lacks a modifier, a motion or a hit, or has waited too long.
	Unmet
	// Misplaced says that the action cannot start in this situation.
	Misplaced
	// Forbidden says that a requires or an if does not hold, or that an effect forbids the action.
	Forbidden
	Fits
	// FitsByCoyote is a ground action in coyote time, which goes before any air action.
	FitsByCoyote
)

// Fit is the one test of whether a press can take a link. Cooldowns and costs come after it.
func (l *Link) Fit(press *Attempt) Fit {
	fit := l.fit(press, press.Pace.Window(l.Window))
	if fit >= Fits && press.Guard != nil && !press.Guard.Allows(l.Into, l.If) {
		return Forbidden
	}
	return fit
}

// fit is all of that test for an attempt with no pace and no guard.
func (l *Link) fit(press *Attempt, window Window) Fit {
	switch {
	case !window.Holds(press.Elapsed):
		return Shut
	case l.Needs&^press.Has != 0, press.Waited && !l.Buffered, press.Overdue && !l.Channel:
		return Unmet
	case press.OffLedge && WithinCoyote(press.SinceLedge, l.Coyote):
		return FitsByCoyote
	case l.When&press.Situation == 0:
		return Misplaced
	}
	return Fits
}

// WithinCoyote reports whether an action's coyote time still runs, that many ticks after walking off an edge.
func WithinCoyote(sinceLedge, coyote components.LocalTick) bool {
	return coyote > 0 && sinceLedge <= coyote
}

// Match returns the action of the best link that a press fits. If there is none, it says what is in the way.
// Idle says that no action runs.
func Match(links []Link, press *Attempt, idle bool) (components.ActionID, components.Why) {
	best, into := Shut, components.NoAction
	plain := press.Pace.Speed == 0 && press.Guard == nil
	for i := range links { // from the worst
		fit := links[i].fit(press, links[i].Window)
		if !plain {
			fit = links[i].Fit(press)
		}
		if fit >= best {
			best, into = fit, links[i].Into
		}
	}
	switch {
	case best >= Fits:
		return into, components.CanStart
	case best == Forbidden:
		return components.NoAction, components.WhyForbidden
	case best == Shut && !idle:
		return components.NoAction, components.WhyBusy
	}
	return components.NoAction, components.WhyContext
}

// BestFit is the nearest that a press of any button comes to starting one action.
func (c *Character) BestFit(running *Action, into components.ActionID, press *Attempt) (best Fit) {
	for _, button := range c.PressOrder {
		links := c.Links(running, button)
		for i := range links {
			if links[i].Into == into {
				best = max(best, links[i].Fit(press))
			}
		}
		if best == Misplaced || best >= Fits { // all the links into one action agree on its situations
			break
		}
	}
	return best
}
