package main

func Example() {
	main()
	// Output:
	// tick 0 jump finished
	// tick 19 air1 cancelled
	// tick 43 air2 landed
}
