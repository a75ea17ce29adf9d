package rules

import "strings"

// readNones empties the optional names that a file gives as the word none, which is how the manual shows
// their default. As a name, it would be a button that nobody ever presses.
func (c *Character) readNones() {
	if fly := c.Movement.Fly; fly != nil {
		fly.Button = unlessNone(fly.Button)
	}
	for name, action := range c.Actions {
		if len(action.Button) == 1 && isNone(action.Button[0]) {
			action.Button = nil
		}
		action.Held = unlessNone(action.Held)
		if _, exists := c.Actions[action.Then]; !exists {
			action.Then = unlessNone(action.Then)
		}
		for i := range action.Cancel {
			action.Cancel[i].Held = unlessNone(action.Cancel[i].Held)
		}
		c.Actions[name] = action
	}
}

func isNone(name string) bool { return strings.EqualFold(name, "none") }

func unlessNone(name string) string {
	if isNone(name) {
		return ""
	}
	return name
}
