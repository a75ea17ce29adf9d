package bench

import (
	"fmt"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/riposte-sim/riposte/exact"
	"github.com/riposte-sim/riposte/internal/simtest"
	"github.com/riposte-sim/riposte/level"
	"github.com/riposte-sim/riposte/rules"
	"github.com/riposte-sim/riposte/sim"
)

// mall is carts that turn and grab twice a second, in a walled hall with rows of checkouts and products that restock.
type mall struct {
	world *sim.World
	grab  sim.Buttons
}

const mallSide = 400

func newMall(carts, products int) *mall {
	d := simtest.Level(`{floor: 0, boxes: [{min: [-1, 0, -1], max: [0, 9, 401]}, {min: [400, 0, -1], max: [401, 9, 401]},
		{min: [0, 0, -1], max: [400, 9, 0]}, {min: [0, 0, 400], max: [400, 9, 401]}]}`)
	for x := float32(20); x < mallSide; x += 40 {
		d.Checkouts = append(d.Checkouts, level.Volume{Min: mgl32.Vec3{x, 0, 0}, Max: mgl32.Vec3{x + 2, 2, mallSide}})
	}
	game := simtest.Must(sim.Compile(sim.Config{Level: simtest.Must(level.Build(d))}))
	m := &mall{world: game.NewWorld(1), grab: simtest.Must(game.Button("grab"))}
	random := exact.NewStream(1, "mall").At(0, 0)
	place := func() mgl32.Vec3 { return mgl32.Vec3{random.Float(), 0, random.Float()}.Mul(mallSide) }
	for range carts {
		simtest.Must(m.world.Spawn(sim.Actor{Character: "cart", Position: place()}))
	}
	stock := make([]sim.Product, products)
	for i := range stock {
		stock[i] = sim.Product{Position: place(), Price: 1, Restock: rules.Seconds(3)}
	}
	simtest.Must(m.world.SpawnProducts(stock))
	for range 600 {
		m.step()
	}
	return m
}

func (m *mall) Feed(batch *sim.Batch) {
	const every = 30
	for i := int(batch.Tick) % every; i < len(batch.IDs); i += every {
		random := exact.NewStream(1, "carts").At(uint64(batch.IDs[i]), int64(batch.Tick))
		batch.Set(i, sim.Input{Move: random.Direction(), Pressed: m.grab})
	}
}

func (m *mall) step() { simtest.Must(m.world.StepFrom(m)) }

// BenchmarkMall with no carts gives the cost of a product at rest.
func BenchmarkMall(b *testing.B) {
	const products = 100_000
	for _, carts := range []int{0, 1000} {
		b.Run(fmt.Sprint(carts, " carts"), func(b *testing.B) {
			m := newMall(carts, products)
			before := m.world.Tally().Takings
			measure(b, products, "ns/product-tick", m.step)
			b.ReportMetric((m.world.Tally().Takings-before)/float64(b.N), "sales/tick")
		})
	}
}

func TestWarmMallAllocatesNothing(t *testing.T) {
	m := newMall(300, 20_000)
	var start sim.Snapshot
	m.world.Save(&start)
	sold := m.world.Tally().Sold
	allocations := testing.AllocsPerRun(1, func() {
		simtest.Check(m.world.Restore(&start))
		for range 200 {
			m.step()
		}
	})
	if allocations > 0 || m.world.Tally().Sold == sold {
		t.Errorf("%v allocations, with %+v", allocations, m.world.Tally())
	}
}
