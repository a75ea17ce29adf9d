package cluster

import (
	"fmt"
	"os"
	"os/exec"
	"regexp"
	"testing"

	"github.com/nats-io/nats-server/v2/server"
)

// configured starts a server from the text of a configuration file.
func configured(t *testing.T, text string) *site {
	return newSite(t, func(o *server.Options) { check(t, o.ProcessConfigFile(save(t, []byte(text)))) })
}

func TestAnAccountThatDemandsSizes(t *testing.T) {
	t.Parallel()
	for name, c := range map[string]struct {
		server, account string
		most            int64 // that any stream may reserve
	}{
		"small account": {"1GB", "max_file: 8MB", 2 << 20},
		"small streams": {"1GB", "disk_max_stream_bytes: 3MB", 3 << 20},
		"small server":  {"100MB", "", 100 << 20},
	} {
		t.Run(name, func(t *testing.T) {
			s := configured(t, fmt.Sprintf(`
				jetstream { max_file_store: %s }
				accounts { team { users: [{user: me, password: %s}], jetstream { max_bytes_required: true, %s } } }`,
				c.server, secret, c.account))
			s.admits(Access{URL: s.options.Access.URL, User: "me", Password: secret})
			for _, stream := range []string{jobStream, resultStream, "OBJ_" + blobBucket} {
				size := must(s.connect().js.Stream(t.Context(), stream)).CachedInfo().Config.MaxBytes
				if size <= 0 || size > c.most {
					t.Errorf("%s reserves %d bytes", stream, size)
				}
			}
		})
	}
}

func TestTheManualsPasswordLinesTakeAnyPassword(t *testing.T) {
	if _, err := exec.LookPath("sh"); err != nil {
		t.Skip(err)
	}
	manual := string(must(os.ReadFile("../../docs/cluster.md")))
	export := regexp.MustCompile(`export (\w+)=.*`).FindStringSubmatch(manual)
	authorization := regexp.MustCompile(`authorization \{.*`).FindString(manual)
	for _, password := range []string{"12345678", "abc def", "true", "10k", `it's "a" \t $HOME #;,}`, "pässwörd"} {
		t.Setenv("NATS_PASSWORD", password)
		t.Setenv(export[1], string(must(exec.Command("sh", "-c", export[0]+`; printf %s "$`+export[1]+`"`).Output())))
		s := configured(t, authorization)
		wantError(t, s.refusal(Access{URL: s.options.Access.URL, User: "riposte", Password: secret}), "Authorization")
		s.connect(func(o *Options) { o.Access.User, o.Access.Password = "riposte", password })
	}
}
