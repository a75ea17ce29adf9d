package scenarios_test

import (
	"encoding/json"
	"reflect"
	"testing"

	"github.com/riposte-sim/riposte/internal/simtest"
	"github.com/riposte-sim/riposte/scenarios"
	"github.com/riposte-sim/riposte/sim"
)

// Both carts stand in a checkout, so what they grab on tick T is paid for on T+24, and gone on T+144.
const tills = `
duration: 8s
level: {floor: 0, checkouts: [{min: [-1, 0, -1], max: [11, 2, 1]}]}
actors:
  - {name: a, character: cart, script: [{at: 10t, press: grab}, {at: 300t, press: grab}]}
  - {name: b, character: cart, count: 1, position: [10, 0, 0], script: [{at: 10t, press: grab}]}
products:
  - {name: milk, position: [0, 0.15, 3], price: 3, restock: 3s}
  - {name: tins, count: 3, position: [10, 0.15, 2], step: [0, 0, 0.5], price: 5}
  - {name: loose, count: 20, area: {min: [20, 1, 20], max: [22, 1, 22]}}
expect:
  - {at: 9t, that: 'near(tins[2].position.z, 3) && len(tins) == 3 && sum(tins, .price) == 15 && leader == ""'}
  - {at: 213t, that: 'milk.state == "paid" && milk.owner == "a" && products("paid") == 2'}
  - {at: 214t, that: 'milk.state == "display" && milk.owner == "" && milk.sold == 1'}
  - {at: 214t, that: 'leader == "b[0]" && winner == ""'}
  - {that: 'milk.state == "paid" && milk.sold == 2 && count("product", "milk", "paid") == 2'}
  - {that: 'product("tins[0]").owner == "b[0]" && count(tins, .state == "display") == 2 &&
      count("product", "tins", "display") == 3'}
  - {that: 'all(loose, 20 <= .position.x <= 22 && .at_rest) && min(loose, .position.x) < max(loose, .position.x)'}
  - {that: 'takings == 11 && winner == "a" && a.won && !b[0].won'}
`

func TestProductsKeepTheirNamesWhenSoldAndRestocked(t *testing.T) {
	run := start(t, load(t, tills), scenarios.RunOptions{})
	for !run.Done() {
		for _, e := range simtest.Must(run.Step()) {
			if name := run.Name(e.Target); e.Kind == sim.ProductChanged && e.Tick > 200 && name != "milk" {
				t.Errorf("the restock is called %s", name)
			}
		}
	}
	result := run.Result()
	mustPass(t, result)
	parts := []any{result.Products, result.ProductGroups[:1], result.Groups[0].Value.Scores}
	got := string(simtest.Must(json.Marshal(parts)))
	want := `[{"milk":{"state":"paid","owner":"a"}},{"tins":{"count":3,"states":{"display":2,"paid":1},"sold":1}},[5]]`
	if got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestATieHasNoWinnerAndATeamScoresTogether(t *testing.T) {
	mustPass(t, play(t, tills, "products.tins.price=6", `expect=[{that: 'winner == "" && takings == 12'}]`))
	mustPass(t, play(t, tills, "actors.b.count=2", "actors.b.team=red", "products.tins.price=4",
		`expect=[{that: 'winner == "red" && all(b, .score < a.score && .won)'}]`))
}

func TestAShopMatchIsTheSameAfterRollbacksAndWithoutShortcuts(t *testing.T) {
	scenario := loadShipped(t, "shop", "duration=25s")
	prepared := 0
	none := sim.Shortcuts{NoSleep: true, NoFreeBounds: true}
	run := start(t, scenario, scenarios.RunOptions{Shortcuts: none, Seed: new(uint64(5)), Prepare: func(w *sim.World) {
		prepared += 1 + len(w.IDs()) + len(w.ProductIDs())
	}})
	simtest.Must(run.Finish())
	simtest.Check(run.Restart(scenario.Seed))
	var saved scenarios.Snapshot
	for !run.Done() {
		run.Save(&saved)
		for pass := range 2 {
			for i := 0; i < 50 && !run.Done(); i++ {
				simtest.Must(run.Step())
			}
			if pass == 0 {
				simtest.Check(run.Restore(&saved))
			}
		}
	}
	got, want := run.Result(), finish(t, scenario, scenarios.RunOptions{})
	if !reflect.DeepEqual(got, want) || prepared != 2 {
		t.Errorf("prepared %d times; got %+v, want %+v", prepared, got, want)
	}
}

func TestTheShopMatchPassesWithOtherSeeds(t *testing.T) {
	run := start(t, loadShipped(t, "shop"), scenarios.RunOptions{})
	for seed := range uint64(6) {
		simtest.Check(run.Restart(seed))
		mustPass(t, simtest.Must(run.Finish()))
	}
}

const errand = `
duration: 20s
level:
  floor: 0
  boxes: [{min: [-6, 0, 2], max: [6, 3, 3]}, {min: [-6, 0, 3], max: [6, 1, 4]}]
  checkouts: [{min: [-2, 0, -8], max: [2, 2, -5]}]
actors: [{name: s, character: cart, bot: shopper}]
products: [{name: tins, count: 12, position: [-3, 1.15, 3.5], step: [0.5, 0, 0], price: 1}]
`

func TestAShopperGoesRoundAShelfAndPays(t *testing.T) {
	mustPass(t, play(t, errand, "duration=40s",
		`expect=[{that: 's.score == 12 && highest(s.carrying) == 10 && count("product", "*", "falling") == 0'}]`))
	// With room and goods for far longer, only the clock sends it to pay.
	mustPass(t, play(t, errand, "characters.cart.capacity=200", "products.tins.count=200",
		"products.tins.step=[0.03, 0, 0]",
		`expect=[{that: 's.score >= 10 && highest(s.carrying) < 200'}]`))
	// The nearest product is walled in.
	mustPass(t, play(t, errand, "duration=40s",
		"products=[{name: high, position: [0, 3.15, 2.5]}, {name: low, position: [14, 0.15, -3], price: 1}]",
		`expect=[{that: 's.score == 1'}]`))
}

func TestAShopperRamsOnlyALoadedRival(t *testing.T) {
	const text = `
duration: 8s
actors:
  - {name: s, character: cart, position: [0, 0, -7], bot: shopper}
  - {name: rival, character: cart, script: [{at: 0t, press: grab}, {after: grab, wait: 24t, press: grab}]}
products: [{name: tins, count: 10, position: [0, 0.15, 3]}]
characters: {cart: {actions: {grab: {grab: {reel: 1t}}}}}`
	const quick = "actors.rival.script.1.wait=1t"
	mustPass(t, play(t, text, quick, `expect=[{that: 'count("product", "rival", "falling") >= 3 && s.carrying > 0'}]`))
	mustPass(t, play(t, text, quick, "products.tins.count=4",
		`expect=[{that: 'rival.carrying == 4 && rival.position.z == 0'}]`))
}

func TestMistakesInProducts(t *testing.T) {
	for text, want := range map[string]string{
		"products: [{name: a, step: [1, 0, 0]}]":                                                   "needs a count",
		"products: [{name: a, count: 9000, step: [1, 0, 0]}]":                                      "outside the world",
		"products: [{name: a, count: 2, step: [1, 0, 0], area: {min: [0, 0, 0], max: [1, 1, 1]}}]": "not both",
		"products: [{name: a, count: 3000000}]":                                                    "2,000,000",
		"products: [{name: a, restock: 5%}]":                                                       "restock",
		"products: [{name: a, count: 2}]\nuntil: alive(a) == 0":                                    "group of products",
		"until: products('payed') > 0":                                                             "paid",
		"shop: {bounce: 2}":                                                                        "shop.bounce",
		"shop: {linger: 5%}":                                                                       "shop.linger",
		"actors: [{name: a, bot: shopper}]":                                                        "no grab",
	} {
		_, err := scenarios.Load(inMemory("duration: 1s\n"+text), scenarios.Options{})
		wantProblems(t, err, want)
	}
}
