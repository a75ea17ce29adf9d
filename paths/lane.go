package paths

// A lane sums up the lowest node of a column. A straight line that keeps to lanes reads no edge, and knows where its
// next step is before the last has come from memory.
type lane struct {
	node uint16
	// open has a bit for each direction in which the only edge always holds, and leads to another of the tile's lanes.
	open  uint8
	brink bool
}

const noLane = -1

// lane is the column of a node that is the lowest there, and otherwise noLane.
func (s spot) lane() int32 {
	if column := s.tile.nodes[s.index].column; s.tile.columns[column] == s.index {
		return int32(column)
	}
	return noLane
}

func (t *tile) findLanes() {
	for index := range uint16(len(t.nodes)) {
		from := spot{t, index}
		if from.lane() == noLane {
			continue
		}
		var open, seen, twice uint8
		for _, e := range from.edges() {
			if to := from.along(e); to.tile == t && e.condition == 0 && to.lane() != noLane {
				open |= 1 << e.direction
			}
			seen, twice = seen|1<<e.direction, twice|seen&(1<<e.direction)
		}
		t.lanes[from.lane()] = lane{index, open &^ twice, from.joint().brink}
	}
}
