package peers

import (
	"github.com/go-gl/mathgl/mgl32"
	"github.com/mlange-42/ark/ecs"

	"github.com/riposte-sim/riposte/bench/workload"
	"github.com/riposte-sim/riposte/components"
)

// arkEngine runs all the rules in one pass over Ark's columns. Its actors never change table, so
// input goes straight to their rows, a block at a time while the block is in cache.
type arkEngine struct {
	filter    *ecs.Filter6[position, velocity, stick, controls, state, stamina]
	positions *ecs.Map[position]
	sticks    *ecs.Map[stick]
	buttons   *ecs.Map[controls]
	entities  []ecs.Entity
	now       int32
	starts    []start
}

func newArk(actors int) (simulation, error) {
	world := ecs.NewWorld(actors)
	e := &arkEngine{positions: ecs.NewMap[position](world)}
	e.sticks, e.buttons = ecs.NewMap[stick](world), ecs.NewMap[controls](world)
	e.filter = e.filter.New(world).Register()
	ecs.NewMap6[position, velocity, stick, controls, state, stamina](world).NewBatchFn(actors,
		func(entity ecs.Entity, _ *position, _ *velocity, move *stick, _ *controls, _ *state, left *stamina) {
			move.facingZ, *left = 1, staminaMax
			e.entities = append(e.entities, entity)
		})
	return e, nil
}

func (e *arkEngine) Position(actor int) mgl32.Vec3 { return e.positions.Get(e.entities[actor]).vec3() }

func (e *arkEngine) Starts() int { return len(e.starts) }

func (e *arkEngine) Step(input workload.Frame) error {
	e.starts = e.starts[:0]
	query := e.filter.Query()
	for query.NextTable() {
		positions, velocities, sticks, buttons, states, staminas := query.GetColumns()
		for from := 0; from < len(positions); from += workload.BlockSize {
			to := min(from+workload.BlockSize, len(positions))
			if input != nil {
				e.apply(input[from/workload.BlockSize], sticks[from:to], buttons[from:to])
			}
			e.update(int32(from), positions[from:to],
				velocities[from:], sticks[from:], buttons[from:], states[from:], staminas[from:])
		}
	}
	e.now++
	return nil
}

// SetEach keeps its mappers, and skips the check for a dead entity, as Ark's reference allows for those known to live.
func (e *arkEngine) SetEach(moves []mgl32.Vec2, held []components.Buttons) error {
	sticks, buttons, now := e.sticks, e.buttons, e.now
	moves, held = moves[:len(e.entities)], held[:len(e.entities)]
	for i, entity := range e.entities {
		move, c := sticks.GetUnchecked(entity), buttons.GetUnchecked(entity)
		move.set(moves[i][0], moves[i][1])
		c.hold(held[i], now)
	}
	return nil
}

func (e *arkEngine) apply(block *workload.Block, sticks []stick, buttons []controls) {
	moves := block.Moves
	for i := range sticks[:len(moves)] {
		sticks[i].set(moves[i][0], moves[i][1])
	}
	for _, change := range block.Sticks {
		sticks[change.Actor].set(change.Move[0], change.Move[1])
	}
	for _, change := range block.Buttons {
		buttons[change.Actor].hold(change.Held, e.now)
	}
}

func (e *arkEngine) update(first int32, positions []position, velocities []velocity, sticks []stick,
	buttons []controls, states []state, staminas []stamina,
) {
	count, now := len(positions), e.now
	velocities, sticks, buttons = velocities[:count], sticks[:count], buttons[:count]
	states, staminas = states[:count], staminas[:count]
	for i := range positions {
		p, v, move, c, s := &positions[i], &velocities[i], &sticks[i], &buttons[i], &states[i]
		s.finish(now)
		if c.waiting != 0 {
			if started := s.consume(c, v, move, now); started != idle {
				e.starts = append(e.starts, start{first + int32(i), now, started})
			}
		}
		if s.mode < inAir {
			if s.mode == onGround {
				v.run(move)
			}
			staminas[i].regenerate()
			p.slide(v)
			continue
		}
		var speed, change, pull, fastest float32 = airSpeed, airChange, gravity, maxFall
		s.mode = inAir
		switch {
		case s.action != idle:
			speed, change = attackSpeed, attackChange
		case c.glides(v, &staminas[i]):
			s.mode, change, pull, fastest = gliding, glideChange, glideGravity, glideMaxFall
		}
		before := v.fall(pull, fastest)
		v.steer(move.x*speed-v.x, move.z*speed-v.z, change)
		p.slide(v)
		if p.drop(v, before) {
			s.land()
		}
	}
}
