package stored

import (
	"math"
	"math/bits"
	"slices"

	"github.com/riposte-sim/riposte/components"
	"github.com/riposte-sim/riposte/ecs"
	"github.com/riposte-sim/riposte/internal/kernel"
	"github.com/riposte-sim/riposte/internal/wire"
	"github.com/riposte-sim/riposte/systems/state"
)

// A checksum tells which field of which entity differs between two worlds, in a size that grows only with
// the logarithm of theirs.
//
// Each field of each entity has a 16-bit hash, a key and a bucket, and a bucket is the sum of hash × key. If only
// one field in a bucket differs, the two sums differ by a small multiple of its key, which gives it away.
// Half of all entities use the first level of buckets, a quarter the second, and so on. So however many differ,
// some level very likely has only one or two of them.

const (
	levels = 22
	// An entity's fields take four buckets in a row, which start at one of four places in its level.
	fieldBuckets = 4
	levelBuckets = 8
	hashBits     = 16
	golden       = 0x9e3779b97f4a7c15 // 2^64 over the golden ratio, whose multiples spread most evenly
	// Odd numbers with no pattern.
	mixA, mixB, mixC = 0xbf58476d1ce4e5b9, 0x94d049bb133111eb, 0xd1342543de82ef95
)

// The fields of every checksum, from cause to effect. An action or a mode cannot change without an event.
const (
	healthField = iota
	facingField
	velocityField
	positionField
	builtInFields
)

// FieldNames names them.
var FieldNames = [builtInFields]string{"health", "facing", "velocity", "position"}

type buckets [levels * levelBuckets]uint64

// Checksum sums up what can be seen of a world. The zero value is that of an empty one.
type Checksum struct {
	slots   int
	buckets buckets
}

// A place is the first bucket of an entity's, in the lowest 16 bits, under the rest of the key of its built-in fields.
type place uint64

func placeOf(slot uint32) place {
	spread := uint64(slot) * golden
	level := bits.LeadingZeros64(spread | 1<<(64-levels))
	// A key that grew evenly with the slot would make two wrong fields look like one of a third entity.
	return place((spread>>32+1)*(spread+mixA)<<hashBits | uint64(level*levelBuckets+int(slot%fieldBuckets)))
}

// worldPlace is that of the world's components. Hardly any entity shares its buckets, which are the very last.
const worldPlace place = mixB&^0xffff | (levels*levelBuckets - fieldBuckets)

func (p place) split() (first int, key uint64) { return int(uint8(p)), uint64(p)&^0xffff | 1 }

// keyOf is that of any field, from the entity's.
func keyOf(key uint64, field int) uint64 {
	if field < builtInFields {
		return key
	}
	key = (key>>hashBits + uint64(field)*mixB) * mixC
	return (key^key>>32)<<hashBits | 1
}

// hashOf takes two floats, of which neither is -0.
func hashOf(a, b float32) uint64 {
	return (uint64(math.Float32bits(a)) | uint64(math.Float32bits(b))<<32) * mixA >> (64 - hashBits)
}

// hashOfPosition also stands for the entity's being there, in its generation.
func hashOfPosition(fingerprint uint32, id ecs.ID) uint64 {
	return uint64(uint16(fingerprint>>hashBits) + uint16(id))
}

// Summer makes checksums.
type Summer struct {
	world *state.World // that in hand
	// fields is those of extensions, as a file lists them, and worldFields those of the world's components.
	// One that today's game lacks is nil, and counts as zero.
	fields, worldFields []*Field
	worldComponents     []byte
	shares              []share
	pieces              int
	places              []place // by slot, since looking one up is quicker than working it out
	positions           []uint32
	// Beside is other work, which Sum shares among the world's workers along with its own.
	Beside []func()
}

// share is one worker's piece of a checksum.
type share struct {
	buckets buckets
	// These are fingerprints.
	velocities, positions [state.ChunkRows]uint32
	components            []byte
}

// NewSummer returns one for the worlds of a game, and the fields that two mappings lead from: those of an actor's
// components, and of the world's.
func NewSummer(actor, world *Mapping) *Summer {
	return &Summer{fields: summedFields(actor), worldFields: summedFields(world)}
}

func summedFields(components *Mapping) []*Field {
	fields := make([]*Field, len(components.from))
	for i, field := range components.from {
		if !field.IsName() {
			fields[i] = components.Target(i)
		}
	}
	return fields
}

// Sum makes the checksum of a world as it is, between steps.
func (s *Summer) Sum(w *state.World, into *Checksum) {
	const fewPieces = 2 // which are done sooner than a worker starts
	s.world, s.pieces = w, (len(w.Actors.IDs)+state.ChunkRows-1)/state.ChunkRows
	for len(s.shares) < s.pieces {
		s.shares = append(s.shares, share{components: make([]byte, w.Game.Layout.ExtensionBytes())})
	}
	for slot := len(s.places); slot < w.Store.Slots(); slot++ {
		s.places = append(s.places, placeOf(uint32(slot)))
	}
	if all := s.pieces + len(s.Beside); s.pieces > fewPieces {
		w.Workers.Run(all, s)
	} else {
		for piece := range all {
			s.Do(piece)
		}
	}
	*into = Checksum{slots: w.Store.Slots()}
	for i := range s.shares[:s.pieces] {
		for bucket, sum := range &s.shares[i].buckets {
			into.buckets[bucket] += sum
		}
	}
	s.addPositions(&into.buckets, w.Products.IDs, w.Products.Positions)
	s.addPositions(&into.buckets, w.Projectiles.IDs, w.Projectiles.Positions)
	s.worldComponents = w.AppendWorldComponents(s.worldComponents[:0])
	into.buckets.addComponents(worldPlace, s.worldFields, s.worldComponents)
}

// addPositions adds entities of which nothing else counts.
func (s *Summer) addPositions(sums *buckets, ids []ecs.ID, positions []components.Position) {
	s.positions = slices.Grow(s.positions[:0], len(ids))[:len(ids)]
	kernel.Fingerprints(s.world.Game.Kernels, positions, s.positions)
	for i, id := range ids {
		first, key := s.places[id.Slot()].split()
		sums[first+positionField] += hashOfPosition(s.positions[i], id) * key
	}
}

// Do makes a Summer an [ecs.Job]. The work beside its own is at both ends, so that it goes to different workers.
func (s *Summer) Do(piece int) {
	switch before := len(s.Beside) / 2; {
	case piece < before:
		s.Beside[piece]()
	case piece < before+s.pieces:
		s.sumActors(piece - before)
	default:
		s.Beside[piece-s.pieces]()
	}
}

func (s *Summer) sumActors(piece int) {
	w, own, lo := s.world, &s.shares[piece], piece*state.ChunkRows
	ids := w.Actors.IDs[lo:min(lo+state.ChunkRows, len(w.Actors.IDs))]
	own.buckets = buckets{}
	kernel.Fingerprints(w.Game.Kernels, w.Actors.Velocities[lo:][:len(ids)], own.velocities[:])
	kernel.Fingerprints(w.Game.Kernels, w.Actors.Positions[lo:][:len(ids)], own.positions[:])
	own.addActors(s.places, ids, w.Actors.Healths[lo:], w.Actors.Facings[lo:])
	if len(s.fields) > 0 {
		for i, id := range ids {
			w.ReadExtensions(int32(lo+i), own.components)
			own.buckets.addComponents(s.places[id.Slot()], s.fields, own.components)
		}
	}
}

func (s *share) addActors(places []place, ids []ecs.ID, healths []components.Health, facings []components.Facing) {
	ids = ids[:min(len(ids), len(s.positions))]
	healths, facings = healths[:len(ids)], facings[:len(ids)]
	for i, id := range ids {
		first, key := places[id.Slot()].split()
		s.buckets[first+healthField] += hashOf(float32(healths[i]), 0) * key
		s.buckets[first+facingField] += hashOf(facings[i].Vec2[0], facings[i].Vec2[1]) * key
		s.buckets[first+velocityField] += uint64(s.velocities[i]>>hashBits) * key
		s.buckets[first+positionField] += hashOfPosition(s.positions[i], id) * key
	}
}

func (b *buckets) addComponents(at place, fields []*Field, values []byte) {
	first, key := at.split()
	for i, field := range fields {
		if field == nil {
			continue
		}
		// By value, so that a wider type gives the same.
		word := field.bits(values)
		if number := field.kind.number(word); number != number {
			word = gone // a NaN's bits differ between processors
		} else if math.Abs(number) <= 1<<53 || field.kind.letter == 'f' {
			word = math.Float64bits(number + 0)
		}
		b[first+i%fieldBuckets] += (word ^ word>>32) * mixA >> (64 - hashBits) * keyOf(key, builtInFields+i)
	}
}

// size is the bytes of each sum that count. Among more entities, a key needs more bits to be told from the others.
func (c *Checksum) size() int {
	if c.slots <= 16 {
		return 4
	}
	return 6
}

func (c *Checksum) mask() uint64 { return 1<<(8*c.size()) - 1 }

// Code writes how the checksum differs from the last, and updates that. To read, give the last as both.
func (c *Checksum) Code(codec *wire.Codec, last *Checksum) {
	c.slots = codec.Count(c.slots, ecs.MaxEntities, "ids")
	// Each bucket that has changed follows its distance from the one before, and a 0 ends them.
	mask := c.mask()
	for at := -1; codec.OK(); {
		next := at + 1
		for !codec.Reading() && next < len(c.buckets) && c.buckets[next]&mask == last.buckets[next] {
			next++
		}
		if next == len(c.buckets) {
			next = at
		}
		gap := codec.Count(next-at, len(c.buckets)-1-at, "buckets in a checksum")
		if gap == 0 {
			return
		}
		at += gap
		last.buckets[at] = c.buckets[at] & mask
		codec.Fixed(&last.buckets[at], c.size())
	}
}

// Matches reports whether today's checksum is this one, which was read.
func (c *Checksum) Matches(today *Checksum) bool {
	for i, sum := range &c.buckets {
		if (sum-today.buckets[i])&c.mask() != 0 {
			return false
		}
	}
	return true
}

// Lacks reports whether the world of a checksum that was read had no entity in the slot of one that today's has.
func (s *Summer) Lacks(read, today *Checksum, id ecs.ID, position components.Position) bool {
	var own buckets
	s.addPositions(&own, []ecs.ID{id}, []components.Position{position})
	first, _ := placeOf(id.Slot()).split()
	bucket := first + positionField
	return int(id.Slot()) >= read.slots || (today.buckets[bucket]-own[bucket]-read.buckets[bucket])&read.mask() == 0
}

// Locate finds a field in which today's world differs from the one of a checksum that was read. A field from
// len([FieldNames]) on is an extension's. It fails for a few in a hundred of the worlds in which two entities differ.
func (s *Summer) Locate(read, today *Checksum) (slot uint32, field int, found bool) {
	for slot := range uint32(max(read.slots, today.slots)) {
		if field, found := read.locate(today, placeOf(slot), builtInFields+len(s.fields)); found {
			return slot, field, true
		}
	}
	return 0, 0, false
}

// LocateInWorld is [Summer.Locate] for the fields of the world's components.
func (s *Summer) LocateInWorld(read, today *Checksum) (field int, found bool) {
	field, found = read.locate(today, worldPlace, builtInFields+len(s.worldFields))
	return field - builtInFields, found && field >= builtInFields
}

// locate looks among the first so many fields at a place.
func (c *Checksum) locate(today *Checksum, at place, fields int) (field int, found bool) {
	first, key := at.split()
	mask := c.mask()
	for field := range fields {
		bucket := first + field%fieldBuckets
		gap, key := (c.buckets[bucket]-today.buckets[bucket])&mask, keyOf(key, field)
		// A key ends in a 16-bit 1, so the gap ends in the difference of the hashes.
		up := gap % (1 << hashBits)
		if up != 0 && (up*key&mask == gap || (up-1<<hashBits)*key&mask == gap) {
			return field, true
		}
	}
	return 0, false
}
