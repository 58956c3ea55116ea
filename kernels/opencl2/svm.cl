kernel void scramble(global uint *data, uint key) {
  size_t i = get_global_id(0);
  data[i] = data[i] * 3 + key + (uint)i;
}

#if !defined(__EMBEDDED_PROFILE__) || defined(cles_khr_int64)

kernel void addresses(global uint *data, global ulong *out) {
  out[get_global_id(0)] = (ulong)(data + get_global_id(0));
}

typedef struct node {
  global struct node *next;
  ulong value;
} node;

// Each work-item folds its list, and leaves it reversed.
kernel void reverse(global void *heads, global ulong *folded) {
  global node *head = (global node *)heads + get_global_id(0);
  global node *done = 0;
  ulong sum = 0;
  for (global node *at = head->next; at;) {
    global node *next = at->next;
    sum = sum * 31 + at->value;
    at->next = done;
    done = at;
    at = next;
  }
  head->next = done;
  folded[get_global_id(0)] = sum;
}

#endif
