// Headless is the engine's command with the arena's rules in it: run, sweep, verify, replay and the rest.
package main

import (
	"github.com/riposte-sim/riposte/cli"
	"github.com/riposte-sim/riposte/examples/arena/game"
)

func main() { cli.Main(game.Extensions()...) }
