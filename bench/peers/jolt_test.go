package peers

import (
	"encoding/json"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/riposte-sim/riposte/bench/workload"
	"github.com/riposte-sim/riposte/exact"
	"github.com/riposte-sim/riposte/internal/simtest"
	"github.com/riposte-sim/riposte/sim"
)

const lapActorTicks = workload.Roamers * workload.Ticks

// joltFlags has the defines and CPU flags of conda-forge's jolt-physics 5.5.0 for x86-64, which is
// a Distribution build: no asserts, profiler or debug renderer.
const joltFlags = `-std=c++17 -O3 -pthread -ffp-contract=off -mavx2 -mbmi -mpopcnt -mlzcnt -mf16c -mfpmath=sse
	-DNDEBUG -DJPH_SHARED_LIBRARY -DJPH_CROSS_PLATFORM_DETERMINISTIC -DJPH_OBJECT_STREAM -DJPH_USE_AVX2 -DJPH_USE_AVX
	-DJPH_USE_SSE4_1 -DJPH_USE_SSE4_2 -DJPH_USE_LZCNT -DJPH_USE_TZCNT -DJPH_USE_F16C`

// lap is what an engine did in a lap. All but Lowest are means over actors and ticks.
type lap struct {
	Nanoseconds    float64
	Grounded       float64 // from 0 to 1
	Speed          float64 // horizontal, in m/s
	Height, Lowest float64 // of the feet
}

// BenchmarkJolt plays each course in Jolt's CharacterVirtual and in Riposte, by turns. It needs g++:
//
//	micromamba create -p ~/jolt -c conda-forge jolt-physics=5.5.0
//	JOLT_PREFIX=~/jolt go test -C bench/peers -run '^$' -bench Jolt -benchtime 3x
func BenchmarkJolt(b *testing.B) {
	prefix := os.Getenv("JOLT_PREFIX")
	if prefix == "" {
		b.Skip("set JOLT_PREFIX to the folder that holds Jolt's include and lib")
	}
	harness, lib := filepath.Join(b.TempDir(), "harness"), filepath.Join(prefix, "lib")
	output(b, "g++", append(strings.Fields(joltFlags), "jolt/harness.cpp", "-o", harness,
		"-isystem", filepath.Join(prefix, "include"), "-L", lib, "-lJolt", "-Wl,-rpath,"+lib)...)
	courses, err := workload.CoursesWithModels()
	if err != nil {
		b.Fatal(err)
	}
	for _, course := range courses {
		b.Run(course.Name, func(b *testing.B) { race(b, harness, course) })
	}
}

func race(b *testing.B, harness string, course workload.Course) {
	roam := simtest.Must(workload.NewRoam(course))
	file, ours := writeCourse(b, course, roam), watchLap(b, roam)
	layouts := []string{"bodies"}
	if len(course.Level.Boxes) > 1 {
		layouts = append(layouts, "compound")
	} else if course.Name == "terrain" {
		layouts = append(layouts, "heightfield")
	}

	// Jolt is credited with its quickest layout in each round, and Riposte then runs for as long.
	var jolt, riposte float64
	var best lap
	for b.Loop() {
		best.Nanoseconds = math.Inf(1)
		for _, layout := range layouts {
			var theirs lap
			simtest.Check(json.Unmarshal(output(b, harness, file, layout), &theirs))
			if course.Fell(float32(theirs.Lowest)) {
				b.Fatalf("one of Jolt's characters fell out of the level, to %v m", theirs.Lowest)
			}
			if theirs.Nanoseconds < best.Nanoseconds {
				best = theirs
			}
		}
		jolt += best.Nanoseconds
		riposte += timeLaps(b, roam, time.Duration(best.Nanoseconds*lapActorTicks))
	}
	reportDifferences(b, ours, best)
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(jolt/float64(b.N), "jolt-ns/actor-tick")
	b.ReportMetric(riposte/float64(b.N), "riposte-ns/actor-tick")
	b.ReportMetric(jolt/riposte, "times-faster")
}

// reportDifferences gives, beside the timing, how far our crowd is from Jolt's, and says so if they do not play alike.
// It compares crowds and not actors, since two paths part for good at the first corner that the engines round
// differently.
func reportDifferences(b *testing.B, ours, theirs lap) {
	grounded, speed, height := ours.Grounded-theirs.Grounded, ours.Speed/theirs.Speed-1, ours.Height-theirs.Height
	b.ReportMetric(100*grounded, "%-more-grounded")
	b.ReportMetric(100*speed, "%-more-speed")
	b.ReportMetric(height, "m-higher")
	if math.Abs(grounded) > 0.05 || math.Abs(speed) > 0.05 || math.Abs(height) > 0.2 {
		b.Logf("the engines do not play alike, so their work differs:\nRiposte %+.3v\nJolt    %+.3v", ours, theirs)
	}
}

// watchLap takes the figures of a lap in Riposte, all but its time.
func watchLap(b *testing.B, roam *workload.Roam) lap {
	seen, world := lap{Lowest: math.Inf(1)}, roam.World
	for !roam.LapDone() {
		before := slices.Clone(world.Positions())
		simtest.Check(roam.Advance())
		for i, feet := range world.Positions() {
			if world.Modes()[i].Grounded {
				seen.Grounded += 1.0 / lapActorTicks
			}
			moved := feet.Sub(before[i].Vec3)
			seen.Speed += float64(exact.Hypot(moved.X(), moved.Z())) * sim.DefaultTickRate / lapActorTicks
			seen.Height += float64(feet.Y()) / lapActorTicks
			seen.Lowest = min(seen.Lowest, float64(feet.Y()))
		}
	}
	rewind(b, roam)
	return seen
}

// timeLaps returns the nanoseconds per actor and tick of whole laps that fill some time.
func timeLaps(b *testing.B, roam *workload.Roam, atLeast time.Duration) float64 {
	var spent time.Duration
	var laps float64
	for ; spent < atLeast; laps++ {
		start := time.Now()
		for !roam.LapDone() {
			simtest.Check(roam.Advance())
		}
		spent += time.Since(start)
		rewind(b, roam)
	}
	return float64(spent) / laps / lapActorTicks
}

func rewind(b *testing.B, roam *workload.Roam) {
	if err := roam.Rewind(); err != nil {
		b.Fatal(err)
	}
}

func output(b *testing.B, program string, arguments ...string) []byte {
	command := exec.CommandContext(b.Context(), program, arguments...)
	command.Stderr = os.Stderr
	out, err := command.Output()
	if err != nil {
		b.Fatalf("%s: %v\n%s", program, err, out)
	}
	return out
}
