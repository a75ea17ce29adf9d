// Package react fires reactions: it does what stands under their self and other.
//
// Package actor triggers and judges them, and package combat those that change a hit.
package react
