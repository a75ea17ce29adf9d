package cluster

import (
	"errors"
	"fmt"
	"net/url"
	"strings"

	"github.com/nats-io/nats.go"
)

// Access says where a server is and how to be let in. All but URL may be empty.
type Access struct {
	// URL is one server, or several with commas between. It has no default.
	URL                   string
	User, Password, Token string
	// Credentials and NKey are the paths of a .creds file and of a seed.
	Credentials, NKey string
	// Certificate, Key and Authority are the paths of PEM files. Any of them makes TLS a must.
	Certificate, Key, Authority string
	// TLSFirst shakes hands before the server's greeting.
	TLSFirst bool
}

// AccessError is a mistake in an [Access], found before any connection is made.
type AccessError struct{ error }

// The URL is never quoted: it may hold a password.
var errURL = errors.New(
	"the NATS URL must be like nats://host:4222 or tls://host:4222, with any password in it percent-encoded")

// addresses returns the servers without their secrets, for messages.
func (a Access) addresses() (string, error) {
	var hosts []string
	for server := range strings.SplitSeq(a.URL, ",") {
		server = strings.TrimSpace(server)
		if !strings.Contains(server, "://") {
			// Without a scheme, the part of a password before a comma would pass for a host.
			if strings.Contains(a.URL, ",") && strings.Contains(a.URL, "@") {
				return "", errURL
			}
			server = "nats://" + server
		}
		parsed, err := url.Parse(server)
		if err != nil || parsed.Hostname() == "" || strings.Contains(server, "@") && parsed.User == nil {
			return "", errURL
		}
		switch parsed.Scheme {
		case "nats", "tls", "ws", "wss":
			hosts = append(hosts, parsed.Host)
		default:
			return "", errURL
		}
	}
	return strings.Join(hosts, ", "), nil
}

func (a Access) options() ([]nats.Option, error) {
	switch {
	case a.Password != "" && a.User == "":
		return nil, errors.New("a NATS password needs a user")
	case (a.Certificate == "") != (a.Key == ""):
		return nil, errors.New("a TLS certificate and its key must be given together")
	}
	var options []nats.Option
	add := func(wanted bool, option nats.Option) {
		if wanted {
			options = append(options, option)
		}
	}
	add(a.Password != "", nats.UserInfo(a.User, a.Password))
	add(a.Password == "" && a.User != "", nats.Token(a.User)) // as the nats command reads a lone user
	add(a.Token != "", nats.Token(a.Token))
	add(a.Credentials != "", nats.UserCredentials(a.Credentials))
	add(a.Certificate != "", nats.ClientCert(a.Certificate, a.Key))
	add(a.Authority != "", nats.RootCAs(a.Authority))
	add(a.TLSFirst, nats.TLSHandshakeFirst())
	if a.NKey != "" {
		option, err := nats.NkeyOptionFromSeed(a.NKey)
		if err != nil {
			// The library's error quotes the path, which may be a seed given by mistake.
			return nil, errors.New("the NKey must be the path of a readable file that holds a user's seed")
		}
		options = append(options, option)
	}
	var trial nats.Options
	for _, option := range options {
		if err := option(&trial); err != nil {
			return nil, fmt.Errorf("cannot use the NATS credentials: %w", err)
		}
	}
	return options, nil
}
