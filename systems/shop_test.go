package systems_test

import (
	"fmt"
	"math"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/riposte-sim/riposte/components"
	"github.com/riposte-sim/riposte/internal/simtest"
	"github.com/riposte-sim/riposte/level"
	"github.com/riposte-sim/riposte/rules"
	"github.com/riposte-sim/riposte/sim"
)

const floorHeight = 0.15 // of a product's centre

func shop(t *testing.T, scenery string) *simtest.Stage {
	return simtest.Scenery(t, simtest.Level(scenery), 60, "{extends: cart}", vec{})
}

func stock(s *simtest.Stage, at vec) sim.ID {
	return simtest.Must(s.SpawnProduct(sim.Product{Position: at, Price: 4}))
}

// fill loads new products into a cart.
func fill(s *simtest.Stage, cart sim.ID, count int) (ids []sim.ID) {
	for range count {
		ids = append(ids, stock(s, vec{}))
		simtest.Check(s.SetProductState(ids[len(ids)-1], components.ProductGrabbed, cart))
		simtest.Check(s.SetProductState(ids[len(ids)-1], components.ProductLoaded, cart))
	}
	return ids
}

func census(s *simtest.Stage) (count [components.ProductPhases]int) {
	for entry := range s.Ledger() {
		count[entry.Phase]++
	}
	return count
}

func TestHandReservesTheFirstProductAndLoadsItAfterTheReel(t *testing.T) {
	s := shop(t, "{floor: 0, checkouts: [{min: [-1, 0, -9], max: [1, 2, -3]}]}")
	stock(s, vec{0, floorHeight, 3})
	near := stock(s, vec{0.4, floorHeight, 2})
	s.TapOn(5, "grab")
	s.RunTo(30)
	s.Steer(0, -1)
	for s.Now().Score == 0 {
		s.Run(1)
	}
	paid := int(s.Tick()) - 1
	s.Expect("product", "5 product 2 grabbed", "29 product 2 loaded", fmt.Sprint(paid, " product 2 paid"))
	s.RunTo(paid + 120)
	if !s.Has(near) {
		t.Error("a paid product went before its 2 s were up")
	}
	s.Run(1)
	if s.Has(near) || s.Tally() != (sim.Tally{Stocked: 2, Sold: 1, Takings: 4}) || s.Sales()[0].Buyer != s.ID {
		t.Errorf("after 2 s: %+v and %+v", s.Tally(), s.Sales())
	}
}

func TestHandReachesItsCorridorButNotThroughWalls(t *testing.T) {
	const shelves = `{floor: 0, boxes: [{min: [2, 0, -1], max: [3, 1.6, 1]}, {min: [-2.03, 0, -1], max: [-2, 3, 1]},
		{min: [-1, 0, -3], max: [1, 1.9, -2]}]}`
	for place, want := range map[vec]bool{
		{0, floorHeight, 3.99}: true, {0, floorHeight, 4.01}: false,
		{0.49, floorHeight, 2}: true, {0.51, floorHeight, 2}: false,
		{2.8, 1.6 + floorHeight, 0}: true, {0, 1.9 + floorHeight, -2.2}: false, {-3, floorHeight, 0}: false,
	} {
		s := shop(t, shelves)
		stock(s, place)
		aim := mgl32.Vec2{float32(math.Trunc(float64(place[0]))), place[2]}
		simtest.Check(s.SetInput(s.ID, sim.Input{Aim: aim}))
		s.Tap("grab")
		s.Run(1)
		if (s.Now().Carrying == 1) != want {
			t.Errorf("at %v: %q", place, s.Log())
		}
	}
}

func TestFullCartCannotGrab(t *testing.T) {
	s := shop(t, "{floor: 0}")
	fill(s, s.ID, 9)
	stock(s, vec{0, floorHeight, 1})
	stock(s, vec{0, floorHeight, 2})
	s.Tap("grab")
	s.TapOn(20, "grab")
	s.Run(20)
	s.Expect("start|drop", "0 start grab", "30 drop grab expired cost")
}

func TestNearestHandWinsAndTheOtherTakesItsNext(t *testing.T) {
	s := shop(t, "{floor: 0}")
	rival := s.Add(sim.Actor{Character: "cart", Position: vec{-1.99, 0, 2}, Facing: mgl32.Vec2{1, 0}})
	stock(s, vec{0, floorHeight, 2})
	stock(s, vec{0, floorHeight, 3})
	s.Tap("grab")
	rival.Tap("grab")
	s.Run(1)
	rival.Expect("product", "0 product 2 grabbed")
	s.Expect("product", "0 product 3 grabbed")
}

func TestNoSeatOrIDWinsTiesMoreOftenThanChance(t *testing.T) {
	const seats, trials = 4, 4000
	game := simtest.Must(sim.Compile(sim.Config{}))
	w, grab := game.NewWorld(0), simtest.Must(game.Button("grab"))
	var bySeat, byID [seats]float64
	for seed := range trials {
		w.Reset(uint64(seed))
		for id := range seats {
			sin, cos := sinCos(17 + 90*float64((id+seed)%seats))
			cart := simtest.Must(w.Spawn(sim.Actor{
				Character: "cart", Position: vec{40 + 3*cos, 0, 3 * sin}, Facing: mgl32.Vec2{-cos, -sin},
			}))
			simtest.Check(w.SetInput(cart, sim.Input{Held: grab}))
		}
		prize := simtest.Must(w.SpawnProduct(sim.Product{Position: vec{40, floorHeight, 0}}))
		w.Step()
		winner := int(simtest.Must(w.Product(prize)).Owner.Slot())
		bySeat[(winner+seed)%seats]++
		byID[winner]++
	}
	for name, wins := range map[string][seats]float64{"seat": bySeat, "id": byID} {
		chiSquare := 0.0
		for _, count := range wins {
			chiSquare += (count - trials/seats) * (count - trials/seats) / (trials / seats)
		}
		if chiSquare > 16.3 { // the 99.9th percentile at 3 degrees of freedom
			t.Errorf("wins by %s: %v", name, wins)
		}
	}
}

func TestCartsTradeMomentumAndSpillOnlyAboveTheSpillSpeed(t *testing.T) {
	for speed, spilled := range map[float32]int{5.9: 0, 6.1: 3} {
		const cart = "{extends: cart, movement: {ground_acceleration: 1e-6}}"
		s := simtest.Scenery(t, simtest.Level("{floor: 0}"), 60, cart, vec{})
		victim := s.Add(sim.Actor{Character: "hero", Position: vec{2, 0, 0}})
		fill(s, victim.ID, 5)
		simtest.Check(s.Launch(s.ID, vec{speed, 0, 0}))
		s.Run(30)
		s.Near("the rammer's speed", s.Now().Velocity[0], float64(speed)*(1-0.3)/2, 1e-4)
		s.Near("the victim's speed", victim.Now().Velocity[0], float64(speed)*(1+0.3)/2, 1e-4)
		if count := census(s); count[components.ProductFalling] != spilled || victim.Now().Carrying != 5-spilled {
			t.Errorf("at %v m/s: %v", speed, count)
		}
	}
}

func TestSpilledProductsBounceComeToRestAndCanBeGrabbedAgain(t *testing.T) {
	s := shop(t, "{floor: 0, boxes: [{min: [-9, 0, 9], max: [9, 9, 9.03]}]}")
	spilled := fill(s, s.ID, 3)
	for s.Steer(0, 1); s.Now().Carrying > 0; {
		s.Run(1)
	}
	s.Steer(0, 0)
	bounces, rising := 0, true
	for range 300 {
		before := simtest.Must(s.Product(spilled[0])).Position[1]
		s.Run(1)
		was := rising
		rising = simtest.Must(s.Product(spilled[0])).Position[1] > before
		if rising && !was {
			bounces++
		}
	}
	for entry := range s.Ledger() {
		if !entry.AtRest || entry.Position[1] != floorHeight || entry.Position[2] > 9-floorHeight+0.001 || bounces == 0 {
			t.Errorf("after %d bounces: %+v", bounces, entry)
		}
	}
	simtest.Check(s.Teleport(s.ID, simtest.Must(s.Product(spilled[0])).Position.Sub(vec{0, 0, 1})))
	s.Tap("grab")
	s.Run(30)
	if census(s)[components.ProductLoaded] != 1 {
		t.Errorf("nothing was grabbed again: %q", s.Log())
	}
}

func TestCheckoutSpillAndRivalsGrabOnOneTickPayOrDropOnce(t *testing.T) {
	for edge, want := range map[float32]components.ProductPhase{-9: components.ProductPaid, 5: components.ProductFalling} {
		s := shop(t, fmt.Sprintf("{floor: 0, checkouts: [{min: [%v, 0, -9], max: [9, 2, 9]}]}", edge))
		rival := s.Add(sim.Actor{Character: "cart", Position: vec{-1.05, 0, 0}, Facing: mgl32.Vec2{1, 0}})
		prize := fill(s, s.ID, 1)[0]
		simtest.Check(s.Launch(rival.ID, vec{7, 0, 0}))
		rival.Tap("grab")
		rival.Tap("grab")
		s.Run(1)
		s.Expect("paid|falling", fmt.Sprint("0 product 2 ", want))
		entry := simtest.Must(s.Product(prize))
		if s.Tally().Stocked != 1 || s.Now().Carrying != 0 || (entry.Owner == rival.ID) != (edge == 5) {
			t.Errorf("%+v and %+v", entry, s.Tally())
		}
	}
}

func TestHolderThatLeavesOrDiesDropsAll(t *testing.T) {
	for name, leave := range map[string]func(*sim.World, sim.ID) error{
		"removed": (*sim.World).Remove, "killed": (*sim.World).Kill,
	} {
		s := shop(t, "{floor: 0}")
		rival := s.Add(sim.Actor{Character: "cart", Position: vec{0, 0, 5}, Facing: mgl32.Vec2{0, -1}})
		reeled := stock(s, vec{0, floorHeight, 3.5})
		fill(s, s.ID, 2)
		s.Tap("grab")
		s.Run(10)
		simtest.Check(leave(s.World, s.ID))
		s.Run(1)
		if census(s)[components.ProductFalling] != 3 {
			t.Errorf("%s: %v", name, census(s))
		}
		rival.TapOn(20, "grab")
		s.Run(1)
		if simtest.Must(s.Product(reeled)).Owner != rival.ID {
			t.Errorf("%s: the product could not be grabbed: %+v", name, simtest.Must(s.Product(reeled)))
		}
	}
}

func TestShelfRestocks(t *testing.T) {
	s := shop(t, "{floor: 0, checkouts: [{min: [-1, 0, -1], max: [1, 2, 1]}]}")
	first := simtest.Must(s.SpawnProduct(sim.Product{
		Position: vec{0, floorHeight, 2}, Price: 3, Restock: rules.Seconds(5),
	}))
	s.Tap("grab")
	s.TapOn(24+299, "grab")
	s.TapOn(24+330, "grab")
	s.Run(30)
	sales := s.Sales()
	if s.Now().Score != 6 || len(sales) != 1 || sales[0].Origin != first ||
		sales[0].Times != 2 || sales[0].Tick != 24+330+24 {
		t.Errorf("a score of %v from %+v", s.Now().Score, sales)
	}
}

func TestProductThatFallsOutOfTheWorldReturnsToItsShelf(t *testing.T) {
	s := shop(t, "{boxes: [{min: [-1, -1, -1], max: [1, 0, 3]}]}")
	id := stock(s, vec{0, floorHeight, 2})
	s.Tap("grab")
	s.Run(30)
	s.Steer(1, 0)
	s.Run(600)
	entry := simtest.Must(s.Product(id))
	if entry.Position != (vec{0, floorHeight, 2}) || !entry.Phase.Grabbable() || !entry.AtRest {
		t.Errorf("%+v", entry)
	}
}

func TestProductRidesAPlatform(t *testing.T) {
	s := shop(t, "{floor: 0, platforms: [{min: [2, 0, -1], max: [4, 1, 1], path: [[9, 0, 0]], speed: 1, pause: 1s}]}")
	id := stock(s, vec{3, 1, 0})
	simtest.Check(s.Remove(s.ID))
	s.Run(240)
	s.Near("the slip", simtest.Must(s.Product(id)).Position.Sub(vec{6, 1 + floorHeight, 0}).Len(), 0, 0.001)
}

func TestSpillsComeToRestInsideNothingOnAnyLevel(t *testing.T) {
	for seed := range uint64(*randomLevels) {
		d := simtest.RandomLevel(seed, vec{})
		s, surveyor := simtest.Scenery(t, d, []int{60, 20}[seed%2], "{extends: cart}", vec{0, 9, 0}), simtest.NewSurveyor(d)
		fill(s, s.ID, 10)
		simtest.Check(s.Remove(s.ID))
		s.Run(15 * s.Game().TickRate())
		for entry := range s.Ledger() {
			feet := entry.Position.Sub(vec{0, floorHeight, 0})
			gap := surveyor.Gap(level.Capsule{Feet: feet, Radius: floorHeight, Height: 2 * floorHeight})
			if !entry.AtRest || gap < -0.001 || gap > 0.01 {
				t.Errorf("seed %d: %+v is %v m from the level", seed, entry, gap)
			}
		}
	}
}

func TestCartCannotDriveThroughAThinCheckoutUnpaid(t *testing.T) {
	s := shop(t, "{floor: 0, checkouts: [{min: [5, 0, -1], max: [5.001, 2, 1]}]}")
	fill(s, s.ID, 2)
	s.Steer(1, 0)
	s.Run(120)
	if s.Now().Score != 8 {
		t.Errorf("%+v", s.Now())
	}
}

func TestCartThatIsDestroyedAsItGrabsTakesNothing(t *testing.T) {
	const rammer = "{extends: cart, actions: {ram: {button: ram, hits: [{radius: 3, damage: 100}]}}}"
	for rams, want := range map[bool]components.ProductPhase{
		false: components.ProductGrabbed, true: components.ProductDisplay,
	} {
		s := simtest.Scenery(t, simtest.Level("floor: 0"), 60, rammer, vec{})
		rival := s.Add(sim.Actor{Character: "hero", Position: vec{2, 0, 0}})
		product := stock(s, vec{0, floorHeight, 2})
		s.TapOn(5, "grab")
		if rams {
			rival.Tap("ram")
		}
		s.Run(1)
		if phase := simtest.Must(s.ProductState(product)).Phase; phase != want || s.Now().Dead != rams {
			t.Errorf("the product is %v, want %v, by %+v", phase, want, s.Now())
		}
	}
}
