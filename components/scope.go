package components

import "fmt"

// Scope says which players are sent an extension's component.
type Scope uint8

// The scopes, from the widest.
const (
	// ScopeAll is every player who is told of the actor or, for a component of the world, every player.
	ScopeAll Scope = iota
	// ScopeOwner is only the actor's own player.
	ScopeOwner
	// ScopeServer is no player.
	ScopeServer
	// Scopes is how many there are.
	Scopes = iota
)

// String gives the scope's name.
func (s Scope) String() string {
	if s >= Scopes {
		return fmt.Sprintf("scope %d", uint8(s))
	}
	return [Scopes]string{"all", "owner", "server"}[s]
}
