package device

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/oclutest/oclutest/internal/running/setting"
	"github.com/oclutest/oclutest/internal/running/shell"
)

// A Library is a driver on the disk.
type Library struct {
	Path, Title string
	Platform    string // part of its platform's name
	GPU         bool
}

// Suggestion says how to test the library.
func (l Library) Suggestion() string {
	how := setting.With("driver", shell.Quote(l.Path))
	if l.GPU && setting.AreFlags() {
		how += " --baseline bundled"
	}
	return fmt.Sprintf("%s is installed but not registered; test it with %s", l.Title, how)
}

var knownLibraries = []Library{
	{"libnvidia-opencl.so.1", "NVIDIA's GPU driver", "NVIDIA", true},
	{"libamdocl64.so", "AMD's GPU driver", "AMD Accelerated", true},
	{"intel-opencl/libigdrcl.so", "Intel's GPU driver", "Graphics", true},
	{"libintelocl.so", "Intel's CPU runtime", "Intel(R) OpenCL", false},
	{"libRusticlOpenCL.so.1", "Mesa's rusticl", "rusticl", false},
	{"libpocl.so.2", "PoCL", "Portable Computing", false},
	{"oclgrind/liboclgrind-rt-icd.so", "Oclgrind", "Oclgrind", false},
}

var libraryDirs = []string{
	"/usr/lib/x86_64-linux-gnu", "/usr/lib/aarch64-linux-gnu", "/usr/lib64", "/usr/lib", "/usr/local/lib",
	"/usr/local/nvidia/lib64", "/opt/rocm/lib",
}

// Unregistered returns the well-known drivers that are on the disk, and that the loader has neither found nor been
// told of, as is usual for a GPU's in a container. It loads none.
func (s Survey) Unregistered() (found []Library) {
	registered, platforms := registrations(), strings.Join(s.Idle, "\n")
	for _, d := range s.Devices {
		platforms += "\n" + d.Platform
	}
	dirs := slices.Concat(filepath.SplitList(os.Getenv("LD_LIBRARY_PATH")), libraryDirs)
	for _, l := range knownLibraries {
		stem, _, _ := strings.Cut(filepath.Base(l.Path), ".so")
		if strings.Contains(registered, stem) || strings.Contains(platforms, l.Platform) {
			continue
		}
		for _, dir := range dirs {
			if path := filepath.Join(dir, l.Path); exists(path) {
				found = append(found, Library{path, l.Title, l.Platform, l.GPU})
				break
			}
		}
	}
	return found
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}

// registrations returns the text in which every loader looks for drivers. Only some read OCL_ICD_FILENAMES.
func registrations() string {
	system := cmp.Or(os.Getenv("OPENCL_VENDOR_PATH"), "/etc/OpenCL/vendors")
	vendors := cmp.Or(os.Getenv("OCL_ICD_VENDORS"), system)
	files, _ := filepath.Glob(filepath.Join(vendors, "*.icd"))
	if strings.HasSuffix(vendors, ".icd") {
		files = []string{vendors, filepath.Join(system, vendors)}
	}
	text := []string{vendors}
	for _, file := range files {
		if data, err := os.ReadFile(file); err == nil {
			text = append(text, string(data))
		}
	}
	return strings.Join(text, "\n")
}

// Advice says how to get a device.
func Advice() string {
	var lines []string
	for _, variable := range []string{"OCL_ICD_VENDORS", "OCL_ICD_FILENAMES"} {
		if value := os.Getenv(variable); value != "" {
			lines = append(lines, fmt.Sprintf("The loader follows %s=%s.", variable, shell.Quote(value)))
		}
	}
	for _, l := range (Survey{}).Unregistered() {
		lines = append(lines, l.Suggestion())
	}
	return strings.Join(append(lines,
		"To get a device that runs on the CPU, install PoCL:",
		"  Debian, Ubuntu:  sudo apt-get install pocl-opencl-icd ocl-icd-libopencl1",
		"  Fedora:          sudo dnf install pocl ocl-icd",
		"  Arch:            sudo pacman -S pocl ocl-icd"), "\n")
}
