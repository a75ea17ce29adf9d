package bots

import (
	"slices"
	"sync"

	"github.com/riposte-sim/riposte/internal/access"
	"github.com/riposte-sim/riposte/internal/compiled"
	"github.com/riposte-sim/riposte/paths"
	"github.com/riposte-sim/riposte/rules"
	"github.com/riposte-sim/riposte/sim"
)

// A form is what bots know of one character.
type form struct {
	finder    *paths.Finder
	walkSpeed float32 // m a tick, on foot
	height    float32 // m
	second    sim.Tick
	// planar says that the stick's second axis is up and down, and pitches that the character has a ray to aim.
	planar, pitches bool
	// bare says that the level is only a floor.
	bare bool
	run  sim.Buttons
	// study is for fighters, and is made when one first needs it.
	study func() *moveset
}

// forms is by character. An actor can become any of them.
var forms = sim.NewDerived(func(game *sim.Game) []form {
	ruleSet := access.Rules(game)
	profiles := sync.OnceValue(func() []profile { return profilesOf(ruleSet) })
	all := make([]form, len(ruleSet.Characters))
	for i := range all {
		c := &ruleSet.Characters[i]
		finder, _ := paths.For(game, c.Name) // it is the game's own
		all[i] = form{
			finder: finder, walkSpeed: c.Definition.Movement.GroundSpeed / float32(ruleSet.TickRate),
			height: c.Definition.Body.Height, second: sim.Tick(ruleSet.TickRate), planar: c.Planar,
			pitches: slices.ContainsFunc(c.Actions, hasRay), bare: game.Level().Bare(), run: c.Run,
			study: sync.OnceValue(func() *moveset { return newMoveset(ruleSet, c, profiles()) }),
		}
	}
	return all
})

func hasRay(action compiled.Action) bool {
	return action.HasHitboxes() &&
		slices.ContainsFunc(action.Skill.Hitboxes, func(h compiled.Hitbox) bool { return h.Shape == rules.Ray })
}
