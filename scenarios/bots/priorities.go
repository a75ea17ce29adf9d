package bots

import (
	"strconv"

	"github.com/riposte-sim/riposte/components"
	"github.com/riposte-sim/riposte/internal/compiled"
	"github.com/riposte-sim/riposte/internal/document"
	"github.com/riposte-sim/riposte/internal/expression"
	"github.com/riposte-sim/riposte/rules"
	"github.com/riposte-sim/riposte/sim"
)

// Rule is one line of a bot's priority list. At each decision the first rule that holds and has buttons
// gives the buttons, and the first that holds and has a move gives the stick.
type Rule struct {
	// If is a condition on self and target, which is the nearest enemy. Left out, the rule always holds.
	If string `yaml:"if"`
	// Press taps buttons.
	Press rules.Names `yaml:"press"`
	// Hold keeps buttons down for as long as this rule is the one chosen.
	Hold rules.Names `yaml:"hold"`
	// Move points the stick.
	Move string `yaml:"move" oneof:"toward_target,away_from_target,around_target,stop"`
}

type rule struct {
	condition   *expression.Expression // nil for always
	press, hold sim.Buttons
	move        string
}

// priorities is a designer's own bot.
type priorities struct {
	forms forms[senses]
	rules []rule
}

func compilePriorities(d Definition, stage *Stage, problems *document.Problems) Bot {
	own := compileSenses(d, stage, problems)
	p := &priorities{forms: formsOf(stage, func(c *compiled.Character) *senses { return own.as(stage.Setting, c) })}
	if len(d.Rules) == 0 {
		problems.Add("rules", "the bot needs rules, as in rules: [{move: toward_target}]")
	}
	for i, r := range d.Rules {
		path := "rules." + strconv.Itoa(i)
		made := rule{
			press: stage.buttons(path+".press", r.Press, problems),
			hold:  stage.buttons(path+".hold", r.Hold, problems),
			move:  r.Move,
		}
		if r.Move == "" && len(r.Press)+len(r.Hold) == 0 {
			problems.Add(path, "the rule does nothing: give it press, hold or move")
		}
		if r.If != "" {
			var mistakes []error
			made.condition, mistakes = stage.Scope.BotCondition(r.If, stage.Traits)
			for _, mistake := range mistakes {
				problems.Add(path+".if", "%v", mistake)
			}
		}
		p.rules = append(p.rules, made)
	}
	return p
}

// intent is a decision, which stands until the next.
type intent struct {
	navigation
	decide sim.Tick
	held   sim.Buttons
	moving int32 // the rule that gives the stick, from 1
}

type followers struct {
	*priorities
	sleepers[intent]
}

// Start makes the list's player.
func (p *priorities) Start(cast *Cast, name string, members int) Player {
	return &followers{p, newSleepers[intent](cast, "rules "+name, members)}
}

func (p *followers) Feed(batch *sim.Batch, seats Seats) {
	for _, i := range p.awake(batch, seats) {
		p.play(batch, seats.Index+int(i), seats.Member+int(i))
	}
}

// play decides, if it is time to. Between decisions it wakes only to turn a corner.
func (p *followers) play(batch *sim.Batch, index, member int) {
	m, now, self, watcher := &p.minds[member], batch.Tick, batch.IDs[index], &p.cast.watchers[batch.First/sim.BatchSize]
	s := p.forms.of(actorOf(batch, index))
	var input sim.Input
	var foe sim.Sighting
	if now < m.decide {
		foe = m.follow(batch.World)
	} else {
		random := p.stream.At(uint64(member), int64(now))
		m.decide, m.held, m.moving = now+s.pause(&random), 0, 0
		if !batch.World.Modes()[index].Is(components.Dead) {
			foe = s.spot(&m.navigation, batch, self)
			watcher.Regard(batch.World, self, foe)
			input.Pressed = p.choose(m, watcher)
		}
	}
	input.Held, p.wakes[member] = m.held, m.decide
	if from := batch.World.Positions()[index].Vec3; foe.ID != 0 {
		input.Aim, input.Target = flat(foe.Position.Sub(from)), foe.ID
		if m.moving > 0 {
			switch direction := s.heading(from, foe.Position); p.rules[m.moving-1].move {
			case "toward_target":
				stick, ticks := s.toward(&m.navigation, p.cast, now, from, foe.Position)
				input.Move, p.wakes[member] = stick, now+min(ticks, m.decide-now)
			case "away_from_target":
				input.Move = s.away(&m.navigation, from, direction)
			case "around_target":
				input.Move = s.around(&m.navigation, from, direction)
			}
		}
	}
	s.pitch(batch.World, self, &foe, &input)
	batch.Set(index, input)
}

func (p *followers) choose(m *intent, watcher *expression.Watcher) (pressed sim.Buttons) {
	for i := range p.rules {
		r := &p.rules[i]
		presses, moves := r.press|r.hold != 0 && pressed|m.held == 0, r.move != "" && m.moving == 0
		if !presses && !moves || r.condition != nil && !r.condition.Holds(watcher) {
			continue
		}
		if presses {
			pressed, m.held = r.press, r.hold
		}
		if moves {
			m.moving = int32(i + 1)
		}
	}
	return pressed
}
