package compiled

import (
	"cmp"
	"slices"

	"github.com/riposte-sim/riposte/components"
	"github.com/riposte-sim/riposte/ecs"
	"github.com/riposte-sim/riposte/internal/facts"
	"github.com/riposte-sim/riposte/rules"
)

// actions compiles those of the character whose site this is.
func (s site) actions() {
	c, k := s.compiler, s.owner
	actions := k.Definition.Actions
	names := sortedKeys(actions)
	slices.SortStableFunc(names, func(a, b string) int { return cmp.Compare(actions[b].Priority, actions[a].Priority) })
	c.followUps = map[string]bool{}
	for _, action := range actions {
		c.followUps[action.Then] = len(actions[action.Then].Button) == 0
	}
	k.Actions = c.set.Actions[c.actionCount+1:][:len(names)]
	byName := make(map[string]*Action, len(names))
	for i, name := range names {
		c.actionCount++
		c.giver = components.ActionID(c.actionCount)
		k.Actions[i], byName[name] = s.at(name).action(name, actions[name]), &k.Actions[i]
		k.Actions[i].place = i + 1
	}
	for name, action := range byName {
		if action.Skill != nil {
			action.Skill.Then, k.Fights = byName[actions[name].Then], true
		}
	}
	s.links(byName)
	k.Fights = k.Fights || k.Respawn > 0 || len(k.Motions)+len(k.Chords) > 0 || k.HasModifiers || k.Run != 0 ||
		k.Guarded || k.Modified || k.Posture != nil || k.Reactions.Triggers != 0 || k.ForHost.Any()
	k.SpecialStick = len(k.Motions) > 0 || k.Planar || k.Turns
	if !k.Fights {
		c.fillPressTable(k)
	}
}

// endless is the ticks of a channel that holds: longer than any world runs, but safe to add to a tick.
const endless = 1 << 27

func (s site) action(name string, a rules.Action) Action {
	c, k, rate := s.compiler, s.owner, s.set.TickRate
	reactions := a.Reactions
	if a.Self != nil {
		reactions = append(slices.Clip(reactions), a.OnStart())
	}
	m := Action{
		ID:                components.ActionID(c.actionCount),
		Name:              name,
		Clip:              cmp.Or(a.Clip, name),
		Buffered:          valueOr(a.Buffered, true),
		When:              c.situation(a.When),
		Ticks:             components.LocalTick(a.Length().Up(rate)),
		Seconds:           float32(a.Length().Seconds(rate)),
		SpeedScale:        valueOr(a.Steer.Speed, 1),
		ChangeScale:       valueOr(a.Steer.Acceleration, 1),
		Launch:            a.Launch,
		CooldownFromStart: a.CooldownFrom == "start",
		Costs:             s.costs(a.Cost),
		buttons:           c.buttons(a.Button...),
		Mark:              markOf(name),
		NameNumber:        c.set.Names.Actions.Number(name),
		Dash:              a.Dash,
		Tags:              c.actionTags(a),
		Requires:          c.tags(a.Requires...),
		If:                s.guard(a.If),
		Reactions:         s.reactions(name+".", reactions, rules.OnAction, a),
	}
	onlyInAir := m.When&(airborne|AtWall) != 0 && m.When&(onGround|Running|Crouching) == 0
	m.EndOnLand = a.OnLand == "end" || a.OnLand == "" && onlyInAir
	c.airRules(k, &m, a)
	if a.Dash != nil || a.Homing != nil || a.Channel != nil {
		m.Ticks = max(m.Ticks, 1)
	}
	if a.Dash != nil {
		m.DashSpeed = cmp.Or(a.Dash.Speed, float32(float64(a.Dash.Distance)*float64(rate)/float64(m.Ticks)))
	}
	if a.Channel != nil && a.Unbounded() {
		m.Ticks = endless
	}
	for _, cooldown := range a.Cooldown {
		m.Cooldown = max(m.Cooldown, ecs.Tick(cooldown.Up(rate)))
	}
	if m.Cooldown > 0 {
		m.CooldownSlot = k.Cooldowns
		k.Cooldowns++
	}
	if hasCombat(a) {
		m.Skill = s.skill(&m, a)
	}
	m.Grab = a.Grab
	m.Gated = m.Skill != nil || m.Grab != nil || m.PerAir > 0 || len(m.Costs) > 0
	return m
}

// actionTags is an action's own, and those that its armor and invulnerable stand for.
func (c *compiler) actionTags(a rules.Action) (tags []TagWindow) {
	for _, tag := range c.tags(a.Tags...) {
		tags = append(tags, TagWindow{always, tag})
	}
	for tag, period := range [...]*rules.Period{facts.SuperArmor: a.Armor, facts.Invulnerable: a.Invulnerable} {
		if period.On() {
			tags = append(tags, TagWindow{LiveWindowOf(a, period.From, period.To, c.set.TickRate), uint16(tag)})
		}
	}
	return tags
}

func (c *compiler) airRules(k *Character, m *Action, a rules.Action) {
	if m.When&onGround != 0 {
		m.Coyote = components.LocalTick(a.Coyote.Down(c.set.TickRate))
		if a.Launch != nil && a.Launch.Up > 0 && m.Ticks == 0 { // a jump
			m.When |= InMode(components.Climb) | afloat
		}
	}
	if a.ReleaseCut != nil {
		m.CutButton, m.ReleaseCut = c.buttons(a.Button...), *a.ReleaseCut
		k.Holding |= m.CutButton
	}
	if a.PerAir > 0 {
		m.PerAir, m.AirSlot = components.AirUses(a.PerAir), k.AirSlots
		k.AirSlots++
	}
}

func (c *compiler) window(from rules.Span, to *rules.Span, a rules.Action) Window {
	return WindowOf(a, from, to, c.set.TickRate)
}

// WindowOf rounds the ends of a window of the action's. It always holds its opening tick, and stops with the action.
func WindowOf(a rules.Action, from rules.Span, to *rules.Span, tickRate int) Window {
	last := max(a.Length().Up(tickRate)-1, 0)
	if a.Unbounded() {
		last = endless
	}
	opens, closes := a.Timed(from).Up(tickRate), last
	if to != nil {
		closes = min(a.Timed(*to).Down(tickRate), last)
	}
	return Window{From: components.LocalTick(opens), To: components.LocalTick(max(closes, opens))}
}

// LiveWindowOf is [WindowOf] for a hit, armor or invulnerability. One that opens within the action's
// last tick holds that tick, so that no tick rate loses it.
func LiveWindowOf(a rules.Action, from rules.Span, to *rules.Span, tickRate int) Window {
	window, ticks := WindowOf(a, from, to, tickRate), components.LocalTick(a.Length().Up(tickRate))
	if window.From == ticks && !a.Unbounded() && a.Timed(from).InTicks(tickRate) < a.Length().InTicks(tickRate) {
		return Window{From: ticks - 1, To: ticks - 1}
	}
	return window
}
