package sim_test

import (
	"bytes"
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/riposte-sim/riposte/internal/simtest"
	"github.com/riposte-sim/riposte/scenarios/verify"
	"github.com/riposte-sim/riposte/sim"
)

type matchScore struct {
	Points [2]int32
	Ends   sim.Tick
}

var matchScores = sim.NewWorldComponent[matchScore]("score")

func extendedBy(rate int, extension sim.Extension) *sim.Game {
	return simtest.Must(sim.Compile(sim.Config{TickRate: rate, Extensions: []sim.Extension{extension}}))
}

func listing(types ...sim.ComponentType) sim.Extension { return sim.Extension{Components: types} }

func TestAWorldComponentIsHashedRolledBackSavedAndReset(t *testing.T) {
	secret := sim.NewWorldComponent[uint8]("secret").WithScope(sim.ScopeServer)
	game := extendedBy(60, listing(secret, matchScores))
	w, fresh := game.NewWorld(1), game.NewWorld(1)
	var start sim.Snapshot
	w.Save(&start)
	score := simtest.Must(matchScores.Of(w))
	score.Points[1], *simtest.Must(secret.Of(w)) = 3, 9
	if d, _ := sim.Diff(w, fresh); d.String() != "the world's score.Points[1] is 3 against 0" {
		t.Error(d)
	}
	var file bytes.Buffer
	simtest.Check(w.WriteSave(&file))
	loaded, losses, err := game.LoadSave(&file)
	if err != nil || len(losses) > 0 || loaded.Hash() != w.Hash() || secret.Get(loaded) != 9 {
		t.Fatalf("the save gave %v, %v", losses, err)
	}
	simtest.Check(w.Restore(&start))
	loaded.Reset(1)
	if *score != (matchScore{}) || w.Hash() != fresh.Hash() || loaded.Hash() != fresh.Hash() {
		t.Errorf("a restore or a reset has left %v and %v", *score, matchScores.Get(loaded))
	}
}

func TestAWorldComponentIsReloadedByNameAndInSeconds(t *testing.T) {
	type reworked struct {
		Ends   sim.Tick
		Points [3]float32
	}
	gone, unused := sim.NewWorldComponent[int8]("gone"), sim.NewWorldComponent[int8]("unused")
	w := extendedBy(60, listing(gone, unused, matchScores)).NewWorld(1)
	*simtest.Must(matchScores.Of(w)), *simtest.Must(gone.Of(w)) = matchScore{[2]int32{4, -5}, 120}, 1
	score := sim.NewWorldComponent[reworked]("score").WithScope(sim.ScopeServer)
	next, losses, err := w.Reload(extendedBy(30, listing(score)))
	simtest.Check(err)
	const lost = "[the field gone is gone, or cannot hold its value]"
	if got := score.Get(next); got != (reworked{60, [3]float32{4, -5}}) || fmt.Sprint(losses) != lost {
		t.Errorf("got %v, with the losses %v", got, losses)
	}
}

func TestWorkersMayOnlyReadAWorldComponent(t *testing.T) {
	var read matchScore
	var refusal error
	extension := listing(matchScores)
	extension.Systems = []sim.System{{Name: "look", Parallel: true, Run: func(w *sim.World) {
		read = matchScores.Get(w)
		_, refusal = matchScores.Of(w)
	}}}
	w := extendedBy(60, extension).NewWorld(1)
	simtest.Must(w.Spawn(sim.Actor{}))
	simtest.Must(matchScores.Of(w)).Ends = 7
	w.Step()
	if read.Ends != 7 || !errors.Is(refusal, sim.ErrStepping) {
		t.Errorf("a parallel system read %v, and was told %v", read, refusal)
	}
}

func TestVerifyRepeatsAHostsWritesAndNamesAFieldThatStrays(t *testing.T) {
	for _, broken := range []bool{false, true} {
		hidden := int32(0)
		extension := listing(matchScores)
		extension.CustomInput = 1
		extension.Systems = []sim.System{{Name: "score", Run: func(w *sim.World) {
			score := simtest.Must(matchScores.Of(w))
			score.Points[0] += int32(score.Ends) + int32(simtest.Must(w.Input(w.IDs()[0])).Custom[0])
			if broken && w.Tick() == 5 {
				hidden++
				score.Points[1] = hidden
			}
		}}}
		config := sim.Config{Extensions: []sim.Extension{extension}}
		_, err := verify.Game(config, verify.Options{}, func(w *sim.World) error {
			id := simtest.Must(w.Spawn(sim.Actor{}))
			for tick := range sim.Tick(10) {
				simtest.Must(matchScores.Of(w)).Ends = tick
				simtest.Check(w.SetInput(id, sim.Input{Custom: sim.CustomInput{byte(tick)}}))
				w.Step()
			}
			return nil
		})
		m, strays := errors.AsType[*verify.Mismatch](err)
		if (err != nil) != broken || broken && (!strays || m.Tick != 5 || m.Field != "the world's score.Points[1]") {
			t.Errorf("broken %v: %v", broken, err)
		}
	}
}

func TestBadComponentsAndCustomInputAreRefused(t *testing.T) {
	type half [sim.MaxWorldComponentBytes / 16]uint64
	halves := listing(sim.NewWorldComponent[half]("a"), sim.NewWorldComponent[half]("b"), matchScores)
	for want, extension := range map[string]sim.Extension{
		"has no owner":       listing(matchScores.WithScope(sim.ScopeOwner)),
		"has scope 3":        listing(sim.NewComponent[bool]("a").WithScope(3)),
		"the name is taken":  listing(matchScores, sim.NewWorldComponent[bool]("score")),
		"is a string":        listing(sim.NewWorldComponent[string]("a")),
		"is nil":             listing((*sim.WorldComponent[bool])(nil)),
		"over the limit":     listing(sim.NewWorldComponent[[1 << 28]uint8]("a")),
		"bytes between them": halves,
		"must be 0 to 16":    {CustomInput: 17},
	} {
		_, err := sim.Compile(sim.Config{Extensions: []sim.Extension{extension}})
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("want %q, got %v", want, err)
		}
	}
}

func TestAnEditOfTheWorldIsMadeWholeOrNotAtAll(t *testing.T) {
	first, second := sim.NewWorldComponent[[3]uint8]("first"), sim.NewWorldComponent[bool]("second")
	w := extendedBy(60, listing(first, second)).NewWorld(1)
	edit := func(offset uint32, data ...byte) error {
		return w.Edit(sim.Edit{Parts: sim.EditWorld, Offset: offset, Components: data})
	}
	if edit(0, 1, 1, 1, 2) == nil || edit(2, 1, 1, 1) == nil || edit(1<<31, 1) == nil || first.Get(w) != [3]uint8{} {
		t.Errorf("a bad edit was taken: %v", first.Get(w))
	}
	if err := edit(1, 7, 8, 1); err != nil || first.Get(w) != [3]uint8{0, 7, 8} || !second.Get(w) {
		t.Errorf("got %v and %v: %v", first.Get(w), second.Get(w), err)
	}
}
