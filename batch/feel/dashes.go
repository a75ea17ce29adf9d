package feel

import (
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/riposte-sim/riposte/exact"
	"github.com/riposte-sim/riposte/rules"
	"github.com/riposte-sim/riposte/sim"
)

func (s *study) measureDashes() {
	for _, name := range s.names {
		if action := s.character.Actions[name]; action.Dash == nil && action.Blink == nil && len(action.Path) == 0 {
			continue
		}
		way := s.routes[name]
		needsDummy := slices.ContainsFunc(way, func(l link) bool {
			onHit := func(c rules.Cancel) bool { return c.Into == l.into && (c.OnHit || c.If != "") }
			targeted := s.character.Actions[l.into].Target == "single"
			lockedOn := len(l.motion) > 0 && s.character.Movement.Face == "target" // or the motion would turn it
			return targeted || lockedOn || slices.ContainsFunc(s.character.Actions[l.from].Cancel, onHit)
		})
		r, where, aims := s.stage(name, way, needsDummy)
		if r == nil {
			continue
		}
		var start sim.Snapshot
		r.world.Save(&start)
		r.walk(way)
		dash, ended := r.traceDash(name)
		if r.atEdge {
			s.note(name, pastEdge)
			continue
		}
		if !ended {
			s.note(name, "the dash does not end within %d s", patience)
			continue
		}
		r.restore(&start)
		if way[0].cue > 0 {
			s.note(name, "a reaction starts it, so how soon and how often it comes is not measured")
		} else {
			r.repeat(way, aims, &dash)
		}
		if s.over() {
			return
		}
		dash.Where = where
		s.Dashes = append(s.Dashes, dash)
	}
}

// traceDash follows a dash that has run its first tick, with nothing in its way.
func (r *rig) traceDash(name string) (dash Dash, ended bool) {
	puppet := r.target
	r.banishPuppet(r.forward)
	r.target = 0
	defer func() { r.target = puppet }()
	path := trace(r.before)
	for range r.patience {
		path.add(r)
		r.step(r.sustain())
		if r.state.Action != name || r.event(sim.ActionEnded, name) != nil {
			return Dash{Action: name, Distance: path.last().Distance, Time: r.time(len(path.points) - 1), Arc: path.arc()}, true
		}
	}
	return dash, false
}

// repeat takes a route over and over, as soon as it can, and times the dashes at its end.
func (r *rig) repeat(way route, aims []int, dash *Dash) {
	const rounds = 4 // of patience: the first half uses up what is stored
	var starts, late []int
	begun := int(r.world.Tick())
	for end := rounds * r.patience; int(r.world.Tick())-begun < end && !r.over(); {
		if at := r.state.Position; exact.Hypot(at[0], at[2]) > far/2 && r.state.Mode != "dash" {
			r.fail(r.world.Teleport(r.hero, mgl32.Vec3{0, at[1], 0})) // short of the world's edge
		}
		taken := true
		for i, l := range way {
			taken = taken && r.take(l, max(aims[i], l.lead()))
		}
		if tick := int(r.world.Tick()) - begun; taken {
			starts = append(starts, tick)
			if tick > end/2 {
				late = append(late, tick)
			}
		}
	}
	if len(starts) > 1 {
		dash.Again = new(r.time(starts[1] - starts[0]))
	}
	if gaps := len(late) - 1; gaps > 0 {
		dash.Rate = new(float64(gaps*r.TickRate) / float64(late[gaps]-late[0]))
		return
	}
	if last := len(starts) - 1; len(late) == 1 && last > 0 {
		dash.Rate = new(float64(r.TickRate) / float64(starts[last]-starts[last-1]))
	}
	r.note(dash.Action, "it came less than twice in the last %d s of %d, so its rate is not measured in full",
		rounds*r.patience/r.TickRate/2, rounds*r.patience/r.TickRate)
}
