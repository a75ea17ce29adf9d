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

// member is a sweep's discovery request, or a worker's answer. Every build must be able to read it.
type member struct {
	Name  string
	Build string
	Cores int `json:",omitempty"`
}

// answerDiscovery makes a worker known to sweeps, and says once for each sweep of another build that it is refused.
func (c *Cluster) answerDiscovery(cores int) (*nats.Subscription, error) {
	const remembered = 1024
	answer, _ := json.Marshal(member{c.options.Name, c.build, cores}) // plain fields cannot fail
	refused := map[member]bool{}
	return c.conn.Subscribe(discoverySubject, func(call *nats.Msg) {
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

// discovery is a sweep's view of the workers. It sizes the window and explains a wait; it assigns no work.
type discovery struct {
	*Cluster
	answers *nats.Subscription
	// joined has a value when a worker has been heard for the first time.
	joined chan struct{}

	lock  sync.Mutex
	heard map[member]time.Time
}

func (c *Cluster) newDiscovery() (d *discovery, err error) {
	d = &discovery{Cluster: c, heard: map[member]time.Time{}, joined: make(chan struct{}, 1)}
	d.answers, err = c.conn.Subscribe(c.conn.NewInbox(), d.hear)
	return d, err
}

func (d *discovery) call() {
	question, _ := json.Marshal(member{Name: d.options.Name, Build: d.build}) // plain fields cannot fail
	_ = d.conn.PublishRequest(discoverySubject, d.answers.Subject, question)  // no answer is noticed as such
}

func (d *discovery) hear(answer *nats.Msg) {
	var worker member
	if json.Unmarshal(answer.Data, &worker) != nil || worker.Cores < 1 {
		return
	}
	d.lock.Lock()
	defer d.lock.Unlock()
	_, known := d.heard[worker]
	d.heard[worker] = time.Now()
	if known {
		return
	}
	if worker.Build != d.build {
		d.notify("worker %s refuses this sweep: its build is %v, and this one is %v", worker.Name, worker.Build, d.build)
	}
	select {
	case d.joined <- struct{}{}:
	default:
	}
}

// count returns the cores of this build that answered lately. If there are none, it says why.
func (d *discovery) count() (cores int, absent error) {
	d.lock.Lock()
	defer d.lock.Unlock()
	maps.DeleteFunc(d.heard, func(_ member, when time.Time) bool { return time.Since(when) > d.requestTime() })
	var others []string
	for worker := range d.heard {
		if worker.Build == d.build {
			cores += worker.Cores
		} else {
			others = append(others, worker.Name)
		}
	}
	switch {
	case !d.conn.IsConnected():
		return cores, fmt.Errorf("lost the NATS server at %s", d.address)
	case cores > 0:
		return cores, nil
	case len(others) > 0:
		slices.Sort(others)
		return 0, fmt.Errorf("no worker at %s has this build, %v; a different build runs on %s",
			d.address, d.build, strings.Join(others, ", "))
	}
	return 0, fmt.Errorf("no worker is connected to %s: start one with headless worker --nats URL", d.address)
}
