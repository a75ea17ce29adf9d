package bots

import (
	"cmp"
	"maps"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/riposte-sim/riposte/components"
	"github.com/riposte-sim/riposte/exact"
	"github.com/riposte-sim/riposte/internal/document"
	"github.com/riposte-sim/riposte/internal/plane"
	"github.com/riposte-sim/riposte/rules"
	"github.com/riposte-sim/riposte/sim"
)

// shopper fills a cart and pays for it. It chooses an errand once in a reaction time, and steers in between.
type shopper struct {
	temper
	kit
}

// A kit is what a shopper knows of its character and its run.
type kit struct {
	cart   *rules.Character
	hand   *rules.Grab
	action string
	button sim.Buttons
	// closing is the tick on which the run ends, or never.
	closing sim.Tick
}

func compileShopper(d Definition, stage *Stage, problems *document.Problems) builtIn {
	s := &shopper{temper: compileTemper(d, stage, problems)}
	s.cart, s.closing = &stage.Definition, cmp.Or(sim.Tick(stage.Ticks), sim.Never)
	for _, name := range slices.Sorted(maps.Keys(s.cart.Actions)) {
		if action := s.cart.Actions[name]; s.hand == nil && action.Grab != nil && len(action.Button) > 0 {
			s.hand, s.action, s.button = action.Grab, name, stage.buttons("", action.Button, problems)
		}
	}
	if s.hand == nil && stage.Buttons != nil {
		problems.Add("", "the character %s has no grab on a button, which a shopper needs: try character: cart",
			document.Quote(stage.Character))
	}
	stage.Shops = true
	return s
}

type errand int64

const (
	waiting errand = iota
	fetching
	ramming
	paying
)

// plan is all that one shopper remembers.
type plan struct {
	product sim.ID
	errand  errand
	// place is where the errand leads. In a ram, it is where the rival was on the tick seenAt.
	place mgl32.Vec3
	// glance is its next decision, and patience when it gives up on the product. It looks for no other until
	// stubborn, and rams nobody until calm.
	glance, patience, stubborn, calm, seenAt sim.Tick
}

// Start makes the shopper's player.
func (s *shopper) Start(cast *Cast, name string, members int) Player {
	return newTroupe(s, cast, "shopper "+name, members)
}

func (s *shopper) play(at *seat, m *Memory) sim.Tick {
	return wake(s, at, &m.way, &m.plan)
}

// A trip is one waking of one shopper.
type trip struct {
	*seat
	*kit
	*plan
}

func (s *shopper) think(at *seat, mind *plan) (next sim.Tick) {
	if s.hand == nil { // its actor has become a character with none
		return at.now + at.second
	}
	t := trip{seat: at, kit: &s.kit, plan: mind}
	if t.now >= t.glance {
		t.glance = t.now + t.pause()
		t.decide()
		if aim, ok := t.aim(); ok {
			t.input.Aim, t.input.Pressed = aim, t.button
		}
	}
	t.drive()
	return min(t.glance, t.now+max(t.second/10, 1))
}

// load counts its products.
func (t *trip) load() int { return int(t.actor.Basket().Count) }

func (t *trip) decide() {
	load := t.load()
	till, far, open := t.checkout()
	// The way may be twice the straight line, and there may be a crowd.
	hurried := t.closing-t.now <= 2*t.ticksFor(far)+3*t.second
	switch {
	case t.actor.Is(components.Dead):
		t.errand = waiting
	case open && load > 0 && (t.errand == paying || load >= t.cart.Capacity || hurried):
		t.errand, t.place = paying, till
	case t.ram():
		t.errand = ramming
	case load < t.cart.Capacity && t.fetch():
		t.errand = fetching
	case open && load > 0:
		t.errand, t.place = paying, till
	default:
		t.errand = waiting
	}
}

// checkout finds the nearest place that is well inside a checkout.
func (t *trip) checkout() (place mgl32.Vec3, metres float32, ok bool) {
	built := t.world.Game().Level()
	for i := range built.Checkouts() {
		volume := built.CheckoutVolume(i)
		var inside mgl32.Vec3
		for axis, at := range *t.actor.Position() {
			var inset float32
			if axis != 1 {
				inset = min(1, exact.Mul(volume.Max[axis]-volume.Min[axis], 0.5))
			}
			inside[axis] = min(max(at, volume.Min[axis]+inset), volume.Max[axis]-inset)
		}
		if far := exact.Len(inside.Sub(*t.actor.Position())); !ok || far < metres {
			place, metres, ok = inside, far, true
		}
	}
	return place, metres, ok
}

// ram reports whether to drive at a rival, who has far more to lose and is in a straight line.
func (t *trip) ram() bool {
	const sight = 8 // m
	foe := t.follow()
	if t.errand != ramming {
		if t.now < t.calm {
			return false
		}
		foe, _ = t.world.NearestEnemy(t.id, sight) // the world is watched
	} else if t.now >= t.calm-3*t.second {
		return false
	}
	if foe.ID == 0 || t.cast.carrying(t.world, foe.ID) < t.load()+max(t.cart.Capacity/2, 1) ||
		!t.clear(foe.Position) {
		return false
	}
	if t.errand != ramming {
		t.target, t.place, t.seenAt, t.calm = foe.ID, foe.Position, t.now, t.now+5*t.second
	}
	return true
}

// fetch chooses the nearest product, and reports whether there is one. When that has led nowhere for a
// while, it keeps to one that is nearest to some other place.
func (t *trip) fetch() bool {
	const anywhere, astray = 30_000, 20 // m
	product := t.chosen()
	if !product.Phase.Grabbable() || t.errand != fetching {
		t.product, t.patience, t.stubborn = 0, t.now+6*t.second, 0
	}
	if from := *t.actor.Position(); t.now >= t.stubborn {
		if t.now >= t.patience {
			from = exact.AddScaled(from, level(t.random.Direction()), exact.Mul(astray, t.random.Float()))
			t.patience, t.stubborn = t.now+10*t.second, t.now+10*t.second
		}
		product, _ = t.world.NearestProduct(from, anywhere) // a place outside the world has none
	}
	if product.ID != 0 && (product.ID != t.product || !product.AtRest) {
		var reachable bool
		t.place, reachable = t.standFor(product.Position)
		if !reachable && product.AtRest {
			t.patience = t.now
		}
	}
	t.product = product.ID
	return product.ID != 0
}

// chosen sees the product that it is fetching. With none, or one that is gone, the entry is zero.
func (t *trip) chosen() (product sim.Entry) {
	if t.world.Has(t.product) { // asking for one that is not would make an error, and so garbage
		product, _ = t.world.Product(t.product)
	}
	return product
}

// standFor finds the lowest ground beside a product from which the hand reaches it, and so not its shelf.
func (t *trip) standFor(product mgl32.Vec3) (place mgl32.Vec3, ok bool) {
	_, height := t.hand.Reach()
	view, least := t.world.Level(), float32(0)
	place = *t.actor.Position()
	for _, way := range [...]mgl32.Vec2{{1, 0}, {-1, 0}, {0, 1}, {0, -1}} {
		beside := exact.AddScaled(product, level(way), min(t.cart.Body.Radius+1, exact.Mul(t.hand.Range, 0.75)))
		if _, blocked := view.Ray(product, beside); blocked {
			continue
		}
		ground, found := view.Ray(beside, beside.Sub(mgl32.Vec3{0, height, 0}))
		cost := exact.Mul(ground.Point[1], 100) + exact.Len(beside.Sub(*t.actor.Position()))
		if found && (!ok || cost < least) {
			place, least, ok = ground.Point, cost, true
		}
	}
	return place, ok
}

// aim points the hand at the nearest product or else the chosen one, if it would take it.
func (t *trip) aim() (mgl32.Vec2, bool) {
	if why, _ := t.world.CanStart(t.id, t.action); why != components.CanStart || t.load() >= t.cart.Capacity {
		return mgl32.Vec2{}, false
	}
	_, height := t.hand.Reach()
	feet := *t.actor.Position()
	nearest, _ := t.world.NearestProduct(feet, t.hand.Range)
	for _, product := range [...]sim.Entry{nearest, t.chosen()} {
		to := product.Position.Sub(feet)
		outOfReach := exact.Len2(flat(to)) > exact.Mul(t.hand.Range, 0.95) || to[1] > height || to[1] < -t.cart.Body.Radius
		if !product.Phase.Grabbable() || outOfReach {
			continue
		}
		hand := feet.Add(mgl32.Vec3{0, max(to[1], t.cart.Body.Step), 0})
		if _, blocked := t.world.Level().Ray(hand, product.Position); !blocked {
			return directionTo(feet, product.Position), true
		}
	}
	return mgl32.Vec2{}, false
}

// drive sets the stick. It brakes in time for a corner or the goal, and leans against its own drift.
func (t *trip) drive() {
	const arrived = 0.3 // m
	from, top := *t.actor.Position(), max(t.cart.Movement.GroundSpeed, 1e-3)
	var wanted mgl32.Vec2
	switch far := plane.Between(&from, &t.place).Len(); {
	case t.errand == ramming:
		foe := t.follow()
		if foe.ID == 0 {
			break
		}
		ahead := float32(min(t.ticksFor(far), t.second/2)) / float32(max(t.now-t.seenAt, 1))
		wanted = exact.Scale2(directionTo(from, exact.AddScaled(foe.Position, foe.Position.Sub(t.place), ahead)), top)
		t.place, t.seenAt = foe.Position, t.now
	case t.errand != waiting && far > arrived:
		t.toward(t.place)
		if t.walking {
			return
		}
		braking := cmp.Or(t.cart.Movement.GroundAcceleration, 50) // m/s², of which it counts on half
		wanted = exact.Scale2(t.input.Move, min(top, exact.Sqrt(exact.Mul(braking, far))))
	}
	if t.cart.Movement.GroundAcceleration > 0 {
		wanted = wanted.Add(exact.Scale2(wanted.Sub(flat(*t.actor.Velocity())), 0.5))
	}
	t.input.Move = exact.Scale2(wanted, 1/top)
}
