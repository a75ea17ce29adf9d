package batch

import (
	"math"
	"math/rand/v2"
	"slices"
	"strconv"
	"testing"
)

func near(t *testing.T, what string, got, want, within float64) {
	t.Helper()
	if !(math.Abs(got-want) <= within) {
		t.Errorf("%s is %v, want %v", what, got, want)
	}
}

// measure sums up one metric, paired with as many of firsts as there are.
func measure(values []Value, firsts ...float64) Metric {
	tally := newTally(&Plan{Metrics: []string{"m"}}, 0)
	for run, value := range values {
		row, numbers, first := Row{Run: run, Passed: true, Metrics: []Value{value}}, []float64{0}, math.NaN()
		numbersOf(&row, numbers)
		if run < len(firsts) {
			first = firsts[run]
		}
		tally.add(&row, numbers, []float64{first})
	}
	return tally.sumUp().Metrics[0]
}

func valuesOf(numbers ...float64) (values []Value) {
	for _, number := range numbers {
		values = append(values, Value(strconv.FormatFloat(number, 'g', -1, 64)))
	}
	return values
}

func repeat(value Value, count int) []Value { return slices.Repeat([]Value{value}, count) }

func TestCountingNumbersHaveTheirClosedForms(t *testing.T) {
	const n, offset = 1000, 1e9 // the offset would ruin a sum of squares
	var numbers []float64
	for _, i := range rand.New(rand.NewPCG(1, 1)).Perm(n) {
		numbers = append(numbers, offset+float64(i+1))
	}
	m := measure(valuesOf(numbers...))
	near(t, "mean", m.Mean, offset+(n+1)/2.0, 1e-5)
	near(t, "deviation", m.Deviation, math.Sqrt(n*(n+1)/12.0), 1e-5)
	for i, quartile := range m.Quartiles {
		near(t, "quartile", quartile, offset+1+(n-1)*float64(i+1)/4, 0)
	}
	for want, example := range map[float64]Example{1: m.Lowest, n / 2: m.Median, n: m.Highest} {
		near(t, "the example's run", numbers[example.Seed], offset+want, 0)
	}
	for _, bin := range m.Histogram {
		near(t, "bin", float64(bin.Count), n/32.0, 1)
	}
}

func TestStudentsIntervalHasItsClosedForms(t *testing.T) {
	near(t, "one degree", measure(valuesOf(-1, 1)).Interval.High, math.Tan(math.Pi*0.475), 1e-6)
	near(t, "two degrees", measure(valuesOf(-1, 0, 1)).Interval.High, 0.95*math.Sqrt(2/(1-0.95*0.95))/math.Sqrt(3), 1e-6)
	if m := measure(valuesOf(5)); m.Interval != nil {
		t.Errorf("one value has the interval %v", m.Interval)
	}
}

func TestARatesEndsSolveTheScoreEquationWithDrawsApart(t *testing.T) {
	z := math.Sqrt2 * math.Erfinv(0.95)
	for _, hits := range []int{0, 1, 20, 50} {
		m := measure(slices.Concat(repeat("null", 7), repeat("true", hits), repeat("false", 50-hits)))
		if m.Kind != Truth || m.Count != 50 || m.Undecided != 7 || m.Mean != float64(hits)/50 ||
			m.Interval.Low >= m.Interval.High {
			t.Errorf("%d hits give %+v, %+v", hits, m, m.Distribution)
		}
		for _, p := range []float64{m.Interval.Low, m.Interval.High} {
			near(t, "distance", math.Abs(m.Mean-p), z*math.Sqrt(p*(1-p)/50), 1e-7)
		}
	}
}

func TestPairingTakesOutWhatSeedsShare(t *testing.T) {
	d := measure(append(valuesOf(101, 203), "null", "7"), 100, 200, 300).Difference
	near(t, "pairs", float64(d.Pairs), 2, 0)
	near(t, "end", d.Interval.High, 2+math.Tan(math.Pi*0.475), 1e-6)
	// Agresti and Min add half a pair of each of the four sorts.
	d = measure(repeat("true", 8), 1, 1, 1, 1, 1, 1, 1, 1).Difference
	near(t, "end for agreeing rates", d.Interval.High, 1.959964/10, 1e-9)
	d = measure(append(repeat("true", 7), "false"), 0, 0, 0, 1, 1, 1, 1, 1).Difference
	near(t, "difference of rates", d.Mean, 2.0/8, 0)
	near(t, "its end", d.Interval.High, 0.2+1.959964*math.Sqrt((0.5-0.2*0.2)/10), 1e-9)
}

func TestTextsAreShares(t *testing.T) {
	m := measure(slices.Concat(repeat(`"a"`, 1), repeat(`"b"`, 3)))
	if len(m.Shares) != 2 || m.Shares[0].Text != "b" || m.Shares[0].Mean != 0.75 || m.Distribution != nil {
		t.Errorf("got %+v", m)
	}
}

func TestManyValuesStayWithinTheStatedError(t *testing.T) {
	const n = 40_001
	random, numbers := rand.New(rand.NewPCG(2, 2)), make([]float64, n)
	for i := range numbers {
		numbers[i] = random.NormFloat64()
	}
	numbers[0] = 1e30
	m := measure(valuesOf(numbers...))
	slices.Sort(numbers)
	for i, quartile := range m.Quartiles {
		near(t, "quartile", quartile, numbers[(n-1)*(i+1)/4], m.QuartileError)
	}
	if m.QuartileError == 0 || m.QuartileError > 0.01 || m.Lowest.Value != numbers[0] || m.Highest.Value != 1e30 {
		t.Errorf("got %+v", m.Distribution)
	}
}
