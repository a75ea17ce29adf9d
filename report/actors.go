package report

import (
	"fmt"
	"strings"

	"github.com/go-gl/mathgl/mgl32"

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

	id    sim.ID
	group string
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
	groups []group
	// summoned counts the summons so far, by group.
	summoned map[string]int
	// count and last tell when the world's actors have changed.
	count int
	last  sim.ID
}

// group is the actors that share a name up to their index. All those that have no index make one more.
type group struct {
	name    string
	members []sim.ID
	count   int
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

// admit chooses the actors to show. In a small world, it also takes those that join later.
func (r *Recorder) admit() {
	const smallWorld = 4096
	c, ids := &r.actors, r.match.World().IDs()
	if len(ids) == 0 || len(ids) == c.count && ids[len(ids)-1] == c.last || c.byID != nil && len(ids) > smallWorld {
		return
	}
	c.count, c.last = len(ids), ids[len(ids)-1]
	if c.byID == nil {
		c.byID = map[sim.ID]*track{}
	}
	c.sort(ids, r.match)
	for i := range c.groups {
		g, room := &c.groups[i], mostActors-len(c.tracks)
		if g.name != ungrouped {
			room = min(mostOfGroup-c.shown(g.name), max(room/(len(c.groups)-i), min(room, 1)))
		}
		taken := min(room, len(g.members))
		for n := range taken {
			t := r.newTrack(g.members[n*len(g.members)/taken], g.name)
			c.tracks, c.byID[t.id] = append(c.tracks, t), t
		}
		g.members = nil
	}
}

// sort lists the actors that are not shown under their groups.
func (c *actorSample) sort(ids []sim.ID, match Match) {
	if c.groups == nil {
		c.groups = []group{{name: ungrouped}}
	}
	places := map[string]int{}
	for i, g := range c.groups {
		places[g.name] = i
	}
	for _, id := range ids {
		if c.byID[id] != nil {
			continue
		}
		key := groupOf(match.Name(id))
		place, ok := places[key]
		if !ok {
			place, places[key], c.groups = len(c.groups), len(c.groups), append(c.groups, group{name: key})
		}
		c.groups[place].members = append(c.groups[place].members, id)
	}
	for i := range c.groups {
		g := &c.groups[i]
		g.count = max(g.count, len(g.members)+c.shown(g.name))
	}
}

func groupOf(name string) string {
	if at := strings.LastIndexByte(name, '['); at == 0 {
		return "unnamed actors"
	} else if at > 0 && strings.HasSuffix(name, "]") {
		return name[:at]
	}
	return ungrouped
}

// countSummon notes an arrival. Summons come and go, so no one look at the world finds them all.
func (c *actorSample) countSummon(name string) {
	if c.summoned == nil {
		c.summoned = map[string]int{}
	}
	c.summoned[groupOf(name)]++
}

func (c *actorSample) shown(group string) (count int) {
	for _, t := range c.tracks {
		if t.group == group {
			count++
		}
	}
	return count
}

func (c *actorSample) omissions() (notes []string) {
	for _, g := range c.groups {
		if len(notes) == mostOfGroup {
			return append(notes, fmt.Sprintf("In all, at most %d actors are shown.", mostActors))
		}
		if shown, all := c.shown(g.name), max(g.count, c.summoned[g.name]); shown < all {
			notes = append(notes, fmt.Sprintf("%s: %d of %d shown.", clip(g.name), shown, all))
		}
	}
	return notes
}

func (r *Recorder) newTrack(id sim.ID, group string) *track {
	world := r.match.World()
	state, _ := world.State(id) // the id is from the world's own list
	character := actorOf(world, id).Character()
	t := &track{
		Name: clip(r.match.Name(id)), Summoner: clip(r.match.Name(state.Summoner)),
		Resources: []string{}, timeline: newTimeline(), id: id, group: group, original: character,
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
