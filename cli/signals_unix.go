//go:build unix

package cli

import (
	"os"
	"os/signal"
	"syscall"
)

// prepareSignals keeps a closed pipe or terminal from killing the command before it has removed its
// drafts. It returns the signals of this platform that ask it to stop.
func prepareSignals() []os.Signal {
	signal.Ignore(syscall.SIGPIPE)
	if signal.Ignored(syscall.SIGHUP) { // as under nohup
		return nil
	}
	return []os.Signal{syscall.SIGHUP}
}
