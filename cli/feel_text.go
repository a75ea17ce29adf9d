package cli

import (
	"fmt"
	"io"
	"strings"
	"text/tabwriter"

	"github.com/riposte-sim/riposte/batch/feel"
)

func printFeel(w io.Writer, r *feel.Report) {
	fmt.Fprintf(w, "%s at %d Hz\n", harmless(r.Character), r.TickRate)
	t := r.Tables()
	for _, table := range []feel.Table{
		t.Steering, t.Jumps, t.Dashes, t.Glide, t.Attacks, t.Links, t.Cancels, t.Combos,
		noteTable("Unusual", r.Unusual), noteTable("Not measured in full", r.Notes),
	} {
		if len(table.Rows) == 0 {
			continue
		}
		aligned := tabwriter.NewWriter(w, 0, 0, 2, ' ', 0)
		fmt.Fprintf(aligned, "\n%s\n", strings.Join(table.Heading, "\t"))
		for _, row := range table.Rows {
			fmt.Fprintf(aligned, "  %s\n", strings.Join(quoteAll(row, harmless), "\t"))
		}
		aligned.Flush()
	}
}

func noteTable(heading string, notes []feel.Note) feel.Table {
	table := feel.Table{Heading: []string{heading}}
	for _, note := range notes {
		table.Rows = append(table.Rows, []string{note.Subject + ": " + note.Text})
	}
	return table
}
