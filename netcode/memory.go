package netcode

import "slices"

// A peak is the longest that any of some like lists has been. Each is given room for more than that, so that all stop
// growing together, and not each when it first meets its own worst case.
type peak int

// fewItems is the least room to spare, since the lengths of short lists vary the most.
const fewItems = 8

// roomy notes a list's length, and returns it with room for more than the peak.
func roomy[T any](list []T, most *peak) []T {
	*most = max(*most, peak(len(list)))
	if cap(list) < int(*most)*5/4+fewItems {
		return slices.Grow(list, 2*(int(*most)+fewItems)-len(list))
	}
	return list
}

// bitSet is a set of small numbers, which grows as needed.
type bitSet []uint64

func (s bitSet) has(number uint32) bool {
	return int(number/64) < len(s) && s[number/64]>>(number%64)&1 != 0
}

func (s *bitSet) add(number uint32) {
	if int(number/64) >= len(*s) {
		*s = reaching(*s, int(number/64))
	}
	(*s)[number/64] |= 1 << (number % 64)
}

// remove takes out a number that was added.
func (s bitSet) remove(number uint32) { s[number/64] &^= 1 << (number % 64) }

// reaching lengthens a list that is never shortened, with zeros, until it has an index.
func reaching[T any](list []T, index int) []T {
	if index < len(list) {
		return list
	}
	if index >= cap(list) {
		list = slices.Grow(list, max(index+1-len(list), len(list)))
	}
	return list[:index+1]
}
