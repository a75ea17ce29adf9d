package systems

import (
	"github.com/riposte-sim/riposte/components"
	"github.com/riposte-sim/riposte/ecs"
	"github.com/riposte-sim/riposte/internal/collide"
	"github.com/riposte-sim/riposte/rules"
	"github.com/riposte-sim/riposte/systems/actor"
	"github.com/riposte-sim/riposte/systems/state"
)

// A summoner spawns the actors that reactions ask for.
type summoner struct {
	// counts is the summons of each side that asks for more.
	counts map[ecs.ID]int
}

// spawn leaves out a summon that does not fit where it is asked for, or whose side or world is full.
func (s *summoner) spawn(w *state.World) {
	c := &w.Serial
	if len(c.Requests.Summons) == 0 {
		return
	}
	s.count(w)
	for i := range c.Requests.Summons {
		asked := &c.Requests.Summons[i]
		if s.counts[asked.Side] >= rules.MaxSummons || !state.Within(asked.Position, collide.Edge) {
			continue
		}
		spot, fits := actor.FindSpot(c, &c.Rules.Characters[asked.Rules.Character].Body, asked.Position)
		if !fits {
			continue
		}
		identity := components.Identity{Character: asked.Rules.Character, Team: asked.Team}
		row, err := Spawn(w, SpawnRequest{Identity: identity, Spot: spot, Facing: asked.Facing})
		if err != nil {
			break
		}
		s.counts[asked.Side]++
		bind(c.Actor(row), asked)
	}
	c.Requests.Summons = c.Requests.Summons[:0]
}

func (s *summoner) count(w *state.World) {
	if s.counts == nil {
		s.counts = map[ecs.ID]int{}
	}
	clear(s.counts)
	for i := range w.Serial.Requests.Summons {
		s.counts[w.Serial.Requests.Summons[i].Side] = 0
	}
	for row := range int32(len(w.Actors.IDs)) {
		if a := w.Serial.Actor(row); a.Is(components.Summoned) && actor.LeavesAt(a) > a.Tick() {
			if count, asks := s.counts[a.Side()]; asks {
				s.counts[a.Side()] = count + 1
			}
		}
	}
}

// bind makes a new actor a summon.
func bind(a state.Actor, asked *state.Summon) {
	summons := a.Chunk.Actors.Summonses.Edit(a.Row)
	summons.Summoner, summons.Side = asked.Summoner, asked.Side
	if asked.Rules.Ticks > 0 {
		summons.Leaves = a.Chunk.Later(asked.Rules.Ticks) - 1 // it goes at the end of that tick
	}
	a.Set(components.Summoned)
	a.Chunk.Emit(components.SummonArrived, asked.Summoner).Target = a.ID()
	actor.Refresh(a.Chunk)
}
