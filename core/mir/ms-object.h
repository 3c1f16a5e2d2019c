/* What a function has beside its code: stack objects, constants and jump tables. Operands name them
 * by number. They live in their function's arena. */
#pragma once

#include "mir/ms-instr.h"

typedef enum {
  MS_OBJECT_FIXED_STACK, /* %fixed-stack.0: the calling convention decides where it is. */
  MS_OBJECT_STACK,       /* %stack.0 */
  MS_OBJECT_CONSTANT,    /* %const.0 */
  MS_OBJECT_JUMP_TABLE,  /* %jump-table.0 */
} MsObjectKind;

typedef struct {
  MsObjectKind kind;
  uint32_t number;
  /* A dump says less than MIR: it has no spill slots, no details and no type on a constant, and it
   * counts offsets from the stack pointer at entry, which on x86 is past the return address. */
  bool from_dump;
  bool is_spill_slot;
  bool is_variable_sized;
  uint64_t size;        /* Of a stack object, in bytes. */
  uint64_t alignment;   /* 0 where the text gives none. */
  int64_t offset;       /* Unless the object is fixed, it means nothing before `prologepilog`. */
  const char *stack_id; /* "sgpr-spill", "scalable-vector"; NULL for the ordinary stack. */
  /* A constant: "double 2.5". A jump table: "%bb.1, %bb.4". A stack object: its further details,
   * such as "callee-saved-register $rbx", or NULL. */
  const char *value;
  const char *plain_value; /* Of a constant: alike in MIR and in dumps, and in every release. */
} MsObject;

/* Sorted by kind, then by number. A dead stack object is not among them. */
typedef struct {
  uint32_t count;
  const MsObject *items;
} MsObjects;

/* A copy that needs no other arena, sorted and with its plain values worked out. */
MsObjects ms_objects_new(MsArena *arena, const MsObject *objects, uint32_t count);
/* The object that `operand` names; NULL if it names none, or one that was never declared. */
const MsObject *ms_objects_find(MsObjects objects, const MsOperand *operand);
/* Whether the two read alike, numbers included. */
bool ms_objects_equal(MsObjects a, MsObjects b);

/* These are for the caller to free: "%stack.0", "size 8, align 4, offset -8", and both together. */
char *ms_object_name(const MsObject *object);
char *ms_object_contents(const MsObject *object);
char *ms_object_to_string(const MsObject *object);
