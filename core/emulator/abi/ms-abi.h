/* What kind of function this is, and where its stack objects lie. It is worked out from the code
 * where the header does not say, since a dump tells little. The program's arena owns it. */
#pragma once

#include "mir/ms-function.h"

typedef struct {
  uint32_t address, size; /* In a lane's private memory. */
  bool is_slot;           /* For spills: no pointer of the program leads to it. */
} MsPlacedObject;

typedef struct {
  MsObjects objects;
  MsPlacedObject *placed; /* For each of them. */
  uint32_t locals;        /* What lies below belongs to the caller. */
  uint32_t scale;         /* The stack pointer counts this many bytes for each of a lane. */
  uint32_t stack_pointer; /* At entry. Until the frame is lowered, it starts past the objects. */
  bool has_objects;       /* Other than slots, on either side of the pass. */
  bool is_dynamic;        /* It has objects of variable size. */
} MsStackFrame;

typedef struct {
  bool is_kernel;
  bool is_callable;
  bool is_from_ir; /* As opposed to written by hand, which leaves out what earlier passes did. */
  bool lacks_ir;   /* It is from IR that is not at hand, as in a log. */
  bool has_virtual_registers;
  bool names_ir_values; /* In its memory operands. */
  bool has_calls;
  bool has_waits; /* Other than the soft ones, which only state a need. */
  /* No stack object is named any more, and the code sets up its own frame if it needs one. */
  bool is_lowered;
  bool has_prologue; /* It is certainly past `prologepilog`. */
  bool uses_flat_scratch;
  /* Inline assembly writes the stack or frame pointer, or the scratch descriptor. */
  bool asm_writes_stack_pointer, asm_writes_descriptor;
  MsStackFrame frame;
} MsAbi;

/* `partner` is the same function on the other side of a pass, or NULL. If that pass lowers the
 * frame, both have the layout that it chose. */
MsAbi ms_abi_find(MsArena *arena, const MsFunction *function, const MsFunction *partner);

uint32_t ms_stack_frame_address(const MsStackFrame *frame, const MsOperand *frame_index);
/* The object, other than a slot, that the address is in; or NULL. */
const MsPlacedObject *ms_stack_frame_find(const MsStackFrame *frame, uint32_t address);
/* Whether an object has another address after a pass than before it. */
bool ms_stack_frame_has_moved(const MsStackFrame *before, const MsStackFrame *after);

/* The value of an operand that is a symbol. `distance` is how far its literal lies past the address
 * that S_GETPC_B64 gives, which is 0. */
uint64_t ms_symbol_value(const MsOperand *symbol, uint32_t distance);
