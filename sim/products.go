package sim

import (
	"errors"
	"fmt"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/riposte-sim/riposte/components"
	"github.com/riposte-sim/riposte/exact"
)

// Product is how a product starts.
type Product struct {
	Position mgl32.Vec3
	Price    float32
	// Hidden starts the product in the state none, and not on display.
	Hidden bool
}

// ErrTransition is a change of a product's state that the table does not list.
var ErrTransition = errors.New("the product table does not allow it")

// SpawnProduct adds a product, between steps.
func (w *World) SpawnProduct(product Product) (ID, error) {
	if err := errors.Join(w.between("spawn product"), checkPosition(product.Position)); err != nil {
		return 0, err
	}
	if !exact.Finite(product.Price) {
		return 0, fmt.Errorf("the price %v is not finite", product.Price)
	}
	row, err := w.core.Grow(w.core.Layout.Products, 1)
	if err != nil {
		return 0, err
	}
	products := &w.core.Products
	products.Positions[row].Vec3, products.Prices[row] = product.Position, components.Price(product.Price)
	if !product.Hidden {
		w.core.ChangeProduct(row, components.ProductDisplay, 0)
	}
	return products.IDs[row], nil
}

// ProductIDs lists the products, as [World.IDs] does the actors.
func (w *World) ProductIDs() []ID { return w.core.Products.IDs }

// ProductState returns a product's phase, its owner, and what came with the last change.
func (w *World) ProductState(id ID) (components.ProductState, error) {
	row, err := w.locateProduct(id)
	if err != nil {
		return components.ProductState{}, err
	}
	return w.core.Products.States[row], nil
}

// SetProductState moves a product to another phase, if the product table lists the change. The phase
// that it is already in changes nothing. Grabbed needs the actor that grabs; loaded and paid keep that
// owner, so for them and the other phases the actor may be 0.
func (w *World) SetProductState(id ID, to components.ProductPhase, actor ID) error {
	row, err := w.locateProduct(id)
	if err = errors.Join(err, w.serial("set product state")); err != nil {
		return err
	}
	state, owner := w.core.Products.States[row], ID(0)
	refuse := func(cause error) error {
		return fmt.Errorf("product %v cannot go from %v to %v: %w", id, state.Phase, to, cause)
	}
	switch {
	case w.core.Products.Roles[row] != Authority:
		return refuse(ErrNotAuthority)
	case state.Owner != 0 && actor != 0 && actor != state.Owner:
		return refuse(fmt.Errorf("it is actor %v's, not %v's: %w", state.Owner, actor, ErrTransition))
	case to == state.Phase:
		return nil
	case !state.Phase.GoesTo(to):
		return refuse(ErrTransition)
	case to == components.ProductGrabbed:
		if _, err := w.locate(actor); err != nil {
			return refuse(err)
		}
		owner = actor
	case to.Traits().Owned:
		owner = state.Owner
	}
	w.core.ChangeProduct(row, to, owner)
	return nil
}

func (w *World) locateProduct(id ID) (int32, error) {
	row, ok := w.core.Store.Locate(w.core.Layout.Products, id)
	if !ok {
		return 0, fmt.Errorf("product %v: %w", id, ErrNoEntity)
	}
	return int32(row), nil
}
