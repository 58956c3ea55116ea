#include "language/shapes.cl"

typedef struct {
  uchar tag;
  uint value;
  ushort pair[2];
} record;

record made(uint x) { return (record){x & 255, x, {x >> 16, x >> 8 & 0xffff}}; }

uint digest(record r) { return FOLD(FOLD(FOLD((uint)r.tag, r.value), r.pair[0]), r.pair[1]); }

// The callee changes its own copy.
record turned(record r) {
  r.value = ~r.value;
  r.tag ^= 1;
  return r;
}

kernel void passed_and_returned(UNARY(uint, uint2)) {
  record r = made(a[ID]);
  uint after = digest(turned(r));
  out[ID] = (uint2)(digest(r), after);
}

// The result must not be built in the variable that the callee is still reading.
record crossed(const record *r) {
  record result;
  result.pair[0] = r->pair[1];
  result.pair[1] = r->pair[0];
  result.tag = r->value >> 24;
  result.value = r->tag;
  return result;
}

kernel void assigned_from_itself(BINARY(uint, uchar, uint)) {
  record r = made(a[ID]);
  for (uint i = 0; i < b[ID] % 3; i++)
    r = crossed(&r);
  r = (record){r.pair[0] & 255, r.tag, {r.value & 0xffff, r.pair[1]}};
  out[ID] = digest(r);
}

kernel void chosen_by_condition(TERNARY(uint, uint, uchar, uint2)) {
  record first = made(a[ID]), second = made(b[ID]);
  record copy = c[ID] & 1 ? first : second;
  (c[ID] & 2 ? &first : &second)->value = 0;
  out[ID] = (uint2)(digest(copy), digest(first) - digest(second));
}

kernel void nested_arrays(BINARY(uint, uint, uint)) {
  struct {
    uchar before;
    struct {
      record cells[3];
      uchar after;
    } rows[2];
  } table;
  for (uint i = 0; i < 6; i++)
    table.rows[i / 3].cells[i % 3] = made(a[ID] + i);
  table.before = table.rows[0].after = table.rows[1].after = 9;
  uint y = b[ID];
  table.rows[y % 2].cells[y / 2 % 3].pair[y / 6 % 2] = 7;
  uint hash = table.before + table.rows[0].after + table.rows[1].after;
  for (uint i = 0; i < 6; i++)
    hash = FOLD(hash, digest(table.rows[i / 3].cells[i % 3]));
  out[ID] = hash;
}

// What an initializer leaves out is zero, each time that the declaration is reached.
kernel void initializers(BINARY(uint, uint, uint)) {
  uint hash = 0;
  for (uint i = 0; i < 3; i++) {
    record r = {.pair[1] = 5, .value = a[ID]};
    uint cells[8] = {1, [5] = a[ID], 2};
    hash = FOLD(FOLD(hash, digest(r)), cells[(b[ID] + i) % 8]);
    r.tag = cells[(b[ID] + i + 1) % 8] = 99;
    hash += r.tag;
  }
  out[ID] = hash;
}

typedef struct node {
  struct node *next;
  uint value;
} node;

kernel void linked_by_pointers(BINARY(uint, uint, uint)) {
  node nodes[5], *head = 0;
  for (uint i = 0; i < 5; i++) {
    node *n = &nodes[(b[ID] % 5 + 2 * i) % 5], **place = &head;
    n->value = a[ID] >> 6 * i & 63;
    while (*place && (*place)->value < n->value)
      place = &(*place)->next;
    n->next = *place;
    *place = n;
  }
  uint hash = 0;
  for (; head; head = head->next)
    hash = FOLD(hash, head->value);
  out[ID] = hash;
}

typedef struct {
  uint cells[8];
} row;

// An argument is each work-item's own variable, though the driver was given it only once.
kernel void argument_is_private(row r, global uint *out) {
  r.cells[ID % 8] += ID;
  barrier(CLK_LOCAL_MEM_FENCE);
  uint hash = 0;
  for (uint i = 0; i < 8; i++)
    hash = FOLD(hash, r.cells[i]);
  out[ID] = hash;
}

// Four work-items write one struct, a member each.
typedef struct {
  uchar bytes[2];
  ushort half_word;
  uint word;
} parts;

kernel void members_written_apart(global const parts *in, global parts *out) {
  uint i = ID / 4;
  switch (ID % 4) {
  case 2: out[i].half_word = in[i].half_word; break;
  case 3: out[i].word = in[i].word; break;
  default: out[i].bytes[ID % 4] = in[i].bytes[ID % 4];
  }
}

// The host's byte order is the buffer's, and the device's is the default. Clang ignores the attribute, with a warning.
#pragma clang diagnostic ignored "-Wunknown-attributes"
kernel void endian_attribute(global const uint *a __attribute__((endian(host))),
                             global uint *out __attribute__((endian(device)))) {
  out[ID] = a[ID] + 1;
}
