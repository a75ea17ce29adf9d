package input

import (
	"slices"

	"github.com/riposte-sim/riposte/components"
	"github.com/riposte-sim/riposte/internal/compiled"
	"github.com/riposte-sim/riposte/systems/state"
)

// awaitChords holds back presses that may be part of a chord, and buffers the chords that are complete.
func awaitChords(a state.Actor, pressed components.Buttons) {
	character, waiting := a.Character(), a.Chunk.Actors.Chordings.Edit(a.Row)
	for _, button := range character.PressOrder {
		if pressed&button.Set() == 0 {
			continue
		}
		if slot, waits := waiting.Find(button); waits { // a second press of one button shows that the first was alone
			bufferPress(a, waiting.Take(slot).Button)
		} else if waiting.Len == components.MaxSlots {
			bufferPress(a, waiting.Take(0).Button)
		}
		waiting.Add(components.Press{At: uint16(a.NextClock()), Button: button, Why: components.WhyBusy})
	}
	for _, chord := range character.Chords {
		// One that is part of a larger chord waits for that.
		larger := func(other compiled.Chord) bool {
			return other.Parts != chord.Parts && other.Parts&chord.Parts == chord.Parts
		}
		if chord.Parts&^waiting.Buttons() == 0 && !slices.ContainsFunc(character.Chords, larger) {
			bufferChord(a, chord)
		}
	}
	a.SetIf(components.Chorded, waiting.Len > 0)
}

// bufferChord makes one press of a chord's parts, with the modifiers of them all.
func bufferChord(a state.Actor, chord compiled.Chord) {
	waiting := a.Chunk.Actors.Chordings.Edit(a.Row)
	var modifiers compiled.Needs
	for slot := waiting.Len; slot > 0; slot-- {
		if chord.Parts&waiting.Presses[slot-1].Button.Set() != 0 {
			modifiers |= modifiersOf(a, waiting.Take(slot-1).Button)
		}
	}
	setModifiers(a, chord.Button, modifiers)
	bufferPress(a, chord.Button)
}

// CloseChords makes a press of each button whose window has closed: with others if they make a chord, or alone.
func CloseChords(a state.Actor) {
	character, waiting := a.Character(), a.Chunk.Actors.Chordings.Edit(a.Row)
	for waiting.Len > 0 && waiting.Presses[0].Age(a.Clock()) >= character.ChordWindow {
		oldest, all := waiting.Presses[0].Button.Set(), waiting.Buttons()
		complete := func(chord compiled.Chord) bool { return chord.Parts&oldest != 0 && chord.Parts&^all == 0 }
		if i := slices.IndexFunc(character.Chords, complete); i >= 0 {
			bufferChord(a, character.Chords[i])
		} else {
			bufferPress(a, waiting.Take(0).Button)
		}
	}
	a.SetIf(components.Chorded, waiting.Len > 0)
}
