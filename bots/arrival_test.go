package bots_test

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/riposte-sim/riposte/internal/simtest"
	"github.com/riposte-sim/riposte/level"
	"github.com/riposte-sim/riposte/paths"
	"github.com/riposte-sim/riposte/sim"
)

var seeds = flag.Int("seeds", 6, "how many random levels each property is tried on")

// walkers all fit through 1.4 m, step up 0.3 m, and jump 1.2 m up or 2 m across.
const walkers = `
plain: {}
small: {body: {radius: 0.25, height: 1, step: 0.3}}
wide: {body: {radius: 0.6, height: 2.2}}
skater: {movement: {ground_speed: 8, ground_acceleration: 25, air_speed: 7, air_acceleration: 30}}
stiff: {movement: {air_acceleration: 0}}
shaped:
  movement: {fall_gravity_scale: 1.8, apex: {speed: 2, gravity_scale: 0.5}, air_speed: 6}
  actions: {jump: {launch: {up: 11}, release_cut: 0.4}}
`

var fighters = []string{"brawler", "mage", "charger"}

var walkerNames = []string{"plain", "small", "wide", "skater", "stiff", "shaped"}

func box(x0, y0, z0, x1, y1, z1 float32) level.Box {
	return level.Box{Volume: level.Volume{Min: mgl32.Vec3{x0, y0, z0}, Max: mgl32.Vec3{x1, y1, z1}}}
}

func between(random *rand.Rand, low, high float32) float32 { return low + random.Float32()*(high-low) }

func eachSeed(t *testing.T, try func(t *testing.T, seed int, random *rand.Rand)) {
	for seed := range *seeds {
		t.Run(fmt.Sprint(seed), func(t *testing.T) { try(t, seed, rand.New(rand.NewPCG(uint64(seed), 7))) })
	}
}

// travel wants a complete path, and a bot at its end alive, in twice the time that its length takes
// and some to spare for leaps and tricky ground.
func travel(t *testing.T, game *sim.Game, character string, from, to mgl32.Vec3) (moves [3]int) {
	t.Helper()
	w := game.NewWorld(1)
	id := spawn(w, character, from[0], from[1], from[2])
	path := simtest.Must(simtest.Must(paths.For(game, character)).Find(w.Level(), position(w, id), to, nil))
	if !path.Complete {
		t.Fatalf("%s has no path from %v to %v, but only %v", character, from, to, path.Waypoints)
	}
	seconds, at := float32(8), from
	for _, waypoint := range path.Waypoints {
		seconds, at = seconds+2*waypoint.Position.Sub(at).Len()/6+0.2, waypoint.Position
		moves[waypoint.Move]++
		if waypoint.Move != paths.Walk {
			seconds += 2
		}
	}
	simtest.Check(set.GoTo(w, id, to))
	if !until(w, id, paths.Arrived, int(seconds)) || position(w, id).Sub(to).Len() > 0.75 {
		t.Fatalf("%s from %v is %v at %v, on the path %v", character, from, status(w, id), position(w, id), path.Waypoints)
	}
	return moves
}

// maze has walls 4 m high between square cells, with one way between any two. It returns a cell's middle too.
func maze(random *rand.Rand, cells int, width float32) (level.Definition, func(x, z int) mgl32.Vec3) {
	const wall = 0.3
	corner := mgl32.Vec3{between(random, -50, 0), 0, between(random, -50, 0)}
	open, seen := map[[2]int]bool{}, map[[2]int]bool{}
	var dig func(x, z int)
	dig = func(x, z int) {
		seen[[2]int{x, z}] = true
		for _, i := range random.Perm(4) {
			dx, dz := []int{1, -1, 0, 0}[i], []int{0, 0, 1, -1}[i]
			if min(x+dx, z+dz) >= 0 && max(x+dx, z+dz) < cells && !seen[[2]int{x + dx, z + dz}] {
				open[[2]int{2*x + dx, 2*z + dz}] = true
				dig(x+dx, z+dz)
			}
		}
	}
	dig(0, 0)
	d := level.Definition{Floor: new(float32)}
	for x := 0; x <= cells; x++ {
		for z := 0; z <= cells; z++ {
			x0, z0 := corner[0]+float32(x)*width, corner[2]+float32(z)*width
			if z < cells && !open[[2]int{2*x - 1, 2 * z}] {
				d.Boxes = append(d.Boxes, box(x0, 0, z0, x0+wall, 4, z0+width+wall))
			}
			if x < cells && !open[[2]int{2 * x, 2*z - 1}] {
				d.Boxes = append(d.Boxes, box(x0, 0, z0, x0+width+wall, 4, z0+wall))
			}
		}
	}
	return d, func(x, z int) mgl32.Vec3 {
		return corner.Add(mgl32.Vec3{(float32(x)+0.5)*width + wall/2, 0, (float32(z)+0.5)*width + wall/2})
	}
}

func TestBotsCrossMazes(t *testing.T) {
	eachSeed(t, func(t *testing.T, seed int, random *rand.Rand) {
		d, middle := maze(random, 8, between(random, 1.7, 4))
		travel(t, compile(d, walkers), walkerNames[seed%len(walkerNames)], middle(0, 0), middle(7, 7))
	})
}

func TestABotCrossesAMazeOfHundredsOfMetres(t *testing.T) {
	d, middle := maze(rand.New(rand.NewPCG(1, 1)), 20, 10)
	travel(t, compile(d, walkers), "plain", middle(0, 0), middle(19, 19))
}

// islands is a chain over nothing, with gaps of up to 2 m, each at most 1 m above the last or 5 m beneath it.
func islands(random *rand.Rand, planar bool) (d level.Definition, end mgl32.Vec3) {
	for i := range 10 {
		half := between(random, 0.8, 2.5)
		if axis := 2 * random.IntN(2); i > 0 {
			if planar {
				axis = 0
			}
			last := d.Boxes[i-1].Max
			rise := []float32{0, between(random, 0, 1), between(random, -5, 0)}[random.IntN(3)]
			end[axis], end[1] = last[axis]+between(random, 0, 2-max(rise, 0))+half, end[1]+rise
		}
		d.Boxes = append(d.Boxes, box(end[0]-half, end[1]-9, end[2]-half, end[0]+half, end[1], end[2]+half))
	}
	return d, end
}

func TestBotsJumpAndDropAcrossIslandsAtAnyTickRate(t *testing.T) {
	var moves [3]int
	eachSeed(t, func(t *testing.T, seed int, random *rand.Rand) {
		d, end := islands(random, false)
		for i, name := range walkerNames {
			config := compile(d, walkers).Config()
			config.TickRate = []int{60, 30, 120, 20}[(seed+i)%4]
			made := travel(t, simtest.Must(sim.Compile(config)), name, mgl32.Vec3{}, end)
			moves[paths.Jump], moves[paths.Drop] = moves[paths.Jump]+made[paths.Jump], moves[paths.Drop]+made[paths.Drop]
		}
	})
	if moves[paths.Jump] == 0 || moves[paths.Drop] == 0 {
		t.Errorf("the walks, jumps and drops are %v", moves)
	}
}

func TestBotsInAPlaneCrossIslands(t *testing.T) {
	eachSeed(t, func(t *testing.T, _ int, random *rand.Rand) {
		d, end := islands(random, true)
		end[2] = between(random, -0.5, 0.5)
		travel(t, compile(d, "hero: {movement: {plane: xy}}"), "hero", mgl32.Vec3{0, 0, end[2]}, end)
	})
}

func TestBotsClimbTowersByStairsAndRamps(t *testing.T) {
	const storeys, height, side = 4, 3, 12
	eachSeed(t, func(t *testing.T, seed int, random *rand.Rand) {
		d := level.Definition{Floor: new(float32)}
		for storey := range storeys {
			y, run := float32(storey)*height, between(random, 5, 8)
			z := []float32{-2, side}[storey%2] // the flights are on either side in turn
			d.Boxes = append(d.Boxes, box(0, y+height-0.2, 0, side, y+height, side),
				box(0, y-0.2, z, 2, y, z+2), box(2+run, y+height-0.2, z, side, y+height, z+2))
			if random.IntN(2) == 0 {
				d.Ramps = append(d.Ramps, level.Ramp{Box: box(2, y, z, 2+run, y+height, z+2)})
				continue
			}
			const steps = 12
			for i := float32(0); i < steps; i++ {
				d.Boxes = append(d.Boxes, box(2+run*i/steps, y, z, 2+run, y+height*(i+1)/steps, z+2))
			}
		}
		game, name := compile(d, walkers+"lame: {actions: {jump: null}}"), walkerNames[seed%len(walkerNames)]
		bottom, top := mgl32.Vec3{6, 0, 6}, mgl32.Vec3{6, storeys * height, 6}
		travel(t, game, name, bottom, top)
		travel(t, game, name, top, bottom)
		travel(t, game, "lame", bottom, top)
	})
}

func TestAFighterCrossesIslandsAndFightsWithoutFallingOff(t *testing.T) {
	eachSeed(t, func(t *testing.T, seed int, random *rand.Rand) {
		d, end := islands(random, false)
		w := compile(d, "hero: {health: 1e6}").NewWorld(uint64(seed))
		id, foe := spawn(w, fighters[seed%3], 0, 0, 0), spawn(w, "hero", end[0], end[1], end[2])
		simtest.Check(set.Give(w, id, "fighter"))
		for range 60 * 40 {
			w.Step()
		}
		if simtest.Must(w.State(id)).Dead || simtest.Must(w.State(foe)).Health == 1e6 {
			t.Errorf("it is %v at %v, and its enemy at %v", status(w, id), position(w, id), position(w, foe))
		}
	})
}

// Walls come and go at random, and at last are as they were built, when the maze again has its one way through.
func TestBotsCrossMazesWhoseWallsSwitch(t *testing.T) {
	eachSeed(t, func(t *testing.T, seed int, random *rand.Rand) {
		d, middle := maze(random, 5, between(random, 2, 4))
		for i := range d.Boxes {
			if box := &d.Boxes[i]; box.Min[0] > middle(0, 0)[0] && box.Min[2] > middle(0, 0)[2] &&
				box.Max[0] < middle(4, 4)[0] && box.Max[2] < middle(4, 4)[2] {
				box.Name = fmt.Sprint("wall", i)
			}
		}
		w, from := compile(d, walkers).NewWorld(1), middle(0, 0)
		id, names := spawn(w, walkerNames[seed%len(walkerNames)], from[0], 0, from[2]), w.Level().Pieces()
		simtest.Check(set.GoTo(w, id, middle(4, 4)))
		for range 180 {
			simtest.Check(w.SetEnabled(names[random.IntN(len(names))], random.IntN(2) == 0))
			w.Step()
		}
		for _, name := range names {
			simtest.Check(w.SetEnabled(name, true))
		}
		if !until(w, id, paths.Arrived, 30) {
			t.Errorf("it is %v at %v", status(w, id), position(w, id))
		}
	})
}

// blinking switches a piece on every tick, which must not keep a bot that is far from it from getting anywhere.
var blinking = sim.Extension{Name: "lamp", Systems: []sim.System{{Name: "blink", Run: func(w *sim.World) {
	simtest.Check(w.SetEnabled("lamp", w.Tick()%2 == 0))
}}}}

// jumble is a random level, with a lamp to one side.
func jumble(seed uint64) level.Definition {
	d := simtest.RandomLevel(seed, mgl32.Vec3{})
	d.Boxes = append(d.Boxes, box(9, 0, 9, 10, 1, 10))
	d.Boxes[len(d.Boxes)-1].Name = "lamp"
	return d
}

// In a jumble nothing says which places are joined, but each complete path must be one that can be followed.
func TestBotsFollowEveryCompletePathThroughAJumble(t *testing.T) {
	followed := 0
	eachSeed(t, func(t *testing.T, seed int, random *rand.Rand) {
		d := jumble(uint64(seed))
		game, name := compile(d, walkers), walkerNames[seed%len(walkerNames)]
		if random.IntN(2) == 0 {
			game = compile(d, walkers, blinking)
		}
		followed += followAny(t, game, name, random, mgl32.Vec3{-6, 8, -6}, mgl32.Vec3{6, 8, 6}, 6)
	})
	if followed < 3**seeds {
		t.Errorf("only %d paths are complete", followed)
	}
}

// followAny drops pairs of actors into an area, and has one go to the other wherever there is a path.
func followAny(
	t *testing.T, game *sim.Game, name string, random *rand.Rand, low, high mgl32.Vec3, pairs int,
) (found int) {
	t.Helper()
	for range pairs {
		w := game.NewWorld(1)
		var ends [2]sim.State
		for i := range ends {
			id := spawn(w, name, between(random, low[0], high[0]), high[1], between(random, low[2], high[2]))
			for tick := 0; tick < 300 && !ends[i].Grounded; tick++ {
				w.Step()
				ends[i] = simtest.Must(w.State(id))
			}
		}
		from, to := ends[0].Position, ends[1].Position
		path := simtest.Must(simtest.Must(paths.For(game, name)).Find(w.Level(), from, to, nil))
		if ends[0].Grounded && ends[1].Grounded && path.Complete {
			travel(t, game, name, from, path.Waypoints[len(path.Waypoints)-1].Position)
			found++
		}
	}
	return found
}
