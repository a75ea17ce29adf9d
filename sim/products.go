package sim

import (
	"errors"
	"fmt"
	"iter"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/riposte-sim/riposte/components"
	"github.com/riposte-sim/riposte/exact"
	"github.com/riposte-sim/riposte/rules"
	"github.com/riposte-sim/riposte/systems/actor"
	"github.com/riposte-sim/riposte/systems/shop"
	"github.com/riposte-sim/riposte/systems/state"
)

// Product is how a product starts.
type Product struct {
	// Position is its centre. It is moved clear of the level, and settles on whatever is under it.
	Position mgl32.Vec3
	Price    float32
	// Restock is the time from its being paid for until a new one is in its place. At zero, none comes.
	Restock rules.Span
	// Hidden starts the product in the state none, and not on display.
	Hidden bool
}

// ErrTransition is a change of a product's state that the table does not list.
var ErrTransition = errors.New("the product table does not allow it")

// SpawnProduct adds a product, between steps.
func (w *World) SpawnProduct(product Product) (ID, error) {
	first, err := w.stock([]Product{product})
	if err != nil {
		return 0, err
	}
	return w.core.Products.IDs[first], nil
}

// SpawnProducts adds many products, or none, between steps.
func (w *World) SpawnProducts(products []Product) ([]ID, error) {
	first, err := w.stock(products)
	if err != nil {
		return nil, err
	}
	return append([]ID(nil), w.core.Products.IDs[first:]...), nil
}

func (w *World) stock(products []Product) (first int32, err error) {
	if err := w.between("spawn products"); err != nil {
		return 0, err
	}
	for _, p := range products {
		if err := checkPosition(p.Position); err != nil {
			return 0, err
		}
		seconds := p.Restock.Seconds(w.game.TickRate())
		if !exact.Finite(p.Price) || p.Restock.IsPercent() || !(seconds >= 0 && seconds <= rules.LongestSpan) {
			return 0, fmt.Errorf("the price %v is not finite, or the restock %v is not a time of up to 24 hours",
				p.Price, p.Restock)
		}
	}
	first, err = w.core.Grow(state.ProductTable, len(products))
	if err != nil || len(products) == 0 {
		return first, err
	}
	w.core.Enable(state.HasProducts)
	for i, p := range products {
		row := first + int32(i)
		goods := components.Goods{Home: exact.PlainZeros(p.Position), Restock: Tick(p.Restock.Up(w.game.TickRate()))}
		shop.Fill(w.core, row, shop.Stock{Goods: goods, Price: components.Price(p.Price + 0), Appears: Never}) // no -0
		if !p.Hidden {
			shop.ChangeProduct(w.core, row, components.ProductDisplay, 0)
		}
		w.note(productCall(w.core.Products.IDs[row], &p))
	}
	return first, nil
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
// owner, so for them and the other phases it may be given as 0. A product grabbed so is not reeled in.
func (w *World) SetProductState(id ID, to components.ProductPhase, owner ID) error {
	row, err := w.locateProduct(id)
	if err := errors.Join(err, w.serial("set product state")); err != nil {
		return err
	}
	now := w.core.Products.States[row]
	refuse := func(cause error) error {
		return fmt.Errorf("product %v cannot go from %v to %v: %w", id, now.Phase, to, cause)
	}
	switch {
	case w.core.Products.Roles[row] != Authority:
		return refuse(ErrNotAuthority)
	case now.Owner != 0 && owner != 0 && owner != now.Owner:
		return refuse(fmt.Errorf("it is actor %v's, not %v's: %w", now.Owner, owner, ErrTransition))
	case to == now.Phase:
		return nil
	case !now.Phase.GoesTo(to):
		return refuse(ErrTransition)
	case to == components.ProductGrabbed:
		cart, err := w.change(owner)
		if err != nil {
			return refuse(err)
		}
		if cart.Is(components.Dead) || cart.Character().Definition.Capacity > 0 && actor.BasketFull(cart) {
			return refuse(fmt.Errorf("actor %v is dead or full", owner))
		}
	}
	w.note(Call{Kind: CallSetProductState, ID: id, Other: owner, Number: int(to)})
	shop.ChangeProduct(w.core, row, to, owner)
	return nil
}

func (w *World) locateProduct(id ID) (int32, error) {
	row, ok := w.core.LocateProduct(id)
	if !ok {
		return 0, fmt.Errorf("product %v: %w", id, ErrNoEntity)
	}
	return row, nil
}

// Entry is one product's line in the ledger.
type Entry struct {
	ID ID
	// Origin is the product that first stood in its place: itself, unless it is a restock.
	Origin ID
	Phase  components.ProductPhase
	// Owner holds the product, or paid for it.
	Owner ID
	// Position is its centre or, if it is loaded, its cart's hold.
	Position mgl32.Vec3
	Price    float32
	AtRest   bool
}

func (w *World) entry(row int32) Entry {
	all := &w.core.Products
	product, goods := &all.States[row], &all.Goods[row]
	position, price := all.Positions[row].Vec3, float32(all.Prices[row])
	if w.scope == nil { // a worker cannot tell where another chunk's cart is
		position = shop.Place(w.core, row)
	}
	return Entry{all.IDs[row], goods.Origin, product.Phase, product.Owner, position, price, !goods.Moving}
}

// Product returns one product's entry.
func (w *World) Product(id ID) (Entry, error) {
	row, err := w.locateProduct(id)
	if err != nil {
		return Entry{}, err
	}
	return w.entry(row), nil
}

// Ledger goes through the entry of every product in the world. For those that are gone, see [World.Sales].
func (w *World) Ledger() iter.Seq[Entry] {
	return func(yield func(Entry) bool) {
		for row := int32(0); int(row) < len(w.core.Products.IDs); row++ {
			if !yield(w.entry(row)) {
				return
			}
		}
	}
}

// Sale is who paid for a product, and when.
type Sale = components.Sale

// Sales lists who paid for each product, also after it is gone. A place that restocks keeps only its last
// sale and a count, so that the list does not grow for ever. It is the world's own memory.
func (w *World) Sales() []Sale { return w.core.Match.Sales }

// Score is the prices that an actor has paid, as in [State]. It is 0 for any other id.
func (w *World) Score(id ID) float64 {
	if a, err := w.locate(id); err == nil {
		return a.Basket().Score
	}
	return 0
}

// Tally counts the products that have come and gone. Its fields are Stocked; Sold, those paid for and then removed;
// Withdrawn, those removed unpaid; and Takings, the sum of the prices paid.
type Tally = state.Tally

// Tally counts the products that have come and gone.
func (w *World) Tally() Tally { return w.core.Match.Tally }

// NearestProduct finds the product that can be grabbed and is horizontally nearest to a point, within a
// reach in metres. If there is none, the entry's ID is 0. Inside a step it needs [World.Watch].
// A tie goes to the lowest X, Z and Y, and then to the highest price.
func (w *World) NearestProduct(from mgl32.Vec3, reach float32) (Entry, error) {
	if err := checkPosition(from); err != nil || !(reach >= 0) || len(w.core.Products.IDs) == 0 {
		return Entry{}, err
	}
	if w.scope == nil || !w.core.Stepping {
		shop.Index(w.core)
	} else if !w.core.Perception.Available() {
		return Entry{}, errUnwatched
	}
	row, found := shop.NearestProduct(w.core, from, min(reach, 1e5))
	if !found {
		return Entry{}, nil
	}
	return w.entry(row), nil
}
