package rules

// Effect lasts for a time on an actor. The same effect again renews it.
type Effect struct {
	// Name makes effects of different actions the same one. Left out, it is the action's.
	Name string `yaml:"name"`
	// Duration is how long it lasts. With forever it is equipment, which stays until it is removed or its bearer dies.
	Duration Span `yaml:"duration" above:"0" max:"86400" or:"forever"`
	// Stacks is the most of it that an actor has. Each counts in full, and a new one renews them all. Default 1.
	Stacks int `yaml:"stacks" min:"0" max:"1000"`
	// Tags are the bearer's while it lasts.
	Tags Names `yaml:"tags"`
	// Forbids keeps actions with any of these tags from starting, and interrupts one that runs.
	Forbids Names `yaml:"forbids"`

	// Add is added to stats, by name.
	Add map[string]ByLevel[float64] `yaml:"add" min:"-1e9" max:"1e9"`
	// Scale multiplies stats, by name, after all that is added.
	Scale map[string]ByLevel[float64] `yaml:"scale" min:"0" max:"1e6"`
	// Speed is short for a scale of move_speed.
	Speed *float32 `yaml:"speed" min:"0" max:"10"`
	// Shield is damage that is absorbed before health is lost.
	Shield Amount `yaml:"shield" min:"0" max:"1e9"`
	// Heal is health per second.
	Heal Amount `yaml:"heal" min:"0" max:"1e9"`
	// Damage is per second.
	Damage Amount `yaml:"damage" min:"0" max:"1e9"`

	// Reactions are the bearer's while it lasts.
	Reactions Reactions `yaml:"reactions"`
}
