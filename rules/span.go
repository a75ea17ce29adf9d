package rules

import "github.com/riposte-sim/riposte/internal/span"

// Span is a length of time, as written: it becomes ticks only once the tick rate is known.
// In a file it is 0.15s, 150ms, 9f, 9t, a bare number of seconds or, in a window, 52%.
//
// Its methods Up(tickRate) and Down(tickRate) round it to ticks: up for a time that is waited out, such as a
// cooldown, and down for one to be within, such as a buffer. Seconds(tickRate) and InTicks(tickRate) do not round.
type Span = span.Span

// LongestSpan is the most seconds that a span may be: 24 hours.
const LongestSpan = 24 * 60 * 60

// Seconds returns a span of that many seconds.
func Seconds(count float64) Span { return span.Seconds(count) }

// Frames returns a span of that many sixtieths of a second, at any tick rate.
func Frames(count float64) Span { return span.Frames(count) }

// Ticks returns a span of that many ticks, whose length in seconds depends on the tick rate.
func Ticks(count int) Span { return span.Ticks(count) }

// Percent returns a share of an action's duration, for the ends of a window.
func Percent(count float64) Span { return span.Percent(count) }

// Forever returns the duration of an effect that lasts until it is removed, or the max of a channel with no end.
func Forever() Span { return span.Forever() }
