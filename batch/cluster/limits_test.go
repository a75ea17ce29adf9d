package cluster

import (
	"testing"

	"github.com/nats-io/nats-server/v2/server"
)

func TestSweepKeepsToTheServersLimits(t *testing.T) {
	t.Parallel()
	for name, limits := range map[string]server.JSLimitOpts{
		"max_request_batch": {MaxRequestBatch: 10},
		"max_ack_pending":   {MaxAckPending: 10},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			s := newSite(t, func(o *server.Options) { o.JetStreamLimits = limits })
			s.work(s.connect(), 1)
			check(t, sweep(t.Context(), t, s.connect(), walks(t, 30))())
		})
	}
}
