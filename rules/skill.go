package rules

import "github.com/riposte-sim/riposte/components"

// ByLevel is a value for each level of a skill, from 1. The last stands for the levels above it.
// In a file, one value may stand without brackets.
type ByLevel[T float32 | float64 | Span | Formula] []T

// At returns the value at a level, or zero if there is none.
func (b ByLevel[T]) At(level components.SkillLevel) (value T) {
	if len(b) == 0 {
		return value
	}
	return b[min(max(int(level), 1), len(b))-1]
}

// Channel makes an action last while its button is held.
type Channel struct {
	// Max is the longest that it charges. With forever, it goes on until the button is let go.
	Max Span `yaml:"max" above:"0" max:"240" or:"forever"`
	// AtMax is "end", the default, or "hold" to go on until the button is let go.
	AtMax string `yaml:"at_max" oneof:"end,hold"`
	// Pulse is the time between its hits, which land afresh each time.
	Pulse Span `yaml:"pulse" min:"0" max:"240"`
}

// Growth is what a follow-up gains for each second that the channel before it was charged.
type Growth struct {
	// Duration in seconds.
	Duration float32 `yaml:"duration" min:"0" max:"100"`
	// Damage of each hit.
	Damage float32 `yaml:"damage" min:"0" max:"1e6"`
}

// Homing rushes at the action's target, and finishes on reaching it.
type Homing struct {
	// Speed in m/s.
	Speed float32 `yaml:"speed" above:"0" max:"10000"`
	// Tracking is the share of the gap to the target that the goal closes in 1/60 s. Default 0.3.
	Tracking *float32 `yaml:"tracking" min:"0" max:"1"`
}

// Motion is stick directions that must come, in order, before a press.
type Motion struct {
	// Stick lists them. Up is the stick's second axis, and right its first, +X. Forward and back go by the facing.
	Stick Names `yaml:"stick" oneof:"up,down,left,right,up_left,up_right,down_left,down_right,neutral,forward,back,up_forward,up_back,down_forward,down_back"` //nolint:lll // a tag is one line
	// Within is the longest from the first of them to the press. Default 0.3s.
	Within Span `yaml:"within" min:"0" max:"10"`
	// Mirror also accepts left and right swapped, and forward and back.
	Mirror bool `yaml:"mirror"`
}
