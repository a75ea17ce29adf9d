package verify_test

import (
	"errors"
	"testing"

	"github.com/riposte-sim/riposte/internal/simtest"
	"github.com/riposte-sim/riposte/scenarios"
	"github.com/riposte-sim/riposte/scenarios/verify"
)

func TestScenarioOverTheLimitIsRefused(t *testing.T) {
	battle := simtest.Must(scenarios.Find("battle"))[0]
	// The other groups have 7,000.
	large := simtest.Must(scenarios.Load(battle, scenarios.Options{Set: []string{"actors.red_brawlers.count=43001"}}))
	if _, err := verify.Scenario(t.Context(), large, verify.Options{}); !errors.Is(err, verify.ErrTooLarge) {
		t.Errorf("got %v", err)
	}
}
