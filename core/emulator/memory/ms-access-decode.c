/* Decodes loads, stores and atomics. Operands are taken by position, which has stayed the same from
 * LLVM 14 on while options came and went at the end. */
#include "emulator/memory/ms-effect.h"

#include <stdlib.h>
#include <string.h>

typedef struct {
  const char *name;
  uint8_t bytes;
  char type;
} Width;

static const Width widths[] = {
    {"DWORD", 4},     {"DWORDX2", 8},     {"DWORDX3", 12}, {"DWORDX4", 16},   {"DWORDX8", 32},
    {"DWORDX16", 64}, {"BYTE", 1},        {"UBYTE", 1},    {"SBYTE", 1, 'I'}, {"SHORT", 2},
    {"USHORT", 2},    {"SSHORT", 2, 'I'}, {"B8", 1},       {"U8", 1},         {"I8", 1, 'I'},
    {"B16", 2},       {"U16", 2},         {"I16", 2, 'I'}, {"B32", 4},        {"U32", 4},
    {"I32", 4, 'I'},  {"F32", 4, 'F'},    {"B64", 8},      {"U64", 8},        {"I64", 8, 'I'},
    {"F64", 8, 'F'},  {"B96", 12},        {"B128", 16},    {"X2", 8},         {"F16", 4, 'H'},
    {"BF16", 4, 'B'},
};

static const struct {
  const char *name;
  MsAtomic atomic;
  char type;
} atomics[] = {
    {"SWAP", MS_ATOMIC_SWAP},
    {"WRXCHG", MS_ATOMIC_SWAP},
    {"CMPSWAP", MS_ATOMIC_COMPARE_SWAP},
    {"FCMPSWAP", MS_ATOMIC_COMPARE_SWAP, 'F'},
    {"CMPST", MS_ATOMIC_COMPARE_SWAP},
    {"CMPSTORE", MS_ATOMIC_COMPARE_SWAP},
    {"ADD", MS_ATOMIC_ADD},
    {"PK_ADD", MS_ATOMIC_ADD},
    {"SUB", MS_ATOMIC_SUB},
    {"RSUB", MS_ATOMIC_REVERSE_SUB},
    {"CSUB", MS_ATOMIC_CLAMPED_SUB},
    {"SUB_CLAMP", MS_ATOMIC_CLAMPED_SUB},
    {"COND_SUB", MS_ATOMIC_CONDITIONAL_SUB},
    {"MIN", MS_ATOMIC_MIN},
    {"UMIN", MS_ATOMIC_MIN},
    {"SMIN", MS_ATOMIC_MIN, 'I'},
    {"FMIN", MS_ATOMIC_MIN, 'F'},
    {"MAX", MS_ATOMIC_MAX},
    {"UMAX", MS_ATOMIC_MAX},
    {"SMAX", MS_ATOMIC_MAX, 'I'},
    {"FMAX", MS_ATOMIC_MAX, 'F'},
    {"AND", MS_ATOMIC_AND},
    {"OR", MS_ATOMIC_OR},
    {"XOR", MS_ATOMIC_XOR},
    {"MSKOR", MS_ATOMIC_MASK_OR},
    {"INC", MS_ATOMIC_INCREMENT},
    {"DEC", MS_ATOMIC_DECREMENT},
};

/* An opcode's name, read word by word. One with a word that is not known is no access. */
typedef struct {
  const char *rest;
  MsEffectKind kind;
  MsMemoryAccess access;
  int32_t stride; /* What the two offsets of DS_READ2 count, in parts. */
  bool has_scalar_term, has_vector_term, has_immediate;
} Form;

static bool accept(Form *form, const char *word) {
  if (form->rest[0] != word[0])
    return false;
  size_t length = strlen(word);
  if (strncmp(form->rest, word, length) != 0 || (form->rest[length] && form->rest[length] != '_'))
    return false;
  form->rest += length + (form->rest[length] == '_');
  return true;
}

static bool read_family(Form *form) {
  static const char *const families[] = {
      [MS_ADDRESS_SCALAR] = "S",      [MS_ADDRESS_GLOBAL] = "GLOBAL",
      [MS_ADDRESS_FLAT] = "FLAT",     [MS_ADDRESS_SCRATCH] = "SCRATCH",
      [MS_ADDRESS_LDS] = "DS",        [MS_ADDRESS_SCALAR_BUFFER] = "S_BUFFER",
      [MS_ADDRESS_BUFFER] = "BUFFER",
  };
  for (size_t i = G_N_ELEMENTS(families); i-- > 0;)
    if (accept(form, families[i])) {
      form->access.addressing = i;
      return true;
    }
  return false;
}

static bool read_atomic(Form *form) {
  form->access.compares_first = g_str_has_prefix(form->rest, "CMPST_");
  for (size_t i = G_N_ELEMENTS(atomics); i-- > 0;)
    if (accept(form, atomics[i].name)) {
      form->kind = MS_EFFECT_ATOMIC;
      form->access.is_atomic = true;
      form->access.atomic = atomics[i].atomic;
      form->access.type = atomics[i].type;
      form->access.bytes = 4;
      return true;
    }
  return false;
}

static bool read_verb(Form *form) {
  static const struct {
    const char *name;
    MsEffectKind kind;
    uint8_t stride;
  } verbs[] = {
      {"LOAD", MS_EFFECT_LOAD},          {"STORE", MS_EFFECT_STORE},
      {"READ", MS_EFFECT_LOAD},          {"WRITE", MS_EFFECT_STORE},
      {"READ2", MS_EFFECT_LOAD, 1},      {"WRITE2", MS_EFFECT_STORE, 1},
      {"READ2ST64", MS_EFFECT_LOAD, 64}, {"WRITE2ST64", MS_EFFECT_STORE, 64},
  };
  for (size_t i = 0; i < G_N_ELEMENTS(verbs); i++)
    if (accept(form, verbs[i].name)) {
      form->kind = verbs[i].kind;
      form->stride = verbs[i].stride;
      form->access.n_parts = form->stride ? 2 : 1;
      return form->kind == MS_EFFECT_LOAD || !ms_access_is_scalar(&form->access);
    }
  return !ms_access_is_scalar(&form->access) &&
         (form->access.addressing == MS_ADDRESS_LDS || accept(form, "ATOMIC")) && read_atomic(form);
}

static bool read_suffix(Form *form) {
  static const char *const ignored[] = {"RTN", "gfx9", "agpr", "exact", "VBUFFER", "ec", "t16"};
  MsMemoryAccess *access = &form->access;
  for (const Width *width = widths; width < widths + G_N_ELEMENTS(widths); width++)
    if (accept(form, width->name)) {
      access->bytes = width->bytes;
      access->type = width->type ? width->type : access->type;
      return true;
    }
  for (size_t i = 0; i < G_N_ELEMENTS(ignored); i++)
    if (accept(form, ignored[i]))
      return true;
  if (form->kind == MS_EFFECT_LOAD && accept(form, "LDS"))
    form->kind = MS_EFFECT_COPY;
  else if (accept(form, "D16"))
    access->is_d16 = true;
  else if (accept(form, "HI"))
    access->is_high = true;
  else if (accept(form, "IMM"))
    form->has_immediate = true;
  else if (accept(form, "SGPR") || accept(form, "SVS"))
    form->has_scalar_term = true;
  else if (accept(form, "SADDR")) {
    form->has_scalar_term = true;
    form->has_vector_term = access->addressing != MS_ADDRESS_SCRATCH;
  } else if (accept(form, "ST") || accept(form, "OFFSET"))
    form->has_vector_term = false;
  else if (accept(form, "OFFEN"))
    access->has_offset = true;
  else if (accept(form, "IDXEN"))
    access->has_index = true;
  else if (accept(form, "BOTHEN"))
    access->has_index = access->has_offset = true;
  else if (accept(form, "ADDR64"))
    access->has_address = true;
  else
    return false;
  return true;
}

/* An opcode that the table lacks may put known words together in a way that no access does. */
static bool is_possible(const Form *form) {
  const MsMemoryAccess *access = &form->access;
  bool is_lds = access->addressing == MS_ADDRESS_LDS;
  if (access->is_atomic ? access->bytes != 4 && access->bytes != 8 : access->bytes == 0)
    return false;
  if (access->n_parts == 2 && (!is_lds || access->bytes > 8 || form->kind == MS_EFFECT_COPY))
    return false;
  return !ms_access_is_scalar(access) || (form->kind == MS_EFFECT_LOAD && form->has_vector_term);
}

static bool read_form(Form *form) {
  if (!read_family(form) || !read_verb(form))
    return false;
  while (*form->rest)
    if (!read_suffix(form))
      return false;
  MsMemoryAccess *access = &form->access;
  bool has_pair =
      access->n_parts == 2 ||
      (access->addressing == MS_ADDRESS_LDS &&
       (access->atomic == MS_ATOMIC_COMPARE_SWAP || access->atomic == MS_ATOMIC_MASK_OR));
  access->n_data = form->kind == MS_EFFECT_LOAD || form->kind == MS_EFFECT_COPY ? 0 : 1 + has_pair;
  access->n_terms =
      form->has_vector_term + (access->addressing == MS_ADDRESS_BUFFER ? 2 : form->has_scalar_term);
  form->has_immediate |= !ms_access_is_scalar(access);
  return is_possible(form);
}

static uint32_t number_after(const char *text, const char *label) {
  const char *found = strstr(text, label);
  if (!found)
    return 0;
  /* A dump without its module shows metadata by address, as in <0x55d0c8>. */
  found += strlen(label) + strspn(found + strlen(label), "!<");
  return strtoul(found, NULL, 0) + 1;
}

MsPromises ms_promises_read(const char *text) {
  enum {
    CONSTANT = 4
  };
  if (!text)
    return (MsPromises){0};
  /* What follows the size may be a name, with any word in it. */
  const char *size = strstr(text, " (");
  size_t head = size ? (size_t)(size - text) : strlen(text);
  bool releases = g_strstr_len(text, head, " release") || g_strstr_len(text, head, " acq_rel") ||
                  g_strstr_len(text, head, " seq_cst");
  uint32_t space = number_after(text, ", addrspace ");
  return (MsPromises){
      .is_ordered = releases || g_strstr_len(text, head, "volatile ") ||
                    g_strstr_len(text, head, " monotonic") || g_strstr_len(text, head, " acquire"),
      .is_invariant = g_strstr_len(text, head, "invariant ") || space == CONSTANT + 1,
      .names_slot = strstr(text, " %stack.") != NULL,
      .releases = releases && (!g_strstr_len(text, head, "syncscope(") ||
                               g_strstr_len(text, head, "syncscope(\"agent")),
      .address_space = space ? space - 1 : 0,
      .type_tag = number_after(text, "!tbaa "),
      .alias_scope = number_after(text, "!alias.scope "),
      .noalias = number_after(text, "!noalias "),
  };
}

static bool is_register(const MsOperand *operand, const char *name) {
  return operand->kind == MS_OPERAND_REG && g_str_equal(operand->text, name);
}

/* The stack's descriptor is only a name until the prologue is there, so it cannot be read. */
static bool is_on_stack(const MsStackFrame *frame, const MsMemoryAccess *access,
                        const MsOperand *terms) {
  enum {
    PRIVATE = 5
  };
  const MsOperand *descriptor = &terms[access->n_terms - 2];
  if (access->promises.address_space)
    return access->promises.address_space == PRIVATE;
  return (frame->has_objects && descriptor->kind == MS_OPERAND_REG &&
          !ms_operand_is_virtual(descriptor)) ||
         is_register(descriptor, "private_rsrc_reg") || is_register(descriptor + 1, "sgpr32") ||
         is_register(descriptor + 1, "sgpr33");
}

/* Where the data stands among the operands that are read. */
static uint32_t data_position(const MsMemoryAccess *access) {
  return access->addressing != MS_ADDRESS_SCRATCH && access->addressing != MS_ADDRESS_BUFFER;
}

/* Returns false for what is not modelled: GDS, TFE, and the descriptors of gfx1250. */
static bool read_options(Form *form, const MsTarget *target, const MsOperand *options,
                         uint32_t count) {
  enum {
    SCALE_OFFSET = 1 << 11
  };
  MsMemoryAccess *access = &form->access;
  uint32_t n_offsets = form->has_immediate ? access->n_parts : 0;
  if (count <= n_offsets)
    return false;
  for (uint32_t i = 0; i <= n_offsets; i++)
    if (options[i].kind != MS_OPERAND_IMM)
      return false;
  for (uint32_t i = 0; i < n_offsets; i++)
    access->offsets[i] = form->stride ? (uint8_t)options[i].imm * form->stride * access->bytes
                         : access->addressing == MS_ADDRESS_LDS ? (uint16_t)options[i].imm
                                                                : (int32_t)options[i].imm;
  if (ms_access_is_scalar(access) && ms_amdgpu_generation(target) < MS_GFX8)
    access->offsets[0] *= 4;
  bool has_tfe = access->addressing == MS_ADDRESS_BUFFER && count > 3 &&
                 options[3].kind == MS_OPERAND_IMM && options[2].imm;
  bool is_lds = access->addressing == MS_ADDRESS_LDS;
  access->scales_index = !is_lds && options[n_offsets].imm & SCALE_OFFSET;
  bool is_gfx1250 = ms_amdgpu_has_feature(target, "gfx1250-insts");
  access->has_signed_index = is_gfx1250 && !ms_access_is_scalar(access) && form->has_scalar_term;
  return !has_tfe && !(is_lds && options[n_offsets].imm & 1) &&
         !(is_gfx1250 && access->addressing >= MS_ADDRESS_SCALAR_BUFFER);
}

static void add_source(MsDecoder *decoder, const MsOperand *operand) {
  ms_decoder_add_source(decoder, ms_storage_operand(decoder->storage, operand));
}

/* Such an access has yet to become a loop of them, one for each descriptor. */
static bool has_vector_descriptor(const MsDecoder *decoder, const MsMemoryAccess *access) {
  if (access->addressing != MS_ADDRESS_BUFFER)
    return false;
  const MsActionSource *end =
      &g_array_index(decoder->sources, MsActionSource, access->n_data + access->n_terms - 1);
  return end[0].at.kind == MS_LOCATION_VECTOR || end[-1].at.kind == MS_LOCATION_VECTOR;
}

bool ms_decode_access(MsDecoder *decoder, MsAction *action) {
  const MsInstr *instr = action->instr;
  Form form = {.rest = instr->opcode, .access.n_parts = 1, .has_vector_term = true};
  if (!read_form(&form))
    return false;
  MsMemoryAccess *access = &form.access;
  uint32_t n_explicit = ms_instr_n_explicit(instr), n_read = access->n_data + access->n_terms;
  const MsOperand *read = instr->operands + instr->n_defs;
  if (instr->n_defs + n_read > n_explicit || instr->n_defs > 1 ||
      (form.kind == MS_EFFECT_LOAD && instr->n_defs == 0) ||
      !read_options(&form, decoder->storage->function->target, read + n_read,
                    n_explicit - instr->n_defs - n_read))
    return false;

  uint32_t first_data = data_position(access);
  for (uint32_t i = 0; i < access->n_data; i++)
    add_source(decoder, &read[first_data + i]);
  for (uint32_t i = 0; i < n_read; i++)
    if (i - first_data >= access->n_data)
      add_source(decoder, &read[i]);
  if (access->is_d16 && instr->n_defs > 0 && ms_operand_is_use(&instr->operands[n_explicit - 1]))
    add_source(decoder, &instr->operands[n_explicit - 1]);
  if (form.kind == MS_EFFECT_COPY)
    ms_decoder_add_source(decoder, decoder->storage->m0);
  if (instr->n_defs > 0)
    ms_decoder_add_result(decoder, ms_storage_operand(decoder->storage, &instr->operands[0]));

  /* Tests that were written by hand seldom set it. */
  access->is_bounded = access->addressing == MS_ADDRESS_LDS && decoder->storage->abi->is_from_ir &&
                       ms_amdgpu_generation(decoder->storage->function->target) <= MS_GFX8;
  access->promises = ms_promises_read(instr->memory);
  access->promises.is_ordered |= access->is_atomic;
  access->promises.releases &= form.kind != MS_EFFECT_LOAD;
  if (access->addressing == MS_ADDRESS_BUFFER &&
      is_on_stack(&decoder->storage->abi->frame, access, read + access->n_data))
    access->addressing = MS_ADDRESS_STACK_BUFFER;
  if (form.kind == MS_EFFECT_COPY) /* It has a memory operand for each side. */
    access->promises = (MsPromises){.is_ordered = access->promises.is_ordered,
                                    .alias_scope = access->promises.alias_scope,
                                    .noalias = access->promises.noalias};
  ms_effect_new(decoder, action, form.kind, ms_access_execute)->access = *access;
  action->key = ms_seed_mix(ms_seed_mix(form.kind, access->atomic), access->bytes);
  if (!ms_access_is_scalar(access))
    action->flags |= MS_ACTION_LANEWISE;
  if (access->promises.is_ordered && has_vector_descriptor(decoder, access))
    action->flags |= MS_ACTION_INEXACT;
  return true;
}
