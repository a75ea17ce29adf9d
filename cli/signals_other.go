//go:build !unix

package cli

import "os"

func prepareSignals() []os.Signal { return nil }
