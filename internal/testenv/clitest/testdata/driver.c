// A half-written driver: it lists a device, and does nothing else. FAKE chooses a way to go wrong.
#define _GNU_SOURCE
#include <dlfcn.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

// With FAKE=icd2 the table holds only the tags of cl_khr_icd 2.0, where the loader makes the real one.
static intptr_t table[256] = {[0] = 0x4F50454E434C3331, [31] = 0x4F50454E434C3331};
static struct { intptr_t *table; void *loaders_data; } object = {table};

static int is(const char *mode) { return getenv("FAKE") && !strcmp(getenv("FAKE"), mode); }

static int list(void **found, unsigned *count) {
  if (found) *found = &object;
  if (count) *count = 1;
  return 0;
}

static int answer(const void *value, size_t size, void *out, size_t *out_size) {
  if (out) memcpy(out, value, size);
  if (out_size) *out_size = size;
  return 0;
}

int clGetPlatformIDs(unsigned room, void **found, unsigned *count) {
  if (is("crash")) abort();
  return is("empty") ? -1001 : list(found, count);
}

int clGetDeviceIDs(void *platform, uint64_t type, unsigned room, void **found, unsigned *count) { return list(found, count); }

int clGetPlatformInfo(void *platform, unsigned name, size_t room, void *out, size_t *size) {
  return answer("OpenCL 1.2 fake", sizeof "OpenCL 1.2 fake", out, size);
}

int clGetDeviceInfo(void *device, unsigned name, size_t room, void *out, size_t *size) {
  static const char hostile[] = "<script>alert(1)</script> \"a,b\" \x1b[2J\xff";
  void *platform = &object;
  switch (name) {
  case 0x102B: return answer(hostile, sizeof hostile, out, size);         // CL_DEVICE_NAME
  case 0x102F: return clGetPlatformInfo(platform, name, room, out, size); // CL_DEVICE_VERSION
  case 0x1031: return answer(&platform, sizeof platform, out, size);      // CL_DEVICE_PLATFORM
  }
  return -30;
}

void *clCreateContext(void *properties, unsigned count, void *devices, void *notify, void *data, int *status) {
  while (is("babble")) puts("the driver has a great deal to say, and it never comes to an end of saying it");
  if (is("fault")) *(volatile int *)8 = 1;
  *status = 0;
  return &object;
}

static void *address_for_platform(void *platform, const char *name) {
  Dl_info self;
  return dladdr(&object, &self) ? dlsym(dlopen(self.dli_fname, RTLD_NOW), name) : NULL;
}

void *clGetExtensionFunctionAddress(const char *name) {
  if (!is("icd2")) return NULL;
  if (!strcmp(name, "clIcdGetPlatformIDsKHR")) return clGetPlatformIDs;
  return strcmp(name, "clIcdGetFunctionAddressForPlatformKHR") ? address_for_platform(NULL, name) : address_for_platform;
}

int clReleaseContext(void *context) { return 0; }
