package feel

import (
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/riposte-sim/riposte/components"
	"github.com/riposte-sim/riposte/exact"
	"github.com/riposte-sim/riposte/sim"
)

// A bout is what one play of an attack has come to so far. Its ticks count from 1, on which the attack starts.
// A copy of it goes with a snapshot, so its slices are only ever appended to or replaced.
type bout struct {
	attack   string
	hitboxes int
	line     axis
	dummy    sim.ID
	// spot is where the dummy starts, and stays until it is struck.
	spot mgl32.Vec3
	tick int
	// ran lists the actions that the hero has run without a break. Running says that the attack itself still does.
	ran                []string
	running, cancelled bool
	// looped says that the attack has started again.
	looped bool
	// busy is the last tick on which the hero cannot act, and held that for the dummy, which is 0 with no stun.
	busy, held int
	// hits and damage are those of the attack itself, blocked and evaded ones included.
	hits   int
	damage float32
	// struck says that anything has met the dummy, and disturbed that this was not an action that ran.
	struck, disturbed bool
	// died says that either party did.
	died bool
	// shots is the attack's projectiles in flight.
	shots []sim.Projectile
	// active lists the ticks on which the attack has a hit out, and height is that of the hero's feet on the first.
	active []int
	height float32
	// places lists where its hitboxes were, and where its projectiles were last seen.
	places []mgl32.Vec3
	second sequel
}

// A sequel is an attack that may come after the first.
type sequel struct {
	name            string
	started, landed bool
	// muddled says that its hits cannot be told from the first's.
	muddled bool
	// slack is from its first hit to the last tick of the dummy's stun, if stunned says that there has been one.
	slack   int
	stunned bool
}

// free reports whether the hero has been able to act for longer than a reaction takes to start an action.
func (b *bout) free() bool { return b.tick >= b.busy+2 }

func (b *bout) settled() bool { return b.died || b.free() && len(b.shots) == 0 }

// prepare holds the dummy in place until it is struck, and returns the hero's aim.
// The aim stays on the attack's line until then, so that a dummy beside it does not turn the attack.
func (b *bout) prepare(r *rig) mgl32.Vec2 {
	if !b.struck && b.spot[1] > 0 {
		_ = r.world.Teleport(b.dummy, b.spot) // it has fitted there
	}
	dummy, _ := r.world.State(b.dummy) // one that is gone ends the bout
	const nearest = 0.01               // m: an aim of 0 is none
	to := dummy.Position.Sub(r.state.Position)
	if b.struck && !b.running && exact.Hypot(to[0], to[2]) > nearest {
		return mgl32.Vec2{to[0], to[2]}
	}
	return exact.Scale2(b.line.stick(), max(b.line.of(to), nearest))
}

// observe takes in a step, given the hero as it was before it.
func (b *bout) observe(r *rig, hero sim.State) {
	wasFree, ran := b.free(), b.running || b.tick == 0
	b.tick++
	busy, contact := r.state.Action != "" || hero.Hitstop+hero.Stun > 0, false
	for i := range r.events {
		e := &r.events[i]
		action := r.world.Game().ActionName(e.Action)
		switch {
		case e.Kind == sim.ActionStarted && e.Actor == r.hero:
			busy = true
			b.noteStart(action, wasFree)
		case e.Kind == sim.ActionEnded && e.Actor == r.hero && len(b.ran) > 0:
			// These ends come before a tick's presses are tried, and the others after.
			early := e.Reason == components.Finished || e.Reason == components.Released || e.Reason == components.TargetLost
			// An action with no duration has come and gone within its tick.
			contact = contact || b.tick == 1 && b.running && e.Reason == components.Finished
			busy, b.running = busy || !early, false
			b.cancelled = b.cancelled || e.Reason == components.Cancelled
		case e.Kind == sim.Hit && e.Target == b.dummy:
			contact = b.noteHit(e.Actor == r.hero, action, e.Value) || contact
		case e.Kind == sim.Defended && e.Actor == b.dummy:
			contact = b.noteHit(e.Target == r.hero, action, e.Value) || contact
		}
	}
	if busy && (!wasFree || b.second.started) {
		b.busy = b.tick
	}
	after, err := r.world.State(b.dummy)
	if left := max(after.Stun, after.Statuses[components.Blockstun]); left > 0 {
		b.held = b.tick + after.Hitstop + left
	}
	b.died = b.died || err != nil || after.Dead || r.state.Dead
	b.noteActive(r, contact && ran)
}

func (b *bout) noteStart(action string, wasFree bool) {
	switch {
	case len(b.ran) == 0 && action != b.attack:
		return
	case len(b.ran) == 0:
		b.running = true
	default:
		b.looped = b.looped || action == b.attack
		if action == b.second.name && !b.second.started {
			b.second.started, b.second.muddled = true, action == b.attack && len(b.shots) > 0
		}
	}
	if !wasFree {
		b.ran = append(b.ran, action)
	}
}

// noteHit counts a hit on the dummy, and reports whether it is the attack's own.
func (b *bout) noteHit(byHero bool, action string, damage float32) bool {
	b.struck = true
	b.disturbed = b.disturbed || !byHero || !slices.Contains(b.ran, action)
	switch second := &b.second; {
	case byHero && second.started && action == second.name:
		if !second.landed {
			second.landed, second.stunned, second.slack = true, b.held > 0, b.held-b.tick
		}
	case b.looped && (len(b.shots) == 0 || b.hits >= b.hitboxes): // it is of a later use
	case byHero && action == b.attack:
		b.hits, b.damage = b.hits+1, b.damage+damage
		return true
	}
	return false
}

// noteActive looks for the attack's hitboxes and new projectiles. A hit that has no shape to see, as one straight
// at a target, shows by its contact.
func (b *bout) noteActive(r *rig, contact bool) {
	active := contact && len(b.shots) == 0
	if b.running {
		live, _ := r.world.LiveHits(r.hero, nil) // an actor that runs an action is there
		for _, hit := range live {
			active, b.places = true, append(b.places, hit.Centre)
		}
	}
	shots := slices.DeleteFunc(r.world.Projectiles(nil), func(p sim.Projectile) bool {
		action := r.world.Game().ActionName(p.Action)
		return p.Owner != r.hero || !slices.Contains(b.ran, action) && (!b.second.started || action != b.second.name)
	})
	among := func(all []sim.Projectile, id sim.ID) bool {
		return slices.ContainsFunc(all, func(p sim.Projectile) bool { return p.ID == id })
	}
	for _, p := range shots {
		active = active || (b.running || b.tick == 1) && !among(b.shots, p.ID)
	}
	for _, p := range b.shots {
		if !among(shots, p.ID) {
			b.places = append(b.places, p.Position)
		}
	}
	b.shots = shots
	if active {
		if len(b.active) == 0 {
			b.height = r.state.Position[1]
		}
		b.active = append(b.active, b.tick)
	}
}

// advantage is the ticks by which the hero can act before the dummy, or nil if the bout does not tell.
func (b *bout) advantage() *int {
	if b.held == 0 || b.died || b.disturbed || !b.free() {
		return nil
	}
	return new(b.held - b.busy)
}
