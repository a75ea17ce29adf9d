package compiled

import (
	"github.com/riposte-sim/riposte/components"
	"github.com/riposte-sim/riposte/ecs"
	"github.com/riposte-sim/riposte/rules"
)

// RuleSet is a game's characters as the systems read them: numbers in place of names, and ticks in
// place of spans. It is immutable.
type RuleSet struct {
	TickRate int
	// Dt is the length of a tick in seconds.
	Dt float32
	// Characters is the characters, sorted by name.
	Characters []Character
	// Actions is every action of every kind, by [components.ActionID].
	Actions []Action
	// Buttons and ModeNames are by [components.Button] and [components.Mode].
	Buttons, ModeNames []string
	// Buffered and Holding are those of all the kinds.
	Buffered, Holding components.Buttons
	// ExtensionButtons is the buttons that extensions read.
	ExtensionButtons components.Buttons
	// The slots are the most that any one kind needs.
	CooldownSlots, ResourceSlots, AirSlots, SkillSlots, EffectSlots int
	// Effects is by [components.Effect.Kind].
	Effects []Effect
}

// Character is one compiled [rules.Character].
type Character struct {
	// Buffered buttons start actions, and Holding buttons keep up a mode.
	Buffered, Holding components.Buttons
	// Instant buttons start only actions that are never buffered.
	Instant components.Buttons
	// Channels start a channel, and so their presses wait for as long as they are held.
	Channels components.Buttons
	// Modifiable buttons remember what was held at their last press: all of a Particular kind's.
	Modifiable components.Buttons
	// Buffer is the ticks after a press on which it can still fire.
	Buffer components.LocalTick
	Slots  uint32
	// Fights says that the kind needs [components.Fighter], and Particular that some binding of its
	// depends on what is held.
	Fights, HasModifiers bool
	// Cooldowns and Skills are how many slots the kind uses.
	Cooldowns, Skills int
	Resources             []Resource
	params            [modeRoom]MoveParams
	Glide, Climb      Hold
	Fly               *Flight
	Dive              components.Buttons
	AirSlots          int
	links             [][]Link                  // by Move.place and button
	foregone          [][plainFootings]Foregone // likewise, and then by footing
	// PressOrder lists the buffered buttons, from the one whose best action ranks lowest.
	PressOrder []components.Button

	// Run is empty for a kind that cannot.
	Run components.Buttons
	// Chords is from the largest, and Chorded all their parts.
	Chords      []Chord
	Chorded     components.Buttons
	ChordWindow components.LocalTick
	Motions    []Motion
	Respawn     ecs.Tick

	Name string
	// Actions is the kind's part of [Book.Moves], best first.
	Actions      []Action
	Definition rules.Character
}

// Links lists what a button can start while a move runs, from the worst. For a button of the kind's
// it is never empty, so that a loop over it is predictable.
func (k *Character) Links(running *Action, button components.Button) []Link {
	return k.links[running.place*components.MaxButtons+int(button%components.MaxButtons)]
}

// Owns reports whether an action is one of the kind's.
func (k *Character) Owns(action components.ActionID) bool {
	return len(k.Actions) > 0 && int(action-k.Actions[0].ID) < len(k.Actions)
}

// modeRoom sizes tables by mode. Indexing them modulo this needs no check of bounds.
const modeRoom = 32

// Drive returns the kind's drive in a mode.
func (k *Character) ParamsIn(mode components.Mode) *MoveParams { return &k.params[mode%modeRoom] }

// MoveParams is how a mode moves an actor that runs no action.
type MoveParams struct {
	Steering components.Steering
	Falling  components.Falling
}

// Hold is a mode that lasts while a button is down and the pools that it drains last.
type Hold struct {
	// Button is empty for a kind that lacks the mode.
	Button components.Buttons
	Drains []int // slots
}

// Flight is a compiled [rules.Fly]. With no button, it always holds.
type Flight struct {
	Hold
	Up, Down components.Buttons
}

// Resource is one compiled [rules.Resource]. Amounts are in the units of [components.Resource].
type Resource struct {
	Max, Start int64
	Name        string
	rates       [2 * modeRoom]int32
}

// Rate is the pool's units per tick for an actor that moves so.
func (p *Resource) Rate(m components.MovementMode) int32 { return p.rates[footing(m)] }

// footing indexes a table by a mode and by whether ground is underfoot.
func footing(m components.MovementMode) uint {
	grounded := uint(0)
	if m.Grounded {
		grounded = 1
	}
	return (uint(m.Mode)*2 + grounded) % (2 * modeRoom)
}

// Action is one compiled [rules.Action]. The move of [components.NoAction] never ends and changes nothing.
type Action struct {
	// ID also ranks the moves of one kind: by priority, then by name.
	ID        components.ActionID
	Buffered  bool
	EndOnLand bool
	// Motion says that a stick motion starts the move, and is used up by that.
	Motion bool
	// Gated moves need more than a plain cooldown.
	Gated bool
	When  Situation
	Ticks components.LocalTick
	// SpeedScale and ChangeScale multiply a drive's steering.
	SpeedScale, ChangeScale float32
	// DashSpeed is in m/s, and 0 for a move that is no dash.
	DashSpeed float32
	Launch    *rules.Launch
	Grab      *rules.Grab
	// CutButton is empty for a launch that nothing cuts.
	CutButton  components.Buttons
	ReleaseCut float32
	Coyote     components.LocalTick
	PerAir     components.AirUses
	AirSlot    int

	Cooldown          ecs.Tick
	CooldownFromStart bool
	CooldownSlot      int
	Costs             []Cost
	place             int // among its kind's moves, from 1

	// Skill is nil for a move that has no part in combat.
	Skill *Skill

	// Seconds is the unrounded length.
	Seconds    float32
	Name, Clip string
}

// Cost is what a move takes from one pool.
type Cost struct {
	Slot  int
	Units int64
}

// Link is a way into a move: a [rules.Cancel], or from no action the move's own button.
type Link struct {
	Needs Needs
	Window
	When     Situation
	Into     components.ActionID
	Buffered bool
	Channel  bool
}

// Window is a run of ticks since an action's start, both ends included.
type Window struct{ From, To components.LocalTick }

// Holds reports whether the window is open that many ticks after the start.
func (w Window) Holds(elapsed components.LocalTick) bool {
	return uint32(elapsed-w.From) <= uint32(w.To-w.From)
}

// Units converts points to the units of [components.Resource].
func (b *RuleSet) Units(points float64) int64 { return thousandths(points) * int64(b.TickRate) }

// Points converts the units of [components.Resource] to points.
func (b *RuleSet) Points(units int64) float64 { return float64(units) / float64(1000*b.TickRate) }
