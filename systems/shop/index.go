package shop

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/riposte-sim/riposte/components"
	"github.com/riposte-sim/riposte/internal/spatial"
	"github.com/riposte-sim/riposte/systems/state"
)

// Index readies the index of the products that can be grabbed. No worker may be running.
func Index(w *state.World) {
	all := &w.Products
	if all.Indexed && !all.Index.Crowded() {
		return
	}
	all.Index.Reset(len(all.IDs), len(w.Actors.IDs)+len(all.IDs))
	all.Indexed = true
	for row := range int32(len(all.IDs)) {
		Reindex(w, row)
	}
}

// Reindex follows a change to a product's place or phase.
func Reindex(w *state.World, row int32) {
	all := &w.Products
	switch key := int32(all.IDs[row].Slot()); {
	case !all.Indexed:
	case all.States[row].Phase.Grabbable():
		all.Index.Put(key, &all.Positions[row].Vec3, dearestFirst(all.Prices[row]))
	default:
		all.Index.Drop(key)
	}
}

// dearestFirst ranks the products that are on one spot.
func dearestFirst(price components.Price) uint32 {
	bits := math.Float32bits(float32(price))
	if bits > math.MaxInt32 { // negative
		return bits
	}
	return math.MaxInt32 - bits
}

// NearestProduct finds the product that can be grabbed and is horizontally nearest to a point, within a
// reach. A tie goes as in [spatial.Neighbour].
func NearestProduct(w *state.World, from mgl32.Vec3, reach float32) (row int32, found bool) {
	var best [1]spatial.Neighbour
	nearest := w.Products.Index.Nearest(&spatial.Query{From: from, Radius: reach, Height: math.MaxFloat32}, best[:])
	if len(nearest) == 0 {
		return 0, false
	}
	return rowOf(w, nearest[0].Point), true
}

// rowOf is the row of a product that the index has found.
func rowOf(w *state.World, p spatial.Point) int32 { return int32(w.Store.RowOf(uint32(p.Row))) }
