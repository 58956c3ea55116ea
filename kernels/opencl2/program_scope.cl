typedef struct {
  char small;
  int4 vector;
  short pair[2];
} record;

global int scalar = 7;
global int uninitialized;
static global uchar bytes[5] = {1, 2, 3};
global record whole = {-4, (int4)(10, 20, 30, 40), {-5, 6}};
global int table[16] = {100, 101, 102, 103};
global int *global cursor = &table[2];
constant int fixed[2] = {55, 66};
constant int *global chosen = &fixed[1];
global atomic_int visits = ATOMIC_VAR_INIT(1000);

int calls(void) {
  static global int count = 500;
  return count++;
}

kernel void report(global int *out) {
  out[0] = scalar;
  out[1] = uninitialized;
  out[2] = bytes[2];
  out[3] = bytes[4];
  out[4] = whole.small;
  out[5] = whole.vector.z;
  out[6] = whole.pair[1];
  out[7] = *cursor;
  out[8] = cursor - table;
  out[9] = *chosen;
  out[10] = atomic_load_explicit(&visits, memory_order_relaxed, memory_scope_work_group);
  out[11] = calls();
  for (int i = 0; i < 16; i++) out[12 + i] = table[i];
}

// For one work-group of 16.
kernel void change(int by) {
  int id = get_global_id(0);
  table[id] += by * id;
  atomic_fetch_add_explicit(&visits, 1, memory_order_relaxed, memory_scope_work_group);
  if (id == 0) {
    scalar += by;
    uninitialized -= by;
    bytes[4] += 9;
    whole.small--;
    whole.vector += by;
    whole.pair[1] *= 2;
    cursor++;
    chosen = fixed;
  }
}
