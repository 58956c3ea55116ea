package accuracy

import (
	"encoding/json"
	"fmt"
	"math/bits"
	"strconv"
	"strings"
	"time"

	"github.com/samber/lo"

	"github.com/oclutest/oclutest/internal/core/cltype"
	"github.com/oclutest/oclutest/internal/core/harness"
	"github.com/oclutest/oclutest/internal/core/registry"
	"github.com/oclutest/oclutest/utest"
)

// A Measurement takes the errors of one function at one type. Its inputs are numbered, and cut up at three scales that depend
// on nothing but the measurement, so that the results are the same on any number of cores or machines:
// a chunk is a case, a batch is a launch, and a stretch is a point of the plot.
type Measurement struct {
	Function string
	Kind     cltype.Kind // of the first operand
	Widths   []int
	Stride   uint32 // the inputs are the multiples of this, as bits; or else
	Samples  uint64 // they are this many edge and random values
}

const originKind = "accuracy"

func init() {
	registry.RegisterSource(originKind, func(arg string) ([]*registry.Case, error) {
		var j Measurement
		if err := json.Unmarshal([]byte(arg), &j); err != nil {
			return nil, err
		}
		return lo.Times(j.chunks(), j.chunkCase), nil
	})
}

// Cases returns the measurement's chunks, in order.
func (j Measurement) Cases() ([]*registry.Case, error) {
	arg, err := json.Marshal(j)
	if err != nil {
		return nil, err
	}
	return registry.Load(registry.Origin{Kind: originKind, Arg: string(arg)})
}

func (j Measurement) chunkCase(chunk int) *registry.Case {
	count := strconv.Itoa(j.chunks())
	name := fmt.Sprintf("%v/%0*dof%s", j, len(count), chunk+1, count)
	// A chunk of the slowest function, at all widths on one core, takes minutes.
	return &registry.Case{Name: name, Group: name, Timeout: 30 * time.Minute, Describe: j.about, Run: func(c *harness.Case) { j.measure(c, chunk) }}
}

func (j Measurement) about() registry.About {
	inputs := fmt.Sprintf("%d edge and random inputs", j.Samples)
	switch {
	case j.Stride == 1:
		inputs = "every input"
	case j.Stride > 1:
		inputs = fmt.Sprintf("one input in %d", j.Stride)
	}
	about := functions()[j.Function].about(j.Kind)
	about.Checks = fmt.Sprintf("over %s, %s of %v %s", inputs, j.Function, j.Kind, about.Checks)
	about.Kernel = utest.GeneratedKernel()
	return about
}

func (j Measurement) widthList(separator string) string {
	return strings.Join(lo.Map(j.Widths, func(w, _ int) string { return strconv.Itoa(w) }), separator)
}

func (j Measurement) spacing() (flag string, value uint64) {
	if j.Stride != 0 {
		return "stride", uint64(j.Stride)
	}
	return "samples", j.Samples
}

// String returns the family of the measurement's cases. It holds all that decides their results, so that --resume and merge
// do not mix two measurements.
func (j Measurement) String() string {
	flag, value := j.spacing()
	return fmt.Sprintf("accuracy/%s/%v/width%s/%s%d", j.Function, j.Kind, j.widthList("+"), flag, value)
}

// Arguments returns the words of the accuracy command that ask for the measurement.
func (j Measurement) Arguments() []string {
	flag, value := j.spacing()
	return []string{j.Function, "--type", j.Kind.String(), "--width", j.widthList(","), "--" + flag, fmt.Sprint(value)}
}

func (j Measurement) inputs() uint64 {
	if j.Stride != 0 {
		return j.Kind.Mask()/uint64(j.Stride) + 1
	}
	return j.Samples
}

// sweeps32Bits reports whether the measurement is of the kind that must be fast. Its kernel then makes its own inputs, and a
// screen spares most of them the full reference.
func (j Measurement) sweeps32Bits() bool { return j.Stride != 0 && j.Kind.Size() == 4 }

// batchSize repays a GPU's cost for a launch and a transfer, and yet fits a CPU's cache.
func (j Measurement) batchSize() int { return lo.Ternary(j.sweeps32Bits(), 1<<19, 1<<13) }

// capacity is how many results every launch computes. It is the same for each, since some drivers compile a kernel
// anew for each size of work-group, and a multiple of any width times a usual such size.
func (j Measurement) capacity() int {
	const multiple = 48 * 256
	return int(min(uint64(j.batchSize()), j.inputs())+multiple-1) / multiple * multiple
}

// batchesPerChunk keeps many cores busy until near a chunk's end.
const batchesPerChunk = 128

func (j Measurement) batches() int { return int((j.inputs()-1)/uint64(j.batchSize())) + 1 }

func (j Measurement) chunks() int { return (j.batches()-1)/batchesPerChunk + 1 }

// plotPoints is about how many points a measurement's plot has.
const plotPoints = 1024

func (j Measurement) stretchSize() int {
	return min(j.batchSize(), 1<<bits.Len64(j.inputs()/plotPoints/2))
}

// A batch is a run of a measurement's inputs.
type batch struct {
	first uint64
	size  int
}

func (j Measurement) batchesOf(chunk int) []batch {
	before := chunk * batchesPerChunk
	return lo.Times(min(batchesPerChunk, j.batches()-before), func(i int) batch {
		first := uint64(before+i) * uint64(j.batchSize())
		return batch{first, int(min(uint64(j.batchSize()), j.inputs()-first))}
	})
}
