package sim_test

import (
	"errors"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/riposte-sim/riposte/components"
	"github.com/riposte-sim/riposte/internal/simtest"
	"github.com/riposte-sim/riposte/sim"
)

const (
	none    = components.ProductNone
	display = components.ProductDisplay
	grabbed = components.ProductGrabbed
	loaded  = components.ProductLoaded
	falling = components.ProductFalling
	paid    = components.ProductPaid
)

type phases = []components.ProductPhase

// productIn takes a new product to a phase.
func productIn(s *simtest.Stage, phase components.ProductPhase) sim.ID {
	id := simtest.Must(s.SpawnProduct(sim.Product{Hidden: true, Position: mgl32.Vec3{1.23456, 1, -2}}))
	route := phases{display, grabbed, loaded, phase}
	if phase <= loaded {
		route = route[:phase]
	}
	for _, step := range route {
		simtest.Check(s.SetProductState(id, step, s.ID))
	}
	return id
}

func TestEveryPairOfProductStatesFollowsTheTable(t *testing.T) {
	for from, allowed := range map[components.ProductPhase]phases{
		none: {display}, display: {grabbed}, grabbed: {loaded, falling},
		loaded: {paid, falling}, falling: {grabbed}, paid: {},
	} {
		for to := range components.ProductPhases + 1 {
			s := simtest.NewStage(t, sim.Config{}, sim.Actor{})
			id := productIn(s, from)
			before := s.Hash()
			err := s.SetProductState(id, to, s.ID)
			state := simtest.Must(s.ProductState(id))
			if slices.Contains(allowed, to) {
				if err != nil || state.Phase != to || (state.Owner == s.ID) != to.Traits().Owned {
					t.Errorf("%v to %v gave %v and %+v", from, to, err, state)
				}
			} else if errors.Is(err, sim.ErrTransition) == (to == from) || s.Hash() != before {
				t.Errorf("%v to %v gave %v, or changed the world", from, to, err)
			}
		}
	}
}

func TestOnlyTheAuthorityAndTheOwnerChangeAProduct(t *testing.T) {
	s := simtest.NewStage(t, sim.Config{}, sim.Actor{})
	id := productIn(s, grabbed)
	expectError(t, s.SetProductState(id, grabbed, s.Add(sim.Actor{}).ID), "it is actor 0.1's")
	simtest.Check(s.SetRole(id, sim.Predicted))
	expectError(t, s.SetProductState(id, loaded, 0), "not the authority")
}

func TestDropPlaceIsPartOfTheState(t *testing.T) {
	s := simtest.NewStage(t, sim.Config{}, sim.Actor{})
	id := productIn(s, grabbed)
	simtest.Check(s.SetProductState(id, falling, 0))
	state, entry := simtest.Must(s.ProductState(id)), simtest.Must(s.Product(id))
	if state.Drop != [3]int32{1235, 1000, -2000} || entry.Position != state.DropPlace() {
		t.Errorf("dropped at %v mm, and is at %v", state.Drop, entry.Position)
	}
}
