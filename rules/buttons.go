package rules

import (
	"slices"
	"strings"
)

// HeldMove is what [Action.Held] calls the stick.
const HeldMove = "move"

// Key names a button, or a chord as its sorted buttons joined by +.
func (n Names) Key() string { return strings.Join(slices.Sorted(slices.Values(n)), "+") }

// Buttons lists every button that the character names, sorted.
func (c Character) Buttons() []string {
	return slices.DeleteFunc(c.ButtonsAndChords(), func(name string) bool { return strings.Contains(name, "+") })
}

// ButtonsAndChords is [Character.Buttons] with the [Names.Key] of each chord.
func (c Character) ButtonsAndChords() []string {
	apex, fastFall, crouch := c.Movement.PostureButtons()
	names := []string{c.Movement.RunsWith(), apex, fastFall, crouch}
	add := func(button Names, held string) {
		names = append(append(names, button...), button.Key())
		if held != HeldMove {
			names = append(names, held)
		}
	}
	for _, held := range c.Movement.HeldModes() {
		names = append(names, held.Button)
	}
	if swim := c.Movement.Swim; swim != nil {
		names = append(names, swim.Dive)
	}
	if fly := c.Movement.Fly; fly != nil {
		names = append(names, fly.RisesWith(), fly.SinksWith())
	}
	for _, action := range c.Actions {
		add(action.Button, action.Held)
		for _, cancel := range action.Cancel {
			add(cancel.Button, cancel.Held)
		}
	}
	return sortedSet(slices.DeleteFunc(names, func(name string) bool { return name == "" }))
}

func sortedSet(names []string) []string {
	slices.Sort(names)
	return slices.Compact(names)
}
