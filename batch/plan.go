package batch

import (
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"math"
	"path/filepath"
	"slices"
	"strings"

	"github.com/riposte-sim/riposte/scenarios"
	"github.com/riposte-sim/riposte/sim"
)

// If nothing says how many runs a cell gets, it gets defaultRuns or, with a precision, at most preciseRuns.
const (
	defaultRuns = 100
	preciseRuns = 10_000
)

// Axis is a path of the scenario and the values that it takes.
type Axis struct {
	Path   string   `json:"path"`
	Values []string `json:"values"`
}

// Plan is all that decides a sweep's rows, files included. It goes through JSON unchanged.
// Its cells are the combinations of its axes' values, counted with the last axis changing fastest.
type Plan struct {
	// Name is the scenario's name.
	Name string `json:"name"`
	// Source is the scenario, and Bundle every file that any cell reads.
	Source scenarios.Source `json:"source"`
	Bundle scenarios.Bundle `json:"bundle"`
	// Set applies to every cell, before its own values.
	Set  []string `json:"set"`
	Axes []Axis   `json:"axes"`
	// Runs is per cell. Run n of every cell has the seed Seed+n.
	Runs int    `json:"runs"`
	Seed uint64 `json:"seed"`
	// Precision, if above 0, stops a cell once every metric's interval is at most twice as wide.
	Precision float64 `json:"precision"`
	// Metrics names the values of a row.
	Metrics []string `json:"metrics"`
	// Grain is the most runs in a range: some tens of milliseconds of work, or else one run.
	Grain int `json:"grain"`

	// cache shares levels between cells. A plan that has come through JSON has none, until an executor takes it.
	cache *scenarios.Cache
}

// Request is a sweep as it is asked for. What is zero comes from the scenario's sweep key.
type Request struct {
	Source scenarios.Source
	// Options has the sets, the first seed and the extensions.
	Options scenarios.Options
	// Axes, if there are any, replace all of the scenario's. A set takes away the scenario's axis of its path.
	Axes      []Axis
	Runs      int
	Precision *float64
}

// NewPlan reads the files and loads every cell, so that no mistake waits for its turn.
// For bad input the error wraps [scenarios.Problems].
func NewPlan(ctx context.Context, request Request) (*Plan, error) {
	p := &Plan{Source: request.Source, Set: request.Options.Set, Axes: request.Axes, Grain: mostRunsInRange}
	p.Source.Path = filepath.ToSlash(p.Source.Path)
	p.cache = new(scenarios.Cache)
	request.Options.Bundle, request.Options.Cache = &p.Bundle, p.cache
	base, err := scenarios.Load(request.Source, request.Options)
	if err != nil {
		return nil, err
	}
	p.Name, p.Seed, p.Metrics = base.Name, base.Seed, base.Metrics()
	p.Precision = *cmp.Or(request.Precision, base.Sweep.Precision, new(0.0))
	if len(p.Axes) == 0 {
		for _, path := range slices.Sorted(maps.Keys(base.Sweep.Vary)) {
			if !p.isSet(path, base.PlainPath) {
				p.Axes = append(p.Axes, Axis{path, base.Sweep.Vary[path]})
			}
		}
	}
	runs := defaultRuns
	if p.Precision > 0 {
		runs = min(preciseRuns, scenarios.MaxRuns/max(p.Cells(), 1))
	}
	p.Runs = cmp.Or(request.Runs, *cmp.Or(base.Sweep.Runs, &runs))
	if err := p.check(base.PlainPath); err != nil {
		return nil, err
	}
	for cell := range p.Cells() {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		scenario, err := p.Load(cell, request.Options.Extensions)
		if err != nil {
			return nil, err
		}
		if cell == 0 {
			p.Metrics = scenario.Metrics()
		} else if !slices.Equal(p.Metrics, scenario.Metrics()) {
			return nil, refuse("with %s the scenario has other metrics: every cell needs the same", p.Label(cell))
		}
		p.Grain = min(p.Grain, 1+actorTicksInRange/max(scenario.Ticks, 1)/max(scenario.Entities(), 1))
	}
	if err := p.checkReach(ctx, base, request.Options.Extensions); err != nil {
		return nil, err
	}
	p.Grain = min(p.Grain, 1+p.Cells()*p.Runs/fewestRanges)
	p.Bundle.Sealed = true
	return p, nil
}

// These limits make a range large enough to be worth sending, and leave enough ranges to share out.
const (
	actorTicksInRange = 400_000
	mostRunsInRange   = 256
	fewestRanges      = 256
)

func refuse(format string, args ...any) error {
	return scenarios.Problems{{Message: fmt.Sprintf(format, args...)}}
}

// Check reports a plan that is past a limit or makes no sense, as one from elsewhere might.
func (p *Plan) Check() error { return p.check(func(path string) string { return path }) }

// check compares paths in their plain form. A value that another replaced would be in the rows, but not in the runs.
func (p *Plan) check(plain func(string) string) error {
	if p == nil {
		return errors.New("the plan is nil")
	}
	cells := 1
	for i, axis := range p.Axes {
		key, _, _ := strings.Cut(axis.Path, ".")
		path := plain(axis.Path)
		covered := slices.IndexFunc(p.Axes[:i], func(other Axis) bool {
			return strings.HasPrefix(plain(other.Path)+".", path+".")
		})
		cells *= len(axis.Values)
		switch {
		case cells == 0:
			return refuse("%s is varied over no values", axis.Path)
		case cells > scenarios.MaxCells:
			return refuse("the values make more than the limit of %d cells", scenarios.MaxCells)
		case key == "seed" || key == "sweep":
			return refuse("%s cannot be varied: every cell has the same runs and seeds", axis.Path)
		case strings.Contains(axis.Path, "="):
			return refuse("%s is not a path", axis.Path)
		case covered >= 0 && plain(p.Axes[covered].Path) == path:
			return refuse("%s is varied twice", axis.Path)
		case covered >= 0:
			return refuse("%s could replace %s, which is a part of it: vary the whole first", axis.Path, p.Axes[covered].Path)
		case p.isSet(axis.Path, plain):
			return refuse("%s is both set and varied", axis.Path)
		}
	}
	switch {
	case p.Runs < 1 || p.Grain < 1:
		return refuse("a cell needs at least 1 run, not %d", p.Runs)
	case p.Runs > scenarios.MaxRuns/cells:
		return refuse("%d runs in each of %d cells are over the limit of 10,000,000 runs", p.Runs, cells)
	case !(p.Precision >= 0) || math.IsInf(p.Precision, 0):
		return refuse("the precision must be a number above 0, or 0 for none, not %v", p.Precision)
	case p.Precision > 0 && len(p.Metrics) == 0:
		return refuse("a precision is that of the metrics, and the scenario has none")
	}
	return nil
}

func (p *Plan) isSet(path string, plain func(string) string) bool {
	return slices.ContainsFunc(p.Set, func(set string) bool {
		setPath, _, _ := strings.Cut(set, "=")
		return plain(strings.TrimSpace(setPath)) == plain(path)
	})
}

// Cells counts the combinations of values. With no axes there is one.
func (p *Plan) Cells() int {
	cells := 1
	for _, axis := range p.Axes {
		cells *= len(axis.Values)
	}
	return cells
}

// Values gives a cell's value on each axis.
func (p *Plan) Values(cell int) []string {
	values := make([]string, len(p.Axes))
	for i, axis := range slices.Backward(p.Axes) {
		values[i], cell = axis.Values[cell%len(axis.Values)], cell/len(axis.Values)
	}
	return values
}

// Sets lists all that a cell changes in the scenario, as PATH=VALUE.
func (p *Plan) Sets(cell int) []string {
	sets := slices.Clone(p.Set)
	for i, value := range p.Values(cell) {
		sets = append(sets, p.Axes[i].Path+"="+value)
	}
	return sets
}

// Label names a cell by its own values.
func (p *Plan) Label(cell int) string {
	return cmp.Or(strings.Join(p.Sets(cell)[len(p.Set):], " "), p.Name)
}

// SeedOf is the seed of a run, in every cell.
func (p *Plan) SeedOf(run int) uint64 { return p.Seed + uint64(run) }

// Load compiles one cell.
func (p *Plan) Load(cell int, extensions []sim.Extension) (*scenarios.Scenario, error) {
	source := p.Source
	source.Path = filepath.FromSlash(source.Path)
	options := scenarios.Options{
		Set: p.Sets(cell), Seed: &p.Seed, Extensions: extensions, Bundle: &p.Bundle, Cache: p.cache,
	}
	scenario, err := scenarios.Load(source, options)
	if errors.As(err, &scenarios.Problems{}) {
		err = fmt.Errorf("with %s:\n%w", p.Label(cell), err)
	}
	return scenario, err
}

// Digest is the SHA-256 of the whole plan, in hexadecimal. It reads every file, so keep it.
func (p *Plan) Digest() string {
	hash := sha256.New()
	_ = json.NewEncoder(hash).Encode(p) // a plan that passes Check encodes
	return hex.EncodeToString(hash.Sum(nil))
}
