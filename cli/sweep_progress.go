package cli

import (
	"io"
	"os"
	"time"

	"github.com/schollz/progressbar/v3"
	"golang.org/x/term"
)

// sweepProgress draws a bar with the time left during a long sweep. A nil one draws nothing.
type sweepProgress struct{ progress }

func newSweepProgress(stderr io.Writer, label string, wanted bool) *sweepProgress {
	if file, ok := stderr.(*os.File); !wanted || !ok || !term.IsTerminal(int(file.Fd())) {
		return nil
	}
	return &sweepProgress{progress{terminal: stderr, label: label, began: time.Now()}}
}

func (p *sweepProgress) show(done, total int) {
	if p == nil || time.Since(p.began) < quietTime {
		return
	}
	if p.bar == nil {
		p.bar = progressbar.NewOptions(total,
			progressbar.OptionSetWriter(p.terminal), progressbar.OptionSetDescription(harmless(p.label)),
			progressbar.OptionSetWidth(20), progressbar.OptionThrottle(100*time.Millisecond), progressbar.OptionClearOnFinish(),
			progressbar.OptionShowCount(), progressbar.OptionSetPredictTime(true))
	}
	if total != p.bar.GetMax() {
		p.bar.ChangeMax(total)
	}
	_ = p.bar.Set(done) // a bar that cannot be drawn is no reason to stop
}

func (p *sweepProgress) clear() {
	if p != nil {
		p.progress.clear()
	}
}
