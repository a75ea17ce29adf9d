package scenarios

import (
	"errors"
	"fmt"
	"maps"
	"math/big"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/riposte-sim/riposte/internal/document"
)

// Limits of a sweep.
const (
	// MaxRuns is the most runs, over all its cells.
	MaxRuns = 10_000_000
	// MaxCells is the most combinations of values.
	MaxCells = 10_000
)

// Sweep is what the sweep command does with the scenario. A plain run takes no notice of it.
type Sweep struct {
	// Runs is how many each combination of values gets, with the same seeds. Default 100.
	Runs *int `yaml:"runs" min:"1" max:"10000000"`
	// Precision stops a combination sooner, once each metric's 95% interval reaches no further than this from its middle.
	Precision *float64 `yaml:"precision" above:"0"`
	// Vary gives each path a list of values, or a range as lo..hi:step.
	Vary map[string]Values `yaml:"vary"`
}

// Values are those that a path takes, each as a set would write it.
type Values []string

// UnmarshalNode reads a list, or one value. Wherever there is a range, its values are taken.
func (v *Values) UnmarshalNode(node *document.Node) (problems Problems) {
	items := node.Items()
	if node.Kind() != document.List {
		items = []*document.Node{node}
	}
	*v = nil
	for _, item := range items {
		values, err := expandRange(item.Text())
		if err != nil {
			problems.Add("", "%v", err)
			return problems
		}
		if values == nil {
			values = Values{flowText(item)}
		}
		*v = append(*v, values...)
		if len(*v) > MaxCells {
			problems.Add("", "%v", errTooManyValues)
			return problems
		}
	}
	seen := map[string]bool{}
	for _, value := range *v {
		if seen[value] {
			problems.Add("", "the value %s is there twice", document.Quote(value))
		}
		seen[value] = true
	}
	return problems
}

// ParseValues reads values as a command line has them: a,b,c or lo..hi:step.
func ParseValues(text string) (values Values, err error) {
	node, problems := document.Parse("", []byte("["+text+"]"))
	if len(problems) == 0 {
		problems = values.UnmarshalNode(node)
	}
	if len(problems) > 0 {
		return nil, errors.New(problems[0].Message)
	}
	return values, nil
}

var (
	errTooManyValues = fmt.Errorf("there are more values than the limit of %d cells", MaxCells)

	plainText  = regexp.MustCompile(`^-?[\pL\pN_.+][\pL\pN_.+%/-]*$`)
	rangeStart = regexp.MustCompile(`^[-+]?\.?\d[\d.]*\s*[a-z%]*\s*\.\.($|[^/\\])`)
	rangeParts = regexp.MustCompile(`^(.*?)\.\.([^.].*):(.*)$`)
	quantity   = regexp.MustCompile(`^\s*([-+]?(?:\d{1,20}|\d{0,20}\.(\d{1,20})))\s*([a-z%]*)\s*$`)
)

// flowText writes a value on one line.
func flowText(node *document.Node) string {
	var parts []string
	switch text := node.Text(); node.Kind() {
	case document.Scalar:
		if !plainText.MatchString(text) || strings.EqualFold(text, "null") {
			return strconv.Quote(text)
		}
		return text
	case document.List:
		for _, item := range node.Items() {
			parts = append(parts, flowText(item))
		}
		return "[" + strings.Join(parts, ", ") + "]"
	case document.Mapping:
		for _, entry := range node.Entries() {
			parts = append(parts, flowText(document.NewScalar(entry.Key))+": "+flowText(entry.Value))
		}
		return "{" + strings.Join(parts, ", ") + "}"
	default:
		return "null"
	}
}

// expandRange counts from lo to hi in exact decimals. For text that is no range, it returns nil.
func expandRange(text string) (values Values, err error) {
	if !rangeStart.MatchString(text) {
		return nil, nil
	}
	parts := rangeParts.FindStringSubmatch(text)
	var numbers [3]big.Rat
	var unit string
	places := 0
	for i := range numbers {
		var found []string
		if parts != nil {
			found = quantity.FindStringSubmatch(parts[i+1])
		}
		if found == nil {
			return nil, fmt.Errorf("%s is not a range: write lo..hi:step, as in 0.08s..0.2s:0.02s", document.Quote(text))
		}
		if i > 0 && found[3] != unit {
			return nil, fmt.Errorf("the three numbers of the range %s need the same unit", document.Quote(text))
		}
		numbers[i].SetString(found[1])
		unit, places = found[3], max(places, len(found[2]))
	}
	at, last, step := &numbers[0], &numbers[1], &numbers[2]
	if step.Sign() == 0 || at.Cmp(last) == step.Sign() {
		return nil, fmt.Errorf("the step of the range %s does not lead from its start to its end", document.Quote(text))
	}
	for ; at.Cmp(last) != step.Sign(); at.Add(at, step) {
		if len(values) == MaxCells {
			return nil, errTooManyValues
		}
		number := at.FloatString(places)
		if places > 0 {
			number = strings.TrimSuffix(strings.TrimRight(number, "0"), ".")
		}
		values = append(values, number+unit)
	}
	return values, nil
}

func (l *loader) checkSweep() {
	l.scenario.Sweep = orZero(l.file.Sweep)
	for _, path := range slices.Sorted(maps.Keys(l.scenario.Sweep.Vary)) {
		if len(l.scenario.Sweep.Vary[path]) == 0 {
			l.problems.Add("sweep.vary."+path, "a varied path needs at least one value")
		}
	}
}

// Metrics names the metrics, sorted.
func (s *Scenario) Metrics() (names []string) {
	for _, metric := range s.metrics {
		names = append(names, metric.Name)
	}
	return names
}
