package sim

// NewReplica starts a world that follows another, as a client's follows its server's. Package netcode makes one.
//
// Only the authority gives out ids and ends lives, so in a replica's systems [World.Spawn] and [World.Remove]
// check their arguments and do nothing. Its seed is 0, whatever the authority's is.
func (g *Game) NewReplica() *World {
	w := g.NewWorld(0)
	w.core.Replica = true
	return w
}

// IsReplica reports whether the world follows another, and so does not know the seed of the match.
func (w *World) IsReplica() bool { return w.core.Replica }
