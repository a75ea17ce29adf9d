package level

import "github.com/riposte-sim/riposte/internal/document"

// Build checks a definition and makes its level.
func Build(d Definition) (*Level, error) {
	if problems := document.Check(d); len(problems) > 0 {
		return nil, problems
	}
	if d.Floor == nil {
		return &Level{}, nil
	}
	return &Level{floor: *d.Floor, hasFloor: true}, nil
}
