package systems

import (
	"github.com/riposte-sim/riposte/components"
	"github.com/riposte-sim/riposte/internal/compiled"
	"github.com/riposte-sim/riposte/systems/actor"
	"github.com/riposte-sim/riposte/systems/combat"
	"github.com/riposte-sim/riposte/systems/input"
	"github.com/riposte-sim/riposte/systems/movement"
	"github.com/riposte-sim/riposte/systems/shop"
	"github.com/riposte-sim/riposte/systems/state"
)

// consumeBuffers is the buffer system. It starts at most one action for each actor.
func consumeBuffers(c *state.Chunk) {
	rows, verdicts := input.Judge(c)
	c.PrefetchMoved() // while the starts keep the processor busy
	for i, row := range rows {
		verdict, a := &verdicts[i], c.Actor(row)
		if verdict.Action != components.NoAction {
			action := &c.Rules.Actions[verdict.Action]
			button := input.TakePress(a, verdict, action)
			startAction(a, action, button, button)
		}
		if verdict.Drops != 0 {
			input.DropSpent(a, verdict)
		}
	}
}

// startAction starts one that has passed every check, and has each room do its part. Pressed is the button of the
// press that starts it, which a follow-up lacks, and held that of the action which began its chain.
func startAction(a state.Actor, action *compiled.Action, pressed, held components.Button) {
	actor.StartAction(a, action, pressed)
	if action.Skill != nil {
		combat.StartSkill(a, action, held)
	}
	if action.Gated || action.CooldownFromStart {
		actor.Pay(a, action)
	}
	if action.Grab != nil {
		shop.StartGrab(a, action.Grab)
	}
	if action.Skill != nil && action.Skill.Blink != nil {
		movement.Blink(a, action.Skill.Blink)
	}
	if action.Launch != nil {
		movement.Launch(a, action)
	}
	if a.Combo().Action != action.ID { // a landing, or the end of an extension's mode, has ended it
		return
	}
	actor.Note(a, compiled.OnStart)
	if action.DashSpeed > 0 {
		actor.StartDash(a, action)
	}
	if skill := action.Skill; skill != nil && skill.Path != nil {
		movement.FollowPath(a, skill.Path)
	}
	if action.Ticks == 0 && actor.Length(a, action) == 0 {
		actor.EndAction(a, components.Finished)
	}
}

// startCued starts the action that a reaction has named, if it can, and cuts short the one that runs.
func startCued(a state.Actor) {
	action := actor.TakeCue(a)
	if !input.CanFollow(a, action) {
		return
	}
	if !a.Busy() {
		actor.EndChain(a)
	}
	startAction(a, action, components.NoButton, action.Button())
	if a.Character().Fights {
		a.EditFighter().Followed = a.Tick() + 1
	}
}

// startFollowUp starts the action that follows another, if it can.
func startFollowUp(a state.Actor) {
	f := a.EditFighter()
	action, held := &a.Rules().Actions[f.Next], f.Button
	if !input.CanFollow(a, action) {
		actor.EndChain(a)
		return
	}
	f.Next, f.Followed = components.NoAction, a.Tick()+1
	if action.Skill == nil {
		actor.ForgetFollowUp(a)
	}
	startAction(a, action, components.NoButton, held)
}
