// Package report writes pages of HTML that open from disk and need no network. See docs/reports.md.
//
//   - Show a run or a replay: [Watch], [Recorder.Record] after each step, then [Recorder.Write].
//   - Show a study: [WriteSweep], [WriteFeel].
//   - Head the page: [Summary], [Summarize].
//
// To add a kind of page, define "body" in a file under pages, and give it to writePage. Charts come from
// newPlot and newFigure, scripts are under script, and the checks in a browser are under check.
package report
