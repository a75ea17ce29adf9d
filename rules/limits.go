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

const (
	// MaxChain is how many reactions can set each other off in a row. One more does not happen.
	MaxChain = 8
	// MaxChained is the most reactions of one actor's that other reactions set off in one chain.
	MaxChained = 256
	// MaxSummons is the most summons that one actor has, with those of its summons.
	MaxSummons = 100

	// maxOutcomes and maxNames are what an event and the engine's tables have room for.
	maxOutcomes = 255
	maxNames    = 65_535
	// maxKeyframes is a minute of animation at 60 frames a second.
	maxKeyframes = 3600
)
