package batch

import (
	"cmp"
	"context"
	"maps"
	"reflect"
	"slices"
	"strings"

	"github.com/riposte-sim/riposte/rules"
	"github.com/riposte-sim/riposte/scenarios"
	"github.com/riposte-sim/riposte/sim"
)

// checkReach refuses an axis of a character whose values reach nobody who plays, in any cell.
// The sweep would report that the value has no effect.
func (p *Plan) checkReach(ctx context.Context, base *scenarios.Scenario, extensions []sim.Extension) error {
	for i, axis := range p.Axes {
		character := base.CharacterOf(axis.Path)
		if character == "" {
			continue
		}
		found, err := p.follow(ctx, i, character, extensions)
		played := cmp.Or(strings.Join(slices.Sorted(maps.Keys(found.played)), ", "), "nothing")
		switch {
		case err != nil:
			return err
		case !found.inPlay:
			return refuse("%s is varied, but nobody plays %s or a character that extends it; the actors play %s",
				axis.Path, character, played)
		case !found.matters:
			return refuse("%s is varied, but what the actors play (%s) is the same for every value: "+
				"vary it in the character that sets it last", axis.Path, played)
		}
	}
	return nil
}

// reach is what an axis does in the cells that have been looked at.
type reach struct {
	// inPlay says that its character is played or extended, and matters that its values change a played one.
	inPlay, matters bool
	played          map[string]rules.Character
}

// follow goes along an axis from each of its starts, until it is seen to reach someone.
func (p *Plan) follow(ctx context.Context, axis int, character string, extensions []sim.Extension) (reach, error) {
	values, stride := len(p.Axes[axis].Values), (&Plan{Axes: p.Axes[axis+1:]}).Cells()
	found := reach{matters: values == 1, played: map[string]rules.Character{}}
	var before map[string]rules.Character
	for i := 0; i < p.Cells() && (!found.inPlay || !found.matters); i++ {
		line, value := i/values, i%values
		scenario, err := p.Load((line/stride*values+value)*stride+line%stride, extensions)
		err = cmp.Or(err, ctx.Err())
		if err != nil {
			return found, err
		}
		cast := map[string]rules.Character{}
		for _, name := range scenario.Played() {
			cast[name] = scenario.Config.Characters[name]
		}
		found.inPlay = found.inPlay || scenario.InPlay(character)
		found.matters = found.matters || value > 0 && !reflect.DeepEqual(cast, before)
		maps.Copy(found.played, cast)
		before = cast
	}
	return found, nil
}
