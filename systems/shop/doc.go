// Package shop is the rules of products, and of the carts that grab, carry and pay for them.
//
//   - The products system: [Shop.Run]. The state machine: [ChangeProduct], [ApplyState] (products.go).
//   - Hands: grab.go, reach.go. Carts: baskets.go. Falling: tumble.go. Stock and sales: shelves.go.
//   - Finding products: [Index], [NearestProduct].
package shop
