package rules

import (
	"reflect"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/riposte-sim/riposte/components"
	"github.com/riposte-sim/riposte/internal/document"
)

// Hit strikes each enemy in a shape once per use of its action. Vectors are in the attacker's frame:
// left, up, forward. The world is right-handed, so an attacker that faces +Z has +X on its left.
type Hit struct {
	// From opens the window in which it is live. Either end may be a [Percent].
	// An action with no duration, or with a pulse, has no windows.
	From Span `yaml:"from" min:"0" max:"86400"`
	// To closes the window. Left out, it is open to the end.
	To *Span `yaml:"to" min:"0" max:"86400"`

	// Offset is the shape's centre, or a cone's tip: from the attacker's feet or, for a skill cast at a point, from there.
	Offset mgl32.Vec3 `yaml:"offset" min:"-1000" max:"1000"`
	// Shape defaults to box if there is a Size, to cone if there is an Angle, and else to sphere.
	// A ray is hitscan: when its window opens, it strikes the first enemy within its action's range.
	Shape string `yaml:"shape" oneof:"sphere,box,cone,ray"`
	// Radius of a sphere, length of a cone, or thickness of a ray. Left out, a sphere's or a cone's is the action's
	// range; but a skill with one target then strikes just that.
	Radius float32 `yaml:"radius" min:"0" max:"1000"`
	// Size is a box's width, height and depth.
	Size mgl32.Vec3 `yaml:"size" min:"0" max:"2000"`
	// Angle is a cone's whole opening, in degrees.
	Angle float32 `yaml:"angle" min:"0" max:"180"`
	// Projectile sends the hit, as a sphere, from Offset when the window opens.
	Projectile *Projectile `yaml:"projectile"`

	// Tags are what reactions know the hit by, along with its action's.
	Tags Names `yaml:"tags"`
	// If is a formula that must hold of self, the attacker, and other, the target. Otherwise the hit passes through.
	If Formula `yaml:"if"`

	Damage Amount `yaml:"damage" min:"0" max:"1e9"`
	// Heal is health that the target gets.
	Heal Amount `yaml:"heal" min:"0" max:"1e9"`
	// Stun interrupts the target and keeps it from acting, for this long after any hit-stop.
	Stun ByLevel[Span] `yaml:"stun" min:"0" max:"3600" status:"stun"`
	// Chip is the damage of the hit if it is blocked.
	Chip Amount `yaml:"chip" min:"0" max:"1e9"`
	// Blockstun holds a target that blocks in its running action, for this long after any hit-stop.
	Blockstun ByLevel[Span] `yaml:"blockstun" min:"0" max:"3600" status:"blockstun"`
	// Knockback sets the target's velocity, m/s. Left out, the target keeps its own.
	Knockback *mgl32.Vec3 `yaml:"knockback" min:"-5000" max:"5000"`
	// Radial turns the knockback so that forward is from the shape's centre to the target.
	Radial bool `yaml:"radial"`
	// Hitstop freezes attacker and target; for a projectile, only the target.
	Hitstop ByLevel[Span] `yaml:"hitstop" min:"0" max:"60" status:"hitstop"`
	// Hang holds those in the air without gravity.
	Hang ByLevel[Span] `yaml:"hang" min:"0" max:"3600" status:"hang"`
	// Hangs says whom: both, the default, or only the attacker or the target.
	Hangs string `yaml:"hangs" oneof:"both,attacker,target"`
	// Gain is points that the attacker gets for each target, by resource.
	Gain map[string]Amount `yaml:"gain" min:"0" max:"1e9"`
	// Drain is points that the target loses, by resource.
	Drain map[string]Amount `yaml:"drain" min:"0" max:"1e9"`
	// Effects are put on the target.
	Effects []Effect `yaml:"effects"`
}

// Projectile flies along its action's direction, or at its target, until it meets an enemy or the level.
type Projectile struct {
	// Speed in m/s.
	Speed float32 `yaml:"speed" above:"0" max:"5000"`
	// Lifetime is the longest that it flies. Left out, it flies its action's range.
	Lifetime Span `yaml:"lifetime" min:"0" max:"3600"`
	// Gravity in m/s², negative for a fall.
	Gravity float32 `yaml:"gravity" min:"-1000" max:"1000"`
	// Pierce goes on through enemies, and strikes each once.
	Pierce bool `yaml:"pierce"`
	// Loft is degrees above the aim at which it leaves, for a lob.
	Loft float32 `yaml:"loft" min:"-90" max:"90"`
	// Homing is how fast it turns toward its target, in degrees per second.
	Homing float32 `yaml:"homing" min:"0" max:"100000"`
	// Clash makes it and an enemy's projectile that also clashes destroy each other.
	Clash bool `yaml:"clash"`
	// Bounce is the share of its speed that it keeps off the level. Left out, the level stops it.
	Bounce *float32 `yaml:"bounce" min:"0" max:"1"`
	// Blast is a radius in metres. Where the projectile ends, the hit strikes every enemy within it.
	Blast float32 `yaml:"blast" min:"0" max:"1000"`
}

// Period is a part of an action. In a file, true is all of it.
type Period struct {
	// From is its start. Either end may be a [Percent].
	From Span `yaml:"from" min:"0" max:"86400"`
	// To is its last moment. Left out, it lasts to the end.
	To *Span `yaml:"to" min:"0" max:"86400"`

	off bool // false in a file
}

// UnmarshalNode reads true, false or a window.
func (p *Period) UnmarshalNode(node *document.Node) Problems {
	if node.Kind() == document.Scalar {
		var on bool
		problems := document.Decode(node, &on)
		*p = Period{off: !on}
		return problems
	}
	type plain Period
	p.off = false
	return document.Decode(node, (*plain)(p))
}

// MarshalNode is the reverse of [Period.UnmarshalNode].
func (p Period) MarshalNode() *document.Node {
	if p.off {
		return document.Encode(false)
	}
	type plain Period
	return document.Encode(plain(p))
}

// On reports whether there is such a period.
func (p *Period) On() bool { return p != nil && !p.off }

// Shape is the form of a hitbox.
type Shape uint8

// These are the shapes of a hitbox.
const (
	Sphere Shape = iota
	Box
	Cone
	// Direct strikes the action's target, wherever it is.
	Direct
	Ray
)

// ShapeName is [Hit.Shape] or, if that is left out, its default.
func (h Hit) ShapeName() string {
	switch {
	case h.Shape != "":
		return h.Shape
	case h.Size != [3]float32{}:
		return "box"
	case h.Angle > 0:
		return "cone"
	}
	return "sphere"
}

// Statuses is how long the hit gives each status, by [components.Status]. A field's status tag names its own.
func (h Hit) Statuses() (spans [components.Statuses]ByLevel[Span]) {
	for status, field := range statusFields {
		if field != nil {
			spans[status] = reflect.ValueOf(&h).Elem().FieldByIndex(field).Interface().(ByLevel[Span])
		}
	}
	return spans
}

// statusFields has the index of each status's field in a [Hit], or nil.
var statusFields = func() (fields [components.Statuses][]int) {
	for field := range reflect.TypeFor[Hit]().Fields() {
		for status := range components.Statuses {
			if field.Tag.Get("status") == status.Traits().Name {
				fields[status] = field.Index
			}
		}
	}
	return fields
}()
