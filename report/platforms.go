package report

import "github.com/riposte-sim/riposte/level"

// platform is one that the page shows. It costs nothing while it is still.
type platform struct {
	// Corners is where it starts.
	Corners numbers `json:"corners"`
	Piece   int     `json:"piece,omitempty"`
	// Moves each have the index of a frame, and then the pose on that frame and on those that follow.
	// A pose is an offset and a turn in degrees. The last of a move holds until the next move.
	Moves []numbers `json:"moves"`

	number int
	poses  history
}

func (s *scenery) addPlatforms(all []level.Platform) {
	room := map[bool]int{true: mostNamedPlatforms, false: mostPlatforms}
	for i, p := range all {
		piece := s.numberOf(p.Piece, "platforms", i)
		if named := piece > 0; piece <= mostPieces && room[named] > 0 {
			room[named]--
			s.Platforms = append(s.Platforms, &platform{Corners: volumeRow(p.Volume), Piece: piece, number: i + 1})
		}
	}
	if len(s.Platforms) < len(all) {
		s.note("%d of %d moving platforms are shown.", len(s.Platforms), len(all))
	}
}

// notePlatforms records those that have moved, and returns how many numbers that has added.
func (s *scenery) notePlatforms(view level.View, tick int) (added int) {
	for _, p := range s.Platforms {
		offset := view.PlatformOffset(p.number)
		added += p.poses.note(make(numbers, 0, 5).with(offset[:]...).with(view.PlatformTurn(p.number)), tick)
	}
	return added
}

// pack turns the poses into Moves.
func (p *platform) pack(first, stride int) {
	p.Moves = nil
	next := -1
	p.poses.thin(first, stride) // a pose from before the last thinning may share its frame with a later one
	for _, row := range p.poses {
		frame := frameOf(row, first, stride)
		if frame != next {
			p.Moves = append(p.Moves, numbers{float64(frame)})
		}
		move := &p.Moves[len(p.Moves)-1]
		*move, next = append(*move, row[:len(row)-1]...), frame+1
	}
}
