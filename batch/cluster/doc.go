// Package cluster spreads a sweep over machines through NATS JetStream, which does the queueing,
// redelivery and storage. The guide is docs/cluster.md.
//
//   - Reach a server: [Connect], [Options], [Access].
//   - Run a sweep on its workers: [Cluster] is a [batch.Backend].
//   - Be a worker: [Cluster.Work].
//
// What is kept on the server, and for how long, is in store.go.
package cluster
