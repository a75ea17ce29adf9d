package report

import (
	"slices"

	"github.com/riposte-sim/riposte/rules"
)

// numbers is a row of a page's data, to three decimals.
type numbers []float64

func (n numbers) with(values ...float32) numbers {
	n = slices.Grow(n, len(values))
	for _, value := range values {
		n = append(n, thousandths(float64(value)))
	}
	return n
}

// frame is the world after a tick. script/model.js reads its rows.
type frame struct {
	Tick int `json:"tick"`
	// Actors is by track, and nil for one that is not in the world.
	Actors      []numbers `json:"actors"`
	Hits        []numbers `json:"hits,omitempty"`
	Projectiles []numbers `json:"projectiles,omitempty"`
}

// The places in an actor's row. After its resources comes its predicted position, if it has one.
const (
	atPosition  = 0
	atVelocity  = 3
	atHealth    = 8
	atScore     = 9
	atCarrying  = 10
	atResources = 15
)

// lacking stands for the points of a resource that an actor's present character does not have.
const lacking = -1

// size counts a frame's numbers, with an allowance for the text around them.
func (f *frame) size() int {
	size := 8
	for _, rows := range [][]numbers{f.Actors, f.Hits, f.Projectiles} {
		for _, row := range rows {
			size += len(row) + 1
		}
	}
	return size
}

func (r *Recorder) keepFrame(tick int) {
	world := r.match.World()
	f := frame{Tick: tick, Actors: make([]numbers, len(r.actors.tracks))}
	for i, t := range r.actors.tracks {
		f.Actors[i] = r.actorRow(t, tick)
		hits, _ := world.LiveHits(t.id, nil) // one that is gone has none
		for _, h := range hits[:min(len(hits), mostHitShapes)] {
			row := numbers{}.with(h.Centre[:]...).with(h.Direction[:]...).with(h.Size[:]...)
			row = row.with(float32(h.Shape), h.Radius, h.Angle)
			if h.Shape == rules.Ray {
				row = row.with(h.Ray[:]...)
			}
			f.Hits = append(f.Hits, row)
		}
	}
	flying := world.Projectiles(nil)
	r.tooManyProjectiles = r.tooManyProjectiles || len(flying) > mostProjectiles
	for _, p := range flying[:min(len(flying), mostProjectiles)] {
		f.Projectiles = append(f.Projectiles, numbers{}.with(p.Position[:]...).with(p.Radius))
	}
	r.numbers += r.scenery.notePlatforms(world.Level(), tick)
	r.frames, r.numbers = append(r.frames, f), r.numbers+f.size()+r.products.note(world, tick)
}

func (r *Recorder) actorRow(t *track, tick int) numbers {
	world := r.match.World()
	s, err := world.State(t.id)
	if err != nil {
		return nil
	}
	row := make(numbers, 0, atResources+len(t.Resources))
	row = row.with(s.Position[:]...).with(s.Velocity[:]...).with(s.Facing[:]...)
	row = row.with(s.Health, float32(s.Score), float32(s.Carrying))
	row = row.with(float32(r.words.number(s.Mode)), float32(r.words.number(s.Action)), float32(s.ActionTicks))
	a := actorOf(world, t.id)
	row = row.with(float32(r.bodyNumber(a, s.Crouching)))
	for _, name := range t.resources {
		points := float64(lacking)
		if a.Character().ResourceSlot(name) >= 0 {
			points, _ = world.Resource(t.id, name)
		}
		row = append(row, thousandths(points))
	}
	if position, ok := t.predicted(tick); ok {
		row = row.with(position[:]...)
	}
	return row
}
