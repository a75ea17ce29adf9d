package spatial

import (
	"cmp"
	"math"
	"math/rand/v2"
	"slices"
	"sync"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
)

type layout func(random *rand.Rand, count int) mgl32.Vec3

func around(random *rand.Rand, spread float32) float32 { return (random.Float32()*2 - 1) * spread }

var layouts = map[string]layout{
	"crowd": func(r *rand.Rand, count int) mgl32.Vec3 {
		side := float32(2 * math.Sqrt(float64(count)))
		return mgl32.Vec3{around(r, side), around(r, 1), around(r, side)}
	},
	"spot": func(*rand.Rand, int) mgl32.Vec3 { return mgl32.Vec3{3, 0, -7} },
	"heap": func(r *rand.Rand, _ int) mgl32.Vec3 {
		return mgl32.Vec3{around(r, 0.5), around(r, 0.5), around(r, 0.5)}
	},
	"column": func(r *rand.Rand, _ int) mgl32.Vec3 { return mgl32.Vec3{1, around(r, 500), 1} },
	"line":   func(r *rand.Rand, _ int) mgl32.Vec3 { return mgl32.Vec3{around(r, 8000), 0, 5} },
	"lattice of piles": func(r *rand.Rand, _ int) mgl32.Vec3 {
		return mgl32.Vec3{float32(r.IntN(5)), float32(r.IntN(2)), float32(r.IntN(5))}
	},
	"two camps": func(r *rand.Rand, _ int) mgl32.Vec3 {
		return mgl32.Vec3{around(r, 100) + float32(r.IntN(2)*4000-2000), 0, around(r, 100)}
	},
}

// teamings give a point its team.
var teamings = map[string]func(r *rand.Rand, at mgl32.Vec3) uint16{
	"none":    func(*rand.Rand, mgl32.Vec3) uint16 { return 0 },
	"one":     func(*rand.Rand, mgl32.Vec3) uint16 { return 1 },
	"two":     func(r *rand.Rand, _ mgl32.Vec3) uint16 { return uint16(1 + r.IntN(2)) },
	"many":    func(r *rand.Rand, _ mgl32.Vec3) uint16 { return uint16(r.IntN(1000)) },
	"by side": func(_ *rand.Rand, at mgl32.Vec3) uint16 { return uint16(2 + math.Copysign(1, float64(at[0]))) },
	"a few spies": func(r *rand.Rand, _ mgl32.Vec3) uint16 {
		return uint16(2 - min(r.IntN(50), 1))
	},
}

// populate makes points, of which some share is absent, and a finder of them.
func populate(r *rand.Rand, count int, place, teaming string, absent float64) (*Finder, []entry) {
	entries := make([]entry, count)
	f := &Finder{Describe: func(row int32) Traits { return entries[row].Traits }}
	for row, id := range r.Perm(count) {
		at := layouts[place](r, count)
		f.AddMember(&at, int32(row), teamings[teaming](r, at))
		entries[row] = entry{f.added[row], Traits{Rank: r.Uint64N(3), ID: uint32(id), Absent: r.Float64() < absent}}
	}
	f.Build(4)
	return f, entries
}

// searchAll answers a query by its definition.
func searchAll(entries []entry, q *Query, wanted int, rise float32) (all []Neighbour) {
	for _, e := range entries {
		to := e.Position().Sub(q.From)
		xx, yy, zz := float32(to[0]*to[0]), float32(to[1]*to[1]*rise), float32(to[2]*to[2])
		inside := xx+zz <= q.Radius*q.Radius && mgl32.Abs(to[1]) <= q.Height
		present := !e.Absent && (q.Except == nil || e.Row != *q.Except)
		if inside && present && (q.Team == 0 || e.Team != q.Team) && (q.Accept == nil || q.Accept(e.Point)) {
			all = append(all, Neighbour{e, xx + yy + zz})
		}
	}
	slices.SortFunc(all, func(a, b Neighbour) int {
		return cmp.Or(cmp.Compare(a.Square, b.Square), cmp.Compare(a.X, b.X), cmp.Compare(a.Z, b.Z),
			cmp.Compare(a.Y, b.Y), cmp.Compare(a.Rank, b.Rank), cmp.Compare(a.ID, b.ID))
	})
	return all[:min(wanted, len(all))]
}

func randomQuery(r *rand.Rand, from mgl32.Vec3) *Query {
	sizes := []float32{0, 1, 2, 30, 1e5, 1e5}
	q := &Query{From: from, Team: uint16(r.IntN(3))}
	q.Radius, q.Height = sizes[r.IntN(len(sizes))], sizes[r.IntN(len(sizes))]
	if r.IntN(3) == 0 {
		q.From = from.Add(mgl32.Vec3{around(r, 50), around(r, 1), around(r, 50)})
	}
	if r.IntN(2) == 0 {
		q.Except = new(r.Int32N(9))
	}
	if r.IntN(2) == 0 {
		return q
	}
	refused, west := r.Int32N(10), from[0]-float32(r.IntN(2)*9000)
	q.Accept = func(p Point) bool { return p.Row%7 != refused && p.X >= west }
	q.Reaches = func(_, high mgl32.Vec3) bool { return high[0] >= west }
	return q
}

func TestFinderFindsWhatASearchOfAllDoes(t *testing.T) {
	for place := range layouts {
		for teaming := range teamings {
			r := rand.New(rand.NewPCG(uint64(len(place)), uint64(len(teaming))))
			for _, count := range []int{0, 5, 9, 40, 300 + r.IntN(900)} {
				f, entries := populate(r, count, place, teaming, []float64{0, 0.2, 0.99}[r.IntN(3)])
				var searchers sync.WaitGroup
				for seed := range uint64(2) {
					searchers.Go(func() {
						r := rand.New(rand.NewPCG(seed, uint64(count)))
						for range 60 {
							q, wanted := randomQuery(r, layouts[place](r, count)), 1+r.IntN(2)*r.IntN(20)
							got, want := f.Nearest(q, make([]Neighbour, wanted)), searchAll(entries, q, wanted, 1)
							if !slices.Equal(got, want) {
								t.Errorf("%d, %s, %s, %+v:\ngot  %v\nwant %v", count, place, teaming, q, got, want)
								return
							}
						}
					})
				}
				searchers.Wait()
			}
		}
	}
}

func TestClosestIsTheNearestWheneverItIsSettled(t *testing.T) {
	settles := 0
	for place := range layouts {
		r := rand.New(rand.NewPCG(uint64(len(place)), 7))
		for _, count := range []int{0, 5, 9, 40, 600} {
			f, entries := populate(r, count, place, "two", 0)
			for range 200 {
				q := randomQuery(r, layouts[place](r, count))
				q.Height, q.Accept, q.Except = q.Radius, nil, new(r.Int32N(9))
				want := int32(none)
				if all := searchAll(entries, q, 1, 1); len(all) > 0 && all[0].Square <= q.Radius*q.Radius {
					want = all[0].Row
				}
				got, settled := f.Closest(&q.From, q.Radius, *q.Except, q.Team)
				if settled && got != want {
					t.Fatalf("%d, %s, %+v: got %d, want %d", count, place, q, got, want)
				}
				if settled && got != none {
					settles++
				}
			}
		}
	}
	if settles == 0 {
		t.Error("it never found a point")
	}
}

func TestIndexFindsWhatASearchOfAllDoesAsPointsComeAndGo(t *testing.T) {
	const keys = 600
	for name, place := range layouts {
		r := rand.New(rand.NewPCG(2, uint64(len(name))))
		var index Index
		index.Reset(keys, 0)
		entries, throughTree := make([]entry, keys), 0
		put := func(key int32) {
			at, rank := place(r, keys), r.Uint32N(3)
			index.Put(key, &at, rank)
			entries[key] = newEntry(key, at[0], at[1], at[2], rank)
		}
		for key := range int32(keys) {
			put(key)
		}
		for range 1500 {
			q, wanted := randomQuery(r, place(r, keys)), 1+r.IntN(2)*r.IntN(20)
			q.Team = 0
			got, want := index.Nearest(q, make([]Neighbour, wanted)), searchAll(entries, q, wanted, 0)
			if !slices.Equal(got, want) {
				t.Fatalf("in a %s, %+v:\ngot  %v\nwant %v", name, q, got, want)
			}
			if r.IntN(150) == 0 {
				put(r.Int32N(keys))
			} else if len(got) > 0 && r.IntN(2) == 0 {
				index.Drop(got[0].Row)
				entries[got[0].Row].Absent = true
			}
			if index.tree.built.Load() {
				throughTree++
			}
		}
		if throughTree == 0 {
			t.Errorf("a %s never needed the tree", name)
		}
	}
}

// mostGrowth is how much more work a search may be among ten times the points. A look at all would be 10. The
// worst layouts have many points about equally far, as on the rim of a hole, which grows as the root of 10.
const mostGrowth = 3.2

func grew(small, large int) bool { return float64(large) > mostGrowth*float64(max(small, freeWork)) }

func TestWorkOfASearchHardlyGrows(t *testing.T) {
	for place := range layouts {
		for teaming := range teamings {
			for _, kind := range []struct {
				wanted int
				absent float64
			}{{1, 0}, {16, 0}, {1, 0.99}} {
				meanWork := func(count int) (work int) {
					f, entries := populate(rand.New(rand.NewPCG(3, 3)), count, place, teaming, kind.absent)
					best := make([]Neighbour, kind.wanted)
					askers := entries[:count/10]
					for _, e := range askers {
						q := Query{From: e.Position(), Radius: 1e5, Height: 1e5, Team: e.Team}
						s := search{Query: &q, best: best, rise: 1}
						f.run(&s)
						work += s.work
					}
					return work / len(askers)
				}
				if small, large := meanWork(2000), meanWork(20_000); grew(small, large) {
					t.Errorf("in a %s, teams %s, %+v: work grew from %d to %d", place, teaming, kind, small, large)
				}
			}
		}
	}
}

func TestWorkOfTakingTheNearestHardlyGrows(t *testing.T) {
	for name, place := range layouts {
		meanWork := func(count int) (work int) {
			r := rand.New(rand.NewPCG(4, 4))
			var index Index
			index.Reset(count, count)
			for key := range int32(count) {
				index.Put(key, new(place(r, count)), 0)
			}
			for range count {
				s := search{Query: &Query{Radius: 1e5, Height: 1e5}, best: make([]Neighbour, 1)}
				index.run(&s)
				index.Drop(s.best[0].Row)
				work += s.work
			}
			if index.count != 0 {
				t.Errorf("%d of a %s were never found", index.count, name)
			}
			return work / count
		}
		if small, large := meanWork(2000), meanWork(20_000); grew(small, large) {
			t.Errorf("in a %s, work grew from %d to %d", name, small, large)
		}
	}
}
