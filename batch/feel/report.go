package feel

// Report is how a character handles, in metres and seconds. What the character lacks is left out.
type Report struct {
	Character string     `json:"character"`
	TickRate  int        `json:"tick_rate"`
	Seed      uint64     `json:"seed"`
	Handling  []Handling `json:"handling,omitempty"`
	// Walk is what the character gets over with no jump.
	Walk      *Reach     `json:"walk,omitempty"`
	Jumps     []Jump     `json:"jumps,omitempty"`
	WallJumps []WallJump `json:"wall_jumps,omitempty"`
	Dashes    []Dash     `json:"dashes,omitempty"`
	Glide     *Glide     `json:"glide,omitempty"`
	Attacks   []Attack   `json:"attacks,omitempty"`
	Links     []Link     `json:"links,omitempty"`
	Cancels   []Cancel   `json:"cancels,omitempty"`
	Combos    []Combo    `json:"combos,omitempty"`
	// Unusual is the values outside their usual ranges, each under its path within the character.
	Unusual []Note `json:"unusual,omitempty"`
	// Notes says why something that the character has was not measured, or not in full.
	Notes []Note `json:"notes,omitempty"`
}

// Note is a remark on one subject.
type Note struct {
	Subject string `json:"subject"`
	Text    string `json:"text"`
}

// Time is one span in both units.
type Time struct {
	Ticks   int     `json:"ticks"`
	Seconds float64 `json:"seconds"`
}

// Point is a place on an arc, from where and when the arc starts.
type Point struct {
	Seconds  float64 `json:"t"`
	Distance float32 `json:"x"`
	Height   float32 `json:"y"`
}

// Handling is how the stick steers. A change that is made at once takes one tick.
type Handling struct {
	// Where is ground, run, crouch, air, fly or swim.
	Where string  `json:"where"`
	Speed float32 `json:"speed"`
	// Start is from rest to Speed, Stop from there to rest, and Turn from there to Speed the other way.
	Start        Time    `json:"start"`
	Stop         Time    `json:"stop"`
	Turn         Time    `json:"turn"`
	StopDistance float32 `json:"stop_distance"`
}

// Reach is the widest gap between level platforms, and the highest ledge, that the character gets over.
type Reach struct {
	Gap   float32 `json:"gap"`
	Ledge float32 `json:"ledge"`
	// GapOrMore and LedgeOrMore say that a limit of the study ended the search, so the figure is a lower bound.
	GapOrMore   bool `json:"gap_or_more,omitempty"`
	LedgeOrMore bool `json:"ledge_or_more,omitempty"`
}

// Jump is one way of jumping, from level ground and back to it.
type Jump struct {
	Action string `json:"action"`
	// Tapped lets go of the button after one tick. Otherwise it is held to the top.
	Tapped bool `json:"tapped"`
	// AirJumps names those that follow, each at the top of the last.
	AirJumps []string `json:"air_jumps,omitempty"`
	// After names the actions that came first, to give the tags that it requires.
	After []string `json:"after,omitempty"`
	// Approach is run, walk or stand: the fastest from which the action starts.
	Approach string  `json:"approach"`
	Height   float32 `json:"height"`
	// AirTime is from the tick of the start to that of the landing.
	AirTime  Time    `json:"air_time"`
	Distance float32 `json:"distance"`
	Reach
	Arc []Point `json:"arc"`
}

// WallJump is a jump off a wall, with the stick held away from it, until it is back at the height of its start.
type WallJump struct {
	Action   string  `json:"action"`
	Height   float32 `json:"height"`
	AirTime  Time    `json:"air_time"`
	Distance float32 `json:"distance"`
	Arc      []Point `json:"arc"`
}

// Dash is an action that dashes, blinks or follows a path.
type Dash struct {
	Action   string  `json:"action"`
	Where    string  `json:"where"`
	Distance float32 `json:"distance"`
	Time     Time    `json:"time"`
	// Again is from the first start to the soonest second one, or nil if none comes.
	Again *Time `json:"again,omitempty"`
	// Rate is starts per second once charges and resources are used up. It is nil if none was seen then.
	Rate *float64 `json:"rate,omitempty"`
	Arc  []Point  `json:"arc"`
}

// Glide is a glide from rest, with the stick held forward.
type Glide struct {
	// Ratio is metres forward for each one down, at the glide's end. It is 0 for one that does not sink.
	Ratio float32 `json:"ratio"`
	Speed float32 `json:"speed"`
	Sink  float32 `json:"sink"`
	// Lasts is the time until a resource runs dry, or nil if none does while it is followed.
	Lasts *Time `json:"lasts,omitempty"`
	// Arc is from 10 m up to the ground.
	Arc []Point `json:"arc"`
}

// Range is a run of ticks, both ends included.
type Range struct {
	From int `json:"from"`
	To   int `json:"to"`
}

// Attack is the frame data of an action whose hits strike enemies. Its times are ticks.
type Attack struct {
	Action string `json:"action"`
	Where  string `json:"where"`
	Input  string `json:"input"`
	// Startup is the ticks before the first active one, and Active those from the first to the last, with any gaps.
	Startup int `json:"startup"`
	Active  int `json:"active"`
	// ActiveTicks lists the active ones. The attack starts on tick 1.
	ActiveTicks []Range `json:"active_ticks"`
	// Recovery is the ticks after the last active one until the attacker can act, or nil if it never can.
	Recovery *int `json:"recovery,omitempty"`
	// Contact is nil for an attack that struck no dummy.
	Contact *Contact `json:"contact,omitempty"`
}

// Contact is what an attack does to a dummy. Its lengths are from where the attacker's feet start to the near side
// of the dummy.
type Contact struct {
	// Distance is where the dummy stands for every figure but Reach.
	Distance float32 `json:"distance"`
	// Hits counts those that land. Damage is their sum, and Chip their sum when blocked.
	Hits   int     `json:"hits"`
	Damage float32 `json:"damage"`
	Chip   float32 `json:"chip"`
	Reach  float32 `json:"reach"`
	// ReachOrMore says that a limit of the study ended the search, so Reach is a lower bound.
	ReachOrMore bool `json:"reach_or_more,omitempty"`
	// OnHit and OnBlock are the ticks by which the attacker can act before the dummy. Each is nil for an attack with
	// no stun or no blockstun, or where a note says why.
	OnHit   *int `json:"on_hit,omitempty"`
	OnBlock *int `json:"on_block,omitempty"`
}

// Link is one attack after another, played at a dummy that is knocked back as a real enemy is.
type Link struct {
	From string `json:"from"`
	Into string `json:"into"`
	// By is cancel, follow-up, or link for a press that starts the second once the first has recovered.
	By     string `json:"by"`
	Input  string `json:"input,omitempty"`
	Result Result `json:"result"`
	// Slack is the most ticks of stun that are left after the one on which the second lands. Below 0, it is the
	// ticks by which that is too late. It is nil for the results other than [TrueCombo] and [TooLate].
	Slack *int `json:"slack,omitempty"`
	// Presses is when a press makes a true combo, counted as in a [Cancel].
	Presses []Range `json:"presses,omitempty"`
}

// Result is the best that comes of a [Link].
type Result string

// The results.
const (
	// TrueCombo lands the second attack before the dummy is free, and TooLate only after that.
	TrueCombo Result = "combo"
	TooLate   Result = "too late"
	// Misses starts the second attack, which does not reach the dummy.
	Misses Result = "misses"
	// NoStun has no stun for the second attack to land in.
	NoStun Result = "no stun"
	// DoesNotStart is a cancel that cannot be made where the first attack was measured.
	DoesNotStart Result = "does not start"
)

// Cancel is one way of cutting an action short.
type Cancel struct {
	From  string `json:"from"`
	Into  string `json:"into"`
	Input string `json:"input"`
	Where string `json:"where"`
	// Window is when the cancel can happen, on the action's own clock, which hit-stop pauses.
	Window []Range `json:"window"`
	// Presses is when a press gets it, in the world's ticks from the action's start, as a script's wait.
	Presses []Range `json:"presses"`
	// Hitstop is the most ticks by which the two clocks differ.
	Hitstop int `json:"hitstop"`
}

// Combo is a chain of cancels, played with errors of timing.
type Combo struct {
	Actions []string `json:"actions"`
	Where   string   `json:"where"`
	// Aims is, for each cancel, the tick that the player means to press on: the middle of those that work.
	Aims []int `json:"aims"`
	// Trials is how many tries are behind each point of Curve.
	Trials int       `json:"trials"`
	Curve  []Success `json:"curve"`
}

// Success is the share of tries that land a whole combo, with its 95% Wilson interval.
type Success struct {
	// TimingError is the standard deviation of each press, in seconds.
	TimingError float64 `json:"timing_error"`
	Rate        float64 `json:"rate"`
	Low         float64 `json:"low"`
	High        float64 `json:"high"`
}
