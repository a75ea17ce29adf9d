package workload

import (
	"reflect"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/riposte-sim/riposte/components"
)

func TestEachActorPressesEvery20TicksAcrossTheSeam(t *testing.T) {
	const actors = BlockSize + 100
	load := New(Calm, actors)
	var held [actors]components.Buttons
	var pressedAt [actors]int
	presses := map[components.Buttons]int{}
	for tick := range 2 * Ticks {
		for b, block := range load.Frame(tick) {
			for _, change := range block.Buttons {
				actor := b*BlockSize + int(change.Actor)
				want := 20
				if change.Held == 0 {
					want = map[components.Buttons]int{Attack: 1, Dash: 1, Glide: 15, Jump: 1}[held[actor]]
				}
				if got := tick - pressedAt[actor]; tick >= 20 && got != want {
					t.Fatalf("tick %d: actor %d goes to %b %d ticks after its press, want %d", tick, actor, change.Held, got, want)
				}
				held[actor] = change.Held
				if change.Held != 0 {
					pressedAt[actor] = tick
					presses[change.Held]++
				}
			}
		}
	}
	const fair = actors * 2 * Ticks / 20 / 4
	for _, button := range []components.Buttons{Attack, Dash, Glide, Jump} {
		if got := presses[button]; got < fair*9/10 || got > fair*11/10 {
			t.Errorf("button %b is pressed %d times, want about %d", button, got, fair)
		}
	}
}

func TestSticksChangeAsOftenAsTheirKindSays(t *testing.T) {
	for kind, every := range map[Kind]int{Calm: 30, Analog: 1} {
		const actors = 300
		load := New(kind, actors)
		var sticks [actors]mgl32.Vec2
		var changes [actors]int
		for tick := range 2 * Ticks {
			before, block := sticks, load.Frame(tick)[0]
			copy(sticks[:], block.Moves)
			for _, change := range block.Sticks {
				sticks[change.Actor] = change.Move
			}
			for actor := range sticks {
				if tick >= Ticks && sticks[actor] != before[actor] {
					changes[actor]++
				}
			}
		}
		for actor, got := range changes {
			if got != Ticks/every {
				t.Fatalf("%s: actor %d changes its stick %d times in a loop, want %d", kind, actor, got, Ticks/every)
			}
		}
	}
}

func TestAMillionActorsShareAFewBlocks(t *testing.T) {
	const actors = 1_000_000
	frame := New(Analog, actors).Frame(7)
	distinct, total := map[*Block]bool{}, 0
	for _, block := range frame {
		distinct[block] = true
		total += len(block.Moves)
	}
	if total != actors || len(distinct) != patternBlocks+1 {
		t.Errorf("%d sticks in %d distinct blocks, want %d in %d", total, len(distinct), actors, patternBlocks+1)
	}
	if few := New(Analog, 2).Frame(7)[0].Moves; !reflect.DeepEqual(few, frame[0].Moves[:2]) {
		t.Errorf("two actors alone get %v, but %v in a crowd", few, frame[0].Moves[:2])
	}
}
