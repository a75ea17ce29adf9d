package scenarios

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/riposte-sim/riposte/internal/bots"
	"github.com/riposte-sim/riposte/level"
	"github.com/riposte-sim/riposte/rules"
)

// formatVersion is the version of the file format that this package reads.
const formatVersion = 1

// File is a scenario as it is written.
type File struct {
	Library `yaml:",inline"`
	// Name defaults to the file's, without its extension.
	Name string `yaml:"name"`
	// TickRate is steps per second. Default 60.
	TickRate int `yaml:"tick_rate" min:"10" max:"240"`
	// Duration is how long the run lasts, at most 24 hours. It rounds up to ticks.
	Duration *rules.Span `yaml:"duration" above:"0"`
	// Until is a condition that ends the run sooner, after the first step on which it holds.
	Until string `yaml:"until"`
	// Seed places groups and drives bots. Default 1.
	Seed     uint64    `yaml:"seed"`
	Actors   []Actor   `yaml:"actors"`
	Products []Product `yaml:"products"`
	// Shop is how products behave.
	Shop rules.Shop `yaml:"shop"`
	// Network has scripts and bots play through clients. Results are the server's.
	Network *Network `yaml:"network"`
	// Expect lists conditions. A run passes if all of them hold.
	Expect []Expect `yaml:"expect"`
	// Metrics names expressions to report at the end.
	Metrics map[string]string `yaml:"metrics"`
	// Sweep is the study that the sweep command makes of it.
	Sweep *Sweep `yaml:"sweep"`
}

// Library is the part of a scenario that an included file may hold.
type Library struct {
	// Version is that of the format. Default 1.
	Version int `yaml:"version"`
	// Include lists files of characters and levels, relative to this one. Later files are laid over
	// earlier ones, and this file over them all.
	Include rules.Names `yaml:"include"`
	// Level, if left out, is a floor at 0. If given, it holds only what it lists.
	Level      *level.Definition    `yaml:"level"`
	Characters map[string]Character `yaml:"characters"`
}

// Character is a character as changes to another: mappings merge, lists replace, and null removes.
type Character struct {
	// Extends names the other. Left out, it is the built-in character of the same name, or else default.
	Extends         string `yaml:"extends"`
	rules.Character `yaml:",inline"`
}

// Actor is one actor or, with a Count, a group of them.
type Actor struct {
	Name string `yaml:"name"`
	// Character names its rules. Default "default".
	Character string `yaml:"character"`
	// Position is where its feet start, in metres. Default [0, 0, 0].
	Position *mgl32.Vec3 `yaml:"position" min:"-8192" max:"8192"`
	// Facing is a direction along X and Z. Default [0, 1].
	Facing *mgl32.Vec2 `yaml:"facing"`
	// Team is any name, spelt alike wherever it is used. Left out, or as none, the actor is on its own.
	Team string `yaml:"team"`
	// Count makes a group, whose members are name[0], name[1] and so on.
	Count *int `yaml:"count" min:"1"`
	// Area scatters the actors at random, in place of a Position.
	Area *Area `yaml:"area"`
	// SpawnAt is when it comes into the world. Left out, it is there from the start.
	SpawnAt *rules.Span `yaml:"spawn_at" min:"0" max:"86400"`
	// SpawnWhen is a condition. It comes after the first step on which that holds, and no sooner than SpawnAt.
	SpawnWhen string `yaml:"spawn_when"`
	// Health is what it starts with, up to its character's. Left out, it is full.
	Health *float32 `yaml:"health" above:"0"`
	// Resources is the points that it starts with, by name.
	Resources map[string]float64 `yaml:"resources" min:"0"`
	// Levels is those of its skills, by action: from 0, not learned, to 5. Default 1.
	Levels map[string]int `yaml:"levels" min:"0" max:"5"`
	// TimingError is the standard deviation of a seeded error in the time of each press of the Script.
	TimingError rules.Span `yaml:"timing_error" min:"0" max:"60"`
	// Script lists its input. All the members of a group follow it.
	Script []bots.Cue `yaml:"script"`
	// Bot plays it, in place of a Script.
	Bot *bots.Definition `yaml:"bot"`
}

// Area is a box, in metres.
type Area struct {
	Min *mgl32.Vec3 `yaml:"min" min:"-8192" max:"8192"`
	Max *mgl32.Vec3 `yaml:"max" min:"-8192" max:"8192"`
}

// Product is one product or, with a Count, a group of them. Each starts on display.
type Product struct {
	Name string `yaml:"name"`
	// Position is its centre, in metres. Default [0, 0, 0].
	Position *mgl32.Vec3 `yaml:"position" min:"-8192" max:"8192"`
	// Count makes a group, whose members are name[0], name[1] and so on.
	Count *int `yaml:"count" min:"1"`
	// Step makes the group a row from Position: it is the metres from each member to the next.
	Step *mgl32.Vec3 `yaml:"step" min:"-8192" max:"8192"`
	// Area scatters the products at random, in place of a Position.
	Area *Area `yaml:"area"`
	// Restock is the time from its being paid for until a new one is in its place. Left out, none comes.
	Restock *rules.Span `yaml:"restock" above:"0" max:"86400"`
	// Price is what it scores when it is paid for.
	Price float32 `yaml:"price" min:"0" max:"1e9"`
}

// Expect is one condition. It has either That or Always.
type Expect struct {
	// At is when That is checked: after that tick's step. Left out, it is the end.
	At *rules.Span `yaml:"at"`
	// That is a condition to check once.
	That string `yaml:"that"`
	// Always is a condition to check after every step.
	Always string `yaml:"always"`
}

// orZero reads a value that may have been left out.
func orZero[T any](given *T) (value T) {
	if given != nil {
		return *given
	}
	return value
}
