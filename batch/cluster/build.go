package cluster

import (
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"runtime"
	"runtime/debug"
	"strings"

	"github.com/riposte-sim/riposte/batch"
	"github.com/riposte-sim/riposte/sim"
)

// buildOf names the code that plays runs. The engine gives the same bits everywhere, but an
// extension's arithmetic may not, so with one the platform and its instruction level count too.
func buildOf(extensions []sim.Extension) (string, error) {
	build, err := batch.Build()
	if err != nil || len(extensions) == 0 {
		return build, err
	}
	for _, extension := range extensions {
		build += fmt.Sprintf(" with %q", extension.Name)
	}
	build += " for " + runtime.GOOS + "/" + runtime.GOARCH
	if info, ok := debug.ReadBuildInfo(); ok {
		for _, setting := range info.Settings {
			if setting.Key == "GO"+strings.ToUpper(runtime.GOARCH) {
				build += "/" + setting.Value
			}
		}
	}
	return build, nil
}

func digestOf(data []byte) string {
	sum := sha256.Sum256(data)
	return hex.EncodeToString(sum[:])
}
