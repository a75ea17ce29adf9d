package main

func Example() {
	main()
	// Output:
	// tick 0 stung
	// tick 30 stung
	// tick 60 stung
	// tick 60 death
}
