package systems

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/riposte-sim/riposte/exact"
	"github.com/riposte-sim/riposte/internal/spatial"
)

// IndexProducts readies the index. No worker may be running.
func (w *World) IndexProducts() {
	if w.shop.indexed && !w.shop.index.Crowded() {
		return
	}
	w.shop.index.Reset(len(w.Products.IDs))
	w.shop.indexed = true
	for row := range int32(len(w.Products.IDs)) {
		w.reindex(row)
	}
}

func (w *World) reindex(row int32) {
	switch key := int32(w.Products.IDs[row].Slot()); {
	case !w.shop.indexed:
	case w.Products.States[row].Phase.Grabbable():
		w.shop.index.Put(key, &w.Products.Positions[row].Vec3)
	default:
		w.shop.index.Drop(key)
	}
}

// NearestProduct finds the product that can be grabbed and is horizontally nearest to a point, within a
// reach. The lower id wins a tie.
func (w *World) NearestProduct(from mgl32.Vec3, reach float32) (row int32, found bool) {
	least, nearest := exact.Mul(reach, reach), int32(0)
	for radius := min(2, reach); ; radius = min(3*radius, exact.Sqrt(least)*1.001) {
		w.shop.index.Near(from[0], from[2], radius, func(p spatial.Point) {
			dx, dz := p.X-from[0], p.Z-from[2]
			if square := float32(dx*dx) + float32(dz*dz); square < least || square == least && (!found || p.Row < nearest) {
				nearest, least, found = p.Row, square, true
			}
		})
		if exact.Mul(radius, radius) >= least || radius > spatial.Farthest {
			break
		}
	}
	if found {
		row = int32(w.Store.RowOf(uint32(nearest)))
	}
	return row, found
}
