package game

import (
	"github.com/riposte-sim/riposte/exact"
	"github.com/riposte-sim/riposte/sim"
)

// The weapons, as the first byte of [sim.Input].Custom chooses them. With 0, a player keeps the one in hand.
const (
	Rifle = iota + 1
	Hammer
)

// weapons names the character for each.
var weapons = [...]string{Rifle: "rifle", Hammer: "hammer"}

const backstab = "backstab"

// swapWeapons also runs on a client, so a player's own swap shows at once.
func swapWeapons(w *sim.World) {
	for _, id := range w.IDs() {
		input, _ := w.Input(id)
		slot := int(input.Custom[0])
		if slot == 0 || slot >= len(weapons) { // a client can send any byte
			continue
		}
		// A swap interrupts, so it waits for the end of an attack.
		if state, _ := w.State(id); state.Character != weapons[slot] && state.Action == "" {
			_ = w.SetCharacter(id, weapons[slot]) // the bodies are alike, so it fits
		}
	}
}

// damage is the game's formula: power adds its percent, armour takes its share, and a hit from behind counts double.
// The engine lands the hit that it leaves, so the attacker still gets the kill.
func damage(hit *sim.PendingHit) {
	const behind = 120 // degrees from the target's facing

	power, _ := hit.World.Stat(hit.Attacker, "power") // 0 with no attacker
	armour, _ := hit.World.Stat(hit.Target, "armour")
	hit.Damage = exact.Mul(hit.Damage, float32((100+power)/(100+armour)))
	if hit.Angle() > behind {
		hit.Damage += hit.Damage
		_ = hit.SetOutcome(backstab) // the extension lists it
	}
}

// onDeath clears a dead grunt away, and gives its killer a point. Players respawn by themselves.
func onDeath(w *sim.World, e sim.Event) {
	if e.Kind != sim.Died || teamOf(w, e.Actor) != Horde {
		return
	}
	_ = w.Remove(e.Actor)
	if w.Has(e.Target) { // one that only walked into the lava has no killer
		_ = w.AddScore(e.Target, 1)
	}
}
