// Package netcode keeps clients in step with a server that owns the truth. It works on bytes and ticks:
// the host owns the loop, the clock and the transport, which may lose, repeat and reorder packets.
//
//   - Serve a world: [NewServer], [Server.Join], [Server.Receive], [Server.Step], [Server.Packets], [Server.Leave].
//   - Play in it: [NewClient], [Client.Receive], [Client.Update], [Client.Packet], [Client.World].
//   - React to what happens: [Event], [Status].
//   - Watch the link: [Server.Stats], [Client.Stats], [Client.Err], [Refusal].
//   - Test over a bad network: [Link].
//
// The host says who sent a packet, so it must authenticate its peers, and encrypt if it needs to.
// A server or a client is for one goroutine at a time.
package netcode
