package sim_test

import (
	"bytes"
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/riposte-sim/riposte/exact"
	"github.com/riposte-sim/riposte/internal/simtest"
	"github.com/riposte-sim/riposte/internal/stored"
	"github.com/riposte-sim/riposte/internal/wire"
	"github.com/riposte-sim/riposte/sim"
)

var (
	keepSaves = flag.String("keep-saves", "", "a `folder` in which to leave saves for another processor")
	saves     = flag.String("saves", "", "a `folder` of saves that another process has left")
)

var mixed = simtest.Scene{Config: simtest.MixedConfig(""), Direct: simtest.Mix}

func saveOf(w *sim.World) []byte {
	var save bytes.Buffer
	simtest.Check(w.WriteSave(&save))
	return save.Bytes()
}

func load(game *sim.Game, save []byte) (*sim.World, []sim.Loss, error) {
	return game.LoadSave(bytes.NewReader(save))
}

// mixedAt is a mixed match with the changes before a tick made, so that events are pending.
func mixedAt(game *sim.Game, seed uint64, tick int) *sim.World {
	w := game.NewWorld(seed)
	mixed.Play(w, tick, 0)
	simtest.Mix(w)
	return w
}

func TestAWorldSavedOnEveryTickGoesOnTheSame(t *testing.T) {
	game := simtest.Must(sim.Compile(mixed.Config))
	for seed := range uint64(3) {
		steady, saved := game.NewWorld(seed), game.NewWorld(seed)
		for range 400 {
			simtest.Mix(steady)
			simtest.Mix(saved)
			save := saveOf(saved)
			loaded, losses, err := load(game, save)
			if err != nil || len(losses) > 0 || !bytes.Equal(saveOf(loaded), save) {
				t.Fatalf("seed %d, tick %d: %v, %v, or it saves otherwise", seed, steady.Tick(), err, losses)
			}
			saved = loaded
			if saved.Hash() != steady.Hash() || !slices.Equal(saved.Step(), steady.Step()) {
				d, _ := sim.Diff(steady, saved)
				t.Fatalf("seed %d, tick %d: %v", seed, steady.Tick(), d)
			}
		}
	}
}

// future sums up a world's hash, and the hashes and events of the two seconds after it.
func future(w *sim.World) string {
	return fmt.Sprintf("%016x", mixed.Play(w, int(w.Tick())+120, w.Hash()))
}

func TestSavesGoOnInAnotherProcess(t *testing.T) {
	if exec.Command(os.Args[0], "-test.run=^$").Run() != nil {
		t.Skip("an emulated process cannot start another: give it -saves")
	}
	folder, game := *keepSaves, simtest.Must(sim.Compile(mixed.Config))
	if folder == "" {
		folder = t.TempDir()
	}
	for seed := range uint64(20) {
		random := exact.NewStream(seed, "when").At(0, 0)
		w := mixedAt(game, seed, random.Below(1<<(seed%10)))
		save := saveOf(w)
		simtest.Check(os.WriteFile(filepath.Join(folder, future(w)+".save"), save, 0o600))
	}
	command := exec.Command(os.Args[0], "-test.run=^TestSavesOfAnotherProcess$", "-test.v", "-saves", folder)
	out, err := command.CombinedOutput()
	if err != nil || !bytes.Contains(out, []byte("--- PASS")) {
		t.Errorf("%v: %s", err, out)
	}
}

// Each file is named for the future that its writer saw.
func TestSavesOfAnotherProcess(t *testing.T) {
	if *saves == "" {
		t.Skip("give -saves")
	}
	game, paths := simtest.Must(sim.Compile(mixed.Config)), simtest.Must(filepath.Glob(filepath.Join(*saves, "*.save")))
	if len(paths) == 0 {
		t.Fatal("there are no saves")
	}
	for _, path := range paths {
		w, losses, err := load(game, simtest.Must(os.ReadFile(path)))
		if err != nil || len(losses) > 0 || future(w)+".save" != filepath.Base(path) {
			t.Errorf("%s: %v, %v, or it goes on otherwise", path, err, losses)
		}
	}
}

func TestRolesAndFreeIDsAreSaved(t *testing.T) {
	game := simtest.Must(sim.Compile(sim.Config{}))
	w := game.NewWorld(1)
	ids := simtest.Must(w.SpawnAll(make([]sim.Actor, 4)))
	simtest.Check(errors.Join(w.Remove(ids[2]), w.Remove(ids[0]), w.SetRole(ids[1], sim.Proxy)))
	loaded, _, err := load(game, saveOf(w))
	if err != nil || simtest.Must(loaded.Role(ids[1])) != sim.Proxy || simtest.Must(loaded.Role(ids[3])) != sim.Authority {
		t.Fatal("the roles are lost: ", err)
	}
	// The slot that was freed last goes first, in its second generation.
	if fresh := simtest.Must(loaded.SpawnAll(make([]sim.Actor, 3))); fmt.Sprint(fresh) != "[0.2 2.2 4.1]" {
		t.Errorf("the next ids are %v", fresh)
	}
}

func TestALoadReadsNoFurtherThanItsSave(t *testing.T) {
	game := simtest.Must(sim.Compile(mixed.Config))
	file := bytes.NewReader(append(saveOf(mixedAt(game, 1, 50)), "the host's own"...))
	if _, _, err := game.LoadSave(file); err != nil || string(simtest.Must(io.ReadAll(file))) != "the host's own" {
		t.Error("what follows is gone: ", err)
	}
}

// seal makes a save with sound blocks of any bytes.
func seal(stream []byte) []byte {
	var file bytes.Buffer
	c := wire.NewWriter(&file, &stored.Format)
	_, _ = c.Write(stream)
	c.Flush()
	return file.Bytes()
}

// unseal is the reverse of seal, for a save of one block.
func unseal(save []byte) []byte { return slices.Clone(save[len(stored.Format.Magic)+4+wire.HeadSize:]) }

func TestBadSavesAreRefusedByCause(t *testing.T) {
	game := simtest.Must(sim.Compile(mixed.Config))
	save, magic := saveOf(mixedAt(game, 2, 200)), stored.Format.Magic
	for at := len(save) - 1; at > 0; at -= 53 {
		if _, _, err := load(game, save[:at]); !errors.Is(err, sim.ErrSaveCutShort) {
			t.Fatalf("cut at %d: %v", at, err)
		}
		flipped := slices.Clone(save)
		flipped[at] ^= 16
		if _, _, err := load(game, flipped); err == nil || at > 30 && !errors.Is(err, sim.ErrSaveDamaged) {
			t.Fatalf("flipped at %d: %v", at, err)
		}
	}
	// A seed and two digests, 60 Hz, tick 0, and no names, characters or features.
	head, million := string(make([]byte, 24))+"\x3c\x00\x00\x00\x00", "\xc0\x84\x3d"
	for want, file := range map[string]string{
		"empty": "", "not a save": "duration: 1s", "of format 2": magic + "\x02\x00\x00\x00",
		"over the limit of 1048576 bytes":                 magic + "\x01\x00\x00\x00" + strings.Repeat("\xff", 12),
		"3000000 entities, which is over the limit of 20": string(seal([]byte(head + "\xc0\x8d\xb7\x01"))),
		"cut short":          string(seal([]byte(head + million))),
		"shares its slot":    string(seal([]byte(head + "\x02\x00\x00\x00\x00\x00"))),
		"more after its end": string(seal(append(unseal(save), 0))),
	} {
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		_, _, err := load(game, []byte(file))
		runtime.ReadMemStats(&after)
		spent := after.TotalAlloc - before.TotalAlloc
		if err == nil || !strings.Contains(err.Error(), want) || spent > 4<<20 {
			t.Errorf("want %q, got %v after %d bytes", want, err, spent)
		}
	}
}

func TestASaveThatWouldFillMemoryIsRefusedBeforeItDoes(t *testing.T) {
	const actors, each = 600_000, 4 << 10 // 2.3 GiB
	ids := append([]byte("\xc0\xcf\x24\x00"), bytes.Repeat([]byte{2}, actors-1)...)
	save := seal(slices.Concat(make([]byte, 24), []byte("\x3c\x00\x00\x00\x00"), ids, make([]byte, 3)))
	bulky := sim.Extension{Components: []sim.ComponentType{sim.NewComponent[[each]byte]("bulk")}}
	_, _, err := load(simtest.Must(sim.Compile(sim.Config{Extensions: []sim.Extension{bulky}})), save)
	if err == nil || !strings.Contains(err.Error(), "bytes of actors, which is over the limit") {
		t.Error(err)
	}
}

// The fixture is never made again. It is of a mixed match: seed 3, before tick 300.
func TestFormat1SaveStillLoads(t *testing.T) {
	w, losses, err := load(simtest.Must(sim.Compile(mixed.Config)), simtest.Must(os.ReadFile("testdata/format1.save")))
	if err != nil || len(losses) > 0 {
		t.Fatal(err, losses)
	}
	if got, want := describe(w), string(simtest.Must(os.ReadFile("testdata/format1.txt"))); got != want {
		t.Errorf("it holds\n%s", got)
	}
	mixed.Play(w, 400, 0)
}

// describe lists what the world's API shows of it.
func describe(w *sim.World) string {
	var text strings.Builder
	fmt.Fprintln(&text, "tick", w.Tick(), "seed", w.Seed(), "tally", w.Tally(), "sales", w.Sales())
	for _, id := range w.IDs() {
		s, input := simtest.Must(w.State(id)), simtest.Must(w.Input(id))
		fmt.Fprintln(&text, id, s.Character, s.Team, s.Position, s.Velocity, s.Facing, s.Mode,
			s.Action, s.ActionTicks, s.ComboStep,
			s.Hitstop, s.Stun, s.Carrying, s.Score, s.Health, s.Dead, input.Move)
		for i, button := range w.Game().ButtonNames() {
			if held, waits := input.Held>>i&1 == 1, s.Buffered>>i&1 == 1; held || waits {
				fmt.Fprintln(&text, " ", button, held, waits)
			}
		}
		stamina := simtest.Must(w.Resource(id, "stamina"))
		skill, _ := w.Skill(id, "q")
		var effects []string
		for _, e := range simtest.Must(w.Effects(id, nil)) {
			effects = append(effects, fmt.Sprintf("{%v %v %v %v}", e.Name, e.Source, e.Ticks, e.Shield))
		}
		fmt.Fprintln(&text, " ", stamina, skill, effects, *simtest.Must(simtest.Heats.Of(w, id)))
	}
	for entry := range w.Ledger() {
		fmt.Fprintln(&text, entry.ID, entry.Origin, entry.Phase, entry.Owner, entry.Position)
	}
	for _, p := range w.Projectiles(nil) {
		fmt.Fprintln(&text, p.ID, p.Owner, w.Game().ActionName(p.Action), p.Position, p.Velocity)
	}
	return text.String()
}

// tuned is another game that the same saves load into.
const tuned = `
brawler: {input: {slots: 2}, health: 40, actions: {aaa: {button: aaa, duration: 1s, cooldown: 1s}}}
mage: {actions: {w: null, r: {hits: [{radius: 1, damage: 1}]}}, movement: {swim: null}}
cart: {capacity: 1, body: {radius: 0.9, height: 2}}
`

func FuzzLoadSave(f *testing.F) {
	games := []*sim.Game{simtest.Must(sim.Compile(mixed.Config)), simtest.Must(sim.Compile(simtest.MixedConfig(tuned)))}
	other := simtest.MixedConfig("")
	other.TickRate, other.Level, other.Extensions = 25, nil, nil
	games = append(games, simtest.Must(sim.Compile(other)))
	for i, tick := range []int{1, 100, 333} {
		f.Add(unseal(saveOf(mixedAt(games[0], uint64(i), tick))), uint8(i))
	}
	f.Fuzz(func(t *testing.T, stream []byte, which uint8) {
		game := games[int(which)%len(games)]
		w, _, err := load(game, seal(stream)) // past the checksums
		if err != nil {
			return
		}
		again, losses, err := load(game, saveOf(w))
		if err != nil || len(losses) > 0 {
			t.Fatalf("what was loaded does not load again: %v, %v", err, losses)
		}
		for range 20 {
			for _, event := range w.Step() {
				if game.EventName(event.Kind) == "" {
					t.Fatalf("%+v", event)
				}
			}
			again.Step()
		}
		for _, id := range w.IDs() {
			if s := simtest.Must(w.State(id)); !exact.Finite(s.Position[:]...) {
				t.Fatalf("%+v", s)
			}
		}
	})
}
