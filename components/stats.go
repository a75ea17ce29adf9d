package components

// OwnStat is a value that one actor has been given for a stat, in place of its character's.
type OwnStat struct {
	Value float64
	IsSet bool
	spare [7]uint8 //nolint:unused // a component may have no padding
}
