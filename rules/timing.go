package rules

// Length is how long an action lasts at its speed: for a channel, at the most that it charges.
func (a Action) Length() Span {
	const longestCharge = 240 // s
	if a.Channel != nil && a.Channel.Max == Forever() {
		return Seconds(longestCharge)
	}
	if a.Channel != nil {
		return a.Channel.Max
	}
	if a.Grab != nil && a.Duration.IsZero() {
		return a.Grab.Reel
	}
	return a.Timed(a.Duration)
}

// Timed converts a time within an action, as written, to a time at the action's speed.
func (a Action) Timed(span Span) Span {
	if span.IsPercent() {
		return span.Of(a.Length())
	}
	if a.Speed != nil && a.Channel == nil {
		return span.Faster(float64(*a.Speed))
	}
	return span
}

// Unbounded reports whether an action can last longer than its [Action.Length].
func (a Action) Unbounded() bool {
	return a.PerCharge.Duration > 0 || a.Channel != nil && (a.Channel.AtMax == "hold" || a.Channel.Max == Forever())
}
