package builtin

import (
	"slices"
	"testing"

	"github.com/oclutest/oclutest/internal/core/harness"
	"github.com/oclutest/oclutest/internal/core/registry"
	"github.com/oclutest/oclutest/internal/testenv/plant"
	"github.com/oclutest/oclutest/internal/testenv/pocl"
	"github.com/oclutest/oclutest/kernels"
)

func TestAMissingOverloadHidesNoOther(t *testing.T) {
	bugs := plant.Prelude(`
#undef convert_int16_rtp
#undef convert_int2_sat
int16 convert_int16_rtp(short16);
#define convert_int2_sat(x) (convert_int2(x) + 1)`)
	r := plant.Run(pocl.Session(t, kernels.FS), "builtin/convert_int/short", bugs)
	if want := []string{"build/convert_int_rtp", "2"}; !slices.Equal(r.Parts, want) || !slices.Contains(r.PassedParts, "16") {
		t.Errorf("the parts %q failed, want %q; %q passed\n%s", r.Parts, want, r.PassedParts, r.Message)
	}
}

func TestTheOtherWidthsAreCheckedAfterACrash(t *testing.T) {
	c := registry.Lookup("builtin/clz/uint")
	r := pocl.Session(t, kernels.FS).Run(c.Name, c.Run, harness.Setup{Crashed: []string{harness.AllParts, "1", "2", "3", "4", "8"}})
	if want := []string{"16", "literal", "special"}; !slices.Equal(r.PassedParts, want) || r.Status.Failed() {
		t.Errorf("the parts %q passed, want %q\n%s", r.PassedParts, want, r.Message)
	}
}
