package components

import (
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/riposte-sim/riposte/ecs"
)

// ProductPhase is a stage in a product's life.
type ProductPhase uint8

// The phases.
const (
	ProductNone ProductPhase = iota
	ProductDisplay
	ProductGrabbed
	ProductLoaded
	ProductFalling
	ProductPaid
	ProductPhases // how many there are
)

// ProductTraits is what follows from a product's phase, on server and client alike.
type ProductTraits struct {
	Name      string
	Visible   bool
	Physics   bool
	Grabbable bool
	// Owned phases have an actor as their owner, and the others have none.
	Owned bool
	// UpdatesPerSecond is how often a server sends the product when its phase has not changed.
	UpdatesPerSecond int

	next []ProductPhase
}

var productTable = [ProductPhases]ProductTraits{
	ProductNone: {Name: "none", next: []ProductPhase{ProductDisplay}},
	ProductDisplay: {Name: "display", Visible: true, Physics: true, Grabbable: true, UpdatesPerSecond: 20,
		next: []ProductPhase{ProductGrabbed}},
	ProductGrabbed: {Name: "grabbed", Visible: true, Owned: true, UpdatesPerSecond: 20,
		next: []ProductPhase{ProductLoaded, ProductFalling}},
	ProductLoaded: {Name: "loaded", Owned: true, UpdatesPerSecond: 1,
		next: []ProductPhase{ProductPaid, ProductFalling}},
	ProductFalling: {Name: "falling", Visible: true, Physics: true, Grabbable: true, UpdatesPerSecond: 30,
		next: []ProductPhase{ProductGrabbed}},
	ProductPaid: {Name: "paid", Owned: true, UpdatesPerSecond: 1},
}

// Traits returns the phase's row of the product table.
func (p ProductPhase) Traits() ProductTraits {
	if p >= ProductPhases {
		return ProductTraits{Name: nameOf(p)}
	}
	return productTable[p]
}

// Grabbable is the trait of that name, without the copy of the rest.
func (p ProductPhase) Grabbable() bool { return p < ProductPhases && productTable[p].Grabbable }

// UpdatesPerSecond is the trait of that name, likewise.
func (p ProductPhase) UpdatesPerSecond() int { return productTable[p%ProductPhases].UpdatesPerSecond }

// GoesTo reports whether the table lists a change from this phase to another.
func (p ProductPhase) GoesTo(to ProductPhase) bool { return slices.Contains(p.Traits().next, to) }

// String gives the phase's name.
func (p ProductPhase) String() string { return p.Traits().Name }

// ProductState is a product's phase and all that came with the change to it, as one value.
type ProductState struct {
	// Owner holds the product, or paid for it.
	Owner ecs.ID
	// Drop is where the product last began to fall, in millimetres.
	Drop [3]int32
	// Since is the tick of the last change.
	Since ecs.Tick
	// Changes counts the changes so far, so that a late copy can be told from a new one.
	Changes uint32
	// Drops counts the times that the product has fallen.
	Drops    uint16
	Phase    ProductPhase
	Previous ProductPhase
}

// DropPlace is Drop in metres.
func (s *ProductState) DropPlace() mgl32.Vec3 {
	metres := func(axis int) float32 { return float32(float64(s.Drop[axis]) / 1000) }
	return mgl32.Vec3{metres(0), metres(1), metres(2)}
}

// Price is what a product scores when it is paid for.
type Price float32

// Goods is what only the authority needs to know of a product.
type Goods struct {
	// Origin is the product that first stood in this one's place: itself, unless it is a restock.
	Origin ecs.ID
	// Under is the next product down in its cart.
	Under    ecs.ID
	Velocity mgl32.Vec3
	// Home is its place on the shelf.
	Home mgl32.Vec3
	// Restock is the ticks from its being paid for until another takes its place, or 0 if none does.
	Restock ecs.Tick
	// Sale numbers its place's entry in the ledger from 1, or is 0 if nothing has been sold from there.
	Sale int32
	// Platform numbers the moving platform that it lies on from 1.
	Platform uint16
	// Moving is false for a product at rest. Placed is false until it has been moved clear of the level.
	Moving, Placed bool
	// Reel is the tick on which a grabbed product is loaded.
	Reel ecs.Tick
}

// Basket is what an actor carries, and has paid for.
type Basket struct {
	// Top is the product grabbed last. See [Goods].
	Top   ecs.ID
	Score float64
	// Count includes those that are only reserved.
	Count, Bought int32
}

// Sale is the last purchase from one place on a shelf.
type Sale struct {
	Origin, Product, Buyer ecs.ID
	Tick                   ecs.Tick
	Price                  Price
	// Times counts the purchases from this place.
	Times int64
}
