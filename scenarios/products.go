package scenarios

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/riposte-sim/riposte/components"
	"github.com/riposte-sim/riposte/exact"
	"github.com/riposte-sim/riposte/internal/roster"
	"github.com/riposte-sim/riposte/level"
	"github.com/riposte-sim/riposte/sim"
)

// A shelf is how the products of one entry start.
type shelf struct {
	product sim.Product
	step    mgl32.Vec3
	area    *Area // nil for a row
}

func (c *caster) product(path string, p Product) {
	c.name(path, p.Name)
	count := max(orZero(p.Count), 1)
	if p.Count == nil {
		count = c.fitCount(path, count)
	} else {
		count = c.fitCount(path+".count", count)
	}
	c.scenario.products.Add(p.Name, count, p.Count != nil)
	c.clock.Span(path+".restock", orZero(p.Restock), &c.problems)
	s := shelf{product: sim.Product{Position: orZero(p.Position), Price: p.Price, Restock: orZero(p.Restock)}}
	if p.Area != nil && c.checkArea(path, p.Area, p.Position) {
		s.area = p.Area
	}
	if p.Step != nil {
		s.step = *p.Step
		switch last := s.inRow(count - 1); {
		case p.Area != nil:
			c.problems.Add(path+".step", "give a step or an area, not both")
		case p.Count == nil:
			c.problems.Add(path+".step", "a row needs a count, as in {count: 10, step: [0, 0, 0.5]}")
		case max(last[0], last[1], last[2], -last[0], -last[1], -last[2]) > level.Edge:
			c.problems.Add(path+".step", "the row ends at %v, which is outside the world", last)
		}
	}
	c.scenario.shelves = append(c.scenario.shelves, s)
}

func (s *shelf) inRow(member int) mgl32.Vec3 {
	return exact.AddScaled(s.product.Position, s.step, float32(member))
}

// appendMembers places a shelf's products. Each one's place depends only on the seed, the name and its index.
func (s *shelf) appendMembers(products []sim.Product, entry roster.Entry, seed uint64) []sim.Product {
	stream, product := exact.NewStream(seed, "place "+entry.Name), s.product
	for member := range entry.Count {
		product.Position = s.inRow(member)
		if s.area != nil {
			product.Position = s.area.draw(stream.At(uint64(member), 0))
		}
		products = append(products, product)
	}
	return products
}

// stock spawns the products.
func (r *Run) stock() (err error) {
	s := r.scenario
	products := make([]sim.Product, 0, s.products.Total)
	for i, entry := range s.products.Entries {
		products = s.shelves[i].appendMembers(products, entry, r.world.Seed())
	}
	r.products, err = r.world.SpawnProducts(products)
	return err
}

// ProductState is one product. One that was paid for and is gone stays paid, until a restock is on display.
type ProductState struct {
	State string `json:"state"`
	Owner string `json:"owner"`
}

// ProductSummary sums up a group of products.
type ProductSummary struct {
	Count int `json:"count"`
	// States counts them by state, in the table's order. States that none is in are left out.
	States List[int] `json:"states"`
	// Sold counts the purchases, restocks included.
	Sold int `json:"sold"`
}

func (r *Run) reportProducts(result *Result) {
	for _, entry := range r.scenario.products.Entries {
		if !entry.Group {
			product, _ := r.watcher.Product(entry.First)
			state := ProductState{product.Phase.String(), r.Name(product.Owner)}
			result.Products = append(result.Products, Named[ProductState]{entry.Name, state})
			continue
		}
		summary := ProductSummary{Count: entry.Count}
		var phases [components.ProductPhases]int
		for member := range entry.Count {
			product, sold := r.watcher.Product(entry.First + member)
			phases[product.Phase]++
			summary.Sold += sold
		}
		for phase, count := range phases {
			if count > 0 {
				summary.States = append(summary.States, Named[int]{components.ProductPhase(phase).String(), count})
			}
		}
		result.ProductGroups = append(result.ProductGroups, Named[ProductSummary]{entry.Name, summary})
	}
}
