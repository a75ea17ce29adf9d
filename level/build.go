package level

import (
	"fmt"

	"github.com/riposte-sim/riposte/internal/collide"
	"github.com/riposte-sim/riposte/internal/document"
	"github.com/riposte-sim/riposte/rules"
)

// Build checks a definition and makes its level, which keeps no reference to the meshes' shapes.
// The error is [rules.Problems], with paths such as boxes.3.max.
func Build(d Definition) (*Level, error) {
	choices, problems := chooseAll(d.Meshes)
	problems = document.Check(d).Then(append(check(d), problems...))
	if len(problems) > 0 {
		return nil, problems
	}
	b := collide.NewBuilder()
	named := pieces{builder: b, problems: &problems, stated: map[uint16]bool{}}
	for i, box := range d.Boxes {
		addBox(b, box, named.surface(fmt.Sprint("boxes.", i), box.Piece, box.Climbable))
	}
	for i, ramp := range d.Ramps {
		b.AddSolid(ramp.Corners(), named.surface(fmt.Sprint("ramps.", i), ramp.Piece, ramp.Climbable))
	}
	for i, p := range d.Platforms {
		b.AddPlatform(p.Min, p.Max, p.route(), named.surface(fmt.Sprint("platforms.", i), p.Piece, false))
	}
	for i, zone := range d.Zones {
		if number := named.number(fmt.Sprint("zones.", i), zone.Piece, rules.OnZone); number != 0 {
			b.AddZone(zone.Min, zone.Max, number)
		}
	}
	for _, water := range d.Water {
		b.AddWater(water.Min, water.Max)
	}
	for _, checkout := range d.Checkouts {
		b.AddCheckout(checkout.Min, checkout.Max)
	}
	for i, sections := range choices {
		path := fmt.Sprint("meshes.", i)
		if err := addMesh(&named, path, &d.Meshes[i], sections); err != nil {
			problems.Add(path, "%v", err)
		}
	}
	if b.Pieces() > collide.MaxPieces {
		problems.Add("", "the level has %d pieces, and may have at most %d", b.Pieces(), collide.MaxPieces)
	}
	if len(problems) > 0 {
		return nil, problems
	}
	geometry := b.Finish(d.Floor, d.KillHeight)
	if geometry.ZoneSlots() > collide.MaxZoneSlots {
		problems.Add("zones", "too many overlap each other: at most %d can", collide.MaxZoneSlots)
		return nil, problems
	}
	return &Level{handle: geometry.Handle(), rules: named.rules()}, nil
}

func (p *Platform) route() collide.Route {
	trips := map[string]collide.Trip{"round": collide.Round, "leg": collide.Leg}
	return collide.Route{
		Path: p.Path, Loop: p.Loop, Speed: p.Speed, Pause: p.Pause, Turn: p.Turn, Waits: p.Wait, Trip: trips[p.Trip],
	}
}

func (p *Platform) check(problems *document.Problems, path string) {
	switch {
	case len(p.Path) == 0 && (p.Turn == 0 || p.Trip != "" || p.Speed != 0):
		problems.Add(path+".path", "needs at least one stop")
	case len(p.Path) > 0 && p.Speed == 0:
		problems.Add(path+".speed", "must be above 0")
	}
	if p.Pause.IsPercent() {
		problems.Add(path+".pause", "cannot be a percentage")
	} else if p.Trip == "leg" && !p.Pause.IsZero() {
		problems.Add(path+".pause", "does nothing here: a platform that goes a leg at a time waits at each stop")
	}
	if (p.Wait || p.Trip != "") && p.Name == "" {
		problems.Add(path+".name", "a platform that waits needs a name to be started by")
	}
}

func check(d Definition) (problems document.Problems) {
	volume := func(list string, i int, v Volume) {
		if v.Max[0] < v.Min[0] || v.Max[1] < v.Min[1] || v.Max[2] < v.Min[2] {
			problems.Add(fmt.Sprint(list, ".", i, ".max"), "%v is less than min, %v, on some axis", v.Max, v.Min)
		} else if v.Max == v.Min {
			problems.Add(fmt.Sprint(list, ".", i), "needs a min and a max that differ")
		}
	}
	for i, box := range d.Boxes {
		volume("boxes", i, box.Volume)
	}
	for i, ramp := range d.Ramps {
		volume("ramps", i, ramp.Volume)
	}
	for i, water := range d.Water {
		volume("water", i, water)
	}
	for i, checkout := range d.Checkouts {
		volume("checkouts", i, checkout)
	}
	for i, platform := range d.Platforms {
		volume("platforms", i, platform.Volume)
		platform.check(&problems, fmt.Sprint("platforms.", i))
	}
	for i, zone := range d.Zones {
		volume("zones", i, zone.Volume)
		if zone.Health != 0 {
			problems.Add(fmt.Sprint("zones.", i, ".health"), "a zone blocks nothing, and so takes no hits")
		}
	}
	if len(d.Platforms) > maxPlatforms {
		problems.Add("platforms", "there are %d, and a level has at most %d", len(d.Platforms), maxPlatforms)
	}
	return problems
}
