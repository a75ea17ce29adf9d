//go:build unix

package cli

import (
	"os"
	"os/signal"
	"syscall"
)

// platformSignals would otherwise kill the command and leave the drafts of its outputs behind.
func platformSignals() []os.Signal {
	if signal.Ignored(syscall.SIGHUP) { // as under nohup
		return []os.Signal{syscall.SIGPIPE}
	}
	return []os.Signal{syscall.SIGPIPE, syscall.SIGHUP}
}
