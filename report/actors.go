package report

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/riposte-sim/riposte/components"
	"github.com/riposte-sim/riposte/internal/access"
	"github.com/riposte-sim/riposte/internal/compiled"
	"github.com/riposte-sim/riposte/netcode"
	"github.com/riposte-sim/riposte/sim"
)

// track is an actor that the page shows.
type track struct {
	Name string `json:"name"`
	Team string `json:"team"`
	// Summoner is empty for an actor that is no summon.
	Summoner  string   `json:"summoner"`
	Resources []string `json:"resources"`
	timeline

	id sim.ID
	// original is the character that it was when the page began to show it.
	original *compiled.Character
	// resources is the names of Resources, unclipped.
	resources []string
	client    *netcode.Client
	// predictions waits, by tick, for the server to reach what the client has already played.
	predictions []prediction
}

type prediction struct {
	after    sim.Tick // the tick, plus 1
	position mgl32.Vec3
}

func (t *track) notePrediction() {
	if t.client == nil || t.client.World() == nil {
		return
	}
	const longestLead = 1024 // ticks
	if t.predictions == nil {
		t.predictions = make([]prediction, longestLead)
	}
	world := t.client.World()
	if position, err := world.Place(t.client.Actor()); err == nil {
		t.predictions[world.Tick()%longestLead] = prediction{world.Tick(), position}
	}
}

// predicted is where the actor's client first put it after a tick.
func (t *track) predicted(tick int) (position mgl32.Vec3, ok bool) {
	if t.predictions == nil {
		return position, false
	}
	p := t.predictions[(tick+1)%len(t.predictions)]
	return p.position, int(p.after) == tick+1
}

// actorSample is the actors that a page shows.
type actorSample struct {
	tracks []*track
	byID   map[sim.ID]*track
	groups []*group
	byName map[string]*group
	// present is the world's actors at the last look, which has been taken once byID is made.
	present []sim.ID
	// latecomers counts the tracks of actors that were spawned after the first tick, and are no summons.
	latecomers int
}

// group is the actors that share a name up to their index. All those that have no index make one more.
type group struct {
	name   string
	tracks []*track
	// count is all the members that it has had, and arrivals those of this tick.
	count    int
	arrivals []sim.ID
}

const ungrouped = "named actors"

func (c *actorSample) routeEvent(event sim.Event) {
	if t := c.byID[event.Actor]; t != nil {
		t.events = append(t.events, event)
	}
	if (event.Kind == sim.Hit || event.Kind == sim.Defended) && event.Target != event.Actor {
		if t := c.byID[event.Target]; t != nil {
			t.events = append(t.events, event)
		}
	}
}

// admit chooses which of the actors that have just come into the world to show.
func (r *Recorder) admit() {
	c, world := &r.actors, r.match.World()
	isFirst := c.byID == nil
	var joined []*group
	if isFirst {
		c.byID, c.byName = map[sim.ID]*track{}, map[string]*group{}
		joined = append(joined, c.group(ungrouped)) // so that it has the first pick
	}
	for _, id := range c.arrivals(world.IDs()) {
		g := c.group(groupOf(r.nameOf(id)))
		if len(g.arrivals) == 0 && (!isFirst || g.name != ungrouped) {
			joined = append(joined, g)
		}
		g.count, g.arrivals = g.count+1, append(g.arrivals, id)
	}
	for i, g := range joined {
		late := !isFirst && !actorOf(world, g.arrivals[0]).Is(components.Summoned)
		taken := min(len(g.arrivals), c.room(g, len(joined)-i))
		if late {
			taken = min(len(g.arrivals), c.roomForLatecomers(g, world))
			c.latecomers += taken
		}
		for n := range taken {
			t := r.newTrack(g.arrivals[n*len(g.arrivals)/taken])
			c.tracks, g.tracks, c.byID[t.id] = append(c.tracks, t), append(g.tracks, t), t
		}
		g.arrivals = nil
	}
}

// arrivals lists the actors that were not there at the last look, and have no track from before that.
func (c *actorSample) arrivals(ids []sim.ID) (arrived []sim.ID) {
	if slices.Equal(ids, c.present) {
		return nil
	}
	displaced := map[sim.ID]bool{}
	for row, id := range c.present {
		if row >= len(ids) || ids[row] != id {
			displaced[id] = true
		}
	}
	for row, id := range ids {
		if (row >= len(c.present) || c.present[row] != id) && !displaced[id] && c.byID[id] == nil {
			arrived = append(arrived, id)
		}
	}
	c.present = append(c.present[:0], ids...)
	return arrived
}

// room is how many more of a group can be shown, if some groups, itself included, are to share what is left.
func (c *actorSample) room(g *group, sharers int) int {
	left := mostActors - (len(c.tracks) - c.latecomers)
	if g.name == ungrouped {
		return left
	}
	return max(0, min(mostOfGroup-len(g.tracks), max(left/sharers, min(left, 1))))
}

// roomForLatecomers gives a wave a quarter of what is left, so that there is some for many waves to come.
// So that actors who come one by one do not use it all up, a group has only so many alive at once.
func (c *actorSample) roomForLatecomers(g *group, world *sim.World) int {
	left := mostLatecomers - c.latecomers
	if g.name == ungrouped {
		return left
	}
	room := min((left+3)/4, mostOfGroup)
	if len(g.arrivals) > mostOfGroup {
		return room
	}
	alive := 0
	for _, t := range g.tracks {
		if world.Has(t.id) && !actorOf(world, t.id).Is(components.Dead) {
			alive++
		}
	}
	return max(0, min(room, mostOfGroup-alive))
}

func (c *actorSample) group(name string) *group {
	if c.byName[name] == nil {
		c.byName[name] = &group{name: name}
		c.groups = append(c.groups, c.byName[name])
	}
	return c.byName[name]
}

// nameOf is the match's name for an actor. One that it knows only by its id gets its character before that,
// as a summon does. It is empty for the id 0.
func (r *Recorder) nameOf(id sim.ID) string {
	if id == 0 {
		return ""
	}
	if t := r.actors.byID[id]; t != nil {
		return t.Name
	}
	bare := "[" + id.String() + "]"
	name, core := cmp.Or(r.match.Name(id), bare), access.State(r.match.World())
	if row, found := core.Locate(id); found && name == bare {
		return core.Serial.Actor(row).Character().Name + bare
	}
	return name
}

func groupOf(name string) string {
	if at := strings.LastIndexByte(name, '['); at == 0 {
		return "unnamed actors"
	} else if at > 0 && strings.HasSuffix(name, "]") {
		return name[:at]
	}
	return ungrouped
}

func (c *actorSample) omissions() (notes []string) {
	for _, g := range c.groups {
		if len(notes) == mostOfGroup {
			return append(notes, fmt.Sprintf("In all, %d actors are shown.", len(c.tracks)))
		}
		if len(g.tracks) < g.count {
			notes = append(notes, fmt.Sprintf("%s: %d of %d shown.", clip(g.name), len(g.tracks), g.count))
		}
	}
	return notes
}

func (r *Recorder) newTrack(id sim.ID) *track {
	world := r.match.World()
	state, _ := world.State(id) // the id is from the world's own list
	character := actorOf(world, id).Character()
	t := &track{
		Name: clip(r.nameOf(id)), Summoner: clip(r.nameOf(state.Summoner)),
		Resources: []string{}, timeline: newTimeline(), id: id, original: character,
		resources: r.resourcesOf(character),
	}
	if team := int(state.Team); team > len(r.setting.Teams) {
		t.Team = fmt.Sprint(team)
	} else if team > 0 {
		t.Team = clip(r.setting.Teams[team-1])
	}
	for _, name := range t.resources {
		t.Resources = append(t.Resources, clip(name))
	}
	if r.setting.Client != nil {
		t.client = r.setting.Client(id)
	}
	return t
}
