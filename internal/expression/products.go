package expression

import (
	"math"
	"slices"

	"github.com/expr-lang/expr/ast"

	"github.com/riposte-sim/riposte/components"
	"github.com/riposte-sim/riposte/internal/formula"
	"github.com/riposte-sim/riposte/internal/roster"
	"github.com/riposte-sim/riposte/sim"
)

// A place is one product of the file, and the restocks that follow it.
type place struct {
	// shown is the last to go on display, and buyer who paid for that one.
	shown, buyer sim.ID
	sold         int64
}

// PlaceOf finds the number in the file of a product, or of the one that it restocks.
func (w *Watcher) PlaceOf(id sim.ID) (number int, ok bool) {
	number, ok = roster.NumberOf(id, w.products)
	if ok || len(w.products) == 0 || id == 0 {
		return number, ok
	}
	if entry, err := w.world.Product(id); err == nil {
		return roster.NumberOf(entry.Origin, w.products)
	}
	sales := w.world.Sales()
	if i := slices.IndexFunc(sales, func(s sim.Sale) bool { return s.Product == id }); i >= 0 {
		return roster.NumberOf(sales[i].Origin, w.products)
	}
	return 0, false
}

// followProducts keeps the places, and lists the tick's changes with each place's first product as their target.
func (w *Watcher) followProducts(events []sim.Event) {
	w.changes = w.changes[:0]
	for i := range events {
		if events[i].Kind != sim.ProductChanged {
			continue
		}
		e := events[i]
		number, ours := w.PlaceOf(e.Target)
		if !ours {
			continue
		}
		p := &w.places[number]
		if _, to := e.Phases(); to == components.ProductDisplay {
			p.shown, p.buyer = e.Target, 0
		} else if to == components.ProductPaid {
			p.buyer, p.sold = e.Actor, p.sold+1
		}
		e.Target = w.products[number]
		w.changes = append(w.changes, e)
	}
}

// Product reads a product by its number, and how many have been sold from its place. One that is gone has
// no position or price, and is paid or else in the state none.
func (w *Watcher) Product(number int) (entry sim.Entry, sold int) {
	p := &w.places[number]
	if w.world.Has(p.shown) {
		entry, _ = w.world.Product(p.shown)
		return entry, int(p.sold)
	}
	none := float32(formula.NoValue)
	entry.Position, entry.Price = [3]float32{none, none, none}, none
	if p.buyer != 0 {
		entry.Phase, entry.Owner = components.ProductPaid, p.buyer
	}
	return entry, int(p.sold)
}

// product returns the fields of one member of an entry.
func (s *Scope) product(entry, member int) term {
	p := subject{s.products.Entries[entry].First, member}
	read := func(w *Watcher) sim.Entry {
		product, _ := w.Product(p.number(w))
		return product
	}
	record := term{Kind: formula.Record}
	record.Add("state", term{Kind: formula.Name, Name: func(w *Watcher) string { return read(w).Phase.String() },
		Check: s.speller.Among("product state", s.phaseNames())})
	record.Add("owner", term{Kind: formula.Name, Name: func(w *Watcher) string { return w.run.Name(read(w).Owner) },
		Check: formula.OrEmpty(func(name string) error {
			_, err := s.findActors(name)
			return err
		})})
	record.Add("position", p.vector("xyz", func(w *Watcher, _, axis int) float32 { return read(w).Position[axis] }))
	record.Add("at_rest", formula.Test(func(w *Watcher) bool { return read(w).AtRest }))
	record.Add("price", formula.Numeric(func(w *Watcher) float64 { return formula.Decimal(read(w).Price) }))
	record.Add("sold", formula.Numeric(func(w *Watcher) float64 { return float64(w.places[p.number(w)].sold) }))
	return record
}

// inState counts all the products that are in a state.
func (c *compiler) inState(call ast.Node, args []ast.Node) term {
	name, ok := c.Quoted(args[0])
	if !ok {
		return term{}
	}
	names := c.scope.phaseNames()
	phase := slices.Index(names, name)
	if phase < 0 {
		return c.Fail("%w", c.scope.speller.Unknown("product state", name, names))
	}
	return c.Watched(call, formula.Numeric(invariant(func(w *Watcher) (count float64) {
		for i := range w.places {
			product, _ := w.Product(i)
			count += formula.OneIf(int(product.Phase) == phase)
		}
		return count
	})))
}

// leading finds an actor of the side with the highest score, unless two share it or nobody has scored.
func (w *Watcher) leading() (leader int, ok bool) {
	best, scored := math.Inf(-1), false // reactions can take points away
	consider := func(actor int, score float64) {
		scored = scored || score != 0
		if score >= best {
			leader, best, ok = actor, score, score > best
		}
	}
	s := w.scope
	if w.teamScores == nil {
		w.teamScores = map[string]float64{}
	}
	clear(w.teamScores)
	for i, entry := range s.actors.Entries {
		for actor := entry.First; actor < entry.First+entry.Count; actor++ {
			if score := w.stateAt(actor).Score; s.teams[i] == "" {
				consider(actor, score)
			} else {
				w.teamScores[s.teams[i]] += score
			}
		}
	}
	for i, team := range s.teams {
		if score, open := w.teamScores[team]; open {
			consider(s.actors.Entries[i].First, score)
			delete(w.teamScores, team)
		}
	}
	return leader, ok && scored
}
