package paths_test

import (
	"fmt"
	"log"
	"math"
	"math/bits"
	"math/rand/v2"
	"slices"
	"sync"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/riposte-sim/riposte/ecs"
	"github.com/riposte-sim/riposte/internal/simtest"
	"github.com/riposte-sim/riposte/level"
	"github.com/riposte-sim/riposte/paths"
	"github.com/riposte-sim/riposte/sim"
)

// A site is a level, and the finder for a character in it.
type site struct {
	*paths.Finder
	game *sim.Game
	view level.View
}

func siteOf(d level.Definition, changes string) site {
	built := simtest.Must(level.Build(d))
	game := simtest.Must(sim.Compile(sim.Config{Level: built, Characters: simtest.Characters("hero: " + changes)}))
	return site{simtest.Must(paths.For(game, "hero")), game, built.At(0, 60)}
}

func siteIn(changes, format string, values ...any) site {
	return siteOf(simtest.Level(fmt.Sprintf(format, values...)), changes)
}

func (s site) path(from, to mgl32.Vec3) paths.Path {
	return simtest.Must(s.Find(s.view, from, to, nil))
}

// hardest is the greatest of a complete path's moves, or -1.
func hardest(path paths.Path) (move int) {
	for _, waypoint := range path.Waypoints {
		move = max(move, int(waypoint.Move))
	}
	if !path.Complete {
		return -1
	}
	return move
}

const none, walk, jump, drop = -1, int(paths.Walk), int(paths.Jump), int(paths.Drop)

// The default character steps 0.4 m, and its jump of 9 m/s under 25 m/s² peaks at 1.62 m.
func TestALedgeIsWalkedJumpedOrRefusedByItsHeight(t *testing.T) {
	for _, c := range []struct {
		changes  string
		height   float32
		up, down int
	}{
		{"{}", 0.4, walk, walk}, {"{}", 0.6, jump, drop}, {"{}", 1.55, jump, drop}, {"{}", 1.9, none, drop},
		{"{}", 30, none, drop}, {"{body: {step: 0.7}}", 0.6, walk, walk}, {"{actions: {jump: null}}", 0.6, none, drop},
		{"{actions: {jump: {launch: {up: 15}}}}", 4.3, jump, drop}, {"{stats: {jump_speed: 0.5}}", 0.8, none, drop},
	} {
		s := siteIn(c.changes, "{floor: 0, boxes: [{min: [2, 0, -3], max: [9, %v, 3]}]}", c.height)
		top := mgl32.Vec3{5, c.height, 0}
		up, down := s.path(mgl32.Vec3{}, top), s.path(top, mgl32.Vec3{})
		if hardest(up) != c.up || hardest(down) != c.down || s.Clear(s.view, mgl32.Vec3{}, top) != (c.up == walk) {
			t.Errorf("%+v: the way up is %v, and the way down %v", c, up, down)
		}
	}
}

func TestADropGoesDownAShaftAndInUnderAFloor(t *testing.T) {
	const storeys = `{floor: 0, boxes: [
  {min: [-9, 11.8, -9], max: [0, 12, 9]}, {min: [2, 11.8, -9], max: [9, 12, 9]},
  {min: [-9, 7.8, -9], max: [0, 8, 9]}, {min: [%v, 7.8, -9], max: [9, 8, 9]},
  {min: [-10, 0, -10], max: [-9, 30, 10]}, {min: [9, 0, -10], max: [10, 30, 10]},
  {min: [-10, 0, -10], max: [10, 30, -9]}, {min: [-10, 0, 9], max: [10, 30, 10]}]}`
	top, middle, ground := mgl32.Vec3{-3, 12, 0}, mgl32.Vec3{4, 8, 0}, mgl32.Vec3{4, 0, 0}
	open, shut := siteIn("{actions: {jump: null}}", storeys, 2), siteIn("{actions: {jump: null}}", storeys, 0)
	if hardest(open.path(top, middle)) != drop || hardest(open.path(top, ground)) != drop {
		t.Errorf("with a shaft, the ways down are %v and %v", open.path(top, middle), open.path(top, ground))
	}
	if hardest(shut.path(top, middle)) != drop || hardest(shut.path(top, ground)) != none {
		t.Errorf("with a whole floor, the ways down are %v and %v", shut.path(top, middle), shut.path(top, ground))
	}
}

func TestGamesOnOneLevelShareTheirLatestFinders(t *testing.T) {
	built := simtest.Must(level.Build(simtest.Level("{floor: 0, boxes: [{min: [2, 0, -3], max: [9, 1, 3]}]}")))
	finder := func(format string, value int) *paths.Finder {
		characters := simtest.Characters(fmt.Sprintf("hero: {"+format+"}", value))
		return simtest.Must(paths.For(simtest.Must(sim.Compile(sim.Config{Level: built, Characters: characters})), "hero"))
	}
	const speed = "movement: {ground_speed: %d}"
	first := finder(speed, 20)
	if finder("health: %d, movement: {ground_speed: 20}", 50) != first || finder(speed, 21) == first {
		t.Error("a finder is not shared by just the characters that move alike")
	}
	for other := range 16 {
		finder(speed, 30+other)
	}
	if finder(speed, 20) == first {
		t.Error("a level keeps every finder that it has had")
	}
}

// The default character's jump lasts 0.72 s at 5 m/s, which is 3.6 m. The lattice can lose half a metre at each end.
func TestAGapIsJumpedOnlyWithinReach(t *testing.T) {
	for _, c := range []struct {
		changes string
		gap     float32
		want    int
	}{
		{"{}", 2.7, jump}, {"{}", 4.3, none}, {"{movement: {air_speed: 10, ground_speed: 10}}", 6, jump},
		{"{movement: {air_speed: 2, ground_speed: 2}}", 2.2, none}, {"{movement: {plane: xy}}", 2.7, jump},
	} {
		s := siteIn(c.changes,
			"{boxes: [{min: [-5, -1, -3], max: [2.2, 0, 3]}, {min: [%v, -1, -3], max: [20, 0, 3]}]}", 2.2+c.gap)
		if path := s.path(mgl32.Vec3{}, mgl32.Vec3{15, 0, 0}); hardest(path) != c.want {
			t.Errorf("%+v: the path is %v", c, path)
		}
	}
}

func TestABodyPassesADoorThatItFitsWhereverThatIs(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 10 {
		z := random.Float32()
		for door, want := range map[[2]float32]bool{{0.9, 1.9}: true, {0.75, 1.9}: false, {2, 1.7}: false} {
			s := siteIn("{}", `{boxes: [{min: [-5, -1, -5], max: [9, 0, 5]}, {min: [3, 0, -9], max: [4, 5, %v]},
				{min: [3, 0, %v], max: [4, 5, 9]}, {min: [3, %v, -9], max: [4, 5, 9]}]}`, z, z+door[0], door[1])
			if path := s.path(mgl32.Vec3{0, 0, -3}, mgl32.Vec3{7, 0, -3}); path.Complete != want {
				t.Errorf("through %v at %v, a body of 0.8 by 1.8 m has %v", door, z, path)
			}
		}
	}
}

func TestASlopeIsWalkedUpToTheCharactersLimit(t *testing.T) {
	for limit, want := range map[int]int{40: walk, 30: none} { // the ramp's is 35°
		s := siteIn(fmt.Sprintf("{body: {max_slope: %d}, actions: {jump: null}}", limit),
			"{floor: 0, ramps: [{min: [0, 0, 0], max: [10, 7, 4]}], boxes: [{min: [10, 0, 0], max: [14, 7, 4]}]}")
		if path := s.path(mgl32.Vec3{-3, 0, 9}, mgl32.Vec3{12, 7, 2}); hardest(path) != want {
			t.Errorf("with a limit of %d°, the path is %v", limit, path)
		}
	}
}

// corridor has gates and bridges in turn, numbered from 1, each of which spans it.
func corridor(random *rand.Rand, pieces int) (d level.Definition, length float32) {
	add := func(name string, x0, y0, x1, y1 float32) {
		volume := level.Volume{Min: mgl32.Vec3{x0, y0, -2}, Max: mgl32.Vec3{x1, y1, 2}}
		if y1 > 0 {
			volume.Min[2], volume.Max[2] = -9, 9
		}
		d.Boxes = append(d.Boxes, level.Box{Volume: volume, Piece: level.Piece{Name: name}})
	}
	for i := range pieces {
		ground := 4 + 3*random.Float32()
		add("", length-1, -1, length+ground, 0)
		length += ground
		if i%2 == 0 {
			add(fmt.Sprint("gate", i), length-2, 0, length-1.95+random.Float32(), 4)
		} else {
			add(fmt.Sprint("bridge", i), length, -0.3, length+6, 0)
			length += 7
		}
	}
	add("", length-1, -1, length+3, 0)
	return d, length
}

func TestAPathNeedsEveryGateOffAndEveryBridgeOn(t *testing.T) {
	const pieces = 6
	d, length := corridor(rand.New(rand.NewPCG(3, 4)), pieces)
	for _, changes := range []string{"{}", "{body: {radius: 0.15, height: 1}}", "{movement: {plane: xy}}"} {
		s := siteOf(d, changes)
		for wrong := range 1 << pieces { // a bit for each piece that is in the way
			s.view = s.view.With(func(number int) bool { return (wrong>>(number-1)&1 == 1) == (number%2 == 1) })
			path, stop := s.path(mgl32.Vec3{}, mgl32.Vec3{length, 0, 0}), length
			if wrong != 0 {
				stop = s.view.PieceBounds(bits.TrailingZeros(uint(wrong)) + 1).Min[0]
			}
			end := path.Waypoints[len(path.Waypoints)-1].Position
			if path.Complete != (wrong == 0) || end[0] > stop || end[0] < stop-1.5 {
				t.Fatalf("%s, with %06b in the way, has %v, which should end at %v", changes, wrong, path, stop)
			}
		}
	}
}

func TestPlatformsAreNeitherGroundNorWalls(t *testing.T) {
	s := siteIn("{}", `{boxes: [{min: [-9, -1, -2], max: [2, 0, 2]}, {min: [9, -1, -2], max: [20, 0, 2]}], platforms: [
		{min: [2, -1, -2], max: [9, 0, 2], path: [[0, 9, 0]], speed: 1},
		{name: piston, min: [12, 0, -2], max: [13, 5, 2], path: [[0, 9, 0]], speed: 1}]}`)
	for _, tick := range []int32{0, 200} {
		s.view = s.game.Level().At(tick, 60)
		across, under := s.path(mgl32.Vec3{}, mgl32.Vec3{10, 0, 0}), s.path(mgl32.Vec3{10, 0, 0}, mgl32.Vec3{18, 0, 0})
		if across.Complete || hardest(under) != walk {
			t.Errorf("on tick %d the paths are %v and %v", tick, across, under)
		}
	}
}

func TestPathsLeadInFromAndOutToAnEndlessFloor(t *testing.T) {
	s := siteIn("{}", "{floor: 0, boxes: [{min: [0, 0, -20], max: [1, 4, 20]}]}")
	for _, ends := range [][2]mgl32.Vec3{
		{{-3000, 0, 0}, {3, 0, 0}}, {{3, 0, 0}, {-3000, 0, 5}}, {{-900, 0, 1}, {900, 0, 1}}, {{-90, 0, 50}, {90, 0, 50}},
	} {
		path, at, length := s.path(ends[0], ends[1]), ends[0], float32(0)
		for _, waypoint := range path.Waypoints {
			if _, hit := s.view.Ray(at.Add(mgl32.Vec3{0, 1, 0}), waypoint.Position.Add(mgl32.Vec3{0, 1, 0})); hit {
				t.Errorf("%v goes through the wall", path)
			}
			at, length = waypoint.Position, length+waypoint.Position.Sub(at).Len()
		}
		if !path.Complete || at != ends[1] || length > ends[1].Sub(ends[0]).Len()+50 {
			t.Errorf("from %v the path is %v", ends[0], path)
		}
	}
}

// A survey of all this level would take minutes.
func TestAHugeLevelIsSurveyedOnlyWhereItMustBe(t *testing.T) {
	s := siteIn("{}", `{boxes: [{min: [-4000, -9, -4000], max: [4000, 0, 4000]}, {min: [20, 0, 0], max: [24, 5, 4]},
		{min: [-3, 0, -3], max: [3, 4, -2]}, {min: [-3, 0, 2], max: [3, 4, 3]},
		{min: [-3, 0, -3], max: [-2, 4, 3]}, {min: [2, 0, -3], max: [3, 4, 3]}]}`)
	out, up := s.path(mgl32.Vec3{}, mgl32.Vec3{10, 0, 0}), s.path(mgl32.Vec3{10, 0, 0}, mgl32.Vec3{22, 5, 2})
	if end := out.Waypoints[len(out.Waypoints)-1].Position; out.Complete || up.Complete || end[0] < 1.4 || end[0] > 1.6 {
		t.Errorf("the way out of the pen is %v, and up the pillar %v", out, up)
	}
	if s.Prepare() == nil {
		t.Error("all of it was prepared")
	}
}

func TestAnAnswerDependsOnNoOtherQuestion(t *testing.T) {
	type question struct {
		from, to mgl32.Vec3
		switches uint64
	}
	ask := func(s site, q question) paths.Path {
		s.view = s.view.With(func(number int) bool { return q.switches>>number&1 == 1 })
		return s.path(q.from, q.to)
	}
	random := rand.New(rand.NewPCG(5, 6))
	d := level.Definition{Floor: new(float32)}
	place := func() mgl32.Vec3 { return mgl32.Vec3{40 * random.Float32(), 0, 40 * random.Float32()} }
	for i := range 60 {
		at, size := place(), mgl32.Vec3{1, 4 * random.Float32(), 1}
		size[i%2*2] = 12
		d.Boxes = append(d.Boxes, level.Box{Volume: level.Volume{Min: at, Max: at.Add(size)}})
		if i < 10 {
			d.Boxes[i].Name = fmt.Sprint("wall", i)
		}
	}
	questions, answers, first := make([]question, 200), make([]paths.Path, 200), siteOf(d, "{}")
	for i := range questions { // some share a goal, and there are more goals than a finder remembers
		questions[i] = question{place(), place(), random.Uint64()}
		if i%2 == 1 {
			questions[i].to, questions[i].switches = questions[i-1].to, questions[i-1].switches
		}
		answers[i] = ask(first, questions[i])
	}
	var group sync.WaitGroup
	second := siteOf(d, "{}")
	for range 3 {
		order := random.Perm(len(questions))
		group.Go(func() {
			for _, i := range order {
				if got := ask(second, questions[i]); !slices.Equal(got.Waypoints, answers[i].Waypoints) {
					t.Errorf("%v has %v, and had %v", questions[i], got, answers[i])
				}
			}
		})
	}
	group.Wait()
	for _, answer := range answers {
		if len(answer.Waypoints) > 100 {
			t.Fatalf("a path of %d waypoints goes round in circles: %v", len(answer.Waypoints), answer.Waypoints[:100])
		}
	}
}

// The sum is golden: it is there to be the same on every processor, and changes with any change to the survey.
func TestPathsHaveTheSameBitsEverywhere(t *testing.T) {
	const golden = 0x4e612aa5d6f52468
	var sum uint64
	for seed := range uint64(3) {
		s := siteOf(simtest.RandomLevel(seed, mgl32.Vec3{}), "{}")
		for _, waypoint := range s.path(mgl32.Vec3{-6, 1, -6}, mgl32.Vec3{6, 3, 6}).Waypoints {
			sum = ecs.Mix(sum+uint64(waypoint.Move), ecs.Bytes(waypoint.Position[:]))
		}
	}
	if sum != golden {
		t.Errorf("the sum is %#x", sum)
	}
}

func TestBadArgumentsAreRefused(t *testing.T) {
	s, nowhere := siteIn("{}", "{floor: 0, boxes: [{min: [2, 0, 2], max: [3, 1, 3]}]}"), mgl32.Vec3{float32(math.NaN())}
	world := s.game.NewWorld(1)
	_, noGame := paths.For(nil, "")
	_, noCharacter := paths.For(s.game, "nobody")
	_, noLevel := s.Find(level.View{}, mgl32.Vec3{}, mgl32.Vec3{}, nil)
	_, otherLevel := s.Find(level.Flat().At(0, 60), mgl32.Vec3{}, mgl32.Vec3{}, nil)
	_, noPlace := s.Find(s.view, nowhere, mgl32.Vec3{}, nil)
	_, _, noActor := new(paths.Follower).Steer(world, 0, mgl32.Vec3{})
	_, _, noGoal := new(paths.Follower).Steer(world, simtest.Must(world.Spawn(sim.Actor{})), nowhere)
	errs := []error{noGame, noCharacter, noLevel, otherLevel, noPlace, noActor, noGoal}
	if slices.Contains(errs, nil) || s.Clear(s.view, mgl32.Vec3{}, nowhere) {
		t.Errorf("the errors are %v", errs)
	}
}

func ExampleFinder_Find() {
	ledge := level.Box{Volume: level.Volume{Min: mgl32.Vec3{3, 0, -2}, Max: mgl32.Vec3{7, 1, 2}}}
	built, err := level.Build(level.Definition{Floor: new(float32), Boxes: []level.Box{ledge}})
	if err != nil {
		log.Fatal(err)
	}
	game, err := sim.Compile(sim.Config{Level: built})
	if err != nil {
		log.Fatal(err)
	}
	finder, err := paths.For(game, "default")
	if err != nil {
		log.Fatal(err)
	}
	path, err := finder.Find(game.NewWorld(1).Level(), mgl32.Vec3{}, mgl32.Vec3{5, 1, 0}, nil)
	if err != nil {
		log.Fatal(err)
	}
	for _, waypoint := range path.Waypoints {
		if waypoint.Move != paths.Walk {
			fmt.Println(waypoint.Move, "to a height of", waypoint.Position.Y())
		}
	}
	fmt.Println(path.Complete)
	// Output:
	// jump to a height of 1
	// true
}
