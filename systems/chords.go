package systems

import (
	"slices"

	"github.com/riposte-sim/riposte/components"
	"github.com/riposte-sim/riposte/internal/compiled"
)

// awaitChords holds back presses that may be part of a chord, and buffers the chords that are complete.
func (c *Chunk) awaitChords(row int32, kind *compiled.Character, pressed components.Buttons) {
	waiting := &c.Chordings[row]
	for _, button := range kind.PressOrder {
		if pressed&button.Set() == 0 {
			continue
		}
		// A second press of one button shows that the first was alone.
		if slot := slices.IndexFunc(waiting.Presses[:waiting.Len], func(p components.Press) bool { return p.Button == button }); slot >= 0 {
			c.bufferPress(row, kind, waiting.Take(uint32(slot)).Button)
		} else if waiting.Len == components.MaxSlots {
			c.bufferPress(row, kind, waiting.Take(0).Button)
		}
		waiting.Presses[waiting.Len] = components.Press{At: uint16(c.NextClock(row)), Button: button, Why: components.WhyBusy}
		waiting.Len++
	}
	for _, chord := range kind.Chords {
		// One that is part of a larger chord waits for that.
		larger := func(other compiled.Chord) bool {
			return other.Parts != chord.Parts && other.Parts&chord.Parts == chord.Parts
		}
		if chord.Parts&^waiting.Buttons() == 0 && !slices.ContainsFunc(kind.Chords, larger) {
			c.strikeChord(row, kind, chord)
		}
	}
	c.noteChording(row)
	c.Ends[row] = asSoonAsPossible
}

func (c *Chunk) strikeChord(row int32, kind *compiled.Character, chord compiled.Chord) {
	waiting := &c.Chordings[row]
	var grip compiled.Needs
	for slot := waiting.Len; slot > 0; slot-- {
		if chord.Parts&waiting.Presses[slot-1].Button.Set() != 0 {
			grip |= c.gripOf(row, kind, waiting.Take(slot-1).Button)
		}
	}
	c.setGrip(row, kind, chord.Button, grip)
	c.bufferPress(row, kind, chord.Button)
}

// closeChords makes a press of each button whose window has closed: with others if they make a chord, or alone.
func (c *Chunk) closeChords(row int32, kind *compiled.Character) {
	waiting := &c.Chordings[row]
	for waiting.Len > 0 && waiting.Presses[0].Age(c.Clock(row)) >= kind.ChordWindow {
		oldest, all := waiting.Presses[0].Button.Set(), waiting.Buttons()
		if i := slices.IndexFunc(kind.Chords, func(c compiled.Chord) bool { return c.Parts&oldest != 0 && c.Parts&^all == 0 }); i >= 0 {
			c.strikeChord(row, kind, kind.Chords[i])
		} else {
			c.bufferPress(row, kind, waiting.Take(0).Button)
		}
	}
	c.noteChording(row)
}

func (c *Chunk) noteChording(row int32) {
	if c.Modes[row].Conditions &^= components.Chorded; c.Chordings[row].Len > 0 {
		c.Modes[row].Conditions |= components.Chorded
	}
}

// stillHeld reports whether a button is down or, for a chord's, all of its parts.
func (w *World) stillHeld(row int32, kind *compiled.Character, button components.Button) bool {
	parts := partsOf(kind, button)
	return w.Controls[row].Held&parts == parts
}

// partsOf is the buttons that must stay down for a button, which may be a chord's, to be held.
func partsOf(kind *compiled.Character, button components.Button) components.Buttons {
	for _, chord := range kind.Chords {
		if chord.Button == button {
			return chord.Parts
		}
	}
	return button.Set()
}
