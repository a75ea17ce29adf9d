package cluster

import (
	"crypto/ed25519"
	"crypto/rand"
	"crypto/tls"
	"crypto/x509"
	"encoding/pem"
	"errors"
	"fmt"
	"net"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/nats-io/jwt/v2"
	"github.com/nats-io/nats-server/v2/server"
	"github.com/nats-io/nkeys"
)

const secret = "hunter2"

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func save(t *testing.T, data []byte) string {
	path := filepath.Join(t.TempDir(), "file")
	check(t, os.WriteFile(path, data, 0o600))
	return path
}

// refusal returns why the access fails, which must not give the secret away.
func (s *site) refusal(access Access) error {
	s.t.Helper()
	_, err := Connect(s.t.Context(), Options{Access: access})
	if err == nil || strings.Contains(err.Error(), secret) {
		s.t.Fatalf("%+v gave error %v", access, err)
	}
	return err
}

func (s *site) admits(access Access) {
	s.options.Access = access
	s.work(s.connect(), 1)
	check(s.t, sweep(s.t.Context(), s.t, s.connect(), walks(s.t, 3))())
	if s.said(secret) {
		s.t.Error("the secret was printed")
	}
}

func TestNoServerOrNoJetStream(t *testing.T) {
	t.Parallel()
	s := newSite(t, func(o *server.Options) { o.JetStream = false })
	wantError(t, s.refusal(s.options.Access), "nats-server needs -js")
	address := s.server.Addr().String()
	s.stop()
	wantError(t, s.refusal(Access{URL: "nats://me:" + secret + "@" + address}), "no NATS server answers at "+address)
}

func TestBadURLsAreRefusedUnquoted(t *testing.T) {
	for _, url := range []string{
		"", " ", ",", "nats://", "http://127.0.0.1:1", "127.0.0.1:1,", "nats://me:%zz" + secret + "@127.0.0.1:1",
		"nats://" + secret + "/x@127.0.0.1:1", "nats://" + secret + ",x@127.0.0.1:1",
		"nats://me:1#" + secret + "@127.0.0.1:1",
	} {
		if hosts, err := (Access{URL: url}).addresses(); !errors.Is(err, errURL) {
			t.Errorf("%q gave %q, %v", url, hosts, err)
		}
	}
}

func TestPasswordAndTLS(t *testing.T) {
	t.Parallel()
	public, private, err := ed25519.GenerateKey(rand.Reader)
	check(t, err)
	template := &x509.Certificate{IPAddresses: []net.IP{net.IPv4(127, 0, 0, 1)}, NotAfter: time.Now().Add(time.Hour)}
	der := must(x509.CreateCertificate(rand.Reader, template, template, public, private))
	certificate := save(t, pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: der}))
	key := save(t, pem.EncodeToMemory(&pem.Block{Type: "PRIVATE KEY", Bytes: must(x509.MarshalPKCS8PrivateKey(private))}))
	s := newSite(t, func(o *server.Options) {
		o.Username, o.Password, o.TLSTimeout = "me", secret, stuck.Seconds()
		pair := must(tls.LoadX509KeyPair(certificate, key))
		o.TLSConfig = &tls.Config{Certificates: []tls.Certificate{pair}, ClientAuth: tls.RequireAnyClientCert}
	})
	good := Access{
		URL: s.options.Access.URL, User: "me", Password: secret, Certificate: certificate, Key: key,
		Authority: certificate,
	}
	wrong, untrusting := good, good
	wrong.Password, untrusting.Authority = secret+"x", ""
	wantError(t, s.refusal(wrong), "Authorization Violation")
	wantError(t, s.refusal(untrusting), "certificate")
	s.admits(good)

	good.URL = newSite(t).options.Access.URL
	wantError(t, s.refusal(good), "secure connection not available")
}

func TestToken(t *testing.T) {
	t.Parallel()
	s := newSite(t, func(o *server.Options) { o.Authorization = secret })
	address := s.server.Addr().String()
	wantError(t, s.refusal(Access{URL: address}), "Authorization Violation")
	s.admits(Access{URL: address, Token: secret})
	s.admits(Access{URL: fmt.Sprintf("nats://%s@%s", secret, address)})
}

func TestNKey(t *testing.T) {
	t.Parallel()
	user := must(nkeys.CreateUser())
	s := newSite(t, func(o *server.Options) { o.Nkeys = []*server.NkeyUser{{Nkey: must(user.PublicKey())}} })
	url := s.options.Access.URL
	wantError(t, s.refusal(Access{URL: url, NKey: secret}), "path of a readable file")
	s.admits(Access{URL: url, NKey: save(t, must(user.Seed()))})
}

func TestCredentialsFile(t *testing.T) {
	t.Parallel()
	operator, account, user := must(nkeys.CreateOperator()), must(nkeys.CreateAccount()), must(nkeys.CreateUser())
	resolver := &server.MemAccResolver{}
	claims := jwt.NewAccountClaims(must(account.PublicKey()))
	system := jwt.NewAccountClaims(must(must(nkeys.CreateAccount()).PublicKey()))
	claims.Limits.DiskStorage = jwt.NoLimit
	for _, c := range []*jwt.AccountClaims{claims, system} {
		check(t, resolver.Store(c.Subject, must(c.Encode(operator))))
	}
	s := newSite(t, func(o *server.Options) {
		o.TrustedKeys, o.AccountResolver, o.SystemAccount = []string{must(operator.PublicKey())}, resolver, system.Subject
	})
	url := s.options.Access.URL
	wantError(t, s.refusal(Access{URL: url}), "Authorization Violation")
	token := must(jwt.NewUserClaims(must(user.PublicKey())).Encode(account))
	s.admits(Access{URL: url, Credentials: save(t, must(jwt.FormatUserConfig(token, must(user.Seed()))))})
}
