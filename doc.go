// Package riposte is a deterministic simulation core for action games. It holds no code itself:
// programs embed package sim, and designers run cmd/headless.
package riposte
