package cluster

import (
	"bytes"
	"context"
	"crypto/rand"
	"encoding/base64"
	"encoding/json"
	"errors"
	"strings"
	"time"

	"github.com/nats-io/nats.go/jetstream"
)

// These name what the server holds. Subjects are made only of these words, digests and random ids.
const (
	// jobStream is a work queue, with a consumer for each build that all its workers share.
	jobStream, jobPrefix = "RIPOSTE_JOBS", "riposte.job."
	// resultStream keeps a result only while its sweep's consumer exists. That consumer is the
	// sweep's sign of life: the server removes it when nobody pulls, and workers then drop the jobs.
	resultStream, resultPrefix = "RIPOSTE_RESULTS", "riposte.result."
	// blobBucket holds plans, and results too large for a message.
	blobBucket = "RIPOSTE_BLOBS"
	// discoverySubject is where sweeps ask who is there. Nothing on it is stored.
	discoverySubject = "riposte.roll"

	// retention ends whatever a vanished sweep left. A living one renews its plan and its jobs.
	retention = 24 * time.Hour
)

var (
	errGone = errors.New(
		"the NATS server no longer knows this sweep: it lost its store, or heard nothing for 5 minutes")
	errCorrupt = errors.New("stored data does not match its digest")
)

// token makes any text one safe word of a subject.
func token(text string) string { return digestOf([]byte(text))[:32] }

func (c *Cluster) jobSubject(sweep string) string {
	return jobPrefix + token(c.build) + "." + token(sweep)
}

func resultSubject(sweep string) string { return resultPrefix + token(sweep) }

// store is the server's side of a cluster.
type store struct {
	*Cluster
	jobs, results jetstream.Stream
	blobs         jetstream.ObjectStore
}

// lookUp returns a sweep's consumer of results, or errGone.
func (s *store) lookUp(ctx context.Context, sweep string) (jetstream.Consumer, error) {
	consumer, err := s.js.Consumer(ctx, resultStream, token(sweep))
	if errors.Is(err, jetstream.ErrConsumerNotFound) || errors.Is(err, jetstream.ErrStreamNotFound) {
		return nil, errGone
	}
	return consumer, err
}

// room is how many bytes surely fit a message beside its headers.
func (s *store) room() int { return int(s.conn.MaxPayload()) / 2 }

// blob names an object by its sweep, a random word and its digest. The word keeps a second play
// of a range from replacing the first one's result under its reader.
type blob string

func newBlob(sweep string, data []byte) blob {
	return blob(token(sweep) + "-" + rand.Text() + "-" + digestOf(data))
}

// transferTime allows for a slow link, shared with other workers.
func (s *store) transferTime(size int) time.Duration {
	const slowestBytesPerBeat = 20 << 10
	return s.requestTime() + s.beats(size/slowestBytesPerBeat)
}

func (s *store) put(ctx context.Context, name blob, data []byte) error {
	ctx, cancel := context.WithTimeout(ctx, s.transferTime(len(data)))
	defer cancel()
	chunks := &jetstream.ObjectMetaOptions{ChunkSize: uint32(min(s.room(), 128<<10))}
	_, err := s.blobs.Put(ctx, jetstream.ObjectMeta{Name: string(name), Opts: chunks}, bytes.NewReader(data))
	return err
}

func (s *store) get(ctx context.Context, name blob) ([]byte, error) {
	info, err := s.blobs.GetInfo(ctx, string(name))
	if err != nil {
		return nil, err
	}
	ctx, cancel := context.WithTimeout(ctx, s.transferTime(int(info.Size)))
	defer cancel()
	data, err := s.blobs.GetBytes(ctx, info.Name)
	if err == nil && !strings.HasSuffix(info.Name, digestOf(data)) {
		return nil, errCorrupt
	}
	return data, err
}

// discard removes a blob outright, where the object store's Delete would leave a marker.
func (s *store) discard(ctx context.Context, name string) error {
	info, err := s.blobs.GetInfo(ctx, name)
	if err != nil {
		return err
	}
	stream, err := s.js.Stream(ctx, "OBJ_"+blobBucket)
	if err != nil {
		return err
	}
	return errors.Join(
		stream.Purge(ctx, jetstream.WithPurgeSubject("$O."+blobBucket+".C."+info.NUID)),
		stream.Purge(ctx, jetstream.WithPurgeSubject("$O."+blobBucket+".M."+base64.URLEncoding.EncodeToString([]byte(name)))))
}

// forget removes all of a sweep. What it cannot reach expires, so it reports nothing.
func (s *store) forget(ctx context.Context, sweep string) {
	if !s.conn.IsConnected() {
		return
	}
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), s.requestTime())
	defer cancel()
	_ = s.results.DeleteConsumer(ctx, token(sweep))
	_ = s.jobs.Purge(ctx, jetstream.WithPurgeSubject(s.jobSubject(sweep)))
	blobs, _ := s.blobs.List(ctx)
	for _, object := range blobs {
		if strings.HasPrefix(object.Name, token(sweep)) {
			_ = s.discard(ctx, object.Name)
		}
	}
}

// publish returns once the server has stored a job or a result. Trying again may store it twice, which does no harm.
func publish[M job | result](ctx context.Context, s *store, subject string, message M) error {
	data, err := json.Marshal(message)
	if err != nil {
		return err
	}
	return s.persist(ctx, func() error {
		_, err := s.js.Publish(ctx, subject, data)
		return err
	})
}
