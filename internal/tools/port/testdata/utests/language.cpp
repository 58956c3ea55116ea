// Each case needs no device. The tests run this file through g++ too, which shows that its assertions are true of C++.
#include "utest_helper.hpp"
#include <algorithm>
#include <cfloat>
#include <climits>
#include <cmath>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <limits>
#include <sstream>
#include <string>
#include <vector>

#define CASE(NAME) static void NAME(); MAKE_UTEST_FROM_FUNCTION(NAME) static void NAME()

static int calls;
static int next() { return ++calls; }
static int factorial(int n) { OCL_ASSERT(n >= 0); return n ? n * factorial(n - 1) : 1; }
static int counter() { static int n = 10; return n++; }
enum colour { RED, GREEN = 5, BLUE };

CASE(control_flow) {
  int sum = 0, i = 0;
  do { if (++i == 2) continue; sum += i; } while (i < 4);
  OCL_ASSERT(sum == 8);
  for (int a = 0, b = 10; a < b; a++, b--) sum++;
  OCL_ASSERT(sum == 13);
  for (int k = 0; k < 4; k++)
    switch (k + GREEN) {
      case GREEN: sum += 100;
      default: sum += 10; break;
      case BLUE: case 7: { if (k == 1) continue; sum += 1000; }
    }
  OCL_ASSERT(sum == 1133);
  int n = 5;
  for (int k = 0; k < n; k++) n--;
  OCL_ASSERT(n == 2);
again:
  if (++n < 7) goto again;
  if (int left = n - 7) OCL_ASSERT(left < 0); else n = 0;
  OCL_ASSERT(n == 0 && factorial(5) == 120);
  int first = counter();
  OCL_ASSERT(counter() == first + 1);
}

CASE(side_effects) {
  calls = 0;
  int a[4] = {0}, i = 0, *none = NULL;
  a[i++] = 5;
  a[next()] += 2;
  OCL_ASSERT(a[0] == 5 && a[1] == 2 && i == 1 && calls == 1);
  OCL_ASSERT((i > 5 && i++) == false && (i == 1 || next()) && i == 1 && calls == 1);
  OCL_ASSERT((none ? *none : -1) == -1);
  while ((i = next()) < 4) a[3]++;
  OCL_ASSERT(a[3] == 2 && i == 4);
  unsigned char narrow;
  int wide = narrow = 300;
  OCL_ASSERT(wide == 44);
  i > 0 ? a[2] = 1 : a[2] = 2;
  (i > 0 ? a[0] : a[1]) = 9;
  OCL_ASSERT(a[2] == 1 && a[0] == 9);
}

static int depth = 3;
namespace inner { const int depth = 4; }

CASE(names_and_aliases) {
  int depth = 1;
  const int &seen = depth;
  depth += ::depth + inner::depth;
  OCL_ASSERT(seen == 8);
  char from[4] = "abc", to[4] = "xyz";
  calls = 0;
  memcpy(to, from, next());
  OCL_ASSERT(!strcmp(to, "ayz") && calls == 1);
}

static void split(int n, int *tens, int &units, int base = 10) { *tens = n / base; units = n % base; }
static int apply(int (*f)(int), int n) { return f(n); }

CASE(pointers) {
  int a[6] = {1, 2, 3, 4, 5, 6}, sum = 0, grid[2][3] = {{1, 2, 3}, {4, 5, 6}};
  for (int *p = a, *end = a + 6; p != end; p++) sum += *p;
  OCL_ASSERT(sum == 21 && &a[4] - (a + 1) == 3 && a + 1 < &a[2] && grid[1][2] == 6);
  int *flat = &grid[0][0];
  OCL_ASSERT(flat[4] == 5 && ((int *)grid)[5] == 6);
  split(47, &a[0], a[1]);
  int &alias = a[2];
  alias = 30;
  OCL_ASSERT(a[0] == 4 && a[1] == 7 && a[2] == 30 && apply(factorial, 3) == 6);
  float one = 1;
  OCL_ASSERT(*(uint32_t *)&one == 0x3f800000 && ((uint8_t *)&one)[3] == 0x3f);
  memset(a, 0xff, 5);
  OCL_ASSERT(a[0] == -1 && a[1] == 0xff);
  short *heap = (short *)calloc(4, sizeof(short));
  memcpy(heap + 1, a, 2 * sizeof(short));
  OCL_ASSERT(heap[0] == 0 && heap[2] == -1 && heap[3] == 0);
  free(heap);
  double *many = new double[sum];
  float sized[sum + 1];
  many[20] = sized[21] = 2;
  OCL_ASSERT(many[20] == 2 && sizeof sized == 88 && sizeof a / sizeof a[0] == 6);
  delete[] many;
}

typedef struct { unsigned low : 4, high : 28; } nibble;
struct padded { char c; double d; short s; };
template <typename T, int N> struct tuple {
  T lanes[N];
  tuple() { for (int i = 0; i < N; i++) lanes[i] = 1; }
  explicit tuple(T first) : lanes() { lanes[0] = first; }
  tuple &operator+=(const tuple &other) { for (int i = 0; i < N; i++) lanes[i] += other.lanes[i]; return *this; }
  T sum() const { T s = 0; for (T lane : lanes) s += lane; return s; }
};

CASE(records) {
  union { float f; uint32_t u; nibble n; } bits;
  bits.f = -2;
  bits.n.low = 0x1f;
  bits.n.high++;
  OCL_ASSERT(bits.u == 0xc000001f);
  padded p = {1, 2.5}, q = p;
  q.s = 3;
  OCL_ASSERT(sizeof(padded) == 24 && p.s == 0 && (&q)->d == 2.5);
  tuple<uint8_t, 3> ones[2], big(255);
  big += ones[1];
  OCL_ASSERT(big.lanes[0] == 0 && big.sum() == 2 && (tuple<int, 2>().sum() == 2));
}

template <typename T> static int kind() { return std::numeric_limits<T>::is_integer + 2 * std::is_signed<T>::value; }

CASE(library) {
  std::vector<int> v(2, 9), w = v;
  v.push_back(1);
  w[0] = 0;
  for (int &n : v) n++;
  std::sort(v.begin(), v.end());
  OCL_ASSERT(v.size() == 3 && v.front() == 2 && v.back() == 10 && w[1] == 9 && v != w);
  auto first = &w[0];
  OCL_ASSERT(first[1] == 9);
  std::string name = "vec" + std::to_string(v.size());
  name += '!';
  std::ostringstream text;
  text << name << 1.5 << 2;
  char line[32];
  sprintf(line, "%s %03u %x %5.1f%%", text.str().c_str(), 7u, -1, 2.25f);
  OCL_ASSERT(strcmp(line, "vec3!1.52 007 ffffffff   2.2%") == 0 && strlen(line) == 29);
  OCL_ASSERT(kind<unsigned>() == 1 && kind<float>() == 2 && std::numeric_limits<short>::min() == -32768);
}

CASE(mathematics) {
  float x = -2.75f, whole;
  int exponent;
  OCL_ASSERT(abs(x) == 2 && std::abs(x) == 2.75f); // without <math.h> or <stdlib.h>, ::abs takes an int
  OCL_ASSERT(modff(x, &whole) == -0.75f && whole == -2 && frexp(8., &exponent) == 0.5 && exponent == 4);
  OCL_ASSERT(fmin(NAN, 1) == 1 && std::isnan(std::max<float>(NAN, 1)) && std::isinf(1 / (x - x)));
  OCL_ASSERT(roundf(2.5f) == 3 && rintf(2.5f) == 2 && std::signbit(-0.0) && fmod(-7, 2) == -1);
  OCL_ASSERT(std::fpclassify(FLT_MIN / 2) == FP_SUBNORMAL && nextafterf(1, 2) == 1 + FLT_EPSILON && DBL_MAX > 1e308);
  OCL_ASSERT(0.1f != 0.1 && (float)M_PI == 3.14159274f && INT_MAX + 1u == 0x80000000 && -1 > 0u);
}
