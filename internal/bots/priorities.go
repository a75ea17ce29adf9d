package bots

import (
	"strconv"

	"github.com/riposte-sim/riposte/components"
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
	temper
	rules []rule
}

func compilePriorities(d Definition, stage *Stage, problems *document.Problems) builtIn {
	p := &priorities{temper: compileTemper(d, stage, problems)}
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
			if len(mistakes) > 0 { // it never holds for a character that lacks what it reads
				made = rule{}
			}
		}
		p.rules = append(p.rules, made)
	}
	return p
}

// blank is the mind of a bot that remembers only its way. A decision stands until the next.
type blank struct{}

// Start makes the list's player.
func (p *priorities) Start(cast *Cast, name string, members int) Player {
	return newTroupe(p, cast, "rules "+name, members)
}

func (p *priorities) play(s *seat, m *Memory) sim.Tick {
	return wake(p, s, &m.way, &blank{})
}

func (p *priorities) think(s *seat, _ *blank) (next sim.Tick) {
	input := &s.input
	next = s.now + s.pause()
	if s.actor.Is(components.Dead) {
		return next
	}
	foe := s.spot()
	s.watcher.Regard(s.world, s.id, foe)
	move := p.choose(input, &s.watcher)
	if from := *s.actor.Position(); foe.ID != 0 {
		input.Aim, input.Target = flat(foe.Position.Sub(from)), foe.ID
		switch direction := s.heading(from, foe.Position); move {
		case "toward_target":
			s.toward(foe.Position)
		case "away_from_target":
			input.Move = s.away(direction)
		case "around_target":
			input.Move = s.around(direction)
		}
	}
	s.pitch(&foe)
	return next
}

// choose sets the buttons, and returns the move.
func (p *priorities) choose(input *sim.Input, watcher *expression.Watcher) (move string) {
	for i := range p.rules {
		r := &p.rules[i]
		presses, moves := r.press|r.hold != 0 && input.Pressed|input.Held == 0, r.move != "" && move == ""
		if !presses && !moves || r.condition != nil && !r.condition.Holds(watcher) {
			continue
		}
		if presses {
			input.Pressed, input.Held = r.press, r.hold
		}
		if moves {
			move = r.move
		}
	}
	return move
}
