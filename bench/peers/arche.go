package peers

import (
	"github.com/go-gl/mathgl/mgl32"
	"github.com/mlange-42/arche/ecs"

	"github.com/riposte-sim/riposte/bench/workload"
	"github.com/riposte-sim/riposte/components"
)

// archeEngine is the textbook ECS: a query for each system. It uses cached filters and access by
// component id, which are the fastest that arche has.
type archeEngine struct {
	world                                                     ecs.World
	position, velocity, stick, controls, state, stamina, last ecs.ID
	actors                                                    ecs.CachedFilter
	entities                                                  []ecs.Entity
	now                                                       int32
	starts                                                    []start
}

// lastVertical is the vertical velocity before this tick's gravity.
type lastVertical float32

func newArche(actors int) (simulation, error) {
	e := &archeEngine{world: ecs.NewWorld(actors)}
	w := &e.world
	e.position, e.velocity = ecs.ComponentID[position](w), ecs.ComponentID[velocity](w)
	e.stick, e.controls = ecs.ComponentID[stick](w), ecs.ComponentID[controls](w)
	e.state, e.stamina = ecs.ComponentID[state](w), ecs.ComponentID[stamina](w)
	e.last = ecs.ComponentID[lastVertical](w)
	ids := []ecs.ID{e.position, e.velocity, e.stick, e.controls, e.state, e.stamina, e.last}
	e.actors = w.Cache().Register(ecs.All(ids...))
	for q := ecs.NewBuilder(w, ids...).NewBatchQ(actors); q.Next(); {
		(*stick)(q.Get(e.stick)).facingZ = 1
		*(*stamina)(q.Get(e.stamina)) = staminaMax
		e.entities = append(e.entities, q.Entity())
	}
	return e, nil
}

func (e *archeEngine) Position(actor int) mgl32.Vec3 {
	return (*position)(e.world.Get(e.entities[actor], e.position)).vec3()
}

func (e *archeEngine) Starts() int { return len(e.starts) }

func (e *archeEngine) Step(input workload.Frame) error {
	e.starts = e.starts[:0]
	e.apply(input)
	e.timers()
	e.consume()
	e.transitions()
	e.gravity()
	e.control()
	e.move()
	e.now++
	return nil
}

func (e *archeEngine) apply(input workload.Frame) {
	for b, block := range input {
		entities := e.entities[b*workload.BlockSize:]
		for i, move := range block.Moves {
			(*stick)(e.world.GetUnchecked(entities[i], e.stick)).set(move[0], move[1])
		}
		for _, change := range block.Sticks {
			(*stick)(e.world.GetUnchecked(entities[change.Actor], e.stick)).set(change.Move[0], change.Move[1])
		}
		for _, change := range block.Buttons {
			(*controls)(e.world.GetUnchecked(entities[change.Actor], e.controls)).hold(change.Held, e.now)
		}
	}
}

// SetEach uses the access that arche's reference gives for static entities.
func (e *archeEngine) SetEach(moves []mgl32.Vec2, held []components.Buttons) error {
	moves, held = moves[:len(e.entities)], held[:len(e.entities)]
	for i, entity := range e.entities {
		move, c := (*stick)(e.world.GetUnchecked(entity, e.stick)), (*controls)(e.world.GetUnchecked(entity, e.controls))
		move.set(moves[i][0], moves[i][1])
		c.hold(held[i], e.now)
	}
	return nil
}

// Each query is declared outside its loop: as a loop variable, Go would copy it on every iteration.

func (e *archeEngine) timers() {
	q := e.world.Query(&e.actors)
	for q.Next() {
		(*state)(q.Get(e.state)).finish(e.now)
	}
}

func (e *archeEngine) consume() {
	q := e.world.Query(&e.actors)
	for actor := int32(0); q.Next(); actor++ {
		c := (*controls)(q.Get(e.controls))
		if c.waiting == 0 {
			continue
		}
		s, v, move := (*state)(q.Get(e.state)), (*velocity)(q.Get(e.velocity)), (*stick)(q.Get(e.stick))
		if started := s.consume(c, v, move, e.now); started != idle {
			e.starts = append(e.starts, start{actor, e.now, started})
		}
	}
}

func (e *archeEngine) transitions() {
	q := e.world.Query(&e.actors)
	for q.Next() {
		s, left := (*state)(q.Get(e.state)), (*stamina)(q.Get(e.stamina))
		switch {
		case s.mode < inAir:
			left.regenerate()
		case s.action == idle && (*controls)(q.Get(e.controls)).glides((*velocity)(q.Get(e.velocity)), left):
			s.mode = gliding
		default:
			s.mode = inAir
		}
	}
}

func (e *archeEngine) gravity() {
	q := e.world.Query(&e.actors)
	for q.Next() {
		switch (*state)(q.Get(e.state)).mode {
		case inAir:
			*(*float32)(q.Get(e.last)) = (*velocity)(q.Get(e.velocity)).fall(gravity, maxFall)
		case gliding:
			*(*float32)(q.Get(e.last)) = (*velocity)(q.Get(e.velocity)).fall(glideGravity, glideMaxFall)
		}
	}
}

func (e *archeEngine) control() {
	q := e.world.Query(&e.actors)
	for q.Next() {
		s, v, move := (*state)(q.Get(e.state)), (*velocity)(q.Get(e.velocity)), (*stick)(q.Get(e.stick))
		switch {
		case s.mode == onGround:
			v.run(move)
		case s.mode == dashing:
		case s.action != idle:
			v.steer(move.x*attackSpeed-v.x, move.z*attackSpeed-v.z, attackChange)
		case s.mode == gliding:
			v.steer(move.x*airSpeed-v.x, move.z*airSpeed-v.z, glideChange)
		default:
			v.steer(move.x*airSpeed-v.x, move.z*airSpeed-v.z, airChange)
		}
	}
}

func (e *archeEngine) move() {
	q := e.world.Query(&e.actors)
	for q.Next() {
		s, p, v := (*state)(q.Get(e.state)), (*position)(q.Get(e.position)), (*velocity)(q.Get(e.velocity))
		p.slide(v)
		if s.mode >= inAir && p.drop(v, *(*float32)(q.Get(e.last))) {
			s.land()
		}
	}
}
