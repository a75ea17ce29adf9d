package components

// Conditions is a set of things that are seldom true of an actor, so that one test rules them all out.
type Conditions uint32

// The conditions. A new one goes last, here and in [ConditionNames].
const (
	// Afloat swimmers are at the surface, from where they can jump.
	Afloat Conditions = 1 << iota
	// Dead actors have no control and start nothing.
	Dead
	// Lost actors fell out of the world, and move no more.
	Lost
	// Pushed spares a velocity set from outside from control, until it has moved the actor once.
	Pushed
	// Coyote actors are in the air because they walked off an edge: see [Footing].
	Coyote
	// Rising actors are in a jump that letting go of its button shortens: see [Footing].
	Rising
	// Riding actors stand on a moving platform: see [Footing].
	Riding
	// AirUsed actors have counted some [AirUses].
	AirUsed
	// Stunned actors have no control, and start only what is for that.
	Stunned
	// Frozen actors are in hit-stop.
	Frozen
	// Hanging actors are held in the air without gravity.
	Hanging
	// Affected actors have some [Effect].
	Affected
	// Aiming actors have an [Aim].
	Aiming
	// Chorded actors have presses in their [Chording].
	Chorded
	// Jolted carts collided hard on this tick, and are about to spill.
	Jolted
	// Carried actors are in the air with the velocity of a platform that they left: see [Carry].
	Carried
	// Blockstunned actors have blocked a hit, and are held in their running action.
	Blockstunned
	// Crouching actors have their shorter body.
	Crouching
	// OnWall actors are in the air beside a wall: see [Posture].
	OnWall
	// Sprinting actors pay for running.
	Sprinting
	// Paced actors run an action at a speed of their own: see [Fighter].
	Paced
	// Cued actors have been told by a reaction to start an action: see [Fighter].
	Cued
	// Bumped actors have reacted to the wall that they are still pressed against.
	Bumped
	// Newborn actors have yet to react to their spawn.
	Newborn
	// Summoned actors have a [Summons].
	Summoned
)

// ConditionNames returns the names that saves know the conditions by, from the lowest bit.
func ConditionNames() []string {
	return []string{
		"afloat", "dead", "lost", "pushed", "coyote", "rising", "riding", "air_used", "stunned", "frozen", "hanging",
		"affected", "aiming", "chorded", "jolted", "carried", "blockstunned", "crouching", "on_wall", "sprinting", "paced",
		"cued", "bumped", "newborn", "summoned",
	}
}

// Status is a condition that ends by itself at a set time. Timers, death, respawn, saves, replication,
// expressions and reports know a status only by its row of the table below.
type Status uint8

// The statuses.
const (
	Stun Status = iota
	Hitstop
	Hang
	Blockstun
	Statuses // how many there are
)

// StatusTraits is a row of the table of statuses.
type StatusTraits struct {
	// Name is what expressions call the status, and Title what reports do.
	Name, Title string
	// Condition holds while the status lasts.
	Condition Conditions
	// TakesControl keeps the stick from turning the actor.
	TakesControl bool
	// OutlastsDeath lets the status run out on a dead actor. A respawn ends every status.
	OutlastsDeath bool

	saveKey string
}

var statusTable = [Statuses]StatusTraits{
	Stun: {Name: "stun", Title: "Stun", Condition: Stunned, TakesControl: true, saveKey: "StunEnd"},
	Hitstop: {
		Name: "hitstop", Title: "Hit-stop", Condition: Frozen, TakesControl: true, OutlastsDeath: true, saveKey: "Thaw",
	},
	Hang: {Name: "hang", Title: "Hang", Condition: Hanging, saveKey: "HangEnd"},
	Blockstun: {
		Name: "blockstun", Title: "Blockstun", Condition: Blockstunned, TakesControl: true, saveKey: "BlockstunEnd",
	},
}

// Traits returns the status's row of the table, which must not be written to.
func (s Status) Traits() *StatusTraits { return &statusTable[s] }

// ConditionsOf is the set of the conditions of the statuses that pass a test.
func ConditionsOf(passes func(*StatusTraits) bool) (set Conditions) {
	for status := range Statuses {
		if passes(status.Traits()) {
			set |= status.Traits().Condition
		}
	}
	return set
}

// StatusEnds is the first tick without each status, by [Status]. That is on the actor's own clock, but for
// hit-stop, which pauses that clock and goes by the world's. An end means something only while its condition holds.
//
// Its length is always odd, so that a new status leaves no padding in a [Fighter].
type StatusEnds [Statuses | 1]LocalTick

// SaveKey is the name under which saves hold a status's end.
func (StatusEnds) SaveKey(status int) string {
	if status == int(Statuses) {
		return "Spare[0]" // as an item, so that it is never taken for a status that was renamed
	}
	return statusTable[status].saveKey
}
