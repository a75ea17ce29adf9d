package cluster

import (
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/nats-io/nats.go"
)

// member is how a sweep calls the roll and how a worker answers. Every build must be able to read it.
type member struct {
	Name  string
	Build string
	Cores int `json:",omitempty"`
}

// answerRoll makes a worker known to sweeps, and says once for each sweep of another build that it is refused.
func (c *Cluster) answerRoll(cores int) (*nats.Subscription, error) {
	const remembered = 1024
	answer, _ := json.Marshal(member{c.options.Name, c.build, cores}) // plain fields cannot fail
	refused := map[member]bool{}
	return c.conn.Subscribe(rollSubject, func(call *nats.Msg) {
		var sweep member
		if json.Unmarshal(call.Data, &sweep) != nil {
			return
		}
		if sweep.Build != c.build && !refused[sweep] {
			if len(refused) == remembered {
				clear(refused)
			}
			refused[sweep] = true
			c.notify("refusing the sweep of %s: its build is %v, and this one is %v", sweep.Name, sweep.Build, c.build)
		}
		_ = call.Respond(answer) // the sweep asks again
	})
}

// roll is a sweep's view of the workers. It sizes the window and explains a wait; it assigns no work.
type roll struct {
	*Cluster
	answers *nats.Subscription
	// joined has a value when a worker has been heard for the first time.
	joined chan struct{}

	lock  sync.Mutex
	heard map[member]time.Time
}

func (c *Cluster) newRoll() (r *roll, err error) {
	r = &roll{Cluster: c, heard: map[member]time.Time{}, joined: make(chan struct{}, 1)}
	r.answers, err = c.conn.Subscribe(c.conn.NewInbox(), r.hear)
	return r, err
}

func (r *roll) call() {
	question, _ := json.Marshal(member{Name: r.options.Name, Build: r.build}) // plain fields cannot fail
	_ = r.conn.PublishRequest(rollSubject, r.answers.Subject, question)       // no answer is noticed as such
}

func (r *roll) hear(answer *nats.Msg) {
	var worker member
	if json.Unmarshal(answer.Data, &worker) != nil || worker.Cores < 1 {
		return
	}
	r.lock.Lock()
	defer r.lock.Unlock()
	_, known := r.heard[worker]
	r.heard[worker] = time.Now()
	if known {
		return
	}
	if worker.Build != r.build {
		r.notify("worker %s refuses this sweep: its build is %v, and this one is %v", worker.Name, worker.Build, r.build)
	}
	select {
	case r.joined <- struct{}{}:
	default:
	}
}

// count returns the cores of this build that answered lately. If there are none, it says why.
func (r *roll) count() (cores int, absent error) {
	r.lock.Lock()
	defer r.lock.Unlock()
	maps.DeleteFunc(r.heard, func(_ member, when time.Time) bool { return time.Since(when) > r.requestTime() })
	var others []string
	for worker := range r.heard {
		if worker.Build == r.build {
			cores += worker.Cores
		} else {
			others = append(others, worker.Name)
		}
	}
	switch {
	case !r.conn.IsConnected():
		return cores, fmt.Errorf("lost the NATS server at %s", r.address)
	case cores > 0:
		return cores, nil
	case len(others) > 0:
		slices.Sort(others)
		return 0, fmt.Errorf("no worker at %s has this build, %v; a different build runs on %s", r.address, r.build, strings.Join(others, ", "))
	}
	return 0, fmt.Errorf("no worker is connected to %s: start one with headless worker --nats URL", r.address)
}
