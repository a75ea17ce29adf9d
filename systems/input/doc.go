// Package input takes a player's controls to the action that they ask for.
//
//   - Set the controls: [Set], [SetMove], [SetButtons] (controls.go).
//   - Buffer the presses: [Capture], with chords.go, modifiers.go and motions.go; [ExpirePresses].
//   - Choose an action: [Judge] and [CanStart], both through compiled.Match (choose.go, afford.go).
package input
