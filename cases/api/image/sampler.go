package image

import (
	"slices"

	"github.com/samber/lo"

	"github.com/oclutest/oclutest/cases/internal/texel"
	"github.com/oclutest/oclutest/utest"
	"github.com/oclutest/oclutest/utest/cl"
)

func init() { utest.RegisterLazily(registerSamplers, "api/sampler") }

func registerSamplers() {
	utest.Register("api/sampler/create", createSamplers, images)
	utest.Register("api/sampler/create_with_properties", createWithProperties, images, utest.Needs(utest.Version(2, 0)))
}

const (
	normalizedKey = cl.Property(cl.SamplerNormalizedCoords)
	addressingKey = cl.Property(cl.SamplerAddressingMode)
	filterKey     = cl.Property(cl.SamplerFilterMode)
)

func expectSampler(t *utest.T, sampler cl.Sampler, want texel.Sampler) {
	expectInfo(t, "normalized_coords", sampler, cl.SamplerNormalizedCoords, want.Normalized)
	expectInfo(t, "addressing_mode", sampler, cl.SamplerAddressingMode, want.Addressing)
	expectInfo(t, "filter_mode", sampler, cl.SamplerFilterMode, want.Filter)
	expectInfo(t, "context", sampler, cl.SamplerContext, t.Context())
	// No other thread or object has the sampler, so the count cannot be stale.
	utest.Call(t, sampler.Retain())
	expectInfo(t, "reference_count", sampler, cl.SamplerReferenceCount, 2)
	utest.Call(t, sampler.Release())
	expectInfo(t, "reference_count", sampler, cl.SamplerReferenceCount, 1)
}

func createSamplers(t *utest.T) {
	for _, s := range allModes() {
		expectSampler(t, utest.CreateSampler(t, s.Normalized, s.Addressing, s.Filter), s)
	}
}

func createWithProperties(t *utest.T) {
	try := func(properties []cl.Property, want texel.Sampler) {
		sampler := utest.Own(t, utest.Must(cl.CreateSamplerWithProperties(t.Context(), properties)))
		expectSampler(t, sampler, want)
		t.Part("properties", func() {
			utest.Require(t, utest.Version(3, 0))
			if properties != nil {
				properties = append(properties, 0)
			}
			got := utest.Must(cl.Info(sampler, cl.SamplerProperties))
			utest.Expectf(t, slices.Equal(got, properties), "CL_SAMPLER_PROPERTIES: got %#x, want %#x", got, properties)
		})
	}
	t.Part("given", func() {
		for _, s := range allModes() {
			try([]cl.Property{
				filterKey, cl.Property(s.Filter), normalizedKey, lo.Ternary[cl.Property](s.Normalized, 1, 0),
				addressingKey, cl.Property(s.Addressing),
			}, s)
		}
	})
	defaults := texel.Sampler{Normalized: true, Addressing: cl.AddressClamp, Filter: cl.FilterNearest}
	t.Part("null", func() { try(nil, defaults) })
	t.Part("partial", func() {
		defaults.Filter = cl.FilterLinear
		try([]cl.Property{filterKey, cl.Property(cl.FilterLinear)}, defaults)
	})
}

func init() { utest.RegisterLazily(registerSamplerErrors, "api/sampler") }

func registerSamplerErrors() {
	create := func(addressing cl.AddressingMode, filter cl.FilterMode) func(*utest.T) error {
		return func(t *utest.T) error { return made(cl.CreateSampler(t.Context(), true, addressing, filter)) }
	}
	refuse("sampler/errors/unknown_addressing", create(1, cl.FilterNearest), cl.InvalidValue)
	refuse("sampler/errors/unknown_filter", create(cl.AddressClamp, 1), cl.InvalidValue)

	ask := func(sampler func(*utest.T) cl.Sampler, query cl.Query[cl.Sampler, cl.FilterMode], room int) func(*utest.T) error {
		return func(t *utest.T) error {
			_, err := cl.InfoInto(sampler(t), query, make([]byte, room, 4))
			return err
		}
	}
	refuse("sampler/errors/null_sampler", ask(func(*utest.T) cl.Sampler { return 0 }, cl.SamplerFilterMode, 4), cl.InvalidSampler)
	refuse("sampler/errors/unknown_query", ask(texel.NearestSampler, 1, 4), cl.InvalidValue)
	refuse("sampler/errors/short_value", ask(texel.NearestSampler, cl.SamplerFilterMode, 1), cl.InvalidValue)

	linear := cl.Property(cl.FilterLinear)
	for name, properties := range map[string][]cl.Property{
		"unknown_property": {1, 1}, "unknown_value": {filterKey, 1}, "repeated_property": {filterKey, linear, filterKey, linear},
	} {
		refuse("sampler/errors/"+name, func(t *utest.T) error {
			utest.Require(t, utest.Version(2, 0))
			return made(cl.CreateSamplerWithProperties(t.Context(), properties))
		}, cl.InvalidValue, cl.InvalidProperty)
	}
}
