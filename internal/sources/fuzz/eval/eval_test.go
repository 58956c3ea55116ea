package eval

import (
	"errors"
	"fmt"
	"math/big"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/oclutest/oclutest/internal/core/cltype"
	"github.com/oclutest/oclutest/internal/sources/fuzz/tree"
)

const frame = `typedef struct { char m0; int m1[2]; int m2; } S;
typedef struct { char m0; int m1; } Padded;
typedef union { uchar m0[8]; Padded m1; uint2 m2; } U;
int bump(private int *p) { *p += 1; return *p; }
int sign_of(int x) { if (x < 0) return -1; }
void wait(void) { barrier(CLK_LOCAL_MEM_FENCE); }
kernel void test(global uint *out) {
  local uint tile[4];
  local int4 vectors[1];
  uint lid = get_local_id(0);
  uint id = get_global_id(0);
  int x = 0;
  %s
}`

// run runs statements in two work-groups of four.
func run(t *testing.T, statements string) ([]uint32, error) {
	t.Helper()
	program, err := tree.Parse(fmt.Sprintf(frame, statements))
	if err != nil {
		t.Fatalf("%s: %v", statements, err)
	}
	result, err := Run(&tree.Test{
		Program: program, Launch: tree.Launch{Groups: []int{2}, Local: []int{4}, Offset: []int{0}},
		Options: []string{"-cl-std=CL3.0"}, Inputs: map[string]tree.Input{"out": {Count: 8, Values: []uint64{0}}},
	}, Options{Budget: 100_000})
	if err != nil {
		return nil, err
	}
	var out []uint32
	for lane := range slices.Chunk(result.Args[0].After, 4) {
		out = append(out, uint32(cltype.Uint.Load(lane)))
	}
	return out, nil
}

const (
	localBarrier  = "barrier(CLK_LOCAL_MEM_FENCE);"
	globalBarrier = "barrier(CLK_GLOBAL_MEM_FENCE);"
)

func TestInvalidKernelsAreRefused(t *testing.T) {
	for rule, samples := range map[Rule][]string{
		Overflow: {
			"x = 2147483647; x++;", "x = (ushort)65535 * (ushort)65535;", "x = -1 << 1;", "x = 1 << 31;",
			"char2 c = (char2)(127) + (char)1;", "long n = 4294967296L * 4294967296L;", "x = mad_hi(65536, 65536, 2147483647);",
		},
		Narrowing: {"char c = 128;", "x = convert_int(0x80000000u);", "char c = 127; c += 1;", "long n = 0x8000000000000000UL;"},
		Unspecified: {
			"x = 1 / x;", "x = (-2147483647 - 1) % -1;", "x = clamp(1, 3, 2);", "x = mul24(8388608, 1);", "x = (int)4294967296.0f;",
			"x = as_int(0.0f);", "x = get_local_id(0) - 1 > 5;", "x = get_local_size(0) >> 32;",
			"int y = 0; x = &x < &y;",
		},
		Inexact: {
			"float f = 16777216.0f + 1.0f;", "float f = 16777217;", "float f = 0x1p-126f * 0.5f;", "half h = (half)65536.0f;",
			"float f = fma(4097.0f, 4097.0f, -1.0f);", "double d = 0x1p+60 + 1.0;", "float f = as_float(0x7f800000);",
			"float f = copysign(1.0f, 0.0f);",
		},
		OutOfBounds: {
			"out[id + 1] = 1;", "S s = {(char)0}; x = s.m1[2];", "int a[2][2] = {{1}}; x = a[0][2];", "x = (vload4(2, out)).x;",
			"private int *p = &x; if (lid < 9) { int y = 0; p = &y; } *p = 1;",
		},
		Uninitialised: {
			"int y; x = y;", "x = tile[lid];", "x = sign_of(1);", "if (lid == 1) goto on; int y = 1; on: x = y;",
			"for (int i = 0; i < 2; i++) { int y; if (i == 0) y = 1; x = y; }",
			"U u = {{(uchar)1}}; u.m1.m0 = 1; x = u.m0[1];", "S s; S copy = s;",
		},
		Race: {
			"tile[0] = 1;", "tile[lid] = 1; x = tile[3 - lid];", "tile[lid] = 1;" + globalBarrier + "x = tile[3 - lid];",
			"tile[lid] = 1;" + localBarrier + "x = tile[3 - lid]; tile[lid] = 2;", "out[lid] = 1;",
			"out[id] = 1;" + globalBarrier + "x = out[7 - id];", "if (lid == 0) vectors[0].x = 1; if (lid == 1) vectors[0].y = 1;",
			"x = atomic_inc(out);", "atomic_add(out, 1u); atomic_xor(out, 1u);", "atomic_xchg(out, id);", "atomic_inc(out); x = out[0];",
		},
		Divergence: {
			"if (lid < 3)" + localBarrier, "if (lid == 0) return;" + localBarrier, "if (lid < 2) wait(); else wait();",
			"for (uint i = 0; i <= lid; i++)" + localBarrier, "for (uint i = 0; i < 4; i++) { if (i != lid) continue; wait(); }",
			"switch (lid) { case 0: x = 1; default: wait(); }", "x = work_group_broadcast(1, lid);",
			"if (lid > 0) x = via_sub_group_scan(1u);", "tile[lid] = 0;" + localBarrier + "via_sub_group_add(tile + lid, 1u);",
		},
		NotDead: {`printf("%d", x);`},
		TooLong: {"for (;;) {}"},
		IllFormed: {
			"x = bump(&x) + x;", "x += bump(&x);", "float f = 1.0f / 2.0f;", "x = as_int((short2)(1));", "x = min(1, 1u);",
			"back: goto back;", "goto in; if (x) { in: x = 1; }", "break;", "int4 v = (int4)(1); v.xx = (int2)(1);",
			"U u = {{(uchar)1}}; private uchar *p = u.m0;", "int4 v = (int4)(1) + 1L;", "int x = 1;", "if (x) { local int y; }",
			"switch (x) { case 1: case 1: break; }", "int2 a[2] = {1, 2};", "x = get_sub_group_size();", "global int *p = (global int *)out;",
		},
	} {
		for _, statements := range samples {
			_, err := run(t, statements)
			if fault, _ := errors.AsType[*Fault](err); fault == nil || fault.Rule != rule {
				t.Errorf("%s\ngot %v, want %s", statements, err, rule)
			}
		}
	}
}

// A compiler may keep a restricted cell in a register across a barrier, and NVIDIA's does.
func TestWorkItemsShareNoRestrictedMemory(t *testing.T) {
	for statement, valid := range map[string]bool{"out[0] = 1;": true, globalBarrier: false, "atomic_inc(out);": false} {
		program, err := tree.Parse("kernel void test(global uint *restrict out) {" + statement + "}")
		if err == nil {
			_, err = Check(&tree.Test{
				Program: program, Launch: tree.Launch{Groups: []int{1}, Local: []int{1}, Offset: []int{0}},
				Inputs: map[string]tree.Input{"out": {Count: 1, Values: []uint64{0}}},
			})
		}
		if (err == nil) != valid {
			t.Errorf("%s: got %v", statement, err)
		}
	}
}

func TestValidKernelsHaveTheirAnswers(t *testing.T) {
	for statements, want := range map[string][4]uint32{
		"out[id] = (char)64 >> (char)9;":                                                                    {0, 0, 0, 0},
		"out[id] = ((char2)(64) >> (char)9).x;":                                                             {32, 32, 32, 32},
		"out[id] = -1 < lid;":                                                                               {0, 0, 0, 0},
		"out[id] = lid && 6 / lid > 2;":                                                                     {0, 1, 1, 0},
		"out[id] = -((uint2)(lid) < 2u).y;":                                                                 {1, 1, 0, 0},
		"out[id] = convert_uchar_sat_rte(lid - 0.5f);":                                                      {0, 0, 2, 2},
		"U u = {{(uchar)0}}; u.m0[4] = lid; U copy = u; out[id] = copy.m2.y;":                               {0, 1, 2, 3},
		"int4 v = (int4)(0); v.wzyx.lo = (int2)(1, 2); out[id] = v.w * 10 + v.z;":                           {12, 12, 12, 12},
		"switch (lid) { case 0: x = 1; default: x += 2; break; case 2: x = 7; } out[id] = x;":               {3, 2, 7, 2},
		"do { x++; if (x == 1) continue; if (x == 3) break; } while (x < lid + 1); out[id] = x;":            {1, 2, 3, 3},
		"for (;;) { if (x == lid) goto done; x = bump(&x); } done: wait(); out[id] = x;":                    {0, 1, 2, 3},
		"tile[lid] = lid; wait(); out[id] = tile[3 - lid];":                                                 {3, 2, 1, 0},
		"for (uint i = 0; i < lid; i++) { x++; if (lid > 9) wait(); } if (lid > 9) return; out[id] = x;":    {0, 1, 2, 3},
		"atomic_add(out + 1, id); atomic_dec(out + 1); atomic_max(out, id);":                                {7, 20, 0, 0},
		"out[id] = lid; uint s = work_group_scan_exclusive_add(lid + 1);" + globalBarrier + "out[id] += s;": {0, 2, 5, 9},
	} {
		got, err := run(t, statements)
		if err != nil || [4]uint32(got) != want {
			t.Errorf("%s\ngot %v, %v, want %v", statements, got, err, want)
		}
	}
}

func TestOverflowIsFoundExactly(t *testing.T) {
	exactly := map[string]func(z, x, y *big.Int) *big.Int{"+": (*big.Int).Add, "-": (*big.Int).Sub, "*": (*big.Int).Mul}
	rapid.Check(t, func(t *rapid.T) {
		k := rapid.SampledFrom([]cltype.Kind{cltype.Char, cltype.Short, cltype.Int, cltype.Long}).Draw(t, "kind")
		operand := rapid.OneOf(rapid.Uint64(), rapid.SampledFrom(cltype.Edges(k)))
		x, y := wrap(k, operand.Draw(t, "x")), wrap(k, operand.Draw(t, "y"))
		for op, f := range exactly {
			want := f(new(big.Int), big.NewInt(int64(x)), big.NewInt(int64(y)))
			got, rule := operator(op)(k, x, y, 0)
			if right := want.Cmp(big.NewInt(int64(got))) == 0; right != (rule == "") {
				t.Errorf("%d %s %d gives %d, %q", int64(x), op, int64(y), int64(got), rule)
			}
		}
	})
}
