// A loader layer that gives a good driver one of forty bugs of a runtime. Each shows only past some size, count or order
// of calls. RUNTIME_BUG is the name that the bug passes to strikes(). With "observe" no bug strikes, and each prints its
// name when it would have.
#include "runtime.h"
#include <pthread.h>

static const char *chosen;
static bool observing;

bool strikes(const char *bug) {
  if (observing) fprintf(stderr, "runtime bug: %s\n", bug);
  return strcmp(bug, chosen) == 0;
}

bool may_strike(const char *bug) { return observing || strcmp(bug, chosen) == 0; }

static pthread_mutex_t mutex = PTHREAD_RECURSIVE_MUTEX_INITIALIZER_NP;

int lock(void) { return pthread_mutex_lock(&mutex); }

void unlock(int *unused) { pthread_mutex_unlock(&mutex); }

typedef struct Entry {
  struct Entry *rest;
  const void *handle;
  char record[];
} Entry;

// find returns the link to a handle's entry, or the null link at the end of its bucket.
static Entry **find(Table *table, const void *handle) {
  Entry **link = &table->buckets[(uintptr_t)handle / 16 % (sizeof table->buckets / sizeof *table->buckets)];
  while (*link && (*link)->handle != handle) link = &(*link)->rest;
  return link;
}

void *record(Table *table, const void *handle) {
  LOCKED;
  Entry **link = find(table, handle);
  if (!*link) {
    *link = calloc(1, sizeof(Entry) + table->record_size);
    (*link)->handle = handle;
  }
  return (*link)->record;
}

void forget(Table *table, const void *handle) {
  LOCKED;
  Entry **link = find(table, handle), *entry = *link;
  if (!entry) return;
  *link = entry->rest;
  free(entry);
}

#include "../layer_info.h"

cl_int clInitLayer(cl_uint entries, const cl_icd_dispatch *target, cl_uint *our_entries, const cl_icd_dispatch **table) {
  static cl_icd_dispatch ours;
  if (entries < sizeof ours / sizeof(void *)) return CL_INVALID_VALUE;
  ours = *target;
  chosen = getenv("RUNTIME_BUG");
  if (chosen) {
    observing = strcmp(chosen, "observe") == 0;
    add_printf_bugs(&ours);
    add_buffer_bugs(&ours);
    add_lifetime_bugs(&ours);
    add_image_bugs(&ours);
    add_sampler_bugs(&ours);
    add_svm_bugs(&ours);
    add_program_bugs(&ours);
    add_kernel_bugs(&ours);
    add_queue_bugs(&ours);
  }
  *our_entries = sizeof ours / sizeof(void *);
  *table = &ours;
  return CL_SUCCESS;
}
