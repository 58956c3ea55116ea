package explain

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/samber/lo"

	"github.com/oclutest/oclutest/internal/core/registry"
	"github.com/oclutest/oclutest/internal/core/source"
	"github.com/oclutest/oclutest/internal/core/textfile"
)

// longestText is how many lines of a kernel are shown unasked.
const longestText = 40

// kernel returns where a case's kernels are, and the texts that are short enough to show.
func (e Explainer) kernel(c *registry.Case, k registry.Kernel) (lines, texts []string) {
	dump := "to see it: " + e.Command(c.Name, "--dump", "DIR")
	files := strings.Join(lo.Map(filesOf(k), func(file string, _ int) string { return "kernels/" + file }), " and ")
	switch k.Source {
	case registry.NoKernel:
		return []string{"none"}, nil
	case registry.Assembled:
		if files != "" {
			return []string{"a module that is assembled from " + files}, nil
		}
		return []string{"it has no text: the case's code assembles a module"}, nil
	case registry.InTestFile:
		return []string{"in " + strings.Join(k.Files, " and ")}, nil
	case registry.InGoSource:
		return []string{cmp.Or(k.Embedded, "strings in the case's code") + lo.Ternary(files == "", "", ", and "+files)}, nil
	case registry.Generated:
		return []string{"generated when the case runs" + lo.Ternary(files == "", "", ", with "+files), dump}, nil
	case registry.KernelFiles:
		for _, name := range k.Files {
			line, text := e.locate(name)
			lines = append(lines, line)
			if text != "" && strings.Count(text, "\n") <= longestText {
				texts = append(texts, text)
			}
		}
		if len(texts) < len(k.Files) {
			lines = append(lines, "--source prints it")
		}
		return lines, texts
	}
	return []string{"the case does not say which it builds", dump}, nil
}

func filesOf(k registry.Kernel) []string {
	return lo.Uniq(lo.Map(k.Files, func(name string, _ int) string {
		file, _ := registry.SplitKernel(name)
		return file
	}))
}

// locate returns the place and the text of a kernel, or of a whole file.
func (e Explainer) locate(name string) (place, text string) {
	file, kernel := registry.SplitKernel(name)
	data, err := e.Kernels.Read(file)
	if err != nil {
		return err.Error(), ""
	}
	place, text = "kernels/"+file, textfile.Decode(data)
	own := filepath.Join(e.Kernels.Dir, file)
	if _, err := os.Stat(own); e.Kernels.Dir != "" && err == nil {
		place = own
	}
	if kernel == "" {
		return place, text
	}
	if definition, line, found := source.Locate(text, kernel); found {
		return fmt.Sprintf("%s, at %s:%d", kernel, place, line), definition
	}
	return kernel + ", in " + place, text
}

// Source returns the text of the kernel files that a case builds, with the files that they include in place.
func (e Explainer) Source(c *registry.Case) (string, error) {
	k := c.About().Kernel
	if k.Source != registry.KernelFiles {
		lines, _ := e.kernel(c, k)
		if len(c.Targets) > 1 {
			lines = []string{"each of its cases has its own"}
		}
		return "", errors.New(c.Name + " has no kernel file to print; its kernel: " + strings.Join(lines, "; "))
	}
	var all strings.Builder
	for _, file := range filesOf(k) {
		text, err := e.Kernels.Load(file)
		if err != nil {
			return "", err
		}
		all.WriteString(text)
	}
	return all.String(), nil
}
