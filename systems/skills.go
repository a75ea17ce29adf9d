package systems

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/riposte-sim/riposte/components"
	"github.com/riposte-sim/riposte/ecs"
	"github.com/riposte-sim/riposte/exact"
	"github.com/riposte-sim/riposte/internal/collide"
	"github.com/riposte-sim/riposte/internal/compiled"
)

// LevelsOf returns the levels of an actor's skills, by slot.
func (w *World) LevelsOf(row int32) []components.SkillLevel {
	return w.Levels[int(row)*w.SkillSlots:][:w.SkillSlots]
}

// LevelOf is the level at which an actor would start a move. A follow-up has that of the skill before it.
func (w *World) LevelOf(row int32, move *compiled.Action) components.SkillLevel {
	switch {
	case move.Skill == nil:
		return 1
	case move.Skill.LevelSlot < 0:
		return max(w.Fighters[row].Level, 1)
	}
	return w.LevelsOf(row)[move.Skill.LevelSlot]
}

// Length is the ticks that an actor's action lasts, with what it gained from a charge.
func (w *World) Length(row int32) components.LocalTick {
	move := w.Move(row)
	if move.Skill == nil || move.Skill.TicksPerCharge == 0 {
		return move.Ticks
	}
	gained := components.LocalTick(math.Ceil(exact.Mul(float64(w.Fighters[row].Charge), move.Skill.TicksPerCharge) - 1e-4))
	if move.Seconds == 0 {
		return max(gained, 1)
	}
	return move.Ticks + gained
}

// startSkill aims a move that has just started, and gives it its effects.
func (c *Chunk) startSkill(row int32, move *compiled.Action, button components.Button) {
	skill, f, combo, position := move.Skill, &c.Fighters[row], &c.Combos[row], c.Positions[row].Vec3
	f.Button, f.Level = button, c.LevelOf(row, move)
	reach, aims := skill.Range.At(f.Level), c.Modes[row].Is(components.Aiming)
	if skill.Targeting != compiled.NoTarget {
		goal := exact.AddScaled(position, mgl32.Vec3{combo.Direction[0], 0, combo.Direction[1]}, reach)
		if skill.Targeting == compiled.PointTarget && aims {
			aim := c.Aims[row].Vec2
			if exact.Len2(aim) < reach {
				goal = position.Add(mgl32.Vec3{aim[0], 0, aim[1]})
			}
			goal = c.onGround(row, goal)
		} else if target, found := c.pickTarget(row, reach); found {
			goal = c.sights.Look(target).Position
			if c.face(combo, position, goal); skill.Targeting == compiled.SingleTarget {
				f.Target = c.IDs[target]
			}
		}
		c.setGoal(row, goal, c.platformUnder(c.View(), goal))
	}
	for _, effect := range skill.Effects {
		c.addEffect(row, effect, c.IDs[row], move.ID)
	}
	if skill.HomingSpeed > 0 {
		c.setMode(row, components.Dash)
		c.dropRoom(row)
		c.home(row, skill)
	}
	if c.Length(row) == 0 && len(skill.Hitboxes) > 0 {
		c.instants = append(c.instants, c.attackOf(row))
	}
}

// onGround brings a point that is level with an actor to the ground there, up or down a slope of 45°.
func (c *Chunk) onGround(row int32, point mgl32.Vec3) mgl32.Vec3 {
	view, eye := c.View(), c.middle(row)
	rise := mgl32.Vec3{0, exact.Hypot(point[0]-eye[0], point[2]-eye[2]), 0}
	top := mgl32.Vec3{point[0], eye[1] + rise[1], point[2]}
	if ceiling, indoors := view.Ray(eye, eye.Add(rise)); indoors {
		top[1] = (eye[1] + ceiling.Point[1]) / 2
	}
	if ground, found := view.Ray(top, point.Sub(rise)); found {
		point[1] = ground.Point[1]
	}
	return point
}

// SetLevel sets the level of a skill that has one. A cooldown keeps the share that it has left.
func (c *Chunk) SetLevel(row int32, move *compiled.Action, level components.SkillLevel) {
	before := c.cooldownOf(row, move)
	c.LevelsOf(row)[move.Skill.LevelSlot] = level
	if ready := &c.CooldownsOf(row)[move.CooldownSlot].Ready; before > 0 && *ready > c.Tick {
		*ready = c.Tick + ecs.Tick(int64(*ready-c.Tick)*int64(c.cooldownOf(row, move))/int64(before))
	}
	c.Settle(row)
}

// face turns an action toward a point, unless that is straight above or below.
func (c *Chunk) face(combo *components.ComboState, from, to mgl32.Vec3) {
	if direction := exact.Unit2(mgl32.Vec2{to[0] - from[0], to[2] - from[2]}); direction != (mgl32.Vec2{}) {
		combo.Direction = direction
	}
}

// pickTarget returns the enemy that the input names, if that lives, or else the nearest. It must be in range.
func (c *Chunk) pickTarget(row int32, reach float32) (target int32, found bool) {
	sights := c.Sights()
	if wish, named := sights.Locate(c.Fighters[row].InputTarget); named && c.Hostile(row, wish) && !sights.Look(wish).Mode.Is(components.Dead) {
		return wish, exact.Len(sights.Look(wish).Position.Sub(c.Positions[row].Vec3)) <= reach
	}
	return sights.NearestEnemy(row, c.Positions[row].Vec3, reach)
}

// Hostile reports whether one actor can hit another. An actor with no team is on its own.
func (w *World) Hostile(row, other int32) bool {
	return row != other && opposed(w.Identities[row].Team, w.Identities[other].Team)
}

func opposed(a, b components.Team) bool { return a != b || a == 0 }

// keepUpSkill ends a skill whose target is gone or whose button is let go, and steers one that homes.
func (c *Chunk) keepUpSkill(row int32, kind *compiled.Character, skill *compiled.Skill) {
	f := &c.Fighters[row]
	if f.Target != 0 {
		target, found := c.Sights().Locate(f.Target)
		switch {
		case found && !c.sights.Look(target).Mode.Is(components.Dead):
		case found && f.Connected && c.sights.Look(target).Mode.Is(components.Lost): // a ring-out is its own kill
			c.loseTarget(row)
		default:
			c.endAction(row, components.TargetLost)
			return
		}
	}
	switch {
	case c.Clock(row)-c.Combos[row].Start >= c.Length(row):
	case skill.Channel && !c.stillHeld(row, kind, f.Button):
		c.endAction(row, components.Released)
	case f.Arrived:
		c.endAction(row, components.Finished)
	case skill.HomingSpeed > 0:
		c.home(row, skill)
	}
}

// outliveTarget lets an action play out if its actor has just killed its target.
func (c *Chunk) outliveTarget(row, victim int32) {
	if c.Fighters[row].Target == c.IDs[victim] && c.Modes[victim].Is(components.Dead) {
		c.loseTarget(row)
	}
}

// loseTarget leaves an action running with no target. A rush has then arrived.
func (c *Chunk) loseTarget(row int32) {
	f, skill := &c.Fighters[row], c.Move(row).Skill
	f.Target, f.Arrived = 0, skill != nil && skill.HomingSpeed > 0
}

// home moves a rush's goal toward its target, and the actor toward the goal until their bodies meet.
func (c *Chunk) home(row int32, skill *compiled.Skill) {
	const near = 0.1 // m: a goal this near its target stays where it is
	f, combo, position := &c.Fighters[row], &c.Combos[row], c.Positions[row].Vec3
	target, found := c.Sights().Locate(f.Target)
	if !found {
		return
	}
	seen, goal := c.sights.Look(target), c.Goal(row)
	if gap := seen.Position.Sub(goal); exact.Len(gap) >= near {
		goal = exact.AddScaled(goal, gap, skill.Tracking)
		c.setGoal(row, goal, f.GoalOn)
	}
	c.face(combo, position, goal)
	to, heading := goal.Sub(position), mgl32.Vec3{combo.Direction[0], 0, combo.Direction[1]}
	// It keeps to the ground, and so goes up stairs, unless its target is in the air or more above it than away.
	body := &c.Kind(row).Definition.Body
	if c.Modes[row].Grounded && to[1] > body.Step && (!seen.Mode.Grounded || to[1] > exact.Hypot(to[0], to[2])) {
		c.takeOff(row, components.Dash)
	}
	if !c.Modes[row].Grounded && to[1] != 0 {
		heading = exact.Unit(to)
		c.dropRoom(row)
	}
	away := collide.Wide(&position).Sub(collide.Wide(&seen.Position))
	apart := -c.Bodies[c.Identities[row].Character].Overlap(&c.Bodies[c.Identities[target].Character], away)
	speed := min(skill.HomingSpeed, float32(max(apart, 0))/c.Dt)
	f.Arrived = speed < skill.HomingSpeed
	c.Velocities[row].Vec3 = exact.Scale(heading, speed)
}

// endSkill leaves nothing of a move that is ending but what its follow-up, if it has one, takes on.
func (c *Chunk) endSkill(row int32, skill *compiled.Skill, reason components.Reason) {
	f := &c.Fighters[row]
	f.Target, f.Connected, f.Arrived = 0, false, false
	if skill.Then == nil || reason != components.Finished && reason != components.Released && reason != components.Blocked {
		c.endChain(row)
		return
	}
	if f.Next = skill.Then.ID; skill.Channel {
		f.Charge = uint16(min(c.Clock(row)-c.Combos[row].Start, skill.MaxCharge))
	}
}

func (c *Chunk) endChain(row int32) {
	f := &c.Fighters[row]
	f.Next, f.Charge, f.Level, f.Button, f.Goal, f.GoalOn = components.NoAction, 0, 0, 0, mgl32.Vec3{}, 0
	if c.Combos[row].Action == components.NoAction {
		c.Combos[row] = components.ComboState{}
	}
}

// follow starts the action that follows another, if it can. It keeps the direction, unless the player aims.
func (c *Chunk) follow(row int32, kind *compiled.Character) {
	f := &c.Fighters[row]
	move := &c.Actions[f.Next]
	if why, _ := c.afford(row, kind, move); why != components.CanStart || move.When&c.settingOf(row, kind, c.gripNow(row, 0), 0).situation == 0 {
		c.endChain(row)
		return
	}
	button := f.Button
	if f.Next, f.Followed = components.NoAction, c.Tick+1; move.Skill == nil {
		f.Charge, f.Level, f.Button, f.Goal, f.GoalOn = 0, 0, 0, mgl32.Vec3{}, 0
	}
	c.startAction(row, kind, move, button, true)
}
