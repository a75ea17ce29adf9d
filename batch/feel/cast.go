package feel

import (
	"fmt"
	"maps"
	"slices"

	"github.com/riposte-sim/riposte/rules"
	"github.com/riposte-sim/riposte/sim"
)

// extras names what a study adds to a game.
type extras struct {
	// puppet floats where it is put. The others have the character's own body, and fall and slide as it does:
	// victim takes every hit, guard blocks every hit, and ghost evades every hit.
	puppet, victim, guard, ghost string
	// cue is a resource of the character. Set to n, it has a reaction start the n-th of cued or, past
	// those, lend it one of the tags that its actions require.
	cue            string
	cued, lendable []string
}

// cast adds the dummies and the cues. Each level is compiled anew, so it leaves out the characters that nothing needs.
func (s *study) cast() error {
	all := s.config.Characters
	few := map[string]rules.Character{}
	for _, name := range rules.Brought(all, s.Character) {
		few[name] = all[name]
	}
	casts := []map[string]rules.Character{few, all} // a tag or a stat may be only another's
	if len(s.config.Extensions) > 0 {
		casts = casts[1:] // an extension may ask for any
	}
	s.puppet, s.victim = unused("puppet", all), unused("victim", all)
	s.guard, s.ghost = unused("guard", all), unused("ghost", all)
	var err error
	for _, hero := range []rules.Character{s.withCues(), s.character} { // it may have no room for a resource
		for _, characters := range casts {
			s.config.Characters = maps.Clone(characters)
			s.config.Characters[s.Character] = hero
			s.addDummies()
			_, err = sim.Compile(s.config)
			if err == nil {
				return nil
			}
		}
		s.cued, s.lendable = nil, nil
	}
	return fmt.Errorf("the game has no room for dummies: %w", err)
}

func unused[V rules.Character | rules.Resource](name string, taken map[string]V) string {
	if _, found := taken[name]; found {
		return unused(name+"_", taken)
	}
	return name
}

// withCues returns the character with a way to set off each action that its reactions start, and to get each tag.
func (s *study) withCues() rules.Character {
	var responses []rules.Response
	for _, name := range s.names {
		if slices.ContainsFunc(s.responses, func(r *rules.Response) bool { return r.Start == name }) {
			s.cued, responses = append(s.cued, name), append(responses, rules.Response{Start: name})
		}
		for _, tag := range s.character.Actions[name].Requires {
			for _, character := range s.config.Characters {
				if gives(character.Visit, tag) || gives(s.config.Level.Rules().Visit, tag) {
					s.lendable = append(s.lendable, tag)
				}
			}
		}
	}
	s.lendable = slices.Compact(slices.Sorted(slices.Values(s.lendable)))
	for _, tag := range s.lendable {
		lent := rules.Effect{Duration: rules.Forever(), Tags: rules.Names{tag}}
		responses = append(responses, rules.Response{Effects: []rules.Effect{lent}})
	}
	if len(responses) == 0 {
		return s.character
	}
	hero, count := s.character.Clone(), float64(len(responses))
	s.cue = unused("feel_cue", hero.Resources)
	hero.Resources = map[string]rules.Resource{s.cue: {Max: count + 1, Start: new(0.0)}}
	maps.Copy(hero.Resources, s.character.Resources)
	for i, response := range responses {
		response.Drain = map[string]rules.Amount{s.cue: rules.Points(count)}
		hero.Reactions = append(hero.Reactions, rules.Reaction{
			Event: "tick", If: rules.Formula(fmt.Sprintf("self.resources.%s == %d", s.cue, i+1)), Self: &response,
		})
	}
	return hero
}

// lend gives the hero one of the lendable tags, as a parry or an ally might.
func (r *rig) lend(tag string) {
	_ = r.world.SetResource(r.hero, r.cue, float64(len(r.cued)+slices.Index(r.lendable, tag)+1)) // as in fill
	r.step(sim.Input{})
}

func (s *study) addDummies() {
	// A shield keeps a dummy alive, since a formula may read its health.
	shield := rules.Effect{Duration: rules.Forever(), Shield: rules.Points(1e9)}
	shielded := rules.Reaction{Event: "spawn", Self: &rules.Response{Effects: []rules.Effect{shield}}}
	dummy, m := rules.Default(), s.character.Movement
	dummy.Health, dummy.Resources, dummy.Actions = s.character.Health, map[string]rules.Resource{}, nil
	for name, resource := range s.character.Resources {
		dummy.Resources[name] = rules.Resource{Max: resource.Max, Start: resource.Start}
	}
	dummy.Movement, dummy.Reactions = rules.Movement{MaxFallSpeed: 1}, []rules.Reaction{shielded}
	s.config.Characters[s.puppet] = dummy

	dummy.Body = s.character.Body
	dummy.Movement = rules.Movement{
		GroundSpeed: m.GroundSpeed, GroundAcceleration: m.GroundAcceleration, StunFriction: m.StunFriction,
		AirSpeed: m.AirSpeed, AirAcceleration: m.AirAcceleration, Plane: m.Plane,
		Gravity: m.Gravity, FallGravityScale: m.FallGravityScale, MaxFallSpeed: m.MaxFallSpeed,
	}
	s.config.Characters[s.victim] = dummy

	dummy.Reactions = []rules.Reaction{shielded, {Event: "struck", Outcome: "blocked"}}
	s.config.Characters[s.guard] = dummy

	dummy.Reactions = []rules.Reaction{shielded, {Event: "struck", Outcome: "evaded"}}
	dummy.Body.Solid, dummy.Body.Bounce = false, nil
	s.config.Characters[s.ghost] = dummy
}
