package simtest

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/riposte-sim/riposte/exact"
	"github.com/riposte-sim/riposte/level"
	"github.com/riposte-sim/riposte/rules"
	"github.com/riposte-sim/riposte/sim"
)

// A mixed match has every kind of character, level piece and state at once. Stored fixtures are of its game,
// so names may be added to it, but none taken away.

// MixedCharacters is the mixed game's characters, besides the built-in ones.
const MixedCharacters = `
hopper:
  resources: {focus: {max: 3, start: 0, regen: 2, regen_when: [glide, dash]}}
  actions:
    jump: {release_cut: 0.5}
    hop: {button: jump, when: air, per_air: 2, launch: {up: 7}, cooldown: 0.2s}
bird: {movement: {fly: {speed: 5}}}
boulder: {body: {solid: true, mass: 5, bounce: 0.5}}
monk:
  respawn: 0.5s
  health: 30
  actions:
    palm: {button: [q, w], duration: 20f, hits: [{from: 2f, to: 15f, radius: 3, damage: 2, hitstop: 4f, stun: 9f}]}
    wave:
      button: q
      motion: {stick: [neutral], within: 1s}
      duration: 5f
      hits: [{offset: [0, 1, 0], radius: 1, damage: 1, projectile: {speed: 6, lifetime: 2s, pierce: true}}]
` + mixedDuellists

// mixedDuellists have stats, tags, formulas, reactions and postures.
const mixedDuellists = `
fencer:
  respawn: 0.5s
  health: 60
  stats: {power: 2}
  resources:
    stamina: {regen_delay: 0.3s}
    poise: {max: 10, regen: 5, regen_delay: 0.5s}
  movement: {face: target, lock_range: 6, turn_speed: 540, run_speed: 8, run_drain: {stamina: 40},
    crouch: {button: dive, height: 1, speed: 2}}
  reactions:
    - {event: spawn, self: {effects: [{name: blade, duration: forever, tags: armed, add: {power: 1}}]}}
    - {event: struck, if: 'hit.angle < 100 && chance(0.5)', outcome: blocked, self: {drain: {poise: 4}}}
    - {event: empty, resource: poise, self: {stun: 0.3s, gain: {poise: 10}}}
    - {event: hurt, cooldown: 2s, self: {spawn: {character: wisp, offset: [1, 0, 0], duration: 1s}}}
    - {event: kill, self: {score: 1, become: runner}}
  actions:
    cut:
      button: attack
      when: ground
      requires: armed
      tags: attack
      duration: 20f
      turn_speed: 360
      cost: {stamina: 5}
      path: [{at: 8f, offset: [0, 0, 1]}]
      hits:
        - {from: 4f, to: 9f, offset: [0, 1, 1], radius: 2.5, damage: '1 + self.stats.power', stun: 12f, blockstun: 9f,
           chip: 0.5, hitstop: 2f, drain: {poise: 3},
           effects: [{name: bleeding, duration: 1s, stacks: 3, damage: 'self.stats.power', forbids: mobility}]}
      reactions: [{event: hit, self: {effects: [{name: flow, duration: 1s, scale: {action_speed: 1.5}}]}}]
    shot: {button: q, range: 12, duration: 6f, hits: [{shape: ray, offset: [0, 1.2, 0], damage: 1, blockstun: 5f}]}
    step: {button: w, blink: {distance: 2}, cooldown: 0.5s}
runner:
  movement: {plane: xy, fall_gravity_scale: 1.5, apex: {speed: 1, gravity_scale: 0.5}, fast_fall: {speed: 20},
    wall_slide: {speed: 1}, crouch: {height: 0.9, speed: 1}}
  reactions: [{event: wall, self: {launch: {away: 2}}}, {event: land, if: 'self.velocity.y < -15', self: {damage: 1}}]
  actions:
    kick_off: {button: jump, when: wall, launch: {up: 7, away: 4}}
    dash: {when: [ground, air], dash: {vertical: true, eight_way: true, exit_speed: 3}}
    bomb:
      button: q
      motion: {stick: [forward], within: 1s}
      hits: [{radius: 0.3, offset: [0, 1, 0], damage: 2, blockstun: 4f,
        projectile: {speed: 5, lifetime: 1s, gravity: -9, loft: 30, bounce: 0.5, blast: 2, clash: true}}]
wisp:
  health: 3
  reactions: [{event: tick, cooldown: 0.4s, self: {start: spit}}]
  actions:
    spit:
      target: single
      range: 8
      hits: [{radius: 0.2, offset: [0, 1, 0], damage: 1, projectile: {speed: 9, homing: 180}}]
`

// MixedLevel is a pen with a ramp, a wall to climb, a pool, a lift and a checkout.
const MixedLevel = `
floor: 0
boxes:
  - {min: [-9, 0, -9], max: [9, 9, -8], climbable: true}
  - {min: [-9, 0, 8], max: [9, 9, 9]}
  - {min: [-9, 0, -8], max: [-8, 9, 8]}
  - {min: [8, 0, -8], max: [9, 9, 8]}
ramps: [{min: [2, 0, 2], max: [6, 1.5, 5]}]
water: [{min: [-8, 0, 3], max: [-3, 2.5, 8]}]
platforms: [{min: [-6, 0, -6], max: [-2, 0.3, -2], path: [[5, 1, 0]], speed: 2, pause: 0.2s}]
checkouts: [{min: [3, 0, -7], max: [8, 2, -2]}]
`

// Heat is the state of the mixed game's extension.
type Heat struct {
	Peak  float64
	Now   float32
	Since sim.Tick
}

var (
	// Heats is the component that holds a [Heat].
	Heats  = sim.NewComponent[Heat]("heat")
	boiled = sim.NewEvent("boiled")
)

// Boiler warms actors until they boil, which hurts them, and lets hot ones drift upward.
func Boiler() sim.Extension {
	warm := func(w *sim.World) {
		for id, heat := range Heats.Each(w) {
			heat.Now += float32(1 + id.Slot()%3)
			heat.Peak = max(heat.Peak, float64(heat.Now))
			if heat.Now >= 100 {
				heat.Now, heat.Since = 0, w.Tick()
				Check(w.Damage(id, 1))
				Check(boiled.Emit(w, id, 0, 100))
			}
		}
	}
	hot := func(m *sim.Motion) bool { return Must(Heats.Of(m.World, m.ID)).Now > 90 }
	rise := func(m *sim.Motion) bool {
		m.Velocity = mgl32.Vec3{0, 1, 0}
		return hot(m)
	}
	return sim.Extension{
		Name: "boiler", Components: []sim.ComponentType{Heats}, Events: []*sim.EventType{boiled},
		Systems: []sim.System{{Name: "warm", Run: warm}}, Modes: []sim.Mode{{Name: "steam", Enter: hot, Drive: rise}},
	}
}

// MixedConfig is the mixed game, with some more characters.
func MixedConfig(more string) sim.Config {
	return sim.Config{
		Characters: Characters(MixedCharacters + more), Level: Must(level.Build(Level(MixedLevel))),
		Extensions: []sim.Extension{Boiler()},
	}
}

// MixedActor draws an actor of any of the mixed game's characters.
func MixedActor(random *exact.Random) sim.Actor {
	names := []string{"default", "brawler", "charger", "mage", "cart", "hopper", "bird", "boulder", "monk",
		"fencer", "fencer", "runner"}
	name := names[random.Below(len(names))]
	return sim.Actor{Character: name, Position: mixedPlace(random), Team: sim.Team(random.Below(3))}
}

func mixedPlace(random *exact.Random) mgl32.Vec3 {
	return mgl32.Vec3{exact.Mul(random.Float(), 14) - 7, float32(random.Below(3)), exact.Mul(random.Float(), 14) - 7}
}

// Mix makes the changes that come before a step of a mixed match. They depend only on the world. Actors come
// one by one, so a world is lean for a while on some seeds and not on others.
func Mix(w *sim.World) {
	const actors, products = 12, 20
	random := exact.NewStream(w.Seed(), "mix").At(0, int64(w.Tick()))
	if len(w.IDs()) == 0 || len(w.IDs()) < actors && random.Below(3) == 0 {
		_, _ = w.Spawn(MixedActor(&random)) // under the lift there is no room
		return
	}
	if w.Tick() > 20 && len(w.ProductIDs()) < products {
		Must(w.SpawnProduct(sim.Product{Position: mixedPlace(&random), Price: 2, Restock: rules.Seconds(1)}))
	}
	Mash(w)
	switch id := w.IDs()[random.Below(len(w.IDs()))]; random.Below(60) {
	case 0:
		Check(w.Remove(id))
	case 1:
		Check(w.Launch(id, mixedPlace(&random)))
	case 2:
		Check(w.Stun(id, 5))
	case 3, 4:
		Check(w.Damage(id, 9))
	case 8, 9:
		input := Must(w.Input(id))
		input.Pitch = float32(random.Below(61) - 30)
		Check(w.SetInput(id, input))
	case 5, 6, 7:
		_ = w.Respawn(id, mixedPlace(&random)) // likewise
	}
}
