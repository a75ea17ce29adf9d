package bots

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/riposte-sim/riposte/components"
	"github.com/riposte-sim/riposte/exact"
	"github.com/riposte-sim/riposte/internal/compiled"
	"github.com/riposte-sim/riposte/internal/plane"
	"github.com/riposte-sim/riposte/paths"
	"github.com/riposte-sim/riposte/sim"
	"github.com/riposte-sim/riposte/systems/actor"
)

// fighter plays any character from its definition. It takes stock once in a reaction time, and in
// between wakes only to carry on with what it began: an approach, a combo, a charge or a motion.
type fighter struct{ temper }

// fighterMind is all that one fighter remembers.
type fighterMind struct {
	// seen is where the target was on the tick seenAt, and drift its metres a tick.
	seen           mgl32.Vec3
	drift          mgl32.Vec2
	seenAt, glance sim.Tick
	held           sim.Buttons
	// A motion under way is for an option at a place, and has made some of its stick samples.
	place, option, samples int32
}

// Start makes the fighter's player.
func (f *fighter) Start(cast *Cast, name string, members int) Player {
	return newTroupe(f, cast, "fighter "+name, members)
}

func (f *fighter) play(s *seat, m *Memory) sim.Tick {
	return wake(f, s, &m.way, &m.fighter)
}

// A turn is one waking of one fighter.
type turn struct {
	*seat
	*moveset
	*fighterMind
	feet *mgl32.Vec3
	mode components.MovementMode
	pace compiled.Pace // of the running action
	stun int           // ticks left
	foe  sim.Sighting
	// way leads to the foe on the level, and distance is its length.
	way      plane.Vec
	distance float32
	// alert says that it is taking stock, and so can answer what the foe does.
	alert bool
	// hidden says that a wall is between them, once it has looked.
	looked, hidden bool
	wake           sim.Tick
}

func (f *fighter) think(s *seat, mind *fighterMind) sim.Tick {
	var t turn // filled in place, which is quicker than a copy
	t.seat, t.moveset, t.fighterMind, t.feet = s, s.study(), mind, s.actor.Position()
	t.mode, t.pace, t.stun = s.actor.Mode(), s.actor.Pace(), actor.TicksLeft(s.actor, components.Stun)
	if t.look() {
		t.play(&t.profiles[s.actor.Combo().Action])
	} else {
		t.samples = 0
	}
	t.pitch(&t.foe)
	t.held = t.input.Held
	return t.wake
}

// look reports whether there is anyone to fight.
func (t *turn) look() bool {
	t.alert = t.now >= t.glance
	if t.alert {
		t.glance = t.now + t.pause()
	}
	t.wake = t.glance
	if t.mode.Is(components.Dead) {
		return false
	}
	known := t.target
	if t.alert {
		t.foe = t.spot()
	} else {
		t.foe = t.follow()
	}
	if t.foe.ID == 0 {
		return false
	}
	var drift plane.Vec
	if t.foe.ID == known {
		drift = plane.Between(&t.seen, &t.foe.Position).Scale(1 / float32(max(t.now-t.seenAt, 1)))
	}
	if speed := drift.Len(); speed > 2*t.walkSpeed { // a dash or a respawn, which will not go on
		drift = drift.Scale(t.walkSpeed / speed)
	}
	drift.Store(&t.drift)
	t.seen, t.seenAt, t.input.Target = t.foe.Position, t.now, t.foe.ID
	t.way = plane.Between(t.feet, &t.foe.Position)
	t.way.Store(&t.input.Aim)
	t.distance = t.way.Len()
	return true
}

// direction is the unit vector toward the foe.
func (t *turn) direction() mgl32.Vec2 { return t.heading(*t.feet, t.foe.Position) }

// visible reports whether no wall hides the foe. That takes a ray, and so comes last in a condition.
func (t *turn) visible() bool {
	if !t.looked && !t.bare && !t.inTheOpen(&t.foe.Position) {
		chest := mgl32.Vec3{0, exact.Mul(t.character.Definition.Body.Height, 0.5), 0}
		_, t.hidden = t.world.Level().Ray(t.feet.Add(chest), t.foe.Position.Add(chest))
		t.looked = true
	}
	return !t.hidden
}

func (t *turn) wakeIn(ticks sim.Tick) { t.wake = t.now + min(max(ticks, 1), t.wake-t.now) }

func (t *turn) play(running *profile) {
	elapsed := components.LocalTick(actor.ActionTicks(t.actor))
	goesOn := running.Skill != nil && (running.Skill.Then != nil || running.Skill.TicksPerCharge != 0)
	if elapsed >= t.pace.Ticks(running.Ticks) && !goesOn {
		running = &t.profiles[components.NoAction]
	}
	if t.inMotion() {
		t.begin(int(t.place), int(t.option))
		return
	}
	t.samples = 0
	t.walk()
	if t.status == paths.Leaping {
		return
	}
	if running.Skill != nil && running.Skill.Channel && t.keepsUp(running, float32(elapsed)) {
		t.input.Held = t.held
	} else if !t.mode.Grounded {
		t.input.Held |= t.held & t.cuts
	}
	hitstop, blockstun := actor.TicksLeft(t.actor, components.Hitstop), actor.TicksLeft(t.actor, components.Blockstun)
	if held := hitstop + t.stun + blockstun; held > 0 {
		t.wakeIn(sim.Tick(held))
		if hitstop+blockstun > 0 {
			return
		}
	}
	place := t.placeOf(running.ID)
	if best := t.choose(place, elapsed); best >= 0 {
		stick := t.input.Move
		t.begin(place, best)
		t.walking = t.walking && t.input.Move == stick && t.samples == 0
	} else if t.juggles && !t.mode.Grounded && t.stun == 0 && t.foe.Mode.Is(components.Stunned) && place == 0 {
		t.wakeIn(t.second / 30)
	}
}

// inMotion reports whether a motion is under way. Becoming another character can take its option away.
func (t *turn) inMotion() bool {
	return t.samples > 0 && uint(t.place) < uint(len(t.options)) && uint(t.option) < uint(len(t.options[t.place])) &&
		int(t.samples) < len(t.options[t.place][t.option].motion)
}

// walk closes in until all its attacks reach. A fighter whose attacks are all long keeps that distance.
func (t *turn) walk() {
	const long = 4 // m
	climb := t.foe.Position[1] - t.feet[1]
	otherStorey := t.foe.Mode.Grounded && t.mode.Grounded && max(climb, -climb) > t.character.Definition.Body.Height
	switch {
	case t.distance > t.spacing || otherStorey || !t.visible():
		t.toward(t.foe.Position)
		if t.status == paths.Closing && t.mode.Grounded {
			t.input.Held |= t.character.Run
		}
		if !t.actor.Busy() && t.stun == 0 {
			t.wakeIn(max(t.ticksFor(t.distance-t.spacing), t.reaction/2))
		}
	case t.distance < t.closest-exact.Mul(t.character.Definition.Body.Radius, 0.5) && !t.actor.Busy():
		t.input.Move = t.away(t.direction())
		t.wakeIn(t.ticksFor(t.closest - t.distance))
	case t.spacing < long:
	case t.distance < exact.Mul(t.spacing, 0.75):
		t.input.Move = t.away(t.direction())
	default:
		if t.alert && t.random.Below(4) == 0 {
			t.side = -t.side
		}
		t.input.Move = t.around(t.direction())
	}
}

// keepsUp reports whether a channel is worth holding, and aims what follows it.
func (t *turn) keepsUp(p *profile, elapsed float32) bool {
	if p.Skill.Pulse > 0 {
		return t.distance <= t.reach(p)+1 && t.visible()
	}
	t.lead(p).Store(&t.input.Aim)
	left := min(p.charge+exact.Mul(p.chargePace, exact.Len2(t.input.Aim)), float32(p.Skill.MaxCharge)) - elapsed
	t.wakeIn(sim.Tick(max(left, 0)) + 1)
	return left > 0
}

// begin works the controls for an option: a tick for each stick sample of its motion, and the press with the last.
func (t *turn) begin(place, index int) {
	o := &t.options[place][index]
	if o.crouches && !t.mode.Is(components.Crouching) && t.samples == 0 { // it chooses again once it is down
		t.crouch()
		t.wakeIn(1)
		return
	}
	switch {
	case int(t.samples) < len(o.motion):
		facing := t.direction() // which the motion's own stick turns it to
		if t.character.Turns {
			facing = exact.Unit2(*t.actor.Facing())
		}
		t.input.Move = o.motion[t.samples].Facing(facing).Stick()
		t.samples++
		if int(t.samples) < len(o.motion) {
			t.place, t.option, t.wake = int32(place), int32(index), t.now+1
			if o.crouches {
				t.input.Held |= t.character.Posture.CrouchButton
			}
			return
		}
	case o.still:
		t.input.Move = mgl32.Vec2{}
	case o.damage == 0 && o.evades:
		t.input.Move = t.escape(o)
	case o.jumps && o.damage == 0:
	case o.link.Needs&compiled.NeedsMove != 0 || o.DashSpeed > 0:
		t.input.Move = t.direction()
	}
	if o.damage > 0 {
		t.lead(o.profile).Store(&t.input.Aim)
	}
	t.samples, t.input.Pressed, t.input.Held = 0, o.press, o.hold|t.input.Held&t.cuts
	if o.crouches && (o.motion == nil || t.character.Posture.CrouchButton != 0) {
		t.crouch()
	}
	if o.jumps || o.motion != nil || o.Skill != nil && o.Skill.Channel && o.Skill.Pulse == 0 {
		t.wakeIn(1)
	}
	for i, following := 0, t.options[t.placeOf(o.ID)]; i < len(following); i++ {
		if next := &following[i]; next.damage > 0 || next.jumps {
			t.wakeIn(sim.Tick(next.link.From))
		}
	}
}

// crouch holds the button for that or, if there is none, the stick down.
func (t *turn) crouch() {
	if button := t.character.Posture.CrouchButton; button != 0 {
		t.input.Held |= button
	} else {
		t.input.Move = mgl32.Vec2{0, -1}
	}
}
