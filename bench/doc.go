// Package bench holds the benchmarks, and the tests of what a world may allocate.
// Run them with go test -bench . ./bench. The comparisons with other engines are in bench/peers.
package bench
