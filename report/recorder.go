package report

import (
	"fmt"
	"io"
	"slices"

	"github.com/riposte-sim/riposte/level"
	"github.com/riposte-sim/riposte/netcode"
	"github.com/riposte-sim/riposte/sim"
)

// Limits that keep a page under 20 MB, and a recorder's memory in proportion.
const (
	mostActors         = 64
	mostLatecomers     = 64 // besides those
	mostOfGroup        = 16
	mostResources      = 4 // of an actor
	mostProducts       = 1000
	mostProjectiles    = 200 // on a tick
	mostHitShapes      = 8   // of an actor on a tick
	mostPlatforms      = 200 // with no name
	mostNamedPlatforms = 1000
	mostPieces         = 4000    // and zones, with names
	mostChanges        = 200_000 // of all those
	mostSolids         = 5000
	mostTriangles      = 15_000
	mostNumbers        = 900_000 // in all frames
	mostMarks          = 100_000 // on all timelines
)

// Match is a run or a replay.
type Match interface {
	World() *sim.World
	Name(sim.ID) string
}

// Setting is what a page shows and a world does not know. All of it may be left out.
type Setting struct {
	// Level is nil for a bare floor.
	Level *level.Definition
	// Teams names the teams, from team 1.
	Teams []string
	// Client returns the client that plays an actor, or nil.
	Client func(sim.ID) *netcode.Client
}

// Recorder keeps what the page of a match shows, in bounded memory however large or long the match is.
type Recorder struct {
	match    Match
	setting  Setting
	actors   actorSample
	products productSample
	scenery  *scenery
	// changes counts those that the scenery's pieces hold.
	changes int
	words   words
	bodies  []body
	// forms has the characters that reactions turn actors into.
	forms  map[string]bool
	frames []frame
	// A frame is kept every stride ticks. The stride doubles whenever the frames hold too many numbers.
	stride, numbers int
	// The page has the ticks from first up to end. They are the world's, unless that has jumped.
	first, end                 int
	tooManyProjectiles, jumped bool
}

// Watch starts to record a match, from its next step.
func Watch(match Match, setting Setting) *Recorder {
	if setting.Level == nil {
		setting.Level = new(level.Definition)
	}
	first := int(match.World().Tick())
	r := &Recorder{match: match, setting: setting, stride: 1, first: first, end: first}
	r.scenery = newScenery(setting.Level, match.World().Game().Level())
	r.notePieces(first - 1)
	return r
}

// Record takes in the step that has just run, with its events.
func (r *Recorder) Record(events []sim.Event) {
	world := r.match.World()
	tick := r.end
	r.end++
	r.jumped = r.jumped || int(world.Tick()) != r.end
	r.admit()
	for _, event := range events {
		r.actors.routeEvent(event)
		r.scenery.routeEvent(event)
	}
	r.notePieces(tick)
	for _, t := range r.actors.tracks {
		t.notePrediction()
		t.noteTick(r, tick)
	}
	if (tick-r.first)%r.stride == 0 {
		r.keepFrame(tick)
	}
	for r.numbers > mostNumbers {
		r.thin()
	}
}

// thin drops every other frame.
func (r *Recorder) thin() {
	r.stride, r.numbers = 2*r.stride, 0
	r.frames = slices.DeleteFunc(r.frames, func(f frame) bool { return (f.Tick-r.first)%r.stride != 0 })
	for i := range r.frames {
		r.numbers += r.frames[i].size()
	}
	for i := range r.products.histories {
		r.numbers += r.products.histories[i].thin(r.first, r.stride)
	}
	for _, p := range r.scenery.Platforms {
		r.numbers += p.poses.thin(r.first, r.stride)
	}
}

// runData is the script's Run: see script/types.d.ts.
type runData struct {
	FirstTick int       `json:"firstTick"`
	Ticks     int       `json:"ticks"`
	TickRate  int       `json:"tickRate"`
	Words     []string  `json:"words"`
	Bodies    []body    `json:"bodies"`
	Level     *scenery  `json:"level"`
	Actors    []*track  `json:"actors"`
	Products  []history `json:"products"`
	Frames    []frame   `json:"frames"`
	Findings  []int     `json:"findings"`
}

// runBody is what pages/run.html reads.
type runBody struct {
	Data   runData
	Curves [][]figure // by actor
	// Omissions says what the page leaves out.
	Omissions []string
}

// Write writes the page, once the match is over.
func (r *Recorder) Write(out io.Writer, summary Summary) error {
	if len(r.frames) == 0 || r.frames[len(r.frames)-1].Tick < r.end-1 {
		r.admit()
		r.keepFrame(max(r.end-1, r.first))
	}
	summary.Findings = slices.Clone(summary.Findings)
	for i, finding := range summary.Findings {
		if r.jumped || finding.Tick < r.first { // the page has no such tick to go to
			summary.Findings[i].Tick = -1
		}
	}
	game := r.match.World().Game()
	for _, p := range r.scenery.Platforms {
		p.pack(r.first, r.stride)
	}
	for _, p := range r.scenery.Pieces {
		p.pack(&r.words)
	}
	page := runBody{Omissions: append(r.omissions(), r.scenery.notes...), Data: runData{
		FirstTick: r.first, Ticks: max(r.end-r.first, 1), TickRate: game.TickRate(),
		Level: r.scenery, Bodies: append([]body{}, r.bodies...), Findings: []int{},
		Actors:   append([]*track{}, r.actors.tracks...),
		Products: append([]history{}, r.products.histories...),
		Frames:   r.frames,
	}}
	for _, finding := range summary.Findings {
		page.Data.Findings = append(page.Data.Findings, finding.Tick)
	}
	for index, t := range r.actors.tracks {
		t.closePresses(r)
		page.Curves = append(page.Curves, r.curves(index))
	}
	page.Data.Words = append([]string{}, r.words.list...)
	own := parts{templates: []string{"run"}, scripts: []string{"dom", "model", "symbols", "view", "timeline", "panel"}}
	if len(r.scenery.Pieces) > 0 {
		own.styles, own.scripts = []string{"level"}, append(own.scripts, "pieces", "level_timeline")
	}
	own.scripts = append(own.scripts, "controls")
	return writePage(out, own, summary, page)
}

func (r *Recorder) omissions() []string {
	notes, hasPieces := r.actors.omissions(), len(r.scenery.Pieces) > 0
	if hasPieces && len(notes) > 0 {
		notes = append(notes, "Actors that are not shown still count in zones, and still change pieces.")
	}
	if shown := len(r.products.histories); shown < r.products.count {
		notes = append(notes, fmt.Sprintf("%d of %d products are shown, evenly spread.", shown, r.products.count))
	}
	if r.stride > 1 {
		const thinned = "The views and curves have one tick in %d, and the last. Timelines have every tick."
		notes = append(notes, fmt.Sprintf(thinned, r.stride))
	}
	if slices.ContainsFunc(r.scenery.Pieces, func(p *piece) bool { return p.Stride > 1 }) {
		const busy = "Past %d changes of the level, its busiest pieces and zones keep only some: a selected one says so."
		notes = append(notes, fmt.Sprintf(busy, mostChanges))
	} else if hasPieces && r.stride > 1 {
		notes = append(notes, "So do the states of pieces and zones.")
	}
	if r.jumped {
		const jumped = "The match was restored or reset on the way. The page counts its ticks on, as they were played."
		notes = append(notes, jumped)
	}
	if r.tooManyProjectiles {
		notes = append(notes, fmt.Sprintf("At most %d projectiles are shown at once.", mostProjectiles))
	}
	if slices.ContainsFunc(r.actors.tracks, func(t *track) bool { return t.FullAt > 0 }) {
		notes = append(notes, "Some timelines end early, where they say so.")
	}
	return notes
}

// words numbers the texts that a page repeats.
type words struct {
	list  []string
	index map[string]int
}

func (w *words) number(text string) int {
	number, ok := w.index[text]
	if !ok {
		if w.index == nil {
			w.index = map[string]int{}
		}
		number = len(w.list)
		w.index[text], w.list = number, append(w.list, clip(text))
	}
	return number
}
