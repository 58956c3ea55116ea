package run

import (
	"fmt"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/samber/lo"

	"github.com/oclutest/oclutest/internal/core/harness"
	"github.com/oclutest/oclutest/internal/core/offline"
	"github.com/oclutest/oclutest/internal/core/result"
	"github.com/oclutest/oclutest/internal/running/worker"
	fake "github.com/oclutest/oclutest/internal/testenv/fakeworker"
	"github.com/oclutest/oclutest/utest/cl"
)

func TestToolsThatCompileNothingAreAnError(t *testing.T) {
	caps := &cl.Caps{Version: cl.MakeVersion(3, 0), CVersion: cl.MakeVersion(3, 0), SPIRV: []cl.Version{cl.MakeVersion(1, 0)}}
	for tools, want := range map[offline.Tools]string{
		{}:                   "<nil>",
		{Clang: "false"}:     "fails on a trivial kernel",
		{Translator: "true"}: "fails on a trivial kernel",
	} {
		var s Settings
		s.Route, s.Tools = harness.ViaSPIRV, lo.Must(tools.Find())
		if err := s.checkRoute(caps); !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("%+v: got %v, want %s", tools, err, want)
		}
	}
}

func TestTheTimeOfTheOfflineToolsIsNotTheDrivers(t *testing.T) {
	for act, want := range map[fake.Act]result.Status{
		fake.HangInTools:        result.Skip,
		fake.FailAndHangInTools: result.Fail,
		fake.HangAfterTools:     result.Timeout,
		fake.SlowTools:          result.Pass,
	} {
		synctest.Test(t, func(t *testing.T) {
			got, _ := play(t, &fake.Workers{Script: script{"a": {act}}}, Settings{Config: worker.Config{Timeout: time.Minute}}, "a")
			if r := got["a"]; r.Status != want {
				t.Errorf("%s: got %v, want %v: %s", act, r.Status, want, r.Message)
			}
		})
	}
}
