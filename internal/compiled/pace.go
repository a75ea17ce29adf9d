package compiled

import (
	"math"

	"github.com/riposte-sim/riposte/components"
)

// Pace is how fast one use of an action plays, by its actor's action_speed. The zero Pace is as it was written.
type Pace struct {
	Speed float32
	// Written is the ticks that the action lasts at a speed of 1.
	Written components.LocalTick
}

// paceSlack absorbs the rounding of a speed to float32, as a share of a time.
const paceSlack = 1e-6

// Ticks is how long a wait takes at the pace.
func (p Pace) Ticks(written components.LocalTick) components.LocalTick {
	if p.Speed == 0 || written <= 0 {
		return written
	}
	return components.LocalTick(max(1, min(math.Ceil(float64(written)/float64(p.Speed)*(1-paceSlack)), endless)))
}

// Window rounds as [LiveWindowOf] does: a window always holds a tick, and one that reached the end still does.
func (p Pace) Window(w Window) Window {
	if p.Speed == 0 {
		return w
	}
	return p.paced(w)
}

func (p Pace) paced(w Window) Window {
	if w.From < 0 {
		return w
	}
	last := max(p.Ticks(p.Written)-1, 0)
	from := p.Ticks(w.From)
	if w.From < p.Written {
		from = min(from, last)
	}
	to := components.LocalTick(min(math.Floor(float64(w.To)/float64(p.Speed)*(1+paceSlack)), math.MaxInt32))
	switch {
	case w.To == p.Written-1:
		to = last
	case w.To < p.Written:
		to = min(to, last)
	}
	return Window{From: from, To: max(to, from)}
}

// Endless reports whether a window is open from the start, and for ever.
func (w Window) Endless() bool { return w == always }
