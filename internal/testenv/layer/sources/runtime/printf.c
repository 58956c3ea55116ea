// Bugs of printf. The layer runs a kernel that prints to its end, with the standard output turned to a file, and then
// passes on what the bug leaves of that.
#include "runtime.h"
#include <sys/mman.h>
#include <unistd.h>

static cl_icd_dispatch next;

// While a user event is unset, a launch may not be able to end.
static _Atomic int unset_events;

static cl_event create_user_event(cl_context context, cl_int *status) {
  cl_event event = next.clCreateUserEvent(context, status);
  if (event) unset_events++;
  return event;
}

static cl_int set_user_event(cl_event event, cl_int value) {
  cl_int status = next.clSetUserEventStatus(event, value);
  if (status == CL_SUCCESS) unset_events--;
  return status;
}

static bool may_print(cl_kernel kernel) {
  cl_program program = NULL;
  size_t size = 0;
  next.clGetKernelInfo(kernel, CL_KERNEL_PROGRAM, sizeof program, &program, NULL);
  if (!program || next.clGetProgramInfo(program, CL_PROGRAM_SOURCE, 0, NULL, &size) != CL_SUCCESS) return false;
  char *text = calloc(size + 1, 1);
  next.clGetProgramInfo(program, CL_PROGRAM_SOURCE, size, text, NULL);
  bool found = strstr(text, "printf");
  free(text);
  return found;
}

// How many launches of each kernel have printed.
static Table printing_launches = {sizeof(int)};

static void pass_on(cl_kernel kernel, char *text, size_t size) {
  // A kernel's buffer is a ring of 64 launches, which is never emptied.
  int *launches = record(&printing_launches, kernel);
  if (size > 0 && ++*launches > 64 && strikes("printf_launches")) return;

  for (char *line = text, *end = text + size; line < end;) {
    char *newline = memchr(line, '\n', end - line);
    size_t length = (newline ? newline : end) - line;
    // A line is cut at 1023 bytes.
    fwrite(line, 1, length > 1023 && strikes("printf_line") ? 1023 : length, stdout);
    if (newline) putchar('\n');
    line += length + 1;
  }
  fflush(stdout);
}

static cl_int launch(cl_command_queue queue, cl_kernel kernel, cl_uint dims, const size_t *offset, const size_t *global,
                     const size_t *local, EVENTS) {
  if (unset_events > 0 || !may_print(kernel))
    return next.clEnqueueNDRangeKernel(queue, kernel, dims, offset, global, local, PASS_EVENTS);
  next.clFinish(queue);
  int output = dup(STDOUT_FILENO), file = memfd_create("printf", 0);
  dup2(file, STDOUT_FILENO);
  cl_int status = next.clEnqueueNDRangeKernel(queue, kernel, dims, offset, global, local, PASS_EVENTS);
  next.clFinish(queue);
  dup2(output, STDOUT_FILENO);
  close(output);

  size_t size = lseek(file, 0, SEEK_END);
  char *text = malloc(size + 1);
  if (pread(file, text, size, 0) != (ssize_t)size) abort();
  pass_on(kernel, text, size);
  free(text);
  close(file);
  return status;
}

static cl_int release_kernel(cl_kernel kernel) {
  forget(&printing_launches, kernel);
  return next.clReleaseKernel(kernel);
}

void add_printf_bugs(cl_icd_dispatch *calls) {
  if (!may_strike("printf_launches") && !may_strike("printf_line")) return;
  next = *calls;
  calls->clCreateUserEvent = create_user_event;
  calls->clSetUserEventStatus = set_user_event;
  calls->clEnqueueNDRangeKernel = launch;
  calls->clReleaseKernel = release_kernel;
}
