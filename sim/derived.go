package sim

// Derived is a handle on data of type T that follows from a game alone, such as a table made from its level.
// Each game has its own value, which all its worlds share, and which goes when the game does.
type Derived[T any] struct{ derive func(*Game) T }

// NewDerived takes the function that makes the value. Goroutines that first ask at the same moment may each call it,
// and all then get one of the results.
func NewDerived[T any](derive func(*Game) T) *Derived[T] { return &Derived[T]{derive} }

// Of returns a game's value.
func (d *Derived[T]) Of(g *Game) T {
	value, made := g.derived.Load(d)
	if !made {
		value, _ = g.derived.LoadOrStore(d, d.derive(g))
	}
	derived, _ := value.(T)
	return derived
}
