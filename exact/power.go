package exact

// Power returns a base from 0 to 1 raised to numerator/denominator, both at least 1, to about 1e-15.
// It is slow: use it when rules are compiled.
func Power(base float64, numerator, denominator int) float64 {
	repeat := func(x float64, times int) float64 {
		product := 1.0
		for range times {
			product = float64(product * x)
		}
		return product
	}
	low, high := 0.0, 1.0
	for range 60 {
		if root := float64((low + high) / 2); repeat(root, denominator) < base {
			low = root
		} else {
			high = root
		}
	}
	return repeat(high, numerator)
}
