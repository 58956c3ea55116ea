// A loader layer that makes a driver a small device that still conforms. It reports each limit, and refuses what is
// beyond it with the status that the specification names. SMALL_DEVICE holds any of these words:
//
//   minimum       the least that the profile allows of every limit but the work-group's, and no out-of-order queue
//   embedded      "minimum" in the embedded profile: no long, no double, and no promise of subnormals or infinities
//   1.1, 1.2      the version of the platform, the device and OpenCL C
//   one-item      work-groups of one work-item
//   no-compiler   for an embedded device
//   no-3d         no 3D images, for an embedded device before OpenCL 2.0
//   no-images
//   no-svm
//   platform-3.1  the platform alone has that version
//   big-endian    in the query alone
//
// With any word or none, it punishes what the specification leaves undefined or to the implementation, and most drivers
// forgive: -DNAME without a space, a variadic macro before OpenCL C 3.0, and a release while a user event is unset.
#define _GNU_SOURCE
#define CL_TARGET_OPENCL_VERSION 300
#define CL_USE_DEPRECATED_OPENCL_1_1_APIS
#define CL_USE_DEPRECATED_OPENCL_1_2_APIS
#include <CL/cl_layer.h>
#include <pthread.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define COUNT(array) (sizeof(array) / sizeof *(array))

enum { KB = 1 << 10, MB = 1 << 20 };

static cl_icd_dispatch ours;
static const cl_icd_dispatch *next;

static struct {
  bool minimum, embedded, one_item, no_compiler, no_3d, no_images, no_svm, platform_31, big_endian;
  int version; // times ten
} device = {.version = 30};

static cl_int refuse(cl_int status, const char *why) {
  fprintf(stderr, "small device: %s\n", why);
  return status;
}

static void *refuse_creation(cl_int *result, cl_int status, const char *why) {
  refuse(status, why);
  if (result) *result = status;
  return NULL;
}

// Queries.

typedef struct {
  size_t room;
  void *value;
  size_t *size;
} Reply;

static cl_int reply_bytes(Reply to, const void *bytes, size_t size) {
  if (to.value && to.room < size) return CL_INVALID_VALUE;
  if (to.value) memcpy(to.value, bytes, size);
  if (to.size) *to.size = size;
  return CL_SUCCESS;
}

static cl_int reply_text(Reply to, const char *text) { return reply_bytes(to, text, strlen(text) + 1); }

static cl_int reply_number(Reply to, cl_ulong number, size_t size) {
  cl_uint narrow = number;
  return size == sizeof narrow ? reply_bytes(to, &narrow, size) : reply_bytes(to, &number, size);
}

static cl_int reply_version(Reply to, const char *of, int version) {
  char text[64];
  snprintf(text, sizeof text, "%s %d.%d small", of, version / 10, version % 10);
  return reply_text(to, text);
}

// A Limit is the answer of a "minimum" device, in the full profile and in the embedded one.
typedef struct {
  cl_device_info query;
  size_t size;
  cl_ulong full, embedded;
  bool of_images;
} Limit;

static const Limit limits[] = {
    {CL_DEVICE_GLOBAL_MEM_SIZE, sizeof(cl_ulong), 128 * MB, 4 * MB},
    {CL_DEVICE_MAX_MEM_ALLOC_SIZE, sizeof(cl_ulong), 32 * MB, MB},
    {CL_DEVICE_LOCAL_MEM_SIZE, sizeof(cl_ulong), 32 * KB, KB},
    {CL_DEVICE_MAX_CONSTANT_BUFFER_SIZE, sizeof(cl_ulong), 64 * KB, KB},
    {CL_DEVICE_MAX_CONSTANT_ARGS, sizeof(cl_uint), 8, 4},
    {CL_DEVICE_MAX_PARAMETER_SIZE, sizeof(size_t), 1024, 256},
    {CL_DEVICE_PRINTF_BUFFER_SIZE, sizeof(size_t), MB, KB},
    {CL_DEVICE_QUEUE_PROPERTIES, sizeof(cl_bitfield), CL_QUEUE_PROFILING_ENABLE, CL_QUEUE_PROFILING_ENABLE},
    {CL_DEVICE_IMAGE2D_MAX_WIDTH, sizeof(size_t), 16384, 2048, true},
    {CL_DEVICE_IMAGE2D_MAX_HEIGHT, sizeof(size_t), 16384, 2048, true},
    {CL_DEVICE_IMAGE3D_MAX_WIDTH, sizeof(size_t), 2048, 2048, true},
    {CL_DEVICE_IMAGE3D_MAX_HEIGHT, sizeof(size_t), 2048, 2048, true},
    {CL_DEVICE_IMAGE3D_MAX_DEPTH, sizeof(size_t), 2048, 2048, true},
    {CL_DEVICE_IMAGE_MAX_BUFFER_SIZE, sizeof(size_t), 65536, 2048, true},
    {CL_DEVICE_IMAGE_MAX_ARRAY_SIZE, sizeof(size_t), 2048, 256, true},
    {CL_DEVICE_MAX_READ_IMAGE_ARGS, sizeof(cl_uint), 128, 8, true},
    {CL_DEVICE_MAX_WRITE_IMAGE_ARGS, sizeof(cl_uint), 64, 8, true},
    {CL_DEVICE_MAX_READ_WRITE_IMAGE_ARGS, sizeof(cl_uint), 64, 8, true},
    {CL_DEVICE_MAX_SAMPLERS, sizeof(cl_uint), 16, 8, true},
};

// changed_limit reports whether the small device has a limit other than the driver's.
static bool changed_limit(const Limit *limit, cl_ulong *value) {
  bool of_3d = limit->query >= CL_DEVICE_IMAGE3D_MAX_WIDTH && limit->query <= CL_DEVICE_IMAGE3D_MAX_DEPTH;
  if ((limit->of_images && device.no_images) || (of_3d && device.no_3d)) {
    *value = 0;
    return true;
  }
  *value = device.embedded ? limit->embedded : limit->full;
  if (device.version < 20 && limit->query == CL_DEVICE_MAX_WRITE_IMAGE_ARGS) *value /= 8;
  if (device.version < 20 && limit->query == CL_DEVICE_MAX_MEM_ALLOC_SIZE && !device.embedded) *value = 128 * MB;
  return device.minimum;
}

static bool exceeds(cl_ulong amount, cl_device_info query) {
  cl_ulong value;
  for (size_t i = 0; i < COUNT(limits); i++)
    if (limits[i].query == query && changed_limit(&limits[i], &value)) return amount > value;
  return false;
}

// lacks reports whether the small device is without an extension or a feature of the driver's.
static bool lacks(const char *name) {
  return (device.embedded && (strstr(name, "fp64") || strstr(name, "int64"))) ||
         (device.no_3d && strstr(name, "3d_image")) || (device.no_images && strstr(name, "image")) ||
         (device.no_compiler && (strstr(name, "spir") || strstr(name, "__opencl_c_"))) ||
         (device.version < 12 && (strstr(name, "spir") || strstr(name, "command_buffer")));
}

static cl_int reply_extensions(Reply to, cl_device_id d) {
  char all[8192], kept[sizeof all + 1] = "", *rest;
  cl_int status = next->clGetDeviceInfo(d, CL_DEVICE_EXTENSIONS, sizeof all, all, NULL);
  if (status != CL_SUCCESS) return status;
  for (char *name = strtok_r(all, " ", &rest); name; name = strtok_r(NULL, " ", &rest))
    if (!lacks(name)) strcat(strcat(kept, name), " ");
  return reply_text(to, kept);
}

static cl_int reply_names(Reply to, cl_device_id d, cl_device_info query) {
  cl_name_version names[256];
  size_t size, kept = 0;
  cl_int status = next->clGetDeviceInfo(d, query, sizeof names, names, &size);
  if (status != CL_SUCCESS) return status;
  for (size_t i = 0; i < size / sizeof *names; i++)
    if (!lacks(names[i].name)) names[kept++] = names[i];
  return reply_bytes(to, names, kept * sizeof *names);
}

static cl_int get_platform_info(cl_platform_id p, cl_platform_info query, size_t room, void *value, size_t *size) {
  Reply to = {room, value, size};
  int version = device.platform_31 ? 31 : device.version;
  if (version < 21 && query >= CL_PLATFORM_HOST_TIMER_RESOLUTION && query <= CL_PLATFORM_EXTENSIONS_WITH_VERSION)
    return refuse(CL_INVALID_VALUE, "a platform query of a later version");
  if (query == CL_PLATFORM_VERSION) return reply_version(to, "OpenCL", version);
  if (query == CL_PLATFORM_NUMERIC_VERSION)
    return reply_number(to, CL_MAKE_VERSION(version / 10, version % 10, 0), sizeof(cl_version));
  if (query == CL_PLATFORM_PROFILE && device.embedded) return reply_text(to, "EMBEDDED_PROFILE");
  return next->clGetPlatformInfo(p, query, room, value, size);
}

static cl_int get_device_info(cl_device_id d, cl_device_info query, size_t room, void *value, size_t *size) {
  Reply to = {room, value, size};
  cl_device_info last = device.version < 12 ? CL_DEVICE_OPENCL_C_VERSION : CL_DEVICE_PRINTF_BUFFER_SIZE;
  if (device.version < 20 && query > last) return refuse(CL_INVALID_VALUE, "a device query of a later version");
  cl_ulong number;
  for (size_t i = 0; i < COUNT(limits); i++)
    if (limits[i].query == query && changed_limit(&limits[i], &number)) return reply_number(to, number, limits[i].size);

  switch (query) {
  case CL_DEVICE_VERSION:
    return reply_version(to, "OpenCL", device.version);
  case CL_DEVICE_OPENCL_C_VERSION:
    if (device.version < 20) return reply_version(to, "OpenCL C", device.version);
    break;
  case CL_DEVICE_OPENCL_C_ALL_VERSIONS:
    if (device.no_compiler) return reply_bytes(to, "", 0);
    break;
  case CL_DEVICE_EXTENSIONS:
    return reply_extensions(to, d);
  case CL_DEVICE_EXTENSIONS_WITH_VERSION:
  case CL_DEVICE_OPENCL_C_FEATURES:
    return reply_names(to, d, query);
  case CL_DEVICE_PROFILE:
    if (device.embedded) return reply_text(to, "EMBEDDED_PROFILE");
    break;
  case CL_DEVICE_SINGLE_FP_CONFIG:
    if (device.embedded) return reply_number(to, CL_FP_ROUND_TO_NEAREST, sizeof(cl_device_fp_config));
    break;
  case CL_DEVICE_DOUBLE_FP_CONFIG:
    if (device.embedded) return reply_number(to, 0, sizeof(cl_device_fp_config));
    break;
  case CL_DEVICE_PREFERRED_VECTOR_WIDTH_DOUBLE:
  case CL_DEVICE_NATIVE_VECTOR_WIDTH_DOUBLE:
    if (device.embedded) return reply_number(to, 0, sizeof(cl_uint));
    break;
  case CL_DEVICE_MAX_WORK_GROUP_SIZE:
    if (device.one_item) return reply_number(to, 1, sizeof(size_t));
    break;
  case CL_DEVICE_MAX_WORK_ITEM_SIZES:
    if (device.one_item) return reply_bytes(to, (size_t[]){1, 1, 1}, 3 * sizeof(size_t));
    break;
  case CL_DEVICE_COMPILER_AVAILABLE:
  case CL_DEVICE_LINKER_AVAILABLE:
    if (device.no_compiler) return reply_number(to, CL_FALSE, sizeof(cl_bool));
    break;
  case CL_DEVICE_IMAGE_SUPPORT:
    if (device.no_images) return reply_number(to, CL_FALSE, sizeof(cl_bool));
    break;
  case CL_DEVICE_SVM_CAPABILITIES:
    if (device.no_svm) return reply_number(to, 0, sizeof(cl_bitfield));
    break;
  case CL_DEVICE_ENDIAN_LITTLE:
    if (device.big_endian) return reply_number(to, CL_FALSE, sizeof(cl_bool));
    break;
  }
  return next->clGetDeviceInfo(d, query, room, value, size);
}

// Queues and memory objects.

static cl_command_queue create_queue(cl_context c, cl_device_id d, cl_command_queue_properties flags, cl_int *result) {
  if (device.minimum && flags & CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE)
    return refuse_creation(result, CL_INVALID_QUEUE_PROPERTIES, "an out-of-order queue");
  return next->clCreateCommandQueue(c, d, flags, result);
}

static cl_mem create_buffer(cl_context c, cl_mem_flags flags, size_t size, void *host, cl_int *result) {
  if (exceeds(size, CL_DEVICE_MAX_MEM_ALLOC_SIZE)) return refuse_creation(result, CL_INVALID_BUFFER_SIZE, "a large buffer");
  if (device.version < 12 && flags & (CL_MEM_HOST_READ_ONLY | CL_MEM_HOST_WRITE_ONLY | CL_MEM_HOST_NO_ACCESS))
    return refuse_creation(result, CL_INVALID_VALUE, "a flag of OpenCL 1.2");
  return next->clCreateBuffer(c, flags, size, host, result);
}

static void *map_buffer(cl_command_queue q, cl_mem buffer, cl_bool blocking, cl_map_flags flags, size_t offset, size_t size,
                        cl_uint waits, const cl_event *wait_list, cl_event *event, cl_int *result) {
  if (device.version < 12 && flags & CL_MAP_WRITE_INVALIDATE_REGION)
    return refuse_creation(result, CL_INVALID_VALUE, "a flag of OpenCL 1.2");
  return next->clEnqueueMapBuffer(q, buffer, blocking, flags, offset, size, waits, wait_list, event, result);
}

static void *svm_alloc(cl_context c, cl_svm_mem_flags flags, size_t size, cl_uint alignment) {
  if (device.no_svm) return refuse_creation(NULL, CL_INVALID_OPERATION, "shared virtual memory");
  return next->clSVMAlloc(c, flags, size, alignment);
}

static bool too_large(const cl_image_desc *desc) {
  cl_mem_object_type type = desc->image_type;
  if (type == CL_MEM_OBJECT_IMAGE1D_BUFFER) return exceeds(desc->image_width, CL_DEVICE_IMAGE_MAX_BUFFER_SIZE);
  if (type == CL_MEM_OBJECT_IMAGE3D)
    return exceeds(desc->image_width, CL_DEVICE_IMAGE3D_MAX_WIDTH) ||
           exceeds(desc->image_height, CL_DEVICE_IMAGE3D_MAX_HEIGHT) || exceeds(desc->image_depth, CL_DEVICE_IMAGE3D_MAX_DEPTH);
  return exceeds(desc->image_width, CL_DEVICE_IMAGE2D_MAX_WIDTH) || exceeds(desc->image_height, CL_DEVICE_IMAGE2D_MAX_HEIGHT) ||
         exceeds(desc->image_array_size, CL_DEVICE_IMAGE_MAX_ARRAY_SIZE);
}

static cl_mem create_image(cl_context c, cl_mem_flags flags, const cl_image_format *format, const cl_image_desc *desc,
                           void *host, cl_int *result) {
  if (device.no_images || (device.no_3d && desc && desc->image_type == CL_MEM_OBJECT_IMAGE3D))
    return refuse_creation(result, CL_INVALID_OPERATION, "a type of image that the device lacks");
  if (desc && too_large(desc)) return refuse_creation(result, CL_INVALID_IMAGE_SIZE, "a large image");
  return next->clCreateImage(c, flags, format, desc, host, result);
}

static cl_int get_image_formats(cl_context c, cl_mem_flags flags, cl_mem_object_type type, cl_uint room,
                                cl_image_format *formats, cl_uint *count) {
  if (device.no_images || (device.no_3d && type == CL_MEM_OBJECT_IMAGE3D)) {
    if (count) *count = 0;
    return CL_SUCCESS;
  }
  return next->clGetSupportedImageFormats(c, flags, type, room, formats, count);
}

// Programs. The driver's compiler gets a prelude that takes away what the device lacks, and more options. The queries of
// a program show neither.

static char prelude[8192];

static void add_to_prelude(const char *format, const char *word) {
  size_t used = strlen(prelude);
  snprintf(prelude + used, sizeof prelude - used, format, word);
}

// for_words adds a format to the prelude for each word of a list.
static void for_words(const char *format, const char *list) {
  char *words = strdup(list), *rest;
  for (char *word = strtok_r(words, " ", &rest); word; word = strtok_r(NULL, " ", &rest)) add_to_prelude(format, word);
  free(words);
}

static void write_prelude(void) {
  const char *undefine = "#undef %s\n", *forbid = "#undef %1$s\n#define %1$s the device has no %1$s\n";
  if (device.embedded) {
    add_to_prelude("#define %s 1\n", "__EMBEDDED_PROFILE__");
    for_words(undefine, "cl_khr_fp64 __opencl_c_fp64 cles_khr_int64 __opencl_c_int64 cl_khr_int64_base_atomics "
                        "cl_khr_int64_extended_atomics");
    for_words(forbid, "long long2 long3 long4 long8 long16 ulong ulong2 ulong3 ulong4 ulong8 ulong16 "
                      "double double2 double3 double4 double8 double16 atomic_long atomic_ulong atomic_double");
  }
  if (device.no_3d || device.no_images) {
    for_words(undefine, "cl_khr_3d_image_writes __opencl_c_3d_image_writes");
    for_words(forbid, "image3d_t");
  }
  if (device.no_images) {
    for_words(undefine, "__IMAGE_SUPPORT__ __opencl_c_images __opencl_c_read_write_images");
    for_words(forbid, "image2d_t sampler_t");
  }
  if (device.version < 20) add_to_prelude("#undef __OPENCL_VERSION__\n#define __OPENCL_VERSION__ %s\n", device.version < 12 ? "110" : "120");
  if (device.version < 12) for_words(forbid, "popcount printf");
  if (device.version < 12 || device.no_images) for_words(forbid, "image1d_t image1d_buffer_t image1d_array_t image2d_array_t");
  if (*prelude) add_to_prelude("#line %s\n", "1");
}

static cl_program create_program(cl_context c, cl_uint count, const char **strings, const size_t *lengths, cl_int *result) {
  bool valid = count > 0 && strings;
  for (cl_uint i = 0; valid && i < count; i++) valid = strings[i];
  if (!valid || !*prelude) return next->clCreateProgramWithSource(c, count, strings, lengths, result);

  const char *all_strings[1 + count];
  size_t all_lengths[1 + count];
  all_strings[0] = prelude;
  all_lengths[0] = 0;
  for (cl_uint i = 0; i < count; i++) {
    all_strings[1 + i] = strings[i];
    all_lengths[1 + i] = lengths ? lengths[i] : 0;
  }
  return next->clCreateProgramWithSource(c, 1 + count, all_strings, all_lengths, result);
}

// source_of returns a program's text without the prelude, or NULL. The caller frees it.
static char *source_of(cl_program p) {
  size_t size;
  if (next->clGetProgramInfo(p, CL_PROGRAM_SOURCE, 0, NULL, &size) != CL_SUCCESS) return NULL;
  char *text = calloc(size + 1, 1);
  next->clGetProgramInfo(p, CL_PROGRAM_SOURCE, size, text, NULL);
  size_t hidden = strncmp(text, prelude, strlen(prelude)) == 0 ? strlen(prelude) : 0;
  return memmove(text, text + hidden, size + 1 - hidden);
}

static cl_int get_program_info(cl_program p, cl_program_info query, size_t room, void *value, size_t *size) {
  char *text = query == CL_PROGRAM_SOURCE && *prelude ? source_of(p) : NULL;
  if (!text) return next->clGetProgramInfo(p, query, room, value, size);
  cl_int status = reply_text((Reply){room, value, size}, text);
  free(text);
  return status;
}

// Our options follow this one, by which the queries tell them from the application's.
static const char options_mark[] = " -D SMALL_DEVICE";

typedef struct {
  char text[1 << 18];
} Options;

static Options options_of(cl_program p, cl_device_id d) {
  Options options = {""};
  next->clGetProgramBuildInfo(p, d, CL_PROGRAM_BUILD_OPTIONS, sizeof options.text, options.text, NULL);
  char *mark = strstr(options.text, options_mark);
  if (mark) *mark = 0;
  return options;
}

static cl_int get_build_info(cl_program p, cl_device_id d, cl_program_build_info query, size_t room, void *value, size_t *size) {
  if (query != CL_PROGRAM_BUILD_OPTIONS) return next->clGetProgramBuildInfo(p, d, query, room, value, size);
  return reply_text((Reply){room, value, size}, options_of(p, d).text);
}

// check_build refuses a build or a compilation that the device need not take, or else gives the options for the driver.
static cl_int check_build(cl_program p, const char *given, cl_int bad_options, cl_int bad_program, Options *options) {
  given = given ? given : "";
  for (const char *d = strstr(given, "-D"); d; d = strstr(d + 1, "-D"))
    if ((d == given || d[-1] == ' ') && d[2] != ' ') return refuse(bad_options, "-D without a space");

  int major = 1, minor = device.version < 12 ? 1 : 2;
  const char *std = strstr(given, "-cl-std=CL");
  if (std) sscanf(std, "-cl-std=CL%d.%d", &major, &minor);
  if (10 * major + minor > device.version) return refuse(bad_options, "a later OpenCL C");
  if (device.version < 12 && strstr(given, "-cl-kernel-arg-info")) return refuse(bad_options, "an option of OpenCL 1.2");

  char *text = source_of(p);
  bool from_source = text && *text, variadic = text && strstr(text, "__VA_ARGS__");
  free(text);
  if (from_source && device.no_compiler) return refuse(CL_COMPILER_NOT_AVAILABLE, "no compiler");
  if (variadic && major < 3) return refuse(bad_program, "a variadic macro");

  // Without -cl-std, PoCL compiles a program as the latest OpenCL C that it has.
  char our_std[32] = "";
  if (!std && device.version < 20) snprintf(our_std, sizeof our_std, " -cl-std=CL1.%d", minor);
  const char *describe = device.minimum ? " -cl-kernel-arg-info" : "";
  const char *mark = *describe || *our_std ? options_mark : "";
  snprintf(options->text, sizeof options->text, "%s%s%s%s", given, mark, describe, our_std);
  return CL_SUCCESS;
}

typedef void(CL_CALLBACK *Notify)(cl_program, void *);

static cl_int build_program(cl_program p, cl_uint count, const cl_device_id *devices, const char *given, Notify notify, void *data) {
  Options options;
  cl_int status = check_build(p, given, CL_INVALID_BUILD_OPTIONS, CL_BUILD_PROGRAM_FAILURE, &options);
  return status != CL_SUCCESS ? status : next->clBuildProgram(p, count, devices, options.text, notify, data);
}

static cl_int compile_program(cl_program p, cl_uint count, const cl_device_id *devices, const char *given, cl_uint header_count,
                              const cl_program *headers, const char **names, Notify notify, void *data) {
  Options options;
  cl_int status = check_build(p, given, CL_INVALID_COMPILER_OPTIONS, CL_COMPILE_PROGRAM_FAILURE, &options);
  if (status != CL_SUCCESS) return status;
  return next->clCompileProgram(p, count, devices, options.text, header_count, headers, names, notify, data);
}

static cl_program link_program(cl_context c, cl_uint count, const cl_device_id *devices, const char *options, cl_uint input_count,
                               const cl_program *inputs, Notify notify, void *data, cl_int *result) {
  if (device.no_compiler) return refuse_creation(result, CL_LINKER_NOT_AVAILABLE, "no linker");
  return next->clLinkProgram(c, count, devices, options, input_count, inputs, notify, data, result);
}

// Kernels and launches.

typedef struct Argument {
  struct Argument *rest;
  cl_kernel kernel;
  cl_uint index;
  size_t size;          // among the parameters
  size_t constant_size; // of its buffer, if it is in constant memory
  size_t local_size;
  bool written_image;
} Argument;

static Argument *arguments;
static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;

// forget_arguments forgets one argument of a kernel, or with an index of -1 all.
static void forget_arguments(cl_kernel k, long index) {
  pthread_mutex_lock(&lock);
  for (Argument **link = &arguments; *link;) {
    Argument *a = *link;
    if (a->kernel == k && (index < 0 || a->index == index)) {
      *link = a->rest;
      free(a);
    } else {
      link = &a->rest;
    }
  }
  pthread_mutex_unlock(&lock);
}

static cl_int set_kernel_arg(cl_kernel k, cl_uint index, size_t size, const void *value) {
  if (device.platform_31 && size == 0 && !value) size = 1; // from OpenCL 3.1 on, local memory may be empty
  cl_int status = next->clSetKernelArg(k, index, size, value);
  if (status != CL_SUCCESS || !device.minimum) return status;

  cl_kernel_arg_address_qualifier space = 0;
  cl_kernel_arg_access_qualifier access = 0;
  next->clGetKernelArgInfo(k, index, CL_KERNEL_ARG_ADDRESS_QUALIFIER, sizeof space, &space, NULL);
  next->clGetKernelArgInfo(k, index, CL_KERNEL_ARG_ACCESS_QUALIFIER, sizeof access, &access, NULL);
  Argument *a = calloc(1, sizeof *a);
  a->kernel = k;
  a->index = index;
  a->size = value ? size : sizeof(void *);
  if (space == CL_KERNEL_ARG_ADDRESS_LOCAL) a->local_size = size;
  a->written_image = access == CL_KERNEL_ARG_ACCESS_WRITE_ONLY;
  if (space == CL_KERNEL_ARG_ADDRESS_CONSTANT && value && *(const cl_mem *)value)
    next->clGetMemObjectInfo(*(const cl_mem *)value, CL_MEM_SIZE, sizeof a->constant_size, &a->constant_size, NULL);

  forget_arguments(k, index);
  pthread_mutex_lock(&lock);
  a->rest = arguments;
  arguments = a;
  pthread_mutex_unlock(&lock);
  return status;
}

// exhausted names the resource of which a kernel needs more than there is, or returns NULL.
static const char *exhausted(cl_kernel k) {
  size_t size = 0, constants = 0, largest_constant = 0, local_arguments = 0, written_images = 0;
  pthread_mutex_lock(&lock);
  for (Argument *a = arguments; a; a = a->rest) {
    if (a->kernel != k) continue;
    size += a->size;
    constants += a->constant_size > 0;
    local_arguments += a->local_size;
    written_images += a->written_image;
    if (a->constant_size > largest_constant) largest_constant = a->constant_size;
  }
  pthread_mutex_unlock(&lock);
  cl_ulong local = 0;
  next->clGetKernelWorkGroupInfo(k, NULL, CL_KERNEL_LOCAL_MEM_SIZE, sizeof local, &local, NULL);
  if (local < local_arguments) local = local_arguments; // some drivers count none

  if (exceeds(local, CL_DEVICE_LOCAL_MEM_SIZE)) return "too much local memory";
  if (exceeds(size, CL_DEVICE_MAX_PARAMETER_SIZE)) return "too many bytes of arguments";
  if (exceeds(constants, CL_DEVICE_MAX_CONSTANT_ARGS)) return "too many constant arguments";
  if (exceeds(largest_constant, CL_DEVICE_MAX_CONSTANT_BUFFER_SIZE)) return "a large constant buffer";
  if (exceeds(written_images, CL_DEVICE_MAX_WRITE_IMAGE_ARGS)) return "too many images to write";
  return NULL;
}

static cl_int launch(cl_command_queue q, cl_kernel k, cl_uint dims, const size_t *offset, const size_t *global,
                     const size_t *local, cl_uint waits, const cl_event *wait_list, cl_event *event) {
  static const size_t ones[] = {1, 1, 1};
  if (k && dims <= COUNT(ones)) {
    for (cl_uint i = 0; global && device.version < 21 && i < dims; i++)
      if (global[i] == 0) return refuse(CL_INVALID_GLOBAL_WORK_SIZE, "an empty launch before OpenCL 2.1");
    const char *resource = exhausted(k);
    if (resource) return refuse(CL_OUT_OF_RESOURCES, resource);
    if (device.one_item && local && memcmp(local, ones, dims * sizeof *ones) != 0)
      return refuse(CL_INVALID_WORK_GROUP_SIZE, "a large work-group");
    if (device.one_item) local = ones;
  }
  return next->clEnqueueNDRangeKernel(q, k, dims, offset, global, local, waits, wait_list, event);
}

static cl_int get_work_group_info(cl_kernel k, cl_device_id d, cl_kernel_work_group_info query, size_t room, void *value,
                                  size_t *size) {
  cl_int status = next->clGetKernelWorkGroupInfo(k, d, query, room, value, size);
  if (status != CL_SUCCESS || !device.one_item || query != CL_KERNEL_WORK_GROUP_SIZE) return status;
  return reply_number((Reply){room, value, size}, 1, sizeof(size_t));
}

// User events. This is a little stricter than the specification, which speaks of those that a command waits for.

static int unset_events;

static cl_event create_user_event(cl_context c, cl_int *result) {
  cl_event event = next->clCreateUserEvent(c, result);
  if (event) __atomic_add_fetch(&unset_events, 1, __ATOMIC_SEQ_CST);
  return event;
}

static bool is_unset_user_event(cl_event event) {
  cl_command_type type = 0;
  cl_int status = CL_COMPLETE;
  next->clGetEventInfo(event, CL_EVENT_COMMAND_TYPE, sizeof type, &type, NULL);
  next->clGetEventInfo(event, CL_EVENT_COMMAND_EXECUTION_STATUS, sizeof status, &status, NULL);
  return type == CL_COMMAND_USER && status > CL_COMPLETE;
}

static cl_int set_user_event_status(cl_event event, cl_int status) {
  if (status <= CL_COMPLETE && is_unset_user_event(event)) __atomic_sub_fetch(&unset_events, 1, __ATOMIC_SEQ_CST);
  return next->clSetUserEventStatus(event, status);
}

static cl_int release_event(cl_event event) {
  cl_uint references = 0;
  next->clGetEventInfo(event, CL_EVENT_REFERENCE_COUNT, sizeof references, &references, NULL);
  if (references == 1 && is_unset_user_event(event)) __atomic_sub_fetch(&unset_events, 1, __ATOMIC_SEQ_CST);
  return next->clReleaseEvent(event);
}

static void before_release(void) {
  if (__atomic_load_n(&unset_events, __ATOMIC_SEQ_CST) > 0) {
    refuse(0, "a release while a user event is unset, which is undefined");
    abort();
  }
}

#define CHECKED_RELEASE(call, Handle)           \
  static cl_int checked_##call(Handle handle) { \
    before_release();                           \
    return next->call(handle);                  \
  }
CHECKED_RELEASE(clReleaseContext, cl_context)
CHECKED_RELEASE(clReleaseCommandQueue, cl_command_queue)
CHECKED_RELEASE(clReleaseMemObject, cl_mem)
CHECKED_RELEASE(clReleaseSampler, cl_sampler)
CHECKED_RELEASE(clReleaseProgram, cl_program)

static cl_int release_kernel(cl_kernel k) {
  before_release();
  forget_arguments(k, -1);
  return next->clReleaseKernel(k);
}

// The loader's interface.

static void read_setting(void) {
  const struct {
    const char *word;
    bool *trait;
  } traits[] = {
      {"minimum", &device.minimum},
      {"embedded", &device.embedded},
      {"one-item", &device.one_item},
      {"no-compiler", &device.no_compiler},
      {"no-3d", &device.no_3d},
      {"no-images", &device.no_images},
      {"no-svm", &device.no_svm},
      {"platform-3.1", &device.platform_31},
      {"big-endian", &device.big_endian},
  };
  char *words = strdup(getenv("SMALL_DEVICE") ? getenv("SMALL_DEVICE") : ""), *rest;
  for (char *word = strtok_r(words, " ,", &rest); word; word = strtok_r(NULL, " ,", &rest)) {
    size_t i = 0;
    while (i < COUNT(traits) && strcmp(word, traits[i].word) != 0) i++;
    if (i < COUNT(traits)) {
      *traits[i].trait = true;
    } else if (strcmp(word, "1.1") == 0 || strcmp(word, "1.2") == 0) {
      device.version = 10 + word[2] - '0';
    } else {
      fprintf(stderr, "SMALL_DEVICE: unknown word %s\n", word);
      abort();
    }
  }
  free(words);
  device.minimum |= device.embedded;
}

#include "layer_info.h"

// The calls of a feature that the device lacks are refused, whatever their arguments are. Each of those is a machine word.
static cl_int lacking(void) { return refuse(CL_INVALID_OPERATION, "a feature that the device lacks"); }

#define LACKING_CREATION(name, ...)                                                          \
  static void *name(__VA_ARGS__, cl_int *result) {                                           \
    return refuse_creation(result, CL_INVALID_OPERATION, "a feature that the device lacks"); \
  }
LACKING_CREATION(lacking_with_2, void *a, void *b)
LACKING_CREATION(lacking_with_4, void *a, void *b, void *c, void *d)
LACKING_CREATION(lacking_with_6, void *a, void *b, void *c, void *d, void *e, void *f)
LACKING_CREATION(lacking_with_7, void *a, void *b, void *c, void *d, void *e, void *f, void *g)
LACKING_CREATION(lacking_with_9, void *a, void *b, void *c, void *d, void *e, void *f, void *g, void *h, void *i)

static void take_away_calls(void) {
  if (device.no_images) {
    ours.clCreateSamplerWithProperties = (void *)lacking_with_2;
    ours.clCreateSampler = (void *)lacking_with_4;
    ours.clCreateImageWithProperties = (void *)lacking_with_6;
    ours.clCreateImage2D = (void *)lacking_with_7;
    ours.clCreateImage3D = (void *)lacking_with_9;
  }
  if (device.no_svm) {
    ours.clEnqueueSVMFree = (void *)lacking;
    ours.clEnqueueSVMMemcpy = (void *)lacking;
    ours.clEnqueueSVMMemFill = (void *)lacking;
    ours.clEnqueueSVMMap = (void *)lacking;
    ours.clEnqueueSVMUnmap = (void *)lacking;
    ours.clEnqueueSVMMigrateMem = (void *)lacking;
    ours.clSetKernelArgSVMPointer = (void *)lacking;
    ours.clSetKernelExecInfo = (void *)lacking;
  }
}

cl_int clInitLayer(cl_uint entries, const cl_icd_dispatch *target, cl_uint *our_entries, const cl_icd_dispatch **dispatch) {
  if (entries < sizeof ours / sizeof(void *)) return CL_INVALID_VALUE;
  next = target;
  read_setting();
  write_prelude();
  ours = (cl_icd_dispatch){
      .clGetPlatformInfo = get_platform_info,
      .clGetDeviceInfo = get_device_info,
      .clCreateCommandQueue = create_queue,
      .clCreateBuffer = create_buffer,
      .clEnqueueMapBuffer = map_buffer,
      .clSVMAlloc = svm_alloc,
      .clCreateImage = create_image,
      .clGetSupportedImageFormats = get_image_formats,
      .clCreateProgramWithSource = create_program,
      .clGetProgramInfo = get_program_info,
      .clGetProgramBuildInfo = get_build_info,
      .clBuildProgram = build_program,
      .clCompileProgram = compile_program,
      .clLinkProgram = link_program,
      .clSetKernelArg = set_kernel_arg,
      .clEnqueueNDRangeKernel = launch,
      .clGetKernelWorkGroupInfo = get_work_group_info,
      .clCreateUserEvent = create_user_event,
      .clSetUserEventStatus = set_user_event_status,
      .clReleaseEvent = release_event,
      .clReleaseContext = checked_clReleaseContext,
      .clReleaseCommandQueue = checked_clReleaseCommandQueue,
      .clReleaseMemObject = checked_clReleaseMemObject,
      .clReleaseSampler = checked_clReleaseSampler,
      .clReleaseProgram = checked_clReleaseProgram,
      .clReleaseKernel = release_kernel,
  };
  take_away_calls();
  *our_entries = sizeof ours / sizeof(void *);
  *dispatch = &ours;
  return CL_SUCCESS;
}
