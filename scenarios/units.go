package scenarios

import (
	"strconv"
	"strings"

	"github.com/riposte-sim/riposte/rules"
)

// slowestPlayer is the most seconds that a bare number for a player's timing is believed to be.
const slowestPlayer = 4

// checkUnits refuses the times of an actor's input that look as if their unit was forgotten.
func (c *caster) checkUnits(path string, actor Actor) {
	if c.clock.Ticks == 0 {
		return
	}
	// Under a second nothing is suspect, however short the run has been cut.
	run := max(float64(c.clock.Ticks)/float64(c.clock.TickRate), 1)
	refused := c.refuseBare(path+".timing_error", actor.TimingError, min(run, slowestPlayer))
	if !refused && !actor.TimingError.IsPercent() && actor.TimingError.Seconds(c.clock.TickRate) > run {
		c.problems.Add(path+".timing_error", "%v is longer than the run, so most presses would be moved out of it",
			actor.TimingError)
	}
	if actor.Bot != nil {
		c.refuseBare(path+".bot.reaction", orZero(actor.Bot.Reaction), min(run, slowestPlayer))
	}
	for i, cue := range actor.Script {
		if cue.Wait != nil {
			c.refuseBare(path+".script."+strconv.Itoa(i)+".wait", *cue.Wait, run)
		}
	}
}

// refuseBare refuses a span of over some seconds that is written with no unit.
func (c *caster) refuseBare(path string, span rules.Span, most float64) (refused bool) {
	if span.Seconds(c.clock.TickRate) <= most {
		return false
	}
	number := strings.TrimSpace(c.root.Find(path).Text())
	if _, err := strconv.ParseFloat(number, 64); err != nil {
		return false
	}
	c.problems.Add(path, "%[1]s has no unit, so it would be %[1]s seconds: write %[1]sms, %[1]st or %[1]ss", number)
	return true
}
