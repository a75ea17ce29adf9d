package scenarios

import (
	"slices"
	"strconv"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/riposte-sim/riposte/exact"
	"github.com/riposte-sim/riposte/internal/document"
	"github.com/riposte-sim/riposte/level"
	"github.com/riposte-sim/riposte/rules"
)

// level warns of zones that feet will miss, and of platforms that will wait for ever.
func (a adviser) level() {
	d := a.file.Level
	if d == nil {
		return
	}
	a.prefix = "level."
	a.bareTimes("zones", a.root.Get("level").Get("zones"))
	const slack, ankle = 0.002, 0.5 // m: a zone any higher is taken to be for jumping through
	view := a.scenario.Game.Level().At(0, a.clock.TickRate)
	for i, zone := range d.Zones {
		bottom := exact.Scale(zone.Min.Add(zone.Max), 0.5)
		bottom[1] = zone.Min[1]
		path := []string{"zones." + strconv.Itoa(i) + ".min"}
		if floor, has := view.Floor(); has && zone.Max[1] < floor-slack {
			a.warn(path, "the zone is under the floor at %v, where no feet can be", floor)
		} else if ground, met := view.Ray(bottom, bottom.Sub(mgl32.Vec3{0, ankle, 0})); met && ground.Distance > slack &&
			ground.Normal[1] == 1 && ground.Piece == 0 {
			a.warn(path, "a zone holds feet, and this begins %.3g m above the ground, so actors walk under it", ground.Distance)
		}
	}
	a.teleporters(d.Zones)
	if len(a.scenario.Config.Extensions) > 0 { // which can start any platform
		return
	}
	var started []string
	a.ruleSet.Level.Written.Visit(rules.Visitor{
		Reaction: func(_ string, r *rules.Reaction, _ rules.Holder) { started = append(started, r.Start...) },
	})
	for _, r := range a.survey.reactions {
		started = append(started, r.Start...)
	}
	slices.Sort(started)
	for i, p := range d.Platforms {
		if _, found := slices.BinarySearch(started, p.Name); !found && (p.Wait || p.Trip != "") && !a.library {
			a.warn([]string{"platforms." + strconv.Itoa(i)},
				"this waits, and no reaction starts it: give one start: %s", document.Quote(p.Name))
		}
	}
}

// teleporters warns of zones that send an actor from one to the next for ever.
func (a adviser) teleporters(zones []level.Zone) {
	const most = 1000 // teleporters, since each is tried against all
	type teleporter struct {
		zone int
		to   mgl32.Vec3
	}
	var all []teleporter
	for i, zone := range zones {
		for _, r := range zone.Reactions {
			always := r.Event == "enter" && r.If == "" && r.Cooldown.IsZero() && len(r.Disable) == 0
			if always && r.Other != nil && r.Other.Teleport != nil && len(all) < most {
				all = append(all, teleporter{i, *r.Other.Teleport})
			}
		}
	}
	next := make([]int, len(all))
	for i, from := range all {
		next[i] = slices.IndexFunc(all, func(t teleporter) bool {
			v, p := &zones[t.zone].Volume, from.to
			return t.zone != from.zone && p[0] >= v.Min[0] && p[0] <= v.Max[0] && p[1] >= v.Min[1] && p[1] <= v.Max[1] &&
				p[2] >= v.Min[2] && p[2] <= v.Max[2]
		})
	}
	for i := range all {
		at := next[i]
		for step := 0; at > i && step < len(all); step++ { // each ring is told of once, at its first
			at = next[at]
		}
		if at == i {
			a.warn([]string{"zones." + strconv.Itoa(all[i].zone)}, "this teleports into zones.%d, which leads back, "+
				"so an actor goes to and fro for ever: teleport to a point beside that zone", all[next[i]].zone)
		}
	}
}
