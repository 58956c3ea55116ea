package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/samber/lo"
	"github.com/spf13/cobra"

	"github.com/oclutest/oclutest/internal/core/registry"
	"github.com/oclutest/oclutest/internal/core/result"
	"github.com/oclutest/oclutest/internal/core/textfile"
	"github.com/oclutest/oclutest/internal/running/report"
	"github.com/oclutest/oclutest/internal/running/run"
	"github.com/oclutest/oclutest/internal/running/selection"
	"github.com/oclutest/oclutest/internal/running/shell"
	"github.com/oclutest/oclutest/internal/tools/repro"
)

const reproHelp = `Run a failing case, and write a small C program that shows its failure with nothing but

  cc repro.c -lOpenCL && ./a.out

Beside it goes report.md, a bug report that is ready to post.

Exit status: 0 the program is written; 1 the case does not fail, or not in a way that such a program can show;
2 bad usage or a bad file; 3 no usable device.`

type reproFlags struct {
	runFlags
	picking   selectFlags
	out, part string
}

func (a *app) reproCommand() *cobra.Command {
	var f reproFlags
	cmd := &cobra.Command{
		Use: "repro CASE --out DIR", Short: "Write a stand-alone C program that shows a failure", Long: reproHelp,
		Args: cobra.ExactArgs(1), ValidArgsFunction: completeSelector,
		RunE: func(cmd *cobra.Command, args []string) error {
			c, err := f.pickOne(cmd, args[0])
			if err != nil {
				return err
			}
			if err := f.checkOut(); err != nil {
				return err
			}
			ctx, stop := interruptible(cmd)
			defer stop()
			made, err := a.reproduce(ctx, cmd, &f, c)
			if refusal := new(*repro.Refusal); errors.As(err, refusal) {
				r := (*refusal).Result
				cmd.PrintErrln(strings.TrimSpace(report.Visible(fmt.Sprintf("%s: %s\n%s", r.Name, r.Status, r.Message))))
				complain(cmd, err.Error())
				if text := (*refusal).Report; text.Name != "" {
					if err := f.write(cmd, text); err != nil {
						return err
					}
				}
				return run.ExitUnexpected
			} else if err != nil {
				return err
			}
			return f.save(cmd, made)
		},
	}
	flags := cmd.Flags()
	flags.SortFlags = false
	flags.StringVar(&f.out, "out", "", "write repro.c, repro.cl and report.md in `DIR`")
	flags.StringVar(&f.part, "part", "", "show the failure of this `PART` of the case (default: the first that fails)")
	f.addCase(flags)
	lo.Must0(errors.Join(cmd.MarkFlagRequired("out"), cmd.MarkFlagDirname("out"), flags.MarkHidden("in-process")))
	return cmd
}

// pickOne returns the one case of a selector. CASE/PART, as a baseline has it, also sets the part.
func (f *reproFlags) pickOne(cmd *cobra.Command, selector string) (*registry.Case, error) {
	if f.InProcess {
		return nil, errors.New("--in-process: a reproducer must be checked in a fresh process")
	}
	req, err := f.picking.pick(cmd, []string{selector})
	cases := lo.FlatMap(req.Cases, func(c *registry.Case, _ int) []*registry.Case { return selection.Work(c) })
	switch {
	case err != nil:
		return nil, err
	case len(cases) == 0:
		return nil, run.ExitUsage // the file's fault has been reported
	case len(cases) > 1:
		return nil, fmt.Errorf("%q selects %d cases; name one, such as %s", selector, len(cases), shell.Quote(cases[0].Name))
	}
	c, part := selection.OnePart(cases[0])
	if part != "" && f.part != "" {
		return nil, fmt.Errorf("%q names a part, and so does --part", selector)
	}
	f.part = cmp.Or(part, f.part)
	return c, nil
}

func (f *reproFlags) checkOut() error {
	if _, err := os.ReadDir(f.out); f.out == "" || err != nil && !errors.Is(err, fs.ErrNotExist) {
		return fmt.Errorf("--out: %q is no folder that can be written", f.out)
	}
	return nil
}

// reproduce gives each run a worker of its own, so that no run sees what the driver has kept from another.
func (a *app) reproduce(ctx context.Context, cmd *cobra.Command, f *reproFlags, c *registry.Case) (*repro.Reproducer, error) {
	f.Kernels, f.Notice = a.kernels, func(string) {}
	session, err := run.Open(ctx, f.Settings)
	if err != nil {
		return nil, err
	}
	defer session.Close()
	runAlone := func(c *registry.Case) (result.Result, error) {
		defer session.Close()
		return session.RunOne(ctx, c)
	}
	limit := cmp.Or(f.Timeout, c.Timeout, registry.DefaultTimeout)
	words := selectorWords(cmd, c.Name)
	if f.Driver == "" {
		words = append(words, "--baseline", "none")
	}
	return repro.Request{
		Case: c, Part: f.part, Device: session.Device, Timeout: limit, Run: runAlone,
		Repeat: repeatCommand(cmd, result.Run{Seed: f.Seed, Device: session.Device}, words...), Version: version(),
	}.Make()
}

func (f *reproFlags) write(cmd *cobra.Command, files ...repro.File) error {
	if err := os.MkdirAll(f.out, 0o777); err != nil {
		return fmt.Errorf("--out: %w", err)
	}
	for _, file := range files {
		path := filepath.Join(f.out, file.Name)
		if err := textfile.Write(path, []byte(file.Text)); err != nil {
			return err
		}
		fmt.Fprintln(cmd.OutOrStdout(), "wrote", report.OneLine(path))
	}
	return nil
}

func (f *reproFlags) save(cmd *cobra.Command, made *repro.Reproducer) error {
	fmt.Fprintln(cmd.OutOrStdout(), report.OneLine(made.Summary))
	if err := f.write(cmd, made.Files...); err != nil {
		return err
	}
	var text string
	for _, note := range made.Notes {
		text += "note: " + report.OneLine(note) + "\n"
	}
	_, err := fmt.Fprintf(cmd.OutOrStdout(), "%srun: cc %s -lOpenCL && ./a.out\n", text, shell.Quote(filepath.Join(f.out, repro.ProgramFile)))
	return err
}
