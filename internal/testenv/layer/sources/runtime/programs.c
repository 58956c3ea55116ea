// Bugs of programs.
#include "runtime.h"

static cl_icd_dispatch next;

typedef void(CL_CALLBACK *Notify)(cl_program, void *);

typedef struct {
  char *options; // of its last build
  bool rebuilt;  // since its binary was read
  unsigned char *binary;
  size_t binary_size;
} Program;

static Table programs = {sizeof(Program)};

// A program that is built again keeps its options, if the new ones have the same first 256 bytes.
static const char *note_build(cl_program program, const char *options) {
  LOCKED;
  Program *p = record(&programs, program);
  p->rebuilt = p->binary;
  if (options && p->options && strncmp(options, p->options, 256) == 0 && strcmp(options, p->options) != 0 &&
      strikes("long_options"))
    return p->options;
  free(p->options);
  p->options = options ? strdup(options) : NULL;
  return options;
}

static cl_int build(cl_program program, cl_uint count, const cl_device_id *devices, const char *options, Notify notify, void *data) {
  return next.clBuildProgram(program, count, devices, note_build(program, options), notify, data);
}

// A compilation sees its first 16 headers only.
static cl_int compile(cl_program program, cl_uint count, const cl_device_id *devices, const char *options, cl_uint header_count,
                      const cl_program *headers, const char **names, Notify notify, void *data) {
  if (header_count > 16 && strikes("header_list")) header_count = 16;
  return next.clCompileProgram(program, count, devices, options, header_count, headers, names, notify, data);
}

// A binary that has been read is kept, and given again after the next build. It serves a program of one device.
static cl_int binary_info(cl_program program, cl_program_info query, void *answer, size_t *size) {
  LOCKED;
  Program *p = record(&programs, program);
  if (p->rebuilt && strikes("kept_binary")) {
    if (query == CL_PROGRAM_BINARY_SIZES) *(size_t *)answer = p->binary_size;
    if (query == CL_PROGRAM_BINARIES && *(void **)answer) memcpy(*(void **)answer, p->binary, p->binary_size);
    if (size) *size = sizeof(size_t);
    return CL_SUCCESS;
  }
  cl_int status = next.clGetProgramInfo(program, query, sizeof(size_t), answer, size);
  if (status != CL_SUCCESS || query != CL_PROGRAM_BINARIES || !*(void **)answer) return status;
  next.clGetProgramInfo(program, CL_PROGRAM_BINARY_SIZES, sizeof p->binary_size, &p->binary_size, NULL);
  p->binary = memcpy(realloc(p->binary, p->binary_size + 1), *(void **)answer, p->binary_size);
  return status;
}

// kernel_names returns the names of a program's kernels, or NULL. The caller frees them.
static char *kernel_names(cl_program program) {
  size_t size = 0;
  if (next.clGetProgramInfo(program, CL_PROGRAM_KERNEL_NAMES, 0, NULL, &size) != CL_SUCCESS) return NULL;
  char *names = calloc(size + 1, 1);
  next.clGetProgramInfo(program, CL_PROGRAM_KERNEL_NAMES, size, names, NULL);
  return names;
}

static cl_int program_info(cl_program program, cl_program_info query, size_t room, void *answer, size_t *size) {
  bool of_binary = query == CL_PROGRAM_BINARY_SIZES || query == CL_PROGRAM_BINARIES;
  if (of_binary && answer && room == sizeof(size_t) && may_strike("kept_binary")) return binary_info(program, query, answer, size);
  cl_int status = next.clGetProgramInfo(program, query, room, answer, size);

  // The list of the kernels' names is cut at 4 KiB.
  bool has_names = status == CL_SUCCESS && query == CL_PROGRAM_KERNEL_NAMES && answer;
  if (has_names && strnlen(answer, room) >= 4 * KB && strikes("kernel_names")) ((char *)answer)[4 * KB - 1] = 0;
  return status;
}

// A kernel is looked up by the first 63 bytes of its name.
static cl_kernel create_kernel(cl_program program, const char *name, cl_int *status) {
  char *names = name && strlen(name) >= 63 ? kernel_names(program) : NULL;
  for (char *rest = names, *other; names && (other = strtok_r(rest, ";", &rest));) {
    if (strncmp(name, other, 63) != 0) continue;
    if (strcmp(name, other) != 0 && strikes("long_kernel_name")) name = other;
    break;
  }
  cl_kernel kernel = next.clCreateKernel(program, name, status);
  free(names);
  return kernel;
}

static void forget_program(cl_program program) {
  LOCKED;
  Program *p = record(&programs, program);
  free(p->options);
  free(p->binary);
  forget(&programs, program);
}

static cl_int release(cl_program program) {
  forget_program(program);
  return next.clReleaseProgram(program);
}

void add_program_bugs(cl_icd_dispatch *calls) {
  next = *calls;
  calls->clBuildProgram = build;
  calls->clCompileProgram = compile;
  calls->clGetProgramInfo = program_info;
  calls->clCreateKernel = create_kernel;
  calls->clReleaseProgram = release;
}
