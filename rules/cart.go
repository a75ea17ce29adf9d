package rules

import "cmp"

// Grab makes an action a robot hand, which reserves the first product in its way and reels it in.
type Grab struct {
	// Range is how far the hand reaches along the action's direction, in metres.
	Range float32 `yaml:"range" above:"0" max:"100"`
	// Reel is the time until the product is loaded, and the action's duration unless it has one.
	Reel Span `yaml:"reel" min:"0" max:"60"`
	// Side is how far the hand reaches to each side, in metres. Default 0.5.
	Side float32 `yaml:"side" min:"0" max:"100"`
	// Height is how far above the feet it reaches, in metres. Default 2.
	Height float32 `yaml:"height" min:"0" max:"100"`
}

// Reach returns the side and the height, with their defaults.
func (g *Grab) Reach() (side, height float32) { return cmp.Or(g.Side, 0.5), cmp.Or(g.Height, 2) }

// Shop is how products behave. Start from [DefaultShop].
type Shop struct {
	// Radius of a product, in metres. Default 0.15.
	Radius float32 `yaml:"radius" min:"0.01" max:"10"`
	// Gravity in m/s². Default -25.
	Gravity float32 `yaml:"gravity" min:"-1000" max:"-0.1"`
	// Bounce is the share of its speed into a surface with which a product comes off it. Default 0.4.
	Bounce float32 `yaml:"bounce" min:"0" max:"0.95"`
	// Grip is the share of its speed along the ground that a product loses in a bounce. Default 0.4.
	Grip float32 `yaml:"grip" min:"0" max:"1"`
	// Scatter is the most speed, sideways and upward each, with which a product leaves a cart, m/s. Default 5.
	Scatter float32 `yaml:"scatter" min:"0" max:"100"`
	// Linger is how long a paid product stays in the world. Default 2s.
	Linger Span `yaml:"linger" min:"0" max:"3600"`
}

// DefaultShop returns the usual rules for products.
func DefaultShop() Shop {
	return Shop{Radius: 0.15, Gravity: -25, Bounce: 0.4, Grip: 0.4, Scatter: 5, Linger: Seconds(2)}
}
