package systems

import (
	"cmp"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/riposte-sim/riposte/components"
	"github.com/riposte-sim/riposte/ecs"
	"github.com/riposte-sim/riposte/exact"
	"github.com/riposte-sim/riposte/rules"
)

// hand is a grab that started on this tick.
type hand struct {
	grab      *rules.Grab
	direction mgl32.Vec2
	row       int32
	// choice is the row of the product that it wants, and yields how often it has lost one to a nearer hand.
	choice, yields int32
	// lot settles a tie with another hand, and twinLot one with a hand on the same spot that points the same way.
	lot, twinLot uint64
}

// mostYields is how often on one tick a hand gives way to a nearer one. It then takes its next choice at
// once, so that a scrum does not cost the square of its hands.
const mostYields = 16

// grab gives each hand the nearest product that no nearer hand wants. A tie goes by lot.
func (c *Chunk) grab() {
	s := &c.shop
	for i := range s.hands {
		c.drawLots(&s.hands[i])
	}
	slices.SortFunc(s.hands, func(a, b hand) int {
		return cmp.Or(cmp.Compare(a.lot, b.lot), cmp.Compare(a.twinLot, b.twinLot))
	})
	for i := range s.hands {
		row := s.hands[i].row
		if !c.Modes[row].Is(components.Dead) && !c.Full(row) && c.Roles[row] == components.Authority {
			c.claim(uint32(i))
		}
	}
	for len(s.claims) > 0 {
		index := uint32(s.claims.Pop())
		h := &s.hands[index]
		if c.Products.States[h.choice].Phase.Grabbable() {
			c.take(h)
		} else {
			h.yields++
			c.claim(index)
		}
	}
	s.hands = s.hands[:0]
}

// drawLots draws from where a hand is and where it points, so that its place in a list does not matter.
func (c *Chunk) drawLots(h *hand) {
	luck, feet := exact.NewStream(c.Seed, "grab"), &c.Positions[h.row].Vec3
	draw := func(key uint64) uint64 { return new(luck.At(key, int64(c.Tick))).Uint64() }
	for _, number := range [...]float32{feet[0], feet[1], feet[2], h.direction[0], h.direction[1]} {
		h.lot = draw(h.lot + uint64(math.Float32bits(number)))
	}
	h.twinLot = draw(uint64(c.IDs[h.row]))
}

// claim puts a hand in the queue for the nearest product in its way, if there is one.
func (c *Chunk) claim(index uint32) {
	h := &c.shop.hands[index]
	product, found := c.reachOut(h)
	if !found {
		return
	}
	h.choice = c.indexedRow(product)
	if h.yields == mostYields {
		c.take(h)
		return
	}
	// Whole millimetres, so that rounding does not settle what should be a tie.
	millimetres := math.Round(offset(&product, &c.Positions[h.row].Vec3).Flat().Len() * 1000)
	c.shop.claims.Push(uint64(millimetres)<<32 | uint64(index))
}

func (c *Chunk) take(h *hand) {
	all, row := &c.Products, h.choice
	c.ChangeProduct(row, components.ProductGrabbed, c.IDs[h.row])
	all.Goods[row].Reel, all.Due[row] = c.Tick+ecs.Tick(h.grab.Reel.Up(c.TickRate)), asSoonAsPossible
	if all.Goods[row].Reel == c.Tick {
		c.reelIn(row)
	}
}

// reelIn draws a grabbed product to its cart, to arrive when its time is up.
func (c *Chunk) reelIn(row int32) {
	all := &c.Products
	holder, ok := c.sights.Locate(all.States[row].Owner)
	if !ok || c.Modes[holder].Is(components.Dead) {
		c.ChangeProduct(row, components.ProductFalling, 0)
		return
	}
	position, left := &all.Positions[row].Vec3, max(all.Goods[row].Reel-c.Tick, 0)
	if *position = exact.AddScaled(*position, c.hold(holder).Sub(*position), 1/float32(left+1)); left == 0 {
		c.ChangeProduct(row, components.ProductLoaded, 0)
	}
}
