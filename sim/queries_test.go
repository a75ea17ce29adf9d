package sim_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/riposte-sim/riposte/internal/simtest"
	"github.com/riposte-sim/riposte/level"
	"github.com/riposte-sim/riposte/sim"
)

func idsOf(found []sim.Sighting, err error) (ids []sim.ID) {
	for _, seen := range simtest.Must(found, err) {
		ids = append(ids, seen.ID)
	}
	return ids
}

func TestRayFindsTheFirstActorThatItsFilterKeeps(t *testing.T) {
	walled := simtest.Must(level.Build(simtest.Level("{floor: 0, boxes: [{min: [12, 0, -5], max: [13, 5, 5]}]}")))
	s := simtest.NewStage(t, sim.Config{Level: walled}, sim.Actor{Team: 1})
	at := func(x float32, team sim.Team) sim.ID { return s.Add(sim.Actor{Position: mgl32.Vec3{x}, Team: team}).ID }
	hidden, enemy, ally, dead := at(20, 3), at(10, 2), at(5, 1), at(2, 2)
	simtest.Check(s.Kill(dead))
	from, to := mgl32.Vec3{0, 1, 0}, mgl32.Vec3{30, 1, 0}
	for i, c := range []struct {
		filter   sim.Filter
		want     sim.ID
		distance float64
	}{
		{sim.Filter{}, s.ID, 0}, {sim.Filter{Except: s.ID}, ally, 4.6}, {sim.Filter{AlliesOf: s.ID}, ally, 4.6},
		{sim.Filter{EnemiesOf: s.ID}, enemy, 9.6}, {sim.Filter{Team: 3}, hidden, 19.6},
		{sim.Filter{Team: 3, Walls: true}, 0, 12},
		{sim.Filter{Accept: func(seen sim.Sighting) bool { return seen.Position[0] > 7 }}, enemy, 9.6},
		{sim.Filter{Team: 9}, 0, 30},
	} {
		hit := simtest.Must(s.ActorOnRay(from, to, c.filter))
		if hit.ID != c.want || c.distance > 0 && hit.ID != 0 && hit.Normal != (mgl32.Vec3{-1, 0, 0}) {
			t.Errorf("ray %d gave %+v, want %v", i, hit, c.want)
		}
		s.Near("the distance", hit.Distance, c.distance, 1e-3)
		s.Near("the point", hit.Point[0], c.distance, 1e-3)
	}
	got := idsOf(s.ActorsInSphere(mgl32.Vec3{9, 1, 0}, 50, sim.Filter{Walls: true}, nil))
	if !slices.Equal(got, []sim.ID{enemy, ally, s.ID}) {
		t.Errorf("in sight are %v", got)
	}
	down := simtest.Must(s.ActorOnRay(mgl32.Vec3{5, 9, 0}, mgl32.Vec3{5, 0, 0}, sim.Filter{}))
	s.Near("a ray from above", down.Distance, 9-1.8, 1e-4)
	expectError(t, errorOf(s.ActorOnRay(from, mgl32.Vec3{nan}, sim.Filter{})), "the point")
	expectError(t, errorOf(s.ActorsInSphere(from, nan, sim.Filter{}, nil)), "the radius")
	expectError(t, errorOf(s.ActorsInBox(from, to, sim.Filter{EnemiesOf: 99}, nil)), "no such entity")
}

// gapTo is the least distance from a default body to a shape, which is given as the distance from a point to it.
func gapTo(feet mgl32.Vec3, distance func(mgl32.Vec3) float32) float32 {
	least := float32(math.MaxFloat32)
	for height := float32(0.4); height < 1.41; height += 0.02 {
		least = min(least, distance(feet.Add(mgl32.Vec3{0, height, 0})))
	}
	return least - 0.4
}

func TestQueriesFindWhomAScanOfEverybodyWould(t *testing.T) {
	const unsure = 0.02 // m, from the steps in gapTo
	random := rand.New(rand.NewPCG(1, 2))
	point := func() mgl32.Vec3 {
		return mgl32.Vec3{random.Float32()*80 - 40, random.Float32() * 3, random.Float32()*80 - 40}
	}
	w, touched := simtest.Must(sim.Compile(sim.Config{})).NewWorld(1), 0
	compare := func(got []sim.ID, distance func(mgl32.Vec3) float32) {
		t.Helper()
		for i, id := range w.IDs() {
			gap, first := gapTo(w.Positions()[i].Vec3, distance), slices.Index(got, id)
			if mgl32.Abs(gap) > unsure && (gap < 0) != (first >= 0) || first >= 0 && slices.Contains(got[first+1:], id) {
				t.Fatalf("%v has a gap of %v, and the query found %v", id, gap, got)
			}
		}
		touched += len(got)
	}
	for round := range 500 {
		id := simtest.Must(w.Spawn(sim.Actor{Position: point()}))
		simtest.Check(w.SetInput(id, sim.Input{Move: mgl32.Vec2{1, 0}}))
		switch other := w.IDs()[random.IntN(len(w.IDs()))]; round % 30 {
		case 0:
			w.Step()
		case 15:
			simtest.Check(w.Remove(other))
		default:
			simtest.Check(w.Teleport(other, point()))
		}
		from, to, radius := point(), point(), float32(random.IntN(3))*random.Float32()*3
		way := to.Sub(from)
		compare(idsOf(w.ActorsInCapsule(from, to, radius, sim.Filter{}, nil)), func(p mgl32.Vec3) float32 {
			return p.Sub(from).Sub(way.Mul(mgl32.Clamp(p.Sub(from).Dot(way)/way.Dot(way), 0, 1))).Len() - radius
		})
		compare(idsOf(w.ActorsInBox(from, to, sim.Filter{}, nil)), func(p mgl32.Vec3) float32 {
			for axis := range p {
				p[axis] -= mgl32.Clamp(p[axis], min(from[axis], to[axis]), max(from[axis], to[axis]))
			}
			return p.Len()
		})
		hit := simtest.Must(w.ActorOnRay(from, to, sim.Filter{}))
		short := from.Add(way.Normalize().Mul(hit.Distance - unsure))
		if before := idsOf(w.ActorsInCapsule(from, short, 0, sim.Filter{}, nil)); hit.Distance > unsure && len(before) > 0 {
			t.Fatalf("a ray passed %v on its way to %+v", before, hit)
		}
		gap := gapTo(hit.Position, func(p mgl32.Vec3) float32 { return p.Sub(hit.Point).Len() })
		if hit.ID != 0 && gap > unsure {
			t.Fatalf("%+v is %v m from its actor", hit, gap)
		}
	}
	if touched < 5000 {
		t.Errorf("the shapes touched only %d actors", touched)
	}
}

func TestQueriesDoNotShowTheOrderOfSpawning(t *testing.T) {
	actors := []sim.Actor{
		{Position: mgl32.Vec3{-2}}, {Position: mgl32.Vec3{0, 0, -2}}, {Position: mgl32.Vec3{2}, Health: 5},
		{Position: mgl32.Vec3{2}, Health: 6}, {Position: mgl32.Vec3{3}},
	}
	for seed := range uint64(8) {
		shuffled := slices.Clone(actors)
		random := rand.New(rand.NewPCG(seed, 0))
		random.Shuffle(len(actors), func(i, j int) { shuffled[i], shuffled[j] = shuffled[j], shuffled[i] })
		w := simtest.Must(sim.Compile(sim.Config{})).NewWorld(1)
		simtest.Must(w.SpawnAll(shuffled))
		same := func(seen sim.Sighting, a sim.Actor) bool {
			return seen.Position == a.Position && (a.Health == 0 || a.Health == seen.Health)
		}
		found := simtest.Must(w.ActorsInSphere(mgl32.Vec3{}, float32(math.Inf(1)), sim.Filter{}, nil))
		hit := simtest.Must(w.ActorOnRay(mgl32.Vec3{0, 1, 0}, mgl32.Vec3{9, 1, 0}, sim.Filter{}))
		if !slices.EqualFunc(found, actors, same) || hit.Health != 5 {
			t.Errorf("found %v, and hit %v", found, hit)
		}
	}
}

func TestPlainSystemsQueryThePresentAndParallelOnesTheLastTick(t *testing.T) {
	const count, speed = 2500, 600 // 10 m in a tick
	look := func(name, after string, parallel bool, x float32) sim.System {
		return sim.System{Name: name, After: after, Parallel: parallel, Run: func(w *sim.World) {
			for i, id := range w.IDs() {
				centre := mgl32.Vec3{x, 6, w.Positions()[i].Vec3[2]}
				if got := idsOf(w.ActorsInSphere(centre, 1, sim.Filter{}, nil)); !slices.Equal(got, []sim.ID{id}) {
					t.Errorf("%s found %v in place of %v", name, got, id)
					return
				}
			}
		}}
	}
	w := simtest.Must(sim.Compile(with(
		look("early", "input", false, 0), look("shares", "movement", true, 0), look("late", "movement", false, 10),
	))).NewWorld(1)
	w.Watch()
	w.SetWorkers(3)
	for i := range count {
		id := simtest.Must(w.Spawn(sim.Actor{Position: mgl32.Vec3{0, 5, float32(3 * i)}}))
		simtest.Check(w.Launch(id, mgl32.Vec3{speed}))
	}
	w.Step()
}

func BenchmarkActorOnRay(b *testing.B) {
	for _, side := range []int{30, 300} {
		b.Run(fmt.Sprint(side*side), func(b *testing.B) {
			actors := make([]sim.Actor, side*side)
			for i := range actors {
				actors[i].Position = mgl32.Vec3{float32(i % side * 3), 0, float32(i / side * 3)}
			}
			w := simtest.Must(sim.Compile(sim.Config{})).NewWorld(1)
			simtest.Must(w.SpawnAll(actors))
			for b.Loop() { // between two rows, so that it meets nobody
				simtest.Must(w.ActorOnRay(mgl32.Vec3{0, 1, 31.5}, mgl32.Vec3{50, 1, 31.5}, sim.Filter{}))
			}
		})
	}
}
