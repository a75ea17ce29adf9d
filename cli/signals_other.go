//go:build !unix

package cli

import "os"

func platformSignals() []os.Signal { return nil }
