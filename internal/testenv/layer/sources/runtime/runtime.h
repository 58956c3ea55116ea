// What the files of the layer share. Each file has the bugs of one subject, and passes its calls to the file before it.
#define _GNU_SOURCE
#define CL_TARGET_OPENCL_VERSION 300
#define CL_USE_DEPRECATED_OPENCL_1_1_APIS
#define CL_USE_DEPRECATED_OPENCL_1_2_APIS
#include <CL/cl_layer.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#pragma GCC visibility push(hidden)

enum { KB = 1 << 10, MB = 1 << 20 };

// The last parameters of a command.
#define EVENTS cl_uint waits, const cl_event *wait_list, cl_event *event
#define PASS_EVENTS waits, wait_list, event

// strikes is called when all that a bug needs has happened. It reports whether that bug is the chosen one.
bool strikes(const char *bug);

// may_strike reports whether a bug is chosen or observed, for one whose bookkeeping is costly.
bool may_strike(const char *bug);

// LOCKED holds the layer's one lock, which is recursive, until the end of the block. No blocking call is made under it.
#define LOCKED __attribute__((cleanup(unlock), unused)) int locked = lock()
int lock(void);
void unlock(int *unused);

// A Table has a record of one size for each handle.
typedef struct {
  size_t record_size;
  struct Entry *buckets[1024];
} Table;

// record returns a handle's record, which is zeros at first.
void *record(Table *table, const void *handle);
void forget(Table *table, const void *handle);

void add_buffer_bugs(cl_icd_dispatch *calls);
void add_lifetime_bugs(cl_icd_dispatch *calls);
void add_image_bugs(cl_icd_dispatch *calls);
void add_sampler_bugs(cl_icd_dispatch *calls);
void add_svm_bugs(cl_icd_dispatch *calls);
void add_program_bugs(cl_icd_dispatch *calls);
void add_kernel_bugs(cl_icd_dispatch *calls);
void add_queue_bugs(cl_icd_dispatch *calls);
void add_printf_bugs(cl_icd_dispatch *calls);

#pragma GCC visibility pop
