package rules

// These are the limits of a tick rate, in Hz.
const (
	MinTickRate = 10
	MaxTickRate = 240
)

// MaxModes is the most modes that a game has, the built-in ones included.
const MaxModes = 24

// maxMotions is the most actions with a motion that one character has.
const maxMotions = 30
