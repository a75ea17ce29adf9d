package rules

import (
	"cmp"
	"slices"
	"strings"

	"github.com/riposte-sim/riposte/components"
	"github.com/riposte-sim/riposte/internal/document"
)

// mostInChord is the most buttons that are pressed together.
const mostInChord = 4

// press checks a button or a chord, and what must be held with it.
func (v *validator) press(path string, button Names, held string) {
	for _, name := range button {
		document.CheckName(&v.problems, path+".button", name)
		if strings.Contains(name, "+") {
			v.problems.Add(path+".button", "%s has a +: write a chord as a list, such as [a, b]", document.Quote(name))
		}
	}
	if len(button) > mostInChord || len(sortedSet(slices.Clone(button))) < len(button) {
		v.problems.Add(path+".button", "a chord is up to %d different buttons", mostInChord)
	}
	v.optionalButton(path+".held", held)
	if held != "" && slices.Contains(button, held) {
		v.problems.Add(path+".held", "%s is the button that is pressed", document.Quote(held))
	}
}

func (v *validator) binding(path string, a Action) {
	v.press(path, a.Button, a.Held)
	if len(a.Button) == 0 && (a.Held != "" || a.Motion != nil) {
		v.problems.Add(path+".button", "held and motion need a button to go with")
	}
	if slices.Contains(a.When, "run") && v.Movement.RunSpeed == 0 {
		v.problems.Add(path+".when", "run needs the character to have a movement.run_speed")
	}
	if m := a.Motion; m != nil {
		v.absolute(path+".motion.within", m.Within)
		if len(m.Stick) == 0 || len(m.Stick) > components.MotionLength/2 || slices.Contains(m.Stick, "") {
			v.problems.Add(path+".motion.stick", "needs 1 to %d directions", components.MotionLength/2)
		}
		v.motions++
		if v.motions == maxMotions+1 {
			v.problems.Add(path+".motion", "a character has at most %d motions", maxMotions)
		}
	}
}

// bindings refuses two actions that one press could start, with nothing to choose between them.
func (v *validator) bindings() {
	type binding struct {
		button, motion string
		held           bool // two different things can be held at once
		priority       int
		situation      string
	}
	// Besides its own situations, an action claims these: no situation has such a name.
	const somewhere, everywhere = " some", " every"
	claims := map[binding]string{}
	for _, name := range v.actionNames.Valid {
		action := v.Actions[name]
		if len(action.Button) == 0 || len(action.Requires) > 0 || action.If != "" { // which can tell it from a rival
			continue
		}
		key := binding{button: action.Button.Key(), held: action.Held != "", priority: action.Priority}
		if action.Motion != nil {
			key.motion = strings.Join(action.Motion.Stick, " ")
		}
		claimed, contested := []string{somewhere, everywhere}, []string{somewhere}
		if when := covered(action.When); len(when) > 0 {
			claimed, contested = when, when
			// An action that can start anywhere loses to run, crouch and wall, and cannot start while stunned.
			if slices.ContainsFunc(when, func(s string) bool { return !slices.Contains(situationNames(nil), s) }) {
				claimed, contested = slices.Concat(when, []string{somewhere}), slices.Concat(when, []string{everywhere})
			}
		}
		rival := ""
		for _, key.situation = range contested {
			rival = cmp.Or(rival, claims[key])
		}
		if rival != "" {
			v.problems.Add("actions."+name+".button",
				"%s and %s can both start on the button %s; give one a higher priority, or another when",
				document.Quote(rival), document.Quote(name), document.Quote(key.button))
		}
		for _, key.situation = range claimed {
			claims[key] = name
		}
	}
}

// covered adds the situations that others imply for an idle actor: gliding is in the air.
func covered(when Names) Names {
	names := components.ModeNames()
	for mode := range components.BuiltInModes {
		support := components.Ground
		if mode.Has(components.Falls) {
			support = components.Air
		}
		if mode.Has(components.BySupport) && mode.Has(components.Sustained) && slices.Contains(when, names[support]) {
			when = slices.Concat(when, Names{names[mode]})
		}
	}
	return when
}
