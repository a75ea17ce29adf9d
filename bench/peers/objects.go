package peers

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/riposte-sim/riposte/bench/workload"
	"github.com/riposte-sim/riposte/components"
)

// objectEngine is the state pattern. Actors lie side by side in one slice, and states hold no data,
// so that a change of state allocates nothing.
type objectEngine struct {
	actors  []actor
	handles []*actor
	now     int32
	starts  []start
}

type actor struct {
	state     behaviour
	position  position
	velocity  velocity
	stick     stick
	controls  controls
	stamina   stamina
	action    action
	ends      int32 // the tick on which the action is over
	dashReady int32
}

// behaviour is one state of an actor.
type behaviour interface {
	// finish is called when an action's time is up.
	finish(a *actor, now int32)
	// press starts what a button does in this state, if anything, and returns it.
	press(a *actor, button components.Buttons, now int32) action
	update(a *actor)
}

func newObjects(actors int) (simulation, error) {
	e := &objectEngine{actors: make([]actor, actors)}
	for i := range e.actors {
		e.actors[i] = actor{state: &running{}, stick: stick{facingZ: 1}, stamina: staminaMax}
		e.handles = append(e.handles, &e.actors[i])
	}
	return e, nil
}

func (e *objectEngine) Position(actor int) mgl32.Vec3 { return e.actors[actor].position.vec3() }

func (e *objectEngine) Starts() int { return len(e.starts) }

func (e *objectEngine) Step(input workload.Frame) error {
	e.starts = e.starts[:0]
	for first := 0; first < len(e.actors); first += workload.BlockSize {
		actors := e.actors[first:min(first+workload.BlockSize, len(e.actors))]
		if input != nil {
			e.apply(input[first/workload.BlockSize], actors)
		}
		for i := range actors {
			a := &actors[i]
			if a.ends == e.now {
				a.state.finish(a, e.now)
			}
			if a.controls.waiting != 0 {
				e.consume(a, int32(first+i))
			}
			a.state.update(a)
		}
	}
	e.now++
	return nil
}

func (e *objectEngine) apply(block *workload.Block, actors []actor) {
	for i, move := range block.Moves {
		actors[i].stick.set(move[0], move[1])
	}
	for _, change := range block.Sticks {
		actors[change.Actor].stick.set(change.Move[0], change.Move[1])
	}
	for _, change := range block.Buttons {
		actors[change.Actor].controls.hold(change.Held, e.now)
	}
}

// SetEach has nothing to look up, since an object's handle is its address.
func (e *objectEngine) SetEach(moves []mgl32.Vec2, held []components.Buttons) error {
	moves, held = moves[:len(e.handles)], held[:len(e.handles)]
	for i, a := range e.handles {
		a.stick.set(moves[i][0], moves[i][1])
		a.controls.hold(held[i], e.now)
	}
	return nil
}

func (e *objectEngine) consume(a *actor, index int32) {
	c := &a.controls
	c.expire(e.now)
	for slot := range c.waiting {
		if started := a.state.press(a, components.Buttons(c.buttons[slot]), e.now); started != idle {
			c.take(slot)
			e.starts = append(e.starts, start{index, e.now, started})
			return
		}
	}
}

// fly is one tick in the air.
func (a *actor) fly(speed, change, pull, fastest float32) {
	v := &a.velocity
	before := v.fall(pull, fastest)
	v.steer(a.stick.x*speed-v.x, a.stick.z*speed-v.z, change)
	a.position.slide(v)
	if a.position.drop(v, before) {
		a.state = &running{}
	}
}

func (a *actor) attack(step action, now int32) action {
	a.state, a.action, a.ends = &attacking{}, step, now+attackTicks
	return step
}

type running struct{}

func (*running) finish(*actor, int32) {}

func (*running) press(a *actor, button components.Buttons, now int32) action {
	switch {
	case button == workload.Jump:
		a.velocity.run(&a.stick)
		a.state, a.velocity.y = &airborne{}, jumpSpeed
		return jump
	case button == workload.Dash && now >= a.dashReady:
		a.velocity.dash(&a.stick)
		a.state, a.ends = &rushing{}, now+dashTicks
		return dash
	}
	return idle
}

func (*running) update(a *actor) {
	a.stamina.regenerate()
	a.velocity.run(&a.stick)
	a.position.slide(&a.velocity)
}

type rushing struct{}

func (*rushing) finish(a *actor, now int32) { a.state, a.dashReady = &running{}, now+dashCooldown }

func (*rushing) press(*actor, components.Buttons, int32) action { return idle }

func (*rushing) update(a *actor) {
	a.stamina.regenerate()
	a.position.slide(&a.velocity)
}

// airborne falls or glides: a glide has nothing of its own to remember.
type airborne struct{}

func (*airborne) finish(*actor, int32) {}

func (*airborne) press(a *actor, button components.Buttons, now int32) action {
	if button != workload.Attack {
		return idle
	}
	return a.attack(air1, now)
}

func (*airborne) update(a *actor) {
	if a.controls.glides(&a.velocity, &a.stamina) {
		a.fly(airSpeed, glideChange, glideGravity, glideMaxFall)
	} else {
		a.fly(airSpeed, airChange, gravity, maxFall)
	}
}

type attacking struct{}

func (*attacking) finish(a *actor, _ int32) { a.state = &airborne{} }

func (*attacking) press(a *actor, button components.Buttons, now int32) action {
	if button != workload.Attack || !a.action.cancels(now-a.ends+attackTicks) {
		return idle
	}
	return a.attack(a.action+1, now)
}

func (*attacking) update(a *actor) { a.fly(attackSpeed, attackChange, gravity, maxFall) }
