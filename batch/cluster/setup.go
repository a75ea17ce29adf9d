package cluster

import (
	"context"
	"errors"
	"fmt"

	"github.com/nats-io/nats.go/jetstream"
)

// These are the most bytes that each stream reserves, in an account that demands a size.
const (
	jobBytes    = 16 << 20
	resultBytes = 256 << 20
	blobBytes   = 1 << 30
	fewestBytes = 64 << 10
)

// The server gives these codes for a size that is missing, over the account's limit for a stream, or over what is left.
var (
	errSizeRequired = &jetstream.APIError{ErrorCode: 10113}
	errSizeTooLarge = &jetstream.APIError{ErrorCode: 10122}
	errNoRoom       = &jetstream.APIError{ErrorCode: 10047}
)

// open creates what is missing, and leaves alone what an operator has set, such as replicas.
func (c *Cluster) open(ctx context.Context) (*store, error) {
	s := &store{Cluster: c}
	var err error
	s.jobs, err = c.openStream(ctx, jobStream, jobPrefix, jetstream.WorkQueuePolicy, jobBytes)
	if err == nil {
		s.results, err = c.openStream(ctx, resultStream, resultPrefix, jetstream.InterestPolicy, resultBytes)
	}
	if err == nil {
		find := func() (jetstream.ObjectStore, error) { return c.js.ObjectStore(ctx, blobBucket) }
		s.blobs, err = findOrCreate(ctx, c, blobBytes, find, func(size int64) (jetstream.ObjectStore, error) {
			config := jetstream.ObjectStoreConfig{Bucket: blobBucket, TTL: retention, MaxBytes: size}
			return c.js.CreateObjectStore(ctx, config)
		})
	}
	if err != nil {
		return nil, fmt.Errorf("cannot set up JetStream at %s: %w", c.address, err)
	}
	return s, nil
}

func (c *Cluster) openStream(ctx context.Context, name, prefix string, policy jetstream.RetentionPolicy, most int64,
) (jetstream.Stream, error) {
	find := func() (jetstream.Stream, error) { return c.js.Stream(ctx, name) }
	return findOrCreate(ctx, c, most, find, func(size int64) (jetstream.Stream, error) {
		return c.js.CreateStream(ctx, jetstream.StreamConfig{
			Name: name, Subjects: []string{prefix + ">"}, Retention: policy, MaxAge: retention, MaxBytes: size,
			Discard: jetstream.DiscardNew, // so that a full stream is an error, and loses nothing
		})
	})
}

// findOrCreate gives a size only where the account demands one, since the server sets that much aside.
// It then halves the size until the server accepts it.
func findOrCreate[T any](ctx context.Context, c *Cluster, most int64,
	find func() (T, error), create func(size int64) (T, error),
) (T, error) {
	found, err := find()
	if !errors.Is(err, jetstream.ErrStreamNotFound) && !errors.Is(err, jetstream.ErrBucketNotFound) {
		return found, err
	}
	found, err = create(0)
	if errors.Is(err, errSizeRequired) {
		for size := c.share(ctx, most); size >= fewestBytes; size /= 2 {
			found, err = create(size)
			if !errors.Is(err, errSizeTooLarge) && !errors.Is(err, errNoRoom) {
				break
			}
		}
	}
	if err == nil {
		return found, nil
	}
	if theirs, missing := find(); missing == nil { // another machine was first, with another size
		return theirs, nil
	}
	return found, err
}

// share keeps a size to a quarter of the account's storage, so that all three streams fit with room to spare.
func (c *Cluster) share(ctx context.Context, most int64) int64 {
	info, err := c.js.AccountInfo(ctx)
	if err != nil {
		return most
	}
	tier, tiered := info.Tiers["R1"]
	if !tiered {
		tier = info.Tier
	}
	if tier.Limits.MaxStore <= 0 {
		return most
	}
	return min(most, max(tier.Limits.MaxStore/4, fewestBytes))
}
