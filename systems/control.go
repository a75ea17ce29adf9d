package systems

// applyControl moves every horizontal velocity toward what the stick asks for. Ground and air
// control differ only in their drives.
func applyControl(c *Chunk) {
	c.Kernels.Steer(c.Velocities[c.Lo:c.Hi], c.Sticks[c.Lo:c.Hi], c.Steerings[c.Lo:c.Hi])
}
