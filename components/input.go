package components

import (
	"bytes"
	"math/bits"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/riposte-sim/riposte/ecs"
)

// MaxButtons is the most buttons that the characters of one game name between them.
const MaxButtons = 32

// Button is one of a game's buttons, by number.
type Button uint8

// Buttons is a set of buttons. Combine them with |.
type Buttons uint32

// NoButton is the button of a start that no press caused.
const NoButton Button = 255

// Set returns the set that holds only this button.
func (b Button) Set() Buttons { return 1 << (b % MaxButtons) }

// First returns the lowest button of a set that is not empty.
func (b Buttons) First() Button { return Button(bits.TrailingZeros32(uint32(b))) }

// Input is the state of a player's controls. It stays in force until the next one.
type Input struct {
	// Move is the stick, along world X and Z. One longer than 1 is scaled to 1.
	Move mgl32.Vec2
	// Held is the buttons that are down. One that was not down before is a press.
	Held Buttons
	// Pressed adds presses that Held cannot show: a tap already over, or a button that never came up.
	Pressed Buttons
	// Aim is where the player points, in metres from the actor along X and Z. It gives actions their
	// direction, and a skill its point. At zero, they go by the facing.
	Aim mgl32.Vec2
	// Pitch is the degrees above level at which the player aims, from -90 to 90. Shots and rays go by it.
	Pitch float32
	// Trail is where the stick went on its way to Move, for one who samples it faster than inputs are
	// given. Like Pressed, it counts for one tick.
	Trail Trail
	// Target is the enemy that single-target skills take. Without one they take the nearest.
	Target ecs.ID
	// Custom is the game's own input, such as a weapon slot. Only the bytes that an extension asks for may be set.
	Custom CustomInput
}

// MaxCustomInput is the most bytes of input that a game adds.
const MaxCustomInput = 16

// CustomInput is input that the engine carries and gives no meaning.
type CustomInput [MaxCustomInput]byte

// Used is the number of bytes up to the last that is not zero.
func (c *CustomInput) Used() int {
	if *c == (CustomInput{}) {
		return 0
	}
	return len(bytes.TrimRight(c[:], "\x00"))
}

// MoveChange points the stick of one of many actors.
type MoveChange struct {
	Actor int32 // an index
	Move  mgl32.Vec2
}

// HeldChange sets the buttons that one of many actors holds.
type HeldChange struct {
	Actor int32 // an index
	Held  Buttons
}

// Stick is the direction and share of full speed that a player asks for, at most 1 long.
type Stick struct{ mgl32.Vec2 }

// Controls is an actor's buttons.
type Controls struct {
	Held Buttons
	// Spent buttons held a mode until it ran dry, and hold nothing until they are pressed again.
	Spent Buttons
}

// Latch is the buttons that went down since the last step, kept so that a quick tap is not lost.
type Latch = Buttons

// MaxSlots is the most presses that a buffer holds.
const MaxSlots = 8

// Press is a button press that waits for its action.
type Press struct {
	// At is the low 16 bits of the actor's clock at the press, enough for the longest buffer.
	At     uint16
	Button Button
	// Why it could not fire when last tried.
	Why Why
}

// Age is the ticks since the press. One made in hit-stop is dated after it, and so is -1 until then.
func (p Press) Age(now LocalTick) LocalTick { return LocalTick(int16(uint16(now) - p.At)) }

// InputBuffer is the presses that wait, oldest first. Slots past Len are zero.
type InputBuffer struct {
	Len     uint32
	Presses [MaxSlots]Press
}

// Take removes the press in a slot and closes the gap.
func (b *InputBuffer) Take(slot uint32) Press {
	press := b.Presses[slot]
	b.Len--
	for ; slot < b.Len; slot++ {
		b.Presses[slot] = b.Presses[slot+1]
	}
	b.Presses[slot] = Press{}
	return press
}

// Buttons is the set of those that wait.
func (b *InputBuffer) Buttons() (set Buttons) {
	for _, press := range b.Presses[:b.Len] {
		set |= press.Button.Set()
	}
	return set
}

// Add appends a press to a buffer that has a free slot.
func (b *InputBuffer) Add(press Press) {
	b.Presses[b.Len] = press
	b.Len++
}

// Find returns the slot of a button's press.
func (b *InputBuffer) Find(button Button) (slot uint32, waits bool) {
	for slot := range b.Len {
		if b.Presses[slot].Button == button {
			return slot, true
		}
	}
	return 0, false
}
