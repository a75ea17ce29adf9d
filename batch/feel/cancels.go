package feel

import (
	"slices"

	"github.com/riposte-sim/riposte/sim"
)

func (s *study) measureCancels() {
	for _, name := range s.names {
		for _, l := range s.exits(name) {
			way, subject := s.routes[name], name+" > "+l.into
			if l.follows() {
				continue
			}
			if way != nil {
				way = append(slices.Clone(way), l)
			}
			r, where, _ := s.stage(subject, way, true)
			if r == nil {
				continue
			}
			r.walk(way[:len(way)-1])
			cancel := r.scan(l)
			if s.over() {
				return
			}
			cancel.Where = where
			s.Cancels = append(s.Cancels, cancel)
			if cancel.Presses[len(cancel.Presses)-1].To == s.patience {
				s.note(subject, "the window is still open after %d s", patience)
			}
		}
	}
}

// scan tries a cancel's press on every tick of the action that has just started, and leaves the rig as it was.
func (r *rig) scan(l link) Cancel {
	cancel := Cancel{From: l.from, Into: l.into, Input: l.input()}
	var start, ready sim.Snapshot
	var window, presses []int
	r.world.Save(&start)
	for tick := l.lead(); tick <= r.patience && r.state.Action == l.from && !r.over(); tick++ {
		r.world.Save(&ready)
		before := r.world.Tick()
		if elapsed, taken := r.play(l, l.lead(), sim.Input{}); taken {
			window, presses = append(window, elapsed), append(presses, tick)
			cancel.Hitstop = max(cancel.Hitstop, tick-l.lead()+int(r.world.Tick()-before)-elapsed)
		}
		r.restore(&ready)
		r.step(r.await(l))
		if r.event(sim.ActionEnded, l.from) != nil {
			break
		}
	}
	r.restore(&start)
	cancel.Window, cancel.Presses = ranges(window), ranges(presses)
	return cancel
}

func ranges(ticks []int) (runs []Range) {
	slices.Sort(ticks)
	for _, tick := range ticks {
		if last := len(runs) - 1; last >= 0 && tick <= runs[last].To+1 {
			runs[last].To = tick
		} else {
			runs = append(runs, Range{tick, tick})
		}
	}
	return runs
}
