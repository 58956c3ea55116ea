package hunt

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/samber/lo"

	"github.com/oclutest/oclutest/internal/core/registry"
	"github.com/oclutest/oclutest/internal/core/result"
	"github.com/oclutest/oclutest/internal/core/textfile"
	"github.com/oclutest/oclutest/internal/tools/repro"
)

// announce writes an example's folder, if there are to be any, and reports its result.
func (f *failure) announce(ctx context.Context, r result.Result, c *registry.Case, files map[string]string) error {
	if f.Out == "" {
		return f.report(r)
	}
	const longestName = 200
	name := strings.ReplaceAll(strings.TrimPrefix(r.Name, result.GeneratedPrefix), "/", ".")
	folder := filepath.Join(f.Out, lo.Substring(name, 0, longestName))
	// The test is saved before the reproducer is made, which an interruption may stop.
	err := write(folder, files)
	if err == nil {
		r.Notes = append(r.Notes, "saved in "+folder)
		err = f.writeReproducer(ctx, folder, &r, c)
	}
	return errors.Join(f.report(r), err)
}

func (f *failure) writeReproducer(ctx context.Context, folder string, r *result.Result, c *registry.Case) error {
	limit := f.cpuLimit(f.batch.series)
	request := repro.Request{Case: c, Device: f.session.Device, Timeout: registry.DefaultTimeout, Name: r.Name, Repeat: r.Repeat, Version: f.Version}
	request.Run = func(c *registry.Case) (result.Result, error) {
		f.worker.Renew(ctx)
		results, err := f.worker.Run(ctx, []*registry.Case{withLimit(c, limit)}, nil)
		return lo.FirstOrEmpty(results), err
	}
	made, err := request.Make()
	if refusal, ok := errors.AsType[*repro.Refusal](err); ok {
		r.Notes = append(r.Notes, refusal.Error())
		if refusal.Report.Name == "" {
			return nil
		}
		return write(folder, map[string]string{refusal.Report.Name: refusal.Report.Text})
	}
	if err != nil {
		return err
	}
	return write(folder, lo.Associate(made.Files, func(file repro.File) (string, string) { return file.Name, file.Text }))
}

func write(folder string, files map[string]string) error {
	err := os.MkdirAll(folder, 0o777)
	for name, text := range files {
		if err == nil {
			err = textfile.Write(filepath.Join(folder, name), []byte(text))
		}
	}
	if err != nil {
		return fmt.Errorf("--out: %w", err)
	}
	return nil
}
