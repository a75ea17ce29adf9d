package batch

import (
	"math"

	"gonum.org/v1/gonum/stat/distuv"
)

// upperTail leaves 2.5% on each side.
const upperTail = 0.975

// rounded rounds a critical value to six places, since its last bits differ between platforms.
func rounded(critical float64) float64 { return math.Round(critical*1e6) / 1e6 }

var normalCritical = rounded(distuv.UnitNormal.Quantile(upperTail))

func around(middle, reach float64) *Interval { return &Interval{middle - reach, middle + reach} }

// reaches reports whether there is an interval, and it goes no further than a distance from its middle.
func (i *Interval) reaches(distance float64) bool { return i != nil && i.High-i.Low <= 2*distance }

// moments are a running mean and sum of squared deviations, by Welford's method.
type moments struct {
	count         int
	mean, squares float64
}

func (m *moments) add(value float64) {
	m.count++
	off := value - m.mean
	m.mean += off / float64(m.count)
	m.squares += float64(off * (value - m.mean))
}

func (m *moments) deviation() float64 { return math.Sqrt(m.squares / float64(max(m.count-1, 1))) }

// estimate gives Student's interval.
func (m *moments) estimate() Estimate {
	if m.count < 2 {
		return Estimate{Mean: m.mean}
	}
	critical := rounded(distuv.StudentsT{Sigma: 1, Nu: float64(m.count - 1)}.Quantile(upperTail))
	return Estimate{m.mean, around(m.mean, critical*m.deviation()/math.Sqrt(float64(m.count)))}
}

// Rate gives a share of hits with Wilson's interval, which keeps a width at none and at all.
func Rate(hits, count int) Estimate {
	k, n, z := float64(hits), float64(count), normalCritical
	squared := float64(z * z)
	interval := around((k+float64(squared/2))/(n+squared), z*math.Sqrt(k*(n-k)/n+float64(squared/4))/(n+squared))
	if hits == 0 {
		interval.Low = 0
	}
	if hits == count {
		interval.High = 1
	}
	return Estimate{k / n, interval}
}

// rateDifference gives Agresti and Min's interval for paired rates, which keeps a width when all pairs agree.
func rateDifference(gained, lost, pairs int) Estimate {
	net, n := float64(gained-lost), float64(pairs+2)
	interval := around(net/n, normalCritical*math.Sqrt(float64(gained+lost+1)-net*net/n)/n)
	return Estimate{net / float64(pairs), &Interval{max(interval.Low, -1), min(interval.High, 1)}}
}
