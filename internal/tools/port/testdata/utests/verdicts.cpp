// The name of each case says what must come of it.
#include "utest_helper.hpp"

static void launch()
{
  int zero = 0;
  OCL_CREATE_KERNEL_FROM_FILE("shapes", "twice_int");
  OCL_CREATE_BUFFER(buf[0], CL_MEM_COPY_HOST_PTR, sizeof zero, &zero);
  OCL_SET_ARG(0, sizeof(cl_mem), &buf[0]);
  globals[0] = locals[0] = 1;
  OCL_NDRANGE(1);
}

#define CASE(NAME) static void NAME(); MAKE_UTEST_FROM_FUNCTION(NAME) static void NAME()

CASE(pass_builds_only) { OCL_CREATE_KERNEL("scale"); }
CASE(fail_asserts_nothing) { launch(); }
CASE(fail_ignores_results) { launch(); OCL_ASSERT(clFinish(queue) == CL_SUCCESS); }
CASE(fail_wrong_result) { launch(); OCL_MAP_BUFFER(0); OCL_ASSERTM(*(int *)buf_data[0] == 1, "100% wrong"); }
CASE(fail_plain_assert) { int n = 1; assert(n == 2); }
CASE(fail_bad_call) { OCL_ASSERT(queue); OCL_CALL(clFinish, NULL); }

CASE(fail_unported_on_another_path)
{
  OCL_ASSERT(queue != NULL);
  if (rand() < 0) {
    auto check = [](int n) { OCL_ASSERT(n); };
    check(0);
  }
}

static void variadic(int, ...) {}
CASE(fail_unported_callee) { OCL_ASSERT(queue); variadic(1); }

CASE(fail_refused_by_go)
{
  if (rand() < 0) goto end;
  int late;
  late = 1;
  OCL_ASSERT(late);
end:;
}

CASE(skip_missing_feature)
{
  if (!cl_check_motion_estimation())
    return;
  OCL_ASSERT(0);
}

CASE(skip_guarded_by_feature)
{
  if (cl_check_beignet()) OCL_ASSERT(rand() < 0);
}

CASE(skip_early_return)
{
  char extensions[8192];
  OCL_ASSERT(clGetDeviceInfo(device, CL_DEVICE_EXTENSIONS, sizeof extensions, extensions, NULL) == CL_SUCCESS);
  if (!strstr(extensions, "cl_no_such_thing")) {
    printf("needs cl_no_such_thing\n");
    return;
  }
  OCL_ASSERT(0);
}

CASE(skip_kernel_needs_a_feature) { OCL_CREATE_KERNEL("collective"); }

CASE(fail_in_a_loop)
{
  int got[2][3] = {{0, 1, 2}, {1, 2, 9}};
  for (int row = 0; row < 2; row++)
    for (int i = 0; i < 3; i++) OCL_ASSERT(i >= 0 && got[row][i] == row + i);
}
CASE(fail_near) { float x = rand() < 0 ? 1 : 1.5f; OCL_ASSERT(fabsf(x - 1) < 0.25); }
CASE(fail_either) { int a = rand() < 0, b = a + 2; OCL_ASSERT(a == 1 || b == 1); }
CASE(fail_memcmp) { short a[3] = {1, 2, 3}, b[3] = {1, 2, 4}; OCL_ASSERT(!memcmp(a, b, sizeof a)); }
CASE(fail_status) { cl_int status = clFinish(NULL); OCL_ASSERT(status == CL_SUCCESS); }

static void *wrong_thread(void *arg) { OCL_ASSERT(*(int *)arg == 2); return arg; }
CASE(fail_in_a_thread) { pthread_t other; int n = 1; pthread_create(&other, NULL, wrong_thread, &n); }

CASE(pass_asserts_on_times)
{
  timeval before, after;
  gettimeofday(&before, NULL);
  launch();
  OCL_FINISH();
  gettimeofday(&after, NULL);
  double seconds = after.tv_sec - before.tv_sec;
  OCL_ASSERT(seconds < 3600);
}

// Another fixture has this name, so the variable moves into its one user.
static int cpu = 1;
CASE(fail_after_a_declaration) { OCL_ASSERT(cpu == 0); OCL_ASSERT(queue); }

static void pass_with_issue() { OCL_ASSERT(queue); }
MAKE_UTEST_FROM_FUNCTION_WITH_ISSUE(pass_with_issue);
