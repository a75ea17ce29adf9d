package systems

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/riposte-sim/riposte/components"
	"github.com/riposte-sim/riposte/internal/spatial"
)

// IndexProducts readies the index. No worker may be running.
func (w *World) IndexProducts() {
	if w.shop.indexed && !w.shop.index.Crowded() {
		return
	}
	w.shop.index.Reset(len(w.Products.IDs), len(w.IDs)+len(w.Products.IDs))
	w.shop.indexed = true
	for row := range int32(len(w.Products.IDs)) {
		w.reindex(row)
	}
}

func (w *World) reindex(row int32) {
	switch key := int32(w.Products.IDs[row].Slot()); {
	case !w.shop.indexed:
	case w.Products.States[row].Phase.Grabbable():
		w.shop.index.Put(key, &w.Products.Positions[row].Vec3, dearestFirst(w.Products.Prices[row]))
	default:
		w.shop.index.Drop(key)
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
func (w *World) NearestProduct(from mgl32.Vec3, reach float32) (row int32, found bool) {
	var best [1]spatial.Neighbour
	nearest := w.shop.index.Nearest(&spatial.Query{From: from, Radius: reach, Height: math.MaxFloat32}, best[:])
	if len(nearest) == 0 {
		return 0, false
	}
	return w.indexedRow(nearest[0].Point), true
}

// indexedRow is the row of a product that the index has found.
func (w *World) indexedRow(p spatial.Point) int32 { return int32(w.Store.RowOf(uint32(p.Row))) }
