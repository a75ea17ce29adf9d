package report

import (
	"os"
	"slices"
	"strings"
	"testing"
)

// At half speed the jab hits 4 ticks in and is armored to tick 6. The browser check plays the same file.
func TestTimelineShowsWhatReactionsDo(t *testing.T) {
	text, err := os.ReadFile("testdata/reactions.yaml")
	check(t, err)
	_, data := play(t, string(text))
	wantBars(t, data, 0,
		"action 0-19 jab finished", "active 4-8", "guard 2-6 armor", "cancel 12-19 → dash",
		"dealt 4-4 parried jab", "dealt 24-24 2 blocked jab", "dealt 54-54 10 low jab",
		"effect rage 54-73", "effect rage 74-149 ×2", "character 100-149 bear", "guard 100-149 armor")
	wantBars(t, data, 1,
		"defence 0-5 parried, blocked", "defended 4-4 parried jab", "defended 24-24 2 blocked jab",
		"status Blockstun 25-28", "taken 54-54 10 low jab", "crouch 45-149")
	const atBody = atResources - 1
	last := data.Frames[149].Actors
	bear, low := data.Bodies[int(last[0][atBody])], data.Bodies[int(last[1][atBody])]
	if bear.Height != 2.5 || low.Height != 1 {
		t.Errorf("the bodies are %v and %v", bear, low)
	}
	if hits := data.Frames[120].Hits; len(hits) != 1 || !slices.Equal(hits[0][11:], numbers{8, 0, 0}) {
		t.Errorf("the ray is %v", hits)
	}
	if data.Actors[2].Summoner != "p1" {
		t.Errorf("the summon is of %q", data.Actors[2].Summoner)
	}
}

func TestThePageCountsSummonsThatHaveComeAndGone(t *testing.T) {
	html, _ := play(t, `{duration: 300t, actors: [{name: p, character: maker}], characters: {pet: {},
		maker: {reactions: [{event: tick, cooldown: 10t, self: {spawn: {character: pet, duration: 5t}}}]}}}`)
	if want := "p/pet: 16 of 30 shown"; !strings.Contains(html, want) {
		t.Errorf("the page does not say %q", want)
	}
}
