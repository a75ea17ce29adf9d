// Waves is headless with a game's own system, for the check in a browser.
package main

import (
	"github.com/riposte-sim/riposte/cli"
	"github.com/riposte-sim/riposte/report/internal/waves"
)

func main() { cli.Main(waves.Extension) }
