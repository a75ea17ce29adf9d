package systems_test

import (
	"testing"

	"github.com/riposte-sim/riposte/components"
	"github.com/riposte-sim/riposte/internal/access"
	"github.com/riposte-sim/riposte/internal/simtest"
	"github.com/riposte-sim/riposte/systems/actor"
)

// afflict gives the lead a status between steps. No public call can give every one.
func afflict(s *simtest.Stage, status components.Status, ticks int) {
	w := access.State(s.World)
	w.Expand()
	a, _ := w.Serial.Find(s.ID)
	actor.AddStatus(a, status, components.LocalTick(ticks))
}

// withEachStatus runs a test for each row of the table, on a lead that is high in the air and has 10 ticks of it left.
func withEachStatus(t *testing.T, test func(s *simtest.Stage, status components.Status)) {
	for status := range components.Statuses {
		t.Run(status.Traits().Name, func(t *testing.T) {
			s := aloft(t, 500)
			afflict(s, components.Hitstop, 3) // so that its own clock is not the world's
			s.Run(5)
			afflict(s, status, 10)
			test(s, status)
		})
	}
}

func expectTicksLeft(s *simtest.Stage, status components.Status, want int) {
	s.T.Helper()
	left, holds := s.Now().Statuses[status], s.Modes()[0].Is(status.Traits().Condition)
	if left != want || want > 0 && !holds {
		s.T.Fatalf("before tick %d, %d ticks are left, want %d; the condition is %v", s.Tick(), left, want, holds)
	}
}

func expectOver(s *simtest.Stage, status components.Status) {
	s.T.Helper()
	if s.Modes()[0].Is(status.Traits().Condition) {
		s.T.Fatalf("before tick %d, the condition still holds: %+v", s.Tick(), s.Now())
	}
}

// expectToRunOut follows a status to its end. Its condition goes with the timers of the first tick without it.
func expectToRunOut(s *simtest.Stage, status components.Status, ticks int) {
	s.T.Helper()
	for left := ticks; left > 0; left-- {
		expectTicksLeft(s, status, left)
		s.Run(1)
	}
	expectTicksLeft(s, status, 0)
	if !s.Modes()[0].Is(status.Traits().Condition) {
		s.T.Fatalf("the condition ended before its last tick, %d", s.Tick()-1)
	}
	s.Run(1)
	expectOver(s, status)
}

func TestEveryStatusEndsOnTime(t *testing.T) {
	withEachStatus(t, func(s *simtest.Stage, status components.Status) { expectToRunOut(s, status, 10) })
}

func TestOfTwoOfAStatusTheOneThatEndsLaterCounts(t *testing.T) {
	withEachStatus(t, func(s *simtest.Stage, status components.Status) {
		s.Run(2)
		afflict(s, status, 7)
		expectTicksLeft(s, status, 8)
		afflict(s, status, 9)
		expectToRunOut(s, status, 9)
	})
}

func TestHitstopPausesEveryOtherStatus(t *testing.T) {
	withEachStatus(t, func(s *simtest.Stage, status components.Status) {
		if status == components.Hitstop {
			return
		}
		s.Run(4)
		afflict(s, components.Hitstop, 20)
		for range 20 {
			expectTicksLeft(s, status, 6)
			s.Run(1)
		}
		expectToRunOut(s, status, 6)
	})
}

func TestDeathEndsEveryStatusThatDoesNotOutlastIt(t *testing.T) {
	withEachStatus(t, func(s *simtest.Stage, status components.Status) {
		s.Run(4)
		simtest.Check(s.Kill(s.ID))
		if status.Traits().OutlastsDeath {
			expectToRunOut(s, status, 6)
		}
		expectOver(s, status)
	})
}

func TestRespawnEndsEveryStatusAndLeavesTheClockRunning(t *testing.T) {
	withEachStatus(t, func(s *simtest.Stage, status components.Status) {
		s.Run(4)
		simtest.Check(s.Respawn(s.ID, vec{}))
		expectOver(s, status)
		s.Tap("dash")
		s.Run(16)
		s.Expect("start|end", "9 start dash", "24 end dash finished") // 0.25 s
	})
}

func TestLaunchOrAJumpEndsAHang(t *testing.T) {
	for name, lift := range map[string]func(*simtest.Stage){
		"launch": func(s *simtest.Stage) { simtest.Check(s.Launch(s.ID, vec{0, 9, 0})) },
		"jump":   func(s *simtest.Stage) { s.Tap("jump") },
	} {
		s := simtest.Scenery(t, simtest.Level("floor: 0"), 60, "{actions: {jump: {when: air}}}", vec{0, 50, 0})
		afflict(s, components.Hang, 60)
		lift(s)
		s.Run(6)
		s.Near("vy after a "+name, s.Now().Velocity[1], 9-25*0.1, 1e-4)
	}
}
