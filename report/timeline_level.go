package report

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/riposte-sim/riposte/internal/collide"
	"github.com/riposte-sim/riposte/sim"
)

// mostZoneLanes is the rows that a timeline has for zones. The last takes all that the others have no room for.
const mostZoneLanes = 6

// noteLevel shows what the actor has had to do with the level's pieces and zones on this tick.
func (s timelineWriter) noteLevel(world *sim.World, events []sim.Event) {
	s.zones, _ = world.ZonesOf(s.id, s.zones[:0]) // one that is gone is in none
	for _, zone := range s.zones {
		s.continueStay(zone)
	}
	for _, zone := range s.zones {
		if !s.continueStay(zone) {
			s.add(s.freeZoneLane(), s.tick, zone, "")
		}
	}
	var switched []string
	for _, event := range events {
		switch name := s.game.PieceName(event.Piece()); event.Kind {
		case sim.ZoneEntered:
			if !slices.Contains(s.zones, name) {
				s.add(s.freeZoneLane(), s.tick, name, "in and out within the tick")
			}
		case sim.PieceHit:
			s.add(s.lane("piece", ""), s.tick, fmt.Sprintf("%.4g to %s", event.Value, name), s.game.ActionName(event.Action))
		case sim.PieceBroken:
			switched = append(switched, "broke "+name)
		case sim.PieceEnabled:
			switched = append(switched, "enabled "+name)
		case sim.PieceDisabled:
			if len(switched) == 0 || switched[len(switched)-1] != "broke "+name {
				switched = append(switched, "disabled "+name)
			}
		default:
		}
	}
	if switched != nil {
		s.add(s.lane("switch", ""), s.tick, clip(strings.Join(switched, ", ")), "")
	}
}

// continueStay makes a zone's bar cover this tick, if the actor was in that zone after the last.
func (s timelineWriter) continueStay(zone string) (found bool) {
	label, plain := s.words.number(zone), s.words.number("")
	for _, l := range s.Lanes {
		if l.Kind != "zone" {
			continue
		}
		// Only the last lane has bars that overlap, and no more of them than can hold one actor.
		for i := len(l.Bars) - 1; i >= max(0, len(l.Bars)-2*collide.MaxZoneSlots); i-- {
			if bar := &l.Bars[i]; bar[1] >= s.tick-1 && bar[2] == label && bar[3] == plain {
				bar[1] = s.tick
				return true
			}
		}
	}
	return false
}

// freeZoneLane finds a row with no bar on this tick. Zones share rows, since an actor may pass through hundreds.
func (s timelineWriter) freeZoneLane() *lane {
	l := s.lane("zone", "")
	for n := 2; n <= mostZoneLanes && len(l.Bars) > 0 && l.Bars[len(l.Bars)-1][1] == s.tick; n++ {
		l = s.lane("zone", "("+strconv.Itoa(n)+")")
	}
	return l
}
