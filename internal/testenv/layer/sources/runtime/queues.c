// Bugs of queues and events.
#include "runtime.h"
#include <time.h>

static cl_icd_dispatch next;

enum { TIMESTAMP_SLOTS = 256 };

typedef struct {
  const char *last; // the entry point of its last command
  size_t repeats;   // how many such commands have come in a row, with no flush between them
  bool flushed;     // since its last command
  size_t events;
  cl_ulong enqueued[TIMESTAMP_SLOTS]; // when each slot was last taken
} Queue;

typedef struct {
  cl_command_queue queue;
  size_t slot;
  cl_ulong enqueued;
  int callbacks;
} Event;

static Table queues = {sizeof(Queue)}, events = {sizeof(Event)};

static bool is(const char *call, const char *name) { return call && strcmp(call, name) == 0; }

// note_command returns a queue's record as it was before this command.
static Queue note_command(cl_command_queue queue, const char *call) {
  LOCKED;
  Queue *q = record(&queues, queue), before = *q;
  q->repeats = is(q->last, call) ? q->repeats + 1 : 1;
  q->last = call;
  q->flushed = false;
  return before;
}

static void note_event(cl_command_queue queue, cl_event event) {
  struct timespec now;
  clock_gettime(CLOCK_MONOTONIC, &now);
  LOCKED;
  Queue *q = record(&queues, queue);
  Event *e = record(&events, event);
  *e = (Event){queue, q->events++ % TIMESTAMP_SLOTS, now.tv_sec * 1000000000ull + now.tv_nsec};
  q->enqueued[e->slot] = e->enqueued;
}

// Every argument of a command is a machine word, so one shape of function passes any of them on.
typedef uintptr_t word;
typedef word Command(word, word, word, word, word, word, word, word, word, word, word, word, word, word);

// enqueue passes on a command, whose count of events to wait for is the argument at this position.
static word enqueue(const char *call, Command *command, int position, word *a) {
  cl_command_queue queue = (cl_command_queue)a[0];
  cl_uint waits = a[position];
  const cl_event *wait_list = (const cl_event *)a[position + 1];
  cl_event *event = (cl_event *)a[position + 2];
  bool maps = is(call, "clEnqueueMapBuffer") || is(call, "clEnqueueMapImage");
  Queue before = note_command(queue, call);

  // A map waits for the first 16 events of its list.
  if (maps && waits > 16 && strikes("map_wait_list")) a[position] = 16;

  // A batch holds 512 launches, and the one that finds it full is lost.
  bool full = is(before.last, call) && before.repeats % 513 == 512;
  if (is(call, "clEnqueueNDRangeKernel") && full && strikes("full_batch")) return next.clEnqueueMarkerWithWaitList(queue, PASS_EVENTS);

  // A barrier straight after a marker is taken for another marker.
  if (is(call, "clEnqueueBarrierWithWaitList") && is(before.last, "clEnqueueMarkerWithWaitList") && strikes("barrier_after_marker"))
    return next.clEnqueueMarkerWithWaitList(queue, PASS_EVENTS);

  word result = command(a[0], a[1], a[2], a[3], a[4], a[5], a[6], a[7], a[8], a[9], a[10], a[11], a[12], a[13]);
  bool enqueued = maps ? result != 0 : (cl_int)result == CL_SUCCESS;
  if (enqueued && event) note_event(queue, *event);
  return result;
}

#define COMMANDS(X) \
  X(clEnqueueReadBuffer, 6) \
  X(clEnqueueWriteBuffer, 6) \
  X(clEnqueueCopyBuffer, 6) \
  X(clEnqueueFillBuffer, 6) \
  X(clEnqueueReadBufferRect, 11) \
  X(clEnqueueWriteBufferRect, 11) \
  X(clEnqueueCopyBufferRect, 10) \
  X(clEnqueueMapBuffer, 6) \
  X(clEnqueueReadImage, 8) \
  X(clEnqueueWriteImage, 8) \
  X(clEnqueueCopyImage, 6) \
  X(clEnqueueFillImage, 5) \
  X(clEnqueueCopyImageToBuffer, 6) \
  X(clEnqueueCopyBufferToImage, 6) \
  X(clEnqueueMapImage, 8) \
  X(clEnqueueUnmapMemObject, 3) \
  X(clEnqueueMigrateMemObjects, 4) \
  X(clEnqueueNDRangeKernel, 6) \
  X(clEnqueueTask, 2) \
  X(clEnqueueNativeKernel, 7) \
  X(clEnqueueMarkerWithWaitList, 1) \
  X(clEnqueueBarrierWithWaitList, 1) \
  X(clEnqueueSVMFree, 5) \
  X(clEnqueueSVMMemcpy, 5) \
  X(clEnqueueSVMMemFill, 5) \
  X(clEnqueueSVMMap, 5) \
  X(clEnqueueSVMUnmap, 2) \
  X(clEnqueueSVMMigrateMem, 5)

#define DEFINE(name, position) \
  static word our_##name(word a, word b, word c, word d, word e, word f, word g, word h, word i, word j, word k, word l, word m, \
                         word n) { \
    return enqueue(#name, (Command *)(void *)next.name, position, (word[]){a, b, c, d, e, f, g, h, i, j, k, l, m, n}); \
  }
COMMANDS(DEFINE)

// note_flush reports whether the queue was flushed already.
static bool note_flush(cl_command_queue queue) {
  LOCKED;
  Queue *q = record(&queues, queue);
  bool flushed = q->flushed;
  q->flushed = true;
  q->last = NULL;
  return flushed;
}

static cl_int flush(cl_command_queue queue) {
  note_flush(queue);
  return next.clFlush(queue);
}

// clFinish does not wait if it has nothing to flush.
static cl_int finish(cl_command_queue queue) {
  if (queue && note_flush(queue) && strikes("finish_after_flush")) return CL_SUCCESS;
  return next.clFinish(queue);
}

// A wait passes over the events of any queue after the second.
static cl_int wait_for_events(cl_uint count, const cl_event *list) {
  if (!list || count < 3) return next.clWaitForEvents(count, list);
  cl_command_queue first = NULL, second = NULL;
  cl_event *kept = malloc(count * sizeof *kept);
  cl_uint kept_count = 0;
  for (cl_uint i = 0; i < count; i++) {
    cl_command_queue queue = NULL;
    next.clGetEventInfo(list[i], CL_EVENT_COMMAND_QUEUE, sizeof queue, &queue, NULL);
    if (!first) first = queue;
    if (!second && queue != first) second = queue;
    if (!queue || queue == first || queue == second || !strikes("third_queue")) kept[kept_count++] = list[i];
  }
  cl_int status = next.clWaitForEvents(kept_count, kept);
  free(kept);
  return status;
}

static int count_callback(cl_event event) {
  LOCKED;
  return ++((Event *)record(&events, event))->callbacks;
}

// An event has room for 32 callbacks, and drops the rest.
static cl_int set_callback(cl_event event, cl_int status, void(CL_CALLBACK *notify)(cl_event, cl_int, void *), void *data) {
  if (event && notify && count_callback(event) > 32 && strikes("callback_list")) return CL_SUCCESS;
  return next.clSetEventCallback(event, status, notify, data);
}

// A queue has 256 slots for its events' times, so an old event gives those of a later command.
static cl_int profiling_info(cl_event event, cl_profiling_info query, size_t room, void *answer, size_t *size) {
  cl_int status = next.clGetEventProfilingInfo(event, query, room, answer, size);
  if (status != CL_SUCCESS || !answer) return status;
  LOCKED;
  Event *e = record(&events, event);
  cl_ulong taken = ((Queue *)record(&queues, e->queue))->enqueued[e->slot];
  if (taken > e->enqueued && strikes("timestamp_slots")) *(cl_ulong *)answer += taken - e->enqueued;
  return status;
}

static cl_int release_event(cl_event event) {
  forget(&events, event);
  return next.clReleaseEvent(event);
}

static cl_int release_queue(cl_command_queue queue) {
  forget(&queues, queue);
  return next.clReleaseCommandQueue(queue);
}

void add_queue_bugs(cl_icd_dispatch *calls) {
  next = *calls;
#define INSTALL(name, position) calls->name = (void *)our_##name;
  COMMANDS(INSTALL)
  calls->clFlush = flush;
  calls->clFinish = finish;
  calls->clWaitForEvents = wait_for_events;
  calls->clSetEventCallback = set_callback;
  calls->clGetEventProfilingInfo = profiling_info;
  calls->clReleaseEvent = release_event;
  calls->clReleaseCommandQueue = release_queue;
}
