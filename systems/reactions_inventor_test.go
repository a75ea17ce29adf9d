package systems_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
)

var (
	reactionEvents = strings.Fields(`strike struck hit hurt dying kill death
		start end finish tick land wall empty full spawn`)
	responseKeys  = strings.Fields("become remove effects heal damage gain drain stun launch start spawn score")
	inventedStats = strings.Fields("power move_speed jump_speed gravity action_speed cooldown_speed damage_out damage_in")
	inventedTags  = strings.Fields("red blue mobility super_armor invulnerable")
)

const (
	inventedCharacters = 4
	inventedActions    = 5
)

// designer writes random characters that load, with tags, stats, formulas, reactions and postures.
type designer struct {
	inventor
	// paired holds each "event response" that it has written.
	paired map[string]bool
}

func newDesigner(seed uint64) designer {
	return designer{inventor{rand.New(rand.NewPCG(seed, 11))}, map[string]bool{}}
}

// parties says what a formula can read besides self.
type parties struct{ other, hit bool }

func (d designer) oneIn(n int, text string) string {
	if d.IntN(n) > 0 {
		return ""
	}
	return text
}

func (d designer) list(most int, item func() string) string {
	items := make([]string, 1+d.IntN(most))
	for i := range items {
		items[i] = item()
	}
	return "[" + strings.Join(items, ", ") + "]"
}

func (d designer) party(p parties) string {
	if p.other && d.IntN(2) == 0 {
		return "other."
	}
	return "self."
}

func (d designer) number(p parties, depth int) string {
	switch choice := d.IntN(8); {
	case depth > 0 && choice < 3:
		return "(" + d.number(p, depth-1) + d.pick(" + ", " - ", " * ", " / ") + d.number(p, depth-1) + ")"
	case depth > 0 && choice == 3:
		return d.pick("sqrt(", "abs(", "floor(", "min(3, ", "max(1, ") + d.number(p, depth-1) + ")"
	case p.hit && choice == 4:
		return "hit." + d.pick("damage", "damage", "angle", "height", "stun", "hitstop", "knockback.up")
	case choice < 6:
		return d.party(p) + d.pick("health", "max_health", "stamina", "poise", "score", "hits_taken", "action_ticks",
			"combo", "stun", "statuses.blockstun", "position.x", "velocity.y", "speed", "facing.z", "cooldowns.a0",
			"charges.a1", "levels.a2", "stick.forward", "stick.up", "stacks.e0", "stats.power", "stats.damage_in")
	}
	return d.pick("2", "0.5", "7", "-3", "level", "(1 / (level - 1))", "(1e300 * level)", "(1e300 * level * 1e300)")
}

func (d designer) amount(p parties) string {
	if d.IntN(2) == 0 {
		return d.pick("1", "4", "9", "[2, 5, 30]")
	}
	return "'level * " + d.number(p, 2) + "'"
}

func (d designer) time(p parties) string {
	return d.pick("3t", "0.2s", "'min(0.3, level * "+d.number(p, 1)+")'")
}

func (d designer) condition(p parties) string {
	who := d.party(p)
	return "'" + d.pick("chance(0.5)", "chance(0 + "+d.number(p, 1)+")",
		"random(0, "+d.number(p, 1)+") > 1", who+"health > "+d.number(p, 1),
		d.pick("", "!")+who+`has("`+d.pick(inventedTags...)+`")`,
		d.pick("", "!")+who+d.pick("grounded", "crouching", "stunned", "connected", "blocked", "dead"),
		who+`action != "a1"`) + "'"
}

func (d designer) effect(p parties, depth int) string {
	text := "{duration: " + d.pick("1t", "0.3s", "0.3s", "1s", "forever") + d.oneIn(2, ", name: "+d.pick("e0", "e1")) +
		d.sometimes("stacks: "+d.pick("2", "5", "1000"), "tags: "+d.pick(inventedTags...),
			"forbids: "+d.pick(inventedTags[:3]...), "shield: "+d.amount(p), "heal: "+d.amount(p), "damage: "+d.amount(p),
			"add: {"+d.pick(inventedStats...)+": "+d.pick("1", "-0.5", "[0.5, 2]", "1e9", "-1e9")+"}",
			"scale: {"+d.pick(inventedStats...)+": "+d.pick("0", "0.5", "2", "[1.5, 3]", "1e6")+"}")
	if depth > 0 && d.IntN(3) == 0 {
		text += ", reactions: " + d.list(2, func() string { return d.reaction("effect", depth-1) })
	}
	return text + "}"
}

func (d designer) response(event string, p parties, depth int) string {
	var parts []string
	for _, i := range d.Perm(len(responseKeys))[:1+d.IntN(3)] {
		var value string
		key := responseKeys[i]
		switch key {
		case "become":
			value = fmt.Sprint("c", d.IntN(inventedCharacters))
		case "remove":
			value = d.pick("e0", "[e1, red]", "blue")
		case "effects":
			value = d.list(2, func() string { return d.effect(p, depth) })
		case "gain", "drain":
			value = "{" + d.pick("poise", "stamina") + ": " + d.amount(p) + "}"
		case "stun":
			value = d.time(p)
		case "launch":
			value = d.pick("{up: 5}", "{away: 4, up: 2}", "{forward: -6}", "{up: -9}")
		case "start":
			value = fmt.Sprint("a", d.IntN(inventedActions))
		case "spawn":
			value = fmt.Sprintf("{character: %s, offset: [%.3f, 0, %.3f], duration: %s}",
				d.pick("imp", "imp", "imp, count: 3", "c1"), d.Float32(), d.Float32(), d.pick("1t", "4t", "0.3s"))
		default:
			value = d.amount(p)
		}
		d.paired[event+" "+key], parts = true, append(parts, key+": "+value)
	}
	return "{" + strings.Join(parts, ", ") + "}"
}

// reaction writes one for a character, an effect, an action that lasts, or an instant.
func (d designer) reaction(holder string, depth int) string {
	event := d.pick(reactionEvents...)
	if event == "spawn" && holder != "character" || d.IntN(8) == 0 {
		event = "struck"
	}
	p := parties{hit: slices.Index(reactionEvents, event) <= slices.Index(reactionEvents, "death")}
	p.other = p.hit && event != "dying" || event == "spawn" ||
		holder == "effect" && slices.Contains([]string{"start", "end", "finish", "tick"}, event)
	text := "{event: " + event + d.oneIn(3, ", if: "+d.condition(p))
	if event == "tick" || event == "dying" || d.IntN(3) == 0 {
		text += ", cooldown: " + d.pick("2t", "0.3s", "1s")
	}
	if holder == "action" {
		text += d.sometimes("from: 20%", "to: 60%")
	}
	switch event {
	case "empty", "full":
		text += ", resource: " + d.pick("poise", "poise", "stamina")
	case "strike", "struck":
		text += d.oneIn(2, ", outcome: "+d.pick("blocked", "blocked", "parried", "evaded", "counter")) +
			d.oneIn(2, ", change: {damage: "+d.amount(p)+d.sometimes("stun: "+d.time(p), "hitstop: "+d.time(p),
				d.pick("knockback: [0, 'min(9, level * "+d.number(p, 1)+")', 'level * "+d.number(p, 0)+"']",
					"knockback_scale: 'level * "+d.number(p, 1)+"'"))+"}")
	}
	if !p.other {
		return text + ", self: " + d.response(event, p, depth) + "}"
	}
	for _, side := range [][]string{{"self"}, {"other"}, {"self", "other"}}[d.IntN(3)] {
		text += ", " + side + ": " + d.response(event, p, depth)
	}
	return text + "}"
}

func (d designer) strike(window string) string {
	p := parties{other: true}
	shot := "radius: 0.4, offset: [0, 1, 0.3], projectile: {speed: 9, lifetime: 0.5s" +
		d.pick("", ", pierce: true", ", blast: 2") + d.sometimes("gravity: -9", "loft: 30", "homing: 300", "bounce: 0.6") +
		d.oneIn(2, ", clash: true") + "}"
	return "{damage: " + d.amount(p) + ", " + window + d.pick("radius: 2", "size: [2, 2, 5]", "radius: 4, angle: 80",
		"shape: ray, offset: [0, 1, 0]"+d.oneIn(2, ", radius: 0.6"), shot, shot) +
		d.sometimes("stun: 6t", "hitstop: 3t", "hang: 7t", "knockback: [1, 4, 3]", "radial: true", "tags: red",
			"if: "+d.condition(p), "chip: "+d.amount(p), "heal: "+d.amount(p), "gain: {poise: "+d.amount(p)+"}",
			"drain: {poise: "+d.amount(p)+"}") + d.oneIn(2, ", blockstun: 5t") +
		d.oneIn(2, ", effects: ["+d.effect(p, 1)+"]") + "}"
}

func (d designer) heading() string {
	return d.sometimes("along: "+d.pick("aim", "point"), "vertical: true", "eight_way: true")
}

func (d designer) move(number int) string {
	text := fmt.Sprintf("priority: %d, button: %s, range: 6", number+2, d.pick("a", "b", "c", "d", "[a, b]")) +
		d.sometimes("tags: "+d.pick(inventedTags[:3]...), "cooldown: 0.3s, charges: "+d.pick("1", "3"),
			"when: "+d.pick("air", "[wall, air]", "[ground, stunned]"), "cost: {poise: "+d.amount(parties{})+"}",
			"steer: {speed: 0}", "effects: ["+d.effect(parties{}, 1)+"]", "target: "+d.pick("point", "single", "ally")) +
		d.oneIn(8, ", requires: "+d.pick("red", "blue")) +
		d.oneIn(5, ", if: "+d.pick(d.condition(parties{}), d.condition(parties{}), "'target.distance < 2'",
			"'target.health < self.health || !target.exists'")) +
		d.oneIn(6, ", blink: {distance: 2"+d.heading()+d.sometimes("through_walls: true")+"}")
	reactions := func(holder string) string {
		return d.oneIn(2, ", reactions: "+d.list(2, func() string { return d.reaction(holder, 1) }))
	}
	kind := d.IntN(5)
	if kind == 0 {
		return text + d.sometimes("launch: {up: 6, away: 3}") + reactions("instant") + ", hits: [" + d.strike("") + "]"
	}
	text += reactions("action") + d.sometimes("armor: {to: 50%}", "invulnerable: {from: 70%}", "turn_speed: 200",
		fmt.Sprintf("cancel: [{into: a%d, from: 30%%, if: %s}]", d.IntN(inventedActions), d.condition(parties{})))
	if number < inventedActions-1 {
		text += d.sometimes(fmt.Sprint("then: a", number+1))
	}
	if kind == 1 {
		return text + ", channel: {max: 0.5s, pulse: 0.2s}, hits: [" + d.strike("") + "]"
	}
	return text + d.pick("", ", dash: {distance: 2"+d.heading()+d.sometimes("exit_speed: 3")+"}",
		", path: [{at: 40%, offset: [1, "+d.pick("0", "1")+", 1]}, {at: 100%, offset: [0, 0, 2]}]") +
		", duration: 0.3s, hits: [" + d.strike("to: 70%, ") + ", " + d.strike("from: 40%, ") + "]"
}

func (d designer) posture() string {
	button := ", button: dive"
	text := "run_speed: 8"
	if d.IntN(3) == 0 {
		text, button = text+", plane: xy", d.oneIn(2, button)
	}
	return text + d.oneIn(2, ", face: "+d.pick("aim", "target", "target, lock_range: 3")) +
		d.oneIn(2, ", crouch: {height: 0.9, speed: 2"+button+"}") +
		d.sometimes("turn_speed: 400", "fall_gravity_scale: 1.6", "apex: {speed: 2, gravity_scale: 0.5}",
			"fast_fall: {speed: 20"+button+d.sometimes("gravity_scale: 3")+"}", "wall_slide: {speed: 1}",
			"run_drain: {poise: 20}")
}

// troupe writes the characters c0 to c3, an imp for them to summon, and a witness. That one gives every name that the
// others read, and counts each event in a resource.
func (d designer) troupe() string {
	var text strings.Builder
	for i := range inventedCharacters {
		fmt.Fprintf(&text, `c%d: {respawn: 0.3s, health: %s, stats: {power: %s}%s, movement: {%s},
  resources: {poise: {max: 10, start: %s, regen: %s%s}},
  reactions: %s, actions: {`, i, d.pick("20", "60"), d.pick("0", "3", "-1e9"),
			d.sometimes("tags: "+d.pick("red", "blue"), "body: {"+d.pick("solid: true", "radius: 0.3, height: 1",
				"radius: 0.45, height: 2.4")+"}"),
			d.posture(), d.pick("4", "10"), d.pick("0", "20", "20", "-8"), d.sometimes("regen_delay: 0.2s"),
			d.list(5, func() string { return d.reaction("character", 2) }))
		for number := range inventedActions {
			fmt.Fprintf(&text, "\n    a%d: {%s},", number, d.move(number))
		}
		text.WriteString("}}\n")
	}
	fmt.Fprintf(&text, `imp: {health: 3, reactions: [{event: tick, cooldown: 0.2s, self: {start: a0}}],
  resources: {poise: {max: 1}}, stats: {power: 1},
  actions: {a0: {range: 6, hits: [{shape: ray, offset: [0, 1, 0], damage: 1}]}}}
witness: {respawn: 0.3s, health: 20, tags: [red, blue], actions: {a0: {button: a, cost: {poise: 2},
    hits: [{radius: 2, damage: 30}], effects: [{name: e0, duration: 1t}, {name: e1, duration: 1t}]}},
  resources: {poise: {max: 2, regen: 8}, saw_%s: {max: 1, start: 0}}, reactions: [`,
		strings.Join(reactionEvents, ": {max: 1, start: 0}, saw_"))
	for _, event := range reactionEvents {
		// To the dead, only a score is given.
		response := map[bool]string{false: "gain: {saw_" + event + ": 1}", true: "score: 1"}[event == "death"]
		switch event {
		case "empty", "full":
			event += ", resource: poise"
		case "dying":
			event += ", cooldown: 1s"
		}
		fmt.Fprintf(&text, "\n    {event: %s, self: {%s}},", event, response)
	}
	return text.String() + "]}\n"
}
