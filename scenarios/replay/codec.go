package replay

import (
	"errors"

	"github.com/riposte-sim/riposte/internal/bit"
	"github.com/riposte-sim/riposte/internal/stored"
	"github.com/riposte-sim/riposte/internal/wire"
	"github.com/riposte-sim/riposte/sim"
)

const (
	// formatVersion is the version of the files that this package writes, and the newest that it reads.
	formatVersion = 3
	// magic is how a recording starts. Anything that treats it as text damages these bytes.
	magic = "\x89RIPOSTE\r\n\x1a\n"
)

// These errors say why a recording cannot be played to its end.
var (
	ErrCutShort = errors.New("the recording is cut short")
	ErrDamaged  = errors.New("the recording is damaged")
	// ErrAbandoned is a match that went on after its recorder had to stop.
	ErrAbandoned = errors.New("the recording was stopped early")
)

var format = wire.Format{
	Magic: magic, Version: formatVersion, Noun: "recording", Origin: "run --record",
	CutShort: ErrCutShort, Damaged: ErrDamaged,
}

// These are the kinds of record that follow the header.
const (
	opCall byte = 1 + iota
	opEdit
	opName
	opBareStep   // format 1 only
	opHashedStep // format 1 only
	opEnd
	opAbandon
	opStep
	// A checkpoint is a saved world that follows from the records before it, and a jump one that does not.
	opCheckpoint
	opJump
	// opPlayOn follows a saved world, so that a player which does not need that can skip to here.
	opPlayOn
	opWorldEdit // from format 3 on
)

const (
	// A step's edits are at most one of controls and one of components for each actor.
	maxStepEdits = 2 * sim.MaxEntities
	maxStepBytes = 256 << 20 // of components
)

// A codec writes records or reads them.
type codec struct {
	*wire.Codec
	// lastID and lastNamed are what the next ids are counted from, and lastSum the next checksum.
	lastID, lastNamed sim.ID
	lastSum           stored.Checksum
}

// savedWorld is the head of a saved world. What follows is counted from nothing, so that a player can start there.
// The hash only spares a player whose world has the same the work of loading it.
func (c *codec) savedWorld(tick *sim.Tick, hash *uint64) {
	wire.Number(c.Codec, tick)
	c.Fixed(hash, 8)
	c.lastID, c.lastSum = 0, stored.Checksum{}
}

// named is an entity's name. Format 1 does not say whether it is an actor's.
type named struct {
	id    sim.ID
	name  string
	actor bool
}

func (c *codec) name(n *named) {
	if c.Version == 1 {
		c.ID(&n.id, &c.lastID)
	} else {
		c.ID(&n.id, &c.lastNamed)
		c.Bool(&n.actor)
	}
	c.Text(&n.name)
}

// other reads or writes an id that has nothing to do with the last.
func (c *codec) other(id *sim.ID) {
	if c.Version == 1 {
		wire.Number(c.Codec, id)
	} else {
		c.ID(id, new(wire.FirstID))
	}
}

func (c *codec) call(call *sim.Call) {
	wire.Number(c.Codec, &call.Kind)
	c.ID(&call.ID, &c.lastID)
	wire.Number(c.Codec, &call.Other)
	c.Text(&call.Name)
	c.Floats(call.Vector[:])
	c.Floats(call.Facing[:])
	c.Float64(&call.Amount)
	wire.Number(c.Codec, &call.Number)
	if call.Kind == sim.CallStrike {
		c.Float(&call.Chip)
		c.Float(&call.Height)
		wire.Number(c.Codec, &call.Blockstun)
		wire.Number(c.Codec, &call.Hitstop)
	}
	if call.Kind != sim.CallSpawnProduct {
		return
	}
	span := call.Span.String()
	c.Text(&span)
	if c.Reading() && call.Span.UnmarshalText([]byte(span)) != nil {
		c.Damaged("a product's restock is no span of time")
	}
}

// worldEdit reads or writes an edit of the world's components.
func (c *codec) worldEdit(e *sim.Edit) {
	wire.Number(c.Codec, &e.Offset)
	c.Bytes(&e.Components, stored.MaxValueSize, "bytes of the world's components")
}

const (
	// rareParts come before an edit's other parts, after a byte of none.
	rareParts = sim.EditPitch | sim.EditCustom
	// facesMove stands in for a facing that is the same as the move, as most are. It takes the bit of the pitch.
	facesMove = sim.EditPitch
)

// parts reads or writes which parts an edit has, in a byte, and the rare ones themselves. It returns those that follow.
func (c *codec) parts(e *sim.Edit) sim.EditParts {
	const both = sim.EditMove | sim.EditFacing
	common, rare := uint8(e.Parts&^rareParts), uint8(e.Parts&rareParts/sim.EditPitch)
	if e.Parts&both == both && e.Move == e.Facing {
		common ^= uint8(sim.EditFacing | facesMove)
	}
	first := common * uint8(bit.Of(rare == 0))
	wire.Byte(c.Codec, &first)
	if first != 0 || c.Version == 1 {
		return sim.EditParts(first)
	}
	if c.Version == 2 {
		rare = 1 // the pitch
	} else {
		wire.Byte(c.Codec, &rare)
	}
	parts := sim.EditParts(rare) * sim.EditPitch & rareParts
	if parts&sim.EditPitch != 0 {
		c.Float(&e.Pitch)
	}
	if parts&sim.EditCustom != 0 {
		for i := range c.Count(e.Custom.Used(), len(e.Custom), "bytes of custom input") {
			wire.Byte(c.Codec, &e.Custom[i])
		}
	}
	wire.Byte(c.Codec, &common)
	if c.Reading() {
		e.Parts = parts
	}
	return sim.EditParts(common)
}

func (c *codec) edit(e *sim.Edit, last *sim.ID) {
	if c.Reading() {
		e.Parts, e.Custom = 0, sim.CustomInput{}
	}
	c.ID(&e.ID, last)
	parts := c.parts(e)
	if parts&sim.EditMove != 0 {
		c.Floats(e.Move[:])
	}
	if parts&sim.EditFacing != 0 {
		c.Floats(e.Facing[:])
	}
	if parts&sim.EditHeld != 0 {
		wire.Number(c.Codec, &e.Held)
	}
	if parts&sim.EditPressed != 0 {
		wire.Number(c.Codec, &e.Pressed)
		if c.Version > 1 {
			wire.Number(c.Codec, &e.Trail)
		}
	}
	if parts&sim.EditAim != 0 {
		c.Floats(e.Aim[:])
	}
	if parts&sim.EditTarget != 0 {
		c.other(&e.Target)
	}
	if parts&sim.EditComponents != 0 {
		c.Bytes(&e.Components, stored.MaxValueSize, "bytes of components in an actor")
	}
	if c.Reading() {
		e.Parts |= parts &^ facesMove
		if parts&facesMove != 0 {
			e.Parts, e.Facing = e.Parts|sim.EditFacing, e.Move
		}
	}
}

// edits reads or writes the edits of one step.
func (c *codec) edits(edits *[]sim.Edit) {
	size, last := 0, new(wire.FirstID)
	if c.Version == 1 {
		last = &c.lastID
	}
	wire.List(c.Codec, edits, maxStepEdits, "edits in a step", func(e *sim.Edit) {
		c.edit(e, last)
		if len(e.Components) > 0 {
			size += len(e.Components)
			c.Within(size, maxStepBytes, "bytes of components in a step")
		}
	})
}
