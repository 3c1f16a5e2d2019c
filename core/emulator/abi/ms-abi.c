#include "emulator/abi/ms-abi.h"

#include "emulator/abi/ms-world.h"
#include "target/ms-amdgpu.h"

#include <stdlib.h>
#include <string.h>

enum {
  /* Aligned for any object, and low enough for the high bits that LLVM takes to be zero. */
  FRAME_BASE = 0x4000,
  UNDECLARED_OBJECT_SIZE = 0x100,
  MAX_OBJECT_SIZE = 1 << 24,
};

typedef struct {
  MsAbi abi;
  bool names_frame, ends_program, reads_kernargs;
} Survey;

static void mark_slot(MsStackFrame *frame, const MsOperand *frame_index) {
  const MsObject *object = ms_objects_find(frame->objects, frame_index);
  if (object)
    frame->placed[object - frame->objects.items].is_slot = true;
}

static bool writes_register(const MsInstr *instr, const char *name) {
  for (const MsOperand *operand = instr->operands; operand < instr->operands + instr->n_operands;
       operand++)
    if (ms_operand_is_def(operand) && ms_reg_is_physical(operand->reg) &&
        ms_arch_registers_overlap(ms_amdgpu_arch(), operand->reg, ms_amdgpu_register(name)))
      return true;
  return false;
}

static void survey_instr(Survey *survey, const MsInstr *instr) {
  MsAbi *abi = &survey->abi;
  const char *opcode = instr->opcode;
  for (const MsOperand *operand = instr->operands; operand < instr->operands + instr->n_operands;
       operand++) {
    abi->has_virtual_registers |= ms_operand_is_virtual(operand);
    survey->names_frame |= operand->kind == MS_OPERAND_FRAME_INDEX;
    if (operand->kind == MS_OPERAND_FRAME_INDEX && g_str_has_prefix(opcode, "SI_SPILL_"))
      mark_slot(&abi->frame, operand);
  }
  abi->names_ir_values |= instr->memory && strstr(instr->memory, "%ir");
  const char *slot = instr->memory ? strstr(instr->memory, " %stack.") : NULL;
  if (slot && !survey->names_frame)
    mark_slot(&abi->frame, &(MsOperand){MS_OPERAND_FRAME_INDEX, .text = slot + 1});
  survey->names_frame |= g_str_has_prefix(opcode, "ADJCALLSTACK");
  if (g_str_equal(opcode, "INLINEASM")) {
    abi->asm_writes_stack_pointer |= writes_register(instr, "sgpr32_sgpr33");
    abi->asm_writes_descriptor |= writes_register(instr, "sgpr0_sgpr1_sgpr2_sgpr3");
  }
  if (opcode[0] != 'S')
    return;
  bool is_expanded_return = g_str_equal(opcode, "S_SETPC_B64_return");
  survey->ends_program |= g_str_equal(opcode, "S_ENDPGM");
  survey->reads_kernargs |= instr->memory && strstr(instr->memory, "kernarg");
  abi->is_callable |= is_expanded_return || g_str_equal(opcode, "SI_RETURN") ||
                      g_str_has_prefix(opcode, "SI_TCRETURN");
  abi->has_calls |= ms_instr_is(instr, MS_OPCODE_CALL) && !ms_instr_is(instr, MS_OPCODE_RETURN);
  abi->has_waits |= g_str_has_prefix(opcode, "S_WAIT") && !g_str_has_suffix(opcode, "_soft");
  abi->has_prologue |=
      instr->flags & MS_INSTR_FRAME_SETUP ||
      (is_expanded_return && instr->n_operands > 0 && instr->operands[0].flags & MS_OPERAND_UNDEF);
  abi->uses_flat_scratch |= g_str_has_prefix(opcode, "SCRATCH_");
}

static bool takes_room(const MsObject *object) {
  return object->kind == MS_OBJECT_STACK && !object->stack_id && object->size > 0;
}

/* Until the frame is lowered every object is at offset 0. */
static bool has_offsets(MsObjects objects) {
  uint32_t n_at_zero = 0;
  for (uint32_t i = 0; i < objects.count; i++)
    n_at_zero += takes_room(&objects.items[i]) && objects.items[i].offset == 0;
  return n_at_zero <= 1;
}

static bool is_entry_convention(const char *name) {
  return name && (g_str_has_prefix(name, "amdgpu_") || g_str_equal(name, "spir_kernel")) &&
         !g_str_has_prefix(name, "amdgpu_gfx");
}

static MsAbi survey_function(MsArena *arena, const MsFunction *function) {
  Survey survey = {
      .abi.frame = {.objects = function->objects,
                    .placed = ms_arena_new0(arena, MsPlacedObject, function->objects.count + 1)}};
  for (uint32_t b = 0; b < function->n_blocks; b++)
    for (uint32_t i = 0; i < function->blocks[b]->n_instrs; i++)
      if (!ms_instr_is(function->blocks[b]->instrs[i], MS_OPCODE_DEBUG))
        survey_instr(&survey, function->blocks[b]->instrs[i]);

  MsAbi abi = survey.abi;
  const MsFunctionHeader *header = function->header;
  const char *convention = header->calling_convention;
  const MsBlock *entry = function->n_blocks > 0 ? function->blocks[0] : &(MsBlock){0};
  abi.is_kernel = convention ? g_str_has_suffix(convention, "_kernel")
                             : survey.ends_program && survey.reads_kernargs;
  abi.is_callable &=
      !is_entry_convention(convention) &&
      !(header->machine_info && strstr(header->machine_info, "isEntryFunction: true"));
  abi.is_from_ir = entry->ir_name || (entry->attributes && strstr(entry->attributes, "ir-block"));
  abi.lacks_ir = abi.is_from_ir && !header->signature;
  abi.is_lowered =
      !abi.has_virtual_registers && !survey.names_frame && has_offsets(function->objects);
  abi.has_prologue &= abi.is_lowered;
  abi.uses_flat_scratch |= ms_amdgpu_has_feature(function->target, "architected-flat-scratch") ||
                           ms_amdgpu_has_feature(function->target, "enable-flat-scratch");
  return abi;
}

/* The position in `frame` of the object of that kind and number, or -1. Both lists are sorted, so
 * `from` moves on through the frame. */
static int find_same(const MsStackFrame *frame, const MsObject *object, uint32_t *from) {
  for (; *from < frame->objects.count; ++*from) {
    const MsObject *other = &frame->objects.items[*from];
    if (other->kind == object->kind && other->number >= object->number)
      return other->number == object->number ? (int)*from : -1;
    if (other->kind > object->kind)
      break;
  }
  return -1;
}

/* Without a `layout` they lie in the order of their numbers, as `localstackalloc` assumes when it
 * reaches one from another. Returns where the last ends. */
static uint32_t place_objects(MsStackFrame *frame, const MsStackFrame *layout, uint32_t base) {
  uint32_t end = base, from = 0;
  for (uint32_t i = 0; i < frame->objects.count; i++) {
    const MsObject *object = &frame->objects.items[i];
    MsPlacedObject *placed = &frame->placed[i];
    int same = layout ? find_same(layout, object, &from) : -1;
    uint32_t alignment = CLAMP(object->alignment, 1, FRAME_BASE);
    bool is_fixed = object->kind == MS_OBJECT_FIXED_STACK;
    placed->address = is_fixed    ? base + object->offset
                      : same >= 0 ? base + layout->objects.items[same].offset
                                  : (end + alignment - 1) / alignment * alignment;
    placed->size = is_fixed || takes_room(object) ? MIN(object->size, MAX_OBJECT_SIZE) : 0;
    placed->is_slot |= object->is_spill_slot || placed->size == 0;
    end = MAX(end, placed->address + placed->size);
    frame->is_dynamic |= object->is_variable_sized;
    if (is_fixed)
      frame->locals = end;
  }
  return end;
}

static bool has_own_objects(const MsStackFrame *frame) {
  for (uint32_t i = 0; i < frame->objects.count; i++)
    if (!frame->placed[i].is_slot)
      return true;
  return frame->is_dynamic;
}

/* In lowered code a temporary of instruction selection looks like a slot. */
static void copy_slots(MsStackFrame *frame, const MsStackFrame *unlowered) {
  uint32_t from = 0;
  for (uint32_t i = 0; i < frame->objects.count; i++) {
    int same = find_same(unlowered, &frame->objects.items[i], &from);
    if (same >= 0)
      frame->placed[i].is_slot = unlowered->placed[same].is_slot;
  }
}

MsAbi ms_abi_find(MsArena *arena, const MsFunction *function, const MsFunction *partner) {
  MsAbi abi = survey_function(arena, function);
  MsAbi other = partner ? survey_function(arena, partner) : abi;
  MsStackFrame *frame = &abi.frame;
  const MsStackFrame *layout = abi.is_lowered ? frame : other.is_lowered ? &other.frame : NULL;
  uint32_t base = abi.is_callable || !layout ? FRAME_BASE : 0;
  frame->locals = base;
  if (abi.is_lowered && !other.is_lowered)
    copy_slots(frame, &other.frame);
  uint32_t end = place_objects(frame, layout, base);
  if (partner)
    place_objects(&other.frame, NULL, base);
  frame->has_objects = has_own_objects(frame) || has_own_objects(&other.frame);
  /* A test without a frame may use private memory like any other. */
  if (!abi.is_callable)
    frame->locals = frame->has_objects || abi.has_calls ? 0 : UINT32_MAX;
  /* In a log only the names of its loads tell a kernel, and merged loads lose theirs. */
  abi.is_kernel |= other.is_kernel;
  abi.uses_flat_scratch |= other.uses_flat_scratch;
  frame->scale = abi.uses_flat_scratch ? 1 : ms_amdgpu_wave_size(function->target);
  bool needs_room = !abi.is_lowered && (abi.has_calls || frame->is_dynamic);
  frame->stack_pointer = needs_room ? (end / FRAME_BASE + 1) * FRAME_BASE : base;
  return abi;
}

uint32_t ms_stack_frame_address(const MsStackFrame *frame, const MsOperand *frame_index) {
  const MsObject *object = ms_objects_find(frame->objects, frame_index);
  if (object)
    return frame->placed[object - frame->objects.items].address;
  return FRAME_BASE + UNDECLARED_OBJECT_SIZE * (ms_seed_from_text(frame_index->text) % 64);
}

const MsPlacedObject *ms_stack_frame_find(const MsStackFrame *frame, uint32_t address) {
  for (const MsPlacedObject *placed = frame->placed; placed < frame->placed + frame->objects.count;
       placed++)
    if (address - placed->address < placed->size && !placed->is_slot)
      return placed;
  return NULL;
}

bool ms_stack_frame_has_moved(const MsStackFrame *before, const MsStackFrame *after) {
  uint32_t from = 0;
  for (uint32_t i = 0; i < before->objects.count; i++) {
    int same = find_same(after, &before->objects.items[i], &from);
    if (!before->placed[i].is_slot &&
        (same < 0 || after->placed[same].address != before->placed[i].address))
      return true;
  }
  return before->is_dynamic && before->stack_pointer != after->stack_pointer;
}

/* A symbol lies where a hash of its name says, far from any carry, so an offset changes only the
 * low word. Its entry in the global offset table lies likewise. */
uint64_t ms_symbol_value(const MsOperand *symbol, uint32_t distance) {
  const char *flags = symbol->target_flags ? symbol->target_flags : "";
  const char *quote = strrchr(symbol->text, '"');
  const char *sign = strpbrk(quote ? quote : symbol->text, " ");
  bool has_offset = sign && (sign[1] == '+' || sign[1] == '-');
  g_autofree char *name =
      g_strndup(symbol->text, has_offset ? (size_t)(sign - symbol->text) : strlen(symbol->text));
  uint64_t hash = ms_seed_mix(ms_seed_from_text(name), strstr(flags, "gotp") != NULL);
  uint64_t address = (MS_REGION_SYMBOLS + hash % 0x800) << 32 | (hash >> 32 & 0x3fff0000) | 1 << 30;
  if (has_offset)
    address += (sign[1] == '-' ? -1 : 1) * strtoll(sign + 2, NULL, 10);
  if (strstr(flags, "rel"))
    address -= distance;
  return g_str_has_suffix(flags, "-hi")   ? address >> 32
         : g_str_has_suffix(flags, "-lo") ? (uint32_t)address
                                          : address;
}
