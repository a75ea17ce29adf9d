package combat

import (
	"cmp"
	"math"
	"slices"

	"github.com/riposte-sim/riposte/components"
	"github.com/riposte-sim/riposte/exact"
	"github.com/riposte-sim/riposte/internal/collide"
	"github.com/riposte-sim/riposte/internal/spatial"
	"github.com/riposte-sim/riposte/systems/state"
)

// noClash stands in for the share of a tick at which a projectile clashes.
const noClash = 2

// clashes finds the projectiles that destroy each other on a tick.
type clashes struct {
	finder spatial.Finder
	shares []float32 // by row
}

// find returns, by row, the share of this tick at which each projectile meets an enemy's, if both clash.
func (c *clashes) find(w *state.World) []float32 {
	all, set := &w.Projectiles, &w.Game.Rules
	c.shares = slices.Grow(c.shares[:0], len(all.IDs))[:len(all.IDs)]
	c.finder.Reset()
	var farthest float32 // that any reaches on this tick, in metres
	for row := range int32(len(all.IDs)) {
		c.shares[row] = noClash
		if p := &all.States[row]; set.HitboxOf(p).Projectile.Clash && all.Roles[row] == components.Authority {
			c.finder.AddMember(&all.Positions[row].Vec3, row, uint16(p.Team))
			farthest = max(farthest, set.HitboxOf(p).Radius.At(p.Level)+exact.Mul(exact.Len(p.Velocity), set.Dt))
		}
	}
	if farthest == 0 {
		return c.shares
	}
	if c.finder.Describe == nil {
		c.finder.Describe = func(row int32) spatial.Traits {
			p := &w.Projectiles.States[row]
			rank := uint64(math.Float32bits(p.Velocity[0]))<<32 ^ uint64(math.Float32bits(p.Velocity[2])) ^ uint64(p.Action)<<16
			return spatial.Traits{Rank: rank, ID: w.Projectiles.IDs[row].Slot()}
		}
	}
	c.finder.Build(max(state.GridWidth, 2*farthest))
	for row := range int32(len(all.IDs)) {
		if set.HitboxOf(&all.States[row]).Projectile.Clash && all.Roles[row] == components.Authority {
			c.meet(w, row, 2*farthest)
		}
	}
	return c.shares
}

// meet tries a projectile against the few of its enemies' that are nearest, within some metres.
func (c *clashes) meet(w *state.World, row int32, within float32) {
	all, set := &w.Projectiles, &w.Game.Rules
	p, at := &all.States[row], all.Positions[row].Vec3
	query := spatial.Query{From: at, Radius: within, Height: within, Team: uint16(p.Team), Except: &row}
	query.Accept = func(other spatial.Point) bool {
		return cmp.Or(all.States[other.Row].Side, all.States[other.Row].Owner) != cmp.Or(p.Side, p.Owner)
	}
	var nearest [nearestFew]spatial.Neighbour
	for _, neighbour := range c.finder.Nearest(&query, nearest[:]) {
		other, theirs := &all.States[neighbour.Row], all.Positions[neighbour.Row].Vec3
		apart := collide.Wide(&theirs).Sub(collide.Wide(&at))
		path := collide.Wide(&other.Velocity).Sub(collide.Wide(&p.Velocity)).Scale(float64(set.Dt))
		reach := float64(set.HitboxOf(p).Radius.At(p.Level) + set.HitboxOf(other).Radius.At(other.Level))
		gap := func(share float64) float64 { return apart.Along(path, share).Len() - reach }
		share, met := collide.FirstContact(path.Len(), gap)
		if !met {
			continue
		}
		if _, walled := w.Serial.Level().Ray(at, theirs); !walled {
			c.shares[row] = min(c.shares[row], float32(share))
		}
	}
}
