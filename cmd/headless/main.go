// Headless runs Riposte scenarios with no renderer. See docs/commands.md, or run it with --help.
package main

import "github.com/riposte-sim/riposte/cli"

func main() { cli.Main() }
