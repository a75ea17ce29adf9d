package components

import (
	"slices"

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

// Price is what a product scores when it is paid for.
type Price float32
