package batch

import (
	"cmp"
	"context"
	"errors"
	"maps"
	"path"
	"path/filepath"
)

// Options say where a sweep runs, and who hears of it. None of them changes a row or the summary.
type Options struct {
	// Backend plays the runs. Default: [Local], with no extensions.
	Backend Backend
	// Journal supplies the runs of earlier attempts, and keeps each new one.
	Journal *Journal
	// Row is given every row, by cell and then by run, on the caller's goroutine. An error ends the sweep.
	Row func(*Row) error
	// Progress is told how many runs are behind, of a total that falls as cells stop early.
	Progress func(done, total int)
}

// waitingPerWidth bounds the finished ranges that wait for a slow one before them.
const waitingPerWidth = 8

// A place is a run of a cell.
type place struct{ cell, run int }

func (p place) before(other place) bool {
	return cmp.Or(p.cell-other.cell, p.run-other.run) < 0
}

// A sweeper takes ranges in any order, and passes their rows on in the one order.
type sweeper struct {
	Options
	plan     *Plan
	summary  Summary
	tally    *tally
	baseline *baseline // nil with one cell
	// due is the next row to pass on, and next the first that no backend has been asked for.
	due, next       place
	waiting         map[place][]Row
	done            int
	numbers, firsts []float64
}

// Sweep plays a plan, in memory that does not grow with its runs.
func Sweep(ctx context.Context, plan *Plan, options Options) (_ *Summary, err error) {
	if err := plan.Check(); err != nil {
		return nil, err
	}
	s := &sweeper{
		Options: options, plan: plan, tally: newTally(plan, 0), waiting: map[place][]Row{},
		numbers: make([]float64, len(plan.Metrics)), firsts: make([]float64, len(plan.Metrics)),
		summary: Summary{
			Version: summaryVersion, Scenario: plan.Name, Set: plan.Set, Axes: plan.Axes,
			Runs: plan.Runs, Seed: plan.Seed, Precision: plan.Precision,
		},
	}
	if filepath.IsAbs(plan.Source.Path) {
		s.summary.Folder = path.Dir(plan.Source.Path)
	}
	if plan.Cells() > 1 {
		s.baseline, err = newBaseline()
		if err != nil {
			return nil, err
		}
		defer s.baseline.close()
	}
	if s.Journal != nil {
		err = s.Journal.replay(ctx, s.take)
	}
	if err == nil && !s.finished() {
		err = s.play(ctx)
	}
	if err != nil {
		return nil, err
	}
	return &s.summary, nil
}

func (s *sweeper) finished() bool { return s.due.cell == s.plan.Cells() }

// An answer is what a backend gave for a range.
type answer struct {
	Range
	rows []Row
	err  error
}

func (s *sweeper) play(ctx context.Context) (err error) {
	if s.Backend == nil {
		s.Backend = Local{}
	}
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	session, err := s.Backend.Open(ctx, s.plan)
	if err != nil {
		return err
	}
	answers, asked := make(chan answer), 0
	for err == nil && !s.finished() {
		for width := session.Width(); asked == 0 || asked < width && len(s.waiting) < waitingPerWidth*width; asked++ {
			r, ok := s.nextRange()
			if !ok {
				break
			}
			go func() {
				rows, err := session.Run(ctx, r)
				answers <- answer{r, rows, err}
			}()
		}
		a := <-answers
		asked--
		err = cmp.Or(s.keep(a), a.err, ctx.Err())
		if err == nil {
			err = s.take(nil)
		}
	}
	for cancel(); asked > 0; asked-- {
		_ = s.keep(<-answers) // the sweep is over, or has its error: this only saves work for the next attempt
	}
	return errors.Join(err, session.Close())
}

// nextRange passes over what is known. Ranges end on multiples of the grain, so those of two attempts
// never overlap in part.
func (s *sweeper) nextRange() (r Range, ok bool) {
	if s.next.before(s.due) {
		s.next = s.due
	}
	for s.next.cell < s.plan.Cells() && !ok {
		r = Range{s.next.cell, s.next.run, len(s.waiting[s.next])}
		ok = r.Count == 0
		if ok {
			r.Count = min(s.plan.Grain-r.First%s.plan.Grain, s.plan.Runs-r.First)
		}
		s.next.run += r.Count
		if s.next.run == s.plan.Runs {
			s.next = place{cell: r.Cell + 1}
		}
	}
	return r, ok
}

// keep checks an answer, and puts its rows in the journal and in waiting.
func (s *sweeper) keep(a answer) error {
	if err := s.plan.CheckRows(a.Range, a.rows); err != nil {
		return err
	}
	if a.err == nil && len(a.rows) < a.Count {
		return errors.New("the back end left runs out of a range")
	}
	if len(a.rows) == 0 {
		return nil
	}
	s.waiting[place{a.Cell, a.First}] = a.rows
	if s.Journal == nil {
		return nil
	}
	return s.Journal.add(a.rows)
}

// take adds any rows to those in waiting, and passes on all whose turn has come.
func (s *sweeper) take(rows []Row) error {
	if len(rows) > 0 {
		s.waiting[place{rows[0].Cell, rows[0].Run}] = rows
	}
	for rows = s.waiting[s.due]; len(rows) > 0; rows = s.waiting[s.due] {
		for i := 0; i < len(rows) && rows[i].Cell == s.due.cell; i++ {
			if err := s.pass(&rows[i]); err != nil {
				return err
			}
		}
	}
	maps.DeleteFunc(s.waiting, func(at place, _ []Row) bool { return at.before(s.due) })
	if s.Progress != nil {
		s.Progress(s.done, s.done+(s.plan.Cells()-s.due.cell)*s.plan.Runs-s.due.run)
	}
	return nil
}

func (s *sweeper) pass(row *Row) error {
	numbersOf(row, s.numbers)
	if err := s.baseline.pair(row, s.numbers, s.firsts); err != nil {
		return err
	}
	s.tally.add(row, s.numbers, s.firsts)
	s.done, s.due.run = s.done+1, s.due.run+1
	if s.tally.done() {
		s.summary.Cells = append(s.summary.Cells, s.tally.sumUp())
		s.due = place{cell: s.due.cell + 1}
		s.tally = newTally(s.plan, s.due.cell)
	}
	if s.Row == nil {
		return nil
	}
	return s.Row(row)
}
