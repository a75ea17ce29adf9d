package systems

// applyGravity changes every vertical velocity by its drive, down to the drive's least.
func applyGravity(c *Chunk) {
	c.Kernels.Gravity(c.Velocities[c.Lo:c.Hi], c.Fallings[c.Lo:c.Hi], c.before)
}
