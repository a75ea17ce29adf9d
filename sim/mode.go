package sim

import (
	"errors"
	"fmt"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/riposte-sim/riposte/components"
	"github.com/riposte-sim/riposte/level"
	"github.com/riposte-sim/riposte/rules"
)

// Mode is a way of moving that an extension adds. In it no gravity or control acts: the actor moves
// by the velocity that Drive leaves, and collides as usual. Landing, a launch, a teleport, a dash, a stun
// and death end it. Actions name it in their when.
//
// Its functions run on the workers, and may change only the actor that they are given.
type Mode struct {
	Name string
	// Enter is asked on every tick, for each actor on the ground, in the air or gliding, whether the mode begins.
	Enter func(*Motion) bool
	// Drive runs on every tick of the mode, the first included, and reports whether it goes on.
	Drive func(*Motion) bool
	// Exit, if given, runs once when the mode has ended, whatever ended it.
	Exit func(*Motion)
}

// Motion is one actor as a [Mode] sees it. It is valid only during the call.
type Motion struct {
	// World reaches the actor's components and settings.
	World *World
	ID    ID
	// Velocity is the one field that a mode may set, in Drive. One past [MaxSpeed] ends the mode.
	Velocity mgl32.Vec3
	Stick    mgl32.Vec2
	// Pressed is the extensions' buttons that went down on this tick, also if they are up again.
	Held, Pressed Buttons
	Grounded      bool
	// Busy says that an action runs.
	Busy  bool
	Body  level.Capsule
	Level level.View
	// Dt is the length of a tick in seconds.
	Dt float32
}

// ModeNames lists the modes of a game with these extensions.
func ModeNames(extensions []Extension) []string {
	names := components.ModeNames()
	for _, e := range extensions {
		for _, mode := range e.Modes {
			names = append(names, mode.Name)
		}
	}
	return names
}

func checkModes(names []string) error {
	if len(names) > rules.MaxModes {
		return fmt.Errorf("a game has at most %d modes, the built-in ones included", rules.MaxModes)
	}
	for i, name := range names {
		if name == "" || name == "run" || name == "stunned" || slices.Contains(names[:i], name) {
			return fmt.Errorf("the mode name %q is empty or taken", name)
		}
	}
	return nil
}

func (g *Game) addModes(modes []Mode) error {
	for _, mode := range modes {
		if mode.Enter == nil || mode.Drive == nil {
			return errors.New("a mode needs both Enter and Drive")
		}
		g.extended.modes = append(g.extended.modes, mode)
	}
	return nil
}
