// Wallrun adds a movement mode to the engine, and gets every headless command with it:
//
//	go run ./examples/wallrun run examples/wallrun/gap.yaml
package main

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/riposte-sim/riposte/cli"
	"github.com/riposte-sim/riposte/exact"
	"github.com/riposte-sim/riposte/rules"
	"github.com/riposte-sim/riposte/sim"
)

func main() { cli.Main(Extension()) }

// Settings is the wallrun section of a character file. A character without one cannot wall-run.
type Settings struct {
	// Speed along the wall, in m/s.
	Speed float32 `yaml:"speed" above:"0" max:"100"`
	// Reach is the widest gap to the wall, in metres.
	Reach float32 `yaml:"reach" above:"0" max:"2"`
	// Duration is the longest that a run lasts.
	Duration rules.Span `yaml:"duration" above:"0" max:"60"`
}

// Run is an actor's state. The engine saves, restores and hashes it.
type Run struct {
	// Until is the tick on which the run ends. It is 0 again on the ground: there is one run a jump.
	Until sim.Tick
}

var (
	section = rules.NewSection("wallrun", Settings{Speed: 8, Reach: 0.2, Duration: rules.Seconds(1)})
	runs    = sim.NewComponent[Run]("WallRun")
)

// Extension lets an actor run level along a wall, from the top of a jump, while the stick points along it.
func Extension() sim.Extension {
	return sim.Extension{
		Name:       "wallrun",
		Components: []sim.ComponentType{runs},
		Sections:   []rules.SectionType{section},
		Modes:      []sim.Mode{{Name: "wallrun", Enter: enter, Drive: drive}},
	}
}

func enter(m *sim.Motion) bool {
	run, _ := runs.Of(m.World, m.ID) // a mode can always reach its own actor
	if m.Grounded {
		run.Until = 0
	}
	if m.Grounded || m.Busy || run.Until != 0 || m.Velocity.Y() > 0 {
		return false
	}
	settings, able := sim.Settings(m.World, section, m.ID)
	if !able {
		return false
	}
	_, ok := alongWall(m, settings.Reach)
	if ok {
		run.Until = m.World.Tick() + sim.Tick(settings.Duration.Up(m.World.Game().TickRate()))
	}
	return ok
}

func drive(m *sim.Motion) bool {
	run, _ := runs.Of(m.World, m.ID)
	settings, _ := sim.Settings(m.World, section, m.ID)
	direction, ok := alongWall(m, settings.Reach)
	if !ok || m.World.Tick() >= run.Until {
		return false
	}
	m.Velocity = exact.Scale(direction, settings.Speed) // package exact gives the same bits everywhere
	return true
}

// alongWall finds the way along the nearest wall, if the stick points mostly that way.
func alongWall(m *sim.Motion, reach float32) (direction mgl32.Vec3, ok bool) {
	const mostLean, leastStick = 0.2, 0.5
	upright := func(normal mgl32.Vec3, _ bool) bool { return mgl32.Abs(normal.Y()) < mostLean }
	wall, ok := m.Level.Nearest(m.Body, reach, upright)
	along := exact.Unit2(mgl32.Vec2{-wall.Normal.Z(), wall.Normal.X()})
	push := exact.Dot2(along, m.Stick)
	if push < 0 {
		along, push = exact.Scale2(along, -1), -push
	}
	return mgl32.Vec3{along[0], 0, along[1]}, ok && push >= leastStick
}
