package feel

import (
	"slices"
	"strings"

	"github.com/riposte-sim/riposte/batch"
	"github.com/riposte-sim/riposte/exact"
	"github.com/riposte-sim/riposte/internal/bots"
	"github.com/riposte-sim/riposte/sim"
)

const (
	trials = 1000
	// A curve has a point for each errorStep milliseconds, up to mostError.
	errorStep, mostError = 10, 150
	// Chains multiply with every branch, so only so many are played.
	mostChains = 24
)

// chains lists the routes with a cancel that go on until no link leads to a new action, or one leads back.
func (s *study) chains() (all []route) {
	var extend func(way route)
	extend = func(way route) {
		last := way[len(way)-1]
		exits := s.exits(last.into)
		if slices.ContainsFunc(way, func(l link) bool { return l.from == last.into }) {
			exits = nil
		}
		if len(exits) == 0 && slices.ContainsFunc(way[1:], func(l link) bool { return !l.follows() }) {
			all = append(all, way)
		}
		for _, l := range exits {
			if len(all) <= mostChains {
				extend(append(slices.Clone(way), l))
			}
		}
	}
	for _, l := range s.starters() {
		extend(route{l})
	}
	if len(all) > mostChains {
		s.note("combos", "only the first %d chains are played", mostChains)
	}
	return all[:min(len(all), mostChains)]
}

func (s *study) measureCombos() {
	for _, way := range s.chains() {
		combo := Combo{Trials: trials}
		for _, l := range way {
			combo.Actions = append(combo.Actions, l.into)
		}
		name := strings.Join(combo.Actions, " > ")
		r, where, aims := s.stage("combo "+name, way, true)
		if r == nil {
			continue
		}
		r.walk(way[:1])
		p := player{rig: r, way: way, aims: aims, forks: map[forkKey]*fork{}}
		root, stream := p.fork(1), exact.NewStream(s.Seed, "timing "+name)
		for ms := 0; ms <= mostError; ms += errorStep {
			wins := 0
			for trial := 0; trial < trials && !s.over(); trial++ {
				// The same random values at every error keep the curve smooth.
				if p.lands(root, stream.At(uint64(trial), 0), float64(ms*s.TickRate)/1000) {
					wins++
				}
			}
			rate := batch.Rate(wins, trials)
			combo.Curve = append(combo.Curve, Success{float64(ms) / 1000, rate.Mean, rate.Interval.Low, rate.Interval.High})
		}
		if s.over() {
			return
		}
		combo.Where, combo.Aims = where, slices.DeleteFunc(aims, func(aim int) bool { return aim == 0 })
		s.Combos = append(s.Combos, combo)
	}
}

// A player tries one chain. Most tries repeat an earlier one's ticks, so each outcome is simulated once.
type player struct {
	*rig
	way   route
	aims  []int
	forks map[forkKey]*fork
}

// A fork is a world in which some links have been taken.
type fork struct {
	world sim.Snapshot
	// next is by the tick of the next press, and holds nil for one that fails.
	next map[int]*fork
}

type forkKey struct {
	taken int
	hash  uint64
}

func (p *player) fork(taken int) *fork {
	key := forkKey{taken: taken}
	if taken < len(p.way) {
		key.hash = p.world.Hash()
	}
	if p.forks[key] == nil {
		p.forks[key] = &fork{next: map[int]*fork{}}
		p.world.Save(&p.forks[key].world)
	}
	return p.forks[key]
}

// lands plays the chain once, with a timing error in ticks.
func (p *player) lands(at *fork, random exact.Random, deviation float64) bool {
	for i := 1; i < len(p.way) && at != nil; i++ {
		l, wait := p.way[i], 0
		if !l.follows() {
			wait = max(p.aims[i]+int(bots.Slip(&random, deviation)), 1)
		}
		next, known := at.next[wait]
		if !known {
			p.restore(&at.world)
			if p.take(l, wait) {
				next = p.fork(i + 1)
			}
			at.next[wait] = next
		}
		at = next
	}
	return at != nil
}
