// Package span is lengths of time as files give them. Users know its type as rules.Span.
package span

import (
	"fmt"
	"math"
	"strconv"
	"strings"
)

// Span is a length of time, as written: it becomes ticks only once the tick rate is known.
// In a file it is 0.15s, 150ms, 9f, 9t, a bare number of seconds or, in a window, 52%.
type Span struct {
	count float64
	unit  spanUnit
}

type spanUnit uint8

const (
	seconds spanUnit = iota
	milliseconds
	frames
	ticks
	percent
)

var spanSuffixes = [...]string{seconds: "s", milliseconds: "ms", frames: "f", ticks: "t", percent: "%"}

const (
	// FramesPerSecond is the rate of the frames that a span can be written in.
	FramesPerSecond = 60
	// Slack absorbs the error of binary floats, so that 0.15s at 60 Hz is 9 ticks both ways.
	Slack = 1e-7
)

// Seconds returns a span of that many seconds.
func Seconds(count float64) Span { return Span{count, seconds} }

// Frames returns a span of that many sixtieths of a second, at any tick rate.
func Frames(count float64) Span { return Span{count, frames} }

// Ticks returns a span of that many ticks, whose length in seconds depends on the tick rate.
func Ticks(count int) Span { return Span{float64(count), ticks} }

// Percent returns a share of an action's duration, for the ends of a window.
func Percent(count float64) Span { return Span{count, percent} }

// Forever returns the span that never ends, which only an effect's duration and a channel's max can be.
func Forever() Span { return Seconds(math.Inf(1)) }

const foreverText = "forever"

// IsZero reports whether the span is no time at all.
func (s Span) IsZero() bool { return s.count == 0 }

// IsPercent reports whether the span is a share of something. See [Span.Of].
func (s Span) IsPercent() bool { return s.unit == percent }

// Of turns a percentage into that share of a whole. Other spans stay as they are.
func (s Span) Of(whole Span) Span {
	if s.unit != percent {
		return s
	}
	return Span{whole.count * s.count / 100, whole.unit}
}

// Faster is the span when it is played at some speed.
func (s Span) Faster(speed float64) Span { return Span{s.count / speed, s.unit} }

// InTicks is the span's unrounded length at a tick rate.
func (s Span) InTicks(rate int) float64 {
	switch s.unit {
	case seconds:
		return float64(s.count * float64(rate))
	case milliseconds:
		return s.count * float64(rate) / 1000
	case frames:
		return s.count * float64(rate) / FramesPerSecond
	default:
		return s.count
	}
}

// Seconds is the span's unrounded length at a tick rate.
func (s Span) Seconds(rate int) float64 { return s.InTicks(rate) / float64(rate) }

// Magnitude is the number that a field's limits bound: seconds at 60 Hz, or a share of 1.
func (s Span) Magnitude() float64 {
	if s.unit == percent {
		return s.count / 100
	}
	return s.Seconds(FramesPerSecond)
}

// Up rounds a span that is to be waited out, such as a duration or a cooldown, to ticks.
func (s Span) Up(rate int) int { return boundedTicks(math.Ceil(s.InTicks(rate) - Slack)) }

// Down rounds a span that is to be within, such as a buffer, to ticks.
func (s Span) Down(rate int) int { return boundedTicks(math.Floor(s.InTicks(rate) + Slack)) }

func boundedTicks(count float64) int {
	if count > 0 {
		return int(min(count, math.MaxInt32))
	}
	return 0
}

// String gives the span as a file has it.
func (s Span) String() string {
	if s == Forever() {
		return foreverText
	}
	return strconv.FormatFloat(s.count, 'f', -1, 64) + spanSuffixes[s.unit]
}

// MarshalText writes the span as a file has it.
func (s Span) MarshalText() ([]byte, error) { return []byte(s.String()), nil }

// UnmarshalText reads a span as a file has it.
func (s *Span) UnmarshalText(text []byte) error {
	number, unit := strings.ToLower(strings.TrimSpace(string(text))), seconds
	if number == foreverText {
		*s = Forever()
		return nil
	}
	for _, u := range []spanUnit{milliseconds, seconds, frames, ticks, percent} {
		if rest, found := strings.CutSuffix(number, spanSuffixes[u]); found {
			number, unit = strings.TrimSpace(rest), u
			break
		}
	}
	count, err := strconv.ParseFloat(number, 64)
	switch {
	case err != nil && strings.Contains(number, ","):
		return fmt.Errorf("%q has a comma: write a decimal point, and no thousands separator", text)
	case err != nil || math.IsNaN(count) || math.IsInf(count, 0):
		return fmt.Errorf("%q is not a span of time: write 0.15s, 150ms, 9f (frames of 1/60 s) or 9t (ticks)", text)
	case count < 0:
		return fmt.Errorf("%q is negative, which a span of time cannot be", text)
	}
	*s = Span{count, unit}
	return nil
}
